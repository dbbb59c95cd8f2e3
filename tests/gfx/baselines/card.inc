; A chequered test card of 96 x 96 with a red top left corner, and a grey stage for it.
.include "../../scenes/gfx/polygon.inc"
.const CARD = 5
        stage 0x404850
        solid CARD, 96, 96, 0xf0e8d0
.repeat 18, i
        fill-surface-rect CARD, i % 3 * 32 + i / 3 % 2 * 16, i / 3 * 16, 16, 16, 255, 0x2060c0 + i * 0x0800
.end
        fill-surface-rect CARD, 0, 0, 16, 16, 255, 0xe02020

; Shows a surface in one of 3 x 2 places.
.macro place handle, slot, number
        show handle, slot, 2 + number % 3 * 100, 2 + number / 3 * 100
        set-object-anchor handle, 50 + number % 3 * 100, 50 + number / 3 * 100, 0
.end
