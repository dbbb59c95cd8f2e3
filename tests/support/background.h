/* Programs that run beside a test, in its sandbox. Nothing here sleeps for a fixed time, so a busy machine
 * only makes a test slower. */
#pragma once

#include <sys/types.h>

#include "support/sandbox.h"

/* Starts a program from PATH, with its output going to NAME.out and NAME.err. `argv` ends with NULL. It is
 * killed when the test program ends, if not before. */
pid_t background_start(const char *name, const char *const *argv);

/* Sends a signal, unless it is 0, and waits for the program's end. */
ProgramResult background_finish(const char *name, pid_t program, int signal_number);

/* Waits until a file holds some text. */
void await_text(const char *path, const char *text);

/* For a loop that polls: pauses for a moment, and fails the test once `*tries`, which starts at 0, shows that
 * a minute has gone by. */
void await_a_moment(int *tries, const char *what);
