#include "base/state_stream.h"

void age_state_free(AgeState *state)
{
    AGE_EACH (block, &state->blocks)
        age_block_release(*block);
    age_array_free(&state->blocks);
    age_buffer_free(&state->bytes);
}

AgeStateStream age_state_capture_into(AgeState *state)
{
    state->version = AGE_STATE_VERSION;
    return (AgeStateStream){.version = state->version, .target = state};
}

AgeStateStream age_state_restore_from(const AgeState *state)
{
    return (AgeStateStream){
        .restoring = true,
        .version = state->version,
        .source = state,
        .reader = {age_buffer_bytes(&state->bytes)},
    };
}

bool age_state_check(AgeStateStream *stream, bool condition)
{
    stream->failed |= !condition;
    return !stream->failed;
}

void age_state_raw(AgeStateStream *stream, void *data, size_t size)
{
    if (size == 0)
        return;
    if (!stream->restoring) {
        age_buffer_put(&stream->target->bytes, data, size);
        return;
    }
    AgeBytes stored = age_read_bytes(&stream->reader, size);
    if (age_state_check(stream, stored.size == size))
        memcpy(data, stored.data, size);
    else
        memset(data, 0, size);
}

void age_state_bool(AgeStateStream *stream, bool *value)
{
    uint8_t byte = *value;
    age_state_raw(stream, &byte, sizeof byte);
    *value = byte != 0;
}

void age_state_i32(AgeStateStream *stream, int32_t *value)
{
    age_state_raw(stream, value, sizeof *value);
}

void age_state_u32(AgeStateStream *stream, uint32_t *value)
{
    age_state_raw(stream, value, sizeof *value);
}

void age_state_u64(AgeStateStream *stream, uint64_t *value)
{
    age_state_raw(stream, value, sizeof *value);
}

void age_state_float(AgeStateStream *stream, float *value)
{
    age_state_raw(stream, value, sizeof *value);
}

int32_t age_state_ranged(AgeStateStream *stream, int32_t value, int32_t low, int32_t high)
{
    age_state_i32(stream, &value);
    return !stream->restoring || age_state_check(stream, value >= low && value <= high) ? value : low;
}

size_t age_state_count(AgeStateStream *stream, size_t count, size_t limit)
{
    uint32_t stored = (uint32_t)count;
    age_state_u32(stream, &stored);
    if (!stream->restoring)
        return count;
    return age_state_check(stream, stored <= limit && stored <= age_reader_left(&stream->reader)) ? stored
                                                                                                  : 0;
}

void age_state_text(AgeStateStream *stream, char **text)
{
    bool present = *text != NULL;
    age_state_bool(stream, &present);
    if (!stream->restoring) {
        if (present)
            age_state_raw(stream, *text, strlen(*text) + 1);
        return;
    }
    free(*text);
    *text = present ? age_strdup(age_read_text(&stream->reader)) : NULL;
    age_state_check(stream, !stream->reader.overrun);
}

void age_state_buffer(AgeStateStream *stream, AgeBuffer *buffer)
{
    size_t size = age_state_count(stream, buffer->size, UINT32_MAX);
    if (stream->restoring) {
        buffer->size = 0;
        if (size > 0)
            age_buffer_extend(buffer, size);
    }
    age_state_raw(stream, buffer->data, size);
}

void age_state_block(AgeStateStream *stream, AgeBlock **block)
{
    bool present = *block != NULL;
    age_state_bool(stream, &present);
    if (!stream->restoring) {
        if (present)
            age_array_push(&stream->target->blocks, age_block_retain(*block));
        return;
    }
    AgeBlock *stored = NULL;
    if (present && age_state_check(stream, stream->next_block < stream->source->blocks.count))
        stored = stream->source->blocks.items[stream->next_block++];
    if (stored != *block) {
        age_block_release(*block);
        *block = age_block_retain(stored);
    }
}
