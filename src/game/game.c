/* Opening and freeing a game, and what it says of itself. */

#include <string.h>

#include "base/file.h"
#include "game/internal.h"
#include "platform/threads.h"

#define CATALOG_ENCODING "cp932"

static const AgeGameOptions default_options = {0};

static AgeGame *new_game(const char *encoding, AgeError *error)
{
    AgeGame *game = AGE_NEW(AgeGame);
    game->lock = age_mutex_new();
    game->letters_lock = age_mutex_new();
    game->sheets_lock = age_mutex_new();
    game->index_lock = age_mutex_new();
    game->catalogs[0] = AGE_NEW(AgeCatalog);
    game->codepage = game->cp932 = age_codepage_open(CATALOG_ENCODING, error);
    game->files.cp932 = game->cp932;
    if (game->cp932 && encoding && strcasecmp(encoding, CATALOG_ENCODING) != 0)
        game->codepage = age_codepage_open(encoding, error);
    if (game->codepage)
        return game;
    age_game_free(game);
    return NULL;
}

AgeGame *age_game_open(const char *path, const AgeGameOptions *options, AgeError *error)
{
    options = options ? options : &default_options;
    AgeGame *game = new_game(options->encoding, error);
    if (!game || (age_game_mount(game, path, error) && age_game_apply_patches(game, options, error)))
        return game;
    age_game_free(game);
    return NULL;
}

AgeGame *age_game_new_bare(int revision, const AgeGameOptions *options, AgeError *error)
{
    options = options ? options : &default_options;
    AgeGame *game = new_game(options->encoding, error);
    if (!game)
        return NULL;
    game->catalogs[0]->info = age_game_info_bare(revision, game->codepage);
    game->catalogs[0]->title = age_strdup("");
    if (age_game_apply_patches(game, options, error))
        return game;
    age_game_free(game);
    return NULL;
}

void age_game_take_rules_of(AgeGame *game, const AgeScript *script)
{
    age_game_edit_info(game)->family = script->family;
    age_game_edit_info(game)->revision = script->revision;
}

static AgeGame *open_bare_for(const char *script, const AgeGameOptions *options, AgeError *error)
{
    AgeGame *game = age_game_new_bare(AGE_DEFAULT_REVISION, options, error);
    int32_t id;
    if (!game || !age_game_resolve_script(game, script, &id, error)) {
        age_game_free(game);
        return NULL;
    }
    age_game_take_rules_of(game, age_game_script(game, id, error));
    return game;
}

AgeGame *age_game_open_around(const char *script, const AgeGameOptions *options, AgeError *error)
{
    char *folder = age_path_folder(script);
    AgeGame *game = age_is_game(folder) ? age_game_open(folder, options, error)
                    : age_is_game(".")  ? age_game_open(".", options, error)
                                        : open_bare_for(script, options, error);
    free(folder);
    return game;
}

void age_game_free(AgeGame *game)
{
    if (!game)
        return;
    age_game_free_scripts(game);
    age_array_free(&game->pictures);
    age_int_map_free(&game->pictures_by_id);
    age_file_set_free(&game->files);
    for (int selector = 0; selector < AGE_SELECTORS; selector++) {
        if (game->catalogs[selector])
            age_catalog_free(game->catalogs[selector]);
        free(game->catalogs[selector]);
    }
    age_name_map_free(&game->script_index.ids_by_name);
    age_name_map_free(&game->other_index.ids_by_name);
    age_game_free_patches(game);
    AGE_EACH (file, &game->built_files)
        age_buffer_free(file);
    age_array_free(&game->built_files);
    age_string_list_free(&game->warnings);
    if (game->codepage && game->codepage != game->cp932)
        age_codepage_close(game->codepage);
    if (game->cp932)
        age_codepage_close(game->cp932);
    age_mutex_free(game->index_lock);
    age_mutex_free(game->sheets_lock);
    age_mutex_free(game->letters_lock);
    age_mutex_free(game->lock);
    free(game->folder);
    free(game);
}

const AgeGameInfo *age_game_info(const AgeGame *game)
{
    return &game->catalogs[0]->info;
}

AgeGameInfo *age_game_edit_info(AgeGame *game)
{
    return &game->catalogs[0]->info;
}

const AgeCatalog *age_game_catalog(const AgeGame *game, uint32_t selector)
{
    return selector < AGE_SELECTORS ? game->catalogs[selector] : NULL;
}

bool age_game_is_bare(const AgeGame *game)
{
    return !game->folder;
}

const char *age_game_folder(const AgeGame *game)
{
    return game->folder;
}

const char *age_game_title(const AgeGame *game)
{
    return game->catalogs[0]->title;
}

const AgeCodePage *age_game_catalog_codepage(const AgeGame *game)
{
    return game->cp932;
}

char *age_game_setting(const AgeGame *game, const char *key)
{
    const char *value = age_game_info_text(age_game_info(game), key, NULL);
    return value ? age_codepage_to_utf8(game->cp932, value) : NULL;
}

const AgeStringList *age_game_warnings(const AgeGame *game)
{
    return &game->warnings;
}
