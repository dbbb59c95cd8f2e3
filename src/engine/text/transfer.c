#include "engine/text/transfer.h"

enum {
    CHUNK_SIZE = 2048
};

static void resize_cache(AgeChunkCache *cache, size_t count)
{
    for (size_t i = count; i < cache->count; i++)
        age_block_release(cache->items[i]);
    age_array_resize(cache, count);
}

void age_text_forget_captured(AgeText *text)
{
    AgeChunkCache *caches[] = {&text->captured.entries, &text->captured.records, &text->captured.texts,
                               &text->captured.read_scripts, &text->captured.read_flags};
    for (size_t i = 0; i < AGE_COUNT_OF(caches); i++) {
        resize_cache(caches[i], 0);
        age_array_free(caches[i]);
    }
}

/* Transfers `count` items as blocks, and shares each block that has not changed with the last snapshot, so
 * that a snapshot for every page does not copy all of History each time. Returns the items, which move when
 * restoring. */
static void *transfer_shared(AgeStateStream *stream, AgeChunkCache *cache, void *items, size_t *count,
                             size_t *capacity, size_t item_size, int32_t limit)
{
    size_t total = (size_t)age_state_ranged(stream, (int32_t)*count, 0, limit);
    if (total > *capacity)
        items = age_array_grow(items, capacity, total + 1, item_size);
    size_t size = total * item_size;
    resize_cache(cache, (size + CHUNK_SIZE - 1) / CHUNK_SIZE);

    for (size_t i = 0; i < cache->count && !stream->failed; i++) {
        AgeBlock **block = &cache->items[i];
        uint8_t *chunk = (uint8_t *)items + i * CHUNK_SIZE;
        size_t length = AGE_MIN(size - i * CHUNK_SIZE, (size_t)CHUNK_SIZE);
        if (!stream->restoring &&
            !(*block && (*block)->size == length && memcmp((*block)->data, chunk, length) == 0)) {
            age_block_release(*block);
            *block = age_block_new(chunk, length);
        }
        age_state_block(stream, block);
        if (stream->restoring && age_state_check(stream, *block && (*block)->size == length))
            memcpy(chunk, (*block)->data, length);
    }
    *count = stream->failed ? 0 : total;
    return items;
}

#define TRANSFER_SHARED_ARRAY(stream, cache, array, limit)                                                \
    ((array)->items = transfer_shared(stream, cache, (array)->items, &(array)->count, &(array)->capacity, \
                                      sizeof *(array)->items, limit))

static void transfer_shared_bytes(AgeStateStream *stream, AgeChunkCache *cache, AgeBuffer *buffer,
                                  int32_t limit)
{
    buffer->data = transfer_shared(stream, cache, buffer->data, &buffer->size, &buffer->capacity, 1, limit);
}

static bool history_is_sound(const AgeHistory *history)
{
    size_t next_text = 0;
    AGE_EACH (record, &history->records) {
        if (record->text_offset != next_text || next_text >= history->texts.size)
            return false;
        next_text += strnlen(age_history_text(history, record), history->texts.size - next_text) + 1;
    }
    return next_text == history->texts.size;
}

static void transfer_history(AgeText *text, AgeStateStream *stream)
{
    AgeHistory *history = &text->history;
    age_state_bool(stream, &text->recording);
    TRANSFER_SHARED_ARRAY(stream, &text->captured.entries, &history->entries, AGE_MAX_HISTORY_RECORDS);
    TRANSFER_SHARED_ARRAY(stream, &text->captured.records, &history->records, AGE_MAX_HISTORY_RECORDS);
    transfer_shared_bytes(stream, &text->captured.texts, &history->texts, AGE_MAX_HISTORY_TEXT);
    if (stream->restoring && !age_state_check(stream, history_is_sound(history)))
        age_history_free(history);
}

