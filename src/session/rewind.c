#include "session/rewind.h"

#include "machine/snapshot.h"
#include "session/snapshot_chain.h"

#define NO_MARK SIZE_MAX

/* In these states a press is for reading: it turns a page, or cuts an animation short. */
#define READING                                                                              \
    (AGE_RUN_TEXT_WAIT | AGE_RUN_TEXT_REVEAL | AGE_RUN_HIDDEN_WINDOW | AGE_RUN_SCREEN_FADE | \
     AGE_RUN_PATTERN_REVEAL | AGE_RUN_MODAL_MOVIE)

typedef enum MarkKind {
    WAITING_PAGE, /* a page that waits for the player */
    PASSED_PAGE,  /* one that did not, as under Skip; taken within the instruction that ends it */
    PRESS,        /* just before a press that a script saw */
    BEFORE_JUMP,  /* just before a state was loaded, or that was undone */
    PRESENT,      /* where the player began to go back */
} MarkKind;

typedef struct Mark {
    MarkKind kind;
    bool repeats_page; /* it is no page's own mark, but shows the page of the mark before it */
    size_t page_end;   /* AgePageLog.end at the time */
} Mark;

struct AgeRewind {
    AgeMachine *machine;
    AgePageLog *pages;
    size_t budget;

    AgeSnapshotChain chain;
    AGE_ARRAY(Mark) marks; /* one for each snapshot, after some whose snapshots have been dropped */
    size_t ahead;          /* how many marks come after the cursor */
    bool has_landed;       /* the game was put at the cursor, and has had no input since */
    int64_t marked_wait;   /* the engine's count of waits, if the latest needs no further mark; or -1 */

    /* A snapshot that may yet become a mark: of a page, unless that comes to wait; or from before a press,
     * if a script sees it. */
    AgeState pending;
    Mark pending_mark;
    uint32_t reads_at_press;

    Mark before_jump;
};

AgeRewind *age_rewind_new(AgeMachine *machine, AgePageLog *pages, size_t budget)
{
    AgeRewind *rewind = AGE_NEW(AgeRewind);
    *rewind = (AgeRewind){machine, pages, budget, .marked_wait = -1};
    return rewind;
}

void age_rewind_free(AgeRewind *rewind)
{
    if (!rewind)
        return;
    age_rewind_clear(rewind);
    free(rewind);
}

static void drop_pending(AgeRewind *rewind)
{
    age_state_free(&rewind->pending);
    rewind->pending = (AgeState){0};
}

void age_rewind_clear(AgeRewind *rewind)
{
    drop_pending(rewind);
    age_chain_free(&rewind->chain);
    age_array_free(&rewind->marks);
    rewind->ahead = 0;
    rewind->has_landed = false;
    rewind->marked_wait = -1;
}

size_t age_rewind_page_count(const AgeRewind *rewind)
{
    return rewind->chain.end - rewind->chain.first - rewind->ahead;
}

size_t age_rewind_memory(const AgeRewind *rewind)
{
    return rewind->chain.memory;
}

/* Marks have the numbers of their snapshots in the chain. */
static const Mark *mark_at(const AgeRewind *rewind, size_t number)
{
    return &rewind->marks.items[rewind->marks.count - (rewind->chain.end - number)];
}

static size_t cursor(const AgeRewind *rewind)
{
    return age_rewind_page_count(rewind) > 0 ? rewind->chain.end - 1 - rewind->ahead : NO_MARK;
}

static bool is_page(const Mark *mark)
{
    return mark->kind == WAITING_PAGE || mark->kind == PASSED_PAGE;
}

/* Whether the page of the cursor's mark, or the page that this repeats, is waiting now. */
static bool is_on_marked_page(const AgeRewind *rewind)
{
    const AgeEngine *engine = rewind->machine->engine;
    if (cursor(rewind) == NO_MARK || !(engine->run_state & AGE_RUN_TEXT_WAIT))
        return false;
    const Mark *mark = mark_at(rewind, cursor(rewind));
    return (is_page(mark) || mark->repeats_page) && rewind->marked_wait == engine->text.pages_waited;
}

/* ---- Making marks ---- */

/* Play goes on from the cursor. If the game was put at a mark that it would run on from by itself, that mark
 * goes too: going back would otherwise never get past it. */
