#include "daemon/power/tv_link.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "base/settings.h"
#include "daemon/clock.h"
#include "output/cec.h"
#include "output/tv.h"

struct tv_link {
	sd_event *loop;
	struct input_listener remote;
	struct hook turned_on;
	struct tv tv;
	sd_event_source *alarm;
	struct setting_text path;
	/* NULL, and -1, without an adapter. */
	sd_event_source *source;
	int fd;
	/* When to try a busy adapter again, or NEVER. */
	int64_t retry_us;
	bool joining;
};

static void send_message(void *data, struct cec_msg *message)
{
	const struct tv_link *link = data;
	if (link->source)
		cec_send(link->fd, message);
}

static void wait_for_tv(struct tv_link *link)
{
	alarm_set(link->alarm, link->source ? link->tv.due_us : link->retry_us);
}

static void detach(struct tv_link *link)
{
	if (link->source) {
		link->source = sd_event_source_disable_unref(link->source);
		cec_close(link->fd);
	}
	link->fd = -1;
	link->retry_us = NEVER;
	wait_for_tv(link);
}

static void pass_on(struct tv_link *link, struct tv_news news)
{
	if (news.turned_on) {
		link->joining = true;
		hook_call(link->turned_on);
		link->joining = false;
	}
	if (news.key) {
		struct input_listener remote = link->remote;
		remote.event(remote.data, &(struct event){ EVENT_KEY_DOWN, .key = news.key });
		remote.event(remote.data, &(struct event){ EVENT_KEY_UP, .key = news.key });
	}
}

static int on_readable(sd_event_source *source, int fd, uint32_t events, void *data)
{
	(void)source;
	struct tv_link *link = data;
	if (events & (EPOLLERR | EPOLLHUP)) {
		log_warning("%s has gone, so the TV is left as it is", link->path.text);
		detach(link);
		return 0;
	}
	if (events & EPOLLPRI) {
		struct cec_address address = cec_read_address(fd);
		tv_set_address(&link->tv, address.physical, address.logical, monotonic_us());
	}
	struct cec_msg message;
	if (cec_receive(fd, &message))
		pass_on(link, tv_hear(&link->tv, &message, monotonic_us()));
	wait_for_tv(link);
	return 0;
}

/*
 * Returns false with errno set. An adapter is also busy while the kernel claims an address for its
 * last user, as it does when the TV is plugged in or probed.
 */
static bool open_adapter(struct tv_link *link)
{
	link->fd = cec_open(link->path.text);
	link->retry_us = link->fd < 0 && errno == EBUSY ? monotonic_us() + TV_RETRY : NEVER;
	if (link->fd < 0)
		return false;
	int status = sd_event_add_io(link->loop, &link->source, link->fd, EPOLLIN | EPOLLPRI,
				     on_readable, link);
	if (status < 0) {
		cec_close(link->fd);
		errno = -status;
		return false;
	}
	log_info("controlling the TV through %s", link->path.text);
	bool on = link->tv.wanted_on;
	tv_init(&link->tv, link->tv.listener);
	tv_link_switch(link, on);
	return true;
}

static int on_alarm(sd_event_source *source, uint64_t at_us, void *data)
{
	(void)source, (void)at_us;
	struct tv_link *link = data;
	if (!link->source)
		open_adapter(link);
	else if (!tv_step(&link->tv, monotonic_us()))
		log_warning("the TV on %s does not turn %s; allow that in its HDMI-CEC menu",
			    link->path.text, link->tv.wanted_on ? "on" : "off");
	wait_for_tv(link);
	return 0;
}

struct tv_link *tv_link_create(sd_event *loop, struct input_listener remote, struct hook turned_on)
{
	struct tv_link *link = malloc(sizeof *link);
	if (!link)
		return NULL;
	*link = (struct tv_link){ loop,      remote,
				  turned_on, .alarm = alarm_create(loop, on_alarm, link),
				  .fd = -1,  .retry_us = NEVER };
	tv_init(&link->tv, (struct tv_listener){ send_message, link });
	if (link->alarm)
		return link;
	free(link);
	return NULL;
}

void tv_link_destroy(struct tv_link *link)
{
	if (!link)
		return;
	detach(link);
	sd_event_source_disable_unref(link->alarm);
	free(link);
}

static void explain_failure(const char *path, int error)
{
	log_warning("cannot control the TV through %s: %s; %s", path, strerror(error),
		    error == EACCES  ? "add this user to group video"
		    : error == EBUSY ? "stop the program that has it, or set power.cec = no"
				     : "check power.cec_device");
}

void tv_link_attach(struct tv_link *link, const char *path)
{
	bool same = strcmp(path, link->path.text) == 0;
	if (same && link->source)
		return;
	detach(link);
	snprintf(link->path.text, sizeof link->path.text, "%s", path);
	if (*path && !open_adapter(link) && !same)
		explain_failure(path, errno);
	wait_for_tv(link);
}

void tv_link_switch(struct tv_link *link, bool on)
{
	if (on && link->joining)
		tv_join(&link->tv);
	else
		tv_switch(&link->tv, on, monotonic_us());
	wait_for_tv(link);
}

bool tv_link_is_attached(const struct tv_link *link)
{
	return link->source;
}