static void transfer_read_marks(AgeText *text, AgeStateStream *stream)
{
    AgeReadMarks *marks = &text->read_marks;
    TRANSFER_SHARED_ARRAY(stream, &text->captured.read_scripts, &marks->scripts, AGE_MAX_READ_SCRIPTS);
    transfer_shared_bytes(stream, &text->captured.read_flags, &marks->flags, AGE_MAX_READ_MARKS);
    AGE_EACH (script, &marks->scripts)
        age_state_check(stream, (uint64_t)script->first + script->count <= marks->flags.size);

    age_state_array(stream, &text->read_queue, AGE_MAX_QUEUED_MESSAGES);
    AGE_EACH (message, &text->read_queue) {
        age_state_raw(stream, message, sizeof *message);
        age_state_check(stream, message->index >= 0 && (uint32_t)message->index < message->count);
    }
    if (stream->failed) {
        age_read_marks_free(marks);
        text->read_queue.count = 0;
    }
}

static void transfer_coordinate(int32_t *coordinate, AgeStateStream *stream)
{
    *coordinate = age_state_ranged(stream, *coordinate, -AGE_MAX_TEXT_COORDINATE, AGE_MAX_TEXT_COORDINATE);
}

static void transfer_point(AgeTextPoint *point, AgeStateStream *stream)
{
    transfer_coordinate(&point->x, stream);
    transfer_coordinate(&point->y, stream);
}

static void transfer_rect(AgeRect *rect, AgeStateStream *stream)
{
    transfer_coordinate(&rect->left, stream);
    transfer_coordinate(&rect->top, stream);
    transfer_coordinate(&rect->right, stream);
    transfer_coordinate(&rect->bottom, stream);
}

static void transfer_font(AgeFont *font, AgeStateStream *stream)
{
    age_state_raw(stream, font->face, sizeof font->face - 1);
    font->size = age_state_ranged(stream, font->size, 0, AGE_MAX_FONT_SIZE);
    age_state_bool(stream, &font->bold);
}

static void transfer_style(AgeTextStyle *style, AgeStateStream *stream)
{
    transfer_font(&style->font, stream);
    transfer_font(&style->ruby_font, stream);
    age_state_u32(stream, &style->color);
    age_state_u32(stream, &style->effect_color);
    age_state_i32(stream, &style->third_color);
    age_state_i32(stream, &style->render_mode);
    style->effect.x =
        age_state_ranged(stream, style->effect.x, -AGE_MAX_EFFECT_OFFSET, AGE_MAX_EFFECT_OFFSET);
    style->effect.y =
        age_state_ranged(stream, style->effect.y, -AGE_MAX_EFFECT_OFFSET, AGE_MAX_EFFECT_OFFSET);
    transfer_coordinate(&style->line_spacing, stream);
    age_state_i32(stream, &style->aspect_mode);
}

static void transfer_record(AgeGlyphRecord *record, AgeStateStream *stream)
{
    transfer_rect(&record->cell, stream);
    record->row = age_state_ranged(stream, record->row, 1, AGE_MAX_LAYOUT_GLYPHS);
    age_state_bool(stream, &record->is_ruby);
    age_state_bool(stream, &record->chained);
}

static void transfer_picture(AgeLayoutPicture *picture, AgeStateStream *stream)
{
    transfer_point(&picture->offset, stream);
    age_state_i32(stream, &picture->surface);
    transfer_point(&picture->source, stream);
    age_state_i32(stream, &picture->width);
    age_state_i32(stream, &picture->height);
}

static void transfer_line_images(AgeLineImages *images, AgeStateStream *stream)
{
    age_state_bool(stream, &images->enabled);
    transfer_picture(&images->picture, stream);
    age_state_raw(stream, &images->handles, sizeof images->handles);
    age_state_i32(stream, &images->blend);
    age_state_u32(stream, &images->color);
    age_state_i32(stream, &images->fade_delay);
    age_state_i32(stream, &images->fade_duration);
    age_state_u32(stream, &images->fade_target);
}

