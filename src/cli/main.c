/* Picks the command, gathers what it needs from the command line and the settings, and runs it. */
#include <errno.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

#include "base/log.h"
#include "base/maths.h"
#include "base/setting_problem.h"
#include "cli/options.h"
#include "daemon/all_settings.h"
#include "daemon/control/orders.h"

#define VERSION "0.1.0"
/* A Pi has four cores; beyond that, waking a thread costs more than it draws. */
#define MOST_THREADS_UNASKED 4

enum scene_word { SCENE_REFUSED, SCENE_OPTIONAL, SCENE_REQUIRED };

static const struct command {
	const char *name;
	enum exit_status (*run)(const struct invocation *invocation);
	const char *usage, *help;
	enum scene_word scene;
	/* Beyond COMMON_OPTIONS. */
	unsigned takes, needs;
	bool random_seed, many_threads, takes_words, skips_settings;
} commands[] = {
	{ "run", command_run, "[run] [SCENE]", "shows SCENE, or the playlist, on the screen",
	  SCENE_OPTIONAL, .random_seed = true, .many_threads = true, .skips_settings = true },
	{ "render", command_render, "render SCENE|show -o FILE", "draws a picture or a video",
	  SCENE_REQUIRED, OFFLINE_OPTIONS | OPTION_BIT(OPTION_OUTPUT), OPTION_BIT(OPTION_OUTPUT),
	  .many_threads = true },
	{ "bench", command_bench, "bench SCENE|show --frames N", "measures frames, as a JSON line",
	  SCENE_REQUIRED, OFFLINE_OPTIONS, .needs = OPTION_BIT(OPTION_FRAMES) },
	{ "check", command_check, "check", "validates the settings and prints what would play",
	  SCENE_REFUSED, .takes = OPTION_BIT(OPTION_ALL) },
	{ "get", command_get, "get SECTION.KEY...", "prints settings, one a line", SCENE_REFUSED,
	  .takes_words = true },
	{ "displays", command_displays, "displays", "lists screens and input devices",
	  .scene = SCENE_REFUSED },
	{ "ctl", command_ctl, "ctl COMMAND", "talks to the running daemon", SCENE_REFUSED,
	  OPTION_BIT(OPTION_JSON), .takes_words = true, .skips_settings = true },
};

/* Fills in a list, which it ends with NULL. Returns that end. */
static const char **list_scenes(const char **names)
{
	for (int i = 0; show_scene(i); i++)
		*names++ = show_scene(i)->section->name;
	*names = NULL;
	return names;
}

static struct setting_problem scenes_in_words(void)
{
	const char *names[SETTINGS_MAX_SECTIONS + 1];
	list_scenes(names);
	struct setting_problem words = { "" };
	problem_add_names(&words, names);
	return words;
}

static enum exit_status print_help(void)
{
	puts("Generated scenes, straight on a screen.\n\nUsage:");
	for (int i = 0; i < COUNT_OF(commands); i++)
		printf("  nodal %-28s %s\n", commands[i].usage, commands[i].help);
	printf("\nSCENE is %s.\n\nOptions:\n", scenes_in_words().text);
	options_print_help(stdout, COMMON_OPTIONS);
	puts("\nFor render and bench:");
	options_print_help(stdout, OFFLINE_OPTIONS | OPTION_BIT(OPTION_OUTPUT));
	puts("\nFor check:");
	options_print_help(stdout, OPTION_BIT(OPTION_ALL));
	puts("\nFor ctl:");
	for (const struct order *order = orders; order->name; order++)
		printf("  %s %-*s %s\n", order->name, 23 - (int)strlen(order->name),
		       order->arguments, order->help);
	options_print_help(stdout, OPTION_BIT(OPTION_JSON));
	puts("\nSee nodal(1), and nodal.conf(5) for the settings.");
	return EXIT_DONE;
}

/* `may_be_command` widens the choices that a wrong word is held against. */
static bool choose_scene(const char *word, bool may_be_command, struct invocation *invocation)
{
	const char *names[COUNT_OF(commands) + SETTINGS_MAX_SECTIONS + 2] = { 0 };
	const char **next = list_scenes(names);
	*next++ = PLAYLIST_NAME;
	int index = word_find(span_of(word), names);
	if (index >= 0) {
		invocation->scene = show_scene(index);
		return true;
	}
	for (int i = 0; may_be_command && i < COUNT_OF(commands); i++)
		*next++ = commands[i].name;
	struct setting_problem problem = { "" };
	problem_add_unknown(&problem, may_be_command ? "command or scene" : "scene", span_of(word),
			    names);
	log_error("%s", problem.text);
	return false;
}

