#include "daemon/control/control_socket.h"

#include <errno.h>
#include <grp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/duration.h"
#include "base/log.h"
#include "base/setting_problem.h"
#include "daemon/clock.h"
#include "daemon/control/orders.h"

#define GROUP "nodal"
/* One more pushes out the oldest, so those who say nothing cannot lock the owner out. */
#define MOST_CLIENTS 16
#define CLIENT_PATIENCE (10 * SECOND)

struct client {
	struct control_socket *server;
	/* Both NULL while there is no one. The first owns the connection. */
	sd_event_source *source, *alarm;
	size_t length;
	char request[ORDER_LONGEST_REQUEST + 1];
};

struct control_socket {
	sd_event *loop;
	struct station *station;
	struct sockaddr_un address;
	sd_event_source *source;
	int next_client;
	struct client clients[MOST_CLIENTS];
};

static struct sockaddr_un address_of(const char *path)
{
	struct sockaddr_un address = { .sun_family = AF_UNIX };
	snprintf(address.sun_path, sizeof address.sun_path, "%s", path);
	return address;
}

static int close_and_fail(int fd)
{
	int error = errno;
	close(fd);
	errno = error;
	return -1;
}

int control_socket_connect(const char *path, int flags)
{
	struct sockaddr_un address = address_of(path);
	int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | flags, 0);
	if (fd >= 0 && connect(fd, (struct sockaddr *)&address, sizeof address) != 0)
		return close_and_fail(fd);
	return fd;
}

static void hang_up(struct client *client)
{
	client->source = sd_event_source_disable_unref(client->source);
	client->alarm = sd_event_source_disable_unref(client->alarm);
	client->length = 0;
}

/* It fits the socket's buffer, so a client that does not read holds nothing up. */
static void send_reply(int fd, const struct reply *reply)
{
	json_object *line = reply_describe(reply);
	struct iovec parts[] = { { 0 }, { "\n", 1 } };
	parts[0].iov_base = (void *)json_object_to_json_string_length(line, JSON_C_TO_STRING_PLAIN,
								      &parts[0].iov_len);
	_Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))] = { 0 };
	struct msghdr message = { .msg_iov = parts, .msg_iovlen = 2 };
	if (reply->screenshot.fd >= 0) {
		message.msg_control = control;
		message.msg_controllen = sizeof control;
		struct cmsghdr *header = CMSG_FIRSTHDR(&message);
		*header = (struct cmsghdr){ CMSG_LEN(sizeof(int)), SOL_SOCKET, SCM_RIGHTS };
		memcpy(CMSG_DATA(header), &reply->screenshot.fd, sizeof(int));
	}
	sendmsg(fd, &message, MSG_DONTWAIT | MSG_NOSIGNAL);
	json_object_put(line);
}

static void answer(struct client *client, int fd, bool whole)
{
	json_object *request = whole ? json_tokener_parse(client->request) : NULL;
	const char *words[ORDER_MOST_WORDS + 1] = { 0 };
	struct reply reply = { ORDER_MISUSED, .screenshot.fd = -1 };
	if (order_words(request, words))
		station_obey(client->server->station, words, &reply);
	else
		problem_add(&reply.problem,
			    "a request is one line of under %d bytes, with a JSON array of at most "
			    "%d words",
			    ORDER_LONGEST_REQUEST, ORDER_MOST_WORDS);
	send_reply(fd, &reply);
	reply_finish(&reply);
	json_object_put(request);
}

static int on_request(sd_event_source *source, int fd, uint32_t events, void *data)
{
	(void)source, (void)events;
	struct client *client = data;
	char *fresh = client->request + client->length;
	ssize_t got = read(fd, fresh, ORDER_LONGEST_REQUEST - client->length);
	if (got < 0 && errno == EAGAIN)
		return 0;
	if (got > 0) {
		fresh[got] = 0;
		client->length += (size_t)got;
		bool whole = memchr(fresh, '\n', (size_t)got);
		if (!whole && client->length < ORDER_LONGEST_REQUEST)
			return 0;
		answer(client, fd, whole);
	}
	hang_up(client);
	return 0;
}

static int on_silence(sd_event_source *source, uint64_t at_us, void *data)
{
	(void)source, (void)at_us;
	hang_up(data);
	return 0;
}

/* Behind everything else, so that frames never wait for clients. Takes the descriptor over. */
static sd_event_source *watch(sd_event *loop, int fd, sd_event_io_handler_t handler, void *data)
{
	sd_event_source *source = NULL;
	int result = sd_event_add_io(loop, &source, fd, EPOLLIN, handler, data);
	if (result < 0) {
		close(fd);
		errno = -result;
		return NULL;
	}
	sd_event_source_set_io_fd_own(source, true);
	sd_event_source_set_priority(source, SD_EVENT_PRIORITY_IDLE);
	return source;
}

static int on_connection(sd_event_source *source, int listener, uint32_t events, void *data)
{
	(void)source, (void)events;
	struct control_socket *server = data;
	int fd = accept4(listener, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
	if (fd < 0)
		return 0;
	struct client *client = &server->clients[server->next_client];
	server->next_client = (server->next_client + 1) % MOST_CLIENTS;
	hang_up(client);
	client->server = server;
	client->source = watch(server->loop, fd, on_request, client);
	client->alarm = alarm_create(server->loop, on_silence, client);
	if (client->source && client->alarm)
		alarm_set(client->alarm, monotonic_us() + CLIENT_PATIENCE);
	else
		hang_up(client);
	return 0;
}

/* Only a socket that no one answers is taken to be left over from a crash. */
static void remove_if_stale(const char *path)
{
	struct stat status;
	int fd = control_socket_connect(path, SOCK_NONBLOCK);
	if (fd >= 0)
		close(fd);
	else if (errno == ECONNREFUSED && lstat(path, &status) == 0 && S_ISSOCK(status.st_mode))
		unlink(path);
}

static int listen_at(const struct sockaddr_un *address)
{
	const char *path = address->sun_path;
	remove_if_stale(path);
	int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
	if (fd < 0)
		return -1;
	if (fchmod(fd, 0600) != 0 ||
	    bind(fd, (const struct sockaddr *)address, sizeof *address) != 0)
		return close_and_fail(fd);
	/* The service's sandbox forbids chown(), but there the group is already right. */
	const struct group *group = getgrnam(GROUP);
	if (group && (group->gr_gid == getegid() || chown(path, (uid_t)-1, group->gr_gid) == 0))
		chmod(path, 0660);
	return listen(fd, SOMAXCONN) == 0 ? fd : close_and_fail(fd);
}

struct control_socket *control_socket_create(sd_event *loop, const char *path,
					     struct station *station)
{
	struct control_socket *server = calloc(1, sizeof *server);
	if (!server)
		return NULL;
	server->loop = loop;
	server->station = station;
	server->address = address_of(path ? path : CONTROL_DEFAULT_PATH);
	int fd = listen_at(&server->address);
	if (fd >= 0)
		server->source = watch(loop, fd, on_connection, server);
	if (server->source)
		return server;
	if (path || getenv("RUNTIME_DIRECTORY"))
		log_warning("cannot listen at %s, so nodal ctl will not work: %s",
			    server->address.sun_path, strerror(errno));
	else
		log_info("there is no control socket; for nodal ctl, give both --socket PATH");
	free(server);
	return NULL;
}

void control_socket_destroy(struct control_socket *server)
{
	if (!server)
		return;
	for (int i = 0; i < MOST_CLIENTS; i++)
		hang_up(&server->clients[i]);
	unlink(server->address.sun_path);
	sd_event_source_disable_unref(server->source);
	free(server);
}
