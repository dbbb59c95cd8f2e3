/* From instructions to a superblock of micro-operations. */
#include "vm/cells.h"
#include "vm/fast/micro_ops.h"

enum {
    /* A superblock runs only if all of it fits under the step limit, so it is kept short. */
    MAX_INSTRUCTIONS = 48,
    MAX_OPS_PER_INSTRUCTION = 6,
};

typedef struct Translator {
    AgeVm *vm;
    AgeInstruction instruction;
    uint32_t next; /* the offset of the instruction to translate after this one */
    bool ended;
    int32_t instruction_count;
    int32_t iterations;
    int temporary_count;
    int call_count;
    uint32_t returns[MAX_INSTRUCTIONS]; /* of the subroutine calls that the superblock is inside */
    uint32_t op_count;
    AgeMicroOp ops[MAX_INSTRUCTIONS * MAX_OPS_PER_INSTRUCTION + 1];
} Translator;

/* Whether a write to some element of `bank` could change `cell`. */
static bool lies_in(const AgeBank *bank, const int32_t *cell)
{
    return (uintptr_t)cell - (uintptr_t)bank->ints < bank->capacity * sizeof *cell;
}

/* The cell whose value the executor will have in a register after the last micro-operation, if any. That is
 * its result, or else its operand `a`: a loop's counter then never has to come back from memory. */
static const int32_t *cell_in_register(const Translator *translator)
{
    if (translator->op_count == 0)
        return NULL;
    const AgeMicroOp *op = &translator->ops[translator->op_count - 1];
    if (op->kind == AGE_MICRO_WITHIN_LEAVE_UNLESS)
        return op->a == op->out ? NULL : op->a;
    if (op->kind == AGE_MICRO_LOOKUP_STORE)
        return lies_in(op->bank, op->a) ? NULL : op->a;
    return age_micro_has_result(op->kind) ? op->out : NULL;
}

/* Until the superblock's length is known, `steps_after` holds the instruction's ordinal. */
static AgeMicroOp *emit(Translator *translator, AgeMicroOp op)
{
    op.offset = translator->instruction.offset;
    op.steps_after = translator->instruction_count;
    op.chained = op.a && op.a == cell_in_register(translator);
    translator->ops[translator->op_count] = op;
    return &translator->ops[translator->op_count++];
}

/* Emits a micro-operation that can leave the superblock for `target`. */
static AgeMicroOp *emit_exit(Translator *translator, AgeMicroOp op, uint32_t target)
{
    op.target = target;
    op.steps_to_next = INT64_MAX;
    return emit(translator, op);
}

/* The last micro-operation, if it ends the instruction just before this one. */
static AgeMicroOp *previous_op(Translator *translator)
{
    AgeMicroOp *op = translator->op_count > 0 ? &translator->ops[translator->op_count - 1] : NULL;
    return op && op->steps_after == translator->instruction_count - 1 ? op : NULL;
}

static AgeOperand operand_at(const Translator *translator, int index)
{
    return translator->instruction.operands[index];
}

/* The cell of an integer variable, or NULL for any other operand. A local must lie within the count in the
 * script's header, since only those cells exist after every load. */
static int32_t *variable_of(const Translator *translator, AgeOperand operand)
{
    const AgeBank *globals = translator->vm->globals;
    const AgeFrame *frame = age_vm_frame(translator->vm);
    if (operand.type == AGE_OPERAND_GLOBAL_INT && operand.value < globals->count)
        return &globals->ints[operand.value];
    if (operand.type == AGE_OPERAND_LOCAL_INT && operand.value < frame->script->local_counts[AGE_BANK_INT])
        return &frame->locals[AGE_BANK_INT].ints[operand.value];
    return NULL;
}

static AgeRef *reference_of(const Translator *translator, AgeOperand operand)
{
    const AgeFrame *frame = age_vm_frame(translator->vm);
    if (operand.type == AGE_OPERAND_LOCAL_INT_REF &&
        operand.value < frame->script->local_counts[AGE_BANK_INT_REF])
        return &frame->locals[AGE_BANK_INT_REF].refs[operand.value];
    return NULL;
}

