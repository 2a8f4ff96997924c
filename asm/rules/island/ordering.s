; A person's keys on the map, and moving by them.

.include "island.inc"

listed          = player_work           ; how many are in `listing`
tries           = player_work + 1
last_entry      = player_work + 2

.segment "ISLAND_BSS"

listing:        .res SIDE_UNITS

.segment "ORDERING"

rules_commands:
        menu    1
        item    KEY_RETURN, act, "Move this unit, or attack it"
        item    ' ', go_to_next, "Next unit to move, or target"
        item    'N', bring_on, "New units: bring one on"
        item    'U', undo, "Undo the last move"
        item    'O', next_objective, "Next objective"
        item    'C', report_table, "Combat table"
        item    'M', show_overview, "Map of the whole battle"
        continue_menu shell_commands

; See rules.inc. A new phase begins with the cursor on something to do, or else where units may enter.
.proc   begin_orders
        lda     fresh_phase
        beq     done
        lda     #0
        sta     fresh_phase
        ldx     #UNITS - 1
        jsr     find_next
        bcc     put
        jsr     list_arrivals
        beq     done
        lda     listing
        sta     unit
        ldx     #ENTRIES_SLOTS - 1
        stx     last_entry
        jsr     next_entry
        bcs     done
put:    copy16  cursor_x, hex_x
done:   rts
.endproc

; Finds the next unit after X that can move, or in a combat phase be attacked.
; Out: carry set if there is none; otherwise hex_x, hex_y = its hex
; Destroys: everything
.proc   find_next
        lda     #UNITS
        sta     tries
next:   inx
        bpl     :+
        ldx     #0
:       lda     unit_status,x
        bpl     passed
        lda     phase
        bne     target
        jsr     may_move
        jmp     :+
target: jsr     can_attack
:       bcs     passed
        jmp     unit_to_hex
passed: dec     tries
        bne     next
        sec
        rts
.endproc

; Each command may destroy everything.
.proc   go_to_next
        jsr     may_order
        bcs     done
        jsr     find_cell
        bmi     :+
        lda     #UNITS - 1
:       and     #<~OCCUPIED
        tax
        jsr     find_next
        jcc     move_cursor
        jsr     list_arrivals
        jne     bring_on
        refuse  "Nothing is left to do. F finishes."
done:   rts
.endproc

.proc   act
        jsr     may_order
        bcs     go_to_next::done
        jsr     find_cell
        bmi     occupied
        lda     phase
        beq     refused
        .assert REFUSED_NOT_YOURS = MOVEMENT, error, "the phase is the reason"
        lda     #REFUSED_NO_ENEMY
refused:
        jmp     refuse_for
occupied:
        and     #<~OCCUPIED
        tax
        lda     phase
        beq     move
        jsr     can_attack
        bcs     refused
        jmp     plan_by_keys
move:   stx     unit
        jsr     may_move
        bcs     refused
        jsr     find_all_moves
        jmp     choose_hex
.endproc

.proc   undo
        jsr     may_order
        bcs     done
        jsr     take_back
        jcc     move_cursor
        refuse  "There is no move to take back."
done:   rts
.endproc

.proc   bring_on
        jsr     may_order
        bcs     undo::done
        jsr     list_arrivals
        bne     :+
        lda     #REFUSED_NOT_DUE
        jmp     refuse_for
:       page    "Bring on which unit?"
        lda     arrivals_left
        cmp     listed
        bcs     :+
        print   "You may take ", BYTE_AT(arrivals_left), " more on this turn.", NEW_LINE, NEW_LINE
:       lda     #1
        sta     count
        lda     #0
        sta     menu_index
        ldy     listed
        load_ax print_listed
        jsr     choose_from_list
        bcs     undo::done
        lda     listing,x
        sta     unit
        jsr     find_all_moves
        bcc     open
        jsr     cursor_to_hex
        jsr     move_cursor
        jsr     describe_hex
        refuse  "The enemy holds all its entry hexes."
        rts
open:   ldx     #ENTRIES_SLOTS - 1
        stx     last_entry
        jsr     next_entry
        bcs     choose_hex
        copy16  cursor_x, hex_x
        jmp     choose_hex

