#include "cli/game_options.h"

#include "base/file.h"
#include "cli/output.h"

const CliOption cli_game_options[] = {
    {"encoding", "NAME", "the scripts' code page, such as gbk (default: cp932)"},
    {"patch", "DIR", "lay this folder or .fanpatch over the game's files; a later one wins"},
    {0},
};

const CliOption cli_game_choice_options[] = {
    {"game", "GAME", "the game's folder or catalog (default: the script's folder, then the current one)"},
    {0},
};

bool cli_read_game_options(const CliArgs *args, AgeGameOptions *options, AgeError *error)
{
    *options = (AgeGameOptions){cli_value(args, "encoding", NULL)};
    AGE_EACH (option, &args->options) {
        if (strcmp(option->name, "patch") != 0)
            continue;
        if (options->patch_folder_count == AGE_MAX_PATCH_FOLDERS)
            return age_fail(error, "--patch can be given at most %d times", AGE_MAX_PATCH_FOLDERS);
        options->patch_folders[options->patch_folder_count++] = option->value;
    }
    return true;
}

static AgeGame *with_warnings_shown(AgeGame *game)
{
    if (game)
        AGE_EACH (warning, age_game_warnings(game))
            cli_report(CLI_OK, "warning: %s", *warning);
    return game;
}

AgeGame *cli_open_game(const CliArgs *args, const char *path, AgeError *error)
{
    AgeGameOptions options;
    return cli_read_game_options(args, &options, error)
               ? with_warnings_shown(age_game_open(path, &options, error))
               : NULL;
}

AgeGame *cli_open_game_of_script(const CliArgs *args, const char *script, AgeError *error)
{
    if (cli_has(args, "game") || !script)
        return cli_open_game(args, cli_value(args, "game", "."), error);
    AgeGameOptions options;
    return cli_read_game_options(args, &options, error)
               ? with_warnings_shown(age_game_open_around(script, &options, error))
               : NULL;
}

bool cli_choose_records(const CliArgs *args, AgeGame *game, AgeIdList *ids, AgeError *error)
{
    const char *path = args->operands.items[0];
    const char *pattern = args->operands.count > 1 ? args->operands.items[1] : NULL;
    if (age_is_folder(path) || !age_path_has_extension(path, ".alf"))
        age_game_list(game, pattern, ids);
    else if (!age_game_list_archive(game, path, pattern, ids, error))
        return false;
    return !pattern || ids->count > 0 || age_fail(error, "%s: no file's name matches %s", path, pattern);
}