static bool is_readable(const Translator *translator, int index)
{
    AgeOperand operand = operand_at(translator, index);
    return operand.type == AGE_OPERAND_INT || variable_of(translator, operand) ||
           reference_of(translator, operand);
}

/* Whether every operand is one that micro-operations can use as the opcode does. */
static bool has_simple_operands(const Translator *translator)
{
    const AgeOpcode *opcode = translator->instruction.opcode;
    for (int i = 0; i < opcode->operand_count; i++) {
        AgeOperand operand = operand_at(translator, i);
        bool simple = false;
        if (opcode->accesses[i] == AGE_ACCESS_READ_INT)
            simple = is_readable(translator, i);
        else if (opcode->accesses[i] == AGE_ACCESS_WRITE_INT)
            simple = variable_of(translator, operand) || reference_of(translator, operand);
        else if (opcode->accesses[i] == AGE_ACCESS_CODE_OFFSET)
            simple = operand.type == AGE_OPERAND_INT;
        else if (opcode->accesses[i] == AGE_ACCESS_BIND)
            simple = reference_of(translator, operand);
        else if (opcode->accesses[i] == AGE_ACCESS_ADDRESS)
            simple = variable_of(translator, operand);
        if (!simple)
            return false;
    }
    return true;
}

static int32_t *new_temporary(Translator *translator)
{
    return &translator->vm->fast_path->temporaries[translator->temporary_count++];
}

/* The lookup that has just bound `ref`, and can do the access to it as well. */
static AgeMicroOp *fusable_lookup(Translator *translator, const AgeRef *ref)
{
    AgeMicroOp *op = previous_op(translator);
    return op && op->kind == AGE_MICRO_LOOKUP && op->ref == ref ? op : NULL;
}

static const int32_t *read_operand(Translator *translator, int index)
{
    const AgeOperand *operand = &translator->instruction.operands[index];
    if (operand->type == AGE_OPERAND_INT)
        return (const int32_t *)&operand->value;
    AgeRef *ref = reference_of(translator, *operand);
    if (!ref)
        return variable_of(translator, *operand);

    int32_t *value = new_temporary(translator);
    AgeMicroOp *lookup = fusable_lookup(translator, ref);
    if (lookup) {
        lookup->kind = AGE_MICRO_LOOKUP_LOAD;
        lookup->out = value;
    } else {
        emit(translator, (AgeMicroOp){.kind = AGE_MICRO_LOAD, .out = value, .ref = ref});
    }
    return value;
}

/* The mark of an integer variable's page. Nothing depends on a local's. */
static uint8_t *page_mark_of(const Translator *translator, AgeOperand variable)
{
    return &age_bank_of_type(translator->vm, variable.type)->written[variable.value >> AGE_PAGE_SHIFT];
}

static void touch_if_global(Translator *translator, int index)
{
    AgeOperand operand = operand_at(translator, index);
    if (operand.type == AGE_OPERAND_GLOBAL_INT)
        emit(translator, (AgeMicroOp){.kind = AGE_MICRO_TOUCH, .written = page_mark_of(translator, operand)});
}

static void translate_move(Translator *translator)
{
    const int32_t *value = read_operand(translator, 1);
    AgeOperand target = operand_at(translator, 0);
    AgeRef *ref = reference_of(translator, target);
    AgeMicroOp *lookup = ref ? fusable_lookup(translator, ref) : NULL;
    if (lookup) {
        lookup->kind = AGE_MICRO_LOOKUP_STORE;
        lookup->b = value;
    } else if (ref) {
        emit(translator, (AgeMicroOp){.kind = AGE_MICRO_STORE, .a = value, .ref = ref});
    } else {
        emit(translator, (AgeMicroOp){.kind = AGE_MICRO_MOV,
                                      .out = variable_of(translator, target),
                                      .a = value,
                                      .written = page_mark_of(translator, target)});
    }
}

