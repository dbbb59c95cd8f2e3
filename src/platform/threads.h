/* Mutexes, work in the background, and spreading independent jobs over the cores. Without threads, jobs run
 * in turn on the caller. */
#pragma once

#include <stddef.h>

typedef struct AgeMutex AgeMutex;

AgeMutex *age_mutex_new(void);
void age_mutex_free(AgeMutex *mutex);
void age_mutex_lock(AgeMutex *mutex);
void age_mutex_unlock(AgeMutex *mutex);

typedef struct AgeThread AgeThread;

/* NULL, with nothing done, if the system has no thread to give. */
AgeThread *age_thread_start(void (*work)(void *context), void *context);

/* Waits for the work to end, and frees the thread. It may be NULL. */
void age_thread_join(AgeThread *thread);

int age_core_count(void);

/* Calls `work` on this thread and on up to `helpers` others, and returns when all those calls have. A helper
 * may never begin, so each call must go on until nothing is left to do. */
void age_share_work(size_t helpers, void (*work)(void *context), void *context);

/* `worker` is below the thread count, so that a job can use per-thread state without a lock. */
typedef void AgeJob(void *context, size_t index, int worker);

/* Runs jobs 0..count-1, started in that order, on up to `threads` threads, and returns when all are done. */
void age_parallel_for(size_t count, int threads, AgeJob *job, void *context);
