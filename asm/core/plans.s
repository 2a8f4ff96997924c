; A scenario's plans (docs/plans.md), as the records of pipeline/layout/plans.py. The state has a bit for each record,
; which is set when it is dropped: if the dice choose another, or if it is a goal that is over. So whatever holds for a
; formation is the first record with its tag that has not been dropped.

.include "core/core.inc"
.include "core/plans.inc"

.segment "BSS"

plan_record:    .res PLAN_RECORD_SIZE
plan_within     = plan_record + PLAN_WITHIN_OFFSET
plan_x          = plan_record + PLAN_X_OFFSET
plan_y          = plan_record + PLAN_Y_OFFSET
plan_release    = plan_record + PLAN_RELEASE_OFFSET
plan_until      = plan_record + PLAN_UNTIL_OFFSET
plan_task       = plan_record + PLAN_TASK_OFFSET
plan_boldness   = plan_record + PLAN_BOLDNESS_OFFSET
plan_faces      = plan_release
plan_weight     = plan_until
plan_index:     .res 1          ; of the record at `source`
plan_side:      .res 1
plan_bit:       .res 1

.segment "PLANS"

; Draws each side's plan, and then each formation's start, and drops the other alternatives and all that is in them.
; Destroys: A, X, Y, source, printed
.proc   draw_plans
        jsr     first_record
        bcs     done
next:   jsr     load_record
        lda     plan_within
        jsr     is_dropped
        bne     drop                    ; its plan was not drawn
        lda     plan_record
        bpl     passed                  ; an order or a goal
        .assert PLAN_ORDER < $80 && PLAN_START >= $80, error, "bit 7 of a tag marks an alternative"
        ; The first alternative rolls for all. Each takes its weight off the roll, and the one that passes 0 is drawn.
        lda     plan_faces
        beq     :+
        jsr     roll
        tax
:       txa
        sec
        sbc     plan_weight
        tax
        bcc     passed
drop:   jsr     drop_record
passed: jsr     next_record
        bcc     next
done:   rts
.endproc

; Moves hex_x, hex_y, the scenario's hex for a unit of formation X, to the start that was drawn.
; Destroys: A, Y, source, printed
.proc   shift_start
        lda     #PLAN_START
        jsr     seek_record
        bcs     done
        jsr     load_record
        ; The row goes by half hexes, since odd columns lie lower.
        lda     hex_x
        lsr
        lda     hex_y
        rol
        adc     plan_y
        lsr
        sta     hex_y
        lda     hex_x
        clc
        adc     plan_x
        sta     hex_x
done:   rts
.endproc

; Finds what formation X, of side Y, should do now, and drops the goals that are over.
; Out: carry set if it has no goal. Otherwise A = the kind of goal, GOAL_WAIT or GOAL_KEEP; plan_boldness; and
;      hex_x, hex_y = the goal, or for GOAL_KEEP the hex of the order, if that has one
; Destroys: Y, source, printed, record, and what formation_distance does
.proc   current_goal
        sty     plan_side
again:  lda     #PLAN_GOAL
        jsr     seek_record
        bcs     done
        jsr     load_record
        lda     turn
        cmp     plan_release
        bcc     waiting
        ; Is it over? Each test leaves the carry clear if so.
        jsr     record_to_hex
        lda     plan_until
        cmp     turn
        bcc     judged
        lda     plan_task
        .assert GOAL_PASS < GOAL_HOLD && GOAL_HOLD < GOAL_TAKE, error, "one comparison tells the three apart"
        cmp     #GOAL_HOLD
        beq     judged
  .ifndef ::CHART_SIDES                 ; at sea nothing is taken
        bcc     pass
        jsr     hex_holder
        eor     plan_side
        cmp     #1
        jmp     judged
  .endif
pass:   jsr     formation_distance
        cmp     #PASS_RANGE + 1
judged: php
        bcs     :+
        jsr     drop_record
        ; The first release ends the starting order.
:       lda     #PLAN_ORDER
        jsr     seek_record
        bcs     :+
        jsr     drop_record
:       plp
        bcc     again
        lda     plan_task
found:  clc
done:   rts

waiting:
        jsr     starting_order
        lda     #GOAL_WAIT
        bcs     found
        lda     #GOAL_KEEP
        rts
.endproc

; Out: carry set if formation X has no starting order. Otherwise A = the order, and hex_x, hex_y = its hex, if it has one.
; Destroys: Y, source, printed
.proc   starting_order
        lda     #PLAN_ORDER
        jsr     seek_record
        bcs     current_goal::done
        jsr     load_record
        fall_into record_to_hex
.endproc

; Out: A = plan_task; hex_x, hex_y = the record's hex, if it has one
.proc   record_to_hex
        lda     plan_x
        bmi     :+
        sta     hex_x
        lda     plan_y
        sta     hex_y
:       lda     plan_task
        rts
.endproc

; Finds the first record of formation X that is of class A, such as PLAN_GOAL, and has not been dropped.
; Out: carry set if there is none; otherwise source, plan_index
; Destroys: A, Y, printed
.proc   seek_record
        stx     wanted+1
        ora     wanted+1
        sta     wanted+1
        jsr     first_record
        bcs     done
wanted: cmp     #0
        bne     passed
        lda     plan_index
        jsr     is_dropped
        clc
        beq     done
passed: jsr     next_record
        bcc     wanted
done:   rts
.endproc

; These two go through the records.
; Out: carry set if there are no more; otherwise A = the tag, source, plan_index
; Destroys: Y, printed
.proc   next_record
        inc     plan_index
        lda     #PLAN_RECORD_SIZE
        add_a16 source
read:   ldy     #0
        lda     (source),y
        cmp     #PLAN_END
        rts
.endproc

.proc   first_record
        lda     #0
        sta     plan_index
        lda     #EXTRA_PLANS
        jsr     find_extra
        bcc     next_record::read
        rts
.endproc

; Copies the record at `source` to plan_record.
; Destroys: A, Y
.proc   load_record
        ldy     #PLAN_RECORD_SIZE - 1
:       lda     (source),y
        sta     plan_record,y
        dey
        bpl     :-
        rts
.endproc

; Drops the record at `source`.
; Destroys: A, Y
.proc   drop_record
        lda     plan_index
        jsr     is_dropped
        lda     plan_bit
        ora     plans_dropped,y
        sta     plans_dropped,y
        rts
.endproc

; Out: the Z flag clear if record A has been dropped; Y = its byte of plans_dropped, and plan_bit
; Destroys: A
.proc   is_dropped
        pha
        and     #7
        tay
        lda     #0
        sec
:       rol
        dey
        bpl     :-
        sta     plan_bit
        pla
        lsr
        lsr
        lsr
        tay
        lda     plans_dropped,y
        and     plan_bit
        rts
.endproc
