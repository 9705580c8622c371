#include "cli/options.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <sys/un.h>
#include <time.h>

#include "base/log.h"
#include "base/setting_value.h"
#include "cli/player.h"
#include "daemon/control/control_socket.h"

#define MAX_FRAMES 10000000
#define MAX_RATE_HZ 1000
#define MAX_AGE (HOUR * 24 * 10000)
/* getopt_long() returns this plus the option's name, clear of every letter. */
#define FIRST_CODE 256
/* And this for a word that is no option. */
#define WORD_CODE 1

static bool take_at(struct arguments *arguments, const char *text, struct setting_problem *problem)
{
	int64_t *at_us = &arguments->invocation.offline.at_us;
	enum reading reading = read_seconds(span_of(text), at_us);
	problem_add_reading(problem, reading);
	problem_add(problem, "choose seconds from 0 to %lld", (long long)(SCRIPT_LONGEST / SECOND));
	return reading == READ_DONE && *at_us >= 0 && *at_us <= SCRIPT_LONGEST;
}

static bool take_age(struct arguments *arguments, const char *text, struct setting_problem *problem)
{
	static const struct setting range = { .type = SETTING_DURATION, .max = MAX_AGE };
	return setting_read(&range, span_of(text), &arguments->invocation.offline.age_us, problem);
}

static bool take_count(int *count, int max, const char *text, struct setting_problem *problem)
{
	struct setting range = { .type = SETTING_NUMBER, .min = 1, .max = max };
	return setting_read(&range, span_of(text), count, problem);
}

static bool take_frames(struct arguments *arguments, const char *text,
			struct setting_problem *problem)
{
	return take_count(&arguments->invocation.offline.frames, MAX_FRAMES, text, problem);
}

static bool take_threads(struct arguments *arguments, const char *text,
			 struct setting_problem *problem)
{
	return take_count(&arguments->invocation.threads, SHOW_MAX_THREADS, text, problem);
}

static bool read_side(struct span text, int *side)
{
	int64_t pixels = 0;
	bool read = read_whole(span_trim(text), &pixels) == READ_DONE;
	*side = (int)pixels;
	return read && pixels >= VIEW_MIN_SIDE && pixels <= VIEW_MAX_SIDE;
}

static bool take_size(struct arguments *arguments, const char *text,
		      struct setting_problem *problem)
{
	struct size *panel = &arguments->invocation.offline.panel;
	struct span width = { text, strcspn(text, "xX×") }, height = span_of(text + width.length);
	problem_add(problem, "write WIDTHxHEIGHT, each from %d to %d, such as 1920x1080",
		    VIEW_MIN_SIDE, VIEW_MAX_SIDE);
	return (span_take(&height, "x") || span_take(&height, "X") || span_take(&height, "×")) &&
	       read_side(width, &panel->width) && read_side(height, &panel->height);
}

static bool take_rate(struct arguments *arguments, const char *text,
		      struct setting_problem *problem)
{
	int64_t microhz = 0;
	enum reading reading = read_decimal(span_of(text), &microhz);
	arguments->invocation.offline.rate_millihz = (int)(microhz / 1000);
	problem_add_reading(problem, reading);
	problem_add(problem, "choose frames a second from 1 to %d", MAX_RATE_HZ);
	return reading == READ_DONE && microhz >= MILLION && microhz <= MAX_RATE_HZ * MILLION;
}

static bool take_date(struct arguments *arguments, const char *text,
		      struct setting_problem *problem)
{
	struct tm date = { 0 };
	const char *clock = strptime(text, "%Y-%m-%d", &date);
	const char *end = clock ? strptime(clock + (*clock == 'T'), " %H:%M", &date) : NULL;
	/* timegm() carries a day that its month lacks into the next. */
	int day = date.tm_mday;
	arguments->invocation.offline.date_us = timegm(&date) * SECOND;
	problem_add(problem, "write a real date after 1970 as 'YYYY-MM-DD HH:MM'");
	return end && !*end && date.tm_mday == day && date.tm_year > 70 && strcspn(text, "-") == 4;
}

static bool take_seed(struct arguments *arguments, const char *text,
		      struct setting_problem *problem)
{
	char *end;
	errno = 0;
	arguments->invocation.seed = strtoull(text, &end, 10);
	bool valid = isdigit((unsigned char)*text) && !*end && errno == 0;
	problem_add(problem, "choose a whole number from 0 to %llu",
		    (unsigned long long)UINT64_MAX);
	return valid;
}

