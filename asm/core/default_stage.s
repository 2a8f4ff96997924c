; For a rule set in whose turn the first side gives its orders, and then the second.

.include "core/core.inc"
.include "core/link.inc"

.segment "PASSING_OVERLAY"

; See link.inc.
.proc   stage_of_turn
        lda     ordering_side
        rts
.endproc
