#include "bench.h"

#include <math.h>
#include <stdio.h>
#include <time.h>

double bench_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

double bench_best_of(int rounds, BenchWork *work, void *context)
{
    double best = INFINITY;
    for (int round = 0; round < rounds; round++) {
        double start = bench_seconds();
        work(context);
        best = fmin(best, bench_seconds() - start);
    }
    return best;
}

bool bench_report(BenchResult result)
{
    double ratio = result.ours / result.peer;
    bool met = result.target == 0 || ratio <= result.target;
    printf("%-36s ours %9.3f ms   %-14s %9.3f ms   ratio %6.3f", result.work, result.ours * 1000,
           result.peer_name, result.peer * 1000, ratio);
    if (result.target > 0)
        printf("   target %.2f %s", result.target, met ? "met" : "MISSED");
    printf("\n");
    return met;
}
