; Smoke missions and air attacks (docs/platoon.md, Fire).

.include "rules/platoon/platoon.inc"

.segment "RULES"

; It could if it may fire, its type has smoke, and its side has a mission left and fewer than SIDE_SMOKES on the map.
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
        ; A side's slots are every second one, from its own number.
next:   lda     smoke_x,y
        clc
        beq     done                    ; this slot is free
        iny
        iny
        cpy     #2 * SIDE_SMOKES
        bcc     next
no:     sec
done:   rts
.endproc

; Has `unit` fire smoke into aim_x, aim_y.
; The hex must be without smoke, within the unit's soft range, and seen by a friend who can call down fire.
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
        bpl     :+                      ; not SMOKY
        answer  DONE_ALREADY
:       jsr     hex_to_other
        ; Smoke has the range of the gun's soft fire.
        ldy     units_type,x
        lda     type_soft_range,y
        sta     reach
        jsr     measure_range
        bcs     :+
        answer  OUT_OF_RANGE
        ; Some friend must see the hex.
:       ldx     units_used
        jsr     is_observed
        bcc     :+
        answer  OUT_OF_SIGHT

        ; It uses the gun's shot, and one of the side's missions.
:       ldy     #ORDER_SMOKE
        jsr     note_order
        set_flags FIRED | SPENT
        jsr     redraw_unit
        ldx     actor
        dec     smoke_left,x
        ; Note the marker, and lay the smoke.
        ldx     slot
        ldy     aim_x
        iny                             ; 0 would mean no marker
        tya
        sta     smoke_x,x
        lda     aim_y
        sta     smoke_y,x
        jsr     smoke_hex
        jsr     show_marker
        answer  OBEYED
.endproc

; It may in its movement phase, while it has a mission left and one of the turn's PLANES is not yet flying.
; Out: carry clear if the acting side may call an air attack now, and then X and `unit` = its aircraft
; Destroys: A
.proc   free_plane
        lda     phase
        cmp     #MOVEMENT
        bne     no
        ldx     actor
        lda     air_left,x
        beq     no                      ; no missions are left
        ldx     #FIRST_PLANE
next:   stx     unit
        lda     unit_status,x
        clc
        beq     done                    ; ABSENT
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
        ; No earlier aircraft may be over the same hex.
        ldx     unit
other:  dex
        cpx     #FIRST_PLANE
        bcc     alone
        jsr     is_at_hex
        bne     other
        answer  DONE_ALREADY

        ; The aircraft waits over the hex, and remembers its target.
alone:  ldy     #ORDER_AIR
        jsr     note_target
        lda     hex_x
        sta     unit_x,x
        lda     hex_y
        sta     unit_y,x
        ldy     foe
        iny                             ; unit_cargo counts from 1
        tya
        sta     unit_cargo,x
        lda     #FLYING
        sta     unit_status,x
        ; It is in plain view of the anti-aircraft guns.
        set_flags SPOTTED
        lda     #MORALE_DIE
        sta     unit_morale,x
        lda     actor
        sta     unit_side,x
        tax
        dec     air_left,x              ; the mission is spent, hit or miss
        jsr     show_marker
        answer  OBEYED
.endproc

; The aircraft that were not shot down attack, and go home. One whose target has gone finds nothing.
; Destroys: everything
.proc   fly_missions
        ldx     #FIRST_PLANE
next:   stx     unit
        lda     unit_status,x
        cmp     #FLYING                 ; never called, or shot down
        bne     home
        jsr     unit_to_hex
        jsr     hex_to_aim
        ; The target must still be alive, and in the same hex.
        lda     unit_cargo,x
        tax
        dex
        stx     foe
        lda     unit_status,x
        cmp     #RIDING
        bcc     home                    ; DEAD and WRECKED are below this
        jsr     is_at_hex
        bne     home                    ; it has moved away
        ; Weigh the attack again, as things now stand.
        jsr     weigh_fire
        jsr     strike
        ; The slot is free for the next player turn.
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
