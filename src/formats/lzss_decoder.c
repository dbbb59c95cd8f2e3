/* Decoding LZSS. lzss_batch.c does all but the two ends of a stream. */
#include "base/memory.h"
#include "formats/lzss_batch.h"

enum {
    WINDOW = AGE_LZSS_WINDOW,
    GROUP_ITEMS = AGE_LZSS_GROUP_ITEMS,
    PIECE_SIZE = 64 << 10,
};

static inline AgeLzssMatch read_match(const uint8_t *code, size_t position)
{
    size_t ring_position = code[0] | (size_t)(code[1] & 0xf0) << 4;
    return (AgeLzssMatch){((AGE_LZSS_RING_START + position - ring_position - 1) & (WINDOW - 1)) + 1,
                          (size_t)(code[1] & 0x0f) + AGE_LZSS_MIN_MATCH};
}

/* Checks every step, for the two ends of the data. What lies before the start is the ring's first zeros. */
static void decode_group_with_care(AgeLzssDecoder *decoder)
{
    unsigned flags = *decoder->in++;
    for (int item = 0; item < GROUP_ITEMS && decoder->position < decoder->size; item++, flags >>= 1) {
        if (decoder->in_end - decoder->in < (flags & 1 ? 1 : 2)) {
            decoder->in = decoder->in_end;
            return;
        }
        if (flags & 1) {
            decoder->output[decoder->position++] = *decoder->in++;
            continue;
        }
        AgeLzssMatch match = read_match(decoder->in, decoder->position);
        size_t end = AGE_MIN(decoder->position + match.length, decoder->size);
        for (size_t at = decoder->position; at < end; at++)
            decoder->output[at] = at >= match.distance ? decoder->output[at - match.distance] : 0;
        decoder->position = end;
        decoder->in += 2;
    }
}

/* Decodes whole groups until the position reaches `goal` or the stream ends. */
static void decode_up_to(AgeLzssDecoder *decoder, size_t goal)
{
    for (;;) {
        age_lzss_decode_batches(decoder, goal);
        if (decoder->in == decoder->in_end || decoder->position >= goal)
            return;
        decode_group_with_care(decoder);
    }
}

size_t age_lzss_decode(AgeBytes stream, uint8_t *output, size_t size)
{
    if (stream.size == 0)
        return 0;
    AgeLzssDecoder decoder = {stream.data, stream.data + stream.size, output, 0, size};
    decode_up_to(&decoder, size);
    free(decoder.workspace);
    return decoder.position;
}

size_t age_lzss_decode_in_pieces(AgeBytes stream, size_t size, AgeLzssConsumer consumer)
{
    if (stream.size == 0)
        return 0;
    size_t goal = PIECE_SIZE + consumer.unit;
    size_t capacity = goal + AGE_LZSS_BATCH_GROUPS * AGE_LZSS_MAX_GROUP_OUTPUT + AGE_LZSS_EXCESS;
    AgeLzssDecoder decoder = {stream.data, stream.data + stream.size, age_realloc(NULL, capacity, 1)};
    size_t dropped = 0; /* the bytes before the buffer's start */
    size_t taken = 0;   /* the bytes that the consumer has had */
    for (;;) {
        decoder.size = AGE_MIN(size - dropped, capacity);
        decode_up_to(&decoder, AGE_MIN(goal, decoder.size));
        size_t ready = (dropped + decoder.position - taken) / consumer.unit * consumer.unit;
        consumer.take(consumer.context, taken, (AgeBytes){decoder.output + (taken - dropped), ready});
        taken += ready;
        if (decoder.in == decoder.in_end || dropped + decoder.position == size)
            break;
        /* The window stays, and so does a unit that is not yet whole. */
        size_t spent = AGE_MIN(decoder.position - WINDOW, taken - dropped) / WINDOW * WINDOW;
        memmove(decoder.output, decoder.output + spent, decoder.position - spent);
        decoder.position -= spent;
        dropped += spent;
    }
    free(decoder.output);
    free(decoder.workspace);
    return dropped + decoder.position;
}
