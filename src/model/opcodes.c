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

const AgeOpcode *age_opcode_named(const char *name)
{
    for (uint32_t number = 0; *name && number < AGE_OPCODE_LIMIT; number++) {
        const AgeOpcode *opcode = age_opcode(number);
        if (opcode && (strcmp(opcode->name, name) == 0 || strcmp(opcode->mnemonic, name) == 0 ||
                       (*opcode->aliases && lists(opcode->aliases, name))))
            return opcode;
    }
    return NULL;
}
