; What an attack does: disruption, morale, retreat and elimination; minefields; and recovery (docs/platoon.md,
; Results; Terrain).

.include "rules/platoon/platoon.inc"

.segment "BSS"

fight_losses:   .res 1          ; in points, up to 255

.segment "COMBAT"

; Tells a playtest that unit or cause X attacks unit Y, and so its passenger, in a fight for aim_x, aim_y. All of a
; fight's attacks are noted before its first roll. A side's aircraft are known as one.
; Destroys: A, Y, hex_x, hex_y
.proc   note_attack
        lda     #0
        sta     fight_losses
        jsr     aim_to_hex
        cpy     #FIRST_PLANE
        bcc     next
        .assert CAUSE_AIRCRAFT & 1 = 0, error, "the side is the lowest bit"
        lda     #CAUSE_AIRCRAFT + 1
        eor     actor                   ; they are the other side's
        tay
        event   EVENT_ATTACK
        rts
next:   event   EVENT_ATTACK
        lda     unit_cargo,y
        tay
        dey                             ; unit_cargo counts from 1
        bpl     next
        rts
.endproc

; Tells a playtest that the fight for aim_x, aim_y is over, and what it cost.
; Destroys: A, X, Y, hex_x, hex_y
.proc   note_fight
        jsr     aim_to_hex
        ldx     actor
        ldy     fight_losses
        lda     #EVENT_FIGHT
        jmp     note_event
.endproc

; Rolls on `column` against `foe`, and applies the result to it and to its passenger.
; Of 100 rolls, the column's `eliminated` eliminate it, the next `shaken` disrupt it and cost it a point of morale,
; and the next `disrupted` disrupt it. The rest do nothing.
; Out: outcome; X = foe
; Destroys: A, Y, hex_x, hex_y, the place, number, scratch
.proc   roll_result
        ldx     foe
        lda     unit_side,x
        eor     #1
        sta     low_rolls_favour
        lda     #100
        jsr     combat_roll
        ldx     column
        ; Take each result's share from the roll, worst first, until it runs out.
        ldy     #IS_ELIMINATED
        sec
        sbc     results_eliminated,x
        bcc     rolled
        dey                             ; IS_SHAKEN
        sbc     results_shaken,x
        bcc     rolled
        dey                             ; IS_DISRUPTED
        sbc     results_disrupted,x
        bcc     rolled
        dey                             ; UNHARMED
rolled: sty     outcome
        ldx     foe
        tya
        beq     done                    ; UNHARMED
        ; An aircraft's unit_cargo is its target, and no passenger.
        cpx     #FIRST_PLANE
        bcs     itself
        ldy     unit_cargo,x
        beq     itself

        ; The passenger suffers first. Give it its carrier's hex, which it does not keep up while it rides.
        test_traits CARRIER
        php
        jsr     unit_to_hex
        dey                             ; unit_cargo counts from 1
        tya
        tax
        lda     hex_x
        sta     unit_x,x
        lda     hex_y
        sta     unit_y,x
        plp
        bne     :+                      ; a true carrier: the same result
        jsr     eliminate               ; those who ride on a tank have no shelter
        jmp     carried
:       jsr     harm
carried:
        ldx     foe
        ; Then the target itself, which may also be eliminated by losing its last morale.
itself: jsr     harm
        lda     unit_status,x
        cmp     #RIDING                 ; DEAD and WRECKED are below this
        bcs     done
        lda     #IS_ELIMINATED
        sta     outcome
done:   rts

        ; Applies `outcome` to unit X.
harm:   set_flags DISRUPTED
        lda     outcome
        cmp     #IS_SHAKEN
        bcc     survives                ; only disrupted
        bne     :+                      ; eliminated
        dec     unit_morale,x
        bne     survives
:       jmp     eliminate
survives:
        lda     #NEWS_DISRUPTED
        jmp     tell_harm
.endproc

; As roll_result, for an attack by `unit` that is not an assault: it may make `foe` retreat. Shows what happened.
; A unit that is harmed and still on the map retreats if a die of MORALE_DIE faces is above its morale. A rider stays
; aboard.
; In:  X = the attacker, as a playtest knows it
; Destroys: everything but unit, foe, the aim and computer_zp
.proc   suffer
        ; The news names the attacker's type only if it is spotted.
        txa
        cpx     #CAUSE_AIRCRAFT
        bcs     :+
        test_flags SPOTTED
        beq     unseen
        lda     units_type,x
        always  bne :+
unseen: lda     #BY_UNSEEN
:       sta     loss_cause
        ldy     foe
        jsr     note_attack
        jsr     roll_result
        lda     outcome
        beq     shown
        lda     unit_status,x
        bpl     shown
        lda     #MORALE_DIE
        jsr     roll
        cmp     unit_morale,x           ; the roll counts from 0, so equal is above
        bcc     shown
        jsr     retreat
        jmp     note_fight
shown:  jsr     show_outcome
        jmp     note_fight
.endproc

