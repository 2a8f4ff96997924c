; A person's orders, by the cursor (15.6, 15.9 to 15.12).

.include "rules/squad/squad.inc"

.segment "BSS"

offered:        .res UNITS / 2 + 1      ; the units, or the hands, of a list
offered_count:  .res 1
giver:          .res 1
gift:           .res 1

.segment "ORDERS"

rules_commands:
        menu    1
        item    KEY_RETURN, give_order, "Place, move or fire this squad"
        item    ' ', next_squad, "Next squad that can act"
        item    'L', check_sight, "Line of sight from here"
        item    'K', throw_smoke, "Smoke grenades, while moving"
        item    'T', transfer, "Transfer, while setting up"
        item    'I', show_squads_here, "List the squads in this hex"
        item    'M', show_diary, "Messages: the latest news"
        item    'C', delegate, "Computer: finish this phase"
        continue_menu shell_commands

refusals:
        names   "No squad here can do that now.", "That is outside your area.", "That is out of reach."
        names   "That is out of sight.", "That is out of range.", "There is nothing to fire at."
        names   "Your own men are there.", "It has no smoke grenades.", "Only an elite squad can use that."
        names   "Too few men to carry it all."

; Tells the player why an order that returned A and the Z flag was refused, or else keeps its news on the panel.
; Destroys: A, X, Y
.proc   answer
        beq     obeyed
        sta     giver
        dec     giver
        jsr     cursor_to_hex
        jsr     describe_hex
        refuse  FETCH(giver), NAME_IN(refusals)
        rts
obeyed: lda     news_rows
        sta     panel_kept
        lda     #0
        sta     news_rows
done:   rts
.endproc

; See rules.inc.
.proc   begin_orders
        lda     #NO_UNIT
        sta     chosen
        jsr     find_next_squad
        bcs     answer::done
        copy16  cursor_x, hex_x
        rts
.endproc

; Makes the next unit that can act the chosen one.
; Out: carry set if there is none; otherwise hex_x, hex_y = its hex
; Destroys: A, X, Y
.proc   find_next_squad
        ldx     chosen
        ldy     #UNITS
next:   inx
        cpx     #UNITS
        bcc     :+
        ldx     #0
:       jsr     may_act
        bcc     found
        dey
        bne     next
        rts
found:  stx     chosen
        jmp     unit_to_hex
.endproc

; The command that takes the cursor there.
.proc   next_squad
        jsr     may_order
        bcs     answer::done
        jsr     find_next_squad
        jcc     move_cursor
        refuse  "All have acted. F: finish the phase."
        rts
.endproc

; Lists the units in hex_x, hex_y for which the routine at A, X returns with carry clear.
; Out: the Z flag set if there are none; menu_index = the place of the chosen one
; Destroys: A, X, Y
.proc   gather
        sta     test+1
        stx     test+2
        ldx     #0
        stx     offered_count
        stx     menu_index
next:   jsr     is_here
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

; Lets the player say which of the units that have been gathered, unless there is only one.
; Out: carry set if the player pressed ESC; otherwise X = the unit
; Destroys: A, Y
.proc   which_squad
        load_ax print_offered
        jmp     choose_offered

print_offered:
        lda     offered,x
        tax
        print   CALL(print_squad), " (", BYTE_OF(unit_men), ")"
        lda     unit_leader,x
        beq     :+
        print   " LDR"
:       rts
.endproc

; The same for any things in `offered`, which the routine at A, X prints.
.proc   choose_offered
        pha
        lda     #0
        ldy     offered_count
        dey
        beq     only
        jsr     clear_panel
        print   INVERTED, " Which?", NEW_LINE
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
        bne     take_gathered
        lda     #CANNOT_ACT
        jsr     answer
        sec
        rts
.endproc

; The same, of those that have been gathered.
.proc   take_gathered
        jsr     which_squad
        bcs     :+
        stx     unit
        stx     chosen
:       rts
.endproc

