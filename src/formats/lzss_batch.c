#include "formats/lzss_batch.h"

#include "base/memory.h"
#include "formats/shuffle.h"

enum {
    WINDOW = AGE_LZSS_WINDOW,
    GROUP_ITEMS = AGE_LZSS_GROUP_ITEMS,
    MAX_MATCH = AGE_LZSS_MAX_MATCH,
    VECTOR_SIZE = sizeof(AgeByteVector),
    STEP_STORE_SIZE = AGE_LZSS_EXCESS,
    LANES = 8,
    BATCH_ITEMS = AGE_LZSS_BATCH_GROUPS * GROUP_ITEMS,
    MATCH_ROOM = BATCH_ITEMS + 2 * LANES,
    LITERAL_ROOM = MAX_MATCH + BATCH_ITEMS + 2 * STEP_STORE_SIZE,
    FLAG_VALUES = 256,
    SAME_SOURCE = INT16_MAX,
};

/* One number for each of eight matches. A comparison gives -1 where it holds, and 0 elsewhere. */
typedef int16_t Lanes __attribute__((vector_size(16)));
typedef uint16_t UnsignedLanes __attribute__((vector_size(16)));

/* Lanes 0 to 7 are those of `a`, and 8 to 15 those of `b`. */
#ifdef __clang__
#define PICK(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define PICK(a, b, ...) __builtin_shuffle(a, b, (Lanes){__VA_ARGS__})
#endif

/* Where each byte of a match lies, from its source. */
typedef struct Order {
    AgeByteVector first;
    AgeByteVector rest;
} Order;

/* Everything is in one block, so that the inner loop reaches it all from one register. */
struct AgeLzssWorkspace {
    /* By a group's flags: where its literals and its matches lie, and which of its items the matches are. */
    AgeByteVector literal_places[FLAG_VALUES];
    AgeByteVector match_places[FLAG_VALUES];
    UnsignedLanes match_items[FLAG_VALUES];
    /* A match that is longer than its distance d repeats its first bytes, as flat colour does.
     * orders[d][skip] has the numbers 0, 1, 2... modulo d, each plus `skip`. orders[0][0] is for all the
     * longer distances. */
    Order orders[MAX_MATCH][VECTOR_SIZE];
    /* From index MAX_MATCH - n on: n zeros, and then all ones. */
    uint8_t literal_mask[MAX_MATCH + VECTOR_SIZE];

    /* The first pass gives these. The literals of two batches take turns, and start at index MAX_MATCH. */
    uint8_t literals[2][LITERAL_ROOM];
    uint16_t codes[MATCH_ROOM];
    uint16_t items[MATCH_ROOM]; /* which of the batch's items each match is */

    /* The second pass gives these, for each step. Before the first come the literals that open the batch. */
    uint16_t sizes_before[MATCH_ROOM]; /* of the step before */
    int16_t sources[MATCH_ROOM];       /* from the start of the batch's output, or SAME_SOURCE */
    uint16_t order_offsets[MATCH_ROOM];
    int16_t literal_offsets[MATCH_ROOM]; /* of the step's literals, less the match's length */
    uint16_t mask_offsets[MATCH_ROOM];   /* MAX_MATCH less the match's length */
};

static void lay_out_group(unsigned flags, AgeLzssWorkspace *workspace)
{
    int literals = 0;
    int matches = 0;
    uint8_t at = 0;
    for (int item = 0; item < GROUP_ITEMS; item++) {
        if (flags >> item & 1) {
            workspace->literal_places[flags][literals++] = at++;
            continue;
        }
        workspace->match_places[flags][2 * matches] = at++;
        workspace->match_places[flags][2 * matches + 1] = at++;
        workspace->match_items[flags][matches++] = (uint16_t)item;
    }
}

static AgeLzssWorkspace *make_workspace(void)
{
    AgeLzssWorkspace *workspace = AGE_NEW(AgeLzssWorkspace);
    for (unsigned flags = 0; flags < FLAG_VALUES; flags++)
        lay_out_group(flags, workspace);
    for (int distance = 0; distance < MAX_MATCH; distance++) {
        Order *orders = workspace->orders[distance];
        for (int i = 0; i < MAX_MATCH; i++)
            ((uint8_t *)orders)[i] = (uint8_t)(distance > 0 ? i % distance : i);
        for (int skip = 1; skip < VECTOR_SIZE; skip++)
            orders[skip] = (Order){orders->first + (uint8_t)skip, orders->rest + (uint8_t)skip};
    }
    memset(workspace->literal_mask + MAX_MATCH, 0xff, VECTOR_SIZE);
    return workspace;
}

/* The first pass */

typedef struct Sorter {
    const uint8_t *in;
    uint8_t *literals; /* where the next one goes */
    size_t match_count;
    UnsignedLanes item_count; /* in every lane */
} Sorter;

