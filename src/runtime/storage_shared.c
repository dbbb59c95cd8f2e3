/* The three files that all slots share: read once at the start, and written whenever there is cause. */
#include "base/map.h"
#include "formats/profile_file.h"
#include "formats/read_marks_file.h"
#include "formats/settings_file.h"
#include "runtime/storage_internal.h"

static const struct {
    const char *name;
    const char *backup;
} files[AGE_SHARED_FILES] = {
    [AGE_SHARED_PROFILE] = {AGE_PROFILE_FILE, "SAVE.BAK"},
    [AGE_SHARED_READ_MARKS] = {AGE_READ_MARKS_FILE, "RT.BAK"},
    [AGE_SHARED_SETTINGS] = {AGE_SETTINGS_FILE},
};

/* Of what the player would miss: the time in the profile's header does not count. */
static uint64_t digest_of(const AgeStorage *storage, AgeSharedFile file)
{
    const AgeEngine *engine = storage->engine;
    AgeBuffer content = {0};
    if (file == AGE_SHARED_PROFILE)
        age_profile_encode(&engine->save.profile, &storage->origin, &content);
    else if (file == AGE_SHARED_READ_MARKS)
        age_read_marks_file_write(&engine->text.read_marks, &storage->origin, &content);
    else
        age_buffer_put(&content, &engine->settings, sizeof engine->settings);
    uint64_t digest = age_hash(age_buffer_bytes(&content));
    age_buffer_free(&content);
    return digest;
}

uint64_t age_storage_digest(const AgeStorage *storage)
{
    uint64_t digests[AGE_SHARED_FILES];
    for (AgeSharedFile file = 0; file < AGE_SHARED_FILES; file++)
        digests[file] = digest_of(storage, file);
    return age_hash((AgeBytes){(const uint8_t *)digests, sizeof digests});
}

static bool decode(AgeStorage *storage, AgeSharedFile file, AgeBytes content, AgeError *error)
{
    AgeEngine *engine = storage->engine;
    if (file == AGE_SHARED_PROFILE)
        return age_profile_file_read(content, &storage->origin, &engine->save.profile, error);
    if (file == AGE_SHARED_READ_MARKS)
        return age_read_marks_file_read(content, &storage->origin, &engine->text.read_marks, error);
    return age_settings_file_read(content, &engine->settings, error);
}

static bool read_backup(AgeStorage *storage, AgeSharedFile file)
{
    const char *name = files[file].backup;
    AgeBuffer content = {0};
    AgeError error;
    bool read =
        name &&
        age_save_folder_read(&storage->others, name, AGE_MAX_SAVE_FILE, &content, &error) == AGE_READ_OK &&
        decode(storage, file, age_buffer_bytes(&content), &error);
    age_buffer_free(&content);
    return read;
}

static bool is_another_games(const AgeStorage *storage, AgeBytes content)
{
    AgeSaveHeader header;
    AgeError error;
    return age_save_header_read(content, &header, &error) &&
           !age_save_check_game(&header.origin, &storage->origin, &error);
}

/* `error` says what is wrong with the content. */
static bool work_around(AgeStorage *storage, AgeSharedFile file, AgeBytes content, AgeError *error)
{
    age_save_folder_blame(&storage->others, files[file].name, error);
    bool has_backup = read_backup(storage, file);
    if (!has_backup && is_another_games(storage, content))
        return age_fail_in(error, "this game needs a save folder of its own");
    storage->shared[file].damaged = true;
    if (has_backup)
        age_array_push(&storage->warnings,
                       age_format("%s; %s is used instead", error->message, files[file].backup));
    else
        age_array_push(&storage->warnings, age_format("%s; going on without it", error->message));
    return true;
}

static bool read_shared(AgeStorage *storage, AgeSharedFile file, AgeError *error)
{
    AgeBuffer content = {0};
    AgeReadStatus status =
        age_save_folder_read(&storage->others, files[file].name, AGE_MAX_SAVE_FILE, &content, error);
    bool usable = status != AGE_READ_INVALID;
    /* Players delete RT.DAT to make everything unread, so only the profile comes back from its backup. */
    if (status == AGE_READ_ABSENT && file == AGE_SHARED_PROFILE)
        read_backup(storage, file);
    else if (status == AGE_READ_OK && !decode(storage, file, age_buffer_bytes(&content), error))
        usable = work_around(storage, file, age_buffer_bytes(&content), error);
    age_buffer_free(&content);
    return usable;
}

