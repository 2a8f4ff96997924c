; A person's keys on the map: choosing units, moving them, and undoing a move.

.include "platoon.inc"

UNDONE_FIELDS   = 6             ; the arrays from unit_status to unit_mp
Z_FLAG          = $02
PHASE_PITCH     = 44
PHASE_TICKS     = 2

.segment "SCREENS_BSS"

announced:      .res 1          ; stands for the last phase that a person began; never 0
undo_unit:      .res UNDONE_FIELDS
undo_holders:   .res OBJECTIVES_SLOTS

.segment "ORDERS"

rules_commands:
        menu    1
        item    KEY_RETURN, act, "Move, fire or assault"
        item    ' ', next_unit, "Next unit that can act"
        item    'N', turn_stack, "Next unit in this hex"
        item    'L', ferry, "Load or unload"
        item    'U', undo, "Undo the last move"
        item    'B', call_air, "Bomb: call an air attack"
        item    'O', command_companies, "Orders to companies"
        item    'C', hand_to_computer, "Computer finishes this phase"
        item    'P', switch_stepping, "Pause the computer at each step"
        item    'H', next_highlight, "Highlight units"
        item    'V', show_overview, "Map of the whole battle"
        item    'M', choose_options, "Modes of control, and fog"
        continue_menu shell_commands

; See rules.inc. In a new phase, the cursor goes to the first unit that can act.
.proc   begin_orders
        lda     #KEY_NONE
        sta     halt_wanted
        lda     turn
        asl
        ora     mover
        asl
        asl
        sec
        rol
        adc     phase
        cmp     announced
        beq     done
        sta     announced
        lda     #1
        sta     notice_due
        ldx     #NONE
        jsr     find_work
        bcs     :+
        stx     selected
        jsr     unit_to_hex
        copy16  cursor_x, hex_x
:       lda     #PHASE_PITCH
        ldx     #PHASE_TICKS
        jmp     sound
done:   rts
.endproc

; Out: carry set if no unit can act; otherwise X = the next after X that can
; Destroys: everything
.proc   find_work
tries   = computer_zp
        stx     unit
        lda     #UNITS
        sta     tries
next:   ldx     unit
        inx
        cpx     units_used
        bcc     :+
        ldx     #0
:       stx     unit
        jsr     has_work
        ldx     unit
        bcc     done
        dec     tries
        bne     next
done:   rts
.endproc

; The commands. Each destroys everything.

.proc   next_unit
        jsr     may_order
        bcs     find_work::done
        ldx     selected
        jsr     find_work
        jcc     show_selected
        refuse  "No unit can act. F ends the phase."
        rts
.endproc

.proc   turn_stack
        jsr     select_here
        jmp     next_in_stack
.endproc

.proc   switch_stepping
        lda     stepping
        eor     #1
        sta     stepping
        refuse  "The computer ", FETCH(stepping), NAME_IN(manners)
        rts
manners:
        names   "runs on.", "waits at each step."
.endproc

.proc   next_highlight
        jsr     select_here
        cpx     #FIRST_PLANE
        bcs     :+
        lda     units_company,x
        sta     lit_company
:       ldx     highlight
        inx
        cpx     #HIGHLIGHTS
        bcc     :+
        ldx     #NO_HIGHLIGHT
:       stx     highlight
        jsr     draw_view
        print   ROW(LAST_ROW), INVERTED, " Highlight: ", FETCH(highlight), NAME_IN(kinds), NEW_LINE
        inc     panel_kept
        rts
kinds:  names   "none", "moved", "fired", "spotted", "disrupted", "indirect fire", "company"
.endproc

.proc   hand_to_computer
        jsr     start_order
        bcs     done
        lsr     giving_orders
        jsr     hide_cursor
        jsr     show_phase
        jsr     computer_orders
        jmp     end_orders
done:   rts
.endproc

; Makes ready for an order to the unit under the cursor.
; Out: carry set if the player is only watching; otherwise X and `unit` = selected, with the N flag set for none
; Destroys: A, Y
.proc   start_order
        jsr     may_order
        bcs     done
        lda     #KEY_NONE
        sta     halt_wanted
        jsr     cursor_to_hex
        jsr     select_here
        stx     unit
        clc
done:   rts
.endproc

; With one of the player's units selected, has it do what the phase allows. With an enemy, attacks that.
.proc   act
        jsr     start_order
        bcs     start_order::done
        bmi     nobody
        jsr     phase_kind
        tay
        lda     unit_side,x
        cmp     actor
        bne     enemy
        cpy     #MOVING
        beq     choose_move
        jcc     choose_fire
        jsr     has_work
        jcc     choose_assault
