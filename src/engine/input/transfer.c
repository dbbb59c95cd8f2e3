/* The input part's share of a snapshot. */
#include "engine/input/internal.h"

/* For arrays whose items are nothing but 32-bit integers, any value of which is safe. */
#define transfer_plain_array(stream, array, limit)     \
    do {                                               \
        age_state_array(stream, array, limit);         \
        AGE_EACH (item, array)                         \
            age_state_raw(stream, item, sizeof *item); \
    } while (0)

static void transfer_devices(AgeDevices *devices, AgeStateStream *stream)
{
    age_state_raw(stream, devices->down, sizeof devices->down);
    age_state_raw(stream, devices->struck, sizeof devices->struck);
    age_state_i32(stream, &devices->x);
    age_state_i32(stream, &devices->y);
    devices->pad_buttons = age_state_ranged(stream, devices->pad_buttons, 0, AGE_PAD_BUTTONS);
    for (int axis = 0; axis < AGE_PAD_AXES; axis++)
        devices->axes[axis] = age_state_ranged(stream, devices->axes[axis], -AGE_AXIS_LIMIT, AGE_AXIS_LIMIT);
    transfer_plain_array(stream, &devices->contacts, AGE_MAX_CONTACTS);
    devices->gesture = age_state_ranged(stream, devices->gesture, AGE_NO_GESTURE, AGE_GESTURES - 1);
    age_state_bool(stream, &devices->focused);
}

static void transfer_maps(AgeInputMaps *maps, AgeStateStream *stream)
{
    maps->action_count = age_state_ranged(stream, maps->action_count, 0, AGE_GAME_ACTIONS - 1);
    age_state_raw(stream, maps->keys, sizeof maps->keys);
    age_state_raw(stream, maps->mouse, sizeof maps->mouse);
    age_state_raw(stream, maps->pad, sizeof maps->pad);
    age_state_raw(stream, maps->gestures, sizeof maps->gestures);
    age_state_bool(stream, &maps->stick_ignored);
    age_state_bool(stream, &maps->raw_touch);
}

static void transfer_hotspots(AgeHotspots *table, AgeStateStream *stream)
{
    transfer_plain_array(stream, &table->records, AGE_MAX_HOTSPOTS);
    int32_t last = (int32_t)table->records.count - 1;
    age_state_i32(stream, &table->owner);
    table->hit = age_state_ranged(stream, table->hit, AGE_NO_HOTSPOT, last);
    table->hovered = age_state_ranged(stream, table->hovered, AGE_NO_HOTSPOT, last);
    age_state_i32(stream, &table->on_poll);
    age_state_bool(stream, &table->tracking);
    age_state_bool(stream, &table->armed);
    age_state_bool(stream, &table->cancel_pending);
}

static void transfer_sequence(AgeTimedSequence *sequence, AgeStateStream *stream)
{
    transfer_plain_array(stream, &sequence->entries, AGE_MAX_TIMED_ENTRIES);
    sequence->cursor =
        (uint32_t)age_state_ranged(stream, (int32_t)sequence->cursor, 0, AGE_MAX_TIMED_ENTRIES);
    age_state_i32(stream, &sequence->owner);
    age_state_i32(stream, &sequence->on_abort);
    age_state_u32(stream, &sequence->start);
}

static void transfer_frame(AgeFrameCallbacks *callbacks, AgeStateStream *stream)
{
    age_state_u32(stream, &callbacks->serial);
    age_state_i32(stream, &callbacks->on_hide);
    age_state_i32(stream, &callbacks->on_show);
    age_state_raw(stream, callbacks->actions, sizeof callbacks->actions);
    transfer_plain_array(stream, &callbacks->stepped, AGE_GAME_ACTIONS * AGE_CALLBACK_STEPS);
    callbacks->scan_limit = age_state_ranged(stream, callbacks->scan_limit, 0, AGE_GAME_ACTIONS);
    callbacks->step = age_state_ranged(stream, callbacks->step, 0, INT32_MAX);
}

static void transfer_dispatch(AgeActionDispatch *dispatch, AgeStateStream *stream)
{
    for (int frame = 0; frame < AGE_FRAMES; frame++)
        transfer_frame(&dispatch->frames[frame], stream);
    age_state_u32(stream, &dispatch->pending);
    dispatch->scan_position = age_state_ranged(stream, dispatch->scan_position, 0, AGE_GAME_ACTIONS);
    age_state_i32(stream, &dispatch->step_count);
    age_state_i32(stream, &dispatch->previous_row);
    age_state_u32(stream, &dispatch->repeating);
}

void age_input_transfer(AgeEngine *engine, AgeStateStream *stream)
{
    AgeInput *input = &engine->input;
    transfer_devices(&input->devices, stream);
    transfer_maps(&input->maps, stream);

    age_state_u32(stream, &input->latch);
    age_state_u32(stream, &input->triggers);
    age_state_bool(stream, &input->suppress_click);
    age_state_i32(stream, &input->wheel);
    age_state_i32(stream, &input->horizontal_wheel);
    age_state_u32(stream, &input->pad_read_at);
    age_state_i32(stream, &input->cursor);
    age_state_bool(stream, &input->skip_active);
    age_state_bool(stream, &input->key_block);
    age_state_i32(stream, &input->click_cancel);

    transfer_hotspots(&input->hotspots, stream);
    age_state_i32(stream, &input->choice.on_poll);
    age_state_bool(stream, &input->choice.cancel_pending);
    age_state_raw(stream, &input->mouse_callback, sizeof input->mouse_callback);
    age_state_raw(stream, &input->catch_up_callback, sizeof input->catch_up_callback);
    if (!age_state_check(stream, input->catch_up_callback.interval > 0))
        input->catch_up_callback.interval = 1;
    transfer_sequence(&input->sequence, stream);
    transfer_dispatch(&input->dispatch, stream);
    age_state_raw(stream, &input->yield, sizeof input->yield);
}
