/* Changing several files of a folder together, even if the process dies or the power fails.
 *
 * New files are first written to a hidden staging folder. Until all are there nothing else is touched, so a
 * failure, a full disk or a kill leaves the old result. If the folder does not exist yet, the staging folder
 * lies beside it and takes its name in one step.
 *
 * No system renames several files in one step, so an existing folder gets a journal: the list of the renames
 * and deletions to come. Once that is written the change counts as made. If the process dies among the
 * renames, the next command that reads or writes the folder does the rest before anything else.
 *
 *     out/DATA1.ALF                 new, already moved
 *     out/.agevm-new/SYS4INI.BIN    new, still to be moved
 *     out/.agevm-new/.journal       delete SYS4INI.BIN, write DATA1.ALF, write SYS4INI.BIN
 */
#pragma once

#include "platform/files.h"
#include "tools/common/progress.h"
#include "tools/output/ledger.h"

typedef struct AgeTransaction {
    char *folder;
    char *staging;
    bool creates_folder;
    AgeWriteLock *lock;
    AgeLedger steps;
    AgeShowProgress *progress; /* optional; set it after the beginning */
} AgeTransaction;

/* Waits for any other process that is changing the folder. Call age_transaction_end() either way. */
bool age_transaction_begin(AgeTransaction *transaction, const char *folder, AgeError *error);

/* Where to write the new content of `name`, as a heap string. */
char *age_transaction_staged_path(const AgeTransaction *transaction, const char *name);

/* These add a step; steps are taken in order. `old` is the file's present content, or zeros for none. */
void age_transaction_write(AgeTransaction *transaction, const char *name, AgeFingerprint old);
void age_transaction_delete(AgeTransaction *transaction, const char *name, AgeFingerprint old);

bool age_transaction_commit(AgeTransaction *transaction, AgeError *error);

/* Drops whatever was staged but not committed. */
void age_transaction_end(AgeTransaction *transaction);

/* For readers: completes a change to `folder` that was cut short. With none, it costs one system call. */
bool age_transaction_recover(const char *folder, AgeError *error);