AGE_SHUFFLES static inline void sort_group(Sorter *sorter, AgeLzssWorkspace *workspace)
{
    const uint8_t *in = sorter->in;
    size_t flags = *in;
    size_t literal_count = (size_t)__builtin_popcountl(flags);
    AgeByteVector literals = age_shuffle(in + 1, workspace->literal_places[flags]);
    AgeByteVector codes = age_shuffle(in + 1, workspace->match_places[flags]);
    UnsignedLanes items = workspace->match_items[flags] + sorter->item_count;
    memcpy(sorter->literals, &literals, GROUP_ITEMS);
    memcpy(&workspace->codes[sorter->match_count], &codes, sizeof codes);
    memcpy(&workspace->items[sorter->match_count], &items, sizeof items);
    sorter->in = in + AGE_LZSS_MAX_GROUP_SIZE - literal_count;
    sorter->literals += literal_count;
    sorter->match_count += GROUP_ITEMS - literal_count;
    sorter->item_count += GROUP_ITEMS;
}

/* The second pass */

AGE_SHUFFLES static inline Lanes running_sums(Lanes lanes)
{
    const Lanes zeros = {0};
    lanes += PICK(zeros, lanes, 7, 8, 9, 10, 11, 12, 13, 14);
    lanes += PICK(zeros, lanes, 6, 7, 8, 9, 10, 11, 12, 13);
    return lanes + PICK(zeros, lanes, 4, 5, 6, 7, 8, 9, 10, 11);
}

/* For each match, the number of the one before it. `*earlier` carries the lanes from one call to the next. */
AGE_SHUFFLES static inline Lanes of_previous(Lanes lanes, Lanes *earlier)
{
    Lanes previous = PICK(*earlier, lanes, 7, 8, 9, 10, 11, 12, 13, 14);
    *earlier = lanes;
    return previous;
}

/* In a picture, up to half of the matches repeat the pixel that was just written. A load of bytes that are
 * still on their way to the cache is quick only if one store holds them all. Otherwise it stalls for some 20
 * cycles, which is four times the rest of a step. So such a match gets a source that does not stall:
 *
 *   - After a step that fits in a vector, it loads that very vector, and its order skips to the right bytes.
 *   - After a longest match from far back, it takes the same bytes from where that one found them.
 *   - After a longest match that repeats the same 1, 2 or 3 bytes, which divide 18, it has the same source.
 *
 * Returns the size of the batch's output. */
AGE_SHUFFLES __attribute__((noinline)) static size_t plan_steps(AgeLzssWorkspace *workspace, size_t count,
                                                                size_t position)
{
    int16_t ring_start = (int16_t)((AGE_LZSS_RING_START + position - 1) % WINDOW);
    Lanes index = {0, 1, 2, 3, 4, 5, 6, 7};
    Lanes matched = {0}; /* the bytes of all the earlier matches */
    Lanes earlier_targets = {0};
    Lanes earlier_longest = {0};
    for (size_t i = 0; i <= count; i += LANES, index += LANES) {
        UnsignedLanes code = (UnsignedLanes)age_load_vector(&workspace->codes[i]);
        Lanes literals_before = (Lanes)age_load_vector(&workspace->items[i]) - index;
        Lanes length = (Lanes)(code >> 8 & 0x0f) + AGE_LZSS_MIN_MATCH;
        Lanes ring_position = (Lanes)((code & 0xff) | (code >> 4 & 0xf00));
        Lanes sums = running_sums(length) + matched;
        matched = PICK(sums, sums, 7, 7, 7, 7, 7, 7, 7, 7);
        Lanes literal_offset = literals_before - length;
        Lanes target = sums + literal_offset;
        Lanes distance = ((target + ring_start - ring_position) & (WINDOW - 1)) + 1;

        Lanes size_before = target - of_previous(target, &earlier_targets);
        Lanes is_longest = length == MAX_MATCH;
        Lanes skip = (size_before - distance) & (distance < size_before) & (size_before < VECTOR_SIZE + 1) &
                     ~is_longest;
        /* The distance of a longest match that comes right before, or 0. */
        Lanes after_longest = of_previous(distance & is_longest, &earlier_longest) &
                              (size_before == MAX_MATCH) & (distance < 4);
        Lanes source = target - distance - skip - (after_longest & (after_longest > MAX_MATCH - 1));
        Lanes is_same = after_longest == distance;
        source = (source & ~is_same) | (SAME_SOURCE & is_same);
        Lanes order = ((distance & (distance < MAX_MATCH)) * VECTOR_SIZE + skip) * (int16_t)sizeof(Order);

        Lanes mask_offset = MAX_MATCH - length;
        memcpy(&workspace->sizes_before[i], &size_before, sizeof size_before);
        memcpy(&workspace->sources[i], &source, sizeof source);
        memcpy(&workspace->order_offsets[i], &order, sizeof order);
        memcpy(&workspace->literal_offsets[i], &literal_offset, sizeof literal_offset);
        memcpy(&workspace->mask_offsets[i], &mask_offset, sizeof mask_offset);
    }
    /* A copy, since indexing would keep the original out of a register. */
    Lanes last_targets = earlier_targets;
    return (size_t)last_targets[count % LANES];
}

