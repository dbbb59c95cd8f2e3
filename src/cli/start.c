/* The commands that play a game: `start`, `demo` and `library`. */
#include <time.h>

#include "app/game_search.h"
#include "app/library.h"
#include "app/options.h"
#include "base/file.h"
#include "cli/commands.h"
#include "cli/game_options.h"
#include "cli/output.h"
#include "cli/playthrough.h"
#include "cli/run_messages.h"
#include "cli/run_options.h"
#include "cli/trace_options.h"
#include "machine/storage.h"
#include "platform/system.h"

static const CliOption options[] = {
    {"headless", NULL, "no window or sound: play the input file as fast as possible, then quit"},
    {"input", "FILE", "take the player's actions from this file", .role = CLI_READS_FILE},
    {"record", "FILE", "write the player's actions to this file", .role = CLI_WRITES_FILE},
    {"print-text", NULL, "write each page of text to standard output"},
    {"fullscreen", NULL, "fill the screen, as Alt+Enter does; the game remembers it"},
    {"windowed", NULL, "play in a window; the game remembers it"},
    {"font", "FILE", "draw all text in this font", .role = CLI_READS_FILE},
    {"scene", "SCRIPT", "skip the title screen, and play just this scene", .role = CLI_READS_FILE},
    {0},
};

typedef struct Play {
    const CliArgs *args;
    bool headless;
    AgeInputFile input;
    AgeGame *game;
    CliTrace *trace;
    char *default_save_dir;
    AgeSession *session;
    int32_t scene;
    AgeGlobals seeds;
    CliWindow window;
} Play;

enum {
    LEVELS_SEARCHED = 2 /* below a folder that is no game */
};

static bool make_session(Play *play, AgeError *error)
{
    AgeMachineOptions machine = cli_fixed_machine_options();
    machine.pixels = true; /* a save has a thumbnail even if nobody is looking */
    machine.samples = !play->headless;
    machine.font_file = cli_value(play->args, "font", NULL);
    machine.engine.skip_logos = cli_has(play->args, "scene");
    if (!play->headless && !cli_has(play->args, "input")) {
        machine.engine.random_seed = (uint32_t)time(NULL);
        machine.engine.date = age_local_date_ms();
    }
    int32_t scale = 1;
    if (!cli_read_machine_options(play->args, &play->input, &machine, error) ||
        !cli_read_render_scale(play->args, &scale, error))
        return false;
    if (!machine.save_dir && !play->headless) {
        machine.save_dir = play->default_save_dir = age_storage_default_folder(play->game, error);
        if (!machine.save_dir)
            return false;
    }
    play->trace = cli_trace_open(play->args, play->game, error);
    if (!play->trace)
        return false;
    machine.sink = cli_warnings_sink();
    machine.confirms_quick_loads = !play->headless && !cli_has(play->args, "input");
    play->session = age_session_new(play->game, &machine, error);
    if (!play->session)
        return false;
    age_session_observe(play->session, (AgeObserver){play->trace, cli_trace_sink(play->trace)});
    if (play->headless)
        age_session_set_render_scale(play->session, scale);
    return true;
}

static bool read_scene_and_seeds(Play *play, size_t first_seed, AgeError *error)
{
    const char *scene = cli_value(play->args, "scene", NULL);
    if (scene && !age_game_resolve_script(play->game, scene, &play->scene, error))
        return false;
    const AgeSourceMap *source = scene ? age_game_source_map(play->game, play->scene) : NULL;
    return cli_read_seeds(play->args, first_seed, age_session_machine(play->session),
                          source ? &source->symbols : NULL, &play->seeds, error) &&
           cli_read_event(play->args, play->game, play->scene, &play->seeds, error);
}

static bool start_script(Play *play, AgeError *error)
{
    AgeEngine *engine = age_session_machine(play->session)->engine;
    if (cli_has(play->args, "windowed"))
        engine->settings.screen_mode = 1;
    else if (cli_has(play->args, "fullscreen"))
        engine->settings.screen_mode = 0;
    AgeRunOptions run = {cli_has(play->args, "input") ? &play->input : NULL, .live = true};
    if (cli_has(play->args, "scene")) {
        age_session_set_play(play->session, &run);
        return age_session_boot_into_scene(play->session, play->scene, &play->seeds, error);
    }
    age_globals_apply(&play->seeds, &engine->vm);
    age_session_start(play->session, AGE_ROOT_SCRIPT, &run);
    return true;
}

