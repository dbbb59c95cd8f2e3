#include "session/scene_events.h"

#include "base/map.h"
#include "formats/file_name.h"
#include "formats/script_file.h"
#include "platform/libc.h"

enum {
    NO_LABEL = -1,
};

/* Follows every path from a script's start, and ends each at the first branch that could choose an event. */
typedef struct Walk {
    const AgeScript *script;
    uint32_t global_count;
    AgeIntMap written_globals;
    size_t lines;
    size_t lines_reached;
    bool *visited; /* for each word of the code */
    AGE_ARRAY(uint32_t) pending;
    AgeSceneEvents best; /* the branch with the most cases so far */
} Walk;

bool age_scene_has_event(const AgeSceneEvents *events, int32_t number)
{
    AGE_EACH (known, &events->numbers)
        if (*known == number)
            return true;
    return false;
}

bool age_seeds_choose_event(const AgeGlobals *seeds, const AgeSceneEvents *events)
{
    AGE_EACH (seed, seeds)
        if (seed->kind == AGE_BANK_INT && seed->index == events->global)
            return true;
    return false;
}

static uint32_t offset_after(const AgeInstruction *instruction)
{
    return instruction->offset + age_opcode_length(instruction->opcode);
}

static bool decode_as(const AgeScript *script, uint32_t offset, AgeOp opcode, AgeInstruction *instruction)
{
    return age_script_decode(script, offset, instruction) && instruction->opcode->number == opcode;
}

/* Where a jump goes by one of its labels. A label in a variable gives an offset outside every script. */
static uint32_t destination(const AgeInstruction *jump, int operand)
{
    AgeOperand label = jump->operands[operand];
    if (label.type != AGE_OPERAND_INT)
        return UINT32_MAX;
    return (int32_t)label.value == NO_LABEL ? offset_after(jump) : label.value;
}

/* "If the global equals the number, go one way; otherwise go on at `otherwise`." */
typedef struct EqualityTest {
    uint32_t global;
    int32_t number;
    uint32_t otherwise;
} EqualityTest;

static bool read_equality_test(const AgeScript *script, uint32_t offset, EqualityTest *test)
{
    AgeInstruction compare, branch;
    bool is_equal = decode_as(script, offset, AGE_OP_EQ, &compare);
    if ((!is_equal && !decode_as(script, offset, AGE_OP_NE, &compare)) ||
        !decode_as(script, offset_after(&compare), AGE_OP_JCC, &branch) ||
        memcmp(&compare.operands[0], &branch.operands[0], sizeof(AgeOperand)) != 0)
        return false;
    bool global_is_first = compare.operands[1].type == AGE_OPERAND_GLOBAL_INT;
    AgeOperand global = compare.operands[global_is_first ? 1 : 2];
    AgeOperand number = compare.operands[global_is_first ? 2 : 1];
    *test = (EqualityTest){global.value, (int32_t)number.value, destination(&branch, is_equal ? 2 : 1)};
    return global.type == AGE_OPERAND_GLOBAL_INT && number.type == AGE_OPERAND_INT;
}

/* A lone test is how any flag is read, so it takes two to make a chain. */
static bool read_test_chain(const AgeScript *script, uint32_t offset, AgeSceneEvents *events)
{
    for (EqualityTest test; read_equality_test(script, offset, &test); offset = test.otherwise) {
        if ((events->numbers.count > 0 && test.global != events->global) ||
            age_scene_has_event(events, test.number))
            break;
        events->global = test.global;
        age_array_push(&events->numbers, test.number);
    }
    return events->numbers.count >= 2;
}

static bool read_value_switch(const AgeScript *script, const AgeInstruction *begin, AgeSceneEvents *events)
{
    AgeInstruction next;
    uint32_t offset = offset_after(begin);
    for (; decode_as(script, offset, AGE_OP_ADD_VALUE_SWITCH_CASE, &next); offset = offset_after(&next)) {
        AgeOperand key = next.operands[0];
        if (key.type == AGE_OPERAND_INT && !age_scene_has_event(events, (int32_t)key.value))
            age_array_push(&events->numbers, (int32_t)key.value);
    }
    if (!decode_as(script, offset, AGE_OP_VALUE_SWITCH_JUMP, &next))
        return false;
    events->global = next.operands[0].value;
    return next.operands[0].type == AGE_OPERAND_GLOBAL_INT && events->numbers.count > 0;
}

