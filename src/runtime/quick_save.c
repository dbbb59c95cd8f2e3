#include "runtime/quick_save.h"

#include "base/map.h"
#include "formats/snapshot_file.h"
#include "runtime/snapshot.h"
#include "runtime/storage_internal.h"

#define FILE_NAME "QUICK00.AGS"

static uint64_t add_to_digest(uint64_t digest, const void *data, size_t size)
{
    return digest * 31 + age_hash((AgeBytes){data, size});
}

static AgeSnapshotContext context_of(const AgeEngine *engine)
{
    const AgeGameInfo *info = engine->info;
    const int32_t shape[] = {info->revision, info->width, info->height, engine->options.gfx_model};
    AgeSnapshotContext context = {.game = add_to_digest(0, info->title, strlen(info->title))};
    context.game = add_to_digest(context.game, shape, sizeof shape);
    context.game = add_to_digest(context.game, info->bank_sizes, sizeof info->bank_sizes);
    for (int i = 0; i < AGE_FRAMES; i++) {
        const AgeScript *script = engine->vm.frames[i].script;
        if (script)
            context.scripts = add_to_digest(context.scripts, script->words, 4 * (size_t)script->word_count);
    }
    return context;
}

bool age_quick_save_encode(AgeMachine *machine, AgeBuffer *file, AgeError *error)
{
    AgeState snapshot = age_snapshot_capture(machine);
    bool encoded = age_snapshot_file_write(&snapshot, context_of(machine->engine), file, error);
    age_state_free(&snapshot);
    return encoded;
}

/* Only restoring a snapshot can test all of it, so the way back is made ready first. */
static bool restore_or_keep(AgeMachine *machine, const AgeState *snapshot, AgeSnapshotContext context,
                            AgeError *error)
{
    AgeEngine *engine = machine->engine;
    if (context.game != context_of(engine).game)
        return age_fail(error, "it belongs to another game");
    AgeState before = age_snapshot_capture(machine);
    AgeDate date = engine->options.date;
    bool restored =
        age_snapshot_try_restore(machine, snapshot, AGE_RESTORE_STORY) ||
        age_fail(error, "it is damaged, or was made with another version of the game or of agevm");
    if (restored && context.scripts != context_of(engine).scripts)
        restored = age_fail(error, "it was made with another version of the game; load a numbered save");
    if (!restored) {
        age_snapshot_restore(machine, &before, AGE_RESTORE_EXACT);
        engine->options.date = date;
    }
    age_state_free(&before);
    return restored;
}

bool age_quick_save_restore(AgeMachine *machine, AgeBytes file, AgeError *error)
{
    AgeState snapshot = {0};
    AgeSnapshotContext context;
    bool restored = age_snapshot_file_read(file, &context, &snapshot, error) &&
                    restore_or_keep(machine, &snapshot, context, error);
    age_state_free(&snapshot);
    return restored;
}

bool age_quick_save(AgeMachine *machine, AgeError *error)
{
    AgeBuffer file = {0};
    bool written =
        age_quick_save_encode(machine, &file, error) &&
        age_save_folder_write(&machine->storage->others, FILE_NAME, age_buffer_bytes(&file), error);
    age_buffer_free(&file);
    return written;
}

bool age_quick_load(AgeMachine *machine, AgeError *error)
{
    const AgeSaveFolder *folder = &machine->storage->others;
    AgeBuffer file = {0};
    AgeReadStatus status = age_save_folder_read(folder, FILE_NAME, AGE_MAX_SAVE_FILE, &file, error);
    if (status == AGE_READ_ABSENT)
        age_fail(error, "there is no quick save yet");
    bool restored =
        status == AGE_READ_OK && (age_quick_save_restore(machine, age_buffer_bytes(&file), error) ||
                                  age_save_folder_blame(folder, FILE_NAME, error));
    age_buffer_free(&file);
    return restored;
}
