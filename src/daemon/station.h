/* The parts of the running daemon, and the news that passes between them. */
#pragma once

#include "daemon/keeper.h"
#include "daemon/power/power.h"
#include "daemon/programme.h"
#include "daemon/screen.h"

struct station_setup {
	struct config_origin config;
	/* NULL for the usual one. */
	const char *socket_path;
	/* Its scene, seed, isa and threads. */
	struct show_setup show;
};

struct station {
	struct keeper *keeper;
	/* Those that the parts were last given. */
	const struct settings *settings;
	struct wall_clock *clock;
	struct screen *screen;
	struct power *power;
	struct presenter *presenter;
	struct programme *programme;
	struct control_socket *socket;
	struct fleet *fleet;
	struct bulletin *bulletin;
	char summary[1024];
};

enum station_outcome { STATION_WELL, STATION_BAD_SETTINGS, STATION_FAILED };

/* Logs its failure. Finish it either way. */
enum station_outcome station_init(struct station *station, sd_event *loop,
				  const struct station_setup *setup);
void station_finish(struct station *station);

/* Tells those who follow the station that its status has changed. */
void station_announce(struct station *station);
