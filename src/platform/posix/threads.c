#include "platform/threads.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

#include "base/memory.h"

struct AgeMutex {
    pthread_mutex_t system;
};

AgeMutex *age_mutex_new(void)
{
    AgeMutex *mutex = AGE_NEW(AgeMutex);
    pthread_mutex_init(&mutex->system, NULL);
    return mutex;
}

void age_mutex_free(AgeMutex *mutex)
{
    pthread_mutex_destroy(&mutex->system);
    free(mutex);
}

void age_mutex_lock(AgeMutex *mutex)
{
    pthread_mutex_lock(&mutex->system);
}

void age_mutex_unlock(AgeMutex *mutex)
{
    pthread_mutex_unlock(&mutex->system);
}

struct AgeThread {
    pthread_t system;
    void (*work)(void *context);
    void *context;
};

static void *run_thread(void *started)
{
    AgeThread *thread = started;
    thread->work(thread->context);
    return NULL;
}

AgeThread *age_thread_start(void (*work)(void *context), void *context)
{
    AgeThread *thread = AGE_NEW(AgeThread);
    *thread = (AgeThread){.work = work, .context = context};
    if (pthread_create(&thread->system, NULL, run_thread, thread) == 0)
        return thread;
    free(thread);
    return NULL;
}

void age_thread_join(AgeThread *thread)
{
    if (thread)
        pthread_join(thread->system, NULL);
    free(thread);
}

typedef struct Work {
    AgeJob *job;
    void *context;
    size_t count;
    atomic_size_t next_index;
    atomic_int next_worker;
} Work;

int age_core_count(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

static void *take_jobs(void *shared)
{
    Work *work = shared;
    int worker = atomic_fetch_add(&work->next_worker, 1);
    for (size_t index; (index = atomic_fetch_add(&work->next_index, 1)) < work->count;)
        work->job(work->context, index, worker);
    return NULL;
}

void age_parallel_for(size_t count, int threads, AgeJob *job, void *context)
{
    Work work = {job, context, count};
    size_t wanted = AGE_MIN(count, (size_t)AGE_MAX(threads, 1));
    pthread_t *others = age_alloc(wanted, sizeof *others);
    size_t started = 0;
    while (started + 1 < wanted && pthread_create(&others[started], NULL, take_jobs, &work) == 0)
        started++;
    take_jobs(&work);
    while (started > 0)
        pthread_join(others[--started], NULL);
    free(others);
}
