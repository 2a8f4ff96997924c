; How far a turn has got, by which the link tells the later of two games.

.include "rules/platoon/platoon.inc"
.include "core/link.inc"

.if HAS_LINK

.segment "PASSING_OVERLAY"

; See link.inc. The player turns, and their phases.
.proc   stage_of_turn
        lda     mover
        eor     settings_first_side
        .repeat 3
        asl
        .endrepeat
        ora     phase
        .assert PHASES <= 8, error, "a phase has three bits"
        rts
.endproc

.endif
