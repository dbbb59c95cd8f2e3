/* Starting a thread takes long on Windows, and drawing shares out the work of every frame. So parallel jobs
 * run in the system's pool of threads. */
#include "platform/threads.h"

#include <process.h>
#include <stdatomic.h>

#include "base/memory.h"
#include "platform/windows/win32.h"

struct AgeMutex {
    SRWLOCK system; /* all zeros is a new one */
};

AgeMutex *age_mutex_new(void)
{
    return AGE_NEW(AgeMutex);
}

void age_mutex_free(AgeMutex *mutex)
{
    free(mutex);
}

void age_mutex_lock(AgeMutex *mutex)
{
    AcquireSRWLockExclusive(&mutex->system);
}

void age_mutex_unlock(AgeMutex *mutex)
{
    ReleaseSRWLockExclusive(&mutex->system);
}

struct AgeThread {
    HANDLE system;
    void (*work)(void *context);
    void *context;
};

static unsigned WINAPI run_thread(void *started)
{
    AgeThread *thread = started;
    thread->work(thread->context);
    return 0;
}

AgeThread *age_thread_start(void (*work)(void *context), void *context)
{
    AgeThread *thread = AGE_NEW(AgeThread);
    *thread = (AgeThread){.work = work, .context = context};
    thread->system = (HANDLE)_beginthreadex(NULL, 0, run_thread, thread, 0, NULL);
    if (thread->system)
        return thread;
    free(thread);
    return NULL;
}

void age_thread_join(AgeThread *thread)
{
    if (!thread)
        return;
    WaitForSingleObject(thread->system, INFINITE);
    CloseHandle(thread->system);
    free(thread);
}

int age_core_count(void)
{
    DWORD_PTR allowed = 0, all;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
    return AGE_MAX(__builtin_popcountll(allowed), 1);
}

typedef struct Work {
    AgeJob *job;
    void *context;
    size_t count;
    atomic_size_t next_index;
    atomic_int next_worker;
} Work;

static void CALLBACK take_jobs(TP_CALLBACK_INSTANCE *instance, void *shared, TP_WORK *helpers)
{
    (void)instance, (void)helpers;
    Work *work = shared;
    int worker = atomic_fetch_add(&work->next_worker, 1);
    for (size_t index; (index = atomic_fetch_add(&work->next_index, 1)) < work->count;)
        work->job(work->context, index, worker);
}

void age_parallel_for(size_t count, int threads, AgeJob *job, void *context)
{
    Work work = {job, context, count};
    size_t wanted = AGE_MIN(count, (size_t)AGE_MAX(threads, 1));
    TP_WORK *helpers = wanted > 1 ? CreateThreadpoolWork(take_jobs, &work, NULL) : NULL;
    for (size_t i = 1; helpers && i < wanted; i++)
        SubmitThreadpoolWork(helpers);
    take_jobs(NULL, &work, NULL);
    if (helpers) {
        WaitForThreadpoolWorkCallbacks(helpers, TRUE); /* one that has not begun would find nothing to do */
        CloseThreadpoolWork(helpers);
    }
}
