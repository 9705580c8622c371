#include "daemon/fleet/session.h"

#include <errno.h>
#include <mqtt_protocol.h>
#include <string.h>
#include <unistd.h>

#include "base/setting_problem.h"
#include "daemon/control/orders.h"
#include "daemon/service_folders.h"

#define KEEP_ALIVE_S 30
#define LONGEST_PASSWORD 4000
/* The broker drops what is larger, so that it never takes memory here. */
#define LARGEST_PACKET (2 * ORDER_LONGEST_REQUEST)

/* The library has no words, or no useful ones, for these. */
static const char *describe(int result)
{
	return result == MOSQ_ERR_KEEPALIVE ? "it does not answer"
	       : result == MOSQ_ERR_EAI     ? "its name cannot be looked up"
					    : mosquitto_strerror(result);
}

bool session_check(int result, struct setting_problem *problem)
{
	if (result != MOSQ_ERR_SUCCESS && !*problem->text)
		problem_add(problem, "%s", describe(result));
	return result == MOSQ_ERR_SUCCESS;
}

static bool report_unreadable(const char *path, struct setting_problem *problem)
{
	problem_add(problem, "cannot read %s: %s", path, strerror(errno));
	return false;
}

static bool log_in(struct mosquitto *client, const struct mqtt_settings *settings,
		   struct setting_problem *problem)
{
	struct service_path credential =
		service_path("CREDENTIALS_DIRECTORY", "nodal.mqtt-password");
	const char *named = settings->password_file.text;
	FILE *file = fopen(*named ? named : credential.text, "re");
	if (!file && *named)
		return report_unreadable(named, problem);
	char line[2 * LONGEST_PASSWORD] = "";
	bool has_password = file && fgets(line, sizeof line, file);
	if (file)
		fclose(file);
	line[strcspn(line, "\r\n")] = 0;
	struct span password = span_of(line);
	span_take(&password, "\xef\xbb\xbf");
	const char *user = settings->username.text;
	int result = mosquitto_username_pw_set(client, *user ? user : NULL,
					       has_password ? password.start : NULL);
	explicit_bzero(line, sizeof line);
	if (password.length > LONGEST_PASSWORD)
		problem_add(problem, "a password has at most %d bytes", LONGEST_PASSWORD);
	return password.length <= LONGEST_PASSWORD && session_check(result, problem);
}

static bool set_trust(struct mosquitto *client, const char *ca_file,
		      struct setting_problem *problem)
{
	if (!*ca_file)
		return session_check(mosquitto_int_option(client, MOSQ_OPT_TLS_USE_OS_CERTS, 1),
				     problem);
	if (access(ca_file, R_OK) != 0)
		return report_unreadable(ca_file, problem);
	return session_check(mosquitto_tls_set(client, ca_file, NULL, NULL, NULL, NULL), problem);
}

bool session_open(struct mosquitto *client, const struct mqtt_settings *settings,
		  const struct mqtt_name *name, struct setting_problem *problem)
{
	static const char will[] = "offline";
	struct broker_address address = mqtt_address(settings);
	mosquitto_int_option(client, MOSQ_OPT_PROTOCOL_VERSION, MQTT_PROTOCOL_V5);
	mosquitto_int_option(client, MOSQ_OPT_TCP_NODELAY, 1);
	mosquitto_property *limits = NULL;
	bool opened =
		session_check(mosquitto_will_set(client, screen_topic(name, "availability").text,
						 sizeof will - 1, will, 1, true),
			      problem) &&
		log_in(client, settings, problem) &&
		(!address.tls || set_trust(client, settings->ca_file.text, problem)) &&
		session_check(mosquitto_property_add_int32(&limits, MQTT_PROP_MAXIMUM_PACKET_SIZE,
							   LARGEST_PACKET),
			      problem) &&
		session_check(mosquitto_connect_bind_v5(client, address.host, address.port,
							KEEP_ALIVE_S, NULL, limits),
			      problem);
	mosquitto_property_free_all(&limits);
	return opened;
}

int session_keep_alive_s(const mosquitto_property *acceptance)
{
	uint16_t seconds = 0;
	mosquitto_property_read_int16(acceptance, MQTT_PROP_SERVER_KEEP_ALIVE, &seconds, false);
	return seconds ? seconds : KEEP_ALIVE_S;
}

/* A command that someone retained would otherwise come again with each connection. */
static void subscribe(struct mosquitto *client, struct topic topic)
{
	mosquitto_subscribe_v5(client, NULL, topic.text, 0, MQTT_SUB_OPT_SEND_RETAIN_NEVER, NULL);
}

void session_greet(struct mosquitto *client, const struct mqtt_settings *settings,
		   const struct mqtt_name *name)
{
	static const char alive[] = "online";
	subscribe(client, screen_topic(name, "command"));
	for (int i = 0; i < settings->groups.count; i++)
		subscribe(client, group_command_topic(&settings->groups.names[i]));
	mosquitto_publish(client, NULL, screen_topic(name, "availability").text, sizeof alive - 1,
			  alive, 0, true);
}
