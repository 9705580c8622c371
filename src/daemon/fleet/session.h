/* Setting up one connection to the broker. These calls block. */
#pragma once

#include <mosquitto.h>

#include "daemon/fleet/topics.h"

/* Sets the last will, the login and TLS, and connects. Says why it returns false. */
bool session_open(struct mosquitto *client, const struct mqtt_settings *settings,
		  const struct mqtt_name *name, struct setting_problem *problem);

/* The broker may set its own, as it accepts the connection. */
int session_keep_alive_s(const mosquitto_property *acceptance);

/* Once the broker has accepted it: subscribes, and says that the screen is alive. */
void session_greet(struct mosquitto *client, const struct mqtt_settings *settings,
		   const struct mqtt_name *name);

/* Returns whether a result of libmosquitto's is good, and otherwise says why not. */
bool session_check(int result, struct setting_problem *problem);
