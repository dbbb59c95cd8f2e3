/* Running strands.
 *
 * Steps are not counted one by one. A strand is paid for whole on entry, from the steps that the limit
 * allows, and leaving it early gives back what was not run. */
#include "vm/cells.h"
#include "vm/fast/micro_ops.h"

typedef struct Run {
    AgeVm *vm;
    const AgeVmHandlers *handlers;
    uint64_t limit;
} Run;

/* Brings the VM up to date, as it stands after the instruction of `op`. */
static inline void settle(const Run *run, const AgeMicroOp *op, int64_t fuel, uint32_t pc)
{
    run->vm->steps = run->limit - (uint64_t)(fuel + op->unrun);
    run->vm->last_offset = op->offset;
    age_vm_frame(run->vm)->pc = pc;
}

/* The cell of an integer reference, or NULL if using it is the plain path's business. */
static inline int32_t *integer_at(AgeVm *vm, AgeRef ref, AgeBank **bank)
{
    *bank = age_ref_bank(vm, ref);
    bool usable = *bank && (*bank)->kind == AGE_BANK_INT && (uint32_t)ref.index < (*bank)->count;
    return usable ? &(*bank)->ints[ref.index] : NULL;
}

static inline bool load(AgeVm *vm, const AgeMicroOp *op)
{
    AgeBank *bank;
    const int32_t *cell = integer_at(vm, *op->ref, &bank);
    if (cell)
        *op->out = *cell;
    return cell != NULL;
}

static inline bool store(AgeVm *vm, const AgeMicroOp *op)
{
    AgeBank *bank;
    int32_t *cell = integer_at(vm, *op->ref, &bank);
    if (cell) {
        age_bank_touch_unobserved(bank, (uint32_t)op->ref->index);
        *cell = *op->a;
    }
    return cell != NULL;
}

static inline bool look_up(const AgeVm *vm, const AgeMicroOp *op, AgeMicroKind kind)
{
    AgeBank *bank = op->bank;
    uint32_t index = op->base + (uint32_t)*op->a;
    if (kind != AGE_MICRO_LOOKUP && index >= bank->count)
        return false;
    *op->ref = age_ref_to(vm, bank, (int32_t)index);
    if (kind == AGE_MICRO_LOOKUP_LOAD)
        *op->out = bank->ints[index];
    if (kind == AGE_MICRO_LOOKUP_STORE) {
        bank->ints[index] = *op->b;
        age_bank_touch_unobserved(bank, index);
    }
    return true;
}

static inline bool divide(const AgeMicroOp *op, AgeMicroKind kind)
{
    if (*op->b == 0 || *op->b == -1)
        return false;
    *op->out = kind == AGE_MICRO_DIV ? *op->a / *op->b : *op->a % *op->b;
    return true;
}

static inline void dequeue(const AgeMicroOp *op)
{
    AgeIntList *queue = op->list;
    bool found = !age_int_list_is_empty(queue);
    *op->out = found;
    if (found)
        *op->second_out = queue->values.items[queue->head++];
}

static inline bool push_return(AgeVm *vm, const AgeMicroOp *op)
{
    enum {
        USUAL_DEPTH = 256
    };
    AgeFrame *frame = age_vm_frame(vm);
    if (frame->returns.count >= USUAL_DEPTH)
        return false;
    age_array_push(&frame->returns, op->base);
    return true;
}

static inline bool can_go_on(const AgeVm *vm)
{
    return vm->halt == AGE_HALT_NONE && !vm->ended_parent && age_fast_path_is_valid(vm);
}

/* Returns whether the strand goes on after it. */
static inline bool call_handler(const Run *run, const AgeMicroOp *op, int64_t fuel)
{
    AgeVm *vm = run->vm;
    int frame = vm->current;
    settle(run, op, fuel, op->target);
    AgeArgs args = {vm, {op->opcode, op->offset, op->operands}};
    run->handlers->of[op->opcode->number](vm, &args);
    return vm->current == frame && vm->frames[frame].pc == op->target && can_go_on(vm);
}

/* The strand that follows an instruction whose destination can vary, such as a return. */
static inline AgeStrand *strand_after_handler(const Run *run, AgeMicroOp *op)
{
    if (!can_go_on(run->vm))
        return NULL;
    if (!op->next || op->next->key != age_strand_key(run->vm))
        op->next = age_strand_at_pc(run->vm, run->handlers);
    return op->next;
}

/* Each micro-operation ends in its own jump to the next, which the processor predicts far better than one
 * shared switch. That needs them all in one function. */
#define NEXT goto *labels[(++op)->kind]
#define NEXT_IF(done) \
    if (!(done))      \
        goto give_up; \
    NEXT
#define LEAVE_IF(condition)                                          \
    if (!(condition))                                                \
        NEXT;                                                        \
    if (!op->next || fuel + op->unrun < op->next->instruction_count) \
        goto leave;                                                  \
    fuel += op->unrun - op->next->instruction_count;                 \
    op = op->next->ops;                                              \
    goto *labels[op->kind]
#define COMPUTE(result) (a = *op->a, b = *op->b, *op->out = (result))

