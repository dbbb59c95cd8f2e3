/* Adding instructions to the script, and giving cells to their temporaries. */
#include "formats/script_text.h"
#include "lang/code_map.h"
#include "lang/source/assembly.h"

void age_asm_fix_later(AgeAssembly *as, AgeWordList *words, AgeValue value)
{
    if (value.kind != AGE_VALUE_LABEL)
        return;
    as->references.items[value.start].is_used = true;
    age_array_push(&as->fixups, (AgeFixup){words, words->count - 1, value.start});
}

static bool emit_string(AgeAssembly *as, const AgeValue *value)
{
    AgeBytes text = {as->strings.data + value->start, value->length};
    if (age_script_text_length(as->builder.family, text) != text.size)
        return age_asm_fail(as, "a string cannot hold a NUL or half a UTF-16 unit");
    age_builder_string(&as->builder, text);
    return true;
}

static void emit_array(AgeAssembly *as, const AgeValue *array)
{
    age_builder_array(&as->builder);
    for (uint32_t i = 0; i < array->length; i++) {
        AgeValue element = as->elements.items[array->start + i];
        age_builder_array_value(&as->builder, element.operand.value);
        age_asm_fix_later(as, &as->builder.arrays, element);
    }
}

static inline bool emit_value(AgeAssembly *as, const AgeValue *value)
{
    if (value->kind == AGE_VALUE_STRING)
        return emit_string(as, value);
    if (value->kind == AGE_VALUE_ARRAY) {
        emit_array(as, value);
        return true;
    }
    age_builder_operand(&as->builder, value->operand);
    age_count_local(as->builder.local_counts, value->operand);
    if (value->kind == AGE_VALUE_LABEL)
        age_asm_fix_later(as, &as->builder.code, *value);
    return true;
}

/* `temporary` is a local type and a number within the statement. */
static void emit_temporary(AgeAssembly *as, AgeOperand temporary)
{
    AgeTemporaries *bank = &as->temporaries[temporary.type - AGE_OPERAND_LOCAL_INT];
    uint32_t number = temporary.value;
    if (number < bank->given.count && bank->given.items[number] != UINT32_MAX) {
        age_builder_operand(&as->builder, (AgeOperand){temporary.type, bank->given.items[number]});
        return;
    }
    if (number >= bank->ranks.count)
        age_array_resize(&bank->ranks, number + 1);
    if (bank->ranks.items[number] == 0)
        bank->ranks.items[number] = ++bank->count;
    age_builder_operand(&as->builder, (AgeOperand){temporary.type, bank->ranks.items[number] - 1});
    age_array_push(&bank->uses, as->builder.code.count - 1);
}

void age_asm_place_temporaries(AgeAssembly *as)
{
    for (int kind = 0; kind < AGE_BANK_KINDS; kind++) {
        const AgeTemporaries *bank = &as->temporaries[kind];
        if (bank->count == 0)
            continue;
        /* A header's count is one more than the cells in use. */
        uint32_t first_free = AGE_MAX(AGE_MAX(as->builder.local_counts[kind], as->local_counts[kind]), 1) - 1;
        AGE_EACH (use, &bank->uses)
            as->builder.code.items[*use] += first_free;
        as->builder.local_counts[kind] = AGE_MIN(first_free, INT32_MAX) + bank->count + 1;
        as->local_counts[kind] = as->builder.local_counts[kind];
    }
}

static inline void begin_instruction(AgeAssembly *as, AgeOp opcode)
{
    if (as->options->source_map) {
        AgeCursor place = as->macro_use.at ? as->macro_use : as->statement;
        age_array_push(&as->options->source_map->lines,
                       (AgeSourceLine){as->builder.code.count, place.file, place.line});
    }
    age_builder_opcode(&as->builder, opcode);
    as->is_unreachable = age_opcode_leaves(opcode);
}

static bool check_size(AgeAssembly *as)
{
    return age_builder_check_size(&as->builder, as->error) || age_asm_fail(as, "%s", as->error->message);
}

bool age_asm_emit_lowered(AgeAssembly *as)
{
    AGE_EACH (instruction, &as->trees.lowered) {
        begin_instruction(as, instruction->opcode->number);
        for (int i = 0; i < instruction->opcode->operand_count; i++) {
            const AgeNode *node = age_node(&as->trees, instruction->operands[i]);
            if (node->kind == AGE_NODE_TEMPORARY)
                emit_temporary(as, node->operand);
            else if (!emit_value(as, &as->leaves.items[node->origin]))
                return false;
        }
        if (!check_size(as))
            return false;
    }
    return true;
}

static bool emit_with_trees(AgeAssembly *as, const AgeOpcode *opcode, const AgeValue *operands)
{
    AgeTreeInstruction instruction = {opcode};
    for (int i = 0; i < opcode->operand_count; i++) {
        instruction.operands[i] = age_asm_node(as, operands[i]);
        if (age_node(&as->trees, instruction.operands[i])->kind == AGE_NODE_OPERATION &&
            !age_access_only_reads(opcode->accesses[i]))
            return age_asm_fail_at(as, as->statement, "operand %d of %s must be a variable or an element",
                                   i + 1, opcode->name);
    }
    age_lower_instruction(&as->trees, instruction);
    return age_asm_emit_lowered(as);
}

bool age_asm_emit(AgeAssembly *as, AgeOp number, const AgeValue *operands)
{
    const AgeOpcode *opcode = age_opcode(number);
    for (int i = 0; i < opcode->operand_count; i++)
        if (operands[i].kind == AGE_VALUE_TREE)
            return emit_with_trees(as, opcode, operands);
    begin_instruction(as, number);
    for (int i = 0; i < opcode->operand_count; i++)
        if (!emit_value(as, &operands[i]))
            return false;
    return check_size(as);
}
