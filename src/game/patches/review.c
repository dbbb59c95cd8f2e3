/* Reading all that the patches hold, to find their errors and conflicts before a player does. */
#include <stdarg.h>
#include <stdio.h>

#include "base/file.h"
#include "formats/file_name.h"
#include "formats/png.h"
#include "game/internal.h"
#include "game/patches/pipeline.h"
#include "platform/threads.h"

/* A step ends at whichever of these comes first. */
enum {
    RECORDS_PER_STEP = 4096,
    JOBS_PER_CORE = 4, /* for the records that a patch changes; a retail scene takes a few milliseconds */
};

void age_patch_findings_add(AgePatchFindings *findings, AgePatchFindingKind kind, const char *format, ...)
{
    char message[2 * sizeof(AgeError)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    age_array_push(findings, (AgePatchFinding){kind, age_strdup(message)});
}

const char *age_patch_finding_kind_name(AgePatchFindingKind kind)
{
    static const char *const names[] = {
        [AGE_PATCH_ERROR] = "error",
        [AGE_PATCH_CONFLICT] = "conflict",
        [AGE_PATCH_NOTE] = "note",
    };
    return names[kind];
}

void age_patch_findings_free(AgePatchFindings *findings)
{
    AGE_EACH (finding, findings)
        free(finding->message);
    age_array_free(findings);
}

static bool have_same_content(const AgeSetFile *a, const AgeSetFile *b)
{
    AgeBuffer first = {0};
    AgeBuffer second = {0};
    AgeError ignored;
    bool same = age_set_file_read(a, &first, &ignored) && age_set_file_read(b, &second, &ignored) &&
                age_bytes_equal(age_buffer_bytes(&first), age_buffer_bytes(&second));
    age_buffer_free(&first);
    age_buffer_free(&second);
    return same;
}

/* Scripts place a picture by its size, so one of another size is seldom what its artist meant. */
static void review_png(AgeScriptJob *job, const AgeSetFile *file)
{
    AgeBuffer png = {0};
    AgeError error;
    AgePictureInfo ours;
    AgePictureInfo theirs;
    AgeRange original;
    if (!age_set_file_read(file, &png, &error) || !age_png_read_info(age_buffer_bytes(&png), &ours, &error))
        age_patch_findings_add(&job->findings, AGE_PATCH_ERROR, "%s: %s", age_set_file_label(file),
                               error.message);
    else if (age_game_own_range(job->game, job->id, &original, &error) &&
             age_picture_measure(original, &theirs, &error) &&
             (ours.width != theirs.width || ours.height != theirs.height))
        age_patch_findings_add(&job->findings, AGE_PATCH_NOTE,
                               "%s: it is %dx%d, and the game's picture %dx%d", age_set_file_label(file),
                               ours.width, ours.height, theirs.width, theirs.height);
    age_buffer_free(&png);
}

static void review_replacements(AgeScriptJob *job)
{
    AgeSetFiles files = age_game_patch_files(job->game, job->name);
    AGE_EACH (file, &files) {
        const AgeSetFile *winner = age_array_last(&files);
        age_job_note_change(job, file->layer);
        if (file == winner && age_path_has_extension(file->name, ".png"))
            review_png(job, file);
        else if (file != winner && file->layer == winner->layer)
            age_patch_findings_add(&job->findings, AGE_PATCH_NOTE, "%s: %s is used in its place",
                                   age_set_file_label(file), age_set_file_label(winner));
        else if (file != winner && !have_same_content(file, winner))
            age_job_conflict(job, job->name, file->layer, winner->layer);
    }
    age_array_free(&files);
}

/* An AgeJob, for an array of jobs whose ids are set. */
static void review_record(void *jobs, size_t index, int worker)
{
    (void)worker;
    AgeScriptJob *job = (AgeScriptJob *)jobs + index;
    job->name = age_game_name(job->game, job->id);
    review_replacements(job);
    AgeError error;
    if (age_script_needs_build(job->game, job->id) && !age_script_build(job, &error))
        age_patch_findings_add(&job->findings, AGE_PATCH_ERROR, "%s", error.message);
}

static void review_labels(AgeScriptJob *job, uint32_t layer)
{
    const AgePatch *patch = age_game_layer(job->game, layer);
    AGE_EACH (entry, &patch->settings.interface) {
        for (uint32_t later = layer + 1; later <= job->game->patches.count; later++) {
            const AgePatch *other = age_game_layer(job->game, later);
            AGE_EACH (theirs, &other->settings.interface) {
                if (!other->info.is_applied || strcmp(entry->label, theirs->label) != 0 ||
                    strcmp(entry->translation, theirs->translation) == 0)
                    continue;
                char *place = age_format("the menu's \"%s\"", entry->label);
                age_job_conflict(job, place, layer, later);
                free(place);
            }
        }
    }
}

/* A patch with no file of any use was reported when the game was opened. */
static void review_effect(AgeScriptJob *job, uint32_t layer)
{
    AgeGame *game = job->game;
    bool has_source = false;
    bool has_effect = job->changes_game[layer] || age_game_layer(game, layer)->settings.interface.count > 0;
    age_mutex_lock(game->lock);
    AGE_EACH (file, &game->files.files) {
        AgePatchFileRole role = file->layer == layer ? age_patch_file_role(game, file->name) : AGE_ROLE_NONE;
        has_source |= role == AGE_ROLE_PO || role == AGE_ROLE_SHEET;
        has_effect |= role == AGE_ROLE_FONT || role == AGE_ROLE_LARGE_PICTURE || role == AGE_ROLE_ARCHIVE;
    }
    age_mutex_unlock(game->lock);
    if (has_source && !has_effect)
        age_patch_findings_add(
            &job->findings, AGE_PATCH_NOTE,
            "%s: this patch changes nothing: no entry or cell of it differs from the game's",
            age_game_layer(game, layer)->info.path);
}

/* Returns whether it is a file of the game, which would count in the patch's own folder. */
static bool review_unread_file(AgeScriptJob *job, const AgePatch *patch, const AgeSetFile *file)
{
    AgePatchFileRole role = age_patch_file_role(job->game, file->name);
    bool is_misplaced = role == AGE_ROLE_RECORD || role == AGE_ROLE_SOURCE || role == AGE_ROLE_HOOKS;
    if (is_misplaced)
        age_patch_findings_add(&job->findings, AGE_PATCH_NOTE, "%s: this is not read; move it to %s",
                               file->path, patch->root);
    else if (age_path_has_extension(file->name, ".xlsx") || age_path_has_extension(file->name, ".ods"))
        age_patch_findings_add(&job->findings, AGE_PATCH_NOTE,
                               "%s: this is not read; save it as CSV in UTF-8", file->path);
    return is_misplaced;
}

/* One note for a subfolder is enough. */
static void review_subfolders(AgeScriptJob *job, const AgePatch *patch)
{
    AgeSetFiles entries = {0};
    AgeError ignored; /* most entries are no folders */
    age_file_set_list_folder(&job->game->files, patch->root, AGE_ORIGIN_PATCH, &entries, &ignored);
    AGE_EACH (entry, &entries) {
        AgeSetFiles inside = {0};
        age_file_set_list_folder(&job->game->files, entry->path, AGE_ORIGIN_PATCH, &inside, &ignored);
        AGE_EACH (file, &inside)
            if (review_unread_file(job, patch, file))
                break;
        age_listing_free(&inside);
    }
    age_listing_free(&entries);
}

struct AgePatchReview {
    AgeScriptJob all; /* gathers what the jobs of single records find */
    AgeIdList ids;
    size_t next;
};

static AgeScriptJob new_job(AgeGame *game, int32_t id)
{
    return (AgeScriptJob){game, id, .changes_game = age_alloc(game->patches.count + 1, sizeof(bool))};
}

static void free_job(AgeScriptJob *job)
{
    free(job->changes_game);
    age_script_job_free(job);
}

static void copy_findings(AgePatchFindings *to, const AgePatchFindings *from)
{
    AGE_EACH (finding, from)
        age_patch_findings_add(to, finding->kind, "%s", finding->message);
}

AgePatchReview *age_patch_review_new(AgeGame *game)
{
    AgePatchReview *review = AGE_NEW(AgePatchReview);
    review->all = new_job(game, 0);
    copy_findings(&review->all.findings, &game->patch_findings);
    age_game_review_sheets(game, &review->all.findings);
    if (game->patches.count > 0)
        age_game_list(game, NULL, &review->ids);
    return review;
}

void age_patch_review_free(AgePatchReview *review)
{
    if (!review)
        return;
    free_job(&review->all);
    age_array_free(&review->ids);
    free(review);
}

bool age_patch_review_step(AgePatchReview *review, size_t *done, size_t *total)
{
    AgeGame *game = review->all.game;
    int cores = age_core_count();
    AGE_ARRAY(AgeScriptJob) jobs = {0};
    size_t end = AGE_MIN(review->next + RECORDS_PER_STEP, review->ids.count);
    while (review->next < end && jobs.count < (size_t)cores * JOBS_PER_CORE) {
        int32_t id = review->ids.items[review->next++];
        if (age_game_is_patched(game, id) && age_game_unique_name(game, id))
            age_array_push(&jobs, new_job(game, id));
    }
    age_parallel_for(jobs.count, cores, review_record, jobs.items);
    AGE_EACH (job, &jobs) {
        copy_findings(&review->all.findings, &job->findings);
        for (size_t layer = 0; layer <= game->patches.count; layer++)
            review->all.changes_game[layer] |= job->changes_game[layer];
        free_job(job);
    }
    age_array_free(&jobs);
    *done = review->next;
    *total = review->ids.count;
    return *done < *total;
}

AgePatchFindings age_patch_review_finish(AgePatchReview *review)
{
    AgeScriptJob *job = &review->all;
    for (uint32_t layer = 1; layer <= job->game->patches.count; layer++) {
        const AgePatch *patch = age_game_layer(job->game, layer);
        if (!patch->info.is_applied)
            continue;
        review_labels(job, layer);
        review_effect(job, layer);
        if (patch->root)
            review_subfolders(job, patch);
    }

    AgePatchFindings sorted = {0};
    for (AgePatchFindingKind kind = AGE_PATCH_ERROR; kind <= AGE_PATCH_NOTE; kind++)
        AGE_EACH (finding, &job->findings)
            if (finding->kind == kind)
                age_patch_findings_add(&sorted, kind, "%s", finding->message);
    age_patch_review_free(review);
    return sorted;
}
