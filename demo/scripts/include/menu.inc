; A screen of buttons. The including script defines MENU_LEVEL (0 for the title, 1 for a panel, 2 for
; a question on top of either) and MENU_COLUMNS, the buttons in a row.
.const KEY_REPEAT = 12
.include "events.inc"

.const MENU_BASE = HANDLE_MENUS + MENU_LEVEL * MENU_HANDLES
.const MENU_BUTTONS = MENU_BASE + 100   ; two for each: plain and lit
.const MENU_EXTRAS = MENU_BASE + 200    ; for the screen's own use
.const MENU_TEXT = MENU_BASE + 400
.const CAPTIONS = SURFACE_CAPTIONS + MENU_LEVEL
.const MAX_BUTTONS = 16

.local int selected, button_count
.local int button_boxes[MAX_BUTTONS * 4], button_xs[MAX_BUTTONS], button_ys[MAX_BUTTONS], probe[4]
.local int button_x, button_y, button_handle, wanted, text_x, text_y, text_bytes
.local int-ref button_cell
.local string button_caption

.macro write x, y, text
        draw-string CAPTIONS, x, y, text
.end

; The font is monospaced, so a text's width follows from its length in bytes.
.macro write-centered x, y, size, color, text
        text-style size, color, BOLD
        byte-string-length text_bytes, text
        mul text_bytes, text_bytes, size / 2 + BOLD
        div text_bytes, text_bytes, 2
        sub text_x, x, text_bytes
        write text_x, y, text
.end

.macro button shape, x, y, caption
        copy-inline-int-array part, shape
        mov button_x, x
        mov button_y, y
        set-string button_caption, caption
        call add_button
.end

.macro open-panel heading
        call open_menu
        draw-screen MENU_BASE, SURFACE_PANEL
        text-style 30, GOLD, BOLD
        write 82, 43, heading
.end

        jmp menu_end

open_menu:
        call close_menu
        mov button_count, 0
        create-texture CAPTIONS, WIDTH, HEIGHT, 0
        draw-screen MENU_TEXT, CAPTIONS
        ret

close_menu:
        gfx-elem-erase MENU_BASE, MENU_HANDLES
        release-surface CAPTIONS
        ret

add_button:
        lookup-array button_cell, button_xs, button_count
        mov button_cell, button_x
        lookup-array button_cell, button_ys, button_count
        mov button_cell, button_y
        lookup-array-2d button_cell, button_boxes, button_count, 4, 1   ; left, right, top, bottom
        mov button_cell, part[2]
        lookup-array-2d button_cell, button_boxes, button_count, 4, 3
        mov button_cell, part[3]

        mul button_handle, button_count, 2
        add button_handle, button_handle, MENU_BUTTONS
        draw-texture button_handle, SURFACE_SHEET, part[0], part[1], part[2], part[3], button_x, button_y
        add button_handle, button_handle, 1
        add part[0], part[0], part[2]
        draw-texture button_handle, SURFACE_SHEET, part[0], part[1], part[2], part[3], button_x, button_y
        set-object-color button_handle, BLEND_NORMAL, 0, KEEP

        div text_x, part[2], 2
        add text_x, text_x, button_x
        add text_y, button_y, 12
        write-centered text_x, text_y, 20, WHITE, button_caption
        add button_count, button_count, 1
        ret

.macro light-selected alpha
        mul button_handle, selected, 2
        add button_handle, button_handle, MENU_BUTTONS + 1
        set-object-color button_handle, BLEND_NORMAL, alpha, KEEP
.end

; Returns with `event` = ACTION_CONFIRM and the button's number in `selected`, or with an event that
; menus have no use for: ACTION_CANCEL, ACTION_OLDER or ACTION_NEWER.
run_menu:
        light-selected 255
        call next_event
        begin-value-switch
        add-value-switch-case EVENT_MOVE, point
        add-value-switch-case EVENT_CLICK, point
        add-value-switch-case ACTION_UP, go_up
        add-value-switch-case ACTION_RIGHT, go_right
        add-value-switch-case ACTION_DOWN, go_down
        add-value-switch-case ACTION_LEFT, go_left
        add-value-switch-case ACTION_CONFIRM, accept
        value-switch-jump event, done

point:  mov wanted, -1
        find-hit-rectangle wanted, probe, pointer_x, pointer_y, button_boxes, button_xs, button_ys, button_count
        jump-if-less wanted, 0, run_menu
        call select_wanted
        jump-if-equal event, EVENT_MOVE, run_menu
accept: mov event, ACTION_CONFIRM
        sfx-start CHANNEL_ACCEPT
        ret

go_up:  sub wanted, selected, MENU_COLUMNS
        jmp go
go_down:
        add wanted, selected, MENU_COLUMNS
        jmp go
go_left:
        sub wanted, selected, 1
        jmp go
go_right:
        add wanted, selected, 1
go:     sub button_handle, button_count, 1
        jump-if-less wanted, 0, go_last
        jump-if-less wanted, button_count, go_there
        mov wanted, 0
        jump-if-equal selected, button_handle, go_there
go_last:
        sub wanted, button_count, 1
go_there:
        call select_wanted
        jmp run_menu

select_wanted:
        jump-if-equal wanted, selected, done
        light-selected 0
        mov selected, wanted
        light-selected 255
        sfx-start CHANNEL_MOVE
        ret

menu_end:
