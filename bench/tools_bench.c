/* The tools on a game of retail size, as somebody at a terminal runs them. Each is timed once, beside a plain
 * command that does the part of the work which cannot be avoided. None may leave the terminal unchanged for a
 * second. An argument multiplies the game's counts, and takes as many times longer. */
#include <math.h>
#include <png.h>
#include <stdio.h>

#include "base/file.h"
#include "base/output_file.h"
#include "base/wildcard.h"
#include "bench.h"
#include "command.h"
#include "formats/png.h"
#include "retail_game.h"

#define RUN_SCENE "SC0000", "0x3f3c=3", "--game", "game", "--boot" /* the longest event of the corpus */
#define PICTURES "X00[0-7]?.AGF"

enum {
    MOVIES = 3,
    MOVIE_SIZE = 250 << 20,
    VOICES = 2500,
    VOICE_SIZE = 100 << 10,
    EXPLORED_RUNS = 200,
    SAMPLED_PICTURES = 10, /* one in so many is given to libpng */
};

static double longest_silence;
static const char *most_silent;

static double time_peer(const char **command)
{
    return bench_watch(command).seconds;
}

static void time_tool(const char *name, const char **command, const char *peer_name, double peer)
{
    BenchWatch watch = bench_watch(command);
    bench_report((BenchResult){name, watch.seconds, peer_name, peer});
    if (watch.longest_silence > longest_silence) {
        longest_silence = watch.longest_silence;
        most_silent = name;
    }
}

/* A gigabyte, in a few large files and many small ones. */
static void write_large_sources(void)
{
    AgeBuffer noise = {0};
    for (uint32_t random = 1; noise.size < MOVIE_SIZE;)
        age_buffer_put_u32(&noise, random = random * 1664525 + 1013904223);
    bench_write("large/SYSTEM4.age", "exit\n");
    for (int i = 0; i < MOVIES + VOICES; i++) {
        AgeError error;
        char *path = age_format("large/F%04d.DAT", i);
        bench_require(
            age_file_write(path, (AgeBytes){noise.data, i < MOVIES ? MOVIE_SIZE : VOICE_SIZE}, &error),
            &error);
        free(path);
    }
    age_buffer_free(&noise);
}

static void time_archives(void)
{
    write_large_sources();
    bench_run(COMMAND("sync", "-f", "."));
    double copying = bench_time_command(2, COMMAND("cp", "-r", "--reflink=never", "large", "copy"), "copy");
    age_folder_remove("copy");
    time_tool("pack a gigabyte", COMMAND(AGEVM, "pack", "large", "-o", "packed"), "cp", copying);
    age_folder_remove("large");
    const char **extracting = COMMAND(AGEVM, "extract", "packed", "-o", "extracted");
    time_tool("extract it", extracting, "cp", copying);
    time_tool("extract it over itself", extracting, "cp", copying);
    age_folder_remove("extracted");
    age_folder_remove("packed");
    bench_run(COMMAND("sync", "-f", ".")); /* or what follows would wait for the disk */
}

/* What libpng's defaults would take to write the folder's pictures again, on one core. */
static double time_libpng(const char *folder)
{
    AgeError error;
    AgeStringList paths = {0};
    double seconds = 0;
    age_folder_match(folder, "*.png", &paths);
    for (size_t i = 0; i < paths.count; i += SAMPLED_PICTURES) {
        AgeImage image;
        bench_require(age_png_read_file(paths.items[i], &image, &error), &error);
        png_image png = {.version = PNG_IMAGE_VERSION,
                         .width = (png_uint_32)image.width,
                         .height = (png_uint_32)image.height,
                         .format = PNG_FORMAT_BGRA};
        double start = bench_seconds();
        png_image_write_to_file(&png, "peer.png", 0, image.pixels, 0, NULL);
        seconds += (bench_seconds() - start) * (double)AGE_MIN(paths.count - i, SAMPLED_PICTURES);
        age_image_free(&image);
    }
    age_string_list_free(&paths);
    return seconds;
}

