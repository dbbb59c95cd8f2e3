/* The game's scripts, each decoded once. */
#include "base/file.h"
#include "formats/script_file.h"
#include "game/internal.h"
#include "game/patches/pipeline.h"
#include "game/tables/stores.h"
#include "platform/threads.h"

enum {
    SCRIPTS_PER_LOOK = 24, /* for edits: few enough that asking the disk costs no frame */
};

/* Records may overlap, so a small game could claim any amount of memory for its scripts. Any game may have
 * the first of these in all, and one with larger archives as much as those, up to the second. */
#define LEAST_SCRIPT_LIMIT ((uint64_t)512 << 20)
#define GREATEST_SCRIPT_LIMIT (SIZE_MAX > UINT32_MAX ? (uint64_t)2048 << 20 : LEAST_SCRIPT_LIMIT)

#define FORGOTTEN UINT32_MAX

void age_loaded_script_free(AgeLoadedScript *loaded)
{
    if (loaded->script)
        age_script_free(loaded->script);
    if (loaded->source_map)
        age_source_map_free(loaded->source_map);
    free(loaded->source_map);
    age_string_list_free(&loaded->includes);
}

void age_game_free_scripts(AgeGame *game)
{
    AGE_EACH (loaded, &game->scripts)
        age_loaded_script_free(loaded);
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

AgeLoadedScript age_game_loaded_script(AgeGame *game, int32_t id)
{
    age_mutex_lock(game->lock);
    const AgeLoadedScript *found = find_while_locked(game, id);
    AgeLoadedScript loaded = found ? *found : (AgeLoadedScript){0};
    age_mutex_unlock(game->lock);
    return loaded;
}

/* What follows the code is held twice: as it is, and with its text made readable. */
static size_t memory_of(const AgeScript *script)
{
    return (2 * (size_t)script->word_count - script->text_start) * sizeof *script->words;
}

/* Scripts are decoded outside the lock, so another thread may have been quicker. Its copy then stays. */
void age_game_keep_script(AgeGame *game, int32_t id, AgeLoadedScript loaded)
{
    age_mutex_lock(game->lock);
    if (find_while_locked(game, id)) {
        age_loaded_script_free(&loaded);
    } else {
        age_int_map_set(&game->scripts_by_id, (uint32_t)id, (uint32_t)game->scripts.count);
        loaded.id = id;
        age_array_push(&game->scripts, loaded);
        game->script_bytes += memory_of(loaded.script);
    }
    age_mutex_unlock(game->lock);
}

/* The caller holds the game's lock. */
static uint64_t size_of_archives(const AgeGame *game)
{
    uint64_t size = 0;
    AGE_EACH (name, &game->catalogs[0]->archives) {
        const AgeSetFile *archive = age_file_set_find(&game->files, *name);
        AgeRange content;
        size += archive && age_set_file_content(archive, &content, &(AgeError){0}) ? content.size : 0;
    }
    return size;
}

static bool has_room_for(AgeGame *game, const char *name, AgeBytes file, AgeError *error)
{
    age_mutex_lock(game->lock);
    uint64_t needed = game->script_bytes + AGE_MIN(file.size, (size_t)AGE_MAX_SCRIPT_SIZE);
    uint64_t archives = needed > LEAST_SCRIPT_LIMIT ? size_of_archives(game) : 0;
    age_mutex_unlock(game->lock);
    uint64_t limit = AGE_MIN(AGE_MAX(archives, LEAST_SCRIPT_LIMIT), GREATEST_SCRIPT_LIMIT);
    return needed <= limit ||
           age_fail(error, "%s: the game's scripts need more memory than the limit of %d MB", name,
                    (int)(limit >> 20));
}

static uint64_t with_includes(uint64_t digest, const AgeStringList *includes)
{
    AGE_EACH (path, includes)
        digest = age_digest_path(digest, *path);
    return digest;
}

/* The digest is taken first, so that an edit during the build is noticed later. */
static AgeLoadedScript run_job(AgeScriptJob *job, AgeError *error)
{
    AgeLoadedScript loaded = {.inputs_digest = age_script_inputs_digest(job->game, job->id)};
    if (age_script_build(job, error) &&
        has_room_for(job->game, job->name, age_buffer_bytes(&job->file), error))
        loaded.script = age_script_read(job->name, age_buffer_bytes(&job->file), error);
    if (loaded.script) {
        loaded.inputs_digest = with_includes(loaded.inputs_digest, &job->includes);
        loaded.includes = job->includes;
        job->includes = (AgeStringList){0};
    }
    return loaded;
}

static AgeLoadedScript build(AgeGame *game, int32_t id, AgeError *error)
{
    AgeScriptJob job = {game, id};
    AgeLoadedScript loaded = run_job(&job, error);
    age_script_job_finish(&job);
    return loaded;
}

/* An AgeJob, for an array of jobs. A script with a fault is left to its own load, which tells of it. */
static void build_ahead(void *jobs, size_t index, int worker)
{
    (void)worker;
    AgeScriptJob *job = (AgeScriptJob *)jobs + index;
    AgeLoadedScript loaded = run_job(job, &(AgeError){0});
    bool is_sound = loaded.script;
    AGE_EACH (finding, &job->findings)
        is_sound &= finding->kind != AGE_PATCH_ERROR;
    if (is_sound)
        age_game_keep_script(job->game, job->id, loaded);
    else
        age_loaded_script_free(&loaded);
    age_script_job_free(job);
}

static bool is_patched_table(AgeGame *game, int32_t id)
{
    const char *name = age_game_name(game, id);
    return name && age_is_table_script_name(name) && age_script_needs_build(game, id);
}

/* A start runs all the scripts that fill tables, and building them is most of what patches add to its time.
 * So the first that is asked for has the others built beside it. */
static void build_tables_side_by_side(AgeGame *game)
{
    AgeIdList ids = {0};
    AGE_ARRAY(AgeScriptJob) jobs = {0};
    age_game_list_scripts(game, &ids);
    AGE_EACH (id, &ids) {
        if (is_patched_table(game, *id))
            age_array_push(&jobs, (AgeScriptJob){game, *id});
    }
    age_parallel_for(jobs.count, age_core_count(), build_ahead, jobs.items);
    age_array_free(&jobs);
    age_array_free(&ids);
}

const AgeScript *age_game_script(AgeGame *game, int32_t id, AgeError *error)
{
    const AgeScript *known = age_game_loaded_script(game, id).script;
    if (known)
        return known;
    if (is_patched_table(game, id) && age_core_count() > 1 &&
        !atomic_exchange(&game->has_built_tables, true)) {
        build_tables_side_by_side(game);
        return age_game_script(game, id, error);
    }
    AgeLoadedScript loaded = build(game, id, error);
    if (!loaded.script)
        return NULL;
    age_game_keep_script(game, id, loaded);
    return age_game_loaded_script(game, id).script;
}

/* Takes the loaded scripts in turn, and says whether the files of the next have changed since its last turn.
 */
static bool has_next_changed(AgeGame *game, int32_t *id)
{
    age_mutex_lock(game->lock);
    size_t index = game->next_script_to_look_at++ % game->scripts.count;
    AgeLoadedScript loaded = game->scripts.items[index];
    bool is_current = find_while_locked(game, loaded.id) == &game->scripts.items[index];
    age_mutex_unlock(game->lock);
    if (!is_current || loaded.id >= AGE_FIRST_LOOSE_SCRIPT_ID)
        return false;

    uint64_t digest = with_includes(age_script_inputs_digest(game, loaded.id), &loaded.includes);
    age_mutex_lock(game->lock);
    game->scripts.items[index].inputs_digest = digest;
    age_mutex_unlock(game->lock);
    *id = loaded.id;
    return digest != loaded.inputs_digest;
}

void age_game_reload_changed_scripts(AgeGame *game)
{
    age_mutex_lock(game->lock);
    size_t count = AGE_MIN(game->scripts.count, (size_t)SCRIPTS_PER_LOOK);
    age_mutex_unlock(game->lock);
    for (int32_t id; count > 0; count--) {
        if (!has_next_changed(game, &id))
            continue;
        AgeError error;
        AgeLoadedScript loaded = build(game, id, &error);
        if (!loaded.script) {
            age_game_keep_patch_error(game, error.message);
            continue;
        }
        age_mutex_lock(game->lock);
        age_game_forget_script(game, id);
        game->edit_count++;
        age_mutex_unlock(game->lock);
        age_game_keep_script(game, id, loaded);
    }
}

size_t age_game_edit_count(AgeGame *game)
{
    age_mutex_lock(game->lock);
    size_t count = game->edit_count;
    age_mutex_unlock(game->lock);
    return count;
}

const AgeSourceMap *age_game_source_map(AgeGame *game, int32_t id)
{
    return age_game_loaded_script(game, id).source_map;
}

uint32_t age_game_source_line(AgeGame *game, const char *script, uint32_t offset, const char **file)
{
    const AgeSourceMap *map = NULL;
    age_mutex_lock(game->lock);
    AGE_EACH (loaded, &game->scripts)
        if (loaded->source_map && loaded->script && strcmp(loaded->script->name, script) == 0)
            map = loaded->source_map;
    age_mutex_unlock(game->lock);
    const AgeSourceLine *line = map ? age_source_map_line(map, offset) : NULL;
    *file = line ? age_path_name(map->files.items[line->file]) : NULL;
    return line ? line->line : 0;
}

static const AgeScript *provide(void *game, int32_t id, AgeError *error)
{
    return age_game_script(game, id, error);
}

AgeScriptProvider age_game_script_provider(AgeGame *game)
{
    bool has_scripts = !age_game_is_bare(game) || game->catalogs[0]->records.count > 0;
    return (AgeScriptProvider){game, provide, .root_only = !has_scripts};
}

static bool find_resource(void *game, const char *name, int32_t *id)
{
    return age_game_find(game, name, id);
}

AgeAssemblerOptions age_game_assembler_options(AgeGame *game)
{
    const AgeGameInfo *info = age_game_info(game);
    return (AgeAssemblerOptions){info->codepage, info->family, info->revision,
                                 age_game_script_provider(game).root_only ? NULL : find_resource, game};
}

static const char *resource_name(void *game, int32_t id)
{
    return age_game_unique_name(game, id);
}

AgeDisassemblerOptions age_game_disassembler_options(AgeGame *game)
{
    return (AgeDisassemblerOptions){age_game_info(game)->codepage, resource_name, game};
}
