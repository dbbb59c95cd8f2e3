#include "tools/output/folder.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>

#include "base/file.h"
#include "base/output_file.h"
#include "formats/file_name.h"
#include "platform/threads.h"
#include "tools/output/transaction.h"

enum {
    PIECE_SIZE = 1 << 22,      /* a longer range is copied in pieces */
    LARGE_FILE_SIZE = 1 << 26, /* and one of this size shows its own progress */
};

/* What lies under a name before the commit. */
typedef struct OldFile {
    AgePathKind kind;
    AgeFileStamp stamp;
    AgeFingerprint fingerprint; /* zeros if it cannot be read */
} OldFile;

struct AgeFolderFile {
    char *name;
    char *path;
    char *staged_path; /* NULL until something is written */
    FILE *stream;
    AgeHasher hasher;
    OldFile old;
};

struct AgeOutputFolder {
    const AgeOutputGuard *guard;
    char *maker;
    AgeTransaction transaction;
    bool prunes;
    AgeNameMap rebuildable;

    AgeStringList names; /* as the folder was found */
    AgeNameMap names_by_name;
    AgeLedger ledger;
    AgeNameMap ledger_by_name;

    AgeMutex *lock; /* for the rest */
    AGE_ARRAY(AgeFolderFile *) files;
    AgeNameMap files_by_name;
    atomic_bool has_failed;
    AgeError failure;
};

/* Opening */

static bool survey(AgeOutputFolder *folder, AgeError *error)
{
    const char *path = folder->transaction.folder;
    if (folder->transaction.creates_folder)
        return true;
    char *ledger = age_path_join(path, AGE_LEDGER_FILE);
    bool ok = age_folder_list(path, &folder->names, error) && age_ledger_read(ledger, &folder->ledger, error);
    free(ledger);
    for (uint32_t i = 0; i < folder->names.count; i++)
        age_file_names_set(&folder->names_by_name, folder->names.items[i], i);
    for (uint32_t i = 0; i < folder->ledger.count; i++)
        age_file_names_set(&folder->ledger_by_name, folder->ledger.items[i].name, i);
    return ok;
}

AgeOutputFolder *age_output_folder_open(const AgeOutputGuard *guard, const char *path, const char *maker,
                                        AgeError *error)
{
    AgeOutputFolder *folder = AGE_NEW(AgeOutputFolder);
    folder->guard = guard;
    folder->maker = age_strdup(maker);
    folder->lock = age_mutex_new();
    if (age_transaction_begin(&folder->transaction, path, error) && survey(folder, error)) {
        folder->transaction.progress = guard->progress;
        return folder;
    }
    age_output_folder_free(folder);
    return NULL;
}

void age_output_folder_prune(AgeOutputFolder *folder)
{
    folder->prunes = true;
}

void age_output_folder_allow_rebuild(AgeOutputFolder *folder, const char *name)
{
    age_file_names_set(&folder->rebuildable, name, 0);
}

/* A new DATA1.ALF beside an old Data1.alf would be two files here, and one to the engine. */
static const char *name_on_disk(const AgeOutputFolder *folder, const char *name)
{
    uint32_t index;
    return age_file_names_get(&folder->names_by_name, name, &index) ? folder->names.items[index] : name;
}

static OldFile examine(const char *path)
{
    OldFile old = {0};
    old.kind = age_path_examine(path, &old.stamp);
    if (old.kind == AGE_PATH_FILE && !age_fingerprint_file(path, &old.fingerprint))
        old.fingerprint = (AgeFingerprint){0};
    return old;
}

/* Staging */

static void note_failure(AgeOutputFolder *folder, const char *path, const char *reason)
{
    age_mutex_lock(folder->lock);
    if (!folder->has_failed)
        age_fail(&folder->failure, "%s: cannot write: %s; nothing was changed", path, reason);
    folder->has_failed = true;
    age_mutex_unlock(folder->lock);
}

bool age_output_folder_has_failed(const AgeOutputFolder *folder)
{
    return folder->has_failed;
}

static AgeFolderFile *add_file(AgeOutputFolder *folder, const char *name)
{
    AgeFolderFile *file = AGE_NEW(AgeFolderFile);
    file->name = age_strdup(name_on_disk(folder, name));
    file->path = age_path_join(folder->transaction.folder, file->name);
    if (!folder->transaction.creates_folder)
        file->old = examine(file->path);

    age_mutex_lock(folder->lock);
    bool is_repeated = age_file_names_get(&folder->files_by_name, name, NULL);
    age_file_names_set(&folder->files_by_name, name, 0);
    age_array_push(&folder->files, file);
    age_mutex_unlock(folder->lock);
    if (is_repeated)
        note_failure(folder, file->path, "two outputs have this name");
    else if (!*name || age_path_name(name) != name)
        note_failure(folder, file->path, "this is not a file's name");
    return file;
}

