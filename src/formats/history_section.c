#include "formats/history_section.h"

#include "formats/fields.h"
#include "formats/save_container.h"
#include "formats/section.h"

enum {
    RECORD_SIZE = 4 * AGE_HISTORY_RECORD_WORDS,
    MAX_SECTION_SIZE = 1 << 27,
};

static void invert(uint8_t *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        bytes[i] = ~bytes[i];
}

static bool decode(AgeBytes plain, AgeHistory *history)
{
    AgeReader reader = {plain};
    size_t entry_count = age_read_count(&reader, sizeof(AgeHistoryEntry));
    if (entry_count > AGE_MAX_HISTORY_RECORDS)
        return false;
    age_array_resize(&history->entries, entry_count);
    AGE_EACH (entry, &history->entries) {
        entry->layout = (int32_t)age_read_u32(&reader);
        entry->first_record = (int32_t)age_read_u32(&reader);
    }

    AgeBytes records = age_read_counted(&reader, RECORD_SIZE);
    AgeBytes inverted = age_save_read_string_block(&reader);
    AgeBuffer strings = {0};
    age_buffer_put(&strings, inverted.data, inverted.size);
    invert(strings.data, strings.size);

    AgeReader texts = {age_buffer_bytes(&strings)};
    bool ok = !reader.overrun;
    for (size_t offset = 0; ok && offset < records.size; offset += RECORD_SIZE) {
        AgeHistoryRecord record = {0};
        memcpy(&record, records.data + offset, RECORD_SIZE);
        ok = age_history_add(history, record, age_bytes_of_text(age_read_text(&texts))) && !texts.overrun;
    }
    age_buffer_free(&strings);
    return ok;
}

bool age_history_section_read(AgeBytes trailer, AgeHistory *history, AgeError *error)
{
    AgeReader reader = {trailer};
    AgeSection section;
    AgeBuffer scratch = {0};
    bool ok = age_section_read(&reader, MAX_SECTION_SIZE, &section, error) &&
              (decode(age_section_expand(section, AGE_SECTION_MAY_BE_RAW, &scratch), history) ||
               age_fail(error, "its counts do not fit its size"));
    age_buffer_free(&scratch);
    return ok || age_fail_in(error, "its History is damaged");
}

void age_history_section_write(const AgeHistory *history, AgeBuffer *trailer)
{
    AgeBuffer plain = {0};
    age_buffer_put_u32(&plain, (uint32_t)history->entries.count);
    age_buffer_put(&plain, history->entries.items, history->entries.count * sizeof(AgeHistoryEntry));
    age_buffer_put_u32(&plain, (uint32_t)history->records.count);
    AGE_EACH (record, &history->records)
        age_buffer_put(&plain, record, RECORD_SIZE);

    size_t strings_start = plain.size + 4;
    age_save_put_string_block(&plain, age_buffer_bytes(&history->texts));
    invert(plain.data + strings_start, plain.size - strings_start);

    age_section_write(age_buffer_bytes(&plain), AGE_SECTION_MAY_BE_RAW, trailer);
    age_buffer_free(&plain);
}
