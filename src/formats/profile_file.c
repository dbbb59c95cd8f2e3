#include "formats/profile_file.h"

#include <stdio.h>

#include "formats/fields.h"

enum {
    INTEGER_KEY_TAG = 3, /* the operand types of global cells */
    STRING_KEY_TAG = 5,
    KEY_DIGITS = 8,
    KEY_FIELD_SIZE = 12,
    CLOSING_WORDS = 9,
};

/* A resource's mark is a stamp made from its index, under RSA. The file carries its own key, and the original
 * accepts any. */
#define EXPONENT_MASK 0x87912345u
enum {
    OUR_MODULUS = 1838797217,
    OUR_WRITING_EXPONENT = 14478031,
    OUR_READING_EXPONENT = 127,
};

static bool version_is_at_least(const AgeSaveOrigin *origin, uint32_t major, uint32_t minor)
{
    return origin->major > major || (origin->major == major && origin->minor >= minor);
}

static bool marks_are_enciphered(const AgeSaveOrigin *origin)
{
    return version_is_at_least(origin, 2, 10);
}

static bool has_append_marks(const AgeSaveOrigin *origin)
{
    return version_is_at_least(origin, 3, 10);
}

static uint32_t mark_stamp(uint32_t index)
{
    return (index * 0x053d6f99 + 0xb0b0b0b0) & 0xffff;
}

static uint32_t modular_power(uint32_t base, uint32_t exponent, uint32_t modulus)
{
    uint64_t result = 1;
    for (uint64_t square = base; exponent; exponent >>= 1, square = square * square % modulus) {
        if (exponent & 1)
            result = result * square % modulus;
    }
    return (uint32_t)result;
}

typedef struct MarkTable {
    AgeReader words;
    uint32_t exponent;
    uint32_t modulus;
} MarkTable;

static MarkTable open_mark_table(AgeReader *reader, const AgeSaveOrigin *origin)
{
    MarkTable table = {{age_read_counted(reader, 4)}, 1, UINT32_MAX};
    if (marks_are_enciphered(origin)) {
        table.exponent = age_read_u32(&table.words) ^ EXPONENT_MASK;
        table.modulus = age_read_u32(&table.words);
    }
    return table;
}

/* The table's own length has the last word: revision 415 writes two marks too few. */
static void read_marks(MarkTable *table, uint32_t selector, uint32_t count, AgeProfile *profile)
{
    count = (uint32_t)AGE_MIN(count, age_reader_left(&table->words) / 4);
    age_profile_reserve_marks(profile, selector, count);
    for (uint32_t index = 0; index < count && table->modulus != 0; index++) {
        uint32_t word = age_read_u32(&table->words);
        if (word && (modular_power(word, table->exponent, table->modulus) & 0xffff) == mark_stamp(index))
            age_profile_mark_opened(profile, selector, index);
    }
}

static void read_append_marks(AgeReader *reader, const AgeSaveOrigin *origin, AgeProfile *profile)
{
    uint32_t counts[AGE_SELECTORS];
    for (size_t selector = 0; selector < AGE_SELECTORS; selector++)
        counts[selector] = age_read_u32(reader);
    MarkTable table = open_mark_table(reader, origin);
    for (uint32_t selector = 1; selector < AGE_SELECTORS; selector++)
        read_marks(&table, selector, counts[selector], profile);
}

typedef AGE_ARRAY(AgeSharedCell) CellList;

static bool read_key(AgeReader *reader, char tag, uint32_t *index)
{
    const char *key = age_read_text(reader);
    if (key[0] != tag || strspn(key + 1, "0123456789abcdefABCDEF") != KEY_DIGITS || key[1 + KEY_DIGITS])
        return false;
    *index = (uint32_t)strtoul(key + 1, NULL, 16);
    return true;
}

static int compare_cells(const void *left, const void *right)
{
    const AgeSharedCell *a = left;
    const AgeSharedCell *b = right;
    return a->index != b->index ? (a->index < b->index ? -1 : 1)
                                : (a->value > b->value) - (a->value < b->value);
}

/* Entries come in no order, and a profile fills fastest in its own: hence the sorting, here and below. */
static bool read_integers(AgeReader *reader, AgeProfile *profile)
{
    CellList cells = {0};
    size_t count = age_read_count(reader, KEY_FIELD_SIZE + 4);
    bool ok = count <= AGE_MAX_SHARED_CELLS;
    for (size_t i = 0; ok && i < count; i++) {
        AgeReader key = {age_read_bytes(reader, KEY_FIELD_SIZE)};
        AgeSharedCell cell = {.value = (int32_t)age_read_u32(reader)};
        ok = read_key(&key, INTEGER_KEY_TAG, &cell.index);
        age_array_push(&cells, cell);
    }
    age_array_sort(&cells, compare_cells);
    AGE_EACH (cell, &cells)
        age_profile_set_int(profile, cell->index, cell->value);
    age_array_free(&cells);
    return ok;
}

