; The computer's orders. In a movement phase goals.s floods the map, and positions.s then moves each unit; tactics.s
; plays a combat phase. It never draws from the generator, so it learns nothing of the dice to come
; (docs/island.md, The computer).

WEIGHTS_HERE    = 1

.include "rules/island/computer.inc"

SOON            = 5             ; turns within which a reinforcement counts

.segment "BSS"

bold:           .res 1          ; 1 if the side is strong enough to take the offensive, else 0
jitter:         .res 1                  ; a generator of its own, which breaks ties between hexes
lean:           .res 1          ; bits 0 and 1: to which corner of the map its opening leans

.segment "COMPUTER"

; See rules.inc.
.proc   computer_orders
        jsr     show_phase
        jsr     compare_armies
        jsr     size_up_enemy
        lda     phase
        jne     computer_attacks

        lda     game_seed+1             ; the jitter differs from battle to battle, and from turn to turn
        asl
        adc     game_seed+1
        adc     game_seed
        eor     turn
        sta     jitter
        sta     lean
        jsr     find_goals
        jsr     guard_beaches
        ; The guns move last, when they can see where the line has gone.
        lda     #0
        jsr     move_all
        lda     #1
        fall_into move_all
.endproc

; Moves all the artillery if A is 1, and all the rest if it is 0.
; Destroys: everything
.proc   move_all
        sta     guns_moving
        jsr     first_own
next:   stx     unit
        ; A gun is a unit with a range.
        lda     units_range,x
        beq     :+
        lda     #1
:       cmp     guns_moving
        bne     passed                  ; it moves in the other pass
        jsr     may_move
        bcs     passed                  ; it has moved, is held, or is not due
        jsr     show_busy
        jsr     choose_move
passed: ldx     unit
        jsr     next_of_side
        bne     next
        rts
.endproc

; Sets `bold`: whether the side has at least three quarters of the enemy's attack factors, with those due soon.
; Destroys: A, X, Y, value, best_value
.proc   compare_armies
        ; Take a quarter off the enemy's factors.
        jsr     first_foe
        jsr     sum
        copy16  best_value, value
        .repeat 2
        lsr     value+1
        ror     value
        .endrepeat
        sub16   best_value, value
        ; Set ours against that.
        jsr     first_own
        jsr     sum
        compare16 value, best_value
        lda     #0
        rol
        sta     bold
        rts

        ; value = the attack factors of the side that begins at unit X: on the map, or due within SOON turns.
sum:    set16   value, 0
        ldy     #SIDE_UNITS
next:   lda     unit_status,x
        bmi     :+
        cmp     #DUE
        bne     passed                  ; destroyed, or an empty slot
        lda     turn
        clc
        adc     #SOON
        cmp     units_arrival,x
        bcc     passed                  ; not due soon enough
:       lda     units_attack,x
        add_a16 value
passed: inx
        dey
        bne     next
        rts
.endproc
