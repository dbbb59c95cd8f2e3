#include "tools/common/batch.h"

#include "platform/threads.h"

typedef struct BatchRun {
    AgeBatch *batch;
    AgeBatchJob *job;
    void *context;
    char **failures;     /* a place for each job */
    const size_t *order; /* optional */
} BatchRun;

static void run_job(void *context, size_t turn, int worker)
{
    (void)worker;
    BatchRun *run = context;
    size_t index = run->order ? run->order[turn] : turn;
    AgeError error;
    if (!run->job(run->context, index, &error))
        run->failures[index] = age_strdup(error.message);
    age_show_progress(run->batch->show_progress, run->batch->activity, ++run->batch->done, run->batch->total);
}

void age_batch_run(AgeBatch *batch, size_t count, AgeBatchJob *job, void *context)
{
    age_batch_run_in_order(batch, NULL, count, job, context);
}

void age_batch_run_in_order(AgeBatch *batch, const size_t *order, size_t count, AgeBatchJob *job,
                            void *context)
{
    batch->total = AGE_MAX(batch->total, batch->done + count);
    BatchRun run = {batch, job, context, age_alloc(count, sizeof(char *)), order};
    age_parallel_for(count, age_core_count(), run_job, &run);
    for (size_t i = 0; i < count; i++) {
        if (run.failures[i]) {
            age_array_push(&batch->failures, run.failures[i]);
            batch->failed++;
        }
    }
    free(run.failures);
}

static AgeMissingFiles *group_of(AgeMissingList *missing, const char *archive)
{
    AGE_EACH (group, missing)
        if (group->archive == archive)
            return group;
    age_array_push(missing, (AgeMissingFiles){archive});
    return age_array_last(missing);
}

AgeMissingList age_take_missing_files(AgeGame *game, AgeIdList *ids)
{
    AgeMissingList missing = {0};
    size_t kept = 0;
    AGE_EACH (id, ids) {
        AgeLocation location = age_game_locate(game, *id);
        if (location.origin == AGE_ORIGIN_MISSING) {
            AgeMissingFiles *group = group_of(&missing, location.file);
            age_array_push(&group->ids, *id);
        } else {
            ids->items[kept++] = *id;
        }
    }
    ids->count = kept;
    return missing;
}

void age_missing_list_free(AgeMissingList *missing)
{
    AGE_EACH (group, missing)
        age_array_free(&group->ids);
    age_array_free(missing);
}

void age_batch_skip_missing_files(AgeBatch *batch, AgeGame *game, AgeIdList *ids)
{
    AgeMissingList missing = age_take_missing_files(game, ids);
    AGE_EACH (group, &missing) {
        AgeRange content;
        AgeError error;
        age_game_range(game, group->ids.items[0], &content, &error);
        size_t count = group->ids.count;
        age_array_push(&batch->failures, count == 1
                                             ? age_strdup(error.message)
                                             : age_format("%s (%zu files in all)", error.message, count));
        batch->failed += count;
        batch->done += count;
        batch->total = AGE_MAX(batch->total, batch->done);
    }
    age_missing_list_free(&missing);
}
