#include "lang/mnemonics.h"

#include "base/memory.h"

static const AgeOpcode *search(const char *word)
{
    const AgeOpcode *opcode = age_opcode_named(word);
    if (!opcode && word[0] == 'i' && strlen(word) == 4 && strspn(word + 1, "0123456789abcdef") == 3)
        return age_opcode(strtoul(word + 1, NULL, 16));
    return opcode;
}

const AgeOpcode *age_find_mnemonic(AgeMnemonics *known, AgeBytes word)
{
    uint64_t key = 0;
    for (size_t i = 0; i < word.size; i++)
        key = age_mnemonic_key_step(key, word.data[i]);
    AgeMnemonicSlot *slot = age_mnemonic_slot(known, word, key);
    if (slot->size > 0)
        return age_opcode(slot->opcode);
    char *text = age_strndup((const char *)word.data, word.size);
    const AgeOpcode *opcode = word.size > 0 ? search(text) : NULL;
    free(text);
    if (opcode && known->count < AGE_MNEMONIC_SLOTS * 3 / 4) {
        *slot = (AgeMnemonicSlot){key, word.data, (uint32_t)word.size, opcode->number};
        known->count++;
    }
    return opcode;
}