static const struct command *find_command(const char *word)
{
	for (int i = 0; word && i < COUNT_OF(commands); i++)
		if (word_is(span_of(word), commands[i].name))
			return &commands[i];
	return NULL;
}

/* Returns NULL when the words make no sense. */
static const struct command *read_words(const char *const *words, struct invocation *invocation)
{
	const struct command *named = find_command(*words);
	const struct command *command = named ? named : &commands[0];
	words += named != NULL;
	if (*words && command->scene != SCENE_REFUSED) {
		if (!choose_scene(*words++, !named, invocation))
			return NULL;
	} else if (command->scene == SCENE_REQUIRED) {
		log_error("%s needs a scene (%s), or " PLAYLIST_NAME " for the playlist",
			  command->name, scenes_in_words().text);
		return NULL;
	}
	invocation->words = words;
	if (*words && !command->takes_words) {
		log_error("unexpected \"%s\"; usage: nodal %s", *words, command->usage);
		return NULL;
	}
	return command;
}

static bool options_suit(const struct command *command, unsigned given)
{
	unsigned extra = given & ~(command->takes | COMMON_OPTIONS);
	unsigned missing = command->needs & ~given;
	for (enum option_name name = 0; name < OPTION_COUNT; name++)
		if ((extra | missing) & OPTION_BIT(name))
			log_error("%s %s %s; usage: nodal %s", command->name,
				  extra & OPTION_BIT(name) ? "does not take" : "needs",
				  option_spelling(name), command->usage);
	return !extra && !missing;
}

static int usable_cores(void)
{
	cpu_set_t cores;
	return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

static void fill_defaults(const struct command *command, struct arguments *arguments)
{
	struct invocation *invocation = &arguments->invocation;
	/* Early in a boot the kernel's pool may not be ready, and a picture must not wait for it.
	 */
	if (command->random_seed && !(arguments->given & OPTION_BIT(OPTION_SEED)) &&
	    getrandom(&invocation->seed, sizeof invocation->seed, GRND_INSECURE) < 0)
		log_warning("no random seed: %s", strerror(errno));
	if (command->many_threads && !(arguments->given & OPTION_BIT(OPTION_THREADS)))
		invocation->threads = min_int(usable_cores(), MOST_THREADS_UNASKED);
}

static enum exit_status run_with_settings(const struct command *command,
					  struct arguments *arguments)
{
	struct settings *settings = all_settings_create();
	if (!settings) {
		log_error("out of memory");
		return EXIT_FAILED;
	}
	const struct config_origin *origin = &arguments->invocation.config;
	bool valid = config_is_absent(origin) || config_read_file(settings, origin->path);
	valid &= config_assign_all(settings, origin->assignments);
	arguments->invocation.settings = settings;
	enum exit_status status = valid ? command->run(&arguments->invocation) : EXIT_BAD_USAGE;
	settings_destroy(settings);
	return status;
}

static enum exit_status dispatch(struct arguments *arguments)
{
	const char *first = arguments->words[0];
	if (arguments->given & OPTION_BIT(OPTION_HELP) || (first && strcmp(first, "help") == 0))
		return print_help();
	if (arguments->given & OPTION_BIT(OPTION_VERSION)) {
		puts("nodal " VERSION);
		return EXIT_DONE;
	}
	const struct command *command = read_words(arguments->words, &arguments->invocation);
	if (!command || !options_suit(command, arguments->given))
		return EXIT_BAD_USAGE;
	fill_defaults(command, arguments);
	return command->skips_settings ? command->run(&arguments->invocation)
				       : run_with_settings(command, arguments);
}

int main(int argc, char **argv)
{
	struct arguments arguments;
	enum exit_status status = arguments_init(&arguments, argc, argv);
	if (status == EXIT_DONE)
		status = dispatch(&arguments);
	arguments_finish(&arguments);
	if (status == EXIT_DONE && (fflush(stdout) != 0 || ferror(stdout))) {
		log_error("cannot write to standard output: %s", strerror(errno));
		return EXIT_FAILED;
	}
	return status;
}
