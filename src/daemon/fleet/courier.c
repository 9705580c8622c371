#include "daemon/fleet/courier.h"

#include <mqtt_protocol.h>
#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/uio.h>
#include <unistd.h>

#include "base/duration.h"
#include "base/log.h"
#include "base/niceness.h"
#include "base/setting_problem.h"
#include "daemon/clock.h"
#include "daemon/fleet/session.h"

#define FIRST_PAUSE SECOND
#define LONGEST_PAUSE (30 * SECOND)
/* Only a connection that lasts this long ends the back-off. */
#define STEADY (20 * SECOND)
/* A broker waits half a keep-alive longer for a ping. */
#define CHECKS_A_KEEP_ALIVE 6
/* While connecting, how long the thread may take to see that it is dismissed. */
#define HANDSHAKE_WAIT_MS 100
#define MOST_COMMANDS_A_SECOND 20
#define LONGEST_PAYLOAD 32768

struct courier {
	int fd;
	pthread_t thread;
};

/* What precedes a payload on its way to the thread. */
struct envelope {
	struct topic topic;
	bool retain;
	struct screenshot screenshot;
};

/* The thread's own. */
struct rider {
	int fd;
	struct mqtt_settings settings;
	struct mqtt_name name;
	bool dismissed;

	/* Of the present attempt. */
	struct mosquitto *client;
	int64_t connected_us;
	/* 0 until it is connected. */
	int between_checks_ms;
	struct setting_problem problem;

	/* What the log was told last. */
	struct setting_problem told;
	int64_t second;
	int commands_this_second;
};

static void tell(const struct rider *rider, enum news_kind kind, const void *text, size_t length)
{
	struct news news = { kind, length < ORDER_LONGEST_REQUEST ? length : ORDER_LONGEST_REQUEST,
			     "" };
	memcpy(news.text, text, news.length);
	send(rider->fd, &news, offsetof(struct news, text) + news.length + 1, MSG_NOSIGNAL);
}

static void log_once(struct rider *rider, void (*log)(const char *, ...), const char *text)
{
	if (strcmp(text, rider->told.text) == 0)
		return;
	snprintf(rider->told.text, sizeof rider->told.text, "%s", text);
	struct broker_address address = mqtt_address(&rider->settings);
	log("MQTT broker %s, port %d: %s", address.host, address.port, text);
}

static void on_connect(struct mosquitto *client, void *data, int reason, int flags,
		       const mosquitto_property *properties)
{
	(void)flags;
	struct rider *rider = data;
	if (reason != 0) {
		problem_add(&rider->problem, "it refuses: %s", mosquitto_reason_string(reason));
		return;
	}
	rider->connected_us = monotonic_us();
	rider->between_checks_ms = session_keep_alive_s(properties) * 1000 / CHECKS_A_KEEP_ALIVE;
	session_greet(client, &rider->settings, &rider->name);
	tell(rider, NEWS_CONNECTED, "", 0);
}

/* A broker may take the login and still refuse a topic, which it says only here. */
static void on_subscribe(struct mosquitto *client, void *data, int id, int count,
			 const int *granted)
{
	(void)client, (void)id;
	if (count && granted[0] >= MQTT_RC_UNSPECIFIED)
		log_once(data, log_warning,
			 "it refuses a command topic; let this user subscribe to nodal/#");
}

static void on_message(struct mosquitto *client, void *data,
		       const struct mosquitto_message *message)
{
	(void)client;
	struct rider *rider = data;
	int64_t second = monotonic_us() / SECOND;
	rider->commands_this_second = second == rider->second ? rider->commands_this_second + 1 : 1;
	rider->second = second;
	/* An empty one only clears what was retained. */
	if (message->payloadlen > 0 && rider->commands_this_second <= MOST_COMMANDS_A_SECOND)
		tell(rider, NEWS_COMMAND, message->payload, (size_t)message->payloadlen);
}

/* The cause of a failure in TLS comes no other way. */
static void on_log(struct mosquitto *client, void *data, int level, const char *text)
{
	(void)client;
	struct rider *rider = data;
	if (level == MOSQ_LOG_ERR && !*rider->problem.text)
		problem_add(&rider->problem, "%s", text);
}

static void publish_screenshot(struct rider *rider, const struct envelope *envelope)
{
	char *png = NULL;
	size_t size = 0;
	FILE *stream = open_memstream(&png, &size);
	bool written = stream && screenshot_write_png(&envelope->screenshot, stream);
	if (stream && fclose(stream) == 0 && written &&
	    mosquitto_publish(rider->client, NULL, envelope->topic.text, (int)size, png, 0,
			      false) == MOSQ_ERR_OVERSIZE_PACKET)
		log_once(rider, log_warning, "a screenshot is larger than its largest packet");
	free(png);
}

/* Without a connection, it goes nowhere. */
static void take_parcel(struct rider *rider)
{
	struct envelope envelope;
	char payload[LONGEST_PAYLOAD];
	struct iovec parts[] = { { &envelope, sizeof envelope }, { payload, sizeof payload } };
	ssize_t length = readv(rider->fd, parts, 2) - (ssize_t)sizeof envelope;
	if (length < 0) {
		rider->dismissed = true;
	} else if (envelope.screenshot.fd >= 0) {
		if (rider->client)
			publish_screenshot(rider, &envelope);
		screenshot_finish(&envelope.screenshot);
		tell(rider, NEWS_SCREENSHOT_SENT, "", 0);
	} else if (rider->client) {
		mosquitto_publish(rider->client, NULL, envelope.topic.text, (int)length, payload, 0,
				  envelope.retain);
	}
}

/*
 * Until it is connected the library does the waiting. During the TLS handshake 2.0.21 says that it
 * wants to write but does not, so polling for that would take a whole core.
 */
