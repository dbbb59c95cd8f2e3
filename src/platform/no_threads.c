/* platform/threads.h for a system without threads, such as a browser. */
#include "platform/threads.h"

AgeMutex *age_mutex_new(void)
{
    return NULL;
}

void age_mutex_free(AgeMutex *mutex)
{
    (void)mutex;
}

void age_mutex_lock(AgeMutex *mutex)
{
    (void)mutex;
}

void age_mutex_unlock(AgeMutex *mutex)
{
    (void)mutex;
}

AgeThread *age_thread_start(void (*work)(void *context), void *context)
{
    (void)work;
    (void)context;
    return NULL;
}

void age_thread_join(AgeThread *thread)
{
    (void)thread;
}

int age_core_count(void)
{
    return 1;
}

void age_share_work(size_t helpers, void (*work)(void *context), void *context)
{
    (void)helpers;
    work(context);
}