::unable := *
        lda     #CANNOT_ACT
        jmp     refuse_order
enemy:  cpy     #MOVING
        beq     nobody
        jcc     fire_at_selected
        jsr     hex_to_aim
        jmp     choose_assault
nobody: refuse  "Point at a unit of yours; SPACE does."
        rts
.endproc

; Asks where `unit`, in X, is to go, and moves it.
.proc   choose_move
        jsr     may_move
        beq     unable
        jsr     enemy_is_open
        php
        pla
        and     #Z_FLAG
        sta     sees_all
        jsr     take_census
        jsr     search
        inc     reach_shown
        jsr     draw_view
        load_ax describe_move
        jsr     ask_hex
        php
        dec     reach_shown
        jsr     draw_view
        plp
        bcs     done

        ldx     unit
        cpx     last_moved
        beq     :+
        jsr     remember
:       jsr     order_move
        jne     refuse_order
        ldx     unit
        stx     last_moved
        jmp     show_selected
done:   rts
.endproc

; Lets the player point at a hex, while the routine at A, X fills the panel.
; Out: carry set if the player pressed ESC; otherwise aim_x, aim_y
; Destroys: A, X, Y, and what the routine does
.proc   ask_hex
        jsr     point_at_hex
        jcc     hex_to_aim
        rts
.endproc

; Fills the panel while the player picks where to go.
.proc   describe_move
        jsr     print_status
        jsr     describe_ground
        print   "Move ", FETCH(unit), CALL(print_unit), ", with ", BYTE_AT(budget), " points", NEW_LINE
        jsr     path_back
        bcc     :+
        ldx     #OUT_OF_REACH
        jsr     print_refusal
        jmp     keys
:       print   "It costs "
        ldy     #CELL_HERE + CELL_COST
        lda     (cell),y
        jsr     print_byte
keys:   print   NEW_LINE, "RETURN: go there  ESC: back", NEW_LINE
        rts
.endproc

; Out: the Z flag set if the acting side's player sees all the enemy
; Destroys: A, Y
.proc   enemy_is_open
        lda     actor
        eor     #1
        jmp     is_open
.endproc

; Keeps what the move of `unit` may change.
; Destroys: A, X, Y, source
.proc   remember
        lda     #NONE
        sta     last_moved
        jsr     first_field
field:  lda     (source),y
        sta     undo_unit,x
        jsr     next_field
        bpl     field
        ldx     #OBJECTIVES_SLOTS - 1
:       lda     objective_holder,x
        sta     undo_holders,x
        dex
        bpl     :-
        rts
.endproc

; These two go through the fields of `unit` that a move may change.
; Out: (source),y = the field; X = its place in undo_unit, with the N flag set after the last
; Destroys: A
.proc   first_field
        .assert unit_mp = unit_status + (UNDONE_FIELDS - 1) * UNITS, lderror, "the arrays must lie in a row"
        set16   source, unit_status
        ldy     unit
        ldx     #UNDONE_FIELDS - 1
        rts
.endproc

.proc   next_field
        lda     #UNITS
        add_a16 source
        dex
        rts
.endproc

; Takes back all the moves that the last unit to move has made since any other order.
.proc   undo
        jsr     may_order
        bcs     done
        jsr     enemy_is_open
        beq     :+
        refuse  "No move is undone in fog of war."
done:   rts
:       ldx     last_moved
        bpl     :+
        refuse  "There is no move to undo."
        rts
:       stx     unit
        jsr     first_field
field:  lda     undo_unit,x
        sta     (source),y
        jsr     next_field
        bpl     field
        ldx     #OBJECTIVES_SLOTS - 1
holder: lda     undo_holders,x
        sta     objective_holder,x
        jsr     objective_to_hex
        beq     :+
        jsr     show_holder
:       dex
        bpl     holder
        stx     last_moved
        jsr     total_scores
        jsr     draw_view
        ldx     unit
        jmp     show_selected
.endproc

; Has the selected unit set down its passenger; or else take one aboard, or go aboard another.
.proc   ferry
chosen  = computer_zp
other   = computer_zp + 1
        jsr     start_order
        bcs     undo::done
        cpx     #FIRST_PLANE
        jcs     act::nobody
        stx     chosen
        lda     unit_cargo,x
        beq     load
        jsr     order_unload
        jmp     refuse_order

load:   ldx     units_used
next:   jsr     next_here
        bmi     none
        stx     other
        ldy     chosen
        jsr     try
        beq     done
        ldx     chosen
        ldy     other
        jsr     try
        beq     done
        ldx     other
        bpl     next                    ; always
none:   refuse  "Nothing here can be loaded now."
done:   rts

try:    stx     unit
        sty     foe
        jmp     order_load
.endproc
