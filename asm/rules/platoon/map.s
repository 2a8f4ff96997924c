; The map as the viewer may see it, and the unit that is selected on it.

.include "rules/platoon/platoon.inc"

PIECES          = UNITS

.zeropage

selected:       .res 1          ; the unit that the panel describes, on top of its stack; or NONE

.export mark_row

.segment "BSS"

marks_shown:    .res 1          ; if not 0, each hex is marked whose spare byte is this
lit_company:    .res 1

.segment "SCREENS"

; See rules.inc.
.proc   rebuild_map
        lda     mover
        ldx     #PLANES - 1
:       sta     unit_side + FIRST_PLANE,x
        dex
        bpl     :-
        stx     selected
        stx     last_moved
        stx     mines_shown
        stx     goal
        stx     chosen
        stx     last_harmed
        inx
        stx     marks_shown
        stx     in_hand
        stx     all_done
        stx     notice_due
        stx     giving_orders
        jsr     forget_observers
        jmp     survey_board
.endproc

; Out: the Z flag set if the screen may show all of side A
; Destroys: A, Y
.proc   is_open
        tay
        lda     unfogged,y
        beq     :+
        lda     #0
        rts
:       tya
        jmp     may_see
.endproc

; Out: A and the Z flag = UNSEEN, AS_MARKER or IN_FULL, for unit X
; Destroys: Y
.proc   how_seen
        lda     unit_side,x
        jsr     is_open
        beq     in_full
        test_flags SPOTTED
        bne     in_full
        test_flags MARKED
        beq     done
        lda     #AS_MARKER
done:   rts
in_full:
        answer  IN_FULL
.endproc

; See busy_hexes.s.
.proc   mark_row
        ldx     #UNITS - 1
next:   lda     unit_status,x
        beq     :+
        lda     unit_y,x
        cmp     hex_y
        bne     :+
        lda     unit_x,x
        jsr     mark_column
:       dex
        bpl     next
        rts
.endproc

; See rules.inc.
.proc   hex_shapes
marks   = scratch
layers  = scratch + 1
shown   = scratch + 2           ; how many units
top     = scratch + 3
lit     = scratch + 4
fresh   = scratch + 5           ; how many of them are not spent
held    = scratch + 6           ; not 0 if one is the chosen unit, in hand
assert_within held, 1, scratch, 8
        jsr     board_shapes
        bcc     :+
        rts
:       jsr     find_cell
        sta     marks
        ldy     #<(SPECIALS - 1)
special:
        lda     special_masks,y
        and     marks
        beq     :+
        lda     special_shapes,y
        jsr     add_shape
:       dey
        bpl     special
        ldy     #RECORD_STANDING
        lda     (record),y
        and     #OBJECTIVE_BITS
        beq     :+
        stx     layers
        jsr     objective_here
        lda     objective_holder,x
        clc
        adc     #SHAPE_OBJECTIVE
        ldx     layers
        jsr     add_shape
:       stx     layers

        lda     #0
        sta     shown
        sta     lit
        sta     fresh
        sta     held
        lda     #NONE
        sta     top
        jsr     may_be_busy
        beq     searched
        jsr     first_here
next:   bmi     counted
        jsr     how_seen
        beq     passed
        lsr
        bcc     :+
        lda     shown                   ; a marker shows only where nothing more is known
        bne     passed
        stx     top
        always  beq passed
:       inc     shown
        jsr     is_lit
        ora     lit
        sta     lit
        jsr     is_spent
        bne     :+
        inc     fresh
:       cpx     chosen
        bne     :+
        lda     in_hand
        sta     held
:       lda     top
        bmi     :+
        cmp     selected
        beq     passed
:       stx     top
passed: jsr     next_here
        jmp     next

counted:
        ldx     #UNITS - 1
plane:  lda     unit_status,x
        cmp     #FLYING
        bne     :+
        jsr     is_at_hex
        bne     :+
        stx     top
        inc     shown
        inc     fresh
:       dex
        cpx     #FIRST_PLANE
        bcs     plane

searched:
        ldx     layers
        ldy     top
        jmi     marked
        lda     shown
        cmp     #2
        bcc     :+
        lda     #SHAPE_STACK
        jsr     add_shape
:       lda     #SHAPE_COUNTER_EDGE
        jsr     add_shape
        lda     unit_side,y
        lsr
        lda     #COUNTER_UNKNOWN
        ldy     shown
        beq     counter
        php
        lda     #COUNTER_AIRCRAFT
        ldy     top
        cpy     #FIRST_PLANE
        bcs     :+
        lda     units_type,y
        tay
        lda     type_class,y
:       plp
counter:
        bcc     :+
        adc     #COUNTERS_PER_SIDE - 1
:       adc     #SHAPE_FIRST_COUNTER
        jsr     add_shape
        jsr     add_pennant
        ldy     top
        lda     shown
        beq     marked
        ; The top unit shows its disruption, and is weak if it has lost morale.
        lda     unit_flags,y
        bpl     steady
        lda     #SHAPE_DISRUPTED
        jsr     add_shape
        cpy     #FIRST_PLANE
        bcs     steady
        lda     units_company,y
        tay
        lda     company_morale,y
        ldy     top
        cmp     unit_morale,y
        beq     steady
        lda     #SHAPE_WEAK
        jsr     add_shape
