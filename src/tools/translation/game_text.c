#include "tools/translation/game_text.h"

#include "base/file.h"
#include "base/utf8.h"
#include "formats/file_name.h"
#include "formats/patch_settings.h"
#include "model/rules.h"
#include "tools/translation/positional_messages.h"
#include "tools/translation/whole_messages.h"

const char *age_text_extension(AgeTextFormat format)
{
    return format == AGE_TEXT_PO ? ".po" : ".json";
}

const char *age_interface_file_name(AgeTextFormat format)
{
    return format == AGE_TEXT_PO ? "agevm-interface.po" : AGE_PATCH_SETTINGS_FILE;
}

static bool add_script(AgeGame *game, const char *folder, const char *name, AgeError *error)
{
    char *path = age_path_join(folder, name);
    AgeBuffer file = {0};
    bool ok = age_file_read(path, &file, error);
    if (ok)
        age_game_add(game, name, age_buffer_bytes(&file));
    age_buffer_free(&file);
    free(path);
    return ok;
}

static bool add_scripts(AgeGame *game, const char *folder, AgeError *error)
{
    AgeStringList names = {0};
    bool ok = age_folder_list(folder, &names, error);
    size_t count = 0;
    AGE_EACH (name, &names) {
        if (ok && age_is_script_name(*name)) {
            ok = add_script(game, folder, *name, error);
            count++;
        }
    }
    age_string_list_free(&names);
    return ok &&
           (count > 0 || age_fail(error, "%s: the folder has neither a game's catalog nor scripts", folder));
}

AgeGame *age_open_script_folder(const char *folder, const AgeGameOptions *options, AgeError *error)
{
    /* As a patch, the folder also gives the game its sjis_ext.bin. */
    AgeGame *game =
        age_game_new_bare(AGE_DEFAULT_REVISION, &(AgeGameOptions){options->encoding, {folder}, 1}, error);
    if (!game || add_scripts(game, folder, error))
        return game;
    age_game_free(game);
    return NULL;
}

AgeGameText age_game_text_new(AgeGame *game, AgeTextFormat format)
{
    AgeGameText text = {game, format};
    AgeIdList all = {0};
    age_game_list_scripts(game, &all);
    AGE_EACH (id, &all)
        if (age_game_unique_name(game, *id))
            age_array_push(&text.scripts, *id);
    age_array_free(&all);

    /* If this script is damaged, that is reported when its own turn comes. */
    int32_t id;
    AgeError error;
    const AgeScript *script =
        age_game_find(game, AGE_SPEAKER_SCRIPT, &id) ? age_game_script(game, id, &error) : NULL;
    if (script && age_script_check_code(script, &error))
        age_speaker_names_read(&text.names, script, age_game_info(game)->codepage);
    return text;
}

void age_game_text_free(AgeGameText *text)
{
    age_array_free(&text->scripts);
    age_speaker_names_free(&text->names);
}

/* Catalogs come from strangers, and files are named after their records. */
static bool check_name(const char *name, AgeError *error)
{
    bool is_safe = name[0] != '.';
    for (const char *next = name; *next && is_safe;)
        is_safe = *next != '/' && *next != '\\' && !age_is_control_character(age_utf8_next(&next));
    return is_safe || age_fail(error, "%s: no file in a patch can have this name", name);
}

bool age_game_text_messages(const AgeGameText *text, int32_t id, AgeScriptMessages *list, AgeError *error)
{
    *list = (AgeScriptMessages){0};
    const AgeScript *script = age_game_script(text->game, id, error);
    if (!script || !check_name(script->name, error) || !age_script_check_code(script, error))
        return false;
    *list = age_messages_new(script, age_game_info(text->game)->codepage);
    if (text->format == AGE_TEXT_PO)
        age_find_whole_messages(list);
    else
        age_find_positional_messages(list, &text->names);
    return true;
}
