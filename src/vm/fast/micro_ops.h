/* The superblocks and micro-operations that the translator makes and the executor runs. fast_path.h has
 * the overview.
 *
 * Every operand of a micro-operation is a pointer: to a literal in the script, or to a variable in its
 * bank. One micro-operation therefore serves every kind of operand. A reference has no fixed target, so
 * reading through one is a separate micro-operation that loads into a temporary. */
#pragma once

#include "base/map.h"
#include "vm/fast/fast_path.h"
#include "vm/fast/texts.h"
#include "vm/ops/integer_rules.h"

#define AGE_PLAIN_MICRO_KIND(name, result) AGE_MICRO_##name,
#define AGE_BRANCHING_MICRO_KINDS(name, result) \
    AGE_MICRO_##name, AGE_MICRO_##name##_LEAVE_IF, AGE_MICRO_##name##_LEAVE_UNLESS,

/* Each comment names the fields that the kind uses.
 * Those that can bail out do so before they change anything. */
typedef enum AgeMicroKind {
    AGE_MICRO_TOUCH,        /* written: marks a page of globals as changed */
    AGE_MICRO_STORE,        /* ref, a */
    AGE_MICRO_LOOKUP,       /* ref, bank, base, a */
    AGE_MICRO_LOOKUP_TEXT,  /* as a lookup, in an array of strings */
    AGE_MICRO_LOOKUP_STORE, /* ref, bank, base, a; writes b to the element */
    AGE_MICRO_ENQUEUE,      /* list, a */
    AGE_MICRO_DEQUEUE,      /* list, out, second_out */
    AGE_MICRO_PUSH_RETURN,  /* base */
    AGE_MICRO_POP_RETURN,   /* base: the `ret` of a call in the same superblock */
    AGE_MICRO_JOIN,         /* texts */
    AGE_MICRO_DECIMAL,      /* texts, a */
    AGE_MICRO_CALL_SCRIPT,  /* a, target, callee, script, outer_call; two LEAVEs follow: in, and back */
    AGE_MICRO_EXIT,         /* target */
    AGE_MICRO_HANDLER,      /* any other instruction, through its plain handler: opcode, operands, target */
    AGE_MICRO_LEAVE_IF,     /* a, target */
    AGE_MICRO_LEAVE_UNLESS, /* a, target */
    AGE_MICRO_LEAVE,        /* target */
    AGE_MICRO_STOP,         /* target: an instruction that is not the VM's own */

    /* The rest have one result, which goes to `out`. */
    AGE_MICRO_MOV,         /* a, written */
    AGE_MICRO_TEXT_SIZE,   /* texts */
    AGE_MICRO_SAME_TEXT,   /* texts; base is 1 to negate the result */
    AGE_MICRO_DIV,         /* a, b */
    AGE_MICRO_MOD,         /* a, b */
    AGE_MICRO_DIV_BY,      /* a, divisor, reciprocal */
    AGE_MICRO_MOD_BY,      /* a, divisor, reciprocal */
    AGE_MICRO_LOAD,        /* ref */
    AGE_MICRO_INDEX_2D,    /* a, b, c; a lookup follows, and takes the result from the register */
    AGE_MICRO_LOOKUP_LOAD, /* as a lookup, and reads the element */
    /* clang-format off */
    AGE_ARITHMETIC(AGE_PLAIN_MICRO_KIND)      /* a, b */
    AGE_CONDITIONS(AGE_BRANCHING_MICRO_KINDS) /* a, b; the LEAVE kinds also use target */
    AGE_BRANCHING_MICRO_KINDS(WITHIN, )       /* a, range: any comparison with a literal */
    AGE_MICRO_KINDS
    /* clang-format on */
} AgeMicroKind;

static inline bool age_micro_has_result(AgeMicroKind kind)
{
    return kind >= AGE_MICRO_MOV;
}

typedef struct AgeSuperblock AgeSuperblock;

/* The `span` + 1 integers from `low` up, going on from the highest integer to the lowest. "Less than 10" is
 * one such range and "not 10" another, so one subtraction and one comparison test for either. */
