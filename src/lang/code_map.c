#include "lang/code_map.h"

#include "base/map.h"
#include "base/memory.h"
#include "lang/script_builder.h"

/* What the one pass over the code gathers besides the map. */
typedef struct Survey {
    uint32_t local_counts[AGE_BANK_KINDS];
    uint32_t table_counts[AGE_TABLE_KINDS];
} Survey;

static bool compares_variables(const AgeInstruction *instruction)
{
    return (instruction->opcode->number == AGE_OP_EQ || instruction->opcode->number == AGE_OP_NE) &&
           instruction->operands[1].type != AGE_OPERAND_INT &&
           instruction->operands[2].type != AGE_OPERAND_INT;
}

/* Returns whether the instruction may have a string or an array. */
static bool survey_instruction(AgeCodeMap *map, const AgeScript *script, const AgeInstruction *instruction,
                               Survey *survey)
{
    const AgeOpcode *opcode = instruction->opcode;
    bool takes_address = false;
    bool has_data = false;
    for (int i = 0; i < opcode->operand_count; i++) {
        age_count_local(survey->local_counts, instruction->operands[i]);
        takes_address |= opcode->accesses[i] == AGE_ACCESS_CODE_OFFSET;
        has_data |= opcode->accesses[i] == AGE_ACCESS_ARRAY_OFFSET;
        has_data |= instruction->operands[i].type == AGE_OPERAND_STRING;
    }
    if (takes_address || opcode->number == AGE_OP_DEVELOPER_PICKER || compares_variables(instruction))
        age_array_push(&map->sites, instruction->offset);
    if (opcode->number == AGE_OP_MOV && instruction->operands[1].type == AGE_OPERAND_INT)
        age_array_push(&map->constant_moves, instruction->offset);
    AgeScriptTableKind kind = age_table_of_opcode(opcode->number);
    if (kind != AGE_TABLE_KINDS) {
        int32_t entry = age_script_table_entry(script, kind, (int32_t)survey->table_counts[kind]++);
        map->has_unusual_table[kind] |= entry != (int32_t)instruction->offset;
    }
    map->marks[instruction->offset] = AGE_MARK_INSTRUCTION;
    return has_data;
}

/* age_code_map_new() passes NULL for `error`, and then nothing is checked. */
bool age_code_map_check(AgeCodeMap *map, const AgeScript *script, AgeError *error)
{
    *map = (AgeCodeMap){age_alloc(script->code_length + 1, 1), script->code_length + 1};
    map->marks[script->code_length] = AGE_MARK_INSTRUCTION;
    Survey survey = {{1, 1, 1, 1, 1, 1}};
    size_t total_data = 0;
    uint32_t end = 0;
    AGE_EACH_INSTRUCTION (instruction, script) {
        if (survey_instruction(map, script, &instruction, &survey) && error &&
            !age_script_check_instruction(script, instruction.offset, &total_data, error))
            return false;
        end = instruction.offset + age_opcode_length(instruction.opcode);
    }
    for (int kind = 0; kind < AGE_TABLE_KINDS; kind++)
        map->has_unusual_table[kind] |= survey.table_counts[kind] != script->tables[kind].count;
    map->has_unusual_local_counts =
        memcmp(survey.local_counts, script->local_counts, sizeof survey.local_counts) != 0;
    return end >= script->code_length || !error ||
           age_script_check_instruction(script, end, &total_data, error);
}

AgeCodeMap age_code_map_new(const AgeScript *script)
{
    AgeCodeMap map;
    age_code_map_check(&map, script, NULL);
    return map;
}

void age_code_map_free(AgeCodeMap *map)
{
    free(map->marks);
    age_array_free(&map->sites);
    age_array_free(&map->constant_moves);
    *map = (AgeCodeMap){0};
}

bool age_code_map_mark(AgeCodeMap *map, const AgeInstruction *instruction, int index)
{
    AgeOperand operand = instruction->operands[index];
    uint32_t position = age_value_offset(instruction, index);
    if (operand.type != AGE_OPERAND_INT || !age_code_map_has(map, operand.value, AGE_MARK_INSTRUCTION) ||
        position >= map->count)
        return false;
    map->marks[position] |= AGE_MARK_ADDRESS;
    map->marks[operand.value] |= AGE_MARK_TARGET;
    return true;
}

/* Variables that hold addresses. They are few, so a flag for each index modulo 256 rules out nearly all the
 * others without a search. */