static bool read_strings(AgeReader *reader, AgeProfile *profile)
{
    CellList cells = {0};
    size_t count = age_read_u32(reader);
    AgeReader block = {age_save_read_string_block(reader)};
    bool ok = count <= AGE_MAX_SHARED_CELLS;
    for (size_t i = 0; ok && i < count; i++) {
        AgeSharedCell cell = {0}; /* its value is where its text starts in the block */
        ok = read_key(&block, STRING_KEY_TAG, &cell.index);
        cell.value = (int32_t)block.position;
        age_read_text(&block);
        ok = ok && !block.overrun;
        if (ok)
            age_array_push(&cells, cell);
    }
    age_array_sort(&cells, compare_cells);
    AGE_EACH (cell, &cells)
        ok = ok && age_profile_set_string(profile, cell->index, (const char *)block.bytes.data + cell->value);
    age_array_free(&cells);
    return ok;
}

bool age_profile_decode(const AgeSaveContainer *container, AgeProfile *profile, AgeError *error)
{
    const AgeSaveOrigin *origin = &container->header.origin;
    AgeReader reader = {container->payload};
    MarkTable base = open_mark_table(&reader, origin);
    read_marks(&base, 0, UINT32_MAX, profile);
    bool ok = read_integers(&reader, profile) && read_strings(&reader, profile);
    if (ok && has_append_marks(origin))
        read_append_marks(&reader, origin, profile);
    if (ok && !reader.overrun)
        return true;
    age_profile_free(profile);
    return age_fail(error, "it does not hold a valid profile");
}

bool age_profile_file_read(AgeBytes file, const AgeSaveOrigin *game, AgeProfile *profile, AgeError *error)
{
    AgeBuffer scratch = {0};
    AgeSaveContainer container;
    bool ok = age_save_container_read(file, &scratch, &container, error) &&
              age_save_check_loadable(&container.header.origin, game, error) &&
              age_profile_decode(&container, profile, error);
    age_buffer_free(&scratch);
    return ok;
}

static uint32_t mark_word(uint32_t index, bool enciphered)
{
    uint32_t stamp = mark_stamp(index);
    /* A word of 0 means "not opened", so a stamp of 0 is written as another number that reads back as 0. */
    if (stamp == 0)
        return enciphered ? OUR_MODULUS : 0x10000;
    return enciphered ? modular_power(stamp, OUR_WRITING_EXPONENT, OUR_MODULUS) : stamp;
}

static void write_marks(const AgeProfile *profile, uint32_t first_selector, uint32_t end_selector,
                        bool enciphered, AgeBuffer *payload)
{
    size_t count_position = payload->size;
    age_buffer_put_u32(payload, 0);
    if (enciphered) {
        age_buffer_put_u32(payload, OUR_READING_EXPONENT ^ EXPONENT_MASK);
        age_buffer_put_u32(payload, OUR_MODULUS);
    }
    for (uint32_t selector = first_selector; selector < end_selector; selector++) {
        uint32_t count = age_profile_mark_count(profile, selector);
        for (uint32_t index = 0; index < count; index++) {
            bool opened = age_profile_was_opened(profile, selector, index);
            age_buffer_put_u32(payload, opened ? mark_word(index, enciphered) : 0);
        }
    }
    age_store_u32(payload->data + count_position, (uint32_t)((payload->size - count_position) / 4 - 1));
}

static void write_integers(const AgeProfile *profile, AgeBuffer *payload)
{
    age_buffer_put_u32(payload, (uint32_t)profile->integers.count);
    for (size_t i = 0; i < profile->integers.count; i++) {
        AgeSharedCell cell = age_cell_table_at(&profile->integers, i);
        char key[KEY_FIELD_SIZE] = {0};
        snprintf(key, sizeof key, "%c%08x", INTEGER_KEY_TAG, cell.index);
        age_buffer_put(payload, key, sizeof key);
        age_buffer_put_u32(payload, (uint32_t)cell.value);
    }
}

static void write_strings(const AgeProfile *profile, AgeBuffer *payload)
{
    AgeBuffer block = {0};
    for (size_t i = 0; i < profile->strings.count; i++) {
        AgeSharedCell cell = age_cell_table_at(&profile->strings, i);
        const AgeBlock *text = profile->texts.items[cell.value];
        age_buffer_printf(&block, "%c%08x", STRING_KEY_TAG, cell.index);
        age_buffer_put_u8(&block, 0);
        age_buffer_put(&block, text->data, strlen((const char *)text->data) + 1);
    }
    age_buffer_put_u32(payload, (uint32_t)profile->strings.count);
    age_save_put_string_block(payload, age_buffer_bytes(&block));
    age_buffer_free(&block);
}

void age_profile_encode(const AgeProfile *profile, const AgeSaveOrigin *origin, AgeBuffer *payload)
{
    write_marks(profile, 0, 1, marks_are_enciphered(origin), payload);
    write_integers(profile, payload);
    write_strings(profile, payload);
    if (has_append_marks(origin)) {
        for (uint32_t selector = 0; selector < AGE_SELECTORS; selector++)
            age_buffer_put_u32(payload, selector ? age_profile_mark_count(profile, selector) : 0);
        write_marks(profile, 1, AGE_SELECTORS, true, payload);
    }
    age_buffer_put_zeros(payload, 4 * CLOSING_WORDS);
}

void age_profile_file_write(const AgeProfile *profile, AgeSaveHeader header, AgeBuffer *file)
{
    AgeBuffer payload = {0};
    age_profile_encode(profile, &header.origin, &payload);
    age_save_container_write(&(AgeSaveContainer){header, age_buffer_bytes(&payload)}, file);
    age_buffer_free(&payload);
}
