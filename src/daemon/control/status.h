/* How the daemon is doing. */
#pragma once

#include <json.h>

#include "daemon/station.h"

/* One line, for `systemctl status`. */
struct setting_problem status_summary(const struct station *station);

/* As nodal(1) describes it. */
json_object *status_create(const struct station *station);

/* A JSON string, or null. Messages quote file names, which can be any bytes; JSON cannot. */
json_object *status_text(const char *text);
