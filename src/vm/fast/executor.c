/* Running superblocks, as threaded code: each micro-operation jumps straight to the next one's label.
 *
 * `steps_left` is the number of steps that the limit still allows. A whole block's length is taken off it
 * on entry, and an early exit adds back the instructions that did not run (`steps_after`).
 *
 * A script call that has been made before is quick: it goes straight to the callee's superblock. `call` is
 * the operation that did so, and its `outer_call` is the one before it, so the callee's exit finds its way
 * back with no lookup. Any other change of frame empties that list.
 *
 * Most scripts that are called in a loop only compute with integers. So a quick call just clears those, and
 * leaves the rest of the frame `unfinished`. If the callee exits like that, its frame was never needed.
 * Whatever could tell the difference, such as a string operation or a pause, first does FINISH_CALL. */
#include "model/slot.h"
#include "vm/fast/micro_ops.h"
#include "vm/fast/phrases.h"
#include "vm/frame_steps.h"

/* The executor is so large that a compiler would otherwise stop inlining into it. */
#define INLINE static inline __attribute__((always_inline))

typedef struct Executor {
    AgeVm *vm;
    uint64_t limit;
} Executor;

/* Brings the VM up to date, as it stands after the instruction of `op`. */
INLINE void sync_vm(Executor executor, const AgeMicroOp *op, int64_t steps_left, uint32_t pc)
{
    executor.vm->steps = executor.limit - (uint64_t)(steps_left + op->steps_after);
    executor.vm->last_offset = op->offset;
    age_vm_frame(executor.vm)->pc = pc;
}

INLINE void store(AgeBank *bank, uint32_t index, int32_t value)
{
    bank->ints[index] = value;
    age_bank_mark_page_written(bank, index);
}

INLINE int32_t quotient(int32_t dividend, const AgeMicroOp *op)
{
    if (__builtin_expect(dividend < 0, 0))
        return dividend / op->divisor;
    return (int32_t)((uint64_t)(uint32_t)dividend * op->reciprocal.factor >> op->reciprocal.shift);
}

INLINE bool enqueue(AgeIntList *queue, int32_t value)
{
    if (queue->values.count >= AGE_MIN(queue->values.capacity, (size_t)AGE_MAX_CONTAINER_ITEMS))
        return age_int_list_add(queue, value);
    queue->values.items[queue->values.count++] = value;
    return true;
}

INLINE void dequeue(const AgeMicroOp *op)
{
    AgeIntList *queue = op->list;
    bool found = !age_int_list_is_empty(queue);
    *op->out = found;
    if (found)
        *op->second_out = queue->values.items[queue->head++];
}

INLINE bool push_return(AgeVm *vm, const AgeMicroOp *op)
{
    AgeFrame *frame = age_vm_frame(vm);
    if (frame->returns.count >= AGE_SAVED_RETURNS)
        return false;
    age_array_push(&frame->returns, op->base);
    return true;
}

INLINE bool pop_return(AgeVm *vm, const AgeMicroOp *op)
{
    AgeFrame *frame = age_vm_frame(vm);
    if (frame->returns.count == 0 || frame->returns.items[frame->returns.count - 1] != op->base)
        return false;
    frame->returns.count--;
    return true;
}

/* Whether `op` has made its call before, so that the script is at hand and its locals have their memory, and
 * the call needs no check or report. */
INLINE bool can_call_quickly(const AgeVm *vm, const AgeMicroOp *op)
{
    return __builtin_expect(op->script && !op->callee->script && !age_sink_listens(&vm->setup.sink) &&
                                op->script != vm->final_script,
                            1);
}

static void finish_call(AgeVm *vm, const AgeMicroOp *call)
{
    call->callee[-1].pc = call->offset;
    age_frame_finish_load(vm, call->callee, *call->a, call->script);
    age_frame_push(vm, call->callee, call->caller + 1, call->caller);
}

