#include "daemon/terminal.h"

#include <fcntl.h>
#include <linux/kd.h>
#include <linux/vt.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/sysmacros.h>
#include <termios.h>
#include <unistd.h>

#include "base/duration.h"
#include "base/log.h"
#include "daemon/clock.h"
#include "output/survey.h"

/* Ctrl-Alt-F1 leads back to the service, though the first terminal keeps its login. */
#define DOOR 1
#define DESKTOP_POLL SECOND
/* A desktop lets go of the screen for a moment when someone logs in. */
#define DESKTOP_PATIENCE (4 * SECOND)
#define CLEAR_AND_HIDE_CURSOR "\033[H\033[2J\033[?25l"

struct terminal {
	struct hook switched;
	/* -1 where this user has no right to it. */
	int fd;
	bool own, covered, away;
	int number, on_view;
	int keyboard_mode;
	int watch_fd;
	sd_event_source *watch, *release, *desktop_alarm;
	/* When a desktop was last seen on the terminal that is on view; 0 for never. */
	int64_t desktop_us;
};

static int read_on_view(const struct terminal *terminal)
{
	char name[16] = "";
	if (pread(terminal->watch_fd, name, sizeof name - 1, 0) <= 0)
		return 0;
	return (int)strtol(name + strlen("tty"), NULL, 10);
}

/* 0 for anything but a virtual terminal. */
static int number_of(int fd)
{
	struct vt_stat state;
	unsigned device;
	if (ioctl(fd, VT_GETSTATE, &state) != 0 || ioctl(fd, TIOCGDEV, &device) != 0)
		return 0;
	return (int)minor(device);
}

static void follow_view(struct terminal *terminal)
{
	int before = terminal->on_view;
	terminal->on_view = read_on_view(terminal);
	if (terminal->on_view == before)
		return;
	/* Straight from ours to the first is a desktop's doing, or root's, and is meant. */
	bool by_door = terminal->own && terminal->on_view == DOOR && before != terminal->number;
	terminal->away = terminal->on_view != terminal->number && !by_door;
	terminal->desktop_us = 0;
	alarm_set(terminal->desktop_alarm,
		  terminal->own && terminal->away ? monotonic_us() + DESKTOP_POLL : NEVER);
	hook_call(terminal->switched);
}

/* A desktop that ends may leave its terminal on view, with nobody there to switch back. */
static int on_desktop_alarm(sd_event_source *source, uint64_t at_us, void *data)
{
	(void)at_us;
	struct terminal *terminal = data;
	int64_t now_us = monotonic_us();
	if (any_card_is_held()) {
		if (!terminal->desktop_us)
			log_warning(
				"another program holds the screen on terminal %d; stop the desktop "
				"(systemctl stop display-manager), and nodal will take over",
				terminal->on_view);
		terminal->desktop_us = now_us;
	} else if (terminal->desktop_us && now_us - terminal->desktop_us > DESKTOP_PATIENCE) {
		terminal->away = false;
		hook_call(terminal->switched);
		return 0;
	}
	alarm_set(source, now_us + DESKTOP_POLL);
	return 0;
}

static int on_view_changed(sd_event_source *source, int fd, uint32_t events, void *data)
{
	(void)source, (void)fd, (void)events;
	follow_view(data);
	return 0;
}

static int on_release(sd_event_source *source, const struct signalfd_siginfo *signal, void *data)
{
	(void)source;
	struct terminal *terminal = data;
	if (signal->ssi_code != SI_KERNEL)
		return 0;
	terminal->on_view = terminal->number;
	terminal->away = true;
	hook_call(terminal->switched);
	if (ioctl(terminal->fd, VT_RELDISP, 1) != 0)
		terminal->on_view = 0;
	follow_view(terminal);
	return 0;
}

