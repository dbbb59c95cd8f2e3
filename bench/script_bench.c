/* `agevm asm` and `agevm disasm` on a folder, against Kelebek1's age-asm. Both run as whole programs, on all
 * cores. AGEVM_CORPUS names a folder of listings, and AGEVM_AGE_ASM a build of the peer. */
#include <stdio.h>
#include <stdlib.h>

#include "bench.h"
#include "command.h"

enum {
    ROUNDS = 5
};

static double time_command(const char **command)
{
    return bench_time_command(ROUNDS, command, "out");
}

static void compare(const char *peer)
{
    const double target = 1.0 / 5;
    double peer_asm = time_command(COMMAND(peer, "-a", "listings", "out/"));
    double peer_disasm = time_command(COMMAND(peer, "-d", "scripts", "out/"));
    bench_report((BenchResult){"asm, listings", time_command(COMMAND(AGEVM, "asm", "listings", "-o", "out")),
                               "age-asm", peer_asm, target});
    bench_report((BenchResult){"asm, .age", time_command(COMMAND(AGEVM, "asm", "sources", "-o", "out")),
                               "age-asm", peer_asm, target});
    bench_report(
        (BenchResult){"disasm, listings",
                      time_command(COMMAND(AGEVM, "disasm", "scripts", "--syntax", "age-asm", "-o", "out")),
                      "age-asm", peer_disasm, target});
    bench_report((BenchResult){"disasm, .age", time_command(COMMAND(AGEVM, "disasm", "scripts", "-o", "out")),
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
    if (!corpus || !peer) {
        puts("asm and disasm: skipped; set AGEVM_CORPUS and AGEVM_AGE_ASM");
    } else {
        bench_enter_scratch_folder();
        bench_run(COMMAND(AGEVM, "asm", corpus, "-o", "scripts"));
        bench_run(COMMAND(AGEVM, "disasm", "scripts", "--syntax", "age-asm", "-o", "listings"));
        bench_run(COMMAND(AGEVM, "disasm", "scripts", "-o", "sources"));
        compare(peer);
    }
    free(corpus);
    free(peer);
    return 0;
}
