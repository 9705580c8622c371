/*
 * A TV on the first of vivid's two CEC adapters. It prints each message that it hears, as
 * milliseconds and hex, and obeys one command a line until its input ends:
 *
 *   "on", "off"  its own power button
 *   "miss"       it takes no notice of the next order to turn on or off
 *   "say HEX"    it sends that message
 *   "hog"        it takes the player's adapter for itself, or gives it back
 */
#include <fcntl.h>
#include <linux/cec-funcs.h>
#include <poll.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

static int adapter, misses;
static bool on;

static void hear(void)
{
	struct cec_msg message = { 0 }, answer = { 0 };
	if (ioctl(adapter, CEC_RECEIVE, &message) != 0)
		exit(1);
	int opcode = cec_msg_opcode(&message);
	if (opcode == CEC_MSG_IMAGE_VIEW_ON || opcode == CEC_MSG_STANDBY) {
		on = misses ? on : opcode == CEC_MSG_IMAGE_VIEW_ON;
		misses -= misses > 0;
	} else if (opcode == CEC_MSG_GIVE_DEVICE_POWER_STATUS) {
		cec_msg_set_reply_to(&answer, &message);
		cec_msg_report_power_status(&answer, on ? CEC_OP_POWER_STATUS_ON
							: CEC_OP_POWER_STATUS_STANDBY);
		ioctl(adapter, CEC_TRANSMIT, &answer);
	}
	printf("%llu ", message.rx_ts / 1000000);
	for (unsigned i = 0; i < message.len; i++)
		printf("%02x", message.msg[i]);
	printf(" %s\n", on ? "on" : "off");
}

static void hog(void)
{
	static int held = -1;
	if (held >= 0) {
		close(held);
		held = -1;
		return;
	}
	held = open("/dev/cec1", O_RDWR);
	ioctl(held, CEC_S_MODE, &(__u32){ CEC_MODE_EXCL_INITIATOR });
}

static void obey(const char *line)
{
	struct cec_msg message = { 0 };
	if (strncmp(line, "say ", 4) == 0) {
		for (const char *hex = line + 4; hex[0] && hex[1]; hex += 2)
			message.msg[message.len++] =
				(__u8)strtol((char[]){ hex[0], hex[1], 0 }, NULL, 16);
		ioctl(adapter, CEC_TRANSMIT, &message);
	} else if (strcmp(line, "miss\n") == 0) {
		misses++;
	} else if (strcmp(line, "hog\n") == 0) {
		hog();
	} else {
		on = strcmp(line, "on\n") == 0;
	}
}

int main(void)
{
	struct cec_log_addrs claim = { .cec_version = CEC_OP_CEC_VERSION_1_4,
				       .num_log_addrs = 1,
				       .vendor_id = CEC_VENDOR_ID_NONE,
				       .primary_device_type = { CEC_OP_PRIM_DEVTYPE_TV },
				       .log_addr_type = { CEC_LOG_ADDR_TYPE_TV } };
	adapter = open("/dev/cec0", O_RDWR);
	if (ioctl(adapter, CEC_S_MODE, &(__u32){ CEC_MODE_INITIATOR | CEC_MODE_FOLLOWER }) != 0 ||
	    ioctl(adapter, CEC_ADAP_S_LOG_ADDRS, &claim) != 0) {
		perror("/dev/cec0");
		return 1;
	}
	setvbuf(stdin, NULL, _IONBF, 0);
	setvbuf(stdout, NULL, _IOLBF, 0);
	puts("0 ready off");
	struct pollfd sources[] = { { adapter, POLLIN, 0 }, { 0, POLLIN, 0 } };
	char line[4 + 2 * CEC_MAX_MSG_SIZE + 2];
	while (poll(sources, 2, -1) > 0) {
		if (!sources[1].revents)
			hear();
		else if (fgets(line, sizeof line, stdin))
			obey(line);
		else
			break;
	}
	return 0;
}