/* The recording starts last, so that a game that fails to come up does not cost an older one. */
static bool attach_front_end(Play *play, AgeError *error)
{
    age_session_enable_rewind(play->session, AGE_DEFAULT_REWIND_BUDGET);
    cli_report_play(play->session, cli_has(play->args, "print-text"));
    bool is_trial = cli_has(play->args, "input") || cli_has(play->args, "scene");
    AgeAttachMode mode = is_trial ? AGE_ATTACH_TRIAL : AGE_ATTACH_PLAYED;
    if (!play->headless && !cli_window_open(&play->window, play->args, play->session, mode, error))
        return false;
    const char *recording = cli_value(play->args, "record", NULL);
    return !recording || age_session_record(play->session, recording, error);
}

static CliStatus unless_failed(CliStatus status, bool done, const AgeError *error)
{
    return done ? status : cli_bad_input(error);
}

static void warn_of_profile(Play *play)
{
    const AgeStorage *storage = age_session_machine(play->session)->storage;
    AGE_EACH (warning, age_storage_warnings(storage))
        cli_window_warn(&play->window, *warning);
    if (play->input.header.has_profile && play->input.header.profile != age_storage_digest(storage))
        cli_report(
            CLI_OK,
            "warning: %s was recorded from another profile or other settings, and may play differently",
            play->input.name);
}

static CliStatus run_game(Play *play)
{
    AgeMachine *machine = age_session_machine(play->session);
    warn_of_profile(play);
    CliStatus status = cli_play_through(play->session, &play->window);
    cli_window_close(&play->window);
    age_session_finish(play->session);
    AgeError error;
    status = unless_failed(status, age_session_stop_recording(play->session, &error), &error);
    status = unless_failed(status, age_storage_close(machine->storage, &error), &error);
    return unless_failed(status, cli_save_state(play->args, machine, true, &error), &error);
}

static CliStatus release(Play *play, CliStatus status)
{
    AgeError error;
    cli_window_close(&play->window);
    age_session_free(play->session);
    status = unless_failed(status, cli_trace_close(play->trace, &error), &error);
    age_globals_free(&play->seeds);
    age_game_free(play->game);
    age_input_file_free(&play->input);
    free(play->default_save_dir);
    return status;
}

static CliStatus play_game(const CliArgs *args, const char *path, size_t first_seed)
{
    AgeError error;
    Play play = {.args = args, .headless = cli_has(args, "headless")};
    const char *input = cli_value(args, "input", NULL);
    play.game = cli_open_game(args, path, &error);
    bool ready = play.game && age_game_script(play.game, AGE_ROOT_SCRIPT, &error) &&
                 (!input || age_input_file_read(input, &play.input, &error)) && make_session(&play, &error) &&
                 read_scene_and_seeds(&play, first_seed, &error);
    if (ready && !start_script(&play, &error))
        return release(&play, cli_report(CLI_FAILED, "%s", error.message));
    ready = ready && attach_front_end(&play, &error);
    return release(&play, ready ? run_game(&play) : cli_bad_input(&error));
}

static void add_option(CliArgs *args, const char *name, const char *value)
{
    age_array_push(&args->options, (CliGivenOption){name, value});
    if (cli_has(args, "record") && strcmp(name, "font") != 0)
        cli_report(CLI_OK, "warning: your settings add --%s %s, which a replay needs too", name, value);
}

/* Adds what the player has set in the library, wherever the command line is silent. */
static void add_settings(CliArgs *args, AgePreferences *preferences, const char *path)
{
    char *demo = cli_find_demo();
    AgeLibrary library = age_library_read(preferences, demo);
    const AgeLibraryGame *entry = age_library_find(&library, path);
    const char *section = entry ? entry->section : AGE_SETTINGS_SECTION;
    const char *font = age_option_text(preferences, section, "font");
    if (font && !cli_has(args, "font"))
        add_option(args, "font", font);

    AgeGameOptions stored;
    AgeError too_many;
    age_options_for_game(preferences, section, &stored, &too_many);
    if (stored.encoding && !cli_has(args, "encoding"))
        add_option(args, "encoding", stored.encoding);
    size_t patches = cli_has(args, "patch") ? 0 : stored.patch_folder_count;
    for (size_t i = 0; i < patches; i++)
        add_option(args, "patch", stored.patch_folders[i]);
    age_library_free(&library);
    free(demo);
}

