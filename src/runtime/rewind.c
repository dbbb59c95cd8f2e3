#include "runtime/rewind.h"

#include "base/map.h"
#include "runtime/snapshot.h"

/* Once the game lets go of a block, no later snapshot has it. So charging each block to the last page that
 * holds it counts it once, and dropping the oldest page frees just what that page was charged. */
typedef struct Page {
    AgeState snapshot;
    uint32_t number;  /* as the text part counts pages */
    size_t full_size; /* with all its blocks */
    size_t charge;    /* without those that the next page holds */
} Page;

struct AgeRewind {
    AgeMachine *machine;
    size_t budget;
    AGE_ARRAY(Page) pages; /* oldest first */
    size_t memory;
    AgeIntMap counted; /* scratch: a set of blocks */
};

AgeRewind *age_rewind_new(AgeMachine *machine, size_t budget)
{
    AgeRewind *rewind = AGE_NEW(AgeRewind);
    *rewind = (AgeRewind){machine, budget};
    return rewind;
}

void age_rewind_free(AgeRewind *rewind)
{
    if (!rewind)
        return;
    age_rewind_clear(rewind);
    age_array_free(&rewind->pages);
    age_int_map_free(&rewind->counted);
    free(rewind);
}

/* The snapshot's size without the blocks in `counted`, to which it adds the rest. */
static size_t measure(const AgeState *snapshot, AgeIntMap *counted)
{
    size_t size = sizeof(Page) + snapshot->bytes.capacity + snapshot->blocks.capacity * sizeof(AgeBlock *);
    AGE_EACH (block, &snapshot->blocks) {
        size_t count_before = counted->count;
        age_int_map_set(counted, (uintptr_t)*block, 0);
        if (counted->count > count_before)
            size += sizeof(AgeBlock) + (*block)->size;
    }
    return size;
}

static void set_charge(AgeRewind *rewind, Page *page, size_t charge)
{
    rewind->memory = rewind->memory - page->charge + charge;
    page->charge = charge;
}

static void drop_page(AgeRewind *rewind, size_t index)
{
    set_charge(rewind, &rewind->pages.items[index], 0);
    age_state_free(&rewind->pages.items[index].snapshot);
    age_array_remove(&rewind->pages, index, 1);
}

static void add_page(AgeRewind *rewind)
{
    Page page = {age_snapshot_capture(rewind->machine), rewind->machine->engine->text.pages_waited};
    age_int_map_clear(&rewind->counted);
    page.full_size = measure(&page.snapshot, &rewind->counted);
    set_charge(rewind, &page, page.full_size);
    if (rewind->pages.count > 0) {
        Page *previous = age_array_last(&rewind->pages);
        set_charge(rewind, previous, measure(&previous->snapshot, &rewind->counted));
    }
    age_array_push(&rewind->pages, page);
    while (rewind->memory > rewind->budget && rewind->pages.count > 1)
        drop_page(rewind, 0);
}

static bool has_current_page(const AgeRewind *rewind)
{
    return rewind->pages.count > 0 &&
           age_array_last(&rewind->pages)->number == rewind->machine->engine->text.pages_waited;
}

void age_rewind_observe(AgeRewind *rewind, AgeWait wait)
{
    if (wait.kind == AGE_WAIT_TEXT && !has_current_page(rewind))
        add_page(rewind);
}

bool age_rewind_back(AgeRewind *rewind)
{
    const AgeEngine *engine = rewind->machine->engine;
    bool is_on_newest = has_current_page(rewind) && (engine->run_state & AGE_RUN_TEXT_WAIT);
    if (rewind->pages.count < (is_on_newest ? 2 : 1))
        return false;
    if (is_on_newest)
        drop_page(rewind, rewind->pages.count - 1);
    Page *page = age_array_last(&rewind->pages);
    set_charge(rewind, page, page->full_size);
    age_snapshot_restore(rewind->machine, &page->snapshot, AGE_RESTORE_STORY);
    return true;
}

void age_rewind_clear(AgeRewind *rewind)
{
    while (rewind->pages.count > 0)
        drop_page(rewind, rewind->pages.count - 1);
}

size_t age_rewind_page_count(const AgeRewind *rewind)
{
    return rewind->pages.count;
}

size_t age_rewind_memory(const AgeRewind *rewind)
{
    return rewind->memory;
}
