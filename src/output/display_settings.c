#include "output/display_settings.h"

#include <ctype.h>
#include <string.h>

#include "base/maths.h"
#include "base/setting_problem.h"

#define FASTEST_HZ 500
#define WIDEST_MARGIN 500
#define WIDEST_MARGIN_PERMILLE 250
#define CONNECTOR_SIZE sizeof((struct display_settings){ 0 }.connector)

static bool take_ending(struct span *span, const char *ending)
{
	size_t length = strlen(ending);
	bool ends = span->length >= length &&
		    strncasecmp(span->start + span->length - length, ending, length) == 0;
	span->length -= ends ? length : 0;
	return ends;
}

/* As a whole number of `1 / scale`. */
static bool read_scaled(struct span text, int scale, int least, int most, int *value)
{
	int64_t millionths;
	if (read_decimal(text, &millionths) != READ_DONE ||
	    millionths < least * (MILLION / scale) || millionths > most * (MILLION / scale))
		return false;
	*value = (int)(millionths / (MILLION / scale));
	return scale > 1 || millionths % MILLION == 0;
}

static bool read_mode(struct span text, void *value, struct setting_problem *problem)
{
	(void)problem;
	struct forced_mode *mode = value;
	*mode = (struct forced_mode){ 0 };
	if (word_is(text, "auto"))
		return true;
	take_ending(&text, "hz");
	struct span width = span_take_word(&text, "xX"), height = span_take_word(&text, "xX@");
	struct span rate = span_take_word(&text, "@");
	mode->interlaced = take_ending(&height, "i");
	if (!mode->interlaced)
		take_ending(&height, "p");
	return read_scaled(width, 1, VIEW_MIN_SIDE, VIEW_MAX_SIDE, &mode->size.width) &&
	       read_scaled(height, 1, VIEW_MIN_SIDE, VIEW_MAX_SIDE, &mode->size.height) &&
	       (!rate.length || read_scaled(rate, 1000, 1000, 1000 * FASTEST_HZ, &mode->millihz)) &&
	       !span_trim(text).length;
}

static void write_mode(const void *value, struct setting_problem *text)
{
	const struct forced_mode *mode = value;
	if (!mode->size.width)
		problem_add(text, "auto");
	else
		problem_add(text, "%dx%d%s", mode->size.width, mode->size.height,
			    mode->interlaced ? "i" : "");
	if (mode->millihz)
		problem_add(text, "@%.5g", mode->millihz / 1000.0);
}

static bool read_connector(struct span text, void *value, struct setting_problem *problem)
{
	(void)problem;
	memset(value, 0, CONNECTOR_SIZE);
	if (word_is(text, "auto"))
		return true;
	span_take(&text, "/dev/");
	if (!text.length || text.length >= CONNECTOR_SIZE ||
	    !isalpha((unsigned char)text.start[0]) ||
	    !isdigit((unsigned char)text.start[text.length - 1]))
		return false;
	memcpy(value, text.start, text.length);
	return true;
}

static void write_connector(const void *value, struct setting_problem *text)
{
	problem_add(text, "%s", *(const char *)value ? (const char *)value : "auto");
}

static bool read_margins(struct span text, void *value, struct setting_problem *problem)
{
	(void)problem;
	struct margins *margins = value;
	*margins = (struct margins){ 0 };
	int count = 0;
	for (struct span word; (word = span_take_word(&text, ",")).length; count++) {
		take_ending(&word, "px");
		if (count == 4 ||
		    !(take_ending(&word, "%")
			      ? read_scaled(word, 10, 0, WIDEST_MARGIN_PERMILLE,
					    &margins->permille[count])
			      : read_scaled(word, 1, 0, WIDEST_MARGIN, &margins->pixels[count])))
			return false;
	}
	for (int side = count; count && side < 4; side++) {
		margins->pixels[side] = margins->pixels[side - count];
		margins->permille[side] = margins->permille[side - count];
	}
	return count && count != 3;
}

static void write_margins(const void *value, struct setting_problem *text)
{
	const struct margins *margins = value;
	for (int side = 0; side < 4; side++)
		problem_add(text, "%s%g%s", side ? " " : "",
			    margins->pixels[side] + margins->permille[side] / 10.0,
			    margins->permille[side] ? "%" : "");
}

