#include "tools/translation/entries.h"

#include "base/file.h"
#include "base/utf8.h"

void age_entries_free(AgeEntries *entries)
{
    AGE_EACH (entry, entries) {
        free(entry->context);
        free(entry->source);
        free(entry->translation);
        free(entry->notes);
    }
    age_array_free(entries);
}

/* A NUL follows `file`. */
static bool copy_text(const char *path, AgeBytes file, AgeBuffer *text, AgeError *error)
{
    if (file.size > AGE_MAX_TRANSLATION_FILE)
        return age_fail(error, "%s: the file is larger than the limit of %d MB", path,
                        AGE_MAX_TRANSLATION_FILE >> 20);
    uint32_t line = 1;
    for (const char *next = (const char *)file.data; next < (const char *)file.data + file.size;) {
        uint32_t character = *next ? age_utf8_next(&next) : AGE_REPLACEMENT_CHARACTER;
        if (character == AGE_REPLACEMENT_CHARACTER)
            return age_fail(error, "%s:%u: this is not valid UTF-8; save the file as UTF-8", path, line);
        if (character == '\r' && *next != '\n' && *next != '\r')
            character = '\n';
        line += character == '\n';
        if (character != '\r')
            age_buffer_put_utf8(text, character);
    }
    return true;
}

bool age_translation_file_read(const char *path, AgeBuffer *text, AgeError *error)
{
    AgeBuffer file = {0};
    bool ok = age_file_read(path, &file, error);
    age_buffer_text(&file);
    ok = ok && copy_text(path, age_bytes_without_bom(age_buffer_bytes(&file)), text, error);
    age_buffer_free(&file);
    return ok;
}
