; How far a turn has got, by which the link tells the later of two games.

.include "rules/squad/squad.inc"
.include "core/link.inc"

.if HAS_LINK

.segment "PASSING_OVERLAY"

; See link.inc. The halves of the turn, their phases, and in the set-up the sides.
.proc   stage_of_turn
        lda     mover
        .repeat 3
        asl
        .endrepeat
        ora     phase
        .assert PHASES <= 8, error, "a phase has three bits"
        asl
        ora     actor
        rts
.endproc

.endif
