#include "vm/banks.h"

uint32_t age_bank_limit(const AgeBank *bank)
{
    /* Integer banks have one cell more than their declared count. */
    if (bank->kind == AGE_BANK_INT || bank->kind == AGE_BANK_FLOAT)
        return 1 + (bank->untracked ? AGE_MAX_LOCAL_NUMBERS : AGE_MAX_GLOBAL_NUMBERS);
    return bank->untracked ? AGE_MAX_LOCAL_STRINGS : AGE_MAX_GLOBAL_STRINGS;
}

size_t age_bank_cell_size(const AgeBank *bank)
{
    if (bank->kind == AGE_BANK_STRING)
        return sizeof(AgeStringCell);
    return bank->kind >= AGE_BANK_INT_REF ? sizeof(AgeRef) : sizeof(int32_t);
}

bool age_bank_page_in_use(const AgeBank *bank, uint32_t page)
{
    return bank->untracked || bank->written[page] || bank->pages[page];
}

static void notify_observer(const AgeBank *bank, uint32_t first, uint32_t count)
{
    if (bank->observer)
        bank->observer->written(bank->observer->context, bank, first, count);
}

void age_bank_mark_range_written(AgeBank *bank, uint32_t first, uint32_t count)
{
    if (count == 0)
        return;
    notify_observer(bank, first, count);
    uint32_t page = first >> AGE_PAGE_SHIFT;
    memset(bank->written + page, 1, ((first + count - 1) >> AGE_PAGE_SHIFT) - page + 1);
}

void age_bank_empty_cells(AgeBank *bank, uint32_t first, uint32_t count)
{
    if (bank->kind == AGE_BANK_STRING) {
        for (uint32_t i = first; i < first + count; i++) {
            bank->text_size -= bank->strings[i].length;
            free(bank->strings[i].text);
        }
    }
    size_t size = age_bank_cell_size(bank);
    memset((char *)bank->cells + first * size, 0, count * size);
}

void age_bank_clear(AgeBank *bank, uint32_t count)
{
    count = AGE_MIN(count, bank->count);
    notify_observer(bank, 0, count);
    for (uint32_t first = 0, page = 0; first < count; first += AGE_PAGE_CELLS, page++) {
        if (!age_bank_page_in_use(bank, page))
            continue;
        uint32_t end = AGE_MIN(first + AGE_PAGE_CELLS, bank->count);
        age_bank_empty_cells(bank, first, AGE_MIN(end, count) - first);
        bank->written[page] = end > count;
        if (end <= count) {
            age_block_release(bank->pages[page]);
            bank->pages[page] = NULL;
        }
    }
}

void age_bank_free(AgeBank *bank)
{
    if (bank->kind == AGE_BANK_STRING)
        age_bank_clear(bank, bank->count);
    for (uint32_t page = 0; page < bank->capacity >> AGE_PAGE_SHIFT; page++)
        age_block_release(bank->pages[page]);
    free(bank->cells);
    free(bank->written);
    free(bank->pages);
}

void age_bank_renew(AgeBank *bank, uint8_t kind)
{
    age_bank_free(bank);
    *bank = (AgeBank){.number = bank->number, .serial = bank->serial, .kind = kind, .untracked = true};
}

/* Cells past the count are always empty. Unused pages are not copied,
 * so the system never has to supply them. */
static void move_to_larger(AgeBank *bank, uint32_t count)
{
    AgeBank old = *bank;
    size_t page_size = AGE_PAGE_CELLS * age_bank_cell_size(bank);
    uint32_t wanted = AGE_MAX(count, AGE_MIN(2 * old.capacity, age_bank_limit(bank)));
    uint32_t page_count = (wanted + AGE_PAGE_CELLS - 1) >> AGE_PAGE_SHIFT;
    bank->capacity = page_count << AGE_PAGE_SHIFT;
    bank->cells = age_alloc(page_count, page_size);
    bank->written = age_alloc(page_count, sizeof *bank->written);
    bank->pages = age_alloc(page_count, sizeof *bank->pages);
    for (uint32_t page = 0; page < old.capacity >> AGE_PAGE_SHIFT; page++) {
        if (age_bank_page_in_use(&old, page))
            memcpy((char *)bank->cells + page * page_size, (char *)old.cells + page * page_size, page_size);
        bank->written[page] = old.written[page];
        bank->pages[page] = old.pages[page];
    }
    free(old.cells);
    free(old.written);
    free(old.pages);
}

void age_bank_grow(AgeBank *bank, uint32_t count)
{
    count = AGE_MIN(count, age_bank_limit(bank));
    if (count > bank->capacity)
        move_to_larger(bank, count);
    bank->count = AGE_MAX(bank->count, count);
}

void age_bank_reset(AgeBank *bank, uint32_t count)
{
    age_bank_clear(bank, bank->count);
    bank->count = 0;
    age_bank_grow(bank, count);
}

/* A cell's buffer is reused unless it is much too large. The limit on a bank's text counts lengths, so
 * they must stay close to the memory in use. */
static bool can_reuse_buffer(const AgeStringCell *cell, uint32_t length)
{
    enum {
        ALWAYS_KEPT = 128
    };
    return length < cell->capacity && cell->capacity <= ALWAYS_KEPT + 2 * length;
}

/* Gives the cell a new buffer with its first `position` bytes, and then `text`, which may lie in the old one.
 */
static __attribute__((noinline)) void rebuild_string(AgeStringCell *cell, uint32_t position, AgeBytes text)
{
    char *old_text = cell->text;
    cell->capacity = 2 * position + (uint32_t)text.size + 1;
    cell->text = age_realloc(NULL, cell->capacity, 1);
    if (position > 0)
        memcpy(cell->text, old_text, position);
    if (text.size > 0)
        memcpy(cell->text + position, text.data, text.size);
    free(old_text);
}

/* Puts `text` at `position` and ends the string after it. */
static inline void write_string(AgeBank *bank, uint32_t index, uint32_t position, AgeBytes text)
{
    AgeStringCell *cell = &bank->strings[index];
    uint32_t length = position + (uint32_t)text.size;
    if (length == 0 && !cell->text) {
        notify_observer(bank, index, 1);
        return;
    }
    bank->text_size = bank->text_size - cell->length + length;
    cell->length = length;
    if (!can_reuse_buffer(cell, length))
        rebuild_string(cell, position, text);
    else if (text.size > 0)
        memmove(cell->text + position, text.data, text.size);
    cell->text[length] = '\0';
    age_bank_mark_written(bank, index);
}

void age_bank_set_string(AgeBank *bank, uint32_t index, AgeBytes text)
{
    write_string(bank, index, 0, text);
}

void age_bank_append_string(AgeBank *bank, uint32_t index, AgeBytes text)
{
    write_string(bank, index, bank->strings[index].length, text);
}
