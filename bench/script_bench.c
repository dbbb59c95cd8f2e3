/* `agevm asm` and `agevm disasm` on a folder, against Kelebek1's age-asm. Both run as whole programs, on all
 * cores. AGEVM_CORPUS names a folder of listings, and AGEVM_AGE_ASM a build of the peer. */
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "bench.h"

#define AGEVM BUILD_DIR "/agevm"
#define COMMAND(...) ((const char *[]){__VA_ARGS__, NULL})

enum {
    ROUNDS = 5
};

static void run(void *command)
{
    char **argv = command;
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child;
    int status = 1;
    if (posix_spawn(&child, argv[0], &streams, NULL, argv, environ) == 0)
        waitpid(child, &status, 0);
    posix_spawn_file_actions_destroy(&streams);
    if (status != 0) {
        fprintf(stderr, "%s %s failed\n", argv[0], argv[1]);
        exit(EXIT_FAILURE);
    }
}

/* Each round writes into an empty folder: replacing files costs some file systems a flush. */
static double time_command(const char **command, const char *output)
{
    double best = 0;
    for (int round = 0; round < ROUNDS; round++) {
        age_folder_remove(output);
        double seconds = bench_best_of(1, run, command);
        best = round == 0 ? seconds : AGE_MIN(best, seconds);
    }
    return best;
}

static void compare(const char *peer)
{
    const double target = 1.0 / 5;
    double peer_asm = time_command(COMMAND(peer, "-a", "listings", "out/"), "out");
    double peer_disasm = time_command(COMMAND(peer, "-d", "scripts", "out/"), "out");
    bench_report((BenchResult){"asm, listings",
                               time_command(COMMAND(AGEVM, "asm", "listings", "-o", "out"), "out"), "age-asm",
                               peer_asm, target});
    bench_report((BenchResult){"asm, .age",
                               time_command(COMMAND(AGEVM, "asm", "sources", "-o", "out"), "out"), "age-asm",
                               peer_asm, target});
    bench_report((BenchResult){
        "disasm, listings",
        time_command(COMMAND(AGEVM, "disasm", "scripts", "--syntax", "age-asm", "-o", "out"), "out"),
        "age-asm", peer_disasm, target});
    bench_report((BenchResult){"disasm, .age",
                               time_command(COMMAND(AGEVM, "disasm", "scripts", "-o", "out"), "out"),
                               "age-asm", peer_disasm, target});
}

/* The path that a variable names, made absolute. NULL if there is none. */
static char *path_in(const char *variable)
{
    const char *path = getenv(variable);
    return path ? realpath(path, NULL) : NULL;
}

int main(void)
{
    char *corpus = path_in("AGEVM_CORPUS");
    char *peer = path_in("AGEVM_AGE_ASM");
    char folder[] = BUILD_DIR "/script-bench-XXXXXX";
    if (!corpus || !peer) {
        puts("asm and disasm: skipped; set AGEVM_CORPUS and AGEVM_AGE_ASM");
    } else if (mkdtemp(folder) && chdir(folder) == 0) {
        run(COMMAND(AGEVM, "asm", corpus, "-o", "scripts"));
        run(COMMAND(AGEVM, "disasm", "scripts", "--syntax", "age-asm", "-o", "listings"));
        run(COMMAND(AGEVM, "disasm", "scripts", "-o", "sources"));
        compare(peer);
        age_folder_remove(folder);
    } else {
        perror(folder);
    }
    free(corpus);
    free(peer);
    return 0;
}
