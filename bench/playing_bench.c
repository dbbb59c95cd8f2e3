/* All that a player does in a retail game, late in its story, through the public library and in the window.
 * The figure for each step is its longest frame, which is how long the player sees nothing move. The
 * library's is in real time, with the waits for the disk. The window sleeps, so there it is in processor
 * time.
 */
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "agevm/agevm.h"
#include "bench.h"
#include "command.h"
#include "game/patches/patches.h"
#include "platform/files.h"
#include "player/player.h"
#include "retail_game.h"

#define GAME "game"
#define TRANSLATION "game/patch/text"
#define SAVES "saves"
#define LATE_SAVES "late-saves" /* each round plays on a copy */
#define PATIENCE_SECONDS 0.1

enum {
    FRAME_MS = 16,
    HELD_MS = 80,
    FILE_CHECK_MS = 16 * FRAME_MS,
    MAX_WAIT_MS = 60000,
    SLOTS = 300,
    STATES = 100,
    ROUNDS = 3,

    /* The stand-in's New Game plays the scene and event that these globals name. */
    SCENE_GLOBAL = 0xf8fa9,
    EVENT_GLOBAL = 0x3f3c,
    OPENING_SCENE = 0x73,
    LONG_EVENT = 3,

    /* A late game: a quarter of these saved cells, which the corpus's scripts leave alone, hold a number. */
    FIRST_LATE_CELL = 0x20000,
    END_OF_LATE_CELLS = 0xd0000,
};

typedef enum Ending {
    AFTER_TIME,
    AT_PAGE, /* the step goes on until a page waits */
} Ending;

typedef struct Step {
    const char *name;  /* NULL for one that only leads to the next */
    const char *input; /* lines of an input file, OPEN or CLOSE */
    int ms;
    Ending ending;
} Step;

#define OPEN "(open the game)"
#define CLOSE "(close the game)"
#define CLICK(place) "move " place "\npress left"

/* clang-format off */
#define TO_THE_TITLE {"start, up to the title", OPEN, 2500}
#define NEXT_PAGE {NULL, CLICK("600 300"), 100, AT_PAGE}
#define LEAVE_SCREEN {NULL, "press right", 300, AT_PAGE}

static const Step steps[] = {
    TO_THE_TITLE,
    {"open the load screen",   CLICK("1070 480"), 800},
    {"turn its page",          "wheel -1", 400},
    {NULL,                     "wheel 1", 400},
    {"load a slot",            CLICK("600 90"), 300, AT_PAGE},
    {"turn a page",            CLICK("600 300"), 100, AT_PAGE},
    {"open the save screen",   CLICK("1220 440"), 800},
    {"save over a slot",       CLICK("600 90"), 800},
    LEAVE_SCREEN,
    {"quick save",             "menu quick-save", 100},
    NEXT_PAGE,
    {"quick load",             "menu quick-load", 100, AT_PAGE},
    {"save a state",           "menu save-state 7", 100},
    {"load a state",           "menu load-state 50", 100, AT_PAGE},
    {"Skip",                   "menu skip", 2000},
    {NULL,                     "menu skip", 100, AT_PAGE},
    {"rewind",                 "menu rewind", 100},
    {"jump 50 pages back",     "menu jump 50", 100, AT_PAGE},
    {"close the game",         CLOSE},
    {NULL,                     OPEN},
    {"Continue",               "menu continue", 100, AT_PAGE},
};
/* clang-format on */

/* One of the two ways to play. `frame` lets a frame's time pass, and returns whether a page waits. */
typedef struct Play Play;
typedef struct FrontEnd {
    double (*clock)(void);
    void (*open)(Play *play);
    void (*close)(Play *play);
    void (*input)(Play *play, const char *lines);
    bool (*frame)(Play *play);
} FrontEnd;

struct Play {
    const FrontEnd *front_end;
    AgeGame *game;
    AgeInstance *instance;
    AgeSession *session;
    AgePlayer *player;
    int64_t ms;     /* of play so far */
    double seconds; /* that the frames of the last step took */
    AgeError error;
};

/* ---- The library ---- */

static void open_library(Play *play)
{
    AgeInstanceOptions *options = age_instance_options_new();
    age_instance_options_set_pixels(options, true);
    age_instance_options_set_samples(options, true);
    age_instance_options_set_rewind(options, true);
    age_instance_options_set_save_dir(options, SAVES);
    play->instance = age_instance_new(play->game, options, &play->error);
    bench_require(play->instance && age_instance_start(play->instance, NULL, &play->error), &play->error);
    age_instance_options_free(options);
}

static void close_library(Play *play)
{
    bench_require(age_instance_autosave(play->instance, &play->error), &play->error);
    age_instance_free(play->instance);
}

static void give_library_input(Play *play, const char *lines)
{
    bench_require(age_instance_input(play->instance, lines, &play->error), &play->error);
}

