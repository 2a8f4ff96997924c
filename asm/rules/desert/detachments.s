; The single units that the computer detaches to take and to keep objectives, while its formations fight for
; those on which the enemy stands (docs/desert.md, The computer player).

.include "rules/desert/computer.inc"

TICKS_SHIFT     = 3
TICKS           = 1 << TICKS_SHIFT      ; in a turn
HEX_COST        = 2             ; movement points, on easy ground

slot            = own_work
too_late        = own_work + 1          ; ticks from now
chosen          = own_work + 2          ; a unit, or NONE
least           = own_work + 3          ; what it costs to send that one
assert_within least, 1, own_work, OWN_WORK_SIZE

.segment "COMPUTER_BSS"

unit_post:      .res UNITS      ; the slot of the objective to which it is detached, or NONE

.segment "COMPUTER"

; Fills unit_post, after choose_goals. An objective wants a unit if it has points to give and no enemy on it, and if it is
; either the enemy's or in his reach. Reach is what can be covered in `foresight` turns, and before the battle ends.
; Destroys: all but `side`
.proc   choose_detachments
        ldx     #UNITS - 1
        lda     #NONE
:       sta     unit_post,x
        dex
        bpl     :-
        ; The turns that are left
        lda     settings_last_turn
        sec
        sbc     turn
        adc     #0                      ; the carry is this one
        cmp     foresight
        bcc     :+
        lda     foresight
:       .repeat ::TICKS_SHIFT
        asl
        .endrepeat
        ora     #1                      ; the last tick of the last turn is in time
        sta     too_late

        ldx     #0
next:   stx     slot
        jsr     objective_in_play
        bcs     passed
        sta     chosen                  ; for now, its holder
        jsr     hex_to_other
        jsr     enemy_here
        bne     passed                  ; that is work for a formation
        jsr     still_to_earn
        lda     objectives_points_at_end,x
        ora     number
        ora     number+1
        beq     passed                  ; nothing is at stake
        lda     chosen
        cmp     side
        bne     wanted
        ; It is ours: can an enemy get there?
        ldx     #NONE
foe:    jsr     next_foe
        bcs     passed
        jsr     time_to_reach
        bcs     foe
wanted: jsr     detach
passed: ldx     slot
        inx
        cpx     #OBJECTIVES
        bcc     next
        rts
.endproc

; Gives the objective `slot`, at other_x, other_y, the unit in reach with the least ticks + `thrift` sixteenths of its
; points. It passes over one that is_short, one of a formation that holds if it is beyond `sally`, and one of a formation
; that has a plan unless it is there.
; Destroys: A, X, Y, hex_x, hex_y, range, number, operand, scratch
.proc   detach
        ldx     #NONE
        stx     chosen
        stx     least
next:   jsr     next_friend
        bcs     sought
        ldy     unit_post,x
        bmi     free
        ; Both sides may score for one hex, which needs only one unit.
        lda     objectives_x,y
        cmp     other_x
        bne     next
        lda     objectives_y,y
        cmp     other_y
        bne     next
        rts

free:   jsr     is_short
        bcs     next
        jsr     time_to_reach
        bcs     next
        sta     range
        tay
        beq     weigh                   ; it is there
        ldy     unit_formation,x
        lda     formation_goal,y
        bpl     next
        lda     formations_stance,y
        beq     weigh                   ; it is mobile
        lda     sally
        cmp     range
        bcc     next
weigh:  lda     units_points,x
        ldy     thrift
        jsr     sixteenths
        add_up_to_255 range
        cmp     least
        bcs     next
        sta     least
        stx     chosen
        always  bcc next

sought: ldx     chosen
        bmi     done
        lda     slot
        sta     unit_post,x
done:   rts
.endproc

; Out: carry set if unit X is artillery or an HQ, or would come to other_x, other_y too_late; otherwise A = the ticks that
;      it needs, straight over easy ground
; Destroys: Y, hex_x, hex_y, number, operand, scratch
.proc   time_to_reach
        lda     units_class,x
        cmp     #UNITS_CLASS_ARTILLERY
        bcs     done
        jsr     range_to
        tay
        beq     timed                   ; even for one that cannot move
        lda     #TICKS * HEX_COST
        jsr     multiply
        lda     units_side,x
        cmp     side
        beq     own
        lda     his_movement            ; an enemy's own figure is secret
        always  bne paced
own:    lda     units_movement,x
paced:  jsr     divide_by_byte
        jsr     number_to_byte
timed:  cmp     too_late
done:   rts
.endproc
