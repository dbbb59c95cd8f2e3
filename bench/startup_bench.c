/* The real program, from its start to the first frame of a game of retail size, and the demo's peak memory.
 */
#include <fcntl.h>
#include <math.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/output_file.h"
#include "bench.h"
#include "command.h"
#include "formats/catalog.h"
#include "patched_game.h"

enum {
    RECORDS = 21000,
    RETAIL_INTEGERS = 4000000,
    RETAIL_STRINGS = 55000,
    ROUNDS = 10,
    MEMORY_BUDGET_MB = 100,
};

#define START_BUDGET 0.1 /* seconds */
#define PATCHED_START_TARGET 1.5
#define DEMO BUILD_DIR "/demo"

/* The demo, in the current folder, with the catalog and banks of a large game. */
static void write_large_game(void)
{
    AgeError error;
    AgeCatalog catalog;
    AgeCodePage *cp932 = age_codepage_open("cp932", &error);
    bench_require(cp932 && age_catalog_read_file(DEMO "/SYS4INI.BIN", cp932, &catalog, &error), &error);
    patched_game_add_records(&catalog);
    for (uint32_t i = (uint32_t)catalog.records.count; i < RECORDS; i++)
        age_array_push(&catalog.records,
                       (AgeRecord){age_format("VOICE%05u.OGG", i), 0, 977 * i, 1 + i % 4099});
    catalog.info.bank_sizes[AGE_BANK_INT] = RETAIL_INTEGERS;
    catalog.info.bank_sizes[AGE_BANK_STRING] = RETAIL_STRINGS;

    AgeBuffer file = {0};
    bench_require(age_catalog_write(&catalog, cp932, &file, &error) &&
                      age_file_write("SYS4INI.BIN", age_buffer_bytes(&file), &error),
                  &error);
    AGE_EACH (archive, &catalog.archives) {
        char *original = age_path_join(DEMO, *archive);
        bench_require(symlink(original, *archive) == 0, &(AgeError){"cannot link to the demo's archives"});
        free(original);
    }
    age_buffer_free(&file);
    age_catalog_free(&catalog);
    age_codepage_close(cp932);
}

typedef struct Run {
    const char *arguments[20];
    double seconds_to_screenshot; /* closing the sound device and writing the profile come after it */
    double peak_mb;
} Run;

static void run_program(Run *run)
{
    int ends[2];
    bench_require(pipe2(ends, O_CLOEXEC) == 0, &(AgeError){"cannot make a pipe"});
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_adddup2(&streams, ends[1], STDERR_FILENO);
    pid_t child;
    double start = bench_seconds();
    bench_require(posix_spawn(&child, AGEVM, &streams, NULL, (char *const *)run->arguments, environ) == 0,
                  &(AgeError){"cannot run agevm"});
    posix_spawn_file_actions_destroy(&streams);
    close(ends[1]);

    run->seconds_to_screenshot = INFINITY;
    FILE *messages = fdopen(ends[0], "r");
    for (char line[1024]; fgets(line, sizeof line, messages);) {
        if (strstr(line, "wrote frame.png"))
            run->seconds_to_screenshot = bench_seconds() - start;
        else
            fputs(line, stderr);
    }
    fclose(messages);
    int status = -1;
    struct rusage usage = {0};
    wait4(child, &status, 0, &usage);
    bench_require(status == 0, &(AgeError){"agevm failed"});
    run->peak_mb = (double)usage.ru_maxrss * 1024 / 1e6;
}

static void write_input(const char *actions)
{
    AgeError error;
    bench_require(age_file_write("input", age_bytes_of_text(actions), &error), &error);
}

/* A window would stay open at the end of the demo's own file. */
static void write_input_to_an_ending(void)
{
    AgeError error;
    AgeBuffer ending = {0};
    bench_require(age_file_load(SOURCE_DIR "/demo/play/ending-dawn.txt", &ending, &error), &error);
    char *actions = age_format("%.*s\nquit\n", (int)ending.size, (const char *)ending.data);
    write_input(actions);
    free(actions);
    age_buffer_free(&ending);
}

static void report_start(const char *work, Run run)
{
    double best = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        run_program(&run);
        best = fmin(best, run.seconds_to_screenshot);
    }
    bench_report((BenchResult){work, best, "budget", START_BUDGET, 1});
}

/* The two take turns, so that a busy spell of the machine slows both. */
static void report_patched_start(const char *work, Run plain, Run patched)
{
    BenchResult result = {work, INFINITY, "no patch", INFINITY, PATCHED_START_TARGET};
    for (int round = 0; round < ROUNDS; round++) {
        run_program(&plain);
        run_program(&patched);
        result.peer = fmin(result.peer, plain.seconds_to_screenshot);
        result.ours = fmin(result.ours, patched.seconds_to_screenshot);
    }
    bench_report(result);
}

static void report_memory(const char *work, Run run)
{
    run_program(&run);
    printf("%-36s ours %9.1f MB   %-14s %9d MB   ratio %6.3f   target 1.00 %s\n", work, run.peak_mb, "budget",
           MEMORY_BUDGET_MB, run.peak_mb / MEMORY_BUDGET_MB,
           run.peak_mb <= MEMORY_BUDGET_MB ? "met" : "MISSED");
}

int main(void)
{
    bench_enter_scratch_folder();
    write_large_game();
    /* The window's own code runs, but no display server's or sound card's. */
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);

    printf("Start to a screenshot of the first frame, with %d records\n", RECORDS);
    write_input("wait-script LOGO\nwait 1\nscreenshot frame.png\nquit\n");
    report_start("  headless", (Run){{"agevm", "start", ".", "--input", "input", "--headless"}});
    report_start("  in a window", (Run){{"agevm", "start", ".", "--input", "input", "--save-dir", "saves"}});

    puts("That start with retail-sized tables, ten patches and 50,000 translated entries");
    AgeError error;
    bench_require(patched_game_write(&error), &error);
    report_patched_start("  headless", (Run){{"agevm", "start", ".", "--input=input", "--headless"}},
                         (Run){{"agevm", "start", ".", "--input=input", "--headless", PATCHED_GAME_OPTIONS}});
    report_patched_start(
        "  in a window", (Run){{"agevm", "start", ".", "--input=input", "--save-dir=saves"}},
        (Run){{"agevm", "start", ".", "--input=input", "--save-dir=saves", PATCHED_GAME_OPTIONS}});

    puts("Peak resident memory of the demo");
    write_input_to_an_ending();
    report_memory("  headless, to an ending", (Run){{"agevm", "demo", "--input", "input", "--headless"}});
    setenv("LD_PRELOAD", BUILD_DIR "/no_sleep.so", 1);
    report_memory("  in a window, to an ending",
                  (Run){{"agevm", "demo", "--input", "input", "--save-dir", "saves"}});
    return 0;
}
