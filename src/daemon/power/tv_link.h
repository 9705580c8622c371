/* Keeps a TV in step with the screen, through a CEC adapter on the event loop. */
#pragma once

#include <systemd/sd-event.h>

#include "base/hook.h"
#include "input/input.h"

/* The remote's buttons come as keys. Returns NULL when resources run out. */
struct tv_link *tv_link_create(sd_event *loop, struct input_listener remote, struct hook turned_on);
void tv_link_destroy(struct tv_link *link);

/* Empty for no adapter. A new one passes on the last switch. Logs its failure. */
void tv_link_attach(struct tv_link *link, const char *path);
bool tv_link_is_attached(const struct tv_link *link);

/* As tv_switch(); but from within `turned_on`, switching on is tv_join(). */
void tv_link_switch(struct tv_link *link, bool on);
