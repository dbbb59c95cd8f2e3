#include "runtime/snapshot.h"

#include "base/file.h"
#include "base/map.h"
#include "formats/snapshot_file.h"
#include "runtime/storage_internal.h"

static AgeState capture(AgeMachine *machine, bool transient)
{
    AgeState snapshot = {.transient = transient};
    AgeStateStream stream = age_state_capture_into(&snapshot);
    age_machine_transfer(machine, &stream);

    /* Snapshots are kept by the thousand, and never grow again. */
    snapshot.bytes.capacity = snapshot.bytes.size + 1;
    snapshot.bytes.data = age_realloc(snapshot.bytes.data, snapshot.bytes.capacity, 1);
    snapshot.blocks.capacity = snapshot.blocks.count + 1;
    snapshot.blocks.items = age_realloc(snapshot.blocks.items, snapshot.blocks.capacity, sizeof(AgeBlock *));
    return snapshot;
}

AgeState age_snapshot_capture(AgeMachine *machine)
{
    return capture(machine, false);
}

AgeState age_snapshot_capture_transient(AgeMachine *machine)
{
    return capture(machine, true);
}

static bool restore_exactly(AgeMachine *machine, const AgeState *snapshot)
{
    AgeStateStream stream = age_state_restore_from(snapshot);
    age_machine_transfer(machine, &stream);
    return !stream.failed && age_reader_left(&stream.reader) == 0;
}

/* Sound and text act on a setting when it changes, so those go back through their owners. */
static void reinstate_settings(AgeEngine *engine, const AgeSettings *settings,
                               const bool routes[AGE_SOUND_CATEGORIES])
{
    for (AgeSoundCategory category = 0; category < AGE_SOUND_CATEGORIES; category++) {
        if (engine->settings.volumes[category] != settings->volumes[category])
            age_audio_set_volume(engine, category, settings->volumes[category]);
        if (category != AGE_SOUND_MASTER && age_audio_route_is_on(engine, category) != routes[category])
            age_audio_set_route(engine, category, routes[category]);
    }
    bool text_differs = engine->settings.message_speed != settings->message_speed ||
                        engine->settings.message_fade != settings->message_fade;
    engine->settings = *settings;
    if (text_differs)
        age_text_apply_settings(engine);
}

/* What belongs to the player and not to the story is lifted out of the machine while that goes back. */
static bool restore_story(AgeMachine *machine, const AgeState *snapshot)
{
    AgeEngine *engine = machine->engine;
    AgeDate date_now = engine->options.date + engine->clock.now;
    AgeSettings settings = engine->settings;
    bool routes[AGE_SOUND_CATEGORIES] = {0};
    for (AgeSoundCategory category = AGE_SOUND_MUSIC; category < AGE_SOUND_CATEGORIES; category++)
        routes[category] = age_audio_route_is_on(engine, category);
    AgeProfile profile = engine->save.profile;
    AgeReadMarks read_marks = engine->text.read_marks;
    AgeSaveFolder slots = machine->storage->slots;
    engine->save.profile = (AgeProfile){0};
    engine->text.read_marks = (AgeReadMarks){0};
    machine->storage->slots = (AgeSaveFolder){0};

    bool restored = restore_exactly(machine, snapshot);

    age_profile_free(&engine->save.profile);
    age_read_marks_free(&engine->text.read_marks);
    age_save_folder_free(&machine->storage->slots);
    engine->save.profile = profile;
    engine->text.read_marks = read_marks;
    machine->storage->slots = slots;
    if (restored)
        reinstate_settings(engine, &settings, routes);
    engine->options.date = date_now - engine->clock.now; /* the clock has jumped, but the calendar has not */
    return restored;
}

void age_snapshot_restore(AgeMachine *machine, const AgeState *snapshot, AgeRestoreKind kind)
{
    if (!(kind == AGE_RESTORE_EXACT ? restore_exactly(machine, snapshot) : restore_story(machine, snapshot)))
        age_vm_fault(&machine->engine->vm, "a snapshot could not be restored");
}

