#include "tools/output/transaction.h"

#include "base/file.h"
#include "base/output_file.h"
#include "platform/system.h"

#define STAGING ".agevm-new"
#define LOCK ".agevm-lock"
#define JOURNAL ".journal"
#define WRITE "write"
#define DELETE "delete"

/* "a/.b.suffix" for "a/b", as a heap string. */
static char *hidden_beside(const char *path, const char *suffix)
{
    const char *name = age_path_name(path);
    return age_format("%.*s.%.200s%s", (int)(name - path), path, name, suffix);
}

/* A link may lead to another disk, which no rename reaches, so its new content waits beside its target. */
char *age_transaction_staged_path(const AgeTransaction *transaction, const char *name)
{
    char *path = age_path_join(transaction->folder, name);
    char *target = transaction->creates_folder ? NULL : age_link_target(path);
    char *staged = target ? hidden_beside(target, STAGING) : age_path_join(transaction->staging, name);
    free(target);
    free(path);
    return staged;
}

void age_transaction_write(AgeTransaction *transaction, const char *name, AgeFingerprint old)
{
    age_ledger_add(&transaction->steps, name, old, WRITE);
}

void age_transaction_delete(AgeTransaction *transaction, const char *name, AgeFingerprint old)
{
    age_ledger_add(&transaction->steps, name, old, DELETE);
}

static bool take_step(const AgeTransaction *transaction, const AgeLedgerEntry *step, AgeError *error)
{
    char *path = age_path_join(transaction->folder, step->name);
    char *target = age_link_target(path);
    char *staged = age_transaction_staged_path(transaction, step->name);
    bool ok = strcmp(step->word, DELETE) == 0
                  ? age_path_delete(path, error)
                  : !age_is_file(staged) || age_path_replace(staged, target ? target : path, error);
    free(staged);
    free(target);
    free(path);
    return ok;
}

static bool destroys_content(const AgeTransaction *transaction)
{
    AGE_EACH (step, &transaction->steps)
        if (step->fingerprint.size > 0)
            return true;
    return false;
}

static bool take_steps(void *context, AgeError *error)
{
    const AgeTransaction *transaction = context;
    const AgeLedger *steps = &transaction->steps;
    for (size_t i = 0; i < steps->count; i++) {
        if (!take_step(transaction, &steps->items[i], error))
            return age_fail(error, "%s; once that is put right, the next command completes %s",
                            error->message, transaction->folder);
        age_show_progress(transaction->progress, "moving the files into place", i + 1, steps->count);
    }
    if (destroys_content(transaction))
        age_folder_sync(transaction->folder);
    char *journal = age_path_join(transaction->staging, JOURNAL);
    bool ok = age_path_delete(journal, error);
    free(journal);
    return ok;
}

/* A file that is no longer the old one has had its step, or someone has edited it since the crash. */
static bool is_still_due(const AgeTransaction *transaction, const AgeLedgerEntry *step)
{
    char *path = age_path_join(transaction->folder, step->name);
    AgeFingerprint now;
    bool is_due = !age_is_file(path) ||
                  (age_fingerprint_file(path, &now) && age_fingerprints_equal(now, step->fingerprint));
    free(path);
    return is_due;
}

static bool replay_journal(AgeTransaction *transaction, AgeError *error)
{
    char *path = age_path_join(transaction->staging, JOURNAL);
    AgeLedger journal = {0};
    bool ok = age_ledger_read(path, &journal, error);
    AGE_EACH (step, &journal)
        if (is_still_due(transaction, step))
            age_ledger_add(&transaction->steps, step->name, step->fingerprint, step->word);
    ok = ok && (!age_is_file(path) || age_run_uninterrupted(take_steps, transaction, error));
    age_ledger_free(&transaction->steps);
    age_ledger_free(&journal);
    free(path);
    return ok;
}

static char *own_path(const AgeTransaction *transaction, const char *name)
{
    return transaction->creates_folder ? hidden_beside(transaction->folder, name)
                                       : age_path_join(transaction->folder, name);
}

