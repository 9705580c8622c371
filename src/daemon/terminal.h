/*
 * The virtual terminal that the picture stands on. The service has one of its own, as its standard
 * input. Started by hand, nodal borrows the one that is on view.
 */
#pragma once

#include <stdbool.h>
#include <systemd/sd-event.h>

#include "base/hook.h"

/* How the kernel asks for the screen. Every thread must have it blocked. */
#define RELEASE_SIGNAL SIGUSR1

/* `switched` is called when another terminal is about to come on view, or has. */
struct terminal *terminal_create(sd_event *loop, struct hook switched);
void terminal_destroy(struct terminal *terminal);

/* Nothing typed on it reaches a login. */
bool terminal_is_own(const struct terminal *terminal);
/* Someone has switched to another, so the screen and the keys are not for nodal. */
bool terminal_is_away(const struct terminal *terminal);

/* Brings it on view, for a picture. `silence` keeps even a borrowed one from drawing. */
void terminal_cover(struct terminal *terminal, bool silence);
/* Lets it draw again. The service's own comes on view with the notice, unless that is NULL. */
void terminal_uncover(struct terminal *terminal, const char *notice);

/* As Ctrl-Alt-F1 and the others would on a console. */
void terminal_switch(struct terminal *terminal, int number);
