; What the text scenes share: a dialogue window like a retail game's, and ways to look at it.
.const GLYPHS = 55000
.const INDICATOR = 54900
.local int z, now, start

; Layout 1, with 24 px bold text whose cells are 25 wide and whose rows start at y = 477, 509 and 541.
.macro window delay = 0
        define-adv-text-layout 1, 800, 170, 0, 430
        set-adv-text-reset-cursor 1, 100, 47
        set-adv-text-bounds 1, 720, 147
        set-adv-text-object-range 1, GLYPHS, 500
        set-font-size 24
        set-font-bold 1
        set-text-line-spacing 8
        set-message-glyph-delay delay
        reset-adv-text-layout 1
.end

.macro outline
        set-text-render-mode 3
        set-text-effect-offset 1, 1
.end

.macro page text
        reset-adv-text-layout 1
        show-text 0, text
        wait-for-input 1
.end

; Where glyph object `number` of layout 1 is on the screen.
.macro place number, x, y
        get-object-position GLYPHS + number, x, y, z
.end

; Its surface, which is 21, or -1 if it is not shown.
.macro shown number, out
        get-object-surface out, GLYPHS + number
.end

.macro start-watch
        get-monotonic-time-ms start
.end

; The time since the watch was started or last read.
.macro read-watch out
        get-monotonic-time-ms now
        sub out, now, start
        mov start, now
.end

; A black surface 5 at the screen's corner, for drawing into.
.macro board
        create-texture 5, 400, 100, 0
        fill-surface-rect 5, 0, 0, 400, 100, 255, 0
        draw-texture 1, 5, 0, 0, 400, 100, 0, 0
.end
