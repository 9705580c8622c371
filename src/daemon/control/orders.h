/* The commands of `nodal ctl`, whichever way they come. */
#pragma once

#include <json.h>

#include "base/settings.h"
#include "daemon/control/screenshot.h"

#define ORDER_MOST_WORDS 8
#define ORDER_LONGEST_REQUEST 8192

struct station;

enum order_outcome { ORDER_DONE, ORDER_FAILED, ORDER_MISUSED };

struct reply {
	enum order_outcome outcome;
	/* Why not. */
	struct setting_problem problem;
	/* Only from the commands of those names. */
	json_object *status;
	struct screenshot screenshot;
};

struct order {
	const char *name;
	const char *arguments, *help;
	int fewest_arguments, most_arguments;
	/* It gets the arguments, which end with NULL. */
	void (*obey)(struct station *station, const char *const *arguments, struct reply *reply);
};

/* Ends with one that has no name. */
extern const struct order orders[];

/* Borrows the strings of a JSON array. Returns false for anything else. */
bool order_words(json_object *request, const char *words[ORDER_MOST_WORDS + 1]);

/* The words end with NULL. Returns NULL, and fills in `problem`, unless they make an order. */
const struct order *order_find(const char *const *words, struct setting_problem *problem);

/* Finish the reply afterwards. */
void station_obey(struct station *station, const char *const *words, struct reply *reply);
/* "exit" is the outcome; then "error", "status", or a "screenshot" with its size and rotation. */
json_object *reply_describe(const struct reply *reply);
void reply_finish(struct reply *reply);
