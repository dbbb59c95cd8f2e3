/* Work on many files: on all cores, with progress, and going on past a file that fails. */
#pragma once

#include <stdatomic.h>

#include "base/array.h"
#include "base/error.h"
#include "game/game.h"
#include "tools/common/progress.h"

typedef struct AgeBatch {
    AgeShowProgress *show_progress; /* optional */
    const char *activity;
    size_t total;
    atomic_size_t done;
    size_t failed;
    AgeStringList failures; /* in the order of the jobs; the owner frees them */
} AgeBatch;

typedef bool AgeBatchJob(void *context, size_t index, AgeError *error);

/* Runs jobs 0..count-1. Set `total` first if several runs make up the batch. */
void age_batch_run(AgeBatch *batch, size_t count, AgeBatchJob *job, void *context);

/* Starts the jobs in the order of the indices in `order`. Failures are still listed by rising index. */
void age_batch_run_in_order(AgeBatch *batch, const size_t *order, size_t count, AgeBatchJob *job,
                            void *context);

/* The records that cannot be read because their archive is absent or cut short. An archive holds thousands,
 * so they are reported together. */
typedef struct AgeMissingFiles {
    const char *archive; /* borrowed from the game; NULL where the catalog names no archive that it has */
    AgeIdList ids;
} AgeMissingFiles;

typedef AGE_ARRAY(AgeMissingFiles) AgeMissingList;

/* Moves the records of missing archives out of `ids`. */
AgeMissingList age_take_missing_files(AgeGame *game, AgeIdList *ids);
void age_missing_list_free(AgeMissingList *missing);

/* Removes the records of missing archives from `ids`, and lists one failure for each archive. */
void age_batch_skip_missing_files(AgeBatch *batch, AgeGame *game, AgeIdList *ids);