static bool is_commutative(AgeMicroKind kind)
{
    return kind == AGE_MICRO_ADD || kind == AGE_MICRO_MUL || kind == AGE_MICRO_AND || kind == AGE_MICRO_OR ||
           kind == AGE_MICRO_EQ || kind == AGE_MICRO_NE;
}

/* Emits `op`, with its result going to the instruction's first operand. */
static void emit_with_result(Translator *translator, AgeMicroOp op)
{
    AgeRef *ref = reference_of(translator, operand_at(translator, 0));
    op.out = ref ? new_temporary(translator) : variable_of(translator, operand_at(translator, 0));
    emit(translator, op);
    if (ref)
        emit(translator, (AgeMicroOp){.kind = AGE_MICRO_STORE, .a = op.out, .ref = ref});
    touch_if_global(translator, 0);
}

/* The values for which a comparison with `literal` holds. False if there are none, or `kind` is no
 * comparison. */
static bool find_range(AgeMicroKind kind, uint32_t literal, AgeMicroRange *range)
{
    const uint32_t lowest = (uint32_t)INT32_MIN;
    const uint32_t highest = INT32_MAX;
    uint32_t first = literal;
    uint32_t last = literal;
    if (kind == AGE_MICRO_NE || kind == AGE_MICRO_GR)
        first = literal + 1;
    else if (kind == AGE_MICRO_LT || kind == AGE_MICRO_LTE)
        first = lowest;
    if (kind == AGE_MICRO_NE || kind == AGE_MICRO_LT)
        last = literal - 1;
    else if (kind == AGE_MICRO_GR || kind == AGE_MICRO_GRE)
        last = highest;
    *range = (AgeMicroRange){first, last - first};
    return kind == AGE_MICRO_EQ || kind == AGE_MICRO_NE || kind == AGE_MICRO_LTE || kind == AGE_MICRO_GRE ||
           (kind == AGE_MICRO_LT && literal != lowest) || (kind == AGE_MICRO_GR && literal != highest);
}

static AgeMicroOp division_by(AgeMicroKind kind, const int32_t *dividend, uint32_t divisor)
{
    uint32_t shift = 31;
    while (1ULL << (shift - 31) < divisor)
        shift++;
    return (AgeMicroOp){.kind = kind == AGE_MICRO_DIV ? AGE_MICRO_DIV_BY : AGE_MICRO_MOD_BY,
                        .divisor = (int32_t)divisor,
                        .a = dividend,
                        .reciprocal = {(uint32_t)(((1ULL << shift) + divisor - 1) / divisor), shift}};
}

static void translate_binary(Translator *translator, AgeMicroKind kind)
{
    const int32_t *a = read_operand(translator, 1);
    const int32_t *b = read_operand(translator, 2);
    AgeOperand right = operand_at(translator, 2);
    AgeMicroRange range;
    if (right.type == AGE_OPERAND_INT && find_range(kind, right.value, &range))
        emit_with_result(translator, (AgeMicroOp){.kind = AGE_MICRO_WITHIN, .a = a, .range = range});
    else if (right.type == AGE_OPERAND_INT && *b > 0 && (kind == AGE_MICRO_DIV || kind == AGE_MICRO_MOD))
        emit_with_result(translator, division_by(kind, a, right.value));
    else if (is_commutative(kind) && b == cell_in_register(translator))
        emit_with_result(translator, (AgeMicroOp){.kind = kind, .a = b, .b = a});
    else
        emit_with_result(translator, (AgeMicroOp){.kind = kind, .a = a, .b = b});
}

