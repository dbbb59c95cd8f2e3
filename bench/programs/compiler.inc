; The shapes that Eushully's compiler emits. It does not optimise: every subexpression goes through a temporary,
; every element through a reference, and a counted loop spends four instructions a turn.
.local int t, u
.local int-ref p

.macro unless-less a, b, target
        lt t, a, b
        jcc t, none, target
.end

.macro print number
        int-to-string gs[0], number
        show-text 0, gs[0]
.end