INLINE void return_quickly(AgeVm *vm, const AgeMicroOp *call, bool unfinished)
{
    AgeFrame *callee = call->callee;
    if (unfinished) { /* all that loading and unloading the frame would have left behind */
        vm->loads++;
        age_frame_invalidate_refs(callee);
    } else {
        age_frame_pop(vm, callee, call->caller);
    }
    age_frame_resume(vm, callee - 1, callee);
}

static void call_with_checks(AgeVm *vm, AgeMicroOp *op)
{
    age_vm_call_script(vm, *op->a);
    if (age_vm_frame(vm) == op->callee)
        op->script = op->callee->script;
}

/* Whether the fast path may go on after a script call or exit. Those never move the globals, so this is
 * cheaper than can_go_on(). */
INLINE bool frames_go_on(const AgeVm *vm)
{
    return !((int)vm->halt | vm->ended_parent | vm->fast_path->stale);
}

INLINE bool can_go_on(const AgeVm *vm)
{
    return frames_go_on(vm) && age_fast_path_is_valid(vm);
}

/* Returns whether the superblock goes on after it. */
INLINE bool call_handler(Executor executor, const AgeMicroOp *op)
{
    AgeVm *vm = executor.vm;
    int frame = vm->current;
    AgeArgs args = {vm, {op->opcode, op->offset, op->operands}};
    vm->handlers[op->opcode->number](vm, &args);
    return vm->current == frame && vm->frames[frame].pc == op->target && can_go_on(vm);
}

/* The superblock that follows an instruction whose destination can vary, such as a return. */
INLINE AgeSuperblock *superblock_after(Executor executor, AgeMicroOp *op)
{
    if (!frames_go_on(executor.vm))
        return NULL;
    if (!op->successor || op->successor->key != age_superblock_key(executor.vm))
        op->successor = age_superblock_at_pc(executor.vm);
    return op->successor;
}

/* The superblock at an exit's fixed target, to which that exit goes straight from now on. */
static AgeSuperblock *link_exit(AgeVm *vm, AgeMicroOp *op)
{
    AgeSuperblock *superblock = age_superblock_at_pc(vm);
    if (superblock) {
        op->next = superblock->ops;
        op->steps_to_next = superblock->instruction_count - op->steps_after;
    }
    return superblock;
}

/* What each micro-operation does. One that reads its operand `a` finds it in the variable of that name, and
 * one that has a result leaves it there too. */
/* clang-format off */
#define NEED(condition)     if (__builtin_expect(!(condition), 0)) goto bail_out
#define FINISH_CALL         if (__builtin_expect(unfinished, 0)) \
                                { finish_call(executor.vm, call); unfinished = false; }
#define SYNC_VM(steps, pc)  FINISH_CALL sync_vm(executor, op, steps, pc)
#define RESULT(value)       (a = (value), *op->out = a)
#define COMPUTE(result)     (b = *op->b, RESULT(result))
#define IS_WITHIN           ((uint32_t)a - op->range.low <= op->range.span)
#define FIND_ELEMENT        index = op->base + (uint32_t)a; bank = op->bank; NEED(index < bank->count); \
                            *op->ref = age_ref_to(bank, (int32_t)index)
#define LEAVE_IF(condition)                                                 \
    if (condition) {                                                        \
        if (__builtin_expect(steps_left < op->steps_to_next, 0))            \
            goto leave;                                                     \
        steps_left -= op->steps_to_next;                                    \
        op = op->next;                                                      \
        goto *op->code;                                                     \
    }
#define STAY_IF(condition)  LEAVE_IF(__builtin_expect(!(condition), 0))
#define STAY_IF_TRUE(truth) if (__builtin_expect(!(truth), 0)) { *op->out = 0; LEAVE_IF(true) } *op->out = 1

