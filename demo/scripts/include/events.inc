; Turns the mouse, keys and pad into events, for every screen that is not a page of text.
; The including script defines KEY_REPEAT, the ticks between two events of a held arrow.
.include "common.inc"

.const EVENT_NONE = -1                  ; events from 0 up are the actions
.const EVENT_MOVE = ACTION_COUNT
.const EVENT_CLICK = ACTION_COUNT + 1

.local int event, pointer_x, pointer_y
.local int new_x, new_y, buttons, old_buttons, wheel, held_ticks

        get-cursor-virtual pointer_x, pointer_y
        consume-mouse-wheel-delta wheel
        mov held_ticks, 1               ; a key still down from the last screen is no fresh press
        jmp events_end

; Shows the screen until the player does something, and leaves that in `event`.
next_event:
        mov event, EVENT_NONE
        register-joy-callback ACTION_UP, on_up
        register-joy-callback ACTION_RIGHT, on_right
        register-joy-callback ACTION_DOWN, on_down
        register-joy-callback ACTION_LEFT, on_left
        register-joy-callback ACTION_CONFIRM, on_confirm
        register-joy-callback ACTION_CANCEL, on_cancel
        register-joy-callback ACTION_OLDER, on_older
        register-joy-callback ACTION_NEWER, on_newer
        register-joy-callback ACTION_COUNT, on_idle
        register-mouse-callback 16, tick        ; the engine has one, and a called screen takes it over
poll:   sleep 1
        dispatch-mouse-callback
        jump-if-equal event, EVENT_NONE, poll
        reset-message-skip-input        ; or the same click would also turn the next page
        ret

tick:   present-frame
        call read_pointer
        call read_wheel
        mov old_buttons, buttons
        get-mouse-button-state buttons
        jump-if buttons, done
        jump-if-equal old_buttons, 1, on_click  ; buttons act on release
        jump-if-equal old_buttons, 2, cancelled
        poll-joy-callback-input
        dispatch-joy-callbacks
        add held_ticks, held_ticks, 1
done:   ret

read_pointer:
        get-cursor-virtual new_x, new_y
        jump-if-different new_x, pointer_x, moved
        jump-if-equal new_y, pointer_y, done
moved:  mov pointer_x, new_x
        mov pointer_y, new_y
        mov event, EVENT_MOVE
        ret

read_wheel:
        consume-mouse-wheel-delta wheel
        jump-unless wheel, done
        lt test, wheel, 0
        add event, ACTION_OLDER, test
        ret

.macro repeating action
        mod test, held_ticks, KEY_REPEAT
        jump-if test, done
        mov event, action
        ret
.end

on_up:          repeating ACTION_UP
on_right:       repeating ACTION_RIGHT
on_down:        repeating ACTION_DOWN
on_left:        repeating ACTION_LEFT
on_older:       repeating ACTION_OLDER
on_newer:       repeating ACTION_NEWER

on_confirm:
        jump-if held_ticks, done
        mov event, ACTION_CONFIRM
        ret

on_cancel:
        jump-if held_ticks, done
cancelled:
        mov event, ACTION_CANCEL
        ret

on_click:
        mov event, EVENT_CLICK
        ret

on_idle:
        mov held_ticks, -1              ; the tick makes it 0
        ret

events_end:
