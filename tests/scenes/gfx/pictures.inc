; A red picture at handle 11 and a blue one at handle 10, and an object at 12 that shows surface 7.
.include "stage.inc"
.macro two-pictures
        stage
        box 11, 100, 100, 200, 100, 0xc80000
        box 10, 100, 100, 200, 100, 0x0000c8
        create-texture 7, 200, 100, TARGET
        show 12, 7, 100, 100
.end
