#include "command.h"

#include <fcntl.h>
#include <limits.h>
#include <math.h>
#include <pty.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/output_file.h"
#include "bench.h"

static char scratch_folder[] = BUILD_DIR "/bench-XXXXXX";

static void remove_scratch_folder(void)
{
    age_folder_remove(scratch_folder);
}

void bench_require(bool done, const AgeError *error)
{
    if (done)
        return;
    fprintf(stderr, "%s\n", error->message);
    exit(EXIT_FAILURE);
}

void bench_enter_scratch_folder(void)
{
    if (!mkdtemp(scratch_folder) || chdir(scratch_folder) != 0) {
        perror(scratch_folder);
        exit(EXIT_FAILURE);
    }
    atexit(remove_scratch_folder);
}

/* `messages` is the descriptor that becomes its standard error. */
static pid_t start_program(char **argv, int messages)
{
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, BENCH_OUTPUT, O_WRONLY | O_CREAT | O_TRUNC,
                                     0644);
    posix_spawn_file_actions_adddup2(&streams, messages, STDERR_FILENO);
    pid_t child = -1;
    posix_spawnp(&child, argv[0], &streams, NULL, argv, environ);
    posix_spawn_file_actions_destroy(&streams);
    return child;
}

/* Waits for the program. One that did not start, or crashed, gives INT_MAX. */
static int exit_status(pid_t child)
{
    int status;
    return child > 0 && waitpid(child, &status, 0) > 0 && WIFEXITED(status) ? WEXITSTATUS(status) : INT_MAX;
}

static void require_success(bool succeeded, const char **command)
{
    AgeError error;
    bench_require(succeeded || age_fail(&error, "%s %s failed", command[0], command[1]), &error);
}

bool bench_try(const char **command)
{
    return exit_status(start_program((char **)command, STDERR_FILENO)) == 0;
}

void bench_run(void *command)
{
    require_success(bench_try(command), command);
}

BenchWatch bench_watch(const char **command)
{
    int screen, terminal;
    bench_require(openpty(&screen, &terminal, NULL, NULL, NULL) == 0, &(AgeError){"cannot open a terminal"});
    BenchWatch watch = {0};
    double start = bench_seconds(), last_sign = start;
    pid_t child = start_program((char **)command, terminal);
    close(terminal);
    for (bool is_open = true; is_open;) {
        char shown[4096];
        is_open = read(screen, shown, sizeof shown) > 0;
        watch.longest_silence = fmax(watch.longest_silence, bench_seconds() - last_sign);
        last_sign = bench_seconds();
    }
    close(screen);
    require_success(exit_status(child) <= (strcmp(command[1], "check") == 0), command);
    watch.seconds = bench_seconds() - start;
    return watch;
}

double bench_time_command(int rounds, const char **command, const char *product)
{
    double best = INFINITY;
    for (int round = 0; round < rounds; round++) {
        age_folder_remove(product);
        best = fmin(best, bench_best_of(1, bench_run, command));
    }
    return best;
}

void bench_write(const char *path, const char *text)
{
    AgeError error;
    char *folder = age_path_folder(path);
    bench_require(age_folder_create(folder, &error) && age_file_write(path, age_bytes_of_text(text), &error),
                  &error);
    free(folder);
}