static void translate_lookup(Translator *translator, AgeMicroKind kind, AgeRef *ref)
{
    const int32_t *index = read_operand(translator, 2);
    if (translator->instruction.opcode->number == AGE_OP_LOOKUP_ARRAY_2D) {
        AgeMicroOp op = {.kind = AGE_MICRO_INDEX_2D, .a = index, .b = read_operand(translator, 3)};
        op.c = read_operand(translator, 4);
        index = op.out = new_temporary(translator);
        emit(translator, op);
    }
    AgeOperand base = operand_at(translator, 1);
    AgeBank *bank = age_bank_of_type(translator->vm, base.type);
    emit(translator, (AgeMicroOp){.kind = kind, .base = base.value, .a = index, .ref = ref, .bank = bank});
}

static bool is_condition(AgeMicroKind kind)
{
#define IS_KIND(name, result) kind == AGE_MICRO_##name ||
    return AGE_CONDITIONS(IS_KIND) kind == AGE_MICRO_WITHIN;
}

static void follow(Translator *translator, uint32_t label)
{
    if ((int32_t)label != AGE_NO_LABEL)
        translator->next = label;
}

/* The superblock goes on where the compiler falls through, and leaves for the other side. */
static void translate_branch(Translator *translator)
{
    const int32_t *condition = read_operand(translator, 0);
    uint32_t if_true = operand_at(translator, 1).value;
    uint32_t if_false = operand_at(translator, 2).value;
    bool leaves_if_true = (int32_t)if_false == AGE_NO_LABEL;
    uint32_t target = leaves_if_true ? if_true : if_false;
    if ((int32_t)target == AGE_NO_LABEL)
        target = translator->next;

    AgeMicroOp op = {.kind = leaves_if_true ? AGE_MICRO_LEAVE_IF : AGE_MICRO_LEAVE_UNLESS, .a = condition};
    AgeMicroOp *comparison = previous_op(translator);
    if (comparison && is_condition(comparison->kind) && comparison->out == condition) {
        op = *comparison;
        op.kind += leaves_if_true ? 1 : 2;
        translator->op_count--;
    }
    emit_exit(translator, op, target);
    if (!leaves_if_true)
        follow(translator, if_true);
}

static void translate_call(Translator *translator)
{
    uint32_t label = operand_at(translator, 0).value;
    if ((int32_t)label == AGE_NO_LABEL)
        return;
    emit(translator, (AgeMicroOp){.kind = AGE_MICRO_PUSH_RETURN, .base = translator->next});
    translator->returns[translator->call_count++] = translator->next;
    translator->next = label;
}

/* The superblock follows a `ret` only if it holds the call as well. */
static bool translate_return(Translator *translator)
{
    translator->ended = translator->call_count == 0;
    if (translator->ended)
        return false;
    translator->next = translator->returns[--translator->call_count];
    emit(translator, (AgeMicroOp){.kind = AGE_MICRO_POP_RETURN, .base = translator->next});
    return true;
}

/* The LEAVE that ends every superblock is the way back from the script. */
static bool translate_script_call(Translator *translator)
{
    translator->ended = true;
    if (operand_at(translator, 0).type != AGE_OPERAND_INT)
        return false;
    emit(translator, (AgeMicroOp){.kind = AGE_MICRO_CALL_SCRIPT,
                                  .caller = (uint8_t)translator->vm->current,
                                  .target = translator->next,
                                  .callee = age_vm_frame(translator->vm) + 1,
                                  .a = read_operand(translator, 0)});
    emit_exit(translator, (AgeMicroOp){.kind = AGE_MICRO_LEAVE}, 0)->offset = 0;
    return true;
}

static bool translate_queue_op(Translator *translator)
{
    AgeOperand number = operand_at(translator, 0);
    if (number.type != AGE_OPERAND_INT || number.value >= AGE_CONTAINERS)
        return false;
    AgeIntList *queue = &translator->vm->containers.queues[number.value];
    if (translator->instruction.opcode->number == AGE_OP_ENQUEUE_INT) {
        emit(translator,
             (AgeMicroOp){.kind = AGE_MICRO_ENQUEUE, .a = read_operand(translator, 1), .list = queue});
        return true;
    }
    int32_t *found = variable_of(translator, operand_at(translator, 1));
    int32_t *value = variable_of(translator, operand_at(translator, 2));
    if (!found || !value)
        return false;
    emit(translator,
         (AgeMicroOp){.kind = AGE_MICRO_DEQUEUE, .out = found, .second_out = value, .list = queue});
    touch_if_global(translator, 1);
    touch_if_global(translator, 2);
    return true;
}

