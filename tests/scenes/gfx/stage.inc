; What the graphics scenes share. White at alpha A over black is grey A, so a pixel often reads as an opacity.
.const WHITE_SLOT = 3
.const BACKDROP = -1
.const PLAIN = 0
.const TARGET = 1
.const OPAQUE_TARGET = 2
.const NORMAL = 0
.const ADD = 1
.const COPY = 2
.const SUBTRACT = 3
.const KEEP = -1
.local int width, height, unused, now, start

.macro solid slot, w, h, rgb, alpha = 255, kind = PLAIN
        create-texture slot, w, h, kind
        fill-surface-rect slot, 0, 0, w, h, alpha, rgb
.end

; Binds the whole surface.
.macro show handle, slot, x = 0, y = 0
        get-texture-size slot, width, height
        draw-texture handle, slot, 0, 0, width, height, x, y
.end

.macro box handle, x, y, w, h, rgb = 0xffffff
        draw-texture handle, WHITE_SLOT, 0, 0, w, h, x, y
        set-object-color handle, NORMAL, 255, rgb
.end

; Provides for `box`, and puts one behind everything else.
.macro stage rgb = 0
        solid WHITE_SLOT, 800, 600, 0xffffff
        box BACKDROP, 0, 0, 800, 600, rgb
.end

; A sheet of 10 x 10 cells, in which cell N has the colour N + 1.
.macro sheet slot, cells, columns
        create-texture slot, columns * 10, cells / columns * 10, PLAIN
.repeat cells, cell
        fill-surface-rect slot, cell % columns * 10, cell / columns * 10, 10, 10, 255, cell + 1
.end
.end

; Presents exactly this much later. A sleep of 10 or more lasts one millisecond longer than it says.
.macro after ms
        sleep ms - 1
        present-frame
.end

; Keeps what the objects look like now in a surface.
.macro capture slot, kind = OPAQUE_TARGET
        create-texture slot, 800, 600, kind
        select-render-target slot
        present-frame
        select-render-target -1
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

.macro timed-wait out
        start-watch
        wait-for-effects
        read-watch out
.end