static void drop_future(AgeRewind *rewind, bool keeps_press)
{
    size_t count = rewind->ahead;
    if (rewind->has_landed) {
        const Mark *mark = mark_at(rewind, cursor(rewind));
        count += !is_page(mark) && !(keeps_press && mark->kind == PRESS);
    }
    if (count > 0) {
        rewind->marks.count -= count;
        age_chain_cut(&rewind->chain, rewind->chain.end - count);
    }
    rewind->ahead = 0;
    rewind->has_landed = false;
}

/* What grows with the pages read, besides the chain: the log, and the newest snapshot's copy of History. */
static size_t memory_beside_chain(const AgeRewind *rewind)
{
    const AgeHistory *history = &rewind->machine->engine->text.history;
    return rewind->pages->texts.size + history->texts.size +
           history->records.count * sizeof(AgeHistoryRecord);
}

static void add_mark(AgeRewind *rewind, Mark mark, AgeState snapshot)
{
    drop_future(rewind, false);
    AgeSnapshotChain *chain = &rewind->chain;
    age_chain_push(chain, snapshot);
    age_array_push(&rewind->marks, mark);
    size_t beside = AGE_MIN(memory_beside_chain(rewind), rewind->budget / 2);
    while (chain->memory > rewind->budget - beside)
        age_chain_drop_oldest(chain);
    size_t unused = rewind->marks.count - (chain->end - chain->first);
    if (unused > rewind->marks.count / 2)
        age_array_remove(&rewind->marks, 0, unused);
}

static Mark new_mark(const AgeRewind *rewind, MarkKind kind)
{
    return (Mark){kind, .page_end = rewind->pages->end};
}

static void hold_pending(AgeRewind *rewind, MarkKind kind)
{
    drop_pending(rewind);
    rewind->pending = age_snapshot_capture_transient(rewind->machine);
    rewind->pending_mark = new_mark(rewind, kind);
}

static bool is_pending(const AgeRewind *rewind, MarkKind kind)
{
    return rewind->pending.bytes.size > 0 && rewind->pending_mark.kind == kind;
}

static void commit_pending(AgeRewind *rewind)
{
    const AgeEngine *engine = rewind->machine->engine;
    bool is_seen = is_pending(rewind, PRESS) && engine->input.script_reads != rewind->reads_at_press;
    if (!is_seen && !is_pending(rewind, PASSED_PAGE))
        return;
    add_mark(rewind, rewind->pending_mark, rewind->pending);
    rewind->pending = (AgeState){0};
}

void age_rewind_note_page(AgeRewind *rewind)
{
    commit_pending(rewind);
    hold_pending(rewind, PASSED_PAGE);
}

void age_rewind_observe(AgeRewind *rewind, AgeWait wait)
{
    const AgeText *text = &rewind->machine->engine->text;
    bool is_new_wait = wait.kind == AGE_WAIT_TEXT && rewind->marked_wait != text->pages_waited;
    if (is_new_wait && is_pending(rewind, PASSED_PAGE))
        drop_pending(rewind);
    if (is_pending(rewind, PASSED_PAGE))
        rewind->marked_wait = text->pages_waited; /* a callback may have put its wait off */
    commit_pending(rewind);
    if (is_new_wait) {
        drop_pending(rewind);
        add_mark(rewind, new_mark(rewind, WAITING_PAGE), age_snapshot_capture_transient(rewind->machine));
        rewind->marked_wait = text->pages_waited;
    }
}

void age_rewind_note_input(AgeRewind *rewind, bool is_press)
{
    const AgeEngine *engine = rewind->machine->engine;
    bool is_marked = rewind->has_landed && mark_at(rewind, cursor(rewind))->kind == PRESS;
    drop_future(rewind, true);
    /* A screen that was opened from a page, such as the game's options, is no part of the story. */
    if (!is_press || is_marked || (engine->run_state & READING) || engine->text.wait_interrupted)
        return;
    hold_pending(rewind, PRESS);
    bool engine_reads = engine->run_state & (AGE_RUN_HOTSPOT_WAIT | AGE_RUN_CHOICE_WAIT);
    rewind->reads_at_press = engine->input.script_reads - engine_reads;
}

void age_rewind_note_release(AgeRewind *rewind)
{
    commit_pending(rewind);
    drop_pending(rewind);
}

void age_rewind_prepare_jump(AgeRewind *rewind)
{
    rewind->before_jump = new_mark(rewind, BEFORE_JUMP);
    rewind->before_jump.repeats_page = is_on_marked_page(rewind);
}