; The command that gives the order of the phase. Where no squad can act, it goes on to one that can.
.proc   give_order
        jsr     may_order
        bcs     done
        load_ax may_act
        jsr     gather
        jeq     next_squad
        jsr     take_gathered
        bcs     done
        lda     phase
        beq     place
        cmp     #MOVEMENT
        beq     move
        cmp     #ADVANCE
        beq     move
        jmp     take_aim
done:   rts

place:  jsr     first_hex
area:   lda     actor
        jsr     in_area
        bcs     :+
        jsr     mark_hex
:       jsr     next_hex
        bcc     area
        load_ax describe_place
        jsr     ask_hex
        bcs     done
        jsr     order_place
        jmp     answer

move:   ldy     unit_mf,x
        load_ax mark_in_reach
        jsr     search
        load_ax describe_move
        jsr     ask_hex
        bcs     done
        ldx     unit
        jsr     is_here
        beq     done
        jsr     begin_news
        jsr     order_move
        jne     answer
        ldx     unit
        jsr     unit_to_hex
        jsr     move_cursor
        jmp     answer::obeyed

mark_in_reach:
        lda     path_cost
        beq     visited
        lda     phase
        cmp     #ADVANCE
        beq     :+
        bit     ground_here
        bmi     visited
:       jsr     mark_hex
visited:
        clc
        rts

describe_place:
        jsr     print_unit_row
        print   " starts where?", NEW_LINE
        jmp     describe_target

describe_move:
        jsr     print_unit_row
        lda     phase
        cmp     #ADVANCE
        bne     :+
        print   " advances one hex"
        jmp     described
:       print   " has ", BYTE_OF(unit_mf), " MF"
        jsr     find_cell
        and     #MARKED
        beq     described
        ldy     #CELL_HERE + CELL_COST
        lda     (cell),y
        pha
        print   "; to here costs "
        pla
        jsr     print_byte
described:
        jsr     new_line
        fall_into describe_target
.endproc

; Fills the rest of the panel while the player picks a hex.
; Destroys: A, X, Y, the place
.proc   describe_target
        jsr     print_ground
        jsr     print_squads_here
        print   "RETURN: this hex   ESC: back", NEW_LINE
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

; Lets the player fire `unit`: at a squad, or at the area of a hex.
; Destroys: everything
.proc   take_aim
        lda     #NO_UNIT
        sta     giver                   ; the enemy that SPACE went to last
        ldx     #UNITS - 1
target: stx     foe
        jsr     aim_at_foe
        bne     :+
        jsr     mark_hex
:       ldx     foe
        dex
        bpl     target

next_target:
        lda     #UNITS
        sta     gift
try:    inc     giver
        ldx     giver
        cpx     #UNITS
        bcc     :+
        ldx     #0
        stx     giver
:       jsr     spotted_enemy
        beq     :+
        jsr     unit_to_hex
        jsr     find_cell
        and     #MARKED
        bne     found
:       dec     gift
        bne     try
        beq     pick                    ; always
found:  jsr     move_cursor

pick:   load_ax describe_aim
        jsr     pick_hex
        cmp     #' '
        beq     next_target
        cmp     #KEY_ESCAPE
        beq     unmark
        cmp     #'X'
        beq     area
        cmp     #KEY_RETURN
        bne     pick
        jsr     unmark
        load_ax is_target
        jsr     gather
        beq     area
        jsr     which_squad
        bcs     done
        stx     foe
        jsr     order_fire
        jmp     answer
area:   jsr     unmark
        jsr     order_area_fire
        jmp     answer

is_target:
        jsr     spotted_enemy
        eor     #SPOTTED
        cmp     #1
done:   rts

describe_aim:
        jsr     print_unit_row
        print   "  FIREPOWER: "
        jsr     current_firepower
        jsr     print_byte
        jsr     unit_to_other
        print   "  RANGE: "
        jsr     distance
        jsr     print_byte
        jsr     new_line
        jsr     print_sight
        bcs     :+
        jsr     aim
        tax
        jsr     cursor_to_hex
        cpx     #OUT_OF_RANGE
        bne     :+
        print   ", TOO FAR"
