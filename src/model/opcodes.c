#include "model/opcodes.h"

#include <string.h>

const AgeOpcode age_opcode_table[AGE_OPCODE_LIMIT] = {
#define AGE_OPCODE(number, constant, name, accesses, operand_names, area, games, mnemonic, aliases) \
    [number] = {AGE_OP_##constant,                                                                  \
                sizeof(accesses) - 1,                                                               \
                AGE_AREA_##area,                                                                    \
                name,                                                                               \
                accesses,                                                                           \
                operand_names,                                                                      \
                games,                                                                              \
                mnemonic,                                                                           \
                aliases},
#include "model/opcodes.def"
#undef AGE_OPCODE
};

/* Each of the opcodes that the model reads in its own way has one alias: its name there. */
const char *age_opcode_slots_name(const AgeOpcode *opcode)
{
    switch (opcode->number) {
    case AGE_OP_STORE_SHARED_PROFILE_INT:
    case AGE_OP_GFX_ELEM_ERASE:
    case AGE_OP_RELEASE_SURFACE:
    case AGE_OP_SET_CURRENT_TRANSLATION:
    case AGE_OP_FADE_OBJECT_COLOR:
    case AGE_OP_SET_OBJECT_COLOR:
    case AGE_OP_SET_ADV_WAIT_INDICATOR_HANDLE:
    case AGE_OP_SET_ADV_TEXT_OBJECT_RANGE:
    case AGE_OP_GET_OBJECT_SURFACE:
    case AGE_OP_GET_SURFACE_RESOURCE:
    case AGE_OP_SET_OBJECT_ANCHOR:
    case AGE_OP_GET_OBJECT_ANCHOR:
    case AGE_OP_SET_OBJECT_POSITION:
    case AGE_OP_GET_OBJECT_POSITION:
        return opcode->aliases;
    default:
        return opcode->name;
    }
}

static bool lists(const char *words, const char *name)
{
    size_t name_length = strlen(name);
    while (*words) {
        size_t length = strcspn(words, " ");
        if (length == name_length && memcmp(words, name, length) == 0)
            return true;
        words += length + (words[length] == ' ');
    }
    return false;
}

/* One byte that tells most words apart, made of a word's size with its NUL, and its last three letters.
 * Spaces stand in for the letters that a shorter word lacks. */
#define DIGEST(size, a, b, c) (uint8_t)(37 * (size) + 61 * (size_t)(a) + 7 * (size_t)(b) + (size_t)(c))
#define DIGEST_OF(word)                                                              \
    DIGEST(sizeof(word), ("   " word)[sizeof(word) - 1], ("   " word)[sizeof(word)], \
           ("   " word)[sizeof(word) + 1])

/* The assembler asks for some fifty words in each script. The compiler makes a table of the digests of every
 * opcode's name and mnemonic, in which memchr() finds the few that are worth comparing. */
static const AgeOpcode *find_name_or_mnemonic(const char *name)
{
    static const uint8_t digests[2 * AGE_OPCODE_LIMIT] = {
#define AGE_OPCODE(number, constant, name, accesses, operand_names, area, games, mnemonic, aliases) \
    [2 * (number)] = DIGEST_OF(name), DIGEST_OF(mnemonic),
#include "model/opcodes.def"
#undef AGE_OPCODE
    };
    size_t length = strlen(name);
    uint8_t digest = DIGEST(length + 1, length >= 3 ? name[length - 3] : ' ',
                            length >= 2 ? name[length - 2] : ' ', name[length - 1]);
    for (const uint8_t *at = digests; (at = memchr(at, digest, sizeof digests - (size_t)(at - digests)));
         at++) {
        const AgeOpcode *opcode = age_opcode((uint32_t)(at - digests) / 2);
        if (opcode && strcmp((at - digests) % 2 ? opcode->mnemonic : opcode->name, name) == 0)
            return opcode;
    }
    return NULL;
}

const AgeOpcode *age_opcode_named(const char *name)
{
    const AgeOpcode *found = *name ? find_name_or_mnemonic(name) : NULL;
    if (found || !*name)
        return found;
    const AgeOpcode *end = age_opcode_table + AGE_OPCODE_LIMIT;
    for (const AgeOpcode *opcode = age_opcode_table; opcode < end; opcode++)
        if (opcode->name && lists(opcode->aliases, name))
            return opcode;
    return NULL;
}
