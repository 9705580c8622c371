#include "cli/check_pictures.h"

#include <ctype.h>
#include <stdarg.h>

#include "base/monotonic.h"
#include "media/pictures/advice.h"
#include "media/pictures/darkroom.h"
#include "media/pictures/scan.h"
#include "media/pictures/shelf.h"
#include "show/show_settings.h"

#define READING_TIME (30 * SECOND)

struct tally {
	int pictures, skipped, unread;
};

/* Names must not steer the terminal. */
__attribute__((sentinel)) static void print_line(const char *part, ...)
{
	va_list parts;
	va_start(parts, part);
	for (; part; part = va_arg(parts, const char *))
		for (; *part; part++)
			putchar(iscntrl((unsigned char)*part) ? ' ' : *part);
	va_end(parts);
	putchar('\n');
	fflush(stdout);
}

static void skip(const struct entry *entry, const char *cause, struct tally *tally)
{
	print_line("  skips ", entry->path, ": ", cause, NULL);
	tally->skipped++;
}

/* Returns false when there is no decoder. */
static bool read_file(const struct entry *entry, const struct decode_order *order,
		      struct tally *tally)
{
	struct decoded decoded = darkroom_develop(order, -1);
	decoded_finish(&decoded);
	if (decoded.outcome == DECODE_DONE)
		tally->pictures += decoded.answer.pages;
	else if (decoded.outcome == DECODE_BAD_FILE)
		skip(entry, decoded.answer.problem, tally);
	else
		print_line("  nothing can be shown: ", decoded.answer.problem, NULL);
	return decoded.outcome != DECODE_NOT_TRIED;
}

static void print_files(const struct catalogue *catalogue, const struct slides_settings *slides,
			bool all, bool service_gets_in)
{
	/* Small, to be quick. A file is read to its end all the same. */
	struct decode_order order = { .types = slides_types(slides),
				      .view = view_make((struct size){ 480, 270 }, ROTATE_0) };
	struct tally tally = { 0 };
	int64_t end_us = all ? NEVER : monotonic_us() + READING_TIME;
	for (int i = 0; i < catalogue->count; i++) {
		const struct entry *entry = &catalogue->entries[i];
		join_path(order.path, slides->folder.text, entry->path);
		struct setting_problem advice = { "" };
		if (entry->fault)
			advice = advice_on_fault(order.path, entry->fault);
		else if (service_gets_in)
			advice = advice_on_permissions(order.path);
		if (!*entry->path)
			print_line("  ", advice.text, NULL);
		else if (*advice.text)
			skip(entry, advice.text, &tally);
		else if (monotonic_us() >= end_us)
			tally.unread++;
		else if (!read_file(entry, &order, &tally))
			return;
	}
	printf("  %d to show, %d skipped", tally.pictures, tally.skipped);
	if (tally.unread)
		printf(", and %d not read in %d s; `nodal check --all` reads every file",
		       tally.unread, (int)(READING_TIME / SECOND));
	putchar('\n');
}

static bool print_folder(const char *item, const struct slides_settings *slides, bool all)
{
	const char *folder = slides->folder.text;
	print_line("Pictures for ", item, ", in ", folder, ":", NULL);
	struct setting_problem sandbox = advice_on_sandbox(folder),
			       permissions = advice_on_permissions(folder);
	if (*sandbox.text)
		print_line("  ", sandbox.text, NULL);
	if (*permissions.text)
		print_line("  for the service, ", permissions.text, NULL);
	struct catalogue *catalogue = scan_folder(folder, NULL);
	if (!catalogue)
		return false;
	print_files(catalogue, slides, all, !*permissions.text);
	catalogue_release(catalogue);
	return true;
}

static bool is_listed(const struct setting_list *list, int item)
{
	for (int i = 0; i < list->count; i++)
		if (list->items[i] == item)
			return true;
	return false;
}

bool print_pictures(const struct settings *settings, bool all)
{
	const struct show_settings *show = settings_values(settings, &show_section);
	const char *const *names = settings_item_names(settings);
	bool well = true;
	for (int item = 0; well && names[item]; item++) {
		if (settings_item_scene(settings, item) != &slides_section ||
		    !(is_listed(&show->play, item) || is_listed(&show->fallback, item)))
			continue;
		struct settings *own = settings_of_item(settings, item);
		well = own && print_folder(names[item], settings_values(own, &slides_section), all);
		settings_destroy(own);
	}
	return well;
}
