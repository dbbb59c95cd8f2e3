; A red screen in surface 1, which is on show, and a blue one in surface 2.
.include "stage.inc"
.macro two-screens
        solid 1, 800, 600, 0xc80000, 255, OPAQUE_TARGET
        solid 2, 800, 600, 0x0000c8, 255, OPAQUE_TARGET
        show 1, 1
        present-frame
.end
