/* nodal ctl: one command to the running daemon, and its answer. */
#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/log.h"
#include "base/quantity.h"
#include "cli/commands.h"
#include "daemon/control/control_socket.h"
#include "daemon/control/orders.h"
#include "media/new_file.h"

#define PATIENCE_S 15

/* The daemon never learns the name of a screenshot's file. */
static json_object *request_for(const char *const *words, bool is_screenshot)
{
	json_object *request = json_object_new_array();
	for (int i = 0; words[i] && !(is_screenshot && i > 0); i++)
		json_object_array_add(request, json_object_new_string(words[i]));
	return request;
}

static void explain_unreachable(const char *path)
{
	log_error("cannot reach nodal at %s: %s; %s", path, strerror(errno),
		  errno == EACCES   ? "use sudo, or join the group nodal"
		  : errno == EAGAIN ? "it does not answer"
				    : "see whether it runs, with systemctl status nodal");
}

/* Returns NULL with errno set. A descriptor that comes with it goes to `passed`. */
static json_object *receive(int fd, int *passed)
{
	json_tokener *tokener = json_tokener_new();
	json_object *reply = NULL;
	while (tokener && !reply) {
		char bytes[4096];
		_Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))];
		struct msghdr message = { .msg_iov = &(struct iovec){ bytes, sizeof bytes },
					  .msg_iovlen = 1,
					  .msg_control = control,
					  .msg_controllen = sizeof control };
		errno = ECONNRESET;
		ssize_t got = recvmsg(fd, &message, MSG_CMSG_CLOEXEC);
		if (got <= 0)
			break;
		if (CMSG_FIRSTHDR(&message))
			memcpy(passed, CMSG_DATA(CMSG_FIRSTHDR(&message)), sizeof *passed);
		reply = json_tokener_parse_ex(tokener, bytes, (int)got);
	}
	json_tokener_free(tokener);
	return reply;
}

static json_object *exchange(const char *path, const char *request, int *passed)
{
	int fd = control_socket_connect(path, 0);
	struct timeval patience = { .tv_sec = PATIENCE_S };
	struct iovec parts[] = { { (void *)request, strlen(request) }, { "\n", 1 } };
	bool sent = fd >= 0 &&
		    setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience) == 0 &&
		    sendmsg(fd, &(struct msghdr){ .msg_iov = parts, .msg_iovlen = 2 },
			    MSG_NOSIGNAL) > 0;
	json_object *reply = sent ? receive(fd, passed) : NULL;
	if (!reply)
		explain_unreachable(path);
	if (fd >= 0)
		close(fd);
	return reply;
}

static int number_at(json_object *object, const char *key)
{
	return json_object_get_int(json_object_object_get(object, key));
}

static const char *text_at(json_object *object, const char *key)
{
	return json_object_get_string(json_object_object_get(object, key));
}

static void print_status(json_object *status)
{
	static const struct {
		const char *key, *label, *unit;
	} rows[] = {
		{ "item", "Item", "" },
		{ "screen", "Screen", "" },
		{ "brightness", "Brightness", "%" },
		{ "mode", "Mode", "" },
		{ "frame_rate", "Frame rate", " a second" },
		{ "dropped_frames", "Dropped frames", "" },
		{ "quality", "Quality", " of 3" },
		{ "threads", "Threads", "" },
		{ "cpu_percent", "CPU", "% of a core" },
		{ "memory_mb", "Memory", " MB" },
		{ "temperature_c", "Temperature", " °C" },
	};
	printf("%s\n\n", text_at(status, "summary"));
	for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
		const char *value = text_at(status, rows[i].key);
		printf("%-16s%s%s\n", rows[i].label, value ? value : "unknown",
		       value ? rows[i].unit : "");
	}
	printf("%-16s%s\n", "Clock",
	       number_at(status, "clock_trusted") ? "trusted" : "not trusted");

	json_object *problems = json_object_object_get(status, "problems");
	size_t count = problems ? json_object_array_length(problems) : 0;
	puts(count ? "\nRecent problems:" : "\nNo recent problems.");
	for (size_t i = 0; i < count; i++) {
		json_object *problem = json_object_array_get_idx(problems, i);
		printf("  %s ago: %s\n",
		       duration_text(number_at(problem, "seconds_ago") * SECOND).text,
		       text_at(problem, "text"));
	}
}

static bool save_screenshot(json_object *shape, struct screenshot *screenshot, const char *path)
{
	struct size panel = { number_at(shape, "width"), number_at(shape, "height") };
	screenshot->view = view_make(panel, (enum rotation)(number_at(shape, "rotation") / 90));
	struct new_file file;
	bool saved = new_file_open(&file, path);
	if (saved && !screenshot_write_png(screenshot, file.stream)) {
		new_file_discard(&file);
		saved = false;
	}
	saved = saved && new_file_keep(&file);
	if (!saved)
		log_error("cannot write %s: %s", path, strerror(errno));
	return saved;
}

static enum exit_status act_on(json_object *reply, struct screenshot *screenshot,
			       const struct invocation *invocation)
{
	json_object *status = json_object_object_get(reply, "status");
	json_object *shape = json_object_object_get(reply, "screenshot");
	if (text_at(reply, "error"))
		log_error("%s", text_at(reply, "error"));
	else if (status && invocation->json)
		puts(json_object_to_json_string_ext(status, JSON_C_TO_STRING_NOSLASHESCAPE));
	else if (status)
		print_status(status);
	else if (shape && !save_screenshot(shape, screenshot, invocation->words[1]))
		return EXIT_FAILED;
	return (enum exit_status)number_at(reply, "exit");
}

enum exit_status command_ctl(const struct invocation *invocation)
{
	const char *const *words = invocation->words;
	struct setting_problem problem = { "" };
	const struct order *order = order_find(words, &problem);
	if (!order) {
		log_error("%s", problem.text);
		return EXIT_BAD_USAGE;
	}
	bool is_screenshot = strcmp(order->name, "screenshot") == 0;
	if (is_screenshot && !words[1]) {
		log_error("screenshot needs a file to write, or - for standard output");
		return EXIT_BAD_USAGE;
	}
	json_object *request = request_for(words, is_screenshot);
	struct screenshot screenshot = { .fd = -1 };
	json_object *reply = exchange(
		invocation->socket_path ? invocation->socket_path : CONTROL_DEFAULT_PATH,
		json_object_to_json_string_ext(request, JSON_C_TO_STRING_PLAIN), &screenshot.fd);
	enum exit_status status = reply ? act_on(reply, &screenshot, invocation) : EXIT_FAILED;
	screenshot_finish(&screenshot);
	json_object_put(reply);
	json_object_put(request);
	return status;
}