static void transfer_layout(AgeLayout *layout, AgeStateStream *stream)
{
    age_state_bool(stream, &layout->defined);
    transfer_point(&layout->origin, stream);
    transfer_point(&layout->home, stream);
    transfer_point(&layout->bounds, stream);
    age_state_raw(stream, &layout->glyph_handles, sizeof layout->glyph_handles);
    transfer_picture(&layout->indicator.first_cell, stream);
    age_state_i32(stream, &layout->indicator.columns);
    age_state_i32(stream, &layout->indicator.frames);
    age_state_i32(stream, &layout->indicator.handle);
    transfer_line_images(&layout->line_images, stream);
    age_state_bool(stream, &layout->loop.on);
    age_state_i32(stream, &layout->loop.hold_ms);
    age_state_u32(stream, &layout->loop.finished_at);
    age_state_i32(stream, &layout->alignment);
    transfer_coordinate(&layout->alignment_anchor, stream);

    age_state_array(stream, &layout->records, AGE_MAX_LAYOUT_GLYPHS);
    AGE_EACH (record, &layout->records)
        transfer_record(record, stream);
    transfer_record(&layout->pending, stream);
    layout->revealed =
        (uint32_t)age_state_ranged(stream, (int32_t)layout->revealed, 0, (int32_t)layout->records.count);
    age_state_bool(stream, &layout->group_start_due);
    age_state_buffer(stream, &layout->unreported);
    age_state_bool(stream, &layout->is_dialogue);
}

static void transfer_reveal(AgeReveal *reveal, AgeStateStream *stream)
{
    reveal->layout = age_state_ranged(stream, reveal->layout, 0, AGE_LAYOUTS - 1);
    age_state_i32(stream, &reveal->delay);
    age_state_i32(stream, &reveal->fade_percent);
    age_timer_transfer(&reveal->timer, stream);
    age_timer_transfer(&reveal->loop_timer, stream);
    age_state_u32(stream, &reveal->looping_layouts);
    age_state_bool(stream, &reveal->rest_at_once);
    age_state_bool(stream, &reveal->in_block);
    age_state_bool(stream, &reveal->block_has_text);
}

static void transfer_wait(AgeText *text, AgeStateStream *stream)
{
    AgeOverflow *overflow = &text->overflow;
    overflow->phase = age_state_ranged(stream, overflow->phase, AGE_OVERFLOW_NONE, AGE_OVERFLOW_PAGE_READ);
    age_state_u32(stream, &overflow->frame_serial);
    age_state_i32(stream, &overflow->frame);
    age_state_u32(stream, &overflow->offset);
    age_state_u32(stream, &overflow->base_shown);
    age_state_u32(stream, &overflow->ruby_shown);

    AgeIndicator *indicator = &text->indicator;
    indicator->layout = age_state_ranged(stream, indicator->layout, 0, AGE_LAYOUTS - 1);
    indicator->frame = age_state_ranged(stream, indicator->frame, 0, INT32_MAX);
    age_state_i32(stream, &indicator->period);
    age_timer_transfer(&indicator->timer, stream);
    age_state_bool(stream, &indicator->follows_cursor);

    age_state_u32(stream, &text->wait_offset);
    age_state_bool(stream, &text->wait_interrupted);
    age_state_u32(stream, &text->pages_waited);
    age_state_i32(stream, &text->skip.toggle);
    age_state_bool(stream, &text->skip.suspended);
    age_state_bool(stream, &text->skip.message_is_read);
    age_state_bool(stream, &text->auto_on);
    age_state_i32(stream, &text->auto_count_offset);
}

void age_text_transfer(AgeEngine *engine, AgeStateStream *stream)
{
    AgeText *text = &engine->text;
    transfer_style(&text->style, stream);
    transfer_rect(&text->padding, stream);
    age_state_bool(stream, &text->padded);
    for (int i = 0; i < AGE_LAYOUTS; i++)
        transfer_layout(&text->layouts[i], stream);
    age_state_i32(stream, &text->current_layout);
    transfer_reveal(&text->reveal, stream);
    transfer_wait(text, stream);
    transfer_read_marks(text, stream);
    transfer_history(text, stream);
}
