/* The machine's mice, keys, fingers and knobs, read into an interpreter. */
#pragma once

#include "input/interpreter.h"
#include "input/seat.h"

/* Borrows the interpreter, which hears nothing until input_dispatch(). Returns NULL on failure. */
struct input *input_create(struct interpreter *interpreter, enum seat_access access);
/* Every finger is cancelled, and every key and button released. */
void input_destroy(struct input *input);

/* Call input_dispatch() whenever either of these is readable. */
int input_fd(const struct input *input);
int input_knobs_fd(const struct input *input);
void input_dispatch(struct input *input);