static bool take_lock(AgeTransaction *transaction, AgeError *error)
{
    /* The process that is waited for may be creating the folder. */
    do {
        age_write_lock_release(transaction->lock);
        transaction->creates_folder = !age_is_folder(transaction->folder);
        char *path = own_path(transaction, LOCK);
        transaction->lock = age_write_lock_take(path, error);
        free(path);
    } while (transaction->lock && transaction->creates_folder && age_is_folder(transaction->folder));
    return transaction->lock || age_fail_in(error, "%s", transaction->folder);
}

static bool open_folder(AgeTransaction *transaction, const char *folder, AgeError *error)
{
    size_t length = strlen(folder);
    while (length > AGE_MAX(age_path_root_length(folder), 1) &&
           strchr(AGE_PATH_SEPARATORS, folder[length - 1]))
        length--;
    *transaction = (AgeTransaction){age_strndup(folder, length)};
    /* What cannot become a folder is refused here, with the system's reason. */
    bool is_new = length > 0 && age_path_examine(transaction->folder, NULL) == AGE_PATH_ABSENT;
    char *parent = age_path_folder(transaction->folder);
    bool ok = age_folder_create(is_new ? parent : folder, error) && take_lock(transaction, error);
    free(parent);
    if (!ok)
        return false;
    transaction->staging = own_path(transaction, STAGING);
    return replay_journal(transaction, error);
}

bool age_transaction_begin(AgeTransaction *transaction, const char *folder, AgeError *error)
{
    if (!open_folder(transaction, folder, error))
        return false;
    age_folder_remove(transaction->staging);
    return age_folder_create(transaction->staging, error);
}

/* One sync covers the staging folder. Only what is staged beside a link's target may be on another volume. */
static bool sync_staged_files(const AgeTransaction *transaction, AgeError *error)
{
    age_show_progress(transaction->progress, "waiting for the disk", 0, 1);
    bool ok = age_volume_sync(transaction->staging) || age_fail_on_file(transaction->staging, error);
    AGE_EACH (step, &transaction->steps) {
        char *staged = age_transaction_staged_path(transaction, step->name);
        if (ok && !age_bytes_start_with(age_bytes_of_text(staged), transaction->staging) &&
            age_is_file(staged))
            ok = age_volume_sync(staged) || age_fail_on_file(staged, error);
        free(staged);
    }
    age_show_progress(transaction->progress, "waiting for the disk", 1, 1);
    return ok;
}

/* Before any old content goes, the new files and then the journal must be on the disk. */
static bool write_journal(const AgeTransaction *transaction, AgeError *error)
{
    char *path = age_path_join(transaction->staging, JOURNAL);
    AgeBuffer text = {0};
    age_ledger_format(&transaction->steps, &text);
    bool ok = destroys_content(transaction) ? sync_staged_files(transaction, error) &&
                                                  age_file_write_durably(path, age_buffer_bytes(&text), error)
                                            : age_file_write(path, age_buffer_bytes(&text), error);
    age_buffer_free(&text);
    free(path);
    return ok;
}

bool age_transaction_commit(AgeTransaction *transaction, AgeError *error)
{
    if (transaction->creates_folder)
        return age_path_replace(transaction->staging, transaction->folder, error);
    if (!write_journal(transaction, error))
        return age_fail_in(error, "%s was not changed", transaction->folder);
    return age_run_uninterrupted(take_steps, transaction, error);
}

static bool has_journal(const char *folder)
{
    char *journal = age_path_join(folder, STAGING "/" JOURNAL);
    bool found = age_is_file(journal);
    free(journal);
    return found;
}

void age_transaction_end(AgeTransaction *transaction)
{
    if (transaction->staging && !has_journal(transaction->folder))
        age_folder_remove(transaction->staging);
    age_write_lock_release(transaction->lock);
    age_ledger_free(&transaction->steps);
    free(transaction->staging);
    free(transaction->folder);
}

bool age_transaction_recover(const char *folder, AgeError *error)
{
    if (!has_journal(folder))
        return true;
    AgeTransaction transaction;
    bool ok = open_folder(&transaction, folder, error);
    age_transaction_end(&transaction);
    return ok;
}
