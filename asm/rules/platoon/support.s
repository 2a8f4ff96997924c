; Smoke missions and air attacks.

.include "platoon.inc"

.segment "SUPPORT"

; Out: carry clear if unit X could fire smoke now, and then Y = a free slot for it
; Destroys: A
.proc   may_smoke
        jsr     may_fire
        bcs     done
        ldy     units_type,x
        lda     type_smoke,y
        beq     no
        ldy     actor
        lda     smoke_left,y
        beq     no
next:   lda     smoke_x,y
        clc
        beq     done
        iny
        iny
        cpy     #2 * SIDE_SMOKES
        bcc     next
no:     sec
done:   rts
.endproc

; Has `unit` fire smoke into aim_x, aim_y.
; Out: A and the Z flag = OBEYED, or why not
; Destroys: everything but unit, the aim and computer_zp
.proc   order_smoke
        ldx     unit
        jsr     may_smoke
        bcc     :+
        answer  NONE_LEFT
:       sty     slot
        jsr     aim_to_hex
        jsr     find_cell
        bpl     :+
        answer  DONE_ALREADY
:       jsr     hex_to_other
        ldy     units_type,x
        lda     type_soft_range,y
        sta     reach
        jsr     measure_range
        bcs     :+
        answer  OUT_OF_RANGE
:       ldx     units_used
        jsr     is_observed
        bcc     :+
        answer  OUT_OF_SIGHT

:       ldy     #ORDER_SMOKE
        jsr     note_order
        set_flags FIRED | SPENT
        ldx     actor
        dec     smoke_left,x
        ldx     slot
        ldy     aim_x
        iny
        tya
        sta     smoke_x,x
        lda     aim_y
        sta     smoke_y,x
        jsr     smoke_hex
        jsr     show_marker
        answer  OBEYED
.endproc

; Out: carry clear if the acting side may call an air attack now, and then X and `unit` = its aircraft
; Destroys: A
.proc   free_plane
        lda     phase
        cmp     #MOVEMENT
        bne     no
        ldx     actor
        lda     air_left,x
        beq     no
        ldx     #FIRST_PLANE
next:   stx     unit
        lda     unit_status,x
        clc
        beq     done
        inx
        cpx     #UNITS
        bcc     next
no:     sec
done:   rts
.endproc

; Calls an air attack on `foe`.
; Out: A and the Z flag = OBEYED, or why not
; Destroys: everything but foe and computer_zp
.proc   order_air
        jsr     free_plane
        bcc     :+
        answer  NONE_LEFT
:       jsr     aim
        bne     free_plane::done
        ldx     unit
other:  dex
        cpx     #FIRST_PLANE
        bcc     alone
        jsr     is_at_hex
        bne     other
        answer  DONE_ALREADY

alone:  ldy     #ORDER_AIR
        jsr     note_target
        lda     hex_x
        sta     unit_x,x
        lda     hex_y
        sta     unit_y,x
        ldy     foe
        iny
        tya
        sta     unit_cargo,x
        lda     #FLYING
        sta     unit_status,x
        set_flags SPOTTED
        lda     #MORALE_DIE
        sta     unit_morale,x
        lda     actor
        sta     unit_side,x
        tax
        dec     air_left,x
        jsr     show_marker
        answer  OBEYED
.endproc

; The aircraft that were not shot down attack, and go home. One whose target has gone finds nothing.
; Destroys: everything
.proc   fly_missions
        ldx     #FIRST_PLANE
next:   stx     unit
        lda     unit_status,x
        cmp     #FLYING
        bne     home
        jsr     unit_to_hex
        jsr     hex_to_aim
        lda     unit_cargo,x
        tax
        dex
        stx     foe
        lda     unit_status,x
        bpl     home
        jsr     is_at_hex
        bne     home
        jsr     weigh_fire
        jsr     strike
home:   ldx     unit
        lda     #ABSENT
        sta     unit_status,x
        sta     unit_flags,x
        jsr     redraw_unit
        inx
        cpx     #UNITS
        bcc     next
        rts
.endproc
