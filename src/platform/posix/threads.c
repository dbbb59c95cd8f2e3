#include "platform/threads.h"

#include <pthread.h>
#include <sched.h>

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

int age_core_count(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

void age_share_work(size_t helpers, void (*work)(void *context), void *context)
{
    AgeThread **threads = age_alloc(helpers, sizeof(AgeThread *));
    for (size_t i = 0; i < helpers; i++)
        threads[i] = age_thread_start(work, context);
    work(context);
    for (size_t i = 0; i < helpers; i++)
        age_thread_join(threads[i]);
    free(threads);
}
