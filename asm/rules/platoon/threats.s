; The fire that the computer fears in a hex.

.include "manoeuvre.inc"

HURRIED_SIGHT   = 2             ; in a hurry it heeds only enemies within about so many hexes

.segment "DANGER_BSS"

danger_plane:   .res BOARD_SIZE

.segment "PLANS_BSS"

threats:        .res 2          ; to armour, and to all else
horizon:        .res 1

.segment "THREATS"

; What the spotted enemies could do to the place. Each hex is worked out once in a phase.
; Out: nearest; danger = two bits for armour, above two for all else; X = unit
; Destroys: A, Y, other_x, other_y, heights, sides, memo, and what can_see does
.proc   look_out
        point_into danger_plane
        bne     unpack
        sta     threats
        sta     threats+1
        lda     #OUT_OF_VIEW
        sta     nearest
        lda     settings_visibility
        ldy     patience+1
        bne     :+
        lda     #HURRIED_SIGHT
:       sta     horizon
        lda     known_count
        sta     danger
next:   dec     danger
        bmi     pack
        ldy     danger
        ldx     known,y
        lda     unit_x,x
        sec
        sbc     hex_x
        jsr     is_beyond
        bcc     next
        lda     unit_y,x
        sbc     hex_y
        jsr     is_beyond
        bcc     next
        jsr     lose_patience
        jsr     unit_to_other
        jsr     can_see
        bcs     next
        lda     sight_range
        cmp     nearest
        bcs     :+
        sta     nearest
:       lda     units_type,x
        ldx     #0
        jsr     threaten
        tya
        clc
        adc     #SOFT_FIGURES
        inx
        jsr     threaten
        jmp     next

pack:   lda     nearest
        bne     :+
        lda     #1                      ; an entry hex that the enemy holds
:       ldx     threats
        jsr     add_level
        ldx     threats+1
        jsr     add_level
        ldy     #PLANE_HERE
        sta     (memo),y
unpack: pha
        and     #$0F
        sta     danger
        pla
        jsr     high_half
        sta     nearest
        ldx     unit
        rts

; In:  A and carry = a difference of columns, or of rows
; Out: carry clear if that is surely beyond the horizon
is_beyond:
        bcs     :+
        eor     #$FF
:       eor     #$FF
        sec
        adc     horizon
        rts

; Adds the strength at offset A in the types to threat X, if it reaches. Leaves the offset in Y.
threaten:
        tay
        lda     type_hard_range,y
        cmp     sight_range
        bcc     :+
        lda     type_hard,y
        clc
        adc     threats,x
        bcs     :+
        sta     threats,x
:       rts

; Shifts two bits into A, for a threat of X.
add_level:
        asl
        asl
        cpx     #1
        adc     #0
        cpx     #12
        adc     #0
        cpx     #30
        adc     #0
        rts
.endproc