static bool take_simd(struct arguments *arguments, const char *text,
		      struct setting_problem *problem)
{
	const char *names[ISA_COUNT + 1] = { 0 }, **next = names;
	for (enum isa isa = ISA_PLAIN; isa < ISA_COUNT; isa++) {
		bool named = word_is(span_of(text), isa_name(isa));
		if (named)
			arguments->invocation.isa = isa;
		if (named && isa_available(isa))
			return true;
		if (named)
			problem_add(problem, "this processor does not have it: ");
		if (isa_available(isa))
			*next++ = isa_name(isa);
	}
	problem_add_choices(problem, span_of(text), names);
	return false;
}

static bool take_socket(struct arguments *arguments, const char *text,
			struct setting_problem *problem)
{
	arguments->invocation.socket_path = text;
	size_t longest = sizeof((struct sockaddr_un){ 0 }.sun_path) - 1;
	problem_add(problem, "choose a path of 1 to %zu bytes", longest);
	return *text && strlen(text) <= longest;
}

static bool take_path(const char **path, const char *text, struct setting_problem *problem)
{
	*path = text;
	problem_add(problem, "name a file");
	return *text;
}

static bool take_events(struct arguments *arguments, const char *text,
			struct setting_problem *problem)
{
	return take_path(&arguments->invocation.offline.events_path, text, problem);
}

static bool take_output(struct arguments *arguments, const char *text,
			struct setting_problem *problem)
{
	return take_path(&arguments->invocation.offline.output_path, text, problem);
}

static bool take_config(struct arguments *arguments, const char *text,
			struct setting_problem *problem)
{
	arguments->invocation.config.is_named = true;
	return take_path(&arguments->invocation.config.path, text, problem);
}

static bool take_set(struct arguments *arguments, const char *text, struct setting_problem *problem)
{
	(void)problem;
	const char **next = arguments->invocation.config.assignments;
	while (*next)
		next++;
	*next = text;
	return true;
}

static const struct {
	const char *spelling;
	/* NULL, like `take`, for an option without a value. */
	const char *value;
	/* What it adds to `problem` is shown only if it returns false. */
	bool (*take)(struct arguments *arguments, const char *text,
		     struct setting_problem *problem);
	const char *help;
} options[OPTION_COUNT] = {
	[OPTION_AT] = { "--at", "SECONDS", take_at, "start this far into the scene (0)" },
	[OPTION_FRAMES] = { "--frames", "N", take_frames, "how many frames" },
	[OPTION_SIZE] = { "--size", "WxH", take_size, "the panel, before rotation (1920x1080)" },
	[OPTION_RATE] = { "--rate", "HZ", take_rate, "frames a second (60)" },
	[OPTION_EVENTS] = { "--events", "FILE", take_events, "touches, mouse and keys to play" },
	[OPTION_DATE] = { "--date", "DATE", take_date,
			  "the local time at the start: 'YYYY-MM-DD HH:MM'" },
	[OPTION_AGE] = { "--age", "TIME", take_age, "as if the scene had run this long already" },
	[OPTION_OUTPUT] = { "--output", "FILE", take_output,
			    "or -o: FILE.png, FILE.y4m, or - for Y4M on standard output" },
	[OPTION_JSON] = { "--json", .help = "prints the status as one line of JSON" },
	[OPTION_ALL] = { "--all", .help = "reads every picture, however long that takes" },
	[OPTION_CONFIG] = { "--config", "FILE", take_config, "settings (" CONFIG_DEFAULT_PATH ")" },
	[OPTION_SET] = { "--set", "SECTION.KEY=VALUE", take_set, "overrides one setting" },
	[OPTION_SEED] = { "--seed", "N", take_seed, "the same seed gives the same pictures" },
	[OPTION_SIMD] = { "--simd", "SET", take_simd, "none, sse2, avx2 or neon (the best here)" },
	[OPTION_THREADS] = { "--threads", "N", take_threads, "threads that draw" },
	[OPTION_SOCKET] = { "--socket", "PATH", take_socket,
			    "for nodal ctl (" CONTROL_DEFAULT_PATH ")" },
	[OPTION_HELP] = { "--help", .help = "prints this" },
	[OPTION_VERSION] = { "--version", .help = "prints the version" },
};

