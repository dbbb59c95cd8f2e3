/* under_wine WINDOWS_BUILD runs the same commands natively and under Wine, on a game of retail size. Wine
 * must be running, as it is under scripts/with-wine. */
#include <jansson.h>
#include <math.h>
#include <stdio.h>

#include "base/file.h"
#include "bench.h"
#include "command.h"
#include "large_game.h"

#define DEMO (BUILD_DIR "/demo")
#define TOUR (SOURCE_DIR "/demo/play/tour.txt")

enum {
    ROUNDS = 3,
    LONG_SECONDS = 10, /* a task that takes this long is run once */
    RECORDS = 21000,
    SCENES = 900,
    PAGES_IN_A_SCENE = 100,
    PICTURES = 100,
    SAVED_INTEGERS = 1000000,
    MAX_WORDS = 16,
};

/* Puts numbers into a quarter of the saved cells, as late in a game, and saves g[0] times. It then waits on a
 * page, so that an input file can make states. */
static const char late_game[] = "       mov l[0], 2048\n"
                                "fill:  lookup-array lp[0], g[0], l[0]\n"
                                "       mul l[1], l[0], 1664525\n"
                                "       sar lp[0], l[1], 16\n"
                                "       add l[0], l[0], 4\n"
                                "       lt l[2], l[0], 1000000\n"
                                "       jcc l[2], fill, none\n"
                                "save:  jcc g[0], none, read\n"
                                "       save-numbered-slot l[0], g[0]\n"
                                "       sub g[0], g[0], 1\n"
                                "       jmp save\n"
                                "read:  show-text 0, \"Saved.\"\n"
                                "       wait-for-input 1\n"
                                "       exit\n";

static void write_scene(const char *path)
{
    AgeBuffer scene = {0};
    for (int page = 0; page < PAGES_IN_A_SCENE; page++)
        age_buffer_printf(
            &scene,
            "add g[%d], g[16], %d\nshow-text 0, \"灯台の明かりが%d回またたいて、星が海に落ちた。\"\n"
            "wait-for-input 1\n",
            page + 16, page * 977, page);
    age_buffer_put_text(&scene, "exit\n");
    bench_write(path, age_buffer_text(&scene));
    age_buffer_free(&scene);
}

/* `name` has a place for a number. */
static void add_copies(json_t *records, const char *file, const char *name, size_t count)
{
    for (size_t i = 0; i < count; i++)
        json_array_append_new(records,
                              json_pack("{ss so}", "file", file, "name", json_sprintf(name, 1000 + i)));
}

/* The demo, with the counts and the banks of a retail game. */
static void write_game(void)
{
    bench_run(COMMAND(AGEVM, "extract", DEMO, "--convert", "-o", "sources"));
    write_scene("sources/scene.age");
    bench_write("sources/LATE.age", late_game);
    json_t *manifest = json_load_file("sources/game.json", 0, NULL);
    json_t *records = json_object_get(manifest, "records"), *banks = json_object_get(manifest, "banks");
    json_array_append_new(records, json_string("LATE.age"));
    add_copies(records, "scene.age", "SC%zu.BIN", SCENES);
    add_copies(records, "AKARI_CALM.png", "CG%zu.AGF", PICTURES);
    add_copies(records, "AKARI_GLAD.OGG", "V%zu.OGG", RECORDS - json_array_size(records));
    json_object_set_new(banks, "ints", json_integer(LARGE_GAME_INTEGERS));
    json_object_set_new(banks, "strings", json_integer(LARGE_GAME_STRINGS));
    json_object_set_new(json_object_get(manifest, "saved"), "ints", json_integer(SAVED_INTEGERS));
    json_dump_file(manifest, "sources/game.json", 0);
    json_decref(manifest);
    bench_run(COMMAND(AGEVM, "pack", "sources", "-o", "game"));
    bench_run(COMMAND(AGEVM, "extract", "game", "*.BIN", "-o", "scripts"));
}

static void write_input_files(void)
{
    bench_write("start.txt", "wait-script LOGO\nwait 1\nscreenshot out.png\nquit\n");
    AgeBuffer states = {0};
    for (int i = 0; i < 10; i++)
        age_buffer_put_text(&states, "wait-text\nmenu quick-save\nmenu quick-load\n");
    age_buffer_put_text(&states, "quit\n");
    bench_write("states.txt", age_buffer_text(&states));
    age_buffer_free(&states);
}

typedef struct Task {
    const char *name;
    const char **command; /* its program is named as in a build folder, and it may write to "out" */
} Task;

/* The two take turns, so that a busy spell of the machine slows both. */
static void compare(const Task *task, const char *windows_build)
{
    char *program = age_path_join(BUILD_DIR, task->command[0]);
    char *exe = age_format("%s/%s.exe", windows_build, task->command[0]);
    const char *native[MAX_WORDS] = {program}, *ported[MAX_WORDS] = {"wine", exe};
    for (size_t i = 1; task->command[i]; i++)
        native[i] = ported[i + 1] = task->command[i];
    BenchResult result = {task->name, INFINITY, "native", INFINITY};
    for (int round = 0; round < ROUNDS; round++) {
        result.peer = fmin(result.peer, bench_time_command(1, native, "out"));
        result.ours = fmin(result.ours, bench_time_command(1, ported, "out"));
        if (result.ours > LONG_SECONDS)
            break;
    }
    bench_report(result);
    free(exe);
    free(program);
}

int main(int count, char **words)
{
    const Task tasks[] = {
        {"--version", COMMAND("agevm", "--version")},
        {"start, to the first frame",
         COMMAND("agevm", "start", "game", "--headless", "--input", "start.txt")},
        {"check", COMMAND("agevm", "check", "game")},
        {"extract --convert, pictures",
         COMMAND("agevm", "extract", "game", "*.AGF", "--convert", "-o", "out")},
        {"extract --convert, all", COMMAND("agevm", "extract", "game", "--convert", "-o", "out")},
        {"pack", COMMAND("agevm", "pack", "sources", "-o", "out")},
        {"text export", COMMAND("agevm", "text", "export", "game", "-o", "out")},
        {"disasm", COMMAND("agevm", "disasm", "scripts", "-o", "out")},
        {"10 late-game saves",
         COMMAND("agevm", "run", "LATE", "0=10", "--game", "game", "--save-dir", "out")},
        {"10 states, saved and loaded", COMMAND("agevm", "start", "game", "--scene", "LATE", "--headless",
                                                "--input", "states.txt", "--save-dir", "out")},
        {"the tour's frames in a window", COMMAND("window_frames", "game", TOUR)},
    };
    char *windows_build = count == 2 ? age_path_resolve(words[1]) : NULL;
    if (!windows_build) {
        fputs("usage: under_wine WINDOWS_BUILD\n", stderr);
        return EXIT_FAILURE;
    }
    bench_enter_scratch_folder();
    write_game();
    write_input_files();
    /* The window's own code runs, but no display server's or sound card's. */
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    printf("Under Wine, with %d records and %d scenes\n", RECORDS, SCENES);
    for (size_t i = 0; i < AGE_COUNT_OF(tasks); i++)
        compare(&tasks[i], windows_build);
    free(windows_build);
    return 0;
}
