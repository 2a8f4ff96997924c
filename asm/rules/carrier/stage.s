; How far a turn has got, by which the link tells the later of two games.

.include "rules/carrier/carrier.inc"
.include "core/link.inc"

.if HAS_LINK

.segment "PASSING_OVERLAY"

; See link.inc. The steps of the hour, and in each the sides.
.proc   stage_of_turn
        lda     step
        asl
        ora     ordering_side
        rts
.endproc

.endif
