/* Benchmarks of whole programs. A program that fails ends the benchmark. */
#pragma once

#include <stdbool.h>

#include "base/error.h"

#define AGEVM (BUILD_DIR "/agevm")
#define COMMAND(...) ((const char *[]){__VA_ARGS__, NULL})

/* The file that holds the last program's standard output. */
#define BENCH_OUTPUT "output.txt"

/* Prints the error and ends the benchmark, unless `done`. */
void bench_require(bool done, const AgeError *error);

/* Moves into a new folder under the build folder, which is removed when the benchmark ends. */
void bench_enter_scratch_folder(void);

/* Writes a file, and makes its folder. */
void bench_write(const char *path, const char *text);

/* A BenchWork: runs a COMMAND(), whose program is a path or is on PATH. */
void bench_run(void *command);

/* Runs a COMMAND() that may fail, and returns whether it succeeded. */
bool bench_try(const char **command);

typedef struct BenchWatch {
    double seconds;
    double longest_silence; /* the seconds for which the terminal showed nothing new */
} BenchWatch;

/* Runs a COMMAND() once, with a terminal for its messages and its progress. `check` may find
 * faults, since the corpus uses Live2D. */
BenchWatch bench_watch(const char **command);

/* The best of `rounds` runs. `product` is removed before each, as replacing a file costs some file systems a
 * flush. */
double bench_time_command(int rounds, const char **command, const char *product);
