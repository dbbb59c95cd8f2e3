#include "command.h"

#include <fcntl.h>
#include <math.h>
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

void bench_enter_scratch_folder(void)
{
    if (!mkdtemp(scratch_folder) || chdir(scratch_folder) != 0) {
        perror(scratch_folder);
        exit(EXIT_FAILURE);
    }
    atexit(remove_scratch_folder);
}

bool bench_try(const char **command)
{
    char **argv = (char **)command;
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, BENCH_OUTPUT, O_WRONLY | O_CREAT | O_TRUNC,
                                     0644);
    pid_t child;
    int status = 1;
    if (posix_spawnp(&child, argv[0], &streams, NULL, argv, environ) == 0)
        waitpid(child, &status, 0);
    posix_spawn_file_actions_destroy(&streams);
    return status == 0;
}

void bench_run(void *command)
{
    const char **argv = command;
    if (!bench_try(argv)) {
        fprintf(stderr, "%s %s failed\n", argv[0], argv[1]);
        exit(EXIT_FAILURE);
    }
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
    if (!age_folder_create(folder, &error) || !age_file_write(path, age_bytes_of_text(text), &error)) {
        fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
    free(folder);
}
