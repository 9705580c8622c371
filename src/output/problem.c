#include "output/problem.h"

#include <stdarg.h>
#include <stdio.h>

void output_problem_set(struct output_problem *problem, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(problem->text, sizeof(problem->text), format, arguments);
	va_end(arguments);
	problem->held = false;
}
