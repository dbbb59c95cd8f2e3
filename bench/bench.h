/* Timing and reporting for the benchmarks. Speed is stated as a ratio to a peer that did the same work in the
 * same run, so that a figure means something on any machine. */
#pragma once

#include <stdbool.h>

typedef void BenchWork(void *context);

/* A monotonic clock. */
double bench_seconds(void);

/* The shortest of `rounds` runs, in seconds: whatever else the machine does can only add time. */
double bench_best_of(int rounds, BenchWork *work, void *context);

typedef struct BenchResult {
    const char *work;
    double ours; /* in seconds */
    const char *peer_name;
    double peer;
    double target; /* the most that ours / peer may be, or 0 for a figure with no target */
} BenchResult;

/* Prints one line, and returns whether the target is met. */
bool bench_report(BenchResult result);
