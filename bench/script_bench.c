/* `agevm asm` and `agevm disasm` on a folder, against Kelebek1's age-asm. Both run as whole programs, on all
 * cores. AGEVM_CORPUS names a folder of listings, and AGEVM_AGE_ASM a build of the peer. */
#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "bench.h"
#include "command.h"

#define TARGET 0.05
#define FLOOR (BUILD_DIR "/file_floor")

enum {
    ROUNDS = 5
};

static double time_command(const char **command)
{
    return bench_time_command(ROUNDS, command, "out");
}

/* The peer's threads fill a table of mnemonics without a lock, and now and then that crashes it in its first
 * moments. Only a run that ends well counts. */
static double time_peer(const char **command)
{
    double best = INFINITY;
    for (int done = 0, crashes = 0; done < ROUNDS;) {
        age_folder_remove("out");
        double start = bench_seconds();
        if (bench_try(command)) {
            best = fmin(best, bench_seconds() - start);
            done++;
        } else if (++crashes > ROUNDS) {
            fprintf(stderr, "%s keeps failing\n", command[0]);
            exit(EXIT_FAILURE);
        }
    }
    return best;
}

static void compare_assembling(const char *peer)
{
    double peer_time = time_peer(COMMAND(peer, "-a", "listings", "out/"));
    bench_report((BenchResult){"  asm, listings",
                               time_command(COMMAND(AGEVM, "asm", "listings", "-o", "out")), "age-asm",
                               peer_time, TARGET});
    bench_report((BenchResult){"  asm, .age", time_command(COMMAND(AGEVM, "asm", "sources", "-o", "out")),
                               "age-asm", peer_time, TARGET});
    bench_report((BenchResult){"  only its reading and writing",
                               time_command(COMMAND(FLOOR, "listings", "scripts", "out")), "age-asm",
                               peer_time});
}

static void compare_disassembling(const char *peer)
{
    double peer_time = time_peer(COMMAND(peer, "-d", "scripts", "out/"));
    bench_report(
        (BenchResult){"  disasm, listings",
                      time_command(COMMAND(AGEVM, "disasm", "scripts", "--syntax", "age-asm", "-o", "out")),
                      "age-asm", peer_time, TARGET});
    bench_report((BenchResult){"  disasm, .age",
                               time_command(COMMAND(AGEVM, "disasm", "scripts", "-o", "out")), "age-asm",
                               peer_time, TARGET});
    bench_report((BenchResult){"  disasm --structured",
                               time_command(COMMAND(AGEVM, "disasm", "scripts", "--structured", "-o", "out")),
                               "age-asm", peer_time, 1});
    bench_report((BenchResult){"  only its reading and writing",
                               time_command(COMMAND(FLOOR, "scripts", "listings", "out")), "age-asm",
                               peer_time});
}

/* Such as SC0100.txt or SG1623A.txt. */
static bool is_scene(const char *name)
{
    return name[0] == 'S' && name[1] != '\0' && isdigit((unsigned char)name[2]);
}

/* Times the scenes of the corpus, or else its other scripts. */
static void compare(const char *corpus, bool scenes, const char *peer)
{
    static const char *const folders[] = {"chosen", "scripts", "listings", "sources"};
    for (size_t i = 0; i < AGE_COUNT_OF(folders); i++)
        age_folder_remove(folders[i]);
    AgeStringList names = {0};
    AgeError error;
    if (!age_folder_create("chosen", &error) || !age_folder_list(corpus, &names, &error)) {
        fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
    int count = 0;
    AGE_EACH (name, &names) {
        char *target = age_path_join(corpus, *name);
        char *link = age_path_join("chosen", *name);
        count += is_scene(*name) == scenes && symlink(target, link) == 0;
        free(target);
        free(link);
    }
    age_string_list_free(&names);
    if (count == 0)
        return;
    printf("%d %s\n", count, scenes ? "scenes" : "system scripts");
    bench_run(COMMAND(AGEVM, "asm", "chosen", "-o", "scripts"));
    bench_run(COMMAND(AGEVM, "disasm", "scripts", "--syntax", "age-asm", "-o", "listings"));
    bench_run(COMMAND(AGEVM, "disasm", "scripts", "-o", "sources"));
    compare_assembling(peer);
    compare_disassembling(peer);
}

/* Decompiles one script of `count` subroutines, each with its own variables, loop and branches. */
static double time_decompiling(int count)
{
    FILE *source = fopen("long.age", "w");
    if (!source)
        exit(EXIT_FAILURE);
    for (int i = 0; i < count; i++)
        fprintf(source, "work%d()\n", i);
    fputs("exit\n", source);
    for (int i = 0; i < count; i++)
        fprintf(
            source,
            "subroutine work%d {\nfor l[0] = 0, l[0] < 9, l[0] += 1 {\nif g[%d][l[0]] > 1 && l[0] != 2 {\n"
            "g[1] += l[0] * 2\n} else if g[2] { break }\n}\n}\n",
            i, 16 + 9 * i);
    fclose(source);
    bench_run(COMMAND(AGEVM, "asm", "long.age", "-o", "LONG.BIN"));
    return time_command(COMMAND(AGEVM, "disasm", "LONG.BIN", "--structured", "-o", "out"));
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
    bench_enter_scratch_folder();
    double tenth = time_decompiling(3000);
    bench_report(
        (BenchResult){"decompiling ten times the code", time_decompiling(30000), "a tenth", tenth, 13});
    if (!corpus || !peer) {
        puts("asm and disasm: skipped; set AGEVM_CORPUS and AGEVM_AGE_ASM");
    } else {
        compare(corpus, false, peer);
        compare(corpus, true, peer);
    }
    free(corpus);
    free(peer);
    return 0;
}
