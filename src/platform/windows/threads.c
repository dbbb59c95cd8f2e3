/* Starting a thread takes long on Windows, and drawing shares out the work of every frame. So parallel jobs
 * run in the system's pool of threads. */
#include "platform/threads.h"

#include <process.h>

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

static void CALLBACK run_in_pool(TP_CALLBACK_INSTANCE *instance, void *thread, TP_WORK *pool_work)
{
    (void)instance, (void)pool_work;
    run_thread(thread);
}

void age_share_work(size_t helpers, void (*work)(void *context), void *context)
{
    AgeThread helper = {.work = work, .context = context};
    TP_WORK *pool_work = helpers > 0 ? CreateThreadpoolWork(run_in_pool, &helper, NULL) : NULL;
    for (size_t i = 0; pool_work && i < helpers; i++)
        SubmitThreadpoolWork(pool_work);
    work(context);
    if (pool_work) {
        WaitForThreadpoolWorkCallbacks(pool_work, TRUE); /* one that has not begun would find nothing to do */
        CloseThreadpoolWork(pool_work);
    }
}
