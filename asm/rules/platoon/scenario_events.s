; What the scenario's events ask of the platoon game. See core/scenario_events.inc.

.include "rules/platoon/platoon.inc"

.segment "RULES"

; The build allows only an objective's hex.
.proc   hex_holder
        stx     kept+1
        jsr     objective_here
        lda     objective_holder,x
kept:   ldx     #0
        rts
.endproc

.proc   is_unit_lost
        ldy     unit_status,x
        dey
        tya
        lsr
        .assert DEAD = 1 && WRECKED = 2, error, "these two alone give 0"
done:   rts
.endproc

; Its passenger leaves with it.
.proc   withdraw_unit
        jsr     is_unit_lost
        beq     is_unit_lost::done
        jsr     empty_carrier
        lda     #ABSENT
        ldy     unit_cargo,x
        beq     :+
        sta     unit_status-1,y
        sta     unit_cargo,x
:       sta     unit_status,x
        sta     unit_flags,x
        .assert ABSENT = 0, error, "it serves for all three"
        jsr     unit_to_hex
        jmp     redraw_hex
.endproc

.proc   send_unit
        lda     unit_status,x
        cmp     #DUE
        bne     :+
        lda     hex_x
        sta     unit_x,x
        lda     hex_y
        sta     unit_y,x
:       rts
.endproc

; Side X has Y air attacks left.
.proc   own_deed
        tya
        sta     air_left,x
        rts
.endproc
