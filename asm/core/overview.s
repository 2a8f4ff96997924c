; The whole map on a page of text, a character to a hex, with a pointer by which the cursor jumps.

.include "core/core.inc"
.include "core/overview.inc"

LEGEND_ROW      = 1
FIRST_ROW       = 2
GROUND_ROW      = TEXT_ROWS - 1
ROWS_SHOWN      = GROUND_ROW - FIRST_ROW
MORE_COLUMN     = TEXT_COLUMNS - .strlen("more south")
.assert MAX_ROWS <= 2 * ROWS_SHOWN, error, "the top and the bottom of a map must make the whole"

.segment "BSS"

pointed:        .res 2          ; the hex of the pointer
top_row:        .res 1          ; the first row of the map that is on the page
lettered:       .res 1          ; the unit that is being drawn

.segment "OVERVIEW"

; Shows the page until the player jumps or leaves. A map that is too tall shows its top or its bottom.
; Destroys: everything
.proc   show_overview
        page    "RETURN: jump  ESC: back  *: objective"
        copy16  pointed, cursor_x
turn_page:
        lda     pointed+1
        cmp     #ROWS_SHOWN
        lda     #0
        bcc     :+
        lda     scenario_rows
        sbc     #ROWS_SHOWN
:       sta     top_row
        jsr     print_legend
        jsr     draw_letters

point:  copy16  hex_x, pointed
        print   ROW(GROUND_ROW), CALL(describe_ground)
        lda     #'+' | INVERSE
        jsr     put_letter
        bcs     turn_page
        jsr     wait_key
        cmp     #KEY_ESCAPE
        beq     done
        cmp     #KEY_RETURN
        jeq     move_cursor
        pha
        jsr     draw_letter
        pla
        jsr     follow_key
        bcs     point
        copy16  pointed, hex_x
        jmp     point
done:   rts
.endproc

; Fills a row with the sides, each in the style of its letters, and with where the map goes on.
; Destroys: A, X
.proc   print_legend
        print   ROW(LEGEND_ROW), " "
        lda     #0
        jsr     print_side
        print   "  ", INVERTED
        lda     #1
        jsr     print_side
        print   PLAIN, TAB(MORE_COLUMN)
        lda     #ROWS_SHOWN
        cmp     scenario_rows
        bcs     done
        lda     top_row
        beq     south
        print   "more north"
done:   jmp     new_line
south:  print   "more south"
        rts
.endproc

; Draws the ground, and then the hexes of the units, which is quicker than to seek a unit in every hex.
; Destroys: everything
.proc   draw_letters
        lda     #0
        sta     hex_y
row:    lda     #0
        sta     hex_x
ground: jsr     draw_ground_letter
        inc     hex_x
        jsr     on_map
        bcc     ground
        inc     hex_y
        lda     hex_y
        cmp     scenario_rows
        bcc     row

        ldx     #0
unit:   stx     lettered
        jsr     unit_to_hex
        jsr     on_map
        bcs     :+
        jsr     draw_letter
:       ldx     lettered
        inx
        cpx     #<unit_slots
        bne     unit
        rts
.endproc

; Draws the character of hex_x, hex_y: a unit's, or else the ground's.
; Destroys: as unit_letter and ground_letter do
.proc   draw_letter
        jsr     unit_letter
        bcc     put_letter
        fall_into draw_ground_letter
.endproc

; Destroys: as ground_letter does
.proc   draw_ground_letter
        jsr     ground_letter
        fall_into put_letter
.endproc

; Draws character A for hex_x, hex_y.
; Out: carry set if that hex is not on the page
; Destroys: A, Y
.proc   put_letter
        tay
        lda     hex_y
        sec
        sbc     top_row
        cmp     #ROWS_SHOWN
        bcs     done
        adc     #FIRST_ROW
        sta     text_row
        lda     hex_x
        sta     text_column
        tya
        jsr     draw_character
        clc
done:   rts
.endproc