static bool run_library_frame(Play *play)
{
    int16_t samples[2 * FRAME_MS * AGE_MAX_FRAMES_PER_MS];
    AgeStatus status = age_instance_advance(play->instance, FRAME_MS);
    age_instance_frame(play->instance);
    age_instance_sound(play->instance, samples, AGE_COUNT_OF(samples) / 2);
    play->ms += FRAME_MS;
    bench_require(age_instance_autosave_if_due(play->instance, play->ms, &play->error), &play->error);
    if (play->ms % FILE_CHECK_MS == 0)
        bench_require(age_instance_check_files(play->instance, &play->error), &play->error);
    return status == AGE_STATUS_PAGE_WAITS;
}

static const FrontEnd library = {
    bench_seconds, open_library, close_library, give_library_input, run_library_frame,
};

/* ---- The window ---- */

static double processor_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

static void open_window(Play *play)
{
    AgeMachineOptions options = {.pixels = true, .samples = true, .save_dir = SAVES};
    play->session = age_session_new(play->game, &options, &play->error);
    bench_require(play->session, &play->error);
    age_session_start(play->session, AGE_ROOT_SCRIPT, &(AgeRunOptions){.live = true});
    age_session_enable_rewind(play->session, AGE_DEFAULT_REWIND_BUDGET);
    play->player = age_player_open(&(AgePlayerOptions){.session = play->session, .mode = AGE_ATTACH_PLAYED},
                                   &play->error);
    bench_require(play->player, &play->error);
}

static void close_window(Play *play)
{
    age_player_close(play->player);
    age_session_free(play->session);
}

static void give_window_input(Play *play, const char *lines)
{
    AgeInputFile file = {0};
    bench_require(age_input_file_parse("input", age_bytes_of_text(lines), &file, &play->error), &play->error);
    AGE_EACH (action, &file.actions)
        bench_require(age_session_act(play->session, action, &play->error), &play->error);
    age_input_file_free(&file);
}

static bool run_window_frame(Play *play)
{
    AgeTime before = age_session_now(play->session);
    bench_require(age_player_step(play->player, &play->error) == AGE_SESSION_RUNNING,
                  &(AgeError){"the game has stopped"});
    play->ms += age_session_now(play->session) - before;
    return age_session_view(play->session).page_waits;
}

static const FrontEnd window = {
    processor_seconds, open_window, close_window, give_window_input, run_window_frame,
};

/* ---- Playing ---- */

static void close_game(Play *play)
{
    play->front_end->close(play);
    age_game_free(play->game);
}

static void open_game(Play *play)
{
    play->game = age_game_open(GAME, NULL, &play->error);
    bench_require(play->game, &play->error);
    play->front_end->open(play);
}

/* Returns the seconds of the longest frame. The first frame includes the step's input. */
static double take_step(Play *play, const Step *step)
{
    const FrontEnd *front_end = play->front_end;
    double frame_start = front_end->clock(), longest = 0;
    if (strcmp(step->input, CLOSE) == 0) {
        close_game(play);
        return front_end->clock() - frame_start;
    }
    if (strcmp(step->input, OPEN) == 0)
        open_game(play);
    else
        front_end->input(play, step->input);
    play->seconds = 0;
    bool is_held = strstr(step->input, "press");
    for (int64_t start = play->ms;;) {
        bool page_waits = front_end->frame(play);
        double spent = front_end->clock() - frame_start;
        longest = fmax(longest, spent);
        play->seconds += spent;
        int64_t elapsed = play->ms - start;
        if (is_held && elapsed >= HELD_MS) {
            front_end->input(play, "release left\nrelease right");
            is_held = false;
        } else if (elapsed >= step->ms && (page_waits || step->ending == AFTER_TIME)) {
            return longest;
        }
        age_fail(&play->error, "no page came after \"%s\"", step->input);
        bench_require(elapsed < MAX_WAIT_MS, &play->error);
        frame_start = front_end->clock();
    }
}

static void copy_file(const char *from, const char *to_format, int number)
{
    char *to = age_format(to_format, number);
    bench_require(link(from, to) == 0 || errno == EEXIST, &(AgeError){"the game has not saved"});
    free(to);
}

/* Starts a new game, makes it a late one, and fills the save folder from it. */
static void write_late_saves(void)
{
    static const Step to_the_story[] = {{NULL, CLICK("1180 370"), 100, AT_PAGE}, NEXT_PAGE};
    static const Step saving[] = {
        {NULL, CLICK("1220 440"), 800},
        {NULL, CLICK("600 90"), 800},
        LEAVE_SCREEN,
        {NULL, "menu save-state 1"},
    };
    age_folder_remove(SAVES);
    age_folder_remove(LATE_SAVES);
    Play play = {&library};
    take_step(&play, &(Step)TO_THE_TITLE);
    age_instance_set_int(play.instance, SCENE_GLOBAL, OPENING_SCENE, &play.error);
    age_instance_set_int(play.instance, EVENT_GLOBAL, LONG_EVENT, &play.error);
    for (size_t i = 0; i < AGE_COUNT_OF(to_the_story); i++)
        take_step(&play, &to_the_story[i]);
    for (uint32_t cell = FIRST_LATE_CELL, random = 1; cell < END_OF_LATE_CELLS; cell++) {
        random = random * 1664525 + 1013904223;
        if (!(random & 0x30000000))
            age_instance_set_int(play.instance, cell, (int32_t)(random >> 12 & 0xffff), &play.error);
    }
    for (size_t i = 0; i < AGE_COUNT_OF(saving); i++)
        take_step(&play, &saving[i]);
    close_game(&play);
    for (int slot = 1; slot < SLOTS; slot++) {
        copy_file(SAVES "/SAVE00.DAT", SAVES "/SAVE%02d.DAT", slot);
        copy_file(SAVES "/SAVE00.STH", SAVES "/SAVE%02d.STH", slot);
    }
    for (int state = 2; state <= STATES; state++)
        copy_file(SAVES "/STATE001.AGS", SAVES "/STATE%03d.AGS", state);
    bench_run(COMMAND("mv", SAVES, LATE_SAVES));
}

