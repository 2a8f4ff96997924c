; A formation that a person has taken in hand is no longer where its plan expects it, so its goals end.

.include "core/core.inc"
.include "core/plans.inc"

.segment "PLANS"

; Drops every goal of formation X.
; Destroys: A, Y, source, printed
.proc   drop_goals
        lda     #PLAN_GOAL
        jsr     seek_record
        bcs     done
        jsr     drop_record
        jmp     drop_goals
done:   rts
.endproc