static void open_staged(AgeOutputFolder *folder, AgeFolderFile *file)
{
    if (file->old.kind == AGE_PATH_FOLDER || file->old.kind == AGE_PATH_DEVICE)
        note_failure(folder, file->path, "this is not a regular file");
    if (folder->has_failed)
        return;
    file->staged_path = age_transaction_staged_path(&folder->transaction, file->name);
    file->stream = age_stream_open(file->staged_path, true);
    if (!file->stream)
        note_failure(folder, file->path, strerror(errno));
}

static void write_staged(AgeOutputFolder *folder, AgeFolderFile *file, AgeBytes content)
{
    if (!folder->has_failed && content.size > 0 && fwrite(content.data, content.size, 1, file->stream) != 1)
        note_failure(folder, file->path, strerror(errno));
}

static void close_staged(AgeOutputFolder *folder, AgeFolderFile *file)
{
    if (file->stream && fclose(file->stream) != 0)
        note_failure(folder, file->path, strerror(errno));
    file->stream = NULL;
}

static bool is_unchanged(const AgeFolderFile *file)
{
    return age_fingerprints_equal(file->old.fingerprint, age_hasher_result(file->hasher));
}

static void put_file(AgeOutputFolder *folder, AgeFolderFile *file, AgeBytes content)
{
    age_hasher_add(&file->hasher, content);
    if (is_unchanged(file))
        return;
    open_staged(folder, file);
    if (file->stream)
        setvbuf(file->stream, NULL, _IONBF, 0); /* one system call then writes it all */
    write_staged(folder, file, content);
    close_staged(folder, file);
}

void age_output_folder_put(AgeOutputFolder *folder, const char *name, AgeBytes content)
{
    if (!folder->has_failed)
        put_file(folder, add_file(folder, name), content);
}

AgeFolderFile *age_output_folder_start(AgeOutputFolder *folder, const char *name)
{
    AgeFolderFile *file = add_file(folder, name);
    open_staged(folder, file);
    return file;
}

bool age_output_folder_append_range(AgeOutputFolder *folder, AgeFolderFile *file, AgeRange content,
                                    AgeError *error)
{
    AgeBuffer piece = {0};
    bool ok = true;
    for (uint64_t done = 0; done < content.size && !folder->has_failed; done += PIECE_SIZE) {
        if (content.size >= LARGE_FILE_SIZE)
            age_show_progress(folder->guard->progress, "copying a large file, in MB", (size_t)(done >> 20),
                              (size_t)(content.size >> 20) + 1);
        piece.size = 0;
        ok = age_range_load(age_range_slice(content, done, PIECE_SIZE), &piece, error);
        if (!ok) {
            note_failure(folder, file->path, error->message);
            break;
        }
        age_hasher_add(&file->hasher, age_buffer_bytes(&piece));
        write_staged(folder, file, age_buffer_bytes(&piece));
    }
    age_buffer_free(&piece);
    return ok;
}

bool age_output_folder_copy(AgeOutputFolder *folder, const char *name, AgeRange content, AgeError *error)
{
    if (content.size > PIECE_SIZE) {
        AgeFolderFile *file = age_output_folder_start(folder, name);
        bool ok = age_output_folder_append_range(folder, file, content, error);
        close_staged(folder, file);
        return ok;
    }
    AgeBuffer whole = {0};
    bool ok = age_range_load(content, &whole, error);
    if (ok)
        age_output_folder_put(folder, name, age_buffer_bytes(&whole));
    age_buffer_free(&whole);
    return ok;
}

/* Deciding what may be replaced */

static const AgeLedgerEntry *ledger_entry(const AgeOutputFolder *folder, const char *name)
{
    uint32_t index;
    return age_file_names_get(&folder->ledger_by_name, name, &index) ? &folder->ledger.items[index] : NULL;
}

static bool is_own(const AgeLedgerEntry *entry, const OldFile *old)
{
    return entry && age_fingerprints_equal(entry->fingerprint, old->fingerprint);
}

static bool is_link(const char *path)
{
    char *target = age_link_target(path);
    bool found = target;
    free(target);
    return found;
}

