/* Spreading independent jobs over the machine's cores. */
#pragma once

#include <stddef.h>

int age_core_count(void);

/* `worker` is below the thread count, so that a job can use per-thread state without a lock. */
typedef void AgeJob(void *context, size_t index, int worker);

/* Runs jobs 0..count-1, started in that order, on up to `threads` threads, and returns when all are done. */
void age_parallel_for(size_t count, int threads, AgeJob *job, void *context);