/* Returns whether a branch that could choose an event starts at the instruction. */
static bool note_event_branch(Walk *walk, const AgeInstruction *instruction)
{
    AgeSceneEvents events = {0};
    uint32_t unused;
    bool found = instruction->opcode->number == AGE_OP_BEGIN_VALUE_SWITCH
                     ? read_value_switch(walk->script, instruction, &events)
                     : read_test_chain(walk->script, instruction->offset, &events);
    found = found && events.global < walk->global_count &&
            !age_int_map_get(&walk->written_globals, events.global, &unused);
    if (found && events.numbers.count > walk->best.numbers.count) {
        age_array_free(&walk->best.numbers);
        walk->best = events;
    } else {
        age_array_free(&events.numbers);
    }
    return found;
}

static void go_to(Walk *walk, uint32_t offset)
{
    if (offset < walk->script->code_length && !walk->visited[offset]) {
        walk->visited[offset] = true;
        age_array_push(&walk->pending, offset);
    }
}

static void follow(Walk *walk, const AgeInstruction *instruction)
{
    switch (instruction->opcode->number) {
    case AGE_OP_EXIT:
    case AGE_OP_RET:
        return;
    case AGE_OP_JMP:
        go_to(walk, destination(instruction, 0));
        return;
    case AGE_OP_JCC:
        go_to(walk, destination(instruction, 1));
        go_to(walk, destination(instruction, 2));
        return;
    case AGE_OP_VALUE_SWITCH_JUMP:
        go_to(walk, destination(instruction, 1));
        return;
    case AGE_OP_ADD_VALUE_SWITCH_CASE:
        go_to(walk, destination(instruction, 1));
        break;
    case AGE_OP_CALL:
        go_to(walk, destination(instruction, 0));
        break;
    case AGE_OP_SHOW_TEXT:
        walk->lines_reached++;
        break;
    default:
        break;
    }
    go_to(walk, offset_after(instruction));
}

static void survey(Walk *walk)
{
    AGE_EACH_INSTRUCTION (instruction, walk->script) {
        walk->lines += instruction.opcode->number == AGE_OP_SHOW_TEXT;
        for (int i = 0; i < instruction.opcode->operand_count; i++) {
            char access = instruction.opcode->accesses[i];
            if (instruction.operands[i].type == AGE_OPERAND_GLOBAL_INT &&
                (access == AGE_ACCESS_WRITE_INT || access == AGE_ACCESS_MODIFY_INT))
                age_int_map_set(&walk->written_globals, instruction.operands[i].value, 0);
        }
    }
}

/* A scene may have no text at all. Any other script without text has no story, whatever it branches on. */
static bool story_lies_behind_branch(const Walk *walk)
{
    return walk->lines > 0 ? 2 * walk->lines_reached < walk->lines : age_is_scene_name(walk->script->name);
}

AgeSceneEvents age_find_scene_events(AgeGame *game, int32_t script_id)
{
    AgeError unused;
    const AgeGameInfo *info = age_game_info(game);
    Walk walk = {
        .script = age_game_script(game, script_id, &unused),
        .global_count = info->banks_grow ? AGE_MAX_GLOBAL_NUMBERS : info->bank_sizes[AGE_BANK_INT] + 1,
    };
    if (!walk.script)
        return walk.best;
    survey(&walk);
    walk.visited = age_alloc(walk.script->code_length, sizeof *walk.visited);
    go_to(&walk, 0);
    while (walk.pending.count > 0) {
        AgeInstruction instruction;
        if (age_script_decode(walk.script, walk.pending.items[--walk.pending.count], &instruction) &&
            !note_event_branch(&walk, &instruction))
            follow(&walk, &instruction);
    }
    if (!story_lies_behind_branch(&walk))
        age_array_free(&walk.best.numbers);
    free(walk.visited);
    age_array_free(&walk.pending);
    age_int_map_free(&walk.written_globals);
    return walk.best;
}

static int compare_names(const void *a, const void *b, void *game)
{
    return strcmp(age_game_name(game, *(const int32_t *)a), age_game_name(game, *(const int32_t *)b));
}

void age_sort_by_name(AgeGame *game, AgeIdList *ids)
{
    if (ids->count > 1)
        qsort_r(ids->items, ids->count, sizeof *ids->items, compare_names, game);
}

void age_list_story_scenes(AgeGame *game, AgeIdList *ids)
{
    AgeIdList scripts = {0};
    age_game_list_scripts(game, &scripts);
    age_sort_by_name(game, &scripts);
    AGE_EACH (id, &scripts)
        if (age_is_scene_name(age_game_name(game, *id)))
            age_array_push(ids, *id);
    age_array_free(&scripts);
}