struct rect margins_leave(const struct margins *margins, struct size panel, enum rotation rotation)
{
	struct view view = view_make(panel, rotation);
	int widths[4];
	for (int side = 0; side < 4; side++) {
		int across = side % 2 ? view.picture.width : view.picture.height;
		widths[side] =
			min_int(margins->pixels[side] + across * margins->permille[side] / 1000,
				min_int(across * WIDEST_MARGIN_PERMILLE / 1000,
					(across - VIEW_MIN_SIDE) / 2));
	}
	return view_turn_rect(&view,
			      (struct rect){ widths[3], widths[0], view.picture.width - widths[1],
					     view.picture.height - widths[2] });
}

static const struct setting_syntax mode_syntax = {
	sizeof(struct forced_mode), read_mode, write_mode,
	"auto, or a size with an optional rate, such as 1280x720, 1920x1080@50 or 1920x1080i@50"
};
static const struct setting_syntax connector_syntax = {
	CONNECTOR_SIZE, read_connector, write_connector,
	"auto, or a name from `nodal displays`, such as HDMI-A-1, card1-DSI-1 or fb1"
};
static const struct setting_syntax margins_syntax = {
	sizeof(struct margins), read_margins, write_margins,
	"one, two or four widths, each up to 500 pixels or 25%, such as 3% or 20 40 24 40"
};

#define AT(field) offsetof(struct display_settings, field)

static const struct setting settings[] = {
	{ "rotate", SETTING_CHOICE, AT(rotate), "0",
	  .choices = (const char *const[]){ "0", "90", "180", "270", NULL },
	  .help = "Turns the picture and touch together, in degrees clockwise. It adds to the "
		  "panel orientation that the kernel reports." },
	{ "mode", SETTING_CUSTOM, AT(mode), "auto", .syntax = &mode_syntax,
	  .help = "The screen's size and rate, before any turn; auto is the best that the board "
		  "can animate. A mode that the screen does not list is sent all the same." },
	{ "connector", SETTING_CUSTOM, AT(connector), "auto", .syntax = &connector_syntax,
	  .help = "The screen to use, of several. While it is not connected, and with auto, the "
		  "best connected one is used." },
	{ "margins", SETTING_CUSTOM, AT(margins), "0", .syntax = &margins_syntax,
	  .help = "Black borders, for a TV that crops the picture. One width serves all sides; two "
		  "are for top and bottom, then left and right; four go clockwise from the top." },
	{ "depth", SETTING_CHOICE, AT(depth), "auto",
	  .choices = (const char *const[]){ "auto", "16", "32", NULL },
	  .help = "Bits for each pixel; auto is what the driver prefers. At 16 the picture is "
		  "dithered, and takes half the memory and bandwidth." },
	{ "modesetting", SETTING_CHOICE, AT(modesetting), "auto",
	  .choices = (const char *const[]){ "auto", "legacy", NULL },
	  .help = "With auto, nodal uses atomic KMS wherever the driver has it." },
	{ "output", SETTING_CHOICE, AT(output), "screen",
	  .choices = (const char *const[]){ "screen", "window", "memory", NULL },
	  .help = "Where the daemon's frames go. A window on a desktop needs the preview module. "
		  "In memory they are drawn at 60 Hz and never seen, and no device is opened: it "
		  "is for tests and soak runs." },
	{ "window_width", SETTING_NUMBER, AT(window_size.width), "1280", VIEW_MIN_SIDE,
	  VIEW_MAX_SIDE, .help = "The window's width when it opens, in pixels." },
	{ "window_height", SETTING_NUMBER, AT(window_size.height), "720", VIEW_MIN_SIDE,
	  VIEW_MAX_SIDE, .help = "The window's height when it opens, in pixels." },
	{ "memory_width", SETTING_NUMBER, AT(memory_size.width), "1920", VIEW_MIN_SIDE,
	  VIEW_MAX_SIDE, .help = "The width of the memory output, in pixels." },
	{ "memory_height", SETTING_NUMBER, AT(memory_size.height), "1080", VIEW_MIN_SIDE,
	  VIEW_MAX_SIDE, .help = "The height of the memory output, in pixels." },
	{ 0 },
};

const struct section display_section = { "display", sizeof(struct display_settings), settings };

/* Margins turn with the picture, and the buffers lie within them. */
bool display_needs_new_output(struct display_settings before, const struct display_settings *after)
{
	if (memcmp(&after->margins, &(struct margins){ 0 }, sizeof after->margins) == 0)
		before.rotate = after->rotate;
	return memcmp(&before, after, sizeof before) != 0;
}