/* Under sudo or SSH the process's own terminal is not the console, which only root may open. */
static int open_console(void)
{
	int fd = open("/dev/tty", O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
	if (number_of(fd))
		return fd;
	if (fd >= 0)
		close(fd);
	return open("/dev/tty0", O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
}

struct terminal *terminal_create(sd_event *loop, struct hook switched)
{
	struct terminal *terminal = malloc(sizeof *terminal);
	if (!terminal)
		return NULL;
	*terminal = (struct terminal){
		switched,
		.own = number_of(STDIN_FILENO) && tcgetsid(STDIN_FILENO) == getpid(),
		.desktop_alarm = alarm_create(loop, on_desktop_alarm, terminal),
		.watch_fd = open("/sys/class/tty/tty0/active", O_RDONLY | O_CLOEXEC),
	};
	terminal->fd = terminal->own ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0) : open_console();
	terminal->on_view = read_on_view(terminal);
	terminal->number = terminal->own ? number_of(terminal->fd) : terminal->on_view;
	/* On a borrowed terminal this would outlast a crash, so there the keyboards are grabbed. */
	if (terminal->own) {
		ioctl(terminal->fd, KDGKBMODE, &terminal->keyboard_mode);
		ioctl(terminal->fd, KDSKBMODE, K_OFF);
	}
	/* A kernel may have no terminals at all. */
	sd_event_add_io(loop, &terminal->watch, terminal->watch_fd, EPOLLPRI, on_view_changed,
			terminal);
	if (terminal->desktop_alarm && sd_event_add_signal(loop, &terminal->release, RELEASE_SIGNAL,
							   on_release, terminal) >= 0)
		return terminal;
	terminal_destroy(terminal);
	return NULL;
}

void terminal_destroy(struct terminal *terminal)
{
	if (!terminal)
		return;
	terminal_uncover(terminal, NULL);
	if (terminal->own)
		ioctl(terminal->fd, KDSKBMODE,
		      terminal->keyboard_mode == K_OFF ? K_UNICODE : terminal->keyboard_mode);
	sd_event_source_disable_unref(terminal->watch);
	sd_event_source_disable_unref(terminal->release);
	sd_event_source_disable_unref(terminal->desktop_alarm);
	if (terminal->watch_fd >= 0)
		close(terminal->watch_fd);
	if (terminal->fd >= 0)
		close(terminal->fd);
	free(terminal);
}

bool terminal_is_own(const struct terminal *terminal)
{
	return terminal->own;
}

bool terminal_is_away(const struct terminal *terminal)
{
	return terminal->away;
}

/*
 * The kernel leaves a terminal in graphics mode only by asking a process. If that has died, it puts
 * the terminal back to text, which is what keeps the console usable after a crash.
 */
static void set_covered(struct terminal *terminal, bool covered)
{
	struct vt_mode mode = { covered ? VT_PROCESS : VT_AUTO, .relsig = RELEASE_SIGNAL };
	if (covered != terminal->covered && ioctl(terminal->fd, VT_SETMODE, &mode) == 0)
		ioctl(terminal->fd, KDSETMODE, covered ? KD_GRAPHICS : KD_TEXT);
	terminal->covered = covered;
}

void terminal_cover(struct terminal *terminal, bool silence)
{
	set_covered(terminal, terminal->own || silence);
	if (terminal->own)
		ioctl(terminal->fd, VT_ACTIVATE, terminal->number);
}

void terminal_uncover(struct terminal *terminal, const char *notice)
{
	bool tells = terminal->own && notice;
	if (tells)
		dprintf(terminal->fd, CLEAR_AND_HIDE_CURSOR "\n nodal is %s\n", notice);
	set_covered(terminal, false);
	if (tells)
		ioctl(terminal->fd, VT_ACTIVATE, terminal->number);
}

void terminal_switch(struct terminal *terminal, int number)
{
	if (number == terminal->number || (terminal->own && number == DOOR) ||
	    ioctl(terminal->fd, VT_ACTIVATE, number) == 0)
		return;
	log_info("this user may not switch terminals, so the console has the keys back: press "
		 "them again");
	terminal->away = true;
	hook_call(terminal->switched);
}