:       jsr     new_line
        jsr     print_squads_here
        print   "RETURN: fire  X: area  SPACE: next  ESC", NEW_LINE
        rts
.endproc

; The command that marks all that can be seen from a hex with a unit of the viewer's, and tells what blocks
; the rest (6.5).
.proc   check_sight
        load_ax is_viewers
        jsr     gather
        bne     :+
        refuse  "You have no squad here to look."
        rts
:       lda     offered
        sta     unit
        jsr     first_hex
next:   jsr     look_at
        jsr     other_to_hex
        bcs     :+
        jsr     mark_hex
:       jsr     next_hex
        bcc     next
        load_ax describe
        jmp     ask_hex

is_viewers:
        jsr     is_own
        clc
        beq     :+
        sec
:       rts

describe:
        print   ROW(PANEL_ROW), INVERTED, " "
        jsr     print_sight
        jsr     new_line
        jsr     print_ground
        jsr     print_squads_here
        print   "Marked hexes are in sight.   ESC: back", NEW_LINE
        rts
.endproc

; The command that throws smoke grenades.
.proc   throw_smoke
        jsr     may_order
        bcs     done
        load_ax has_grenades
        jsr     take_squad
        bcs     done
        load_ax describe
        jsr     ask_hex
        bcs     done
        jsr     begin_news
        jsr     order_smoke
        jmp     answer

has_grenades:
        jsr     may_throw_smoke
        cmp     #OBEYED + 1
done:   rts

describe:
        jsr     print_unit_row
        print   ": smoke here or next door", NEW_LINE
        jmp     describe_target
.endproc

; The command that passes a leader or a weapon to another squad.
.proc   transfer
        jsr     may_order
        bcs     throw_smoke::done
        load_ax has_something
        jsr     take_squad
        bcs     throw_smoke::done
        ldy     #0
        sty     menu_index
        lda     unit_leader,x
        beq     :+
        lda     #NO_UNIT
        jsr     offer
:       lda     held_number,x
        beq     :+
        txa
        jsr     offer
:       lda     held_number+UNITS,x
        beq     :+
        txa
        clc
        adc     #UNITS
        jsr     offer
:       sty     offered_count
        load_ax print_offered
        jsr     choose_offered
        bcs     done
        stx     gift
        load_ax describe
        jsr     ask_hex
        bcs     done
        lda     unit
        pha
        load_ax may_command
        jsr     take_squad
        pla
        bcs     done
        sta     unit
        stx     foe
        lda     gift
        sta     hand
        jsr     order_give
        jne     answer
        ldx     foe
        jsr     show
        ldx     unit
show:   jsr     unit_to_hex
        jmp     refresh_hex

offer:  sta     offered,y
        iny
done:   rts

has_something:
        lda     #0
        cmp     phase
        bcc     :+
        jsr     may_command
        bcs     done
        lda     unit_leader,x
        ora     held_number,x
        ora     held_number+UNITS,x
        bne     done
:       sec
        rts

print_offered:
        ldy     offered,x
print_gift:
        ldx     unit
        cpy     #NO_UNIT
        jne     print_weapon
        print   "LDR ", FETCH_X(unit_leader), CALL(print_id)
        rts

describe:
        jsr     print_unit_row
        print   " gives "
        ldy     gift
        jsr     print_gift
        print   " to whom?", NEW_LINE
        jmp     describe_target
.endproc

; The command that has the computer give the rest of this phase's orders.
.proc   delegate
        jsr     may_order
        bcs     done
        jsr     clear_panel
        print   INVERTED, " Shall the computer finish this phase?", NEW_LINE, NEW_LINE
        ldy     #YES
        jsr     confirm
        bcs     done
        lda     #0
        sta     giving_orders
        sta     halt_wanted
        jsr     hide_cursor
        jsr     begin_news
        jsr     computer_orders
        jmp     end_orders
done:   rts
.endproc
