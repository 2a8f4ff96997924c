; What the computer makes of a reinforcement's chance to invade: it guards the beaches against the enemy's, and takes
; its own while a second front has time to tell (docs/island.md, The computer).

.include "rules/island/computer.inc"

.segment "COMPUTER"

; Makes a goal of each beach on which the enemy has yet to invade. No flood leads there, so it keeps only the units
; that can reach it in one move, and are far from the other goals.
; Destroys: A, X, Y, the hex in hand, field, slot, step
.proc   guard_beaches
        ldx     #0
        lda     ordering_side
        bne     next
        ldx     #SIDE_ENTRIES           ; the enemy is the second side
next:   stx     slot
        jsr     invasion_due
        bcc     passed
        ; Look for a beach on each side of the entry.
        lda     #DIRECTIONS - 1
        sta     step
beside: ldx     slot
        lda     entries_x,x
        sta     hex_x
        lda     entries_y,x
        sta     hex_y
        lda     step
        jsr     neighbour
        bcs     :+
        jsr     take_up_hex
        lda     terrain_beach,y
        beq     :+
        lda     #TO_GOAL
        jsr     read_field
        lda     #0
        sta     (field),y
:       dec     step
        bpl     beside
passed: ldx     slot
        inx
        cpx     #SIDE_ENTRIES
        beq     done
        cpx     #ENTRIES_SLOTS
        bne     next
done:   rts
.endproc

; Out: carry set if an enemy's turn to invade by the entry `slot` is still to come
; Destroys: A, X, Y
.proc   invasion_due
        jsr     first_foe
next:   lda     unit_status,x
        cmp     #DUE
        bne     passed
        ldy     slot
        lda     units_invasion,x
        beq     passed
        cmp     entries_area,y
        bne     passed
        ; The first side has had this turn's chance by the time that the second moves.
        lda     units_arrival,x
        sbc     ordering_side
        cmp     turn
        bcs     done
passed: jsr     next_of_side
        bne     next
        clc
done:   rts
.endproc

; Adds `landing` for a hex to which a reinforcement would come from the sea, if it has a choice of areas and at
; least `second_front` turns follow this one.
; Destroys: A, X, Y
.proc   weigh_landing
        ldx     unit
        lda     unit_status,x
        bmi     done                    ; it is on the map
        lda     units_invasion,x
        beq     done
        lda     settings_last_turn
        sec
        sbc     turn
        cmp     second_front
        bcc     done
        ; No flood reaches the sea, so a hex afloat has been counted as far from any goal. But it has an enemy beside it.
        lda     ground_here
        bne     :+
        set16   value, NEUTRAL
        ; Follow the way back to its entry.
:       lda     hex_x
        pha
        lda     hex_y
        pha
back:   jsr     path_back
        cmp     #AT_SOURCE
        beq     :+
        jsr     neighbour
        jmp     back
:       jsr     take_up_hex
        bne     :+                      ; it comes by land
        lda     landing
        jsr     credit
:       pla
        sta     hex_y
        pla
        sta     hex_x
        jmp     take_up_hex
done:   rts
.endproc