/* What still protects a file, once it is taken into account that agevm may have made it. */
static AgeProtection protection_of(const AgeOutputFolder *folder, const char *path, const OldFile *old)
{
    const char *name = age_path_name(path);
    const AgeLedgerEntry *entry = ledger_entry(folder, name);
    AgeProtection protection = age_guard_protection(folder->guard, path);
    bool is_own_rebuild = is_own(entry, old) && strcmp(entry->word, folder->maker) == 0;
    switch (protection) {
    case AGE_PROTECTED_OVERRIDE:
        return is_own(entry, old) ? AGE_UNPROTECTED : protection;
    case AGE_PROTECTED_INSTALLED:
        /* A link may lead into another game, of which this folder's catalog says nothing. */
        return is_own_rebuild || (age_file_names_get(&folder->rebuildable, name, NULL) && !is_link(path))
                   ? AGE_UNPROTECTED
                   : protection;
    default:
        return protection;
    }
}

static bool may_replace(const AgeOutputFolder *folder, AgeFolderFile *file, AgeError *error)
{
    if (is_unchanged(file))
        return true;
    /* A long command gives people time to save an edit. */
    AgeFileStamp now;
    age_path_examine(file->path, &now);
    if (memcmp(&now, &file->old.stamp, sizeof now) != 0)
        file->old = examine(file->path);
    if (file->old.kind == AGE_PATH_ABSENT)
        return true;

    AgeProtection protection = protection_of(folder, file->path, &file->old);
    if (protection != AGE_UNPROTECTED)
        return age_fail(error, "%s: %s; write somewhere else, or move it away first", file->path,
                        age_protection_reason(protection));
    const AgeLedgerEntry *entry = ledger_entry(folder, file->name);
    return is_own(entry, &file->old) || folder->guard->force ||
           age_fail(error, "%s: %s; --force replaces it", file->path,
                    entry ? "this file was changed after agevm wrote it"
                          : "agevm has no record of writing this file");
}

static bool check_files(AgeOutputFolder *folder, AgeError *error)
{
    AgeStringList refusals = {0};
    for (size_t i = 0; i < folder->files.count; i++) {
        if (!may_replace(folder, folder->files.items[i], error))
            age_array_push(&refusals, age_strdup(error->message));
        age_show_progress(folder->guard->progress, "checking the folder", i + 1, folder->files.count);
    }
    size_t count = refusals.count;
    if (count > 1 && folder->guard->report) {
        AGE_EACH (refusal, &refusals)
            folder->guard->report(*refusal);
        age_fail(error, "%s was not changed, because %zu files are in the way", folder->transaction.folder,
                 count);
    }
    age_string_list_free(&refusals);
    return count == 0;
}

/* Committing */

static int compare_files(const void *a, const void *b)
{
    const AgeFolderFile *first = *(AgeFolderFile *const *)a;
    const AgeFolderFile *second = *(AgeFolderFile *const *)b;
    int order = age_is_catalog_name(first->name) - age_is_catalog_name(second->name);
    return order ? order : strcmp(first->name, second->name);
}

static int compare_entries(const void *a, const void *b)
{
    return strcmp(((const AgeLedgerEntry *)a)->name, ((const AgeLedgerEntry *)b)->name);
}

static void plan_deletion(AgeOutputFolder *folder, const AgeLedgerEntry *entry)
{
    const char *name = name_on_disk(folder, entry->name);
    char *path = age_path_join(folder->transaction.folder, name);
    OldFile old = examine(path);
    if (is_own(entry, &old) && protection_of(folder, path, &old) == AGE_UNPROTECTED)
        age_transaction_delete(&folder->transaction, name, old.fingerprint);
    free(path);
}

/* The files of earlier commands that this one has not written: they stay in the ledger, or are pruned. */
static void plan_earlier_files(AgeOutputFolder *folder, AgeLedger *ledger)
{
    AGE_EACH (entry, &folder->ledger) {
        if (age_file_names_get(&folder->files_by_name, entry->name, NULL) ||
            !age_file_names_get(&folder->names_by_name, entry->name, NULL))
            continue;
        if (folder->prunes && strcmp(entry->word, folder->maker) == 0)
            plan_deletion(folder, entry);
        else
            age_ledger_add(ledger, entry->name, entry->fingerprint, entry->word);
    }
}

/* Other programs know nothing of the journal. An old catalog goes first and the new one comes last, so that
 * they find no game rather than read new archives at old offsets. */
static void plan_new_files(AgeOutputFolder *folder, AgeLedger *ledger)
{
    AGE_EACH (item, &folder->files) {
        const AgeFolderFile *file = *item;
        if (age_is_catalog_name(file->name) && !is_unchanged(file) && !is_link(file->path))
            age_transaction_delete(&folder->transaction, file->name, file->old.fingerprint);
    }
    AGE_EACH (item, &folder->files) {
        const AgeFolderFile *file = *item;
        if (!is_unchanged(file))
            age_transaction_write(&folder->transaction, file->name, file->old.fingerprint);
        /* A file of the game does not become agevm's by being copied onto itself. */
        AgeProtection protection = is_unchanged(file) ? protection_of(folder, file->path, &file->old) : 0;
        if (protection == AGE_UNPROTECTED)
            age_ledger_add(ledger, file->name, age_hasher_result(file->hasher), folder->maker);
        age_show_progress(folder->guard->progress, "listing the files",
                          (size_t)(item - folder->files.items) + 1, folder->files.count);
    }
}

static void plan_ledger(AgeOutputFolder *folder, AgeLedger *ledger)
{
    if (ledger->count == 0 && folder->ledger.count == 0)
        return;
    age_array_sort(ledger, compare_entries);
    AgeBuffer text = {0};
    age_ledger_format(ledger, &text);
    AgeFolderFile *file = add_file(folder, AGE_LEDGER_FILE);
    put_file(folder, file, age_buffer_bytes(&text));
    if (!is_unchanged(file))
        age_transaction_write(&folder->transaction, file->name, file->old.fingerprint);
    age_buffer_free(&text);
}

static bool check_written(const AgeOutputFolder *folder, AgeError *error)
{
    return !folder->has_failed || age_fail(error, "%s", folder->failure.message);
}

bool age_output_folder_commit(AgeOutputFolder *folder, AgeError *error)
{
    AGE_EACH (file, &folder->files)
        close_staged(folder, *file);
    age_array_sort(&folder->files, compare_files);
    if (!check_written(folder, error) || !check_files(folder, error))
        return false;
    AgeLedger ledger = {0};
    plan_earlier_files(folder, &ledger);
    plan_new_files(folder, &ledger);
    plan_ledger(folder, &ledger);
    age_ledger_free(&ledger);
    if (!check_written(folder, error))
        return false;

    /* From here on, what is staged belongs to the transaction, which may need it after a failure. */
    AGE_EACH (item, &folder->files) {
        if (!is_unchanged(*item)) {
            free((*item)->staged_path);
            (*item)->staged_path = NULL;
        }
    }
    return age_transaction_commit(&folder->transaction, error);
}

void age_output_folder_free(AgeOutputFolder *folder)
{
    if (!folder)
        return;
    AGE_EACH (item, &folder->files) {
        AgeFolderFile *file = *item;
        AgeError ignored;
        close_staged(folder, file);
        if (file->staged_path)
            age_path_delete(file->staged_path, &ignored);
        free(file->staged_path);
        free(file->path);
        free(file->name);
        free(file);
    }
    age_transaction_end(&folder->transaction);
    age_array_free(&folder->files);
    age_name_map_free(&folder->files_by_name);
    age_ledger_free(&folder->ledger);
    age_name_map_free(&folder->ledger_by_name);
    age_string_list_free(&folder->names);
    age_name_map_free(&folder->names_by_name);
    age_name_map_free(&folder->rebuildable);
    age_mutex_free(folder->lock);
    free(folder->maker);
    free(folder);
}

static bool write_with_ledger(AgeOutputGuard guard, const char *parent, const char *name, const char *maker,
                              AgeBytes content, AgeError *error)
{
    guard.force = true;
    AgeOutputFolder *folder = age_output_folder_open(&guard, parent, maker, error);
    if (folder)
        age_output_folder_put(folder, name, content);
    bool ok = folder && age_output_folder_commit(folder, error);
    age_output_folder_free(folder);
    return ok;
}

bool age_output_named_file(const AgeOutputGuard *guard, const char *path, const char *maker, AgeBytes content,
                           AgeError *error)
{
    char *parent = age_path_folder(path);
    bool ok = age_folder_create(parent, error);
    if (ok && strcmp(path, "-") != 0 && age_guard_is_game_folder(guard, parent))
        ok = write_with_ledger(*guard, parent, age_path_name(path), maker, content, error);
    else if (ok)
        ok = age_guard_check_file(guard, path, error) && age_file_write(path, content, error);
    free(parent);
    return ok;
}
