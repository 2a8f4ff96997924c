; The forecast of fire and of an air attack. It has its odds from `aim`, as the attack itself does.

.include "rules/platoon/platoon.inc"

CERTAIN         = 200           ; chances are counted out of this, in `unharmed`'s high byte

.segment "BSS"

unharmed:       .res 2          ; the chance that no shot has any effect
why_not:        .res 1          ; OBEYED if any of them has a shot
lowest:         .res 1          ; the worst column of any of them

.segment "SCREENS"

; Fills the panel with what the units in hand could do to the unit under the cursor.
; Destroys: everything but unit
.proc   describe_aim
        jsr     select_here
        stx     foe
        print   ROW(PANEL_ROW), INVERTED, " ", CALL(print_in_hand)
        ldx     foe
        bmi     :+
        lda     unit_side,x
        cmp     ordering_side
        beq     :+                      ; a friend is no target
        print   " at ", FETCH(foe), CALL(print_unit), CALL(print_place_in_stack)
:       jsr     new_line

        set16   unharmed, CERTAIN * 256
        sta     lowest
        sta     why_not
        load_ax add_shot
        jsr     for_each_in_hand
        jsr     new_line
        ldx     why_not
        beq     chance
        jsr     print_refusal
        jmp     told
        ; Nothing changes until a shot has an effect, so the chance that one does is exact.
chance: lda     #0
        cmp     unharmed                ; rounds down, so that only what is certain seems so
        lda     #CERTAIN
        sbc     unharmed+1
        ldy     #CERTAIN
        jsr     print_chance
        print   " to harm it "
        lda     lowest
        bne     told
        print   INVERTED, " LOWEST ODDS ", PLAIN
told:   jsr     print_stack_key

        ; What the last shot did is told once, in place of the ground.
        ldx     last_harmed
        bmi     ground
        lda     last_outcome
        jsr     print_outcome
        lda     #NONE
        sta     last_harmed
        always  bne keys
ground: jsr     cursor_to_hex
        jsr     describe_ground
keys:   print   "RETURN:fire SPACE:other P:pass"
        ldx     unit
        cpx     #FIRST_PLANE
        bcs     :+
        jsr     may_smoke
        bcs     :+
        print   " K:smoke"
:       jmp     end_hints
.endproc

; Prints the odds of `unit` against `foe`, in full if it is alone in hand, and counts its shot.
;   unharmed = unharmed * (100 - disrupted - shaken - eliminated) / 100
; Destroys: as `aim`
.proc   add_shot
        jsr     aim
        ldx     why_not
        beq     :+
        sta     why_not
:       ldx     in_hand
        dex
        tay
        beq     shot
        txa
        beq     done
        print   "-  "
done:   rts

shot:   txa
        bne     brief
        ldx     column
        print   "Range ", BYTE_AT(range), ", ", CALL(print_odds), CALL(print_figures)
        jmp     counted
brief:  print   CALL(print_final_column), "  "
counted:
        ldx     column
        cpx     lowest
        bcs     :+
        stx     lowest
:       copy16  number, unharmed
        lda     #100
        tay
        sec
        sbc     results_disrupted,x
        sbc     results_shaken,x
        sbc     results_eliminated,x
        jsr     scale
        copy16  unharmed, number
        rts
.endproc
