/* Why there is no output to draw on. */
#pragma once

#include <stdbool.h>

struct output_problem {
	/* Where, what, and what to do about it. */
	char text[256];
	/* The screen is another program's, and so are the keyboards. */
	bool held;
};

/* Clears `held`. */
void output_problem_set(struct output_problem *problem, const char *format, ...)
	__attribute__((format(printf, 2, 3)));
