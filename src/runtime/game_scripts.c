/* The game's scripts: those of its catalogs, and those that the user names by path. */
#include <unistd.h>

#include "base/file.h"
#include "formats/file_kind.h"
#include "formats/file_name.h"
#include "formats/script_file.h"
#include "runtime/game_internal.h"

enum {
    MAX_LOOSE_SCRIPTS = 0xffff,
    MAX_SCRIPT_BYTES = 512 << 20, /* in all: records may overlap, so a small game could claim any amount */
};

#define FORGOTTEN UINT32_MAX

static void free_loaded(AgeLoadedScript *loaded)
{
    if (loaded->script)
        age_script_free(loaded->script);
    if (loaded->source_map)
        age_source_map_free(loaded->source_map);
    free(loaded->source_map);
}

void age_game_free_scripts(AgeGame *game)
{
    AGE_EACH (loaded, &game->scripts)
        free_loaded(loaded);
    age_array_free(&game->scripts);
    age_int_map_free(&game->scripts_by_id);
    age_string_list_free(&game->loose_script_paths);
}

void age_game_forget_script(AgeGame *game, int32_t id)
{
    age_int_map_set(&game->scripts_by_id, (uint32_t)id, FORGOTTEN);
}

static const AgeLoadedScript *find_while_locked(const AgeGame *game, int32_t id)
{
    uint32_t index;
    bool found = age_int_map_get(&game->scripts_by_id, (uint32_t)id, &index) && index != FORGOTTEN;
    return found ? &game->scripts.items[index] : NULL;
}

static AgeLoadedScript find(AgeGame *game, int32_t id)
{
    pthread_mutex_lock(&game->lock);
    const AgeLoadedScript *found = find_while_locked(game, id);
    AgeLoadedScript loaded = found ? *found : (AgeLoadedScript){0};
    pthread_mutex_unlock(&game->lock);
    return loaded;
}

/* What follows the code is held twice: as it is, and with its text made readable. */
static size_t memory_of(const AgeScript *script)
{
    return (2 * (size_t)script->word_count - script->text_start) * sizeof *script->words;
}

/* Scripts are decoded outside the lock, so another thread may have been quicker. Its copy then stays. */
static void keep(AgeGame *game, int32_t id, AgeLoadedScript loaded)
{
    pthread_mutex_lock(&game->lock);
    if (find_while_locked(game, id)) {
        free_loaded(&loaded);
    } else {
        age_int_map_set(&game->scripts_by_id, (uint32_t)id, (uint32_t)game->scripts.count);
        age_array_push(&game->scripts, loaded);
        game->script_bytes += memory_of(loaded.script);
    }
    pthread_mutex_unlock(&game->lock);
}

static bool has_room_for(AgeGame *game, const char *name, AgeBytes file, AgeError *error)
{
    pthread_mutex_lock(&game->lock);
    bool fits = game->script_bytes + AGE_MIN(file.size, (size_t)AGE_MAX_SCRIPT_SIZE) <= MAX_SCRIPT_BYTES;
    pthread_mutex_unlock(&game->lock);
    return fits || age_fail(error, "%s: the game's scripts need more memory than the limit of %d MB", name,
                            MAX_SCRIPT_BYTES >> 20);
}

const AgeScript *age_game_script(AgeGame *game, int32_t id, AgeError *error)
{
    const AgeScript *known = find(game, id).script;
    if (known)
        return known;
    AgeBytes file;
    const char *name = age_game_name(game, id);
    if (!age_game_read(game, id, &file, error) || !has_room_for(game, name, file, error))
        return NULL;
    AgeScript *script = age_script_read(name, file, error);
    if (!script)
        return NULL;
    keep(game, id, (AgeLoadedScript){script});
    return find(game, id).script;
}

const AgeSourceMap *age_game_source_map(AgeGame *game, int32_t id)
{
    return find(game, id).source_map;
}

const char *age_game_loose_script_name(AgeGame *game, int32_t id)
{
    const AgeScript *script = id >= AGE_FIRST_LOOSE_SCRIPT_ID ? find(game, id).script : NULL;
    return script ? script->name : NULL;
}

static const AgeScript *provide(void *game, int32_t id, AgeError *error)
{
    return age_game_script(game, id, error);
}

AgeScriptProvider age_game_script_provider(AgeGame *game)
{
    bool has_scripts = !age_game_is_bare(game) || game->catalogs[0]->records.count > 0;
    return (AgeScriptProvider){game, has_scripts ? provide : NULL};
}

static bool find_resource(void *game, const char *name, int32_t *id)
{
    return age_game_find(game, name, id);
}

AgeAssemblerOptions age_game_assembler_options(AgeGame *game)
{
    const AgeGameInfo *info = age_game_info(game);
    return (AgeAssemblerOptions){info->codepage, info->family, info->revision,
                                 age_game_script_provider(game).load ? find_resource : NULL, game};
}

/* Of two records with one name, only the first can be written by name. */
const char *age_game_unique_name(AgeGame *game, int32_t id)
{
    const char *name = age_game_name(game, id);
    int32_t first;
    return name && age_game_find(game, name, &first) && first == id ? name : NULL;
}

static const char *resource_name(void *game, int32_t id)
{
    return age_game_unique_name(game, id);
}

AgeDisassemblerOptions age_game_disassembler_options(AgeGame *game)
{
    return (AgeDisassemblerOptions){age_game_info(game)->codepage, resource_name, game};
}