/* A run from an input file must not depend on who starts it, so only live play uses the settings. */
static CliStatus play_with_settings(const CliArgs *given, const char *path, size_t first_seed)
{
    if (cli_has(given, "headless") || cli_has(given, "input"))
        return play_game(given, path, first_seed);
    CliArgs args = {given->operands, .guard = given->guard};
    AGE_EACH (option, &given->options)
        age_array_push(&args.options, *option);
    AgeError unread; /* the window tells of it */
    AgePreferences preferences;
    char *folder = age_user_data_folder(&unread);
    age_preferences_open(&preferences, folder, &unread);
    add_settings(&args, &preferences, path);
    CliStatus status = play_game(&args, path, first_seed);
    age_preferences_free(&preferences);
    age_array_free(&args.options);
    free(folder);
    return status;
}

static CliStatus list_games(const char *path, const AgeStringList *games)
{
    cli_report(CLI_OK, "%s holds %zu games; name one of them:", path, games->count);
    AGE_EACH (game, games)
        cli_report(CLI_OK, "  %s", *game);
    return CLI_BAD_INPUT;
}

/* Where no game is found and there is no better advice, opening the path says what it lacks. */
static CliStatus run_start(const CliArgs *args)
{
    const char *path = args->operands.items[0];
    if (age_is_game(path))
        return play_with_settings(args, path, 1);
    AgeGameSearch search = age_game_search_begin(path, LEVELS_SEARCHED);
    while (age_game_search_step(&search))
        continue;
    CliStatus status;
    if (search.games.count > 1)
        status = list_games(path, &search.games);
    else if (search.games.count == 1)
        status = play_with_settings(args, search.games.items[0], 1);
    else if (search.advice >= AGE_LABEL_IS_INSTALLER && search.advice < AGE_LABEL_NO_GAME_HERE)
        status = cli_report(CLI_BAD_INPUT, "%s: %s", path, age_label_text(search.advice, AGE_ENGLISH));
    else
        status = play_game(args, path, 1);
    age_game_search_free(&search);
    return status;
}

static CliStatus run_demo(const CliArgs *args)
{
    char *path = cli_find_demo();
    CliStatus status = path ? play_with_settings(args, path, 0)
                            : cli_report(CLI_BAD_INPUT, "the demo is not installed; `make` packs it");
    free(path);
    return status;
}

static bool show_library(const char *path, AgeError *error)
{
    CliWindow window = {0};
    if (!cli_window_open_library(&window, path, error))
        return false;
    cli_run_library(&window);
    cli_window_close(&window);
    return true;
}

static CliStatus run_library(const CliArgs *args)
{
    AgeError error;
    const char *path = args->operands.count > 0 ? args->operands.items[0] : NULL;
    return unless_failed(CLI_OK, show_library(path, &error), &error);
}

bool cli_open_desktop(AgeError *error)
{
    char *own_folder = age_find_near_program(".", ".");
    bool has_opened = show_library(own_folder && age_is_game(own_folder) ? own_folder : NULL, error);
    free(own_folder);
    return has_opened;
}

const CliCommand cli_library_command = {
    .name = "library",
    .operands = "[PATH]",
    .summary = "choose, add and set up games in a window",
    .details =
        "`agevm` alone does the same where there is a display. PATH is a game, any file in its folder, or a\n"
        "folder to search; what is found is added, and one game alone is opened. Errors appear in the "
        "window.\n",
    .example = "agevm library ~/.wine",
    .max_operands = 1,
    .run = run_library,
};

const CliCommand cli_start_command = {
    .name = "start",
    .operands = "GAME [ADDR=VALUE...]",
    .summary = "play a game",
    .details =
        "`agevm GAME` does the same. GAME is its folder, any file in it, or the folder above. Esc opens\n"
        "the menu; F5 is quick save, F9 quick load, and F7 goes back a page. docs/playing.md has all the\n"
        "controls, and docs/starting.md the syntax of input files.\n",
    .example = "agevm start my-game --record session.txt",
    .options = {options, cli_event_options, cli_window_options, cli_game_options, cli_machine_options,
                cli_save_state_options, cli_trace_options},
    .min_operands = 1,
    .max_operands = CLI_ANY_NUMBER,
    .run = run_start,
};

const CliCommand cli_demo_command = {
    .name = "demo",
    .operands = "[ADDR=VALUE...]",
    .summary = "play the game that comes with agevm",
    .details = "This is `start` on the bundled game.\n",
    .example = "agevm demo --headless --input demo/play/tour.txt --print-text",
    .options = {options, cli_event_options, cli_window_options, cli_game_options, cli_machine_options,
                cli_save_state_options, cli_trace_options},
    .max_operands = CLI_ANY_NUMBER,
    .run = run_demo,
};