static void time_pictures(void)
{
    BenchWatch watch =
        bench_watch(COMMAND(AGEVM, "extract", "game", PICTURES, "--convert", "-o", "pictures"));
    bench_report((BenchResult){"extract --convert of pictures", watch.seconds, "libpng alone",
                               time_libpng("pictures"), 0.5});
    bench_write("pictures/SYSTEM4.age", "exit\n");
    time_tool("pack them again", COMMAND(AGEVM, "pack", "pictures", "-o", "packed"), "extracting",
              watch.seconds);
}

static void time_scripts(void)
{
    double copying = time_peer(COMMAND(AGEVM, "extract", "game", "*.BIN", "-o", "scripts"));
    time_tool("extract --convert of all scripts",
              COMMAND(AGEVM, "extract", "game", "*.BIN", "--convert", "-o", "sources"), "extract", copying);
    time_tool("that, --structured",
              COMMAND(AGEVM, "extract", "game", "*.BIN", "--convert", "--structured", "-o", "structured"),
              "extract", copying);
    time_tool("check", COMMAND(AGEVM, "check", "game"), "extract", copying);
    time_tool("xref", COMMAND(AGEVM, "xref", "game", "0x3f3c"), "extract", copying);
    time_tool("table export", COMMAND(AGEVM, "table", "export", "game", "-o", "tables"), "extract", copying);
    time_tool("text export", COMMAND(AGEVM, "text", "export", "game", "-o", "english/text"), "extract",
              copying);
    retail_game_translate("english/text", "english/text", RETAIL_ENGLISH);
    time_tool("text check", COMMAND(AGEVM, "text", "check", "game", "english/text"), "extract", copying);
    time_tool("text import", COMMAND(AGEVM, "text", "import", "game", "english/text", "-o", "compiled"),
              "extract", copying);
    time_tool("text update", COMMAND(AGEVM, "text", "update", "game", "english/text"), "extract", copying);
    time_tool("bake", COMMAND(AGEVM, "bake", "game", "--patch", "english", "-o", "baked"), "extract",
              copying);
}

static void time_debugger(const char *name, const char *commands, double running)
{
    bench_write("commands", commands);
    const char **debugging = COMMAND("sh", "-c", "exec \"$@\" <commands", "sh", AGEVM, "debug", RUN_SCENE);
    bench_report((BenchResult){name, bench_time_command(3, debugging, "none"), "run", running});
}

static void time_scene(void)
{
    double running = bench_time_command(3, COMMAND(AGEVM, "run", RUN_SCENE), "none");
    time_debugger("debug: to the prompt", "quit\n", running);
    time_debugger("  continue to the end", "continue\n", running);
    time_debugger("  with a condition at every mov", "break op mov if g[9] == 77\ncontinue\n", running);
    time_debugger("  with a watchpoint", "watch g[9]\ncontinue\n", running);
    time_debugger("  and reverse-continue to the start", "continue\nwatch g[9]\nreverse-continue\n", running);
    time_tool("explore, in 200 runs",
              COMMAND(AGEVM, "explore", "SC0000", "--game", "game", "--boot", "--max-runs", "200"),
              "200 of run", EXPLORED_RUNS * running);
}

/* On the stand-in itself, whose 1,517 events are enough. */
static void time_deep_check(void)
{
    const char *game = getenv("AGEVM_GAME");
    double sweeping = time_peer(COMMAND(AGEVM, "sweep", game, "--boot", "--events"));
    time_tool("check --deep", COMMAND(AGEVM, "check", game, "--deep"), "sweep", sweeping);
}

int main(int argc, char **argv)
{
    if (!retail_game_is_at_hand("The tools"))
        return EXIT_SUCCESS;
    int64_t size = argc > 1 ? strtol(argv[1], NULL, 10) : 1;
    bench_enter_scratch_folder();
    retail_game_write("game", (int)AGE_CLAMP(size, 1, 10));
    time_archives();
    time_pictures();
    time_scripts();
    time_scene();
    time_deep_check();
    printf("The terminal stood still for longest in: %s\n", most_silent);
    bench_report((BenchResult){"  for", longest_silence, "a second", 1, 1});
    return EXIT_SUCCESS;
}