static bool is_source(const char *path, AgeBytes file)
{
    AgeFileKind kind = age_file_kind(file);
    bool named_as_source = age_path_has_extension(path, ".age") || age_path_has_extension(path, ".txt");
    return kind == AGE_FILE_LISTING || (kind != AGE_FILE_SCRIPT && named_as_source);
}

/* A script from a source is named as its compiled file would be. */
static void assemble(AgeGame *game, const char *path, AgeBytes source, AgeLoadedScript *loaded,
                     AgeError *error)
{
    AgeAssemblerOptions options = age_game_assembler_options(game);
    options.source_map = loaded->source_map = AGE_NEW(AgeSourceMap);
    AgeBuffer file = {0};
    if (age_assemble(path, source, &options, &file, error)) {
        char *name = age_file_name_with_extension(age_path_name(path), ".BIN");
        loaded->script = age_script_read(name, age_buffer_bytes(&file), error);
        free(name);
    }
    age_buffer_free(&file);
}

static int32_t loose_script_id(AgeGame *game, const char *path)
{
    pthread_mutex_lock(&game->lock);
    AgeStringList *paths = &game->loose_script_paths;
    size_t index = 0;
    while (index < paths->count && strcmp(paths->items[index], path) != 0)
        index++;
    if (index == paths->count && index < MAX_LOOSE_SCRIPTS)
        age_array_push(paths, age_strdup(path));
    pthread_mutex_unlock(&game->lock);
    return index < MAX_LOOSE_SCRIPTS ? AGE_FIRST_LOOSE_SCRIPT_ID + (int32_t)index : -1;
}

static bool load_by_path(AgeGame *game, const char *path, int32_t *id, AgeError *error)
{
    *id = loose_script_id(game, path);
    if (*id < 0)
        return age_fail(error, "%s: more than %d scripts were loaded by path", path, MAX_LOOSE_SCRIPTS);
    if (find(game, *id).script)
        return true;

    AgeBuffer file = {0};
    AgeLoadedScript loaded = {0};
    if (age_file_read(path, &file, error)) {
        if (is_source(path, age_buffer_bytes(&file)))
            assemble(game, path, age_buffer_bytes(&file), &loaded, error);
        else
            loaded.script = age_script_read(age_path_name(path), age_buffer_bytes(&file), error);
    }
    age_buffer_free(&file);
    if (!loaded.script) {
        free_loaded(&loaded);
        return false;
    }
    keep(game, *id, loaded);
    return true;
}

bool age_game_find_script(AgeGame *game, const char *name, int32_t *id)
{
    char *whole_name = age_format("%s.BIN", name);
    bool found = age_game_find(game, name, id) || age_game_find(game, whole_name, id);
    free(whole_name);
    return found;
}

/* The "$1$" of an append's script may be left out, since a shell would want it quoted. */
static bool find_in_any_catalog(AgeGame *game, const char *name, int32_t *id)
{
    bool found = age_game_find_script(game, name, id);
    for (uint32_t selector = 1; !found && selector <= AGE_MAX_SELECTOR; selector++) {
        char *prefixed = age_format("$%u$%s", selector, name);
        found = age_game_find_script(game, prefixed, id);
        free(prefixed);
    }
    return found;
}

/* A record's loose file is that record: a save must be able to name it by its id. */
static bool is_loose_record(AgeGame *game, const char *path, int32_t *id)
{
    if (!age_game_find(game, age_path_name(path), id))
        return false;
    AgeLocation location = age_game_locate(game, *id);
    return location.file && location.origin != AGE_ORIGIN_ARCHIVE && age_is_same_file(path, location.file);
}

/* The file that `script` names in another letter case or without its ".BIN", as a heap string, or NULL. */
static char *find_file_like(const char *folder, const char *script)
{
    static const char *const endings[] = {"", ".BIN"};
    for (size_t i = 0; i < AGE_COUNT_OF(endings); i++) {
        char *name = age_format("%s%s", age_path_name(script), endings[i]);
        char *path = age_file_name_in_folder(folder, name);
        free(name);
        if (age_is_file(path))
            return path;
        free(path);
    }
    return NULL;
}

static bool fail_to_find(const AgeGame *game, const char *script, AgeError *error)
{
    if (age_is_folder(script))
        return age_fail(error, "%s: this is a folder, not a script; name a script, and its game with --game",
                        script);
    if (age_game_is_bare(game))
        return age_fail(error, "%s: there is no such file; for a script inside a game, add --game GAME",
                        script);
    return age_fail(error, "%s: there is no such file, and no script of that name in the game in %s", script,
                    game->folder);
}

bool age_game_resolve_script(AgeGame *game, const char *script, int32_t *id, AgeError *error)
{
    /* A pipe will do too. */
    if (access(script, F_OK) == 0 && !age_is_folder(script))
        return is_loose_record(game, script, id) ? age_game_script(game, *id, error) != NULL
                                                 : load_by_path(game, script, id, error);
    /* GAME/NAME is how one names a script in an archive without --game. */
    char *folder = age_path_folder(script);
    bool is_record =
        (!strchr(script, '/') || age_is_game(folder)) && find_in_any_catalog(game, age_path_name(script), id);
    char *file = is_record ? NULL : find_file_like(folder, script);
    bool ok = is_record ? age_game_script(game, *id, error) != NULL
              : file    ? load_by_path(game, file, id, error)
                        : fail_to_find(game, script, error);
    free(file);
    free(folder);
    return ok;
}
