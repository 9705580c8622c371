/*
 * A thread that stays connected to the broker. All that can block is there: names, TLS, files and
 * PNG. The daemon shares nothing with it but a pair of sockets, and never waits on those.
 */
#pragma once

#include "daemon/control/orders.h"
#include "daemon/fleet/topics.h"

enum news_kind { NEWS_CONNECTED, NEWS_DISCONNECTED, NEWS_COMMAND, NEWS_SCREENSHOT_SENT };

struct news {
	enum news_kind kind;
	/* Of a command. One that does not fit has the length ORDER_LONGEST_REQUEST. */
	size_t length;
	char text[ORDER_LONGEST_REQUEST + 1];
};

/* Copies its arguments. Returns NULL when resources run out. */
struct courier *courier_create(const struct mqtt_settings *settings, const struct mqtt_name *name);
/* Gives the thread up to `patience_us` to end. The broker then publishes the last will. */
void courier_destroy(struct courier *courier, int64_t patience_us);

/* Readable when there is news. */
int courier_fd(const struct courier *courier);
bool courier_read(struct courier *courier, struct news *news);

/* These return false while the broker is too far behind. The second takes the screenshot over. */
bool courier_publish(struct courier *courier, struct topic topic, json_object *payload,
		     bool retain);
bool courier_publish_screenshot(struct courier *courier, struct topic topic,
				struct screenshot *screenshot);