steady: lda     fresh
        bne     :+
        lda     #SHAPE_SPENT
        jsr     add_shape
:       lda     held
        beq     marked
        lda     #SHAPE_MEMBER
        jsr     add_shape

marked: lda     marks_shown
        beq     :+
        jsr     load_spare
        cmp     marks_shown
        beq     mark
        rts
:       lda     lit
        beq     done
mark:   lda     #SHAPE_MARK
        jmp     add_shape
done:   rts

special_masks:
        .byte   SMOKY, WRECKS, ROADBLOCK, MINES, IMPROVED, FORTIFIED
SPECIALS = * - special_masks
special_shapes:
        .byte   SHAPE_SMOKE, SHAPE_WRECK, SHAPE_ROADBLOCK, SHAPE_MINEFIELD, SHAPE_TRENCH, SHAPE_FORT
.endproc

; See overview.inc.
.proc   find_piece
        jsr     unit_to_hex
        jsr     how_seen
        bne     :+
        lda     #OFF_MAP
        sta     hex_x
:       rts
.endproc

; See overview.inc.
.proc   sketch_ground
        jmp     sketch_board
.endproc

; It is spent if it has fired or fought, or if the viewer knows that it has used all its points in this phase.
; Out: the Z flag clear if unit X is spent
; Destroys: A
.proc   is_spent
        test_flags FIRED | SPENT
        bne     done
        lda     unit_side,x
        jsr     may_see
        bne     no
        lda     unit_mp,x
        bne     no
        test_flags STIRRED
done:   rts
no:     answer  0
.endproc

; Out: A = 0 unless the highlight falls on unit X
; Destroys: Y
.proc   is_lit
        ldy     highlight
        cpy     #LIGHT_INDIRECT
        bcc     by_flags
        bne     by_company
        test_traits INDIRECT
        rts
by_flags:
        lda     flags,y
        and     unit_flags,x
        rts
by_company:
        lda     units_company,x
        cmp     lit_company
        beq     :+
        lda     #0
:       rts
flags:  .byte   0, MOVED, FIRED | SPENT, SPOTTED, DISRUPTED
        assert_length flags, LIGHT_INDIRECT
.endproc

; Draws the hex of unit X again. Keeps X and the hex in hand.
; Destroys: A, Y, the place, scratch
.proc   redraw_unit
        lda     map_shown
        beq     done
        txa
        pha
        lda     hex_x
        pha
        lda     hex_y
        pha
        jsr     unit_to_hex
        jsr     redraw_hex
        pla
        sta     hex_y
        pla
        sta     hex_x
        pla
        tax
done:   rts
.endproc

; Out: the Z flag set if unit X can be selected in hex_x, hex_y. Artillery off the board, and units that are
;      ready to enter, are found at their hexes too, and so is a rider that the acting side can attack.
; Destroys: A, Y
.proc   is_selectable
        jsr     is_at_hex
        bne     done
        lda     unit_status,x
        cmp     #RIDING
        bcc     done
        beq     rider
        cmp     #DUE
        bne     :+
        lda     unit_mp,x
        beq     no
:       jsr     how_seen
        cmp     #IN_FULL
done:   rts
rider:  lda     unit_side,x
        cmp     actor
        beq     no
        test_flags SPOTTED
        cmp     #SPOTTED
        rts
no:     answer  1
.endproc

; Selects a unit in hex_x, hex_y: the same as before, if it is there, and otherwise that on top.
; Out: X = selected; the N flag set if there is none
; Destroys: A, Y
.proc   select_here
        ldx     selected
        bmi     :+
        jsr     is_selectable
        beq     found_in_stack
:       lda     #NONE
        sta     selected
        fall_into next_in_stack
.endproc

; Selects the next unit in hex_x, hex_y, and after the last the first again.
; Out and destroys: as select_here
.proc   next_in_stack
        ldx     selected
next:   inx
        cpx     #UNITS
        bcc     :+
        ldx     #NONE
        bit     selected
        bmi     found
        stx     selected
        always  bpl next
:       jsr     is_selectable
        bne     next
::found_in_stack := *
found:  stx     selected
        txa
        rts
.endproc

; Selects unit X, and takes the cursor to it.
; Destroys: A, X, Y, hex_x, hex_y, the place, scratch
.proc   show_selected
        stx     selected
        jsr     unit_to_hex
        jmp     move_cursor
.endproc

; Prints which of its stack the selected unit is, unless it is alone.
; Destroys: A, X, Y, count
.proc   print_place_in_stack
        ldx     #0
        stx     count
next:   jsr     is_selectable
        bne     :+
        inc     count
        cpx     selected
        bne     :+
        lda     count
        sta     count+1
:       inx
        cpx     #UNITS
        bcc     next
        lda     count
        cmp     #2
        bcc     done
        print   TAB(31), INVERTED, "N ", BYTE_AT(count+1), "/", BYTE_AT(count)
done:   rts
.endproc
