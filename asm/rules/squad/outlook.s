; What the computer infers: who has men to spare, where the enemy may hide, and where he will
; enter the goal (docs/squad.md, The computer).

.include "rules/squad/computer.inc"

LOOKOUTS        = 4

.segment "BSS"

biding:         .res 1          ; bit 7: the side that acts wins on numbers, if it keeps its men
harassing:      .res 1          ; bit 7: the defender has under half of the attacker's men, and cannot hold ground
gate_x:         .res 1          ; the hex that `unit` watches, or NO_GATE
gate_y:         .res 1
gate_eye:       .res 1
lookout_x:      .res LOOKOUTS   ; the hexes from which the attacker most fears to be seen
lookout_y:      .res LOOKOUTS
lookout_eye:    .res LOOKOUTS
lookout_merit:  .res LOOKOUTS   ; 0 if there is none

.segment "COMPUTER"

; Counts both sides from what both are told: the terms and the losses. Leaders are left out.
;   spare = the attacker's men - the defender's - the margin; for the defender, the opposite
; Out: `biding` = whether `spare` covers safe_leads, and march_toll for the way that each of its squads has to go;
;      `harassing`
; Destroys: A, X, Y, hex_x, hex_y, the place, memo, hex_cost, best_cost, number, operand, scratch
.proc   count_heads
spare   = hex_cost
excess  = best_cost             ; twice the defender's men - the attacker's
        ldx     actor
        lda     #0
        sta     spare+1
        sta     spare
        sta     excess
        sta     excess+1
        lda     safe_leads,x
        jsr     take
        lda     TERM(settings_margin)
        ldx     #DEFENDER
        jsr     credit
        ; Each squad at full strength counts for its side.
        ldx     #UNITS - 1
squad:  jsr     squad_type_for
        bcs     passed
        lda     squads_men,y
        jsr     credit
        txa
        lsr
        lda     squads_men,y
        bcs     twice
        eor     #$FF                    ; less the attacker's
        dec     excess+1
        adc     #1
        always  bcc count
twice:  asl
count:  add_a16 excess
passed: dex
        bpl     squad
        lda     excess+1
        sta     harassing
        ; A long march costs men. In the set-up nobody has a hex yet.
        lda     phase
        beq     losses
        ldx     actor
march:  lda     unit_men,x
        beq     :+
        jsr     unit_to_hex
        jsr     find_place
        jsr     goal_cost_here
        ldy     march_toll
        jsr     sixteenths
        jsr     take
:       next_of_side march
        ; Each loss counts for the other.
losses: ldy     #FATES - 1
loss:   tya
        eor     #1
        tax
        lda     fallen_low,y
        jsr     credit
        lda     fallen_high,y           ; a side has fewer than 512 men
        beq     :+
        lda     #$80
        jsr     credit
        lda     #$80
        jsr     credit
:       dey
        bpl     loss
        lda     spare+1
        eor     #$80
        sta     biding
        rts

        ; Counts A men for the side in bit 0 of X.
credit: pha
        txa
        eor     actor
        lsr
        pla
        bcs     take
        add_a16 spare
        rts
take:   eor     #$FF
        sec
        adc     spare
        sta     spare
        bcs     :+
        dec     spare+1
:       rts
.endproc

; Finds the best posts in the defender's area, from the board alone.
;   merit = 2 * the height of an eye there + what its cover stops
; Destroys: A, X, Y, hex_x, hex_y, the place, hex_cost
.proc   find_lookouts
        ldx     #LOOKOUTS
        lda     #0
:       sta     lookout_merit-1,x
        dex
        bne     :-
        jsr     first_hex
next:   lda     #DEFENDER
        jsr     in_area
        bcs     passed
        jsr     eye_here
        sta     hex_cost
        jsr     has_cover
        bcs     passed
        eor     #UNCHANGED - 1
        adc     hex_cost
        adc     hex_cost
        ; It takes the place of the poorest so far, if it is better.
        pha
        ldx     #0
        ldy     #LOOKOUTS - 1
poorest:
        lda     lookout_merit,y
        cmp     lookout_merit,x
        bcs     :+
        tya
        tax
:       dey
        bne     poorest
        pla
        cmp     lookout_merit,x
        bcc     passed
        sta     lookout_merit,x
        lda     hex_x
        sta     lookout_x,x
        lda     hex_y
        sta     lookout_y,x
        lda     hex_cost
        sta     lookout_eye,x
passed: jsr     next_hex
        bcc     next
        rts
.endproc

; In:  A = a danger; sight_from = the eye in hex_x, hex_y
; Out: A = that, and for an attacker who is `biding`, lookout_danger more for each lookout that sees the hex
; Destroys: X, Y, other_x, other_y, and what line_of_sight does
.proc   fear_lookouts
        ldx     actor
        bne     done
        bit     biding
        bpl     done
        ldx     #LOOKOUTS - 1
next:   ldy     lookout_merit,x
        beq     passed
        pha
        lda     lookout_x,x
        sta     other_x
        lda     lookout_y,x
        sta     other_y
        lda     lookout_eye,x
        sta     sight_to
        jsr     line_of_sight
        pla
        bcs     passed
        adc     lookout_danger
        jsr     at_most_byte
passed: dex
        bpl     next
done:   rts
.endproc

; In its last watch_turns, a defender watches the hex at which the quickest way of enemy X enters the goal.
; In:  X = the enemy, or NO_UNIT
; Destroys: A, X, Y, hex_x, hex_y, the place, memo, hex_cost
.proc   find_gate
nearest = hex_cost              ; as the plane has it: more is nearer
way     = hex_cost + 1
        lda     #NO_GATE
        sta     gate_x
        txa
        bmi     done
        lda     actor
        beq     done
        jsr     turns_left
        clc
        sbc     watch_turns
        bcs     done
        jsr     unit_to_hex
        ; Step to the neighbour that is nearest to the goal, while any is nearer.
step:   jsr     find_place
        jsr     goal_cost_here
        eor     #$FF
        sta     nearest
        lda     #DIRECTIONS
        sta     way
        lda     #DIRECTIONS - 1
beside: pha
        jsr     step_for
        tax
        ldy     ground_offsets,x
        lda     (cell),y
        beq     :+                      ; off the board
        ldy     plane_offsets,x
        lda     nearest
        cmp     (memo),y
        bcs     :+
        lda     (memo),y
        sta     nearest
        pla
        pha
        sta     way
:       pla
        sec
        sbc     #1
        bcs     beside
        lda     way
        cmp     #DIRECTIONS
        beq     arrived
        jsr     neighbour
        jmp     step
arrived:
        copy16  gate_x, hex_x
        jsr     eye_here
        sta     gate_eye
done:   rts
.endproc

; Out: carry set if `unit` has a hex to watch, and cannot see it from the place
; Destroys: A, Y, other_x, other_y, and what line_of_sight does
.proc   misses_gate
        clc
        lda     gate_x
        bmi     find_gate::done
        copy16  other_x, gate_x
        lda     gate_eye
        sta     sight_to
        jsr     eye_here
        sta     sight_from
        jmp     line_of_sight
.endproc

; Out: A = the turns that are left, with this one
.proc   turns_left
        lda     TERM(settings_turns)
        sec
        sbc     turn
        rts
.endproc
