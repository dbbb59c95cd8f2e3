/* Which places are hot, and their strands. */
#include "vm/fast/micro_ops.h"

enum {
    MAX_MICRO_OPS = 1 << 19,
    MAX_PLACES = 1 << 18,
    FIRST_STRAND = AGE_VISITS_TO_WARM_UP + 2,
    UNTRANSLATABLE = AGE_VISITS_TO_WARM_UP + 1,
};

AgeFastPath *age_fast_path_new(void)
{
    return AGE_NEW(AgeFastPath);
}

static void drop_strands(AgeFastPath *fast_path)
{
    AGE_EACH (strand, &fast_path->strands)
        free(*strand);
    age_array_free(&fast_path->strands);
    age_int_map_free(&fast_path->visits);
    fast_path->op_count = 0;
}

void age_fast_path_free(AgeFastPath *fast_path)
{
    if (fast_path)
        drop_strands(fast_path);
    free(fast_path);
}

void age_fast_path_forget(AgeFastPath *fast_path)
{
    if (fast_path)
        fast_path->stale = true;
}

void age_fast_path_revalidate(AgeVm *vm)
{
    AgeFastPath *fast_path = vm->fast_path;
    if (age_fast_path_is_valid(vm))
        return;
    drop_strands(fast_path);
    fast_path->stale = false;
    fast_path->globals = vm->globals->ints;
    fast_path->global_count = 0;
}

AgeStrand *age_strand_at_pc(AgeVm *vm, const AgeVmHandlers *handlers)
{
    AgeFastPath *fast_path = vm->fast_path;
    uint64_t key = age_strand_key(vm);
    uint32_t visits = 0;
    age_int_map_get(&fast_path->visits, key, &visits);
    if (visits >= FIRST_STRAND)
        return fast_path->strands.items[visits - FIRST_STRAND];
    if (visits == UNTRANSLATABLE)
        return NULL;

    fast_path->stale |= fast_path->op_count > MAX_MICRO_OPS || fast_path->visits.count > MAX_PLACES;
    AgeStrand *strand = visits == AGE_VISITS_TO_WARM_UP ? age_strand_translate(vm, handlers) : NULL;
    age_int_map_set(&fast_path->visits, key,
                    strand ? FIRST_STRAND + (uint32_t)fast_path->strands.count : visits + 1);
    if (strand) {
        age_array_push(&fast_path->strands, strand);
        fast_path->op_count += strand->op_count;
        fast_path->global_count = vm->globals->count;
    }
    return strand;
}
