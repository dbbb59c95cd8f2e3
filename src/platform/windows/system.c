#include "platform/system.h"

#include <signal.h>
#include <stdatomic.h>

#include "base/file.h"
#include "platform/libc.h"
#include "platform/windows/win32.h"

enum {
    MAX_PATH_LENGTH = 1 << 15
};

int64_t age_wall_clock_ms(void)
{
    LARGE_INTEGER now, per_second;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&per_second);
    return now.QuadPart / per_second.QuadPart * 1000 +
           now.QuadPart % per_second.QuadPart * 1000 / per_second.QuadPart;
}

int64_t age_local_date_ms(void)
{
    time_t now = time(NULL);
    return (int64_t)timegm(localtime(&now)) * 1000; /* Windows keeps that result for each thread */
}

int age_thread_id(void)
{
    return (int)GetCurrentThreadId();
}

char *age_system_name(void)
{
    bool is_wine = GetProcAddress(GetModuleHandleW(L"ntdll.dll"), "wine_get_version") != NULL;
    return age_strdup(is_wine ? "Windows x86_64 (Wine)" : "Windows x86_64");
}

/* Requests to stop. Windows calls the handlers on a thread of their own, the newest first. */

static void (*_Atomic stop_handler)(int signal_number);
static SRWLOCK uninterrupted_work = SRWLOCK_INIT;

static BOOL WINAPI pass_on_request(DWORD event)
{
    stop_handler(event == CTRL_C_EVENT ? SIGINT : SIGTERM);
    /* When its console closes, a process ends as soon as this returns, and otherwise after five seconds. */
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT)
        Sleep(INFINITE);
    return TRUE;
}

void age_catch_stop_requests(void (*handler)(int signal_number))
{
    if (!atomic_exchange(&stop_handler, handler))
        SetConsoleCtrlHandler(pass_on_request, TRUE);
}

static BOOL WINAPI wait_for_work(DWORD event)
{
    (void)event;
    AcquireSRWLockExclusive(&uninterrupted_work);
    ReleaseSRWLockExclusive(&uninterrupted_work);
    return FALSE;
}

bool age_run_uninterrupted(bool (*work)(void *context, AgeError *error), void *context, AgeError *error)
{
    SetConsoleCtrlHandler(wait_for_work, TRUE);
    AcquireSRWLockShared(&uninterrupted_work);
    bool result = work(context, error);
    ReleaseSRWLockShared(&uninterrupted_work);
    SetConsoleCtrlHandler(wait_for_work, FALSE);
    return result;
}

/* A failed write is never fatal here. A drive with no disc in it would bring up a dialog, though. */
void age_survive_failed_writes(void)
{
    SetErrorMode(GetErrorMode() | SEM_FAILCRITICALERRORS);
}

/* Windows' heap has no such setting. */
void age_keep_freed_memory(void)
{
}

static char *program_folder(void)
{
    wchar_t *wide = age_alloc(MAX_PATH_LENGTH, sizeof *wide);
    GetModuleFileNameW(NULL, wide, MAX_PATH_LENGTH);
    char *program = age_win32_plain_path(wide);
    char *folder = age_path_folder(program);
    free(program);
    free(wide);
    return folder;
}

char *age_find_near_program(const char *name, const char *installed_folder)
{
    char *folder = program_folder();
    char *installed = age_format("%s/%s/%s", folder, installed_folder, name);
    char *beside = age_path_join(folder, name);
    char *path = age_path_resolve(age_path_examine(installed, NULL) == AGE_PATH_ABSENT ? beside : installed);
    free(beside);
    free(installed);
    free(folder);
    return path;
}

/* The modules are linked into the program, which exports their symbols. */
const void *age_load_module(const char *name, const char *symbol, AgeError *error)
{
    const void *address = (const void *)GetProcAddress(GetModuleHandleW(NULL), symbol);
    if (!address)
        age_fail(error, "this agevm was built without its %s module", name);
    return address;
}