#define DO_MOV                 RESULT(a); *op->written = 1
#define DO_DIV                 NEED(*op->b != 0 && *op->b != -1); COMPUTE(a / b)
#define DO_MOD                 NEED(*op->b != 0 && *op->b != -1); COMPUTE(a % b)
#define DO_DIV_BY              RESULT(quotient(a, op))
#define DO_MOD_BY              RESULT(a - quotient(a, op) * op->divisor)
#define DO_STORE               bank = age_ref_integer_bank(executor.vm, *op->ref); NEED(bank); \
                               store(bank, (uint32_t)op->ref->index, a)
#define DO_INDEX_2D            a = (int32_t)((uint32_t)a * (uint32_t)*op->b + (uint32_t)*op->c)
#define DO_LOOKUP              *op->ref = age_ref_to(op->bank, (int32_t)(op->base + (uint32_t)a))
#define DO_LOOKUP_TEXT         FINISH_CALL DO_LOOKUP
#define DO_LOOKUP_LOAD         FIND_ELEMENT; RESULT(bank->ints[index])
#define DO_LOOKUP_STORE        FIND_ELEMENT; store(bank, index, *op->b)
#define DO_ENQUEUE             NEED(enqueue(op->list, a))
#define DO_DECIMAL             FINISH_CALL NEED(age_micro_decimal(executor.vm, op->texts, a))
#define DO_LEAVE_IF            LEAVE_IF(a)
#define DO_LEAVE_UNLESS        STAY_IF(a)
#define DO_WITHIN              RESULT(IS_WITHIN)
#define DO_WITHIN_LEAVE_IF     LEAVE_IF(DO_WITHIN)
#define DO_WITHIN_LEAVE_UNLESS STAY_IF_TRUE(IS_WITHIN)
#define DO_ADD                 COMPUTE(compute_ADD(a, b))
#define DO_SUB                 COMPUTE(compute_SUB(a, b))
#define DO_MUL                 COMPUTE(compute_MUL(a, b))
#define DO_AND_LEAVE_UNLESS    STAY_IF(COMPUTE(compute_AND(a, b)))
#define DO_LT_LEAVE_UNLESS     STAY_IF_TRUE(compute_LT(a, *op->b)); a = 1
#define DO_TOUCH               *op->written = 1
#define DO_LOAD                bank = age_ref_integer_bank(executor.vm, *op->ref); NEED(bank); \
                               RESULT(bank->ints[op->ref->index])
#define DO_DEQUEUE             dequeue(op)
#define DO_PUSH_RETURN         FINISH_CALL NEED(push_return(executor.vm, op))
#define DO_POP_RETURN          FINISH_CALL NEED(pop_return(executor.vm, op))
#define DO_JOIN                FINISH_CALL NEED(age_micro_join(executor.vm, op->texts))
#define DO_TEXT_SIZE           FINISH_CALL b = age_micro_text_size(executor.vm, op->texts); NEED(b >= 0); \
                               RESULT(b)
#define DO_SAME_TEXT           FINISH_CALL b = age_micro_same_text(executor.vm, op->texts); NEED(b >= 0); \
                               RESULT(b ^ (int32_t)op->base)

/* What a micro-operation does when the next one of its phrase takes the result from `a`. An element that is
 * loaded need not be stored then, since its `out` is one of our own temporaries. */
#define FEED_ADD               DO_ADD
#define FEED_INDEX_2D          DO_INDEX_2D
#define FEED_LOOKUP_LOAD       FIND_ELEMENT; a = bank->ints[index]

#define READERS_OF_A(X) \
    X(MOV) X(DIV) X(MOD) X(DIV_BY) X(MOD_BY) X(STORE) X(INDEX_2D) X(LOOKUP) X(LOOKUP_TEXT) X(LOOKUP_LOAD) \
    X(LOOKUP_STORE) X(ENQUEUE) X(DECIMAL) X(LEAVE_IF) X(LEAVE_UNLESS) X(WITHIN) X(WITHIN_LEAVE_IF) \
    X(WITHIN_LEAVE_UNLESS)
