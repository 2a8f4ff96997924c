; How a person picks a squad or a hex, and is told what came of an order (docs/squad.md, Giving orders).

.include "rules/squad/picking.inc"

.zeropage

offered_count:  .res 1

.segment "BSS"

stack_units:
offered:        .res UNITS      ; the units, or the hands, of a list
anywhere:       .res 1          ; bit 7: units are gathered from the whole board
refusal:        .res 1

.segment "ORDERS"

refusals:
        names   "No squad here can do that now.", "That is outside your area.", "That is out of reach."
        names   "That is out of sight.", "That is out of range.", "There is nothing to fire at."
        names   "Your own men are there: only X fires.", "It has no smoke grenades."
        names   "Only an elite squad can use that."
        names   "Too few men to carry it all.", "That fire is too weak."

; Tells the player why an order that returned A and the Z flag was refused, or else keeps its news on the panel.
; Destroys: A, X, Y
.proc   answer
        beq     keep_news
        sta     refusal
        dec     refusal
        jsr     cursor_to_hex
        jsr     describe_hex
        refuse  FETCH(refusal), NAME_IN(refusals)
        rts
.endproc

; Keeps on the panel, until the next key, whatever news an order has put there.
; Destroys: A
.proc   keep_news
        lda     news_rows
        sta     panel_kept
        lda     #0
        sta     news_rows
        rts
.endproc

; Lists the units in hex_x, hex_y for which the routine at A, X returns with carry clear.
; Out: the Z flag set if there are none; menu_index = the place of the chosen one
; Destroys: A, X, Y
.proc   gather
        clc
        always  bcc gather_from
.endproc

; The same, wherever they are.
.proc   gather_anywhere
        sec
::gather_from:
        ror     anywhere
        sta     test+1
        stx     test+2
        ldx     #0
        stx     offered_count
        stx     menu_index
next:   bit     anywhere
        bmi     test
        jsr     is_here
        bne     passed
test:   jsr     gather
        bcs     passed
        ldy     offered_count
        txa
        sta     offered,y
        inc     offered_count
        cpx     chosen
        bne     passed
        sty     menu_index
passed: inx
        cpx     #UNITS
        bcc     next
        lda     offered_count
        rts
.endproc

; Prints the number, the men and the leader of the unit in place X of the list.
; Out: X = the unit
; Destroys: A, Y
.proc   print_strength
        lda     offered,x
        tax
        print   CALL(print_squad), " (", BYTE_OF(unit_men), ")"
        lda     unit_leader,x
        beq     :+
        print   " LDR"
:       rts
.endproc

; Lets the player say which of the units that have been gathered, unless there is only one.
; Out: carry set if the player pressed ESC; otherwise X = the unit
; Destroys: A, Y
.proc   which_squad
        load_ax print_strength
        fall_into choose_offered
.endproc

; The same for any things in `offered`, which the routine at A, X prints.
.proc   choose_offered
        pha
        lda     #0
        ldy     offered_count
        dey
        beq     only
        jsr     clear_panel
        print   INVERTED, " Which of these ", BYTE_AT(offered_count), "?", TAB(29), "ESC: back", NEW_LINE
        lda     #2
        sta     count
        iny
        pla
        jsr     choose_from_list
        bcs     done
        txa
        pha
        tay
only:   pla
        ldx     offered,y
        clc
done:   rts
.endproc

; Takes in hand one of the player's units under the cursor for which the routine at A, X returns carry clear.
; Out: carry set if there is none, and the player has been told; otherwise `unit` and X
; Destroys: A, Y
.proc   take_squad
        jsr     gather
        bne     some
        lda     #CANNOT_ACT
        jsr     answer
        sec
        rts
some:   jsr     which_squad
        bcs     :+
        stx     unit
        stx     chosen
:       rts
.endproc

; Fills the rest of the panel while the player picks a hex.
; Destroys: A, X, Y, the place
.proc   describe_target
        jsr     describe_ground
        jsr     print_squads_here
        print   "RETURN: this hex  ESC: back", NEW_LINE
        rts
.endproc

; Begins the panel with the name of `unit`.
; Out: X = the unit
; Destroys: A, Y
.proc   print_unit_row
        ldx     unit
        print   ROW(PANEL_ROW), INVERTED, " ", CALL(print_squad)
        rts
.endproc

; Marks hex_x, hex_y on the map.
; Destroys: A, X, Y, record, scratch, the place
.proc   mark_hex
        jsr     find_cell
        ora     #MARKED
        sta     (cell),y
        jmp     redraw_hex
.endproc

; Lets the player pick a hex, with the routine at A, X filling the panel, and then takes the marks off.
; Out: carry set if the player pressed ESC; otherwise hex_x, hex_y
; Destroys: A, X, Y, and what the routine does
.proc   ask_hex
        jsr     point_at_hex
        fall_into unmark
.endproc

; Takes all marks off the map, and keeps the carry.
; Out: hex_x, hex_y = the cursor
; Destroys: A, X, Y, record, scratch, the place
.proc   unmark
        php
        jsr     first_hex
next:   jsr     find_cell
        and     #<~MARKED
        cmp     (cell),y
        beq     :+
        sta     (cell),y
        jsr     redraw_hex
:       jsr     next_hex
        bcc     next
        plp
        jmp     cursor_to_hex
.endproc