typedef struct AddressCells {
    AgeIntMap is_picked; /* whether the developer's picker fills the variable */
    bool has_low_byte[256];
} AddressCells;

static uint64_t cell_key(AgeOperand cell)
{
    return (uint64_t)cell.type << 32 | cell.value;
}

static inline bool has_cell(const AddressCells *cells, AgeOperand cell)
{
    return cells->has_low_byte[cell.value % 256] && age_int_map_get(&cells->is_picked, cell_key(cell), NULL);
}

static void set_cell(AddressCells *cells, AgeOperand cell, bool is_picked)
{
    cells->has_low_byte[cell.value % 256] = true;
    age_int_map_set(&cells->is_picked, cell_key(cell), is_picked);
}

/* The developer's picker can also choose a file. */
static bool picks_label(const AgeScript *script, const AgeInstruction *instruction)
{
    const AgeOperand *kind = &instruction->operands[1];
    return instruction->opcode->number == AGE_OP_DEVELOPER_PICKER && kind->type == AGE_OPERAND_STRING &&
           age_bytes_equal(age_script_string(script, kind->value), age_bytes_of_text("LABEL"));
}

static void mark_operands(AgeCodeMap *map, const AgeScript *script, AddressCells *cells)
{
    AGE_EACH (site, &map->sites) {
        AgeInstruction instruction = age_site_instruction(script, *site);
        for (int i = 0; i < instruction.opcode->operand_count; i++) {
            AgeOperand operand = instruction.operands[i];
            if (instruction.opcode->accesses[i] != AGE_ACCESS_CODE_OFFSET)
                continue;
            if (operand.type == AGE_OPERAND_INT)
                age_code_map_mark(map, &instruction, i);
            else if (!has_cell(cells, operand))
                set_cell(cells, operand, false);
        }
        if (picks_label(script, &instruction))
            set_cell(cells, instruction.operands[0], false);
    }
}

/* Whatever the picker is said to choose, it is a label if the script then calls it. Gives how many of the
 * variables the picker fills. */
static size_t note_picked_cells(const AgeCodeMap *map, const AgeScript *script, AddressCells *cells)
{
    size_t count = 0;
    AGE_EACH (site, &map->sites) {
        AgeInstruction instruction = age_site_instruction(script, *site);
        uint32_t was_picked;
        if (instruction.opcode->number == AGE_OP_DEVELOPER_PICKER &&
            age_int_map_get(&cells->is_picked, cell_key(instruction.operands[0]), &was_picked) &&
            !was_picked) {
            set_cell(cells, instruction.operands[0], true);
            count++;
        }
    }
    return count;
}

/* A retail scene keeps the address of its main loop in a global, only to compare it with the picked label. */
static void add_compared_cells(const AgeCodeMap *map, const AgeScript *script, AddressCells *cells)
{
    AGE_EACH (site, &map->sites) {
        AgeInstruction instruction = age_site_instruction(script, *site);
        for (int side = 1; side <= 2 && compares_variables(&instruction); side++) {
            AgeOperand other = instruction.operands[3 - side];
            if (has_cell(cells, instruction.operands[side]) && !has_cell(cells, other))
                set_cell(cells, other, false);
        }
    }
}

static void mark_stored_addresses(AgeCodeMap *map, const AgeScript *script, const AddressCells *cells)
{
    AGE_EACH (site, &map->constant_moves) {
        AgeInstruction instruction = age_site_instruction(script, *site);
        if (has_cell(cells, instruction.operands[0]))
            age_code_map_mark(map, &instruction, 1);
    }
}

void age_code_map_mark_tables(AgeCodeMap *map, const AgeScript *script)
{
    for (int kind = 0; kind < AGE_TABLE_KINDS; kind++) {
        for (uint32_t i = 0; map->has_unusual_table[kind] && i < script->tables[kind].count; i++) {
            uint32_t entry = script->words[script->tables[kind].offset + i];
            if (age_code_map_has(map, entry, AGE_MARK_INSTRUCTION))
                map->marks[entry] |= AGE_MARK_TARGET | AGE_MARK_TABLE_ENTRY;
        }
    }
}

void age_code_map_mark_all(AgeCodeMap *map, const AgeScript *script)
{
    AddressCells cells = {0};
    mark_operands(map, script, &cells);
    if (cells.is_picked.count > 0) {
        map->has_computed_jump = note_picked_cells(map, script, &cells) < cells.is_picked.count;
        add_compared_cells(map, script, &cells);
        mark_stored_addresses(map, script, &cells);
    }
    age_int_map_free(&cells.is_picked);
}
