/* Work on many files: on all cores, with progress, and going on past a file that fails. */
#pragma once

#include <stdatomic.h>

#include "base/array.h"
#include "base/error.h"

typedef struct AgeBatch {
    void (*show_progress)(const char *activity, size_t done,
                          size_t total); /* optional; called on any thread */
    const char *activity;
    size_t total;
    atomic_size_t done;
    size_t failed;
    AgeStringList failures; /* in the order of the jobs; the owner frees them */
} AgeBatch;

typedef bool AgeBatchJob(void *context, size_t index, AgeError *error);

/* Runs jobs 0..count-1. Set `total` first if several runs make up the batch. */
void age_batch_run(AgeBatch *batch, size_t count, AgeBatchJob *job, void *context);
