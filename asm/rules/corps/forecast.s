; The forecast of an attack, by the arithmetic of the fight itself (docs/corps.md, The forecast).

.include "rules/corps/corps.inc"

closed_up       = work + 0      ; 1 if those who are not beside the enemy yet count too, and otherwise 0
assert_within closed_up, 1, work, FIGHT_WORK_SIZE

.segment "ORDERS"

; Fills two rows with what the `defender` would lose if the `selected` regiment attacked him under the `chosen` order:
; from where it stands, and once it has closed up. The state is as it was afterwards.
; Destroys: everything
.proc   print_forecast
        lda     ordering_side
        sta     side
        ldx     selected
        stx     lead_regiment
        lda     regiment_order,x
        pha
        lda     chosen
        sta     regiment_order,x
        sta     attack_order
        sta     order           ; the defender's is secret, and taken not to be Delay
        lda     #0
        jsr     print_case
        lda     #1
        jsr     print_case
        pla
        ldx     selected
        sta     regiment_order,x
        rts
.endproc

; Fills a row with one case, for which A is closed_up.
; Destroys: A, X, Y, unit, and all of the core's
.proc   print_case
        sta     closed_up
        lda     #$FF
        jsr     begin_attacks
        jsr     clear_deeds
        sta     attacker_count
        ; List those who could attack under that order: its own battalions, and those of its supporters.
        ldx     #BATTALIONS - 1
next:   stx     unit
        jsr     faces_enemy
        bcs     passed
        jsr     attacks
        bcs     passed
        cpy     selected
        bne     passed
        lda     closed_up
        bne     :+
        jsr     defender_to_hex
        ldx     unit
        jsr     side_between
        cmp     #SIDE_BLOCKED
        beq     passed
:       ldy     attacker_count
        cpy     #DIRECTIONS
        bcs     passed          ; there is no room for more around him
        inc     attacker_count
        lda     unit
        sta     attackers,y
        tax
        lda     #FIRED          ; an attacker lends no fire
        sta     unit_deeds,x
passed: ldx     unit
        dex
        bpl     next

        lda     attacker_count
        bne     :+
        print   "None can attack him", FETCH(closed_up), NAME_IN(whens), NEW_LINE
        rts
:       jsr     weigh_forces
        print   "With ", FETCH(closed_up), NAME_IN(cases), BYTE_AT(attacker_count), " beside him he loses "
        lda     #LEAST_LUCK
        jsr     print_loss
        lda     #'-'
        jsr     print_character
        lda     #MOST_LUCK
        jsr     print_loss
        jmp     new_line

        ; Prints his loss at luck A.
print_loss:
        ldx     #ATTACK
        ldy     #LUCK_SCALE
        jsr     scaled_force
        jsr     loss_from_number
        jmp     print_tenths

cases:  names   "the ", "all "
whens:  names   " now", ""
.endproc