typedef struct AgeMicroRange {
    uint32_t low;
    uint32_t span;
} AgeMicroRange;

/* Dividing a number that is not negative by a positive literal is multiplying it by `factor`, which is two to
 * the power of `shift` over that literal, rounded up; and then shifting. That takes half the time. */
typedef struct AgeMicroReciprocal {
    uint32_t factor;
    uint32_t shift;
} AgeMicroReciprocal;

typedef struct AgeMicroOp AgeMicroOp;

struct AgeMicroOp {
    const void *code;    /* its label in the executor, once the superblock has run */
    uint8_t kind;        /* an AgeMicroKind */
    bool chained;        /* `a` is the result of the operation before, which is still in a register */
    uint8_t caller;      /* for a script call, the number of the running frame */
    int32_t steps_after; /* how many of the superblock's instructions come after this one's */
    uint32_t offset;     /* of its instruction */
    union {
        uint32_t target; /* where the pc goes on leaving the superblock here */
        uint32_t base;
        int32_t divisor;
    };
    union {
        int32_t *out;
        const AgeOpcode *opcode;
        AgeFrame *callee;
    };
    union {
        const int32_t *a;
        int32_t *second_out;
        const AgeOperand *operands;
    };
    union {
        const int32_t *b;
        AgeMicroRange range;
        AgeMicroReciprocal reciprocal;
        const AgeMicroText *texts;
        const AgeScript *script; /* known once the call has been made */
    };
    union {
        const int32_t *c;
        uint8_t *written;
        AgeRef *ref;
        AgeIntList *list;
        AgeMicroOp *next; /* the start of the superblock at `target`, or NULL if it is not yet known */
        AgeSuperblock *successor; /* where the destination can vary: the superblock that followed last time */
    };
    union {
        AgeBank *bank;
        int64_t steps_to_next;  /* the length of `next` less `steps_after`; while `next` is NULL, INT64_MAX */
        AgeMicroOp *outer_call; /* see `call` in executor.c */
    };
};

struct AgeSuperblock {
    uint64_t key; /* its script, frame and first offset */
    int32_t instruction_count;
    uint32_t op_count;
    AgeMicroOp ops[];
};

enum {
    AGE_MICRO_TEMPORARIES = 5
};

struct AgeFastPath {
    /* For each key, its number of visits or, once it is translated, its superblock's index: see cache.c. */
    AgeIntMap visits;
    AGE_ARRAY(AgeSuperblock *) superblocks;
    AGE_ARRAY(AgeMicroText *) texts; /* the operands of their operations on strings */
    size_t op_count;
    bool stale;

    /* What the superblocks assume of the global integers. */
    const int32_t *globals;
    uint32_t global_count;

    int32_t temporaries[AGE_MICRO_TEMPORARIES];
};

enum {
    AGE_VISITS_TO_WARM_UP = 3
};

/* The key of the place where the VM stands. Offsets past the largest script all count as one. */
static inline uint64_t age_superblock_key(const AgeVm *vm)
{
    const AgeFrame *frame = &vm->frames[vm->current];
    return (uint64_t)(uint32_t)frame->script_id << 32 | (uint64_t)vm->current << 26 |
           AGE_MIN(frame->pc, 1U << 25);
}

/* Translates the code at the pc. The result is one allocation,
 * or NULL if the first instruction is the engine's. */
AgeSuperblock *age_superblock_translate(AgeVm *vm);

/* The superblock at the pc, or NULL while that place is cold. */
AgeSuperblock *age_superblock_at_pc(AgeVm *vm);

/* Drops every superblock if a bank has moved, or there are too many. None may be running. */
void age_fast_path_revalidate(AgeVm *vm);

static inline bool age_fast_path_is_valid(const AgeVm *vm)
{
    const AgeFastPath *fast_path = vm->fast_path;
    return !fast_path->stale && fast_path->globals == vm->globals->ints &&
           fast_path->global_count <= vm->globals->count;
}