static bool translate_string_lookup(Translator *translator)
{
    AgeOperand reference = operand_at(translator, 0);
    AgeMicroText slot;
    AgeMicroText array;
    bool simple = age_micro_text_of(translator->vm, reference, &slot) && slot.ref &&
                  age_micro_text_of(translator->vm, operand_at(translator, 1), &array) && array.bank;
    for (int i = 2; i < translator->instruction.opcode->operand_count; i++)
        simple = simple && is_readable(translator, i);
    if (simple)
        translate_lookup(translator, AGE_MICRO_LOOKUP_TEXT, slot.ref);
    return simple;
}

/* The operands from `first` up to `end`, at their own indices in an array of three. NULL unless all are
 * strings that micro-operations can use. */
static const AgeMicroText *text_operands(Translator *translator, int first, int end)
{
    AgeMicroText texts[3] = {0};
    for (int i = first; i < end; i++) {
        if (!age_micro_text_of(translator->vm, operand_at(translator, i), &texts[i]))
            return NULL;
    }
    AgeMicroText *kept = memcpy(age_alloc(1, sizeof texts), texts, sizeof texts);
    age_array_push(&translator->vm->fast_path->texts, kept);
    return kept;
}

/* set-string is a join whose right side is empty. */
static bool translate_string_write(Translator *translator, AgeMicroKind kind, int text_count)
{
    bool has_number = kind == AGE_MICRO_DECIMAL;
    const AgeMicroText *texts = text_operands(translator, 0, text_count);
    if (!texts || (has_number && !is_readable(translator, 1)))
        return false;
    emit(translator,
         (AgeMicroOp){.kind = kind, .a = has_number ? read_operand(translator, 1) : NULL, .texts = texts});
    return true;
}

static bool translate_string_read(Translator *translator, AgeMicroKind kind, bool negated)
{
    const AgeMicroText *texts = text_operands(translator, 1, translator->instruction.opcode->operand_count);
    if (!texts || !variable_of(translator, operand_at(translator, 0)))
        return false;
    emit_with_result(translator, (AgeMicroOp){.kind = kind, .base = negated, .texts = texts});
    return true;
}

/* Translates an instruction that has other operands than integers. False if it needs its handler. */
static bool translate_with_strings(Translator *translator)
{
    AgeOp opcode = translator->instruction.opcode->number;
    switch (opcode) {
    case AGE_OP_LOOKUP_ARRAY:
    case AGE_OP_LOOKUP_ARRAY_2D:
        return translate_string_lookup(translator);
    case AGE_OP_SET_STRING:
    case AGE_OP_CONCAT:
        return translate_string_write(translator, AGE_MICRO_JOIN,
                                      translator->instruction.opcode->operand_count);
    case AGE_OP_INT_TO_STRING:
        return translate_string_write(translator, AGE_MICRO_DECIMAL, 1);
    case AGE_OP_BYTE_STRING_LENGTH:
        return translate_string_read(translator, AGE_MICRO_TEXT_SIZE, false);
    case AGE_OP_STRING_EQUALS:
    case AGE_OP_STRING_NOT_EQUALS:
        return translate_string_read(translator, AGE_MICRO_SAME_TEXT, opcode == AGE_OP_STRING_NOT_EQUALS);
    default:
        return opcode == AGE_OP_COMMENT;
    }
}