const char *option_spelling(enum option_name name)
{
	return options[name].spelling;
}

void options_print_help(FILE *stream, unsigned wanted)
{
	for (int i = 0; i < OPTION_COUNT; i++)
		if (wanted & OPTION_BIT(i))
			fprintf(stream, "  %s %-*s %s\n", options[i].spelling,
				23 - (int)strlen(options[i].spelling),
				options[i].value ? options[i].value : "", options[i].help);
}

static bool take_option(struct arguments *arguments, enum option_name name, const char *text)
{
	arguments->given |= OPTION_BIT(name);
	if (!options[name].take)
		return true;
	struct setting_problem problem = { "" };
	problem_add_quoted(&problem, span_of(text));
	problem_add(&problem, ": ");
	if (options[name].take(arguments, text, &problem))
		return true;
	log_error("%s %s", options[name].spelling, problem.text);
	return false;
}

static void report_unknown(const char *word)
{
	const char *spellings[OPTION_COUNT + 1] = { 0 };
	for (int i = 0; i < OPTION_COUNT; i++)
		spellings[i] = options[i].spelling;
	struct span typed = { word, strcspn(word, "=") };
	const char *nearest = word_nearest(typed, spellings);
	log_error("unknown option %.*s: %s %s%s", (int)typed.length, word,
		  nearest ? "did you mean" : "see", nearest ? nearest : "nodal --help",
		  nearest ? "?" : "");
}

/* Turns getopt_long()'s code for an option into its name, or -1. */
static int name_of_code(int code)
{
	if (code >= FIRST_CODE)
		return code - FIRST_CODE;
	return code == 'o' ? OPTION_OUTPUT : code == 'h' ? OPTION_HELP : -1;
}

static void report_misuse(char **argv)
{
	int name = name_of_code(optopt);
	if (name < 0)
		report_unknown(optopt ? (char[]){ '-', (char)optopt, 0 } : argv[optind - 1]);
	else if (options[name].value)
		log_error("%s needs a value: %s", argv[optind - 1], options[name].value);
	else
		log_error("%s takes no value", options[name].spelling);
}

/* A message may begin with a dash, as "-20% today" does. */
static bool is_message(const char *const *words, int count, const char *next)
{
	return count == 2 && strcmp(words[0], "ctl") == 0 && strcmp(words[1], "message") == 0 &&
	       next &&
	       !(strncmp(next, "--", 2) == 0 && (!next[2] || islower((unsigned char)next[2])));
}

enum exit_status arguments_init(struct arguments *arguments, int argc, char **argv)
{
	*arguments = (struct arguments){
		.invocation = { .config = { CONFIG_DEFAULT_PATH,
					    .assignments = calloc(argc + 1, sizeof(char *)) },
				.seed = 1,
				.isa = isa_best(),
				.threads = 1,
				.offline = { { 1920, 1080 }, .rate_millihz = 60000, .frames = 1 } },
		.words = calloc(argc + 1, sizeof(char *)),
	};
	if (!arguments->invocation.config.assignments || !arguments->words) {
		log_error("out of memory");
		return EXIT_FAILED;
	}
	struct option table[OPTION_COUNT + 1] = { 0 };
	for (int i = 0; i < OPTION_COUNT; i++)
		table[i] = (struct option){ options[i].spelling + 2, options[i].value != NULL, NULL,
					    FIRST_CODE + i };
	bool valid = true;
	int count = 0;
	for (int code; (code = getopt_long(argc, argv, "-:o:h", table, NULL)) != -1;) {
		if (code == WORD_CODE) {
			arguments->words[count++] = optarg;
			if (is_message(arguments->words, count, argv[optind]))
				arguments->words[count++] = argv[optind++];
		} else if (name_of_code(code) >= 0) {
			valid &= take_option(arguments, name_of_code(code), optarg);
		} else {
			report_misuse(argv);
			return EXIT_BAD_USAGE;
		}
	}
	memcpy(arguments->words + count, argv + optind, sizeof *argv * (argc - optind));
	arguments->invocation.json = arguments->given & OPTION_BIT(OPTION_JSON);
	arguments->invocation.all = arguments->given & OPTION_BIT(OPTION_ALL);
	return valid ? EXIT_DONE : EXIT_BAD_USAGE;
}

void arguments_finish(struct arguments *arguments)
{
	free(arguments->invocation.config.assignments);
	free(arguments->words);
}
