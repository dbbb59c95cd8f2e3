/* Finding opcodes by the words of a source. Each word is searched for once, and then remembered in a hash
 * table. Nearly every line starts with such a word, so the table is one whose key is worked out while the
 * word is being read: its bytes, rotated into 64 bits. A word of up to 8 bytes is then known by its key and
 * size. */
#pragma once

#include "lang/source/cursor.h"
#include "model/opcodes.h"

enum {
    AGE_MNEMONIC_SLOT_BITS = 9,
    AGE_MNEMONIC_SLOTS = 1 << AGE_MNEMONIC_SLOT_BITS,
};

typedef struct AgeMnemonicSlot {
    uint64_t key;
    const uint8_t *word; /* borrowed from the source */
    uint32_t size;       /* 0 in a free slot */
    AgeOp opcode;
} AgeMnemonicSlot;

/* All zeros is empty. */
typedef struct AgeMnemonics {
    AgeMnemonicSlot slots[AGE_MNEMONIC_SLOTS];
    size_t count;
} AgeMnemonics;

/* Finds an opcode by its name, mnemonic or alias, or by "i" and three hex digits, which some listings use for
 * an opcode with no name. NULL if the word is none of these. The word must last as long as `known`. */
const AgeOpcode *age_find_mnemonic(AgeMnemonics *known, AgeBytes word);

static inline uint64_t age_mnemonic_key_step(uint64_t key, uint8_t byte)
{
    return (key << 8 | key >> 56) ^ byte;
}

/* The slot that holds the word, or else the free one that would. */
static inline AgeMnemonicSlot *age_mnemonic_slot(AgeMnemonics *known, AgeBytes word, uint64_t key)
{
    for (size_t i = key * 0x9e3779b97f4a7c15U >> (64 - AGE_MNEMONIC_SLOT_BITS);; i++) {
        AgeMnemonicSlot *slot = &known->slots[i % AGE_MNEMONIC_SLOTS];
        if (slot->size == 0 || (slot->key == key && slot->size == word.size &&
                                (word.size <= sizeof key || memcmp(slot->word, word.data, word.size) == 0)))
            return slot;
    }
}

/* Reads `text` up to a space or the line's end, and gives the opcode if that word has been found before. */
static inline const AgeOpcode *age_read_known_mnemonic(AgeMnemonics *known, const char *text, AgeBytes *word)
{
    const uint8_t *start = (const uint8_t *)text;
    const uint8_t *end = start;
    uint64_t key = 0;
    for (; *end > ' '; end++)
        key = age_mnemonic_key_step(key, *end);
    *word = (AgeBytes){start, (size_t)(end - start)};
    const AgeMnemonicSlot *slot = age_mnemonic_slot(known, *word, key);
    return slot->size > 0 ? &age_opcode_table[slot->opcode] : NULL;
}