void age_rewind_note_jump(AgeRewind *rewind, AgeState before)
{
    drop_pending(rewind);
    add_mark(rewind, rewind->before_jump, before);
    rewind->marked_wait = -1;
}

/* ---- Moving ---- */

static void restore_mark(AgeRewind *rewind, size_t number)
{
    AgeEngine *engine = rewind->machine->engine;
    const Mark *mark = mark_at(rewind, number);
    age_snapshot_restore(rewind->machine, age_chain_get(&rewind->chain, number), AGE_RESTORE_STORY);
    if (mark->kind == PASSED_PAGE)
        age_text_hold_page(engine);
    drop_pending(rewind);
    rewind->pages->end = mark->page_end;
    rewind->ahead = rewind->chain.end - 1 - number;
    rewind->has_landed = true;
    rewind->marked_wait = engine->text.pages_waited;
}

/* Marks the present, unless a mark has it already. */
static void mark_present(AgeRewind *rewind)
{
    if (rewind->has_landed || is_on_marked_page(rewind) || rewind->machine->engine->vm.halt != AGE_HALT_NONE)
        return;
    age_chain_push(&rewind->chain, age_snapshot_capture_transient(rewind->machine));
    age_array_push(&rewind->marks, new_mark(rewind, PRESENT));
}

static bool move_to(AgeRewind *rewind, size_t number)
{
    if (number == NO_MARK)
        return false;
    mark_present(rewind);
    restore_mark(rewind, number);
    /* Room for the mark of the present is only made now, so that the one to go back to is never dropped. */
    while (rewind->chain.memory > rewind->budget && rewind->chain.first < number)
        age_chain_drop_oldest(&rewind->chain);
    age_text_stop_skip_and_auto(rewind->machine->engine);
    return true;
}

static size_t mark_before(const AgeRewind *rewind, size_t number)
{
    return number != NO_MARK && number > rewind->chain.first ? number - 1 : NO_MARK;
}

static size_t previous_mark(const AgeRewind *rewind)
{
    size_t number = cursor(rewind);
    if (!rewind->has_landed && !is_on_marked_page(rewind))
        return number;
    return mark_before(rewind, mark_at(rewind, number)->repeats_page ? mark_before(rewind, number) : number);
}

static size_t next_mark(const AgeRewind *rewind)
{
    if (rewind->ahead == 0)
        return NO_MARK;
    size_t number = cursor(rewind) + 1;
    return mark_at(rewind, number)->repeats_page && rewind->ahead > 1 ? number + 1 : number;
}

static size_t mark_of_page(const AgeRewind *rewind, size_t serial)
{
    size_t low = rewind->chain.first, high = rewind->chain.end;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (mark_at(rewind, middle)->page_end <= serial)
            low = middle + 1;
        else
            high = middle;
    }
    bool found = low < rewind->chain.end && mark_at(rewind, low)->page_end == serial + 1 &&
                 is_page(mark_at(rewind, low));
    return found ? low : NO_MARK;
}

bool age_rewind_back(AgeRewind *rewind)
{
    return move_to(rewind, previous_mark(rewind));
}

bool age_rewind_forward(AgeRewind *rewind)
{
    return move_to(rewind, next_mark(rewind));
}

bool age_rewind_to_page(AgeRewind *rewind, size_t serial)
{
    return move_to(rewind, mark_of_page(rewind, serial));
}

bool age_rewind_back_to_wait(AgeRewind *rewind)
{
    /* Auto may have turned the page that the game was put at. */
    if (rewind->has_landed && is_page(mark_at(rewind, cursor(rewind))))
        drop_future(rewind, false);
    size_t number = previous_mark(rewind);
    while (number != NO_MARK && mark_at(rewind, number)->kind != WAITING_PAGE &&
           mark_at(rewind, number)->kind != BEFORE_JUMP)
        number = mark_before(rewind, number);
    if (number != NO_MARK)
        restore_mark(rewind, number);
    return number != NO_MARK;
}

bool age_rewind_can_go_back(const AgeRewind *rewind)
{
    return previous_mark(rewind) != NO_MARK;
}

bool age_rewind_can_go_forward(const AgeRewind *rewind)
{
    return rewind->ahead > 0;
}

bool age_rewind_holds_page(const AgeRewind *rewind, size_t serial)
{
    return mark_of_page(rewind, serial) != NO_MARK;
}