#define ARITHMETIC_LABEL(name, result) [AGE_MICRO_##name] = &&name,
#define CONDITION_LABELS(name, result)                                              \
    [AGE_MICRO_##name] = &&name, [AGE_MICRO_##name##_LEAVE_IF] = &&name##_LEAVE_IF, \
    [AGE_MICRO_##name##_LEAVE_UNLESS] = &&name##_LEAVE_UNLESS,
#define ARITHMETIC_CODE(name, result) \
    name:                             \
    COMPUTE(result);                  \
    NEXT;
#define CONDITION_CODE(name, result)             \
    ARITHMETIC_CODE(name, result)                \
    name##_LEAVE_IF : LEAVE_IF(COMPUTE(result)); \
    name##_LEAVE_UNLESS : LEAVE_IF(!COMPUTE(result));

/* clang-format off */
/* NOLINTNEXTLINE(readability-function-cognitive-complexity): every goto counts, and each is one dispatch. */
static void run_strands(const Run *run, AgeStrand *strand)
{
    static const void *const labels[] = {
        [AGE_MICRO_MOV] = &&MOV, [AGE_MICRO_MOV_GLOBAL] = &&MOV_GLOBAL, [AGE_MICRO_TOUCH] = &&TOUCH,
        [AGE_MICRO_DIV] = &&DIV, [AGE_MICRO_MOD] = &&MOD, [AGE_MICRO_LOAD] = &&LOAD, [AGE_MICRO_STORE] = &&STORE,
        [AGE_MICRO_INDEX_2D] = &&INDEX_2D, [AGE_MICRO_LOOKUP] = &&LOOKUP, [AGE_MICRO_LOOKUP_LOAD] = &&LOOKUP_LOAD,
        [AGE_MICRO_LOOKUP_STORE] = &&LOOKUP_STORE, [AGE_MICRO_ENQUEUE] = &&ENQUEUE, [AGE_MICRO_DEQUEUE] = &&DEQUEUE,
        [AGE_MICRO_PUSH_RETURN] = &&PUSH_RETURN, [AGE_MICRO_HANDLER] = &&HANDLER, [AGE_MICRO_LEAVE_IF] = &&IF,
        [AGE_MICRO_LEAVE_UNLESS] = &&UNLESS, [AGE_MICRO_LEAVE] = &&ALWAYS, [AGE_MICRO_STOP] = &&STOP,
        AGE_ARITHMETIC(ARITHMETIC_LABEL) AGE_CONDITIONS(CONDITION_LABELS)
    };
    AgeVm *vm = run->vm;
    AgeMicroOp *op;
    int64_t fuel;
    int32_t a;
    int32_t b;

enter:
    fuel = (int64_t)(run->limit - vm->steps);
    if (!strand || fuel < strand->instruction_count)
        return;
    fuel -= strand->instruction_count;
    op = strand->ops;
    goto *labels[op->kind];

    AGE_ARITHMETIC(ARITHMETIC_CODE)
    AGE_CONDITIONS(CONDITION_CODE)
MOV:          *op->out = *op->a; NEXT;
MOV_GLOBAL:   *op->out = *op->a; *op->written = 1; NEXT;
TOUCH:        *op->written = 1; NEXT;
DIV:          NEXT_IF(divide(op, AGE_MICRO_DIV));
MOD:          NEXT_IF(divide(op, AGE_MICRO_MOD));
LOAD:         NEXT_IF(load(vm, op));
STORE:        NEXT_IF(store(vm, op));
INDEX_2D:     COMPUTE((int32_t)((uint32_t)a * (uint32_t)b + (uint32_t)*op->c)); NEXT;
LOOKUP:       NEXT_IF(look_up(vm, op, AGE_MICRO_LOOKUP));
LOOKUP_LOAD:  NEXT_IF(look_up(vm, op, AGE_MICRO_LOOKUP_LOAD));
LOOKUP_STORE: NEXT_IF(look_up(vm, op, AGE_MICRO_LOOKUP_STORE));
ENQUEUE:      NEXT_IF(age_int_list_add(op->list, *op->a));
DEQUEUE:      dequeue(op); NEXT;
PUSH_RETURN:  NEXT_IF(push_return(vm, op));
IF:           LEAVE_IF(*op->a);
UNLESS:       LEAVE_IF(!*op->a);
ALWAYS:       LEAVE_IF(true);
HANDLER:
    if (call_handler(run, op, fuel))
        NEXT;
    strand = strand_after_handler(run, op);
    goto enter;
STOP:
    settle(run, op, fuel, op->target);
    return;
leave:
    settle(run, op, fuel, op->target);
    strand = op->next = age_strand_at_pc(vm, run->handlers);
    goto enter;
give_up:
    settle(run, op, fuel + 1, op->offset);
}
/* clang-format on */

void age_fast_path_run(AgeVm *vm, const AgeVmHandlers *handlers, uint64_t limit)
{
    age_fast_path_revalidate(vm);
    if (vm->steps < limit)
        run_strands(&(Run){vm, handlers, AGE_MIN(limit, vm->steps + INT32_MAX)},
                    age_strand_at_pc(vm, handlers));
}