/* Translates an instruction whose operands are all simple. False if it needs its handler. */
static bool translate_with_integers(Translator *translator)
{
#define BINARY_CASE(name, result)                       \
    case AGE_OP_##name:                                 \
        translate_binary(translator, AGE_MICRO_##name); \
        return true;

    switch (translator->instruction.opcode->number) {
        AGE_ARITHMETIC(BINARY_CASE)
        AGE_CONDITIONS(BINARY_CASE)
        BINARY_CASE(DIV, )
        BINARY_CASE(MOD, )
    case AGE_OP_MOV:
        translate_move(translator);
        return true;
    case AGE_OP_LOOKUP_ARRAY:
    case AGE_OP_LOOKUP_ARRAY_2D:
        translate_lookup(translator, AGE_MICRO_LOOKUP, reference_of(translator, operand_at(translator, 0)));
        return true;
    case AGE_OP_NO_OP:
    case AGE_OP_INSTRUCTION_MARKER_NOOP:
        return true;
    case AGE_OP_JMP:
        follow(translator, operand_at(translator, 0).value);
        return true;
    case AGE_OP_JCC:
        translate_branch(translator);
        return true;
    case AGE_OP_CALL:
        translate_call(translator);
        return true;
    case AGE_OP_RET:
        return translate_return(translator);
    case AGE_OP_CALL_SCRIPT:
        return translate_script_call(translator);
    case AGE_OP_EXIT:
        emit(translator, (AgeMicroOp){.kind = AGE_MICRO_EXIT, .target = translator->next});
        translator->ended = true;
        return true;
    case AGE_OP_ENQUEUE_INT:
    case AGE_OP_TRY_DEQUEUE_INT:
        return translate_queue_op(translator);
    default:
        return false;
    }
}

static void translate_instruction(Translator *translator)
{
    const AgeInstruction *instruction = &translator->instruction;
    translator->instruction_count++;
    translator->temporary_count = 0;
    translator->next = instruction->offset + age_opcode_length(instruction->opcode);
    if (!(has_simple_operands(translator) ? translate_with_integers : translate_with_strings)(translator))
        emit(translator, (AgeMicroOp){.kind = AGE_MICRO_HANDLER,
                                      .target = translator->next,
                                      .opcode = instruction->opcode,
                                      .operands = instruction->operands});
}

static AgeSuperblock *finish(Translator *translator)
{
    size_t size = translator->op_count * sizeof(AgeMicroOp);
    AgeSuperblock *superblock = age_alloc(1, sizeof *superblock + size);
    superblock->key = age_superblock_key(translator->vm);
    superblock->instruction_count = translator->instruction_count;
    superblock->op_count = translator->op_count;
    memcpy(superblock->ops, translator->ops, size);
    for (uint32_t i = 0; i < superblock->op_count; i++)
        superblock->ops[i].steps_after = superblock->instruction_count - superblock->ops[i].steps_after;
    return superblock;
}

/* Called at the end of each iteration of a loop. A short loop is unrolled, which saves leaving the
 * superblock. */
static bool can_unroll_again(Translator *translator)
{
    translator->iterations++;
    return translator->instruction_count / translator->iterations * (translator->iterations + 1) <=
           MAX_INSTRUCTIONS;
}

AgeSuperblock *age_superblock_translate(AgeVm *vm)
{
    const AgeFrame *frame = age_vm_frame(vm);
    Translator translator = {.vm = vm, .next = frame->pc};
    AgeMicroKind last = AGE_MICRO_LEAVE;
    while (!translator.ended && translator.instruction_count < MAX_INSTRUCTIONS) {
        AgeInstruction instruction;
        if (translator.next == frame->script->code_length ||
            !age_script_decode(frame->script, translator.next, &instruction) ||
            !vm->handlers[instruction.opcode->number]) {
            last = AGE_MICRO_STOP;
            break;
        }
        translator.instruction = instruction;
        translate_instruction(&translator);
        translator.ended |= translator.next == frame->pc && !can_unroll_again(&translator);
    }
    if (translator.instruction_count == 0)
        return NULL;
    emit_exit(&translator, (AgeMicroOp){.kind = last}, translator.next);
    return finish(&translator);
}
