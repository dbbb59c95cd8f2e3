#include "model/script.h"

#include "base/memory.h"

AgeScript *age_script_new(const char *name, AgeBytes body)
{
    AgeScript *script = AGE_NEW(AgeScript);
    script->name = age_strdup(name);
    script->word_count = (uint32_t)(body.size / sizeof *script->words);
    script->words = age_realloc(NULL, script->word_count, sizeof *script->words);
    memcpy(script->words, body.data, script->word_count * sizeof *script->words);
    return script;
}

void age_script_free(AgeScript *script)
{
    if (!script)
        return;
    free(script->name);
    free(script->words);
    free(script->plain_text);
    free(script);
}

static bool points_at_data(const AgeInstruction *instruction, int operand)
{
    uint32_t type = instruction->operands[operand].type;
    return type == AGE_OPERAND_STRING ||
           (type == AGE_OPERAND_INT && instruction->opcode->accesses[operand] == AGE_ACCESS_ARRAY_OFFSET);
}

static void unscramble_text(AgeScript *script, uint32_t start)
{
    uint32_t count = script->word_count - start;
    uint32_t *inverted = age_alloc(count + 1, sizeof *inverted);
    for (uint32_t i = 0; i < count; i++)
        inverted[i] = ~script->words[start + i];
    script->text_start = start;
    script->plain_text = (uint8_t *)inverted;
}

void age_script_find_code_end(AgeScript *script)
{
    uint32_t first_data = script->word_count;
    uint32_t limit = script->word_count;
    for (int kind = 0; kind < AGE_TABLE_KINDS; kind++)
        limit = AGE_MIN(limit, script->tables[kind].offset);

    AgeInstruction instruction;
    for (uint32_t offset = 0; offset < limit && age_script_decode(script, offset, &instruction);) {
        offset += age_opcode_length(instruction.opcode);
        for (int i = 0; i < instruction.opcode->operand_count; i++) {
            if (!points_at_data(&instruction, i))
                continue;
            first_data = AGE_MIN(first_data, instruction.operands[i].value);
            if (instruction.operands[i].value >= offset)
                limit = AGE_MIN(limit, instruction.operands[i].value);
        }
    }
    script->code_length = limit;
    unscramble_text(script, AGE_MIN(first_data, limit));
}

int32_t age_script_table_find(const AgeScript *script, AgeScriptTableKind kind, uint32_t offset)
{
    AgeScriptTable table = script->tables[kind];
    for (uint32_t i = 0; i < table.count; i++) {
        if (script->words[table.offset + i] == offset)
            return (int32_t)i;
    }
    return -1;
}

int32_t age_script_table_entry(const AgeScript *script, AgeScriptTableKind kind, int32_t index)
{
    AgeScriptTable table = script->tables[kind];
    return (uint32_t)index < table.count ? (int32_t)script->words[table.offset + (uint32_t)index] : -1;
}