#define NON_READERS(X) X(TOUCH) X(LOAD) X(DEQUEUE) X(PUSH_RETURN) X(POP_RETURN) X(JOIN) X(TEXT_SIZE) X(SAME_TEXT)
#define CONTROL_KINDS(X) X(LEAVE) X(CALL_SCRIPT) X(EXIT) X(HANDLER) X(STOP)

/* Each piece of code ends in its own jump to the next, which the processor predicts far better than one shared
 * switch. A chained operation starts at the second label. */
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are labels and statements. */
#define DEFINE_RULE(kind, result)     INLINE int32_t compute_##kind(int32_t a, int32_t b) { return result; }
#define NEXT                          goto *(++op)->code
#define CODE(label, body)             label: a = *op->a; label##_CHAINED: body; NEXT;
#define READER_CODE(kind)             CODE(kind, DO_##kind)
#define NON_READER_CODE(kind)         kind: DO_##kind; NEXT;
#define ARITHMETIC_CODE(kind, _)      CODE(kind, COMPUTE(compute_##kind(a, b)))
#define CONDITION_CODE(kind, _)       ARITHMETIC_CODE(kind, _) \
                                      CODE(kind##_LEAVE_IF, LEAVE_IF(COMPUTE(compute_##kind(a, b)))) \
                                      CODE(kind##_LEAVE_UNLESS, STAY_IF(COMPUTE(compute_##kind(a, b))))
#define SOLE_LABEL(kind)              [AGE_MICRO_##kind] = {&&kind, &&kind},
#define LABELS(kind)                  [AGE_MICRO_##kind] = {&&kind, &&kind##_CHAINED},
#define ARITHMETIC_LABELS(kind, _)    LABELS(kind)
#define CONDITION_LABELS(kind, _)     LABELS(kind) LABELS(kind##_LEAVE_IF) LABELS(kind##_LEAVE_UNLESS)

/* The code of each phrase by itself, and of each pair of phrases: see phrases.h. */
#define DO_1(x)                       DO_##x
#define DO_2(x, y)                    FEED_##x; op++; DO_##y
#define DO_3(x, y, z)                 FEED_##x; op++; FEED_##y; op++; DO_##z
#define PHRASE_CODE(_, name, parts)   CODE(name##_ALONE, DO_PHRASE parts)
#define DO_PHRASE(length, ...)        DO_##length(__VA_ARGS__)
#define PAIR_CODE(first, first_parts, second, second_parts) \
    CODE(first##_THEN_##second, DO_PHRASE first_parts; op++; if (!op->chained) a = *op->a; DO_PHRASE second_parts)
#define PHRASE_LABELS(_, name, parts) [AGE_PHRASE_##name][AGE_NO_PHRASE] = {&&name##_ALONE, &&name##_ALONE_CHAINED},
#define PAIR_LABELS(first, first_parts, second, second_parts) \
    [AGE_PHRASE_##first][AGE_PHRASE_##second] = {&&first##_THEN_##second, &&first##_THEN_##second##_CHAINED},
/* NOLINTEND(bugprone-macro-parentheses) */

AGE_ARITHMETIC(DEFINE_RULE)
AGE_CONDITIONS(DEFINE_RULE)
/* clang-format on */

/* Indexed by `chained`. */
typedef const void *Entries[2];

/* Gives each micro-operation the address of its code. The code of a phrase, or of a pair of them, goes to its
 * first operation, and steps over the others. */
static void link_superblock(AgeSuperblock *superblock, const Entries *singles,
                            const Entries pairs[][AGE_NO_PHRASE + 1])
{
    for (AgeMicroOp *op = superblock->ops; op < superblock->ops + superblock->op_count; op++) {
        AgePhrase phrases[2];
        age_find_phrases(op, phrases);
        op->code =
            (phrases[0] == AGE_NO_PHRASE ? singles[op->kind] : pairs[phrases[0]][phrases[1]])[op->chained];
    }
}

/* clang-format off */
/* Labels cannot be shared between functions, so the code that the macros make is all in this one. */
/* NOLINTNEXTLINE(readability-function-cognitive-complexity,readability-function-size) */
static void run_superblocks(Executor executor, AgeSuperblock *superblock)
{
    static const Entries singles[AGE_MICRO_KINDS] = {
        READERS_OF_A(LABELS) AGE_ARITHMETIC(ARITHMETIC_LABELS) AGE_CONDITIONS(CONDITION_LABELS)
        NON_READERS(SOLE_LABEL) CONTROL_KINDS(SOLE_LABEL)
    };
    static const Entries pairs[AGE_NO_PHRASE][AGE_NO_PHRASE + 1] = {
        AGE_PHRASES(PHRASE_LABELS, ) AGE_PHRASE_PAIRS(PAIR_LABELS)
    };
    AgeMicroOp *op;
    AgeMicroOp *call = NULL; /* the quick call that started the running script, if one did */
    bool unfinished = false;
    AgeBank *bank;
    int64_t steps_left;
    uint32_t index;
    int32_t a = 0, b;

enter:
    if (superblock && !superblock->ops->code)
        link_superblock(superblock, singles, pairs);
    steps_left = (int64_t)(executor.limit - executor.vm->steps);
    if (!superblock || steps_left < superblock->instruction_count)
        return;
    steps_left -= superblock->instruction_count;
    op = superblock->ops;
    goto *op->code;

    READERS_OF_A(READER_CODE) AGE_ARITHMETIC(ARITHMETIC_CODE) AGE_CONDITIONS(CONDITION_CODE)
    NON_READERS(NON_READER_CODE) AGE_PHRASES(PHRASE_CODE, ) AGE_PHRASE_PAIRS(PAIR_CODE)
LEAVE:
    LEAVE_IF(true)
CALL_SCRIPT:
    FINISH_CALL
    if (can_call_quickly(executor.vm, op)) {
        executor.vm->script_calls++;
        op->outer_call = call;
        call = op++;
        age_frame_begin_load(call->callee);
        unfinished = call->callee->last_loaded == call->script; /* or else its banks have other sizes */
        if (!unfinished)
            finish_call(executor.vm, call);
        LEAVE_IF(true)
    }
    SYNC_VM(steps_left, op->target);
    call_with_checks(executor.vm, op);
    goto changed_frames;
EXIT:
    if (call) {
        return_quickly(executor.vm, call, unfinished);
        unfinished = false;
        op = call + 2;
        call = call->outer_call;
        LEAVE_IF(true)
    }
    SYNC_VM(steps_left, op->target);
    age_vm_leave(executor.vm, AGE_OUTCOME_RETURNED);
changed_frames:
    call = NULL;
    superblock = superblock_after(executor, op);
    goto enter;
HANDLER:
    SYNC_VM(steps_left, op->target);
    if (call_handler(executor, op))
        NEXT;
    call = call && call->callee == age_vm_frame(executor.vm) ? call : NULL;
    superblock = can_go_on(executor.vm) ? superblock_after(executor, op) : NULL;
    goto enter;
STOP:
    SYNC_VM(steps_left, op->target);
    return;
leave:
    SYNC_VM(steps_left, op->target);
    superblock = link_exit(executor.vm, op);
    goto enter;
bail_out:
    SYNC_VM(steps_left + 1, op->offset);
}
/* clang-format on */

void age_fast_path_run(AgeVm *vm, uint64_t limit)
{
    age_fast_path_revalidate(vm);
    if (vm->steps < limit)
        run_superblocks((Executor){vm, AGE_MIN(limit, vm->steps + INT32_MAX)}, age_superblock_at_pc(vm));
}
