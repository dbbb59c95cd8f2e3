#include "platform/system.h"

#include <locale.h>
#include <malloc.h>
#include <signal.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

#include "base/memory.h"
#include "platform/libc.h"

int64_t age_wall_clock_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

int64_t age_local_date_ms(void)
{
    time_t now = time(NULL);
    struct tm local;
    return (int64_t)timegm(localtime_r(&now, &local)) * 1000;
}

int age_thread_id(void)
{
    return gettid();
}

char *age_system_name(void)
{
    struct utsname names = {0};
    uname(&names);
    return age_format("%s %s", names.sysname, names.machine);
}

char *age_user_data_folder(AgeError *error)
{
    const char *data_home = getenv("XDG_DATA_HOME");
    const char *home = getenv("HOME");
    if (data_home && data_home[0] == '/')
        return age_format("%s/agevm", data_home);
    if (home && home[0])
        return age_format("%s/.local/share/agevm", home);
    age_fail(error, "neither XDG_DATA_HOME nor HOME is set; give a folder for saves with --save-dir");
    return NULL;
}

void age_catch_stop_requests(void (*handler)(int signal_number))
{
    signal(SIGINT, handler);
    signal(SIGTERM, handler);
    if (signal(SIGHUP, handler) == SIG_IGN)
        signal(SIGHUP, SIG_IGN); /* as nohup asked */
}

void age_survive_failed_writes(void)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

void age_keep_freed_memory(void)
{
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 16 << 20);
    mallopt(M_TRIM_THRESHOLD, 256 << 20);
    mallopt(M_TOP_PAD, 4 << 20);
#endif
}

bool age_run_uninterrupted(bool (*work)(void *context, AgeError *error), void *context, AgeError *error)
{
    sigset_t requests;
    sigset_t before;
    sigemptyset(&requests);
    sigaddset(&requests, SIGINT);
    sigaddset(&requests, SIGTERM);
    sigaddset(&requests, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &requests, &before);
    bool result = work(context, error);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return result;
}

float age_strtof_c(const char *text, char **end)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    float number = strtof_l(text, end, plain);
    freelocale(plain);
    return number;
}
