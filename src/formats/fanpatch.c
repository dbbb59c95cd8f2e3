#include "formats/fanpatch.h"

#include <zip.h>

#include "base/file.h"

enum {
    MAX_ENTRY_SIZE = 512 << 20,
    CHUNK_SIZE = 1 << 16,
};

static bool is_program(const char *name)
{
    static const char *const extensions[] = {".exe", ".dll", ".bat", ".cmd", ".com",
                                             ".scr", ".msi", ".ps1", ".vbs"};
    for (size_t i = 0; i < AGE_COUNT_OF(extensions); i++)
        if (age_path_has_extension(name, extensions[i]))
            return true;
    return false;
}

/* ZIPs made on Windows may separate folders with either slash. */
static const char *without_folder(const char *path)
{
    const char *name = age_path_name(path);
    const char *backslash = strrchr(name, '\\');
    return backslash ? backslash + 1 : name;
}

bool age_fanpatch_open(const char *path, AgeFanpatch *fanpatch, AgeError *error)
{
    int code = 0;
    *fanpatch = (AgeFanpatch){zip_open(path, ZIP_RDONLY, &code)};
    if (!fanpatch->zip) {
        zip_error_t problem;
        zip_error_init_with_code(&problem, code);
        age_fail(error, "%s: %s", path, zip_error_strerror(&problem));
        zip_error_fini(&problem);
        return false;
    }
    for (zip_int64_t i = 0; i < zip_get_num_entries(fanpatch->zip, 0); i++) {
        zip_stat_t entry;
        if (zip_stat_index(fanpatch->zip, (zip_uint64_t)i, 0, &entry) == 0 && entry.size > 0 &&
            entry.size <= MAX_ENTRY_SIZE && !is_program(entry.name))
            age_array_push(&fanpatch->entries,
                           (AgeFanpatchEntry){without_folder(entry.name), entry.index, entry.size});
    }
    return true;
}

void age_fanpatch_close(AgeFanpatch *fanpatch)
{
    zip_discard(fanpatch->zip);
    age_array_free(&fanpatch->entries);
}

bool age_fanpatch_read(AgeFanpatch *fanpatch, const AgeFanpatchEntry *entry, AgeBuffer *content,
                       AgeError *error)
{
    zip_file_t *file = zip_fopen_index(fanpatch->zip, entry->index, 0);
    if (!file)
        return age_fail(error, "%s: %s", entry->name, zip_strerror(fanpatch->zip));

    /* The stated size is not trusted with an allocation, and the checksum is only tested at the very end. */
    uint64_t total = 0;
    zip_int64_t length;
    do {
        uint8_t chunk[CHUNK_SIZE];
        length = zip_fread(file, chunk, sizeof chunk);
        if (length > 0) {
            age_buffer_put(content, chunk, (size_t)length);
            total += (uint64_t)length;
        }
    } while (length > 0 && total <= entry->size);
    bool ok = (length == 0 && total == entry->size) ||
              age_fail(error, "%s: %s", entry->name, length < 0 ? zip_file_strerror(file) : "wrong length");
    zip_fclose(file);
    return ok;
}
