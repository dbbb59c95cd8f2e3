; g[0] collects one digit for each thing that happens, so 123 means 1, then 2, then 3.
.macro note digit
        mul g[0], g[0], 10
        add g[0], g[0], digit
.end

; The body of a callback that only notes its digit.
.macro noted digit
        note digit
        ret
.end

; A page waits for the player.
.macro page
        wait-for-input 1
.end

; Notes each held action's number plus 1, lowest first, or 9 if nothing is held. Needs an action count of 8.
.macro note-held
        .repeat 8, action
        register-joy-callback action, held
        jmp over
held:   noted action + 1
over:
        .end
        register-joy-callback 8, idle
        poll-joy-callback-input
        dispatch-joy-callbacks
        jmp done
idle:   noted 9
done:
.end