static uint64_t mix(uint64_t digest, const void *data, size_t size)
{
    return digest * 31 + age_hash((AgeBytes){data, size});
}

static AgeSnapshotContext context_of(const AgeEngine *engine)
{
    const AgeGameInfo *info = engine->info;
    const int32_t shape[] = {info->revision, info->width, info->height, engine->options.gfx_model};
    AgeSnapshotContext context = {.game = mix(0, info->title, strlen(info->title))};
    context.game = mix(context.game, shape, sizeof shape);
    context.game = mix(context.game, info->bank_sizes, sizeof info->bank_sizes);
    for (int i = 0; i < AGE_FRAMES; i++) {
        const AgeScript *script = engine->vm.frames[i].script;
        if (script)
            context.scripts = mix(context.scripts, script->words, 4 * (size_t)script->word_count);
    }
    return context;
}

static bool encode(AgeMachine *machine, AgeBuffer *file, AgeError *error)
{
    AgeState snapshot = age_snapshot_capture(machine);
    bool encoded = age_snapshot_file_write(&snapshot, context_of(machine->engine), file, error);
    age_state_free(&snapshot);
    return encoded;
}

/* Only restoring a snapshot can test all of it, so the way back is made ready first. */
static bool try_restore(AgeMachine *machine, const AgeState *snapshot, AgeSnapshotContext context,
                        AgeError *error)
{
    AgeEngine *engine = machine->engine;
    if (context.game != context_of(engine).game)
        return age_fail(error, "it belongs to another game");
    AgeState before = age_snapshot_capture(machine);
    AgeDate date = engine->options.date;
    bool restored =
        restore_story(machine, snapshot) ||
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

static bool decode(AgeMachine *machine, AgeBytes file, AgeError *error)
{
    AgeState snapshot = {0};
    AgeSnapshotContext context;
    bool restored = age_snapshot_file_read(file, &context, &snapshot, error) &&
                    try_restore(machine, &snapshot, context, error);
    age_state_free(&snapshot);
    return restored;
}

bool age_snapshot_write(AgeMachine *machine, const char *path, AgeError *error)
{
    AgeBuffer file = {0};
    bool written =
        encode(machine, &file, error) && age_file_write_durably(path, age_buffer_bytes(&file), error);
    age_buffer_free(&file);
    return written;
}

bool age_snapshot_read(AgeMachine *machine, const char *path, AgeError *error)
{
    AgeBytes file;
    if (!age_file_map(path, &file, error))
        return false;
    bool restored = decode(machine, file, error) || age_fail_in(error, "%s", path);
    age_file_unmap(file);
    return restored;
}

static char *quick_save_name(int number)
{
    return age_format("QUICK%2.2d.AGS", number);
}

bool age_quick_save(AgeMachine *machine, int number, AgeError *error)
{
    char *name = quick_save_name(number);
    AgeBuffer file = {0};
    bool written = encode(machine, &file, error) &&
                   age_save_folder_write(&machine->storage->others, name, age_buffer_bytes(&file), error);
    age_buffer_free(&file);
    free(name);
    return written;
}

bool age_quick_load(AgeMachine *machine, int number, AgeError *error)
{
    const AgeSaveFolder *folder = &machine->storage->others;
    char *name = quick_save_name(number);
    AgeBuffer file = {0};
    AgeReadStatus status = age_save_folder_read(folder, name, AGE_MAX_SAVE_FILE, &file, error);
    if (status == AGE_READ_ABSENT)
        age_fail(error, "there is no quick save yet");
    bool restored = status == AGE_READ_OK && (decode(machine, age_buffer_bytes(&file), error) ||
                                              age_save_folder_blame(folder, name, error));
    age_buffer_free(&file);
    free(name);
    return restored;
}