/* One game and one front end. */
typedef struct Column {
    const char *heading;
    double longest[AGE_COUNT_OF(steps)];
    double skipping; /* the seconds of all frames under Skip */
} Column;

static Column measure(const char *heading, const FrontEnd *front_end, int rounds)
{
    Column column = {heading, .skipping = INFINITY};
    for (int round = 0; round < rounds; round++) {
        age_folder_remove(SAVES);
        bench_run(COMMAND("cp", "-al", LATE_SAVES, SAVES));
        Play play = {front_end};
        for (size_t i = 0; i < AGE_COUNT_OF(steps); i++) {
            column.longest[i] = fmin(take_step(&play, &steps[i]), round > 0 ? column.longest[i] : INFINITY);
            if (steps[i].name && strcmp(steps[i].name, "Skip") == 0)
                column.skipping = fmin(column.skipping, play.seconds);
        }
        close_game(&play);
    }
    return column;
}

static void report(const Column *columns, size_t count)
{
    double longest = 0;
    printf("%-26s", "The longest frame, in ms");
    for (const Column *column = columns; column < columns + count; column++)
        printf("%12s", column->heading);
    for (size_t i = 0; i < AGE_COUNT_OF(steps); i++) {
        if (!steps[i].name)
            continue;
        printf("\n  %-24s", steps[i].name);
        for (const Column *column = columns; column < columns + count; column++) {
            printf("%12.1f", column->longest[i] * 1000);
            longest = fmax(longest, column->longest[i]);
        }
    }
    puts("");
    bench_report((BenchResult){"the longest of all", longest, "100 ms", PATIENCE_SECONDS, 1});
}

/* What the window's Patches screen does between two frames, at the most. */
static double longest_review_step(void)
{
    AgeError error;
    AgeGame *game = age_game_open(GAME, NULL, &error);
    bench_require(game, &error);
    double start = bench_seconds(), longest = 0;
    AgePatchReview *review = age_patch_review_new(game);
    for (bool has_more = true; has_more;) {
        has_more = age_patch_review_step(review, &(size_t){0}, &(size_t){0});
        longest = fmax(longest, bench_seconds() - start);
        start = bench_seconds();
    }
    AgePatchFindings findings = age_patch_review_finish(review);
    longest = fmax(longest, bench_seconds() - start);
    age_patch_findings_free(&findings);
    age_game_free(game);
    return longest;
}

/* The window imports a file at a step too, and the program shows its progress. */
static void report_import(void)
{
    BenchWatch watch =
        bench_watch(COMMAND(AGEVM, "save", "import", GAME, LATE_SAVES, "--save-dir", "imported"));
    age_folder_remove("imported");
    bench_report((BenchResult){"save import, for each of 300 slots", watch.seconds / SLOTS, "100 ms",
                               PATIENCE_SECONDS, 1});
}

/* States belong to one version of the scripts, so the saves are made anew. */
static void translate(RetailLanguage language)
{
    retail_game_translate("exported", TRANSLATION, language);
    write_late_saves();
}

int main(void)
{
    if (!retail_game_is_at_hand("Playing"))
        return EXIT_SUCCESS;
    setenv("SDL_VIDEODRIVER", "dummy", false);
    setenv("SDL_AUDIODRIVER", "dummy", false);
    bench_enter_scratch_folder();
    retail_game_write(GAME, 1);
    write_late_saves();
    Column columns[5];
    columns[0] = measure("library", &library, ROUNDS);
    columns[1] = measure("window", &window, 1);
    bench_run(COMMAND(AGEVM, "text", "export", GAME, "-o", "exported"));
    translate(RETAIL_CHINESE);
    columns[2] = measure("Chinese", &library, ROUNDS);
    translate(RETAIL_ENGLISH);
    columns[3] = measure("English", &library, ROUNDS);
    retail_game_write(GAME, 10);
    columns[4] = measure("English x10", &library, ROUNDS);
    report(columns, AGE_COUNT_OF(columns));
    report_import();
    bench_report((BenchResult){"a step of the Patches screen, x10", longest_review_step(), "100 ms",
                               PATIENCE_SECONDS, 1});
    bench_report((BenchResult){"Skip in English, all frames", columns[3].skipping, "untranslated",
                               columns[0].skipping});
    return EXIT_SUCCESS;
}