; Has `foe` fall back one hex, or eliminates it. It may go sideways, or even towards `unit`.
; Of the hexes that try_step allows, it takes that with the highest
;   score = 4 * the distance from `unit` + the terrain's cover + 1 + 8 if it has no mines
; Destroys: everything but unit, foe, the aim and computer_zp
.proc   retreat
best_score      = combat_zp
best_heading    = combat_zp + 1
assert_within best_heading, 1, combat_zp, COMBAT_ZP_SIZE
        ldx     foe
        jsr     set_walker
        lda     #0
        sta     best_score
        ; A unit with a movement of 0 or 1 cannot get away.
        ldy     units_type,x
        lda     type_movement,y
        cmp     #2
        bcc     trapped
        ; Score each of the six neighbours.
        lda     #DIRECTIONS - 1
        sta     heading
next:   jsr     try_step
        bcs     passed                  ; off the map, full, the enemy's, or no way
        ; Each hex from the attacker is worth four columns of cover.
        ldx     unit
        jsr     unit_to_other
        jsr     distance
        asl
        asl
        ldy     terrain_ahead
        sec                             ; the 1: any hex scores more than none
        adc     terrain_cover,y
        tay
        lda     marks_ahead
        and     #MINES
        cmp     #ONE_MINE
        tya
        bcs     :+
        adc     #8
        ; Keep the best so far.
:       cmp     best_score
        bcc     passed
        sta     best_score
        lda     heading
        sta     best_heading
passed: dec     heading
        bpl     next
        lda     best_score
        beq     trapped                 ; no hex would take it

        ; Fall back.
        ldx     foe
        lda     #NEWS_DRIVEN_BACK
        jsr     tell_harm               ; which takes up its hex
        lda     best_heading
        jsr     neighbour
        jsr     put_unit                ; it takes an objective even so
        lda     #RETREATS
        always  bne told
        ; With nowhere to go, it is lost.
trapped:
        ldx     foe
        jsr     eliminate
        lda     #IS_TRAPPED
told:   sta     outcome
        jmp     show_outcome
.endproc

; Each of the mover's units in a minefield is attacked by it, but for engineers in good order, who then clear it.
; Mines of strength 1, 2 and 3 attack at 1:1, 2:1 and 3:1, whatever the defence and the cover. Each engineer platoon
; takes 1 from the strength.
; Destroys: everything
.proc   attack_by_mines
        ; First pass: the attacks.
        ldx     units_used
victim: jsr     next_in_mines
        bmi     attacked
        bcs     victim                  ; engineers are safe
        lsr                             ; the strength, from the MINES bits
        lsr
        tay
        lda     mine_columns-1,y
        sta     column
        sta     base_column
        lda     #0
        sta     shift
        stx     unit                    ; so that show_fire knows of no attacker
        jsr     hex_to_aim
        jsr     show_fire
        ldx     #CAUSE_MINES
        jsr     suffer
        ldx     unit
        jmp     victim

        ; Second pass: the engineers.
attacked:
        ldx     units_used
sapper: jsr     next_in_mines
        bmi     done
        bcc     sapper
        ; Find the minefield of this hex among the specials.
        ldx     #SPECIALS_SLOTS
find:   dex
        lda     special_strength,x
        beq     find                    ; cleared already, or an empty slot
        lda     specials_kind,x
        cmp     #SPECIALS_KIND_MINEFIELD
        bne     find
        lda     specials_x,x
        cmp     hex_x
        bne     find
        lda     specials_y,x
        cmp     hex_y
        bne     find
        ; Weaken it, in the state and in the hex's marks.
        dec     special_strength,x
        lda     #<-ONE_MINE
        jsr     add_marks
        ; Show the clearing.
        jsr     hex_to_aim
        lda     #CLEARS_MINES
        sta     outcome
        jsr     show_outcome
        ldx     foe
        jmp     sapper
done:   rts

; Out: the N flag set if there is no more; otherwise X and `foe`, its hex, A = its mines, and carry set for an
;      engineer in good order
next_in_mines:
        dex
        bmi     done
        lda     unit_status,x
        bpl     next_in_mines           ; a passenger shares its carrier's roll
        lda     unit_side,x
        cmp     mover
        bne     next_in_mines           ; mines attack only the mover
        jsr     unit_to_hex
        jsr     find_cell
        and     #MINES
        beq     next_in_mines
        stx     foe
        pha
        ldy     units_type,x
        ; With DISRUPTED mixed into the class, only engineers in good order are equal.
        test_flags DISRUPTED
        ora     type_class,y
        cmp     #TYPES_CLASS_ENGINEERS
        beq     :+
        clc
:       pla
        rts

mine_columns:
        .byte   ONE_TO_ONE, TWO_TO_ONE, THREE_TO_ONE
.endproc

; Each of the mover's disrupted units may regain a point of morale or, if it has lost none, its good order.
; It does if a die of MORALE_DIE faces is within its morale.
; Destroys: A, X, Y, the place, scratch
.proc   recover
        lda     #0
        sta     rallied
        ldx     units_used
next:   dex
        bmi     attack_by_mines::done
        lda     unit_flags,x
        bpl     next                    ; not DISRUPTED
        lda     unit_side,x
        cmp     mover
        bne     next
        lda     #MORALE_DIE
        jsr     roll
        cmp     unit_morale,x           ; the roll counts from 0, so equal is above
        bcs     next
        ; Morale comes back first, up to its company's.
        ldy     units_company,x
        lda     unit_morale,x
        cmp     company_morale,y
        bcs     :+                      ; it has lost none
        inc     unit_morale,x
        jsr     redraw_unit
        jmp     next
        ; At full morale it returns to good order.
:       clear_flags DISRUPTED
        inc     rallied
        always  bne next
.endproc
