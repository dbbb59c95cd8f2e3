#include "formats/fanpatch.h"

#include <zip.h>

#include "base/file.h"
#include "platform/threads.h"

enum {
    MAX_ENTRY_SIZE = 512 << 20,
    READ_SIZE = 1 << 16,
    CURSORS = 24, /* more than the sounds and movies that a game plays at once */
};

typedef struct ZipEntry {
    AgeFanpatch *fanpatch;
    const char *name; /* with its folder; borrowed from libzip */
    uint64_t index;
    uint64_t size;
} ZipEntry;

/* An entry can only be inflated from its start, so a read leaves a cursor for the next one to go on from. */
typedef struct Cursor {
    const ZipEntry *entry; /* NULL while unused */
    zip_file_t *file;
    uint64_t position;
    uint64_t last_use;
} Cursor;

struct AgeFanpatch {
    char *path;
    AGE_ARRAY(ZipEntry) entries;

    AgeMutex *lock; /* guards the rest */
    zip_t *zip;
    AgeRangeWindow window; /* libzip reads the file through this */
    uint64_t position;
    zip_error_t source_error;
    Cursor cursors[CURSORS];
    uint64_t uses;
};

static zip_int64_t read_for_libzip(AgeFanpatch *fanpatch, void *data, size_t size)
{
    AgeBytes bytes = age_range_peek(&fanpatch->window, fanpatch->position, size);
    if (fanpatch->window.failed) {
        zip_error_set(&fanpatch->source_error, ZIP_ER_READ, 0);
        return -1;
    }
    if (bytes.size > 0)
        memcpy(data, bytes.data, bytes.size);
    fanpatch->position += bytes.size;
    return (zip_int64_t)bytes.size;
}

static zip_int64_t serve_libzip(void *context, void *data, zip_uint64_t size, zip_source_cmd_t command)
{
    AgeFanpatch *fanpatch = context;
    uint64_t file_size = fanpatch->window.range.size;
    switch (command) {
    case ZIP_SOURCE_SUPPORTS:
        return ZIP_SOURCE_SUPPORTS_SEEKABLE;
    case ZIP_SOURCE_READ:
        return read_for_libzip(fanpatch, data, (size_t)size);
    case ZIP_SOURCE_SEEK: {
        zip_int64_t target = zip_source_seek_compute_offset(fanpatch->position, file_size, data, size,
                                                            &fanpatch->source_error);
        if (target < 0)
            return -1;
        fanpatch->position = (uint64_t)target;
        return 0;
    }
    case ZIP_SOURCE_TELL:
        return (zip_int64_t)fanpatch->position;
    case ZIP_SOURCE_STAT:
        *(zip_stat_t *)data = (zip_stat_t){.valid = ZIP_STAT_SIZE, .size = file_size};
        return sizeof(zip_stat_t);
    case ZIP_SOURCE_ERROR:
        return zip_error_to_data(&fanpatch->source_error, data, size);
    default: /* opening, closing and freeing take no work */
        return 0;
    }
}

static void close_cursor(Cursor *cursor)
{
    if (cursor->file)
        zip_fclose(cursor->file);
    *cursor = (Cursor){0};
}

/* The cursor that is nearest before `offset`, or else a new one in place of the stalest. */
static Cursor *cursor_for(const ZipEntry *entry, uint64_t offset)
{
    AgeFanpatch *fanpatch = entry->fanpatch;
    Cursor *nearest = NULL, *stalest = fanpatch->cursors;
    for (Cursor *cursor = fanpatch->cursors; cursor < fanpatch->cursors + CURSORS; cursor++) {
        if (cursor->entry == entry && cursor->position <= offset &&
            (!nearest || cursor->position > nearest->position))
            nearest = cursor;
        if (cursor->last_use < stalest->last_use)
            stalest = cursor;
    }
    if (!nearest) {
        close_cursor(stalest);
        *stalest = (Cursor){entry, zip_fopen_index(fanpatch->zip, entry->index, 0)};
        nearest = stalest;
    }
    nearest->last_use = ++fanpatch->uses;
    return nearest;
}

static bool inflate_next(Cursor *cursor, void *bytes, size_t size)
{
    cursor->position += size;
    return zip_fread(cursor->file, bytes, size) == (zip_int64_t)size;
}

/* libzip tests the checksum only when it is asked for more than the entry has. */
static bool inflate_at(Cursor *cursor, uint64_t offset, void *bytes, size_t size)
{
    uint8_t skipped[BUFSIZ];
    bool ok = cursor->file != NULL;
    while (ok && cursor->position < offset)
        ok = inflate_next(cursor, skipped, (size_t)AGE_MIN(offset - cursor->position, sizeof skipped));
    return ok && inflate_next(cursor, bytes, size) &&
           (cursor->position < cursor->entry->size || zip_fread(cursor->file, skipped, 1) == 0);
}

