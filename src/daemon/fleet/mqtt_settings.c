#include "daemon/fleet/mqtt_settings.h"

#include <string.h>

#include "base/setting_problem.h"

#define PLAIN_PORT 1883
#define TLS_PORT 8883
#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_"
#define NAME_FORM "up to 63 letters from a to z, digits, hyphens and underscores"
#define BROKER_FORM "HOST, HOST:PORT, [IPv6]:PORT, or one of those after mqtt:// or mqtts://"

static struct span take_while(struct span *text, const char *letters)
{
	struct span taken = { text->start, 0 };
	while (taken.length < text->length && strchr(letters, taken.start[taken.length]))
		taken.length++;
	*text = (struct span){ text->start + taken.length, text->length - taken.length };
	return taken;
}

static bool take_host_and_port(struct span text, struct broker_address *address)
{
	bool bracketed = span_take(&text, "[");
	struct span host = take_while(&text, bracketed ? NAME_LETTERS ".:%" : NAME_LETTERS ".");
	if (!host.length || host.length >= sizeof address->host ||
	    (bracketed && !span_take(&text, "]")))
		return false;
	memcpy(address->host, host.start, host.length);
	if (span_take(&text, ":")) {
		int64_t port = 0;
		if (read_whole(take_while(&text, "0123456789"), &port) != READ_DONE || port < 1 ||
		    port > UINT16_MAX)
			return false;
		address->port = (int)port;
	}
	span_take(&text, "/");
	return !text.length;
}

static bool read_broker(struct span text, void *value, struct setting_problem *problem)
{
	if (memchr(text.start, '@', text.length)) {
		/* What the problem has so far quotes the password. */
		*problem = (struct setting_problem){
			"broker: leave the user and password out; use username and password_file"
		};
		return false;
	}
	struct broker_address address;
	memset(&address, 0, sizeof address);
	address.tls = span_take(&text, "mqtts://");
	span_take(&text, "mqtt://");
	if (text.length && !take_host_and_port(text, &address)) {
		problem_add(problem, "write " BROKER_FORM);
		return false;
	}
	memcpy(value, &address, sizeof address);
	return true;
}

static void write_broker(const void *value, struct setting_problem *text)
{
	const struct broker_address *address = value;
	problem_add(text, strchr(address->host, ':') ? "%s[%s]" : "%s%s",
		    address->tls ? "mqtts://" : "", address->host);
	if (address->port)
		problem_add(text, ":%d", address->port);
}

static bool read_name(struct span text, void *value, struct setting_problem *problem)
{
	struct span name = take_while(&text, NAME_LETTERS);
	if (text.length || name.length > MQTT_LONGEST_NAME) {
		problem_add(problem, "a name has " NAME_FORM);
		return false;
	}
	memset(value, 0, sizeof(struct mqtt_name));
	memcpy(value, name.start, name.length);
	return true;
}

static void write_name(const void *value, struct setting_problem *text)
{
	problem_add(text, "%s", ((const struct mqtt_name *)value)->text);
}

static bool read_groups(struct span text, void *value, struct setting_problem *problem)
{
	struct mqtt_groups groups = { 0 };
	for (struct span word; (word = span_take_word(&text, ",;")).length;) {
		if (groups.count == MQTT_MOST_GROUPS) {
			problem_add(problem, "name at most %d groups", MQTT_MOST_GROUPS);
			return false;
		}
		word = span_unquote(word);
		if (word.length && !read_name(word, &groups.names[groups.count++], problem))
			return false;
	}
	*(struct mqtt_groups *)value = groups;
	return true;
}

static void write_groups(const void *value, struct setting_problem *text)
{
	const struct mqtt_groups *groups = value;
	for (int i = 0; i < groups->count; i++)
		problem_add(text, "%s%s", i ? ", " : "", groups->names[i].text);
}

static const struct setting_syntax broker_syntax = { sizeof(struct broker_address), read_broker,
						     write_broker, BROKER_FORM };
static const struct setting_syntax name_syntax = { sizeof(struct mqtt_name), read_name, write_name,
						   NAME_FORM };
static const struct setting_syntax groups_syntax = { sizeof(struct mqtt_groups), read_groups,
						     write_groups,
						     "up to 16 names, each of " NAME_FORM };

#define AT(member) offsetof(struct mqtt_settings, member)

static const struct setting settings[] = {
	{ "broker", SETTING_CUSTOM, AT(broker), "", .syntax = &broker_syntax,
	  .help = "An MQTT 5 broker to join. With none, nodal never uses the network." },
	{ "tls", SETTING_SWITCH, AT(tls), "no",
	  .help = "Encrypts the connection and verifies the broker's certificate and name. Port "
		  "8883, mqtts:// and a ca_file each turn it on too." },
	{ "ca_file", SETTING_PATH, AT(ca_file), "",
	  .help = "The certificates to trust, as PEM, in place of the system's." },
	{ "username", SETTING_TEXT, AT(username), "", .help = "Who to log in as." },
	{ "password_file", SETTING_PATH, AT(password_file), "",
	  .help = "A file whose first line is the password, of up to 4000 bytes. Without one, it "
		  "is the systemd credential nodal.mqtt-password, if there is such a thing." },
	{ "name", SETTING_CUSTOM, AT(name), "", .syntax = &name_syntax,
	  .help = "This screen's name in topics. Unless given, it is the host's name and six "
		  "digits that differ from board to board." },
	{ "groups", SETTING_CUSTOM, AT(groups), "all", .syntax = &groups_syntax,
	  .help = "The groups whose commands it also obeys." },
	{ "discovery", SETTING_SWITCH, AT(discovery), "yes",
	  .help = "Announces the screen to Home Assistant." },
	{ "discovery_prefix", SETTING_CUSTOM, AT(discovery_prefix), "homeassistant",
	  .syntax = &name_syntax, .help = "Where Home Assistant listens for that." },
	{ "allow_screenshot", SETTING_SWITCH, AT(allow_screenshot), "no",
	  .help = "Lets whoever can use the broker see what is on the screen." },
	{ "allow_message", SETTING_SWITCH, AT(allow_message), "no",
	  .help = "Lets them put text on it." },
	{ "allow_set", SETTING_SWITCH, AT(allow_set), "no",
	  .help = "Lets them change how the show looks, until the next reload; never a path, the "
		  "lock or a credential." },
	{ 0 },
};

const struct section mqtt_section = { "mqtt", sizeof(struct mqtt_settings), settings };

struct broker_address mqtt_address(const struct mqtt_settings *mqtt)
{
	struct broker_address address = mqtt->broker;
	address.tls |= mqtt->tls || *mqtt->ca_file.text || address.port == TLS_PORT;
	if (!address.port)
		address.port = address.tls ? TLS_PORT : PLAIN_PORT;
	return address;
}