print_listed:
        lda     listing,x
        tax
        jsr     print_unit
        lda     units_invasion,x
        beq     :+
        lda     units_arrival,x
        cmp     turn
        bne     :+
        print   " +sea"
:       rts
.endproc

; Lists the reinforcements that may enter now.
; Out: A and the Z flag = `listed`
; Destroys: X, Y, foe_tag
.proc   list_arrivals
        lda     #0
        sta     listed
        lda     phase
        bne     done
        jsr     first_own
next:   lda     unit_status,x
        bmi     passed
        jsr     may_move
        bcs     passed
        ldy     listed
        txa
        sta     listing,y
        inc     listed
passed: inx
        txa
        and     #SIDE_UNITS - 1
        bne     next
done:   lda     listed
        rts
.endproc

; Marks the hexes that find_moves has found, and moves `unit` to the one that the player picks.
; Destroys: everything
.proc   choose_hex
        lda     #MARK_MOVES
        jsr     redraw_moves
again:  load_ax describe_move
        jsr     pick_hex
        cmp     #KEY_ESCAPE
        beq     leave
        cmp     #' '
        beq     skip
        cmp     #KEY_RETURN
        bne     again
        jsr     find_cell
        eor     #OCCUPIED
        cmp     unit
        beq     leave
        jsr     may_end_here
        bcc     go
        refuse  "It can go only to a marked hex."
        jmp     again
go:     jsr     leave
        jsr     cursor_to_hex
        jmp     move_unit

skip:   ldx     unit
        lda     unit_status,x
        bmi     :+
        jsr     next_entry
        jmp     skipped
:       jsr     next_move
skipped:
        bcs     again
        jsr     move_cursor
        jmp     again

leave:  lda     #NO_MARKS
        fall_into redraw_moves
.endproc

; Draws again, with the marks A, the hexes in view that the last search reached.
; Destroys: A, X, Y, hex_x, hex_y, cell, record, scratch
.proc   redraw_moves
        sta     marks_shown
        lda     #0
        sta     hex_x
column: lda     #0
        sta     hex_y
next:   jsr     in_view
        bcs     :+
        jsr     may_end_here
        bcs     :+
        jsr     redraw_hex
:       inc     hex_y
        jsr     on_map
        bcc     next
        inc     hex_x
        lda     hex_x
        cmp     scenario_columns
        bcc     column
        rts
.endproc

; Finds the next free hex after last_entry by which `unit` may enter.
; Out: carry set if there is none; otherwise hex_x, hex_y
; Destroys: A, X, Y, cell
.proc   next_entry
        lda     #ENTRIES_SLOTS
        sta     tries
        ldx     last_entry
next:   inx
        cpx     #ENTRIES_SLOTS
        bcc     :+
        ldx     #0
:       jsr     may_enter_by
        bcs     passed
        stx     last_entry
        jsr     find_cell
        asl
        bcc     done
passed: dec     tries
        bne     next
done:   rts
.endproc

; Moves hex_x, hex_y on to the next marked hex, down the columns and round again.
; Out: carry set if there is no other
; Destroys: A, Y, cell
.proc   next_move
next:   inc     hex_y
        jsr     on_map
        bcc     try
        lda     #0
        sta     hex_y
        inc     hex_x
        jsr     on_map
        bcc     try
        lda     #0
        sta     hex_x
try:    jsr     may_end_here
        bcc     done
        lda     hex_x
        cmp     cursor_x
        bne     next
        lda     hex_y
        cmp     cursor_y
        bne     next
done:   rts
.endproc

; Fills the panel while a hex is being picked.
; Destroys: A, X, Y, the hex in hand, number
.proc   describe_move
        ldx     unit
        print   ROW(PANEL_ROW), INVERTED, "Move ", CALL(print_unit), NEW_LINE
        jsr     describe_ground
        jsr     describe_unit
        jsr     may_end_here
        jcs     keys
        ldy     #CELL_HERE + CELL_COST
        lda     (cell),y
        jsr     print_byte
        print   " of ", BYTE_AT(allowance), " points"
        jsr     take_up_hex
        bne     :+
        print   "; stays afloat"
:       jsr     held_here
        beq     keys
        print   "; the enemy will hold it"
keys:   print   NEW_LINE, "RETURN: go here  SPACE: next  ESC: back", NEW_LINE
        rts
.endproc
