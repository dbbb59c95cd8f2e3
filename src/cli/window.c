#include "cli/window.h"

#include "cli/output.h"

const CliOption cli_window_options[] = {
    {"scale", "HOW", "smooth (the default), whole for sharp whole multiples, or such a multiple: 2"},
    {0},
};

#if AGEVM_HAS_PLAYER

#include <strings.h>

#include "base/parse.h"
#include "player/player.h"

enum {
    MAX_ZOOM = 16
};

static void print_lines(const char *message)
{
    char *copy = age_strdup(message), *rest = copy;
    for (const char *line; (line = strsep(&rest, "\n"));)
        cli_report(CLI_OK, "%s", line);
    free(copy);
}

static bool read_scale(const char *word, AgePlayerOptions *options, AgeError *error)
{
    int64_t zoom = 1;
    bool smooth = strcasecmp(word, "smooth") == 0;
    if (!smooth && strcasecmp(word, "whole") != 0 && !age_parse_integer(word, 1, MAX_ZOOM, &zoom))
        return age_fail(error, "--scale takes smooth, whole or a number from 1 to %d, not \"%s\"", MAX_ZOOM,
                        word);
    options->scaling = smooth ? AGE_SCALE_SMOOTH : AGE_SCALE_WHOLE;
    options->zoom = (int32_t)zoom;
    return true;
}

CliWindow *cli_window_open(const CliArgs *args, AgeMachine *machine, CliWindowSetup setup, AgeError *error)
{
    AgePlayerOptions options = {
        .playback = setup.playback,
        .recorder = setup.recorder,
        .rewind = setup.rewind,
        .shows_errors = setup.shows_errors,
        .report = print_lines,
    };
    return read_scale(cli_value(args, "scale", "smooth"), &options, error)
               ? age_player_open(machine, &options, error)
               : NULL;
}

void cli_window_close(CliWindow *window)
{
    if (window)
        age_player_close(window);
}

AgePlaybackStatus cli_window_step(CliWindow *window, AgeError *error)
{
    return age_player_step(window, error);
}

void cli_window_refresh(CliWindow *window)
{
    age_player_refresh(window);
}

void cli_window_warn(CliWindow *window, const char *message)
{
    cli_report(CLI_OK, "warning: %s", message);
    if (window)
        age_player_notify(window, message);
}

#else

CliWindow *cli_window_open(const CliArgs *args, AgeMachine *machine, CliWindowSetup setup, AgeError *error)
{
    (void)args, (void)machine, (void)setup;
    age_fail(error, "this agevm was built without a window (AGEVM_PLAYER=OFF); use --headless");
    return NULL;
}

void cli_window_close(CliWindow *window)
{
    (void)window;
}

AgePlaybackStatus cli_window_step(CliWindow *window, AgeError *error)
{
    (void)window, (void)error;
    return AGE_PLAYBACK_QUIT;
}

void cli_window_refresh(CliWindow *window)
{
    (void)window;
}

void cli_window_warn(CliWindow *window, const char *message)
{
    (void)window;
    cli_report(CLI_OK, "warning: %s", message);
}

#endif
