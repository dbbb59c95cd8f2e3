#include "session/quick_save.h"

#include "base/map.h"
#include "machine/screen.h"
#include "machine/script_log.h"
#include "machine/snapshot.h"
#include "session/states.h"

enum {
    MAX_SAMPLES = 4, /* along each side of the area that a pixel of a thumbnail stands for */
};

static uint64_t add_to_digest(uint64_t digest, const void *data, size_t size)
{
    return digest * 31 + age_hash((AgeBytes){data, size});
}

static uint64_t game_digest(const AgeEngine *engine)
{
    const AgeGameInfo *info = engine->info;
    const int32_t shape[] = {info->revision, info->width, info->height, engine->options.gfx_model};
    uint64_t digest = add_to_digest(0, info->title, strlen(info->title));
    digest = add_to_digest(digest, shape, sizeof shape);
    return add_to_digest(digest, info->bank_sizes, sizeof info->bank_sizes);
}

static AgeSnapshotContext context_of(const AgeEngine *engine)
{
    AgeSnapshotContext context = {game_digest(engine)};
    for (int i = 0; i < AGE_FRAMES; i++) {
        const AgeScript *script = engine->vm.frames[i].script;
        if (script)
            context.scripts = add_to_digest(context.scripts, script->words, 4 * (size_t)script->word_count);
    }
    return context;
}

static uint32_t average(const AgeBitmap *frame, AgeRect area)
{
    int32_t step = (area.right - area.left + MAX_SAMPLES - 1) / MAX_SAMPLES;
    uint32_t red_and_blue = 0, green = 0, count = 0;
    for (int32_t y = area.top; y < area.bottom; y += step) {
        const uint32_t *row = age_bitmap_row(frame, y);
        for (int32_t x = area.left; x < area.right; x += step, count++) {
            red_and_blue += row[x] & 0xff00ff;
            green += row[x] >> 8 & 0xff;
        }
    }
    count = AGE_MAX(count, 1);
    return AGE_BLACK | (red_and_blue >> 16) / count << 16 | green / count << 8 |
           (red_and_blue & 0xffff) / count;
}

static AgeImage thumbnail_of(const AgeBitmap *frame)
{
    int32_t side = AGE_MAX(AGE_MAX(frame->width, frame->height), AGE_THUMBNAIL_WIDTH);
    AgeImage image = age_image_new(AGE_MAX(frame->width * AGE_THUMBNAIL_WIDTH / side, 1),
                                   AGE_MAX(frame->height * AGE_THUMBNAIL_WIDTH / side, 1));
    uint32_t *pixel = image.pixels;
    for (int32_t y = 0; y < image.height; y++) {
        AgeRect area = {.top = y * frame->height / image.height,
                        .bottom = (y + 1) * frame->height / image.height};
        for (int32_t x = 0; x < image.width; x++) {
            area.left = area.right;
            area.right = (x + 1) * frame->width / image.width;
            *pixel++ = average(frame, area);
        }
    }
    return image;
}

AgeSnapshotWriter *age_quick_save_begin(AgeMachine *machine, const AgeSnapshotPreview *preview)
{
    AgeImage thumbnail = preview ? thumbnail_of(age_screen_native_frame(machine->screen)) : (AgeImage){0};
    AgeState snapshot = age_snapshot_capture(machine);
    age_script_log_add_to_snapshot(machine->script_log, &snapshot);
    AgeSnapshotWriter *writer =
        age_snapshot_writer_new(&snapshot, context_of(machine->engine), preview, &thumbnail);
    age_state_free(&snapshot);
    age_image_free(&thumbnail);
    return writer;
}

bool age_quick_save_encode(AgeMachine *machine, AgeBuffer *file, AgeError *error)
{
    return age_snapshot_writer_finish(age_quick_save_begin(machine, NULL), file, error);
}

/* Only restoring a snapshot can test all of it, so the way back is made ready first. */
static bool restore_or_keep(AgeMachine *machine, const AgeState *snapshot, AgeSnapshotContext context,
                            AgeError *error)
{
    AgeEngine *engine = machine->engine;
    AgeState before = age_snapshot_capture(machine);
    AgeDate date = engine->options.date;
    bool restored =
        age_snapshot_try_restore(machine, snapshot, AGE_RESTORE_STORY) ||
        age_fail(error, "it is damaged, or was made with another version of the game or of agevm");
    if (restored && context.scripts != context_of(engine).scripts)
        restored = age_fail(error, "it was made with another version of the game, other patches or another "
                                   "order of them; load one of the game's own saves");
    if (!restored) {
        age_snapshot_restore(machine, &before, AGE_RESTORE_EXACT);
        engine->options.date = date;
    }
    age_state_free(&before);
    return restored;
}

/* `outdated` says what a patch has changed since the file was made. */
static bool may_load_outdated(AgeMachine *machine, AgeBytes file, const AgeError *outdated, AgeError *error)
{
    uint64_t digest = age_hash(file);
    if (machine->confirms_quick_loads && machine->quick_save_asked_about != digest) {
        machine->quick_save_asked_about = digest;
        return age_fail(error, "%s. Load it again to keep them", outdated->message);
    }
    age_vm_warn(&machine->engine->vm, "%s", outdated->message);
    return true;
}

bool age_quick_save_check_game(const AgeMachine *machine, AgeSnapshotContext context, AgeError *error)
{
    return context.game == game_digest(machine->engine) || age_fail(error, "it belongs to another game");
}

AgeLoadResult age_quick_save_restore(AgeMachine *machine, AgeBytes file, AgeError *error)
{
    AgeState snapshot = {0};
    AgeSnapshotContext context;
    AgeError outdated;
    if (!age_snapshot_file_read(file, &context, &snapshot, error))
        return AGE_LOAD_UNREADABLE;
    AgeLoadResult result = AGE_LOAD_REFUSED;
    if (age_quick_save_check_game(machine, context, error)) {
        if (!age_script_log_check(machine->script_log, &snapshot, &outdated) &&
            !may_load_outdated(machine, file, &outdated, error))
            result = AGE_LOAD_PUT_OFF;
        else if (restore_or_keep(machine, &snapshot, context, error))
            result = AGE_LOAD_DONE;
    }
    age_state_free(&snapshot);
    return result;
}
