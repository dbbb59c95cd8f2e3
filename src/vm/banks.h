/* Banks: the arrays in which script variables live. There is one for each of six kinds of cell (integers,
 * floats, strings, and references to each), for the globals and again for each frame's locals.
 *
 * A game has millions of globals, so a bank notes which of its pages have been written. Clearing it, or
 * taking a snapshot, then touches only those. */
#pragma once

#include "base/state_stream.h"
#include "model/script.h"

enum {
    AGE_PAGE_SHIFT = 10, /* globals are cleared and captured a page of 1,024 cells at a time */
    AGE_PAGE_CELLS = 1 << AGE_PAGE_SHIFT,
    AGE_MAX_STRING_LENGTH = 1 << 16,
    AGE_MAX_GLOBAL_TEXT = 64 << 20, /* bytes of all the strings in one bank */
    AGE_MAX_LOCAL_TEXT = 2 << 20,
};

typedef struct AgeStringCell {
    char *text; /* in the game's encoding; NULL is empty */
    uint32_t length;
    uint32_t capacity;
} AgeStringCell;

/* The address of a cell. Any index can be bound: it is tested when the cell is used. All zeros is unbound. */
typedef struct AgeRef {
    int32_t index;
    uint16_t bank;   /* an index into AgeVm.banks */
    uint16_t serial; /* the bank's, so that a reference into an unloaded frame is known as stale */
} AgeRef;

typedef struct AgeBank AgeBank;

/* Called after each write to a bank, so that the debugger can stop at a watchpoint. The fast path does not
 * call it. */
typedef struct AgeWriteObserver {
    void *context;
    void (*written)(void *context, const AgeBank *bank, uint32_t first, uint32_t count);
} AgeWriteObserver;

struct AgeBank {
    union {
        void *cells;
        int32_t *ints;
        float *floats;
        AgeStringCell *strings;
        AgeRef *refs;
    };
    uint32_t count;
    uint16_t number; /* its index in AgeVm.banks; next to `serial`, since a reference takes both */
    uint16_t serial;
    uint8_t *written; /* for each page, whether it has changed since `pages` was brought up to date */
    AgeBlock **pages; /* each page as it was last captured; NULL for an empty one */
    uint32_t capacity;
    uint8_t kind;     /* an AgeBankKind */
    bool untracked;   /* writes to it are not marked, so every page counts as written: true of locals */
    size_t text_size; /* the lengths of its strings, added up */
    const AgeWriteObserver *observer; /* or NULL */
};

/* The most cells that a global, or a local, bank of this kind may have. */
uint32_t age_bank_limit(const AgeBank *bank);

void age_bank_free(AgeBank *bank);

/* Frees a growable array's cells, and leaves it an empty bank of `kind`, with its number and serial. */
void age_bank_renew(AgeBank *bank, uint8_t kind);

/* Makes the bank `count` empty cells. */
void age_bank_reset(AgeBank *bank, uint32_t count);

/* Adds empty cells up to `count`. */
void age_bank_grow(AgeBank *bank, uint32_t count);

/* Empties the first `count` cells. */
void age_bank_clear(AgeBank *bank, uint32_t count);

/* Zeroes cells and frees their strings, without marking their pages as written. */
void age_bank_empty_cells(AgeBank *bank, uint32_t first, uint32_t count);

/* Call one of these three after writing to cells, so that the next snapshot has the change. Only
 * age_bank_mark_page_written() does not notify the observer. */
void age_bank_mark_range_written(AgeBank *bank, uint32_t first, uint32_t count);
static inline void age_bank_mark_page_written(AgeBank *bank, uint32_t index)
{
    bank->written[index >> AGE_PAGE_SHIFT] = 1;
}
static inline void age_bank_mark_written(AgeBank *bank, uint32_t index)
{
    if (bank->observer)
        age_bank_mark_range_written(bank, index, 1);
    else
        age_bank_mark_page_written(bank, index);
}

/* False for a page that is known to be empty, which a search of the bank can pass over. */
bool age_bank_page_in_use(const AgeBank *bank, uint32_t page);

static inline const char *age_string_cell_text(const AgeStringCell *cell)
{
    return cell->text ? cell->text : "";
}

static inline size_t age_bank_text_limit(const AgeBank *bank)
{
    return bank->untracked ? AGE_MAX_LOCAL_TEXT : AGE_MAX_GLOBAL_TEXT;
}

/* Whether the bank's strings stay within age_bank_text_limit() if one of them takes this length. */
static inline bool age_bank_has_room(const AgeBank *bank, uint32_t index, size_t length)
{
    return bank->text_size - bank->strings[index].length + length <= age_bank_text_limit(bank);
}

/* Replaces a cell's string by `text`, which may be the cell's own. */
void age_bank_set_string(AgeBank *bank, uint32_t index, AgeBytes text);

/* Adds `text`, which may be the cell's own, to the end of a cell's string. */
void age_bank_append_string(AgeBank *bank, uint32_t index, AgeBytes text);

static inline uint32_t age_bank_page_count(const AgeBank *bank)
{
    return (bank->count + AGE_PAGE_CELLS - 1) >> AGE_PAGE_SHIFT;
}

size_t age_bank_cell_size(const AgeBank *bank);

/* Pages that have not changed are shared with earlier captures, and are not copied back. */
void age_bank_transfer(AgeBank *bank, AgeStateStream *stream);