bool age_storage_attach(AgeStorage *storage, AgeEngine *engine, AgeError *error)
{
    storage->engine = engine;
    for (AgeSharedFile file = 0; storage->path && file < AGE_SHARED_FILES; file++) {
        if (!read_shared(storage, file, error))
            return false;
    }
    /* The original expects a mark for every record, opened or not. */
    for (uint32_t selector = 0; selector < AGE_SELECTORS; selector++)
        age_profile_reserve_marks(&engine->save.profile, selector, storage->info->record_counts[selector]);
    for (AgeSharedFile file = 0; storage->path && file < AGE_SHARED_FILES; file++)
        storage->shared[file].digest = digest_of(storage, file);
    return true;
}

static void encode(const AgeStorage *storage, AgeSharedFile file, AgeBytes previous, AgeBuffer *content)
{
    const AgeEngine *engine = storage->engine;
    if (file == AGE_SHARED_PROFILE)
        age_profile_file_write(&engine->save.profile,
                               (AgeSaveHeader){storage->origin, age_save_stamp_now(engine)}, content);
    else if (file == AGE_SHARED_READ_MARKS)
        age_read_marks_file_write(&engine->text.read_marks, &storage->origin, content);
    else
        age_settings_file_write(&engine->settings, storage->info, previous, content);
}

/* The old file is copied, not renamed, so that there is no moment without one. */
static bool keep_previous(AgeStorage *storage, AgeSharedFile file, AgeBytes previous, AgeError *error)
{
    if (!storage->shared[file].damaged)
        return !files[file].backup ||
               age_save_folder_write(&storage->others, files[file].backup, previous, error);
    char *name = age_format("%s.damaged-%08x", files[file].name, (uint32_t)age_hash(previous));
    bool kept = age_save_folder_write(&storage->others, name, previous, error);
    free(name);
    return kept;
}

static bool write_shared(AgeStorage *storage, AgeSharedFile file, AgeError *error)
{
    AgeBuffer previous = {0};
    AgeBuffer content = {0};
    AgeReadStatus status =
        age_save_folder_read(&storage->others, files[file].name, AGE_MAX_SAVE_FILE, &previous, error);
    encode(storage, file, age_buffer_bytes(&previous), &content);
    bool written =
        status != AGE_READ_INVALID &&
        (status == AGE_READ_ABSENT || keep_previous(storage, file, age_buffer_bytes(&previous), error)) &&
        age_save_folder_write(&storage->others, files[file].name, age_buffer_bytes(&content), error);
    if (written) {
        storage->shared[file] = (AgeSharedFileState){digest_of(storage, file)};
        storage->written_at_step = storage->engine->vm.steps;
    }
    age_buffer_free(&content);
    age_buffer_free(&previous);
    return written;
}

bool age_storage_write_profile(AgeStorage *storage, AgeError *error)
{
    bool is_repeat = storage->slots.replayable && storage->engine->vm.steps <= storage->written_at_step;
    return !storage->path || is_repeat ||
           (write_shared(storage, AGE_SHARED_PROFILE, error) &&
            write_shared(storage, AGE_SHARED_READ_MARKS, error));
}

/* Tries every file, whatever becomes of the others. */
static bool write_all(AgeStorage *storage, bool changed_only, AgeError *error)
{
    const AgeEngine *engine = storage->engine;
    bool is_in_the_past = storage->slots.replayable && engine->vm.steps < storage->written_at_step;
    if (!storage->path || is_in_the_past)
        return true;
    bool written = true;
    for (AgeSharedFile file = 0; file < AGE_SHARED_FILES; file++) {
        if (engine->config.no_save_dat && file != AGE_SHARED_SETTINGS)
            continue;
        if (changed_only && digest_of(storage, file) == storage->shared[file].digest)
            continue;
        AgeError later_error;
        written &= write_shared(storage, file, written ? error : &later_error);
    }
    return written;
}

bool age_storage_flush(AgeStorage *storage, AgeError *error)
{
    return write_all(storage, true, error);
}

bool age_storage_close(AgeStorage *storage, AgeError *error)
{
    return write_all(storage, false, error);
}
