#include "daemon/station.h"

#include <string.h>
#include <systemd/sd-daemon.h>

#include "base/log.h"
#include "daemon/bulletin.h"
#include "daemon/control/control_socket.h"
#include "daemon/control/status.h"
#include "daemon/fleet/fleet.h"
#include "media/utf8.h"

void station_announce(struct station *station)
{
	fleet_notice_change(station->fleet);
	bulletin_notice_change(station->bulletin);
	struct setting_problem summary = status_summary(station);
	if (strncmp(summary.text, station->summary, sizeof station->summary - 1) == 0)
		return;
	snprintf(station->summary, sizeof station->summary, "%.*s",
		 (int)sizeof station->summary - 1, summary.text);
	/* systemd drops a status that is not UTF-8, and takes a second line for another message. */
	summary.text[strcspn(station->summary, "\n")] = 0;
	mend_utf8(summary.text);
	sd_notifyf(false, "STATUS=%s", summary.text);
}

static void announce(void *data)
{
	station_announce(data);
}

static void on_screen_changed(void *data)
{
	struct station *station = data;
	power_review(station->power);
	station_announce(station);
}

static void on_item_changed(void *data)
{
	struct station *station = data;
	screen_notice_item(station->screen);
	station_announce(station);
}

static void on_clock_changed(void *data)
{
	struct station *station = data;
	presenter_stir(station->presenter);
	power_review(station->power);
	station_announce(station);
}

static void on_settings_changed(void *data)
{
	struct station *station = data;
	const struct settings *before = station->settings;
	station->settings = settings_share(keeper_settings(station->keeper));
	if (station->settings != before) {
		screen_reload(station->screen, station->settings);
		power_reload(station->power, station->settings);
		if (!keeper_problem(station->keeper))
			bulletin_withdraw(station->bulletin);
	}
	settings_destroy(before);
	station_announce(station);
}

static enum station_outcome lack_resources(void)
{
	log_error("cannot set up timers and udev's events; memory or descriptors may have run out");
	return STATION_FAILED;
}

enum station_outcome station_init(struct station *station, sd_event *loop,
				  const struct station_setup *setup)
{
	*station = (struct station){ 0 };
	bool misused;
	station->keeper = keeper_create(loop, &setup->config,
					(struct hook){ on_settings_changed, station }, &misused);
	if (!station->keeper)
		return misused ? STATION_BAD_SETTINGS : lack_resources();
	station->settings = settings_share(keeper_settings(station->keeper));

	struct show_setup show = setup->show;
	show.settings = station->settings;
	station->clock = wall_clock_create(loop, (struct hook){ on_clock_changed, station });
	station->screen = screen_create(loop, &show, (struct hook){ on_screen_changed, station });
	if (station->clock && station->screen)
		station->power =
			power_create(loop, station->screen, station->clock, station->settings,
				     (struct hook){ announce, station });
	station->fleet = fleet_create(loop, station);
	station->bulletin = bulletin_create(loop, station);
	if (!station->power || !station->fleet || !station->bulletin)
		return lack_resources();
	station->presenter = screen_presenter(station->screen);
	station->programme = presenter_programme(station->presenter);
	programme_connect(station->programme, station->clock,
			  (struct hook){ on_item_changed, station });
	station->socket = control_socket_create(loop, setup->socket_path, station);
	return STATION_WELL;
}

void station_finish(struct station *station)
{
	fleet_destroy(station->fleet);
	station->fleet = NULL;
	bulletin_destroy(station->bulletin);
	station->bulletin = NULL;
	control_socket_destroy(station->socket);
	screen_destroy(station->screen);
	power_destroy(station->power);
	wall_clock_destroy(station->clock);
	settings_destroy(station->settings);
	keeper_destroy(station->keeper);
}