/* The third pass */

typedef struct Writer {
    uint8_t *output;
    const uint8_t *literals;
    size_t steps;
    uint8_t *to; /* where the next step goes */
} Writer;

AGE_SHUFFLES __attribute__((always_inline)) static inline void
write_step(Writer *writer, AgeLzssWorkspace *workspace, size_t i)
{
    uint8_t *to = writer->to;
    size_t size = workspace->sizes_before[i + 1];
    writer->to += size;
    int16_t source = workspace->sources[i];
    const uint8_t *from = writer->output + source;
    const uint8_t *order = (const uint8_t *)workspace->orders + workspace->order_offsets[i];
    const uint8_t *literals = writer->literals + workspace->literal_offsets[i];
    size_t mask_offset = workspace->mask_offsets[i];

    AgeByteVector is_literal = age_load_vector(workspace->literal_mask + mask_offset);
    AgeByteVector first =
        age_shuffle(from, age_load_vector(order) | is_literal) | (age_load_vector(literals) & is_literal);
    memcpy(to, &first, VECTOR_SIZE);
    memcpy(to + VECTOR_SIZE, literals + VECTOR_SIZE, STEP_STORE_SIZE - VECTOR_SIZE);
    if (mask_offset < MAX_MATCH - VECTOR_SIZE) {
        size_t last = MAX_MATCH - 1 - mask_offset;
        to[VECTOR_SIZE] = from[order[VECTOR_SIZE]];
        to[last] = from[order[last]];
        /* Only a longest match hands its source on, so the short ones need not test for that. */
        int16_t next = workspace->sources[i + 1];
        workspace->sources[i + 1] = next == SAME_SOURCE ? source : next;
    }
#pragma GCC unroll 1 /* Clang would, and then run out of registers */
    while (__builtin_expect(size > STEP_STORE_SIZE, 0)) {
        size -= STEP_STORE_SIZE;
        to += STEP_STORE_SIZE;
        literals += STEP_STORE_SIZE;
        memcpy(to, literals, STEP_STORE_SIZE);
    }
}

/* Writes the batch that has been planned, and sorts the next `groups` groups. */
AGE_SHUFFLES __attribute__((noinline)) static Sorter
write_and_sort(AgeLzssWorkspace *workspace, Writer writer, Sorter sorter, size_t groups)
{
    memcpy(writer.output, writer.literals, workspace->sizes_before[0]);
    writer.to = writer.output + workspace->sizes_before[0];
    size_t both = AGE_MIN(writer.steps, groups);
    for (size_t i = 0; i < both; i++) {
        sort_group(&sorter, workspace);
        write_step(&writer, workspace, i);
    }
    for (size_t i = both; i < groups; i++)
        sort_group(&sorter, workspace);
    for (size_t i = both; i < writer.steps; i++)
        write_step(&writer, workspace, i);
    return sorter;
}

/* How many groups are sure to fit on both sides, so that none of their items needs a check. */
static size_t safe_group_count(const AgeLzssDecoder *decoder, size_t goal)
{
    size_t room = decoder->size - decoder->position;
    if (decoder->position < WINDOW || decoder->position >= goal || room < AGE_LZSS_EXCESS)
        return 0;
    size_t by_input = (size_t)(decoder->in_end - decoder->in) / AGE_LZSS_MAX_GROUP_SIZE;
    size_t by_output = (room - AGE_LZSS_EXCESS) / AGE_LZSS_MAX_GROUP_OUTPUT;
    return AGE_MIN(AGE_MIN(by_input, by_output), (size_t)AGE_LZSS_BATCH_GROUPS);
}

void age_lzss_decode_batches(AgeLzssDecoder *decoder, size_t goal)
{
    if (safe_group_count(decoder, goal) == 0 || !age_can_shuffle())
        return;
    if (!decoder->workspace)
        decoder->workspace = make_workspace();
    AgeLzssWorkspace *workspace = decoder->workspace;
    size_t groups = 0; /* of the batch that has been sorted; the first turn has none to write */
    size_t steps = 0;
    for (size_t turn = 0; turn == 0 || groups > 0; turn++) {
        workspace->items[steps] = (uint16_t)(groups * GROUP_ITEMS); /* so the plan has the batch's end */
        Writer writer = {decoder->output + decoder->position, workspace->literals[turn % 2] + MAX_MATCH,
                         steps};
        decoder->position += plan_steps(workspace, steps, decoder->position);
        groups = safe_group_count(decoder, goal);
        Sorter sorter = {decoder->in, workspace->literals[1 - turn % 2] + MAX_MATCH};
        sorter = write_and_sort(workspace, writer, sorter, groups);
        decoder->in = sorter.in;
        steps = sorter.match_count;
    }
}
