#include "support/accidents.h"

#include <signal.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"
#include "support/test.h"

static void limit_file_size(rlim_t size)
{
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = AGE_MIN(size, limit.rlim_max);
    setrlimit(RLIMIT_FSIZE, &limit);
}

void fill_the_disk(size_t size)
{
    signal(SIGXFSZ, SIG_IGN);
    limit_file_size(size);
}

void empty_the_disk(void)
{
    limit_file_size(RLIM_INFINITY);
    signal(SIGXFSZ, SIG_DFL);
}

/* The child works under a limit on the size of its files, or else with the parent tracing its system calls.
 */
static pid_t start_child(Work work, rlim_t fatal_size)
{
    pid_t child = fork();
    assert_true(child >= 0);
    if (child > 0)
        return child;
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    limit_file_size(fatal_size);
    if (fatal_size == RLIM_INFINITY && (ptrace(PTRACE_TRACEME, 0, NULL, NULL) != 0 || raise(SIGSTOP) != 0))
        _exit(EXIT_FAILURE);
    work.run(work.context);
    _exit(EXIT_SUCCESS);
}

static int wait_for(pid_t child)
{
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    return status;
}

bool kill_at_file_size(Work work, size_t size)
{
    return WIFSIGNALED(wait_for(start_child(work, size)));
}

/* How often a piece of work asks for memory depends on the heap that it inherits. */
static bool asks_for_memory(pid_t child)
{
    struct __ptrace_syscall_info call = {0};
    ptrace(PTRACE_GET_SYSCALL_INFO, child, sizeof call, &call);
    long number = (long)call.entry.nr;
    return number == SYS_mmap || number == SYS_munmap || number == SYS_madvise || number == SYS_brk;
}

/* Lets a stopped child go on until it next enters or leaves a system call. False if it ends first. */
static bool run_to_next_stop(pid_t child)
{
    ptrace(PTRACE_SYSCALL, child, NULL, NULL);
    return WIFSTOPPED(wait_for(child));
}

bool kill_after_system_calls(Work work, int count)
{
    pid_t child = start_child(work, RLIM_INFINITY);
    if (!WIFSTOPPED(wait_for(child)))
        skip();
    ptrace(PTRACE_SETOPTIONS, child, NULL, (long)PTRACE_O_TRACESYSGOOD);
    for (int made = 0; made < count;) {
        if (!run_to_next_stop(child))
            return false;
        made += !asks_for_memory(child);
        if (!run_to_next_stop(child))
            return false;
    }
    kill(child, SIGKILL);
    wait_for(child);
    return true;
}
