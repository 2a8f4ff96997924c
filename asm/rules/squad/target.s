; The computer's fire, and the random player's (docs/squad.md, The computer).

.include "rules/squad/computer.inc"

.segment "BSS"

best_foe:       .res 1
best_power:     .res 1          ; the fire on it, in eighths of a point
best_break:     .res 1          ; the chance in 256 that this breaks it
best_spread:    .res 1          ; what area fire would do to its hex, in sixteenths of aimed fire
power:          .res 1          ; the same three, for `foe`
break:          .res 1
spread:         .res 1

shaken          = path          ; by unit: about the chance in 256 that this phase's fire has broken it. Nothing moves in it.

.segment "COMPUTER"

; By a number: the chance in 256 that two dice come to more
over:           .byte   255, 255, 249, 235, 213, 185, 149, 107, 71, 43, 21, 7, 0
SURE_NERVE      = * - over - 1

; Begins a phase in which nobody has been fired on.
; Destroys: A, X
.proc   forget_shots
        ldx     #UNITS - 1
        lda     #0
:       sta     shaken,x
        dex
        bpl     :-
        rts
.endproc

; Fires `unit` at the enemy that it will hurt most, unless it does better to move or to stay hidden.
; In prep fire it shoots only from a firing position, and with worth_staying or more. A hidden unit needs
; worth_showing. It fires at the area if that does more to the spotted enemies in the hex.
; Destroys: everything but `unit`
.proc   direct_fire
        lda     #NO_UNIT
        sta     best_foe
        lda     #0
        sta     best_cost
        sta     best_cost+1
        bit     careless
        bpl     :+
        jsr     random_byte             ; the lot of holding its fire
        sta     best_cost+1
        jmp     look
        ; Prep fire costs the move, so only a unit that wants a firing position considers it.
:       lda     phase
        cmp     #PREP_FIRE
        bne     look
        jsr     choose_option
        lda     option
        cmp     #TO_FIRING_POSITION
        bne     done

        ; Weigh each enemy that it can hit.
look:   lda     actor
        eor     #1
        tax
next:   stx     foe
        jsr     aim_at_foe
        bne     :+                      ; hidden, out of sight or out of range
        jsr     weigh_foe
:       ldx     foe
        next_of_side next

        ldx     best_foe
        bmi     done                    ; there is none
        stx     foe
        bit     careless
        bmi     aimed
        ; Is the shot worth the move that it costs?
        ldy     actor
        lda     phase
        cmp     #PREP_FIRE
        bne     :+
        lda     best_power
        cmp     worth_staying,y
        bcc     done
        ; And worth being spotted for?
:       ldx     unit
        jsr     is_spotted
        bne     :+
        lda     best_power
        cmp     worth_showing,y
        bcc     done

        ; It may break, so that others will want to fire at it too.
:       ldx     foe
        lda     shaken,x
        clc
        adc     best_break
        jsr     at_most_byte
        sta     shaken,x
        lda     best_spread
        cmp     #UNCHANGED + 1
        bcc     aimed
        jsr     unit_to_hex
        jmp     order_area_fire
aimed:  jmp     order_fire
done:   rts
.endproc

; In the last half of the last turn the attacker has made his last move, so only his men in the goal count.
; Out: carry set if it is then, and the defender's target in hex_x, hex_y is outside the goal
; Destroys: A, Y, cell
.proc   is_out_of_the_count
        jsr     turns_left
        eor     #1
        bne     counts
        lda     mover
        and     actor
        beq     counts
        jsr     find_cell
        and     #IN_GOAL
        sec
        beq     done
counts: clc
done:   rts
.endproc

; Makes `foe` the best target, if the fire that has been worked out does it most harm. Even a weak shot tests its
; morale, and a squad that breaks twice is gone, so fire gathers on one squad, and on one without a good leader.
;   break = the chance that two dice + 3/32 of the chance to hit come to more than its unit_nerve
;   harm  = its men * (the chance to hit + break * (break_worths + shaken / 16) / 16), * `spread` if area fire is better
; Destroys: A, X, Y, hex_x, hex_y, hex_cost, number, operand, remainder
.proc   weigh_foe
hit     = hex_cost
        ; The spotted enemies in its hex.
        ldx     foe
        jsr     unit_to_hex
        jsr     is_out_of_the_count
        jcs     done
        ldy     #0
        ldx     #UNITS - 1
crowd:  jsr     spotted_enemy
        beq     :+
        jsr     is_here
        bne     :+
        iny
:       dex
        bpl     crowd
        lda     factors_area_fire
        dey
        bne     :+
        tya                             ; one alone is always aimed at
:       iny
        jsr     multiply
        jsr     number_to_byte
        sta     spread

        ; The fire, and each man's chance of being hit.
        jsr     power_on_foe
        lda     number+1                ; sixteenths to eighths
        lsr
        tay
        lda     number
        ror
        cpy     #1
        jsr     at_most_byte
        sta     power
        jsr     chance_to_hit
        jsr     sixteenth
        sta     hit
        ; The pressure that it can expect, and so the number that the dice must pass.
        lsr
        ldy     #3
        jsr     sixteenths
        eor     #$FF                    ; its nerve - the pressure
        sec
        adc     unit_nerve,x
        bcs     :+
        lda     #0
:       cmp     #SURE_NERVE
        bcc     :+
        lda     #SURE_NERVE
:       tay
        lda     over,y
        sta     break

        ; The share of the squad that the shot is worth, and then its men.
        lda     shaken,x
        jsr     high_half
        ldy     actor
        clc
        adc     break_worths,y
        ldy     break
        jsr     sixteenths
        clc
        adc     hit
        jsr     at_most_byte
        ldy     unit_men,x
        jsr     multiply
        lda     spread
        cmp     #UNCHANGED
        bcc     :+
        jsr     modify
        ; The random player's choice is by lot.
:       bit     careless
        bpl     :+
        jsr     random_byte
        sta     number+1
:       compare16 number, best_cost     ; here best_cost is the most harm so far
        bcc     done
        stx     best_foe
        copy16  best_cost, number
        lda     power
        sta     best_power
        lda     break
        sta     best_break
        lda     spread
        sta     best_spread
done:   rts
.endproc
