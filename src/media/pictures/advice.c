#include "media/pictures/advice.h"

#include <errno.h>
#include <limits.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "base/setting_problem.h"
#include "media/pictures/scan.h"

#define SERVICE_USER "nodal"

struct path {
	char text[PATH_MAX];
};

static void say_for_shell(struct setting_problem *advice, const char *path)
{
	problem_add(advice, "'");
	for (; *path; path++)
		problem_add(advice, *path == '\'' ? "'\\'%c" : "%c", *path);
	problem_add(advice, "'");
}

static void say_for_unit(struct setting_problem *advice, const char *path)
{
	const char *quote = strpbrk(path, " :'") ? "\"" : "";
	problem_add(advice, "%s", quote);
	for (; *path; path++)
		problem_add(advice,
			    *path == '%'            ? "%%%c"
			    : strchr("\"\\", *path) ? "\\%c"
						    : "%c",
			    *path);
	problem_add(advice, "%s", quote);
}

/* Where it leads, even if that cannot be reached: /srv/pictures may be a link into a home. */
static struct path resolved(const char *given)
{
	struct path path;
	if (realpath(given, path.text))
		return path;
	ssize_t length = readlink(given, path.text, sizeof path.text - 1);
	if (length > 0 && *path.text == '/')
		path.text[length] = 0;
	else
		snprintf(path.text, sizeof path.text, "%s", given);
	return path;
}

static bool lies_in(const char *path, const char *folder)
{
	size_t length = strlen(folder);
	return strncmp(path, folder, length) == 0 && (!path[length] || path[length] == '/');
}

static bool is_at_home(const char *path)
{
	return lies_in(path, "/home") || lies_in(path, "/root") || lies_in(path, "/run/user");
}

static bool is_walled_off(const char *path)
{
	return is_at_home(path) || lies_in(path, "/tmp") || lies_in(path, "/var/tmp");
}

static void say_sandbox_fix(struct setting_problem *advice, const char *path)
{
	bool home = is_at_home(path);
	problem_add(
		advice,
		"the service is kept out of %s folders. Move the pictures to /srv/pictures, or run "
		"`sudo systemctl edit nodal`, add the lines `[Service]` %s`BindReadOnlyPaths=-",
		home ? "home" : "temporary", home ? "`ProtectHome=tmpfs` " : "");
	say_for_unit(advice, path);
	problem_add(advice, "` and run `sudo systemctl restart nodal`");
}

static void say_permission_fix(struct setting_problem *advice, const char *path, bool on_the_way)
{
	problem_add(advice, "permission is denied. Run `sudo chmod %s ",
		    on_the_way ? "a+x" : "-R a+rX");
	say_for_shell(advice, path);
	problem_add(advice, "`");
}

/* Cuts the path at the first folder on the way that `may` not be passed, if there is one. */
static bool cut_at_barrier(char *path, bool (*may)(const char *path, int mode))
{
	for (char *slash = path; *slash && (slash = strchr(slash + 1, '/'));) {
		*slash = 0;
		if (!may(path, X_OK))
			return true;
		*slash = '/';
	}
	return false;
}

static bool we_may(const char *path, int mode)
{
	return access(path, mode) == 0;
}

/* By the permission bits. An access list is taken to be there for this very purpose. */
static bool service_may(const char *path, int mode)
{
	const struct passwd *user = getpwnam(SERVICE_USER);
	struct stat status;
	if (!user || stat(path, &status) != 0)
		return true;
	mode |= S_ISDIR(status.st_mode) ? X_OK : 0;
	int shift = status.st_uid == user->pw_uid ? 6 : status.st_gid == user->pw_gid ? 3 : 0;
	char list[256];
	ssize_t size = getxattr(path, "system.posix_acl_access", list, sizeof list);
	return ((int)(status.st_mode >> shift) & mode) == mode ||
	       (size > 0 && memmem(list, size, &user->pw_uid, sizeof user->pw_uid));
}

struct setting_problem advice_on_fault(const char *path, int fault)
{
	struct setting_problem advice = { "" };
	struct path real = resolved(path);
	const char *user = getenv("USER");
	bool unseen = user && strcmp(user, SERVICE_USER) == 0 && access(real.text, F_OK) != 0;
	if (fault == FAULT_LEADS_OUT) {
		problem_add(&advice, "it is a link that leads out of the folder");
	} else if (fault == FAULT_TOO_DEEP) {
		problem_add(&advice, "it lies more than %d folders deep", SCAN_MOST_DEPTH);
	} else if (fault == FAULT_TOO_MANY) {
		problem_add(&advice, "it holds more than %d files, and only so many play",
			    SCAN_MOST_FILES);
	} else if ((fault == EACCES || fault == ENOENT) && unseen && is_walled_off(real.text)) {
		say_sandbox_fix(&advice, real.text);
	} else if (fault == EACCES) {
		bool on_the_way = cut_at_barrier(real.text, we_may);
		say_permission_fix(&advice, real.text, on_the_way);
	} else {
		problem_add(&advice, "%s", strerror(fault));
	}
	return advice;
}

/* Whether the installed unit binds the path, or a folder above it, or has dropped the wall. */
static bool unit_lets_in(const char *path)
{
	/* NOLINTNEXTLINE(cert-env33-c): the command is fixed. */
	FILE *answer = popen("systemctl show nodal.service 2>/dev/null "
			     "-p LoadState,ProtectHome,PrivateTmp,BindReadOnlyPaths",
			     "re");
	char text[4 * PATH_MAX] = "";
	if (answer) {
		text[fread(text, 1, sizeof text - 1, answer)] = 0;
		pclose(answer);
	}
	if (!strstr(text, "LoadState=loaded"))
		return false;
	if (is_at_home(path) ? strstr(text, "Home=no") || strstr(text, "Home=read-only")
			     : strstr(text, "Tmp=no") != NULL)
		return true;
	char bound[PATH_MAX + 1];
	for (int length = (int)strlen(path); length > 0; length--) {
		snprintf(bound, sizeof bound, "%.*s:", length, path);
		if ((!path[length] || path[length] == '/') && strstr(text, bound))
			return true;
	}
	return false;
}

struct setting_problem advice_on_sandbox(const char *path)
{
	struct setting_problem advice = { "" };
	struct path real = resolved(path);
	if (is_walled_off(real.text) && !unit_lets_in(real.text))
		say_sandbox_fix(&advice, real.text);
	return advice;
}

struct setting_problem advice_on_permissions(const char *path)
{
	struct setting_problem advice = { "" };
	struct path real = resolved(path);
	/* A folder that is bound into the sandbox is reached whatever lies above it. */
	bool on_the_way = !is_walled_off(real.text) && cut_at_barrier(real.text, service_may);
	if (on_the_way || !service_may(real.text, R_OK))
		say_permission_fix(&advice, real.text, on_the_way);
	return advice;
}
