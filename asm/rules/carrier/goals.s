; What the scenario's plans mean to a task group (docs/plans.md).

.include "rules/carrier/carrier.inc"

WHOLE_STRENGTH  = 16            ; as strength_left counts it

.segment "COMPUTER"

; Gives group X, which has just arrived, its starting order in place of its table's mission and objective.
; Destroys: A, Y, both hexes, best, best_score, source, printed
.proc   first_order
        lda     #NONE
        sta     hex_x
        jsr     starting_order
        bcs     done
        pha
        bit     hex_x
        bmi     :+                      ; a mission without a hex
        jsr     hex_to_other
        jsr     set_goal
:       pla
        jmp     take_mission
done:   rts
.endproc

; Directs group X, which is in hand, by its goal. After the last, it makes for its objective again.
; Out: carry set if it has no goal, and the rest is for direct_group; X = unit
; Destroys: everything but unit, side and commands
.proc   follow_plan
        lda     #PLAN_GOAL
        jsr     seek_record
        bcs     done
        ldy     side
        lda     players,y
        beq     no_goal                 ; a command that a person hands over keeps the missions that he gave
        .assert HUMAN = 0, error, "tested by the Z flag"
        jsr     current_goal
        bcc     pursue
        jsr     range_to_objective
        jsr     other_to_hex
        jsr     order_course
no_goal:
        sec
done:   rts

        ; One that waits lies where it is.
pursue: tay
        lda     plan_boldness
        pha
        cpy     #GOAL_WAIT
        bcc     under_way
        bne     judge                   ; GOAL_KEEP
        jsr     unit_to_hex
        ; The bold sail at full speed, and the others cruise.
under_way:
        lda     plan_boldness
        cmp     #BOLDNESS_BOLD
        jsr     set_speed
        ; Order the course, unless it has it already and follows nobody.
        jsr     range_to_goal
        bne     steer
        jsr     follows
        bcs     judge
steer:  jsr     order_course
        ; It gives up as any group does; but never if it is reckless, and at its first loss if it is cautious.
judge:  pla
        .assert BOLDNESS_CAUTIOUS = 0, error, "tested by the Z flag"
        bne     :+
        jsr     strength_left
        cmp     #WHOLE_STRENGTH
        ldx     unit
        bcc     retire
        lda     #BOLDNESS_NORMAL
:       cmp     #BOLDNESS_RECKLESS
        clc
        beq     done
        jsr     fights_on
        bcc     done
retire: jmp     give_up
.endproc

; See plans.inc.
; Destroys: other_x, other_y, scratch
.proc   formation_distance
        jmp     range_to_unit
.endproc
