; A load replaces the globals, so a scene that must do something only once keeps a flag in the shared profile.
.global int been_here at 0x100
.macro skip-after-first-time target
        load-shared-profile-int been_here
        jcc been_here, target, none
        mov been_here, 1
        store-shared-profile-int been_here
.end

; Loads the slot when first reached, and does nothing after that.
.macro load-once slot
        skip-after-first-time over
        load-numbered-slot-and-resume g[0x101], slot
over:
.end
