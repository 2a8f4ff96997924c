; The computer's orders in each phase, and its choice of targets (docs/platoon.md, How the computer plays).
; manoeuvre.s moves its units.

.include "rules/platoon/computer.inc"

RAIDS           = 1             ; air attacks in a turn, until the last turns
AIMS            = 256           ; targets weighed in a phase of fire, before the computer hurries
HURRIED_AIMS    = 3             ; that a unit then weighs
BEST_TARGET_ZP_SIZE = 3         ; of computer_zp. target_worth, which best_target calls, has the next byte.

.segment "COMPUTER"

; See rules.inc.
.proc   computer_orders
        jsr     make_plans
        jsr     phase_kind
        beq     fire_all
        cmp     #MOVING
        jne     assault_all
        jsr     move_all

        ; After moving, call air attacks on the best targets.
raid:   jsr     free_plane
        bcs     done
        jsr     best_target
        bcs     done
        ; Until the last turns it saves them: RAIDS in a turn, and only at good odds.
        jsr     near_the_end
        bcs     :+
        lda     unit
        cmp     #FIRST_PLANE + RAIDS
        bcs     done                    ; this turn's raids are used
        lda     column
        cmp     raid_odds
        bcc     done                    ; not worth an aircraft
:       jsr     order_air
        beq     raid                    ; called: try another
done:   rts
.endproc

; Every unit fires at its best target, but for those that do better to move first.
; Destroys: everything
.proc   fire_all
        lda     #>AIMS
        jsr     set_patience
        ldx     #0
next:   stx     unit
        jsr     may_fire
        bcs     passed
        jsr     show_busy
        jsr     choose_target
        bcs     passed                  ; nothing to fire at
        ldx     unit
        test_traits INDIRECT
        bne     guns                    ; indirect fire has only this phase
        jsr     would_rather_move
        bcs     passed
        always  bcc fire

        ; An attacker's guns blind what they cannot hurt.
guns:   lda     column
        cmp     smoke_odds
        bcs     fire
        ; That is for the judged side, in every other turn.
        lda     actor
        cmp     settings_judged_side
        bne     fire
        lda     turn
        lsr
        bcs     fire                    ; not in this turn
        ; Lay smoke on the target's hex.
        ldx     foe
        jsr     unit_to_hex
        jsr     hex_to_aim
        jsr     order_smoke
        beq     passed                  ; if smoke is refused, it fires after all
fire:   jsr     order_fire
passed: ldx     unit
        inx
        cpx     units_used
        bcc     next
        rts
.endproc

; Prep fire costs a unit its move, and offensive fire costs a vehicle its second. It would rather move:
;   never: if it has no movement, or is to hold
;   in offensive fire: if the odds are below halting_odds
;   in prep fire: if it is to withdraw, is disrupted, is reckless, or attacks in the last turns. Otherwise a defender
;       on an objective fires, and any other moves in the closing turns. The rest move if the odds are poor, unless
;       they are beside the target
; The bolder it is, the better the odds that it calls poor.
; Out: carry set if unit X should give up the fire that has been weighed, and move
; Destroys: A, X, Y, hex_x, hex_y
.proc   would_rather_move
        ldy     units_type,x
        lda     type_movement,y
        beq     stay
        jsr     task_of
        cmp     #HOLD
        beq     stay
        ldy     phase
        beq     prep
        cpy     #OFFENSIVE_FIRE
        bne     stay
        lda     unit_traits,x
        bpl     stay                    ; not a VEHICLE
        test_flags DISRUPTED | FERRIED
        bne     stay                    ; it has no second move
        lda     halting_odds
        always  bne poor

prep:   bcs     done                    ; WITHDRAW
        .assert WITHDRAW > HOLD && DEFEND < HOLD && ATTACK < HOLD, error, "the orders are compared"
        tay
        lda     unit_flags,x
        bmi     move                    ; DISRUPTED
        jsr     boldness_of
        cmp     #BOLDNESS_RECKLESS
        bcs     done
        cpy     #ATTACK
        bne     defending
        pha
        jsr     near_the_end
        pla
        bcs     done                    ; ground now counts for most
        adc     standing_odds
        always  bcc near
defending:
        clc
        adc     defender_odds
        pha
        jsr     unit_to_hex
        jsr     objective_here
        pla
        cpx     #NONE
        bcc     done                    ; it guards an objective
        pha
        jsr     is_closing
        pla
        bcs     done                    ; one may lie open within its reach
near:   ldy     range
        cpy     #2
        bcc     done                    ; it is beside the target: fire
        sbc     #BOLDNESS_NORMAL
poor:   clc
        sbc     column
done:   rts
stay:   clc
        rts
move:   sec
        rts
.endproc

; Finds what `unit` does best to attack.
; That is the target with the highest target_worth.
; Out: carry set if there is nothing; otherwise foe, and all that `aim` gives
; Destroys: as `aim`, and all but the first of computer_zp
.proc   best_target
        lda     #>AIMS
        jsr     set_patience
        fall_into choose_target
.endproc

; As best_target, with the patience that is left. In a hurry it weighs only the first HURRIED_AIMS.
.proc   choose_target
aims_left       = computer_zp + BEST_TARGET_ZP_SIZE + 1
best_worth      = computer_zp + 1
best_foe        = computer_zp + 2
assert_within best_foe, 1, computer_zp, BEST_TARGET_ZP_SIZE
assert_within aims_left, 1, computer_zp, COMPUTER_ZP_SIZE
        lda     #HURRIED_AIMS
        sta     aims_left
        lda     #0
        sta     best_worth
        jsr     first_target
        bcs     done
