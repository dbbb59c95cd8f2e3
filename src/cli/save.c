#include "base/printable.h"
#include "cli/commands.h"
#include "cli/game_options.h"
#include "cli/output.h"
#include "machine/storage.h"
#include "tools/common/json_values.h"
#include "tools/saves/import.h"
#include "tools/saves/report.h"

/* Without --all, a longer table is only counted. */
enum {
    MAX_LISTED_ENTRIES = 12
};

static void print_value(const json_t *value)
{
    char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(9));
    age_print_printable(stdout, json_is_null(value) ? "-" : text);
    free(text);
}

static void print_entry(const char *key, const json_t *value)
{
    printf("  %s: ", key);
    print_value(value);
    putchar('\n');
}

static void print_entries(json_t *table)
{
    const char *key;
    json_t *value;
    json_object_foreach (table, key, value)
        print_entry(key, value);
    size_t index;
    json_array_foreach (table, index, value) {
        char *number = age_format("%zu", index);
        print_entry(number, value);
        free(number);
    }
}

static void print_report(json_t *report, bool all)
{
    const char *key;
    json_t *value;
    json_object_foreach (report, key, value) {
        printf("%s: ", key);
        if (json_is_object(value) || json_is_array(value)) {
            size_t count = json_object_size(value) + json_array_size(value);
            printf("%zu %s\n", count, count == 1 ? "entry" : "entries");
            if (all || count <= MAX_LISTED_ENTRIES)
                print_entries(value);
            continue;
        }
        if (json_is_string(value))
            age_print_printable(stdout, json_string_value(value));
        else
            print_value(value);
        putchar('\n');
    }
}

static CliStatus show(const CliArgs *args, AgeGame *game)
{
    AgeError error;
    json_t *report = age_save_report(args->operands.items[0], game, &error);
    if (!report)
        return cli_bad_input(&error);
    if (cli_has(args, "json"))
        cli_print_json(json_incref(report));
    else
        print_report(report, cli_has(args, "all"));
    json_decref(report);
    return CLI_OK;
}

static void print_differences(const json_t *differences)
{
    size_t index;
    json_t *difference;
    json_array_foreach (differences, index, difference) {
        printf("%s: ", json_string_value(json_object_get(difference, "path")));
        print_value(json_object_get(difference, "a"));
        fputs(" -> ", stdout);
        print_value(json_object_get(difference, "b"));
        putchar('\n');
    }
}

static CliStatus diff(const CliArgs *args, AgeGame *game)
{
    AgeError error;
    json_t *a = age_save_report(args->operands.items[1], game, &error);
    json_t *b = a ? age_save_report(args->operands.items[2], game, &error) : NULL;
    json_t *differences = b ? age_save_report_diff(a, b) : NULL;
    json_decref(a);
    json_decref(b);
    if (!differences)
        return cli_bad_input(&error);
    if (cli_has(args, "json"))
        cli_print_json(json_incref(differences));
    else
        print_differences(differences);
    CliStatus status = json_array_size(differences) > 0 ? CLI_FAILED : CLI_OK;
    json_decref(differences);
    return status;
}

static void print_import(const CliArgs *args, const AgeSaveImport *import, const char *folder)
{
    if (cli_has(args, "json")) {
        json_t *names = age_strings_to_json(&import->copied);
        cli_print_json(json_pack("{so so so si}", "from", age_json_text(import->source), "to",
                                 age_json_text(folder), "copied", names, "refused",
                                 (int)import->refused.count));
        return;
    }
    cli_print_line("%zu %s copied from %s to %s", import->copied.count,
                   import->copied.count == 1 ? "file" : "files", import->source, folder);
}

static CliStatus import_saves(const CliArgs *args, AgeGame *game)
{
    AgeError error;
    const char *given = cli_value(args, "save-dir", NULL);
    char *folder = given ? age_strdup(given) : age_storage_default_folder(game, &error);
    AgeSaveImport import = {0};
    bool done = folder && age_save_import(age_game_info(game), args->operands.items[2], folder,
                                          cli_has(args, "force"), cli_progress, &import, &error);
    CliStatus status = done ? CLI_OK : cli_bad_input(&error);
    for (size_t i = 0; done && i < import.refused.count; i++)
        status = cli_report(CLI_FAILED, "%s; not copied", import.refused.items[i]);
    if (done)
        print_import(args, &import, folder);
    age_save_import_free(&import);
    free(folder);
    return status;
}

static CliStatus run(const CliArgs *args)
{
    bool is_diff = strcmp(args->operands.items[0], "diff") == 0;
    bool is_import = strcmp(args->operands.items[0], "import") == 0;
    if (args->operands.count != (is_diff || is_import ? 3 : 1))
        return cli_report(CLI_BAD_INPUT, "usage: agevm save %s", cli_save_command.operands);

    AgeError error;
    AgeGame *game =
        cli_open_game(args, is_import ? args->operands.items[1] : cli_value(args, "game", NULL), &error);
    if (!game)
        return cli_bad_input(&error);
    CliStatus status = is_import ? import_saves(args, game) : is_diff ? diff(args, game) : show(args, game);
    age_game_free(game);
    return status;
}

static const CliOption options[] = {
    {"game", "GAME", "name scripts, pictures and sounds from this game's catalog"},
    {"all", NULL, "list long tables too"},
    {"json", NULL, "print one JSON value"},
    {"save-dir", "DIR", "import into this folder, not the game's default one"},
    {"force", NULL, "let an import replace files; the old ones are kept under other names"},
    {0},
};

const CliCommand cli_save_command = {
    .name = "save",
    .operands = "FILE | diff A B | import GAME DIR",
    .summary = "show, compare or import saves",
    .details = "FILE is a slot, SAVE.DAT, RT.DAT, SYS4REG.INI, a thumbnail or a quick save.\n"
               "diff compares what two files hold, and exits with 1 if they differ.\n"
               "import searches DIR, such as a Wine prefix, for the game's saves.\n",
    .example = "agevm save import ~/games/himegari ~/.wine",
    .options = {options, cli_game_options},
    .min_operands = 1,
    .max_operands = 3,
    .run = run,
};
