#include "cli/run_options.h"

#include <inttypes.h>
#include <string.h>
#include <time.h>

#include "base/file.h"
#include "cli/game_options.h"
#include "model/fixed_start.h"
#include "platform/libc.h"
#include "platform/threads.h"
#include "session/scene_events.h"
#include "session/seeds.h"
#include "session/state_file.h"

enum {
    MAX_JOBS = 1024
};

const CliOption cli_machine_options[] = {
    {"gfx-model", "MODEL", "how graphics opcodes are read: native (the default) or slots"},
    {"random-seed", "N", "the seed of the game's random numbers"},
    {"date", "DATE", "the date at the start, such as 2010-04-23 or 2010-04-23T12:00:00"},
    {"save-dir", "DIR", "the folder of saves, profile and settings"},
    {"symbols", "FILE", "an .age file that names globals", .role = CLI_READS_FILE},
    {0},
};

const CliOption cli_event_options[] = {
    {"event", "N", "play this event of the scene; `sweep --events` lists them"},
    {0},
};

const CliOption cli_save_state_options[] = {
    {"save-state", "FILE", "write the globals as JSON, however the run ends", .role = CLI_WRITES_FILE},
    {0},
};

AgeMachineOptions cli_fixed_machine_options(void)
{
    return (AgeMachineOptions){.engine = {.random_seed = AGE_FIXED_RANDOM_SEED, .date = AGE_FIXED_DATE}};
}

static bool read_gfx_model(const char *name, AgeGfxModel *model, AgeError *error)
{
    if (strcasecmp(name, "native") != 0 && strcasecmp(name, "slots") != 0)
        return age_fail(error, "--gfx-model must be native or slots, not \"%s\"", name);
    *model = strcasecmp(name, "slots") == 0 ? AGE_GFX_SLOTS : AGE_GFX_NATIVE;
    return true;
}

static bool read_date(const char *text, AgeDate *date, AgeError *error)
{
    struct tm calendar = {0};
    const char *end = strptime(text, strchr(text, 'T') ? AGE_INPUT_DATE_FORMAT : "%Y-%m-%d", &calendar);
    if (!end || *end)
        return age_fail(error, "--date must look like 2010-04-23 or 2010-04-23T12:00:00, not \"%s\"", text);
    *date = (AgeDate)timegm(&calendar) * 1000;
    return true;
}

bool cli_read_machine_options(const CliArgs *args, const AgeInputFile *input, AgeMachineOptions *options,
                              AgeError *error)
{
    AgeEngineOptions *engine = &options->engine;
    if (input && input->header.has_date)
        engine->date = input->header.date;
    int64_t seed = input && input->header.has_random_seed ? input->header.random_seed : engine->random_seed;
    if (!cli_integer(args, "random-seed", INT32_MIN, UINT32_MAX, &seed, error))
        return false;
    engine->random_seed = (uint32_t)seed;
    options->save_dir = cli_value(args, "save-dir", options->save_dir);
    return read_gfx_model(cli_value(args, "gfx-model", "native"), &engine->gfx_model, error) &&
           (!cli_has(args, "date") || read_date(cli_value(args, "date", NULL), &engine->date, error));
}

bool cli_read_render_scale(const CliArgs *args, int32_t *scale, AgeError *error)
{
    int64_t value = *scale;
    bool ok = cli_integer(args, "render-scale", 1, AGE_MAX_RENDER_SCALE, &value, error);
    *scale = (int32_t)value;
    return ok;
}

bool cli_read_jobs(const CliArgs *args, int *threads, AgeError *error)
{
    int64_t jobs = age_core_count();
    bool ok = cli_integer(args, "jobs", 1, MAX_JOBS, &jobs, error);
    *threads = (int)jobs;
    return ok;
}

bool cli_is_seed(const char *operand)
{
    return strchr(operand, '=') && !age_is_file(operand);
}

bool cli_read_seeds(const CliArgs *args, size_t first, const AgeMachine *machine, const AgeSymbols *symbols,
                    AgeGlobals *seeds, AgeError *error)
{
    AgeSymbols given = {0};
    bool ok = cli_read_symbols(args, &given, error);
    if (cli_has(args, "symbols"))
        symbols = &given;
    for (size_t i = first; ok && i < args->operands.count; i++)
        ok = age_seed_parse(args->operands.items[i], symbols, machine->engine->info->codepage, seeds, error);
    age_symbols_free(&given);
    return ok && (age_globals_check(seeds, &machine->engine->vm, error) || age_fail_in(error, "bad seed"));
}

static bool fail_for_event(const AgeSceneEvents *events, int64_t number, AgeError *error)
{
    if (events->numbers.count == 0)
        return age_fail(error,
                        "--event: the script is not a scene with several events; leave the option out");
    AgeBuffer known = {0};
    AGE_EACH (event, &events->numbers)
        age_buffer_printf(&known, " %" PRId32, *event);
    age_fail(error, "--event: the scene has no event %" PRId64 ", only%s", number, age_buffer_text(&known));
    age_buffer_free(&known);
    return false;
}

bool cli_read_event(const CliArgs *args, AgeGame *game, int32_t script_id, AgeGlobals *seeds, AgeError *error)
{
    int64_t number = 0;
    if (!cli_has(args, "event"))
        return true;
    if (!cli_integer(args, "event", INT32_MIN, INT32_MAX, &number, error))
        return false;
    AgeSceneEvents events = age_find_scene_events(game, script_id);
    bool found = age_scene_has_event(&events, (int32_t)number) || fail_for_event(&events, number, error);
    if (found)
        age_array_push(seeds, age_event_seed(&events, (int32_t)number));
    age_array_free(&events.numbers);
    return found;
}

bool cli_save_state(const CliArgs *args, const AgeMachine *machine, bool booted, AgeError *error)
{
    const char *path = cli_value(args, "save-state", NULL);
    if (!path)
        return true;
    AgeStateFile state = {.booted = booted};
    bool written = age_globals_capture(&state.globals, &machine->engine->vm, error) &&
                   age_state_file_write(path, machine->engine->info->codepage, &state, error);
    age_globals_free(&state.globals);
    return written;
}
