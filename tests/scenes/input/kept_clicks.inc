; A window with glyphs of 100 ms, and the right button bound to a menu that sets g[0].
.include "../text/page.inc"

.macro timed-page
        start-watch
        show-text 0, "あいうえお"
        read-watch g[1]
        wait-for-input 1
        mov g[0], 1
        exit
.end

.macro timed-fade
        board
        start-watch
        fade-object-color 1, 0, 1000, 0, -1
        wait-for-effects
        read-watch g[2]
.end

        window 100
        set-input-action-count 10
        map-mouse-button 3, 1
        register-hotspot-callbacks 900, 0, 1, 1, none, none, menu
        bind-hotspot-key 900, 0, 1, 1, 7
        arm-hotspot-wait
        jmp scene
menu:   mov g[0], 7
        ret
scene:
