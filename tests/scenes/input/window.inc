; Handlers that note 1 on hiding the window and 2 on showing it, each taking 100 ms.
.include "common.inc"
        coroutine-save-yield-handlers hide, show
        jmp scene
hide:   note 1
        sleep 100
        coroutine-resume
show:   note 2
        sleep 100
        coroutine-resume
scene:
