#include <stdatomic.h>

#include "base/memory.h"
#include "platform/threads.h"

typedef struct Jobs {
    AgeJob *job;
    void *context;
    size_t count;
    atomic_size_t next_index;
    atomic_int next_worker;
} Jobs;

static void take_jobs(void *shared)
{
    Jobs *jobs = shared;
    int worker = atomic_fetch_add(&jobs->next_worker, 1);
    for (size_t index; (index = atomic_fetch_add(&jobs->next_index, 1)) < jobs->count;)
        jobs->job(jobs->context, index, worker);
}

void age_parallel_for(size_t count, int threads, AgeJob *job, void *context)
{
    size_t wanted = AGE_MIN(count, (size_t)AGE_MAX(threads, 1));
    if (wanted > 0)
        age_share_work(wanted - 1, take_jobs, &(Jobs){job, context, count});
}
