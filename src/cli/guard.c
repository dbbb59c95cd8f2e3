#include "cli/guard.h"

#include "base/file.h"
#include "cli/output.h"
#include "formats/file_name.h"
#include "formats/input_file.h"
#include "tools/output/transaction.h"

const CliOption cli_force_options[] = {
    {"force", NULL, "also replace files that agevm did not write, or that were changed since"},
    {0},
};

typedef AGE_ARRAY(const char *) Paths;

/* --state and --save-state may name one file, which then carries the globals from run to run. */
static bool is_updated_in_place(const CliArgs *args, const CliGivenOption *given)
{
    return strcmp(given->name, "state") == 0 &&
           age_is_same_file(given->value, cli_value(args, "save-state", ""));
}

/* Whatever may be the path of an input. The caller frees the list. */
static Paths inputs_of(const CliArgs *args)
{
    Paths paths = {0};
    AGE_EACH (operand, &args->operands)
        age_array_push(&paths, *operand);
    AGE_EACH (given, &args->options)
        if (given->role & CLI_READS_FILE && !is_updated_in_place(args, given))
            age_array_push(&paths, given->value);
    return paths;
}

/* An input file counts, for its screenshots. */
static bool writes_files(const CliArgs *args)
{
    bool writes = cli_has(args, "input");
    AGE_EACH (given, &args->options)
        writes |= (given->role & (CLI_WRITES_FILE | CLI_WRITES_FOLDER)) != 0;
    return writes;
}

/* A file stands for its folder, as a catalog does for its game. */
static bool recover_around(const char *path, AgeError *error)
{
    char *folder = age_is_folder(path) ? age_strdup(path) : age_path_folder(path);
    char *patch = age_path_join(folder, "patch");
    bool ok = age_transaction_recover(folder, error) && age_transaction_recover(patch, error);
    free(patch);
    free(folder);
    return ok;
}

static bool recover_folders(const CliArgs *args, AgeError *error)
{
    bool ok = recover_around(".", error);
    AGE_EACH (operand, &args->operands)
        ok = ok && recover_around(*operand, error);
    AGE_EACH (given, &args->options)
        ok = ok && (given->role == CLI_PLAIN || recover_around(given->value, error));
    return ok;
}

/* A script may be named in any letter case, and without its ".BIN". */
static void add_input(AgeOutputGuard *guard, const char *path)
{
    age_guard_add_input(guard, path);
    if (age_path_examine(path, NULL) != AGE_PATH_ABSENT)
        return;
    static const char *const endings[] = {"", ".BIN"};
    char *folder = age_path_folder(path);
    for (size_t i = 0; i < AGE_COUNT_OF(endings); i++) {
        char *name = age_format("%s%s", age_path_name(path), endings[i]);
        char *file = age_file_name_in_folder(folder, name);
        age_guard_add_input(guard, file);
        free(file);
        free(name);
    }
    free(folder);
}

/* Neither file need exist yet. Streams, such as "-", can be shared. */
static bool is_same_output(const char *a, const char *b)
{
    if (strcmp(a, "-") == 0 || age_path_examine(a, NULL) == AGE_PATH_DEVICE)
        return false;
    char *folder_a = age_path_folder(a);
    char *folder_b = age_path_folder(b);
    bool is_same = age_is_same_file(a, b) ||
                   (strcmp(age_path_name(a), age_path_name(b)) == 0 && age_is_same_file(folder_a, folder_b));
    free(folder_a);
    free(folder_b);
    return is_same;
}

static bool check_file_options(const CliArgs *args, AgeError *error)
{
    AGE_EACH (given, &args->options) {
        if (!(given->role & CLI_WRITES_FILE))
            continue;
        if (!age_guard_check_file(args->guard, given->value, error))
            return false;
        for (const CliGivenOption *other = args->options.items; other < given; other++)
            if (other->role & CLI_WRITES_FILE && other->name != given->name &&
                is_same_output(other->value, given->value))
                return age_fail(error, "%s is named for both --%s and --%s; give each its own file",
                                given->value, other->name, given->name);
    }
    return true;
}

/* A pipe can be read only once, so there the check in session/screenshot.h stands alone. */
static bool check_screenshots(const CliArgs *args, AgeError *error)
{
    const char *path = cli_value(args, "input", "");
    AgeInputFile input = {0};
    AgeError ignored; /* the command reports it */
    if (age_path_examine(path, NULL) != AGE_PATH_FILE || !age_input_file_read(path, &input, &ignored))
        return true;
    bool ok = true;
    AGE_EACH (action, &input.actions)
        if (ok && action->kind == AGE_ACTION_SCREENSHOT)
            ok = age_guard_check_path(args->guard, action->text, error) ||
                 age_fail_in(error, "%s: screenshot", path);
    age_input_file_free(&input);
    return ok;
}

static void report_refusal(const char *refusal)
{
    cli_report(CLI_BAD_INPUT, "%s", refusal);
}

bool cli_guard_command(const CliArgs *args, AgeError *error)
{
    args->guard->force = cli_has(args, "force");
    args->guard->report = report_refusal;
    args->guard->progress = cli_progress;
    if (!recover_folders(args, error))
        return false;
    if (!writes_files(args))
        return true;
    Paths inputs = inputs_of(args);
    AGE_EACH (input, &inputs)
        add_input(args->guard, *input);
    age_array_free(&inputs);
    AGE_EACH (given, &args->options)
        if (strcmp(given->name, "sources") == 0)
            age_guard_add_scripts_in(args->guard, given->value);
    return check_file_options(args, error);
}

bool cli_guard_game(const CliArgs *args, AgeGame *game, const AgeGameOptions *options, AgeError *error)
{
    if (!writes_files(args))
        return true;
    age_guard_add_game(args->guard, game, options);
    Paths inputs = inputs_of(args);
    AGE_EACH (input, &inputs)
        if (age_path_has_extension(*input, ".age") && age_path_examine(*input, NULL) == AGE_PATH_FILE)
            age_guard_add_source(args->guard, *input, game);
    age_array_free(&inputs);
    return check_file_options(args, error) && check_screenshots(args, error);
}
