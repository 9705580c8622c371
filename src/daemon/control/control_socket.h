/*
 * Where `nodal ctl` reaches the daemon. A client sends one line, a JSON array of words, and gets
 * one line back, as reply_describe() makes it. A screenshot's pixels come as a file descriptor.
 */
#pragma once

#include <sys/un.h>
#include <systemd/sd-event.h>

#define CONTROL_DEFAULT_PATH "/run/nodal/control"

struct station;

/* With no path, the default. Logs why it returns NULL; the picture can do without it. */
struct control_socket *control_socket_create(sd_event *loop, const char *path,
					     struct station *station);
void control_socket_destroy(struct control_socket *server);

/* Returns a connected socket, or -1 with errno set. `flags` are those of socket(). */
int control_socket_connect(const char *path, int flags);
