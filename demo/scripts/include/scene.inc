; The opening of every scene. It also runs when a save is loaded, since a save holds no hotspots or
; handlers; its last instruction then jumps to the saved page.
.include "stage.inc"

.local int screen_script, switched_on

; Asks between two answers while the last page stays on show. Jumps if the player takes the second.
.macro branch first, second, target
        ask "", 190
        offer first
        offer second
        mov screen_script, @SELECT
        call open_screen
        jump-if choice, target
.end

        clear-surface-persistence-flags
    .repeat PICTURE_SURFACES, i
        set-surface-persistence-flags SURFACE_PICTURES + i, 1   ; a load reads these pictures again
    .end
        coroutine-save-yield-handlers hide_window, restore_window
        call arm_controls
        jmp scene_start

.macro control number, on_click
        register-hotspot-callbacks CONTROL_X + number * CONTROL_PITCH, CONTROL_Y, CONTROL_WIDTH, CONTROL_HEIGHT,
                on_enter, on_leave, on_click
        jmp registered
on_enter:
        mov hovered_control, number + 1
        jmp redraw_window
registered:
.end

; A key is bound to a hotspot, so these get one that the pointer cannot reach.
.macro shortcut action, on_click
        register-hotspot-callbacks -1000, -1000 - action, 1, 1, none, none, on_click
        bind-hotspot-key -1000, -1000 - action, 1, 1, action
.end

arm_controls:
        control 0, on_history
        control 1, on_auto
        control 2, on_skip
        control 3, on_save
        control 4, on_load
        control 5, on_settings
        shortcut ACTION_OLDER, on_history
        shortcut ACTION_CANCEL, on_menu
        arm-hotspot-wait
        mark-save-resume-frame          ; screens called from here stay out of a save
        ret

on_leave:
        mov hovered_control, 0
redraw_window:
        call-script @WINDOW
        ret

on_auto:
        get-auto-message switched_on
        eq switched_on, switched_on, 0
        set-auto-message switched_on
        call rearm_controls
        jmp redraw_window

on_skip:
        set-message-skip 1
        jmp redraw_window

on_history:
        mov screen_script, @HISTORY
        jmp open_screen
on_settings:
        mov screen_script, @CONFIG
        jmp open_screen
on_menu:
        mov screen_script, @MENU
        jmp open_screen
on_save:
        mov saving, 1
        jmp open_slots
on_load:
        mov saving, 0
open_slots:
        mov screen_script, @SAVE
open_screen:
        set-tick-presentation 0
        set-adv-wait-indicator-enabled 0
        suspend-adv-skip-service
        mov hovered_control, 0
        call-script @WINDOW
        call-script screen_script
        resume-adv-skip-service
        call rearm_controls
        set-tick-presentation 1
        jmp redraw_window

; Registering anew finds what is under the pointer now.
rearm_controls:
        cancel-hotspot-wait
        jmp arm_controls

hide_window:
        call close_window
        coroutine-resume

restore_window:
        mov window_shown, 1
        call-script @WINDOW
        publish-adv-text-layout LAYOUT_PAGE
        set-adv-wait-indicator-enabled 1
        coroutine-resume

scene_start:
        continue-save-load-stack-restore