static void explain_failure(const Cursor *cursor, AgeError *error)
{
    AgeFanpatch *fanpatch = cursor->entry->fanpatch;
    zip_error_t *cause = cursor->file ? zip_file_get_error(cursor->file) : zip_get_error(fanpatch->zip);
    if (fanpatch->window.failed)
        *error = fanpatch->window.error;
    else
        age_fail(error, "%s: %s: %s", fanpatch->path, cursor->entry->name,
                 zip_error_code_zip(cause) == ZIP_ER_OK ? "wrong length" : zip_error_strerror(cause));
}

static bool read_entry(const AgeRange *range, uint64_t offset, void *bytes, size_t size, AgeError *error)
{
    const ZipEntry *entry = range->source;
    AgeFanpatch *fanpatch = entry->fanpatch;
    age_mutex_lock(fanpatch->lock);
    fanpatch->window.failed = false; /* the file may be back */
    Cursor *cursor = cursor_for(entry, offset);
    bool ok = inflate_at(cursor, offset, bytes, size);
    if (!ok)
        explain_failure(cursor, error);
    if (!ok || cursor->position == entry->size)
        close_cursor(cursor);
    age_mutex_unlock(fanpatch->lock);
    return ok;
}

static bool is_program(const char *name)
{
    static const char *const extensions[] = {".exe", ".dll", ".bat", ".cmd", ".com",
                                             ".scr", ".msi", ".ps1", ".vbs"};
    for (size_t i = 0; i < AGE_COUNT_OF(extensions); i++)
        if (age_path_has_extension(name, extensions[i]))
            return true;
    return false;
}

static bool open_zip(AgeFanpatch *fanpatch, AgeError *error)
{
    if (!age_range_of_file(fanpatch->path, &fanpatch->window.range, error))
        return false;
    fanpatch->window.range.version.modified_ns = AGE_ANY_TIME; /* checksums guard the entries */
    zip_error_t problem;
    zip_error_init(&problem);
    zip_source_t *source = zip_source_function_create(serve_libzip, fanpatch, &problem);
    fanpatch->zip = source ? zip_open_from_source(source, ZIP_RDONLY, &problem) : NULL;
    if (!fanpatch->zip) {
        zip_source_free(source);
        age_fail(error, "%s: %s", fanpatch->path, zip_error_strerror(&problem));
        if (fanpatch->window.failed)
            *error = fanpatch->window.error;
    }
    zip_error_fini(&problem);
    return fanpatch->zip != NULL;
}

AgeFanpatch *age_fanpatch_open(const char *path, AgeError *error)
{
    AgeFanpatch *fanpatch = AGE_NEW(AgeFanpatch);
    fanpatch->path = age_strdup(path);
    fanpatch->window.read_size = READ_SIZE;
    fanpatch->lock = age_mutex_new();
    if (!open_zip(fanpatch, error)) {
        age_fanpatch_close(fanpatch);
        return NULL;
    }
    for (zip_int64_t i = 0; i < zip_get_num_entries(fanpatch->zip, 0); i++) {
        zip_stat_t entry;
        if (zip_stat_index(fanpatch->zip, (zip_uint64_t)i, ZIP_FL_ENC_RAW, &entry) == 0 && entry.size > 0 &&
            entry.size <= MAX_ENTRY_SIZE && !is_program(entry.name))
            age_array_push(&fanpatch->entries, (ZipEntry){fanpatch, entry.name, entry.index, entry.size});
    }
    return fanpatch;
}

void age_fanpatch_close(AgeFanpatch *fanpatch)
{
    for (size_t i = 0; i < CURSORS; i++)
        close_cursor(&fanpatch->cursors[i]);
    zip_discard(fanpatch->zip);
    age_buffer_free(&fanpatch->window.held);
    age_array_free(&fanpatch->entries);
    age_mutex_free(fanpatch->lock);
    free(fanpatch->path);
    free(fanpatch);
}

size_t age_fanpatch_count(const AgeFanpatch *fanpatch)
{
    return fanpatch->entries.count;
}

AgeFanpatchEntry age_fanpatch_entry(const AgeFanpatch *fanpatch, size_t index)
{
    const ZipEntry *entry = &fanpatch->entries.items[index];
    return (AgeFanpatchEntry){entry->name, {read_entry, entry, .size = entry->size}};
}

AgeRange age_fanpatch_file(const AgeFanpatch *fanpatch)
{
    return fanpatch->window.range;
}