static void serve(struct rider *rider)
{
	while (!rider->dismissed) {
		int wait_ms = rider->connected_us ? 0 : HANDSHAKE_WAIT_MS;
		if (!session_check(mosquitto_loop(rider->client, wait_ms, 1), &rider->problem))
			return;
		/* Parcels wait while the broker is behind, as the library's queue has no limit. */
		bool behind = mosquitto_want_write(rider->client);
		struct pollfd fds[] = {
			{ rider->fd, behind ? 0 : POLLIN, 0 },
			{ mosquitto_socket(rider->client), behind ? POLLIN | POLLOUT : POLLIN, 0 },
		};
		poll(fds, 2, rider->between_checks_ms);
		if (fds[0].revents)
			take_parcel(rider);
	}
}

static void attempt(struct rider *rider)
{
	char id[sizeof "nodal-" + MQTT_LONGEST_NAME];
	snprintf(id, sizeof id, "nodal-%s", rider->name.text);
	rider->problem = (struct setting_problem){ "" };
	rider->connected_us = rider->between_checks_ms = 0;
	rider->client = mosquitto_new(id, true, rider);
	if (!rider->client) {
		problem_add(&rider->problem, "out of memory");
		return;
	}
	mosquitto_connect_v5_callback_set(rider->client, on_connect);
	mosquitto_subscribe_callback_set(rider->client, on_subscribe);
	mosquitto_message_callback_set(rider->client, on_message);
	mosquitto_log_callback_set(rider->client, on_log);
	if (session_open(rider->client, &rider->settings, &rider->name, &rider->problem))
		serve(rider);
	mosquitto_destroy(rider->client);
	rider->client = NULL;
	if (rider->connected_us)
		tell(rider, NEWS_DISCONNECTED, "", 0);
}

static void pause_for(struct rider *rider, int64_t pause_us)
{
	int64_t end_us = monotonic_us() + pause_us;
	for (int64_t left_us; !rider->dismissed && (left_us = end_us - monotonic_us()) > 0;)
		if (poll(&(struct pollfd){ rider->fd, POLLIN, 0 }, 1, (int)(left_us / 1000) + 1) >
		    0)
			take_parcel(rider);
}

static void *ride(void *data)
{
	struct rider *rider = data;
	give_way_to_frames();
	for (int64_t pause_us = FIRST_PAUSE; !rider->dismissed;) {
		attempt(rider);
		if (rider->dismissed)
			break;
		if (!rider->connected_us) {
			log_once(rider, log_warning, rider->problem.text);
		} else if (monotonic_us() - rider->connected_us > STEADY) {
			pause_us = FIRST_PAUSE;
			rider->told.text[0] = 0;
		} else if (pause_us == LONGEST_PAUSE) {
			log_once(rider, log_warning,
				 "it keeps hanging up; see that no other screen has the same "
				 "mqtt.name");
		}
		pause_for(rider, pause_us);
		pause_us = sooner(2 * pause_us, LONGEST_PAUSE);
	}
	close(rider->fd);
	free(rider);
	return NULL;
}

static void start_library(void)
{
	mosquitto_lib_init();
}

struct courier *courier_create(const struct mqtt_settings *settings, const struct mqtt_name *name)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;
	pthread_once(&once, start_library);
	struct courier *courier = malloc(sizeof *courier);
	struct rider *rider = malloc(sizeof *rider);
	int ends[2];
	if (courier && rider && socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) == 0) {
		courier->fd = ends[0];
		*rider = (struct rider){ ends[1], *settings, .name = *name };
		if (pthread_create(&courier->thread, NULL, ride, rider) == 0)
			return courier;
		close(ends[0]);
		close(ends[1]);
	}
	free(courier);
	free(rider);
	return NULL;
}

void courier_destroy(struct courier *courier, int64_t patience_us)
{
	if (!courier)
		return;
	/* Closing with news unread would cost the thread the parcels that it has yet to free. */
	shutdown(courier->fd, SHUT_RDWR);
	for (struct news news; courier_read(courier, &news);)
		continue;
	close(courier->fd);
	struct timespec end;
	clock_gettime(CLOCK_REALTIME, &end);
	int64_t end_ns = end.tv_nsec + patience_us * 1000;
	end = (struct timespec){ end.tv_sec + end_ns / 1000000000, (long)(end_ns % 1000000000) };
	if (pthread_timedjoin_np(courier->thread, NULL, &end) != 0)
		pthread_detach(courier->thread);
	free(courier);
}

int courier_fd(const struct courier *courier)
{
	return courier->fd;
}

bool courier_read(struct courier *courier, struct news *news)
{
	return recv(courier->fd, news, sizeof *news, MSG_DONTWAIT) > 0;
}

static bool hand_over(const struct courier *courier, struct envelope envelope, const char *payload)
{
	struct iovec parts[] = { { &envelope, sizeof envelope },
				 { (void *)payload, strlen(payload) } };
	return parts[1].iov_len <= LONGEST_PAYLOAD &&
	       sendmsg(courier->fd, &(struct msghdr){ .msg_iov = parts, .msg_iovlen = 2 },
		       MSG_DONTWAIT | MSG_NOSIGNAL) > 0;
}

bool courier_publish(struct courier *courier, struct topic topic, json_object *payload, bool retain)
{
	const char *text = json_object_to_json_string_ext(payload, JSON_C_TO_STRING_NOSLASHESCAPE);
	return text && hand_over(courier, (struct envelope){ topic, retain, { .fd = -1 } }, text);
}

bool courier_publish_screenshot(struct courier *courier, struct topic topic,
				struct screenshot *screenshot)
{
	if (!hand_over(courier, (struct envelope){ topic, false, *screenshot }, ""))
		return false;
	screenshot->fd = -1;
	return true;
}
