; Opens the script SCREEN, again and again, in a game that is well under way.
        mov g[0x708ad8], 1                      ; the developers' mode, which unlocks everything
        mov g[0xb222], 1                        ; the stage

; Eight characters join.
        mov g[0x546dff], 8
        copy-inline-int-array g[0x546ddf], [1, 2, 3, 4, 5, 6, 7, 8]
        call-script @UNITECH

again:  call-script SCREEN
        sleep 1
        jmp again