next:   jsr     target_worth
        cmp     best_worth
        bcc     :+                      ; of equals, the last wins
        sta     best_worth
        lda     foe
        sta     best_foe
:       jsr     lose_patience
        bne     :+
        dec     aims_left
        beq     chosen
:       jsr     next_target
        bcc     next
        ; Aim again at the best, to leave its odds.
chosen: lda     best_foe
        sta     foe
        jsr     aim
        clc
done:   rts
.endproc

; Values the attack that has been weighed.
;   harm   = 1 + eliminated + shaken / 2 + disrupted / 4, from the column; disrupted / 8 if it is so already
;   points = its type's + EXTRA_POINTS, and that again for a passenger, for an objective under it,
;            and under indirect fire for each other unit in its hex; or PLANE_POINTS for an aircraft
;   worth  = harm * points / 8, and at most 255
; Out: A = its worth
; Destroys: X, Y, hex_x, hex_y, cell, number, operand
.proc   target_worth
EXTRA_POINTS    = 6             ; so that a cheap target is worth something too
PLANE_POINTS    = 12
points          = computer_zp + BEST_TARGET_ZP_SIZE
assert_within points, 1, computer_zp, COMPUTER_ZP_SIZE
        ; The likely harm.
        ldy     column
        ldx     foe
        lda     unit_flags,x
        asl                             ; DISRUPTED into the carry
        lda     results_disrupted,y
        bcc     :+
        lsr                             ; to disrupt it again may only drive it back
:       lsr
        clc
        adc     results_shaken,y
        lsr
        adc     results_eliminated,y
        adc     #1
        pha
        ; The target's points.
        lda     #PLANE_POINTS
        cpx     #FIRST_PLANE
        bcs     valued
        jsr     unit_to_hex
        ldy     units_type,x
        lda     type_points,y
        adc     #EXTRA_POINTS
        sta     points
        ; More for a passenger, and for standing on an objective.
        lda     unit_cargo,x
        beq     :+
        jsr     more
:       jsr     objective_here
        bmi     :+
        jsr     more
        ; Indirect fire gains by each unit in the hex after the first.
:       ldx     unit
        cpx     #FIRST_PLANE
        bcs     raided                  ; an aircraft
        test_traits INDIRECT
        beq     summed                  ; direct fire hits one unit
        jsr     first_here
stack:  jsr     next_here
        bmi     summed
        jsr     more
        always  bne stack

raided: dex                             ; no second aircraft may attack a hex
        cpx     #FIRST_PLANE
        bcc     summed
        jsr     is_at_hex
        bne     raided
        pla
        answer  0
summed: lda     points
        ; Multiply the two.
valued: tay
        pla
        jsr     multiply
        lda     #8                      ; to bring it within a byte
        jsr     divide_by_byte
        jmp     number_to_byte

        ; Makes the target worth EXTRA_POINTS more.
more:   lda     points
        clc
        adc     #EXTRA_POINTS
        sta     points
        rts
.endproc

; Assaults each hex against which the odds are good enough.
; Good enough is assault_needs if any unit that could join has the task to attack, a column less for each step of its
; boldness, and otherwise sally_needs. It is one less in the last turns, and rout_discount less if every defender is
; disrupted. It never assaults into a counter-assault of 3:2 or more that has better odds than its own.
; Destroys: everything
.proc   assault_all
known_slot      = computer_zp   ; in `known`: the enemy whose hex is in hand
needed          = computer_zp + 3
assert_within needed, 1, computer_zp, COMPUTER_ZP_SIZE
        lda     known_count
        sta     known_slot
next:   dec     known_slot
        bpl     :+
        rts
:       jsr     show_busy
        ; Try the hex of each spotted enemy.
        ldy     known_slot
        ldx     known,y
        jsr     unit_to_hex
        jsr     hex_to_aim
        jsr     gather_assault
        bne     next

        ; Choose who joins: attackers always, and defenders unless they stand on an objective.
        lda     sally_needs
        sta     needed
        jsr     first_attacker
unit_in:
        jsr     task_of
        cmp     #ATTACK
        bne     :+
        jsr     boldness_of             ; one attacker makes the assault bold
        eor     #$FF
        adc     assault_needs           ; the carry is set
        sta     needed
        inc     needed
        .assert BOLDNESS_NORMAL = 1, error, "it is added back"
        always  bpl joins
:       cmp     #DEFEND
        bne     stays                   ; it holds, or withdraws
        jsr     unit_to_hex
        jsr     objective_here
        bmi     joins
        ; The rest stay out.
stays:  ldy     slot
        lda     listed,y
        ora     #LEFT_OUT
        sta     listed,y
joins:  jsr     next_attacker
        bpl     unit_in

        ; Weigh it, and take more risk in the last turns.
        jsr     assault_odds
        jsr     near_the_end
        bcc     :+
        dec     needed
        ; Is any defender in good order?
:       jsr     aim_at_foe
firm:   lda     unit_flags,x
        bpl     judge
        jsr     next_at_aim
        bpl     firm
        lda     needed                  ; they will fall back, whatever the dice say
        sec
        sbc     rout_discount
        sta     needed

        ; The odds must be enough.
judge:  lda     column
        cmp     needed
        bmi     passed                  ; `needed` may be below 0
        ; And the counter-assault must be none, weak, or no better than the assault.
        ldy     counter_column
        bmi     :+                      ; none
        cpy     #THREE_TO_TWO
        bcc     :+                      ; too weak to fear
        cmp     counter_column
        bcc     passed                  ; the enemy has the better odds
:       jsr     order_assault
passed: jmp     next
.endproc
