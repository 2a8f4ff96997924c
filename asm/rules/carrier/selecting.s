; The keys on the map, and the unit that the cursor has selected.

.include "rules/carrier/carrier.inc"
.include "core/overlays.inc"

.export FINISH_IS_FINAL: absolute = 0

.zeropage

selected:       .res 1          ; the unit that the panel describes and orders go to, or NONE

.segment "BSS"

last_own:       .res 1          ; the viewer's unit that was last selected, or NONE
last_objective: .res 1          ; the group whose objective was last sought, or NONE

.segment "SCREENS"

rules_commands:
        menu    1
        item    ' ', next_to_command, "Next to order"
        item    KEY_RETURN, command_unit, "Order the unit here"
        item    'K', strike_from_here, "Strike from the unit here"
        item    'V', view_reach, "View its reach and search"
        item    'N', next_in_hex, "Next unit in this hex"
        item    'O', order_from_list, "Order from a list"
        item    'L', choose_contact, "List the enemy sighted"
        item    'T', next_objective, "Next objective"
        item    'M', show_overview, "Map of the whole battle"
        item    'B', show_news, "Battle news"
        item    'H', choose_commands, "Who commands; when to stop"
        continue_menu shell_commands

; Destroys: A
.proc   forget_selection
        lda     #NONE
        sta     selected
        sta     last_own
        sta     last_objective
        sta     marked_x
        sta     marked_y
        sta     opening
        sta     viewed
        rts
.endproc

; See rules.inc. The cursor goes to whatever stopped the clock.
.proc   begin_orders
        jsr     refresh_units
        jsr     find_opening
        jsr     latest_alert
        bcs     no_news
        lda     news_unit,x
        bpl     :+                      ; dawn has none
no_news:
        lda     opening
        bmi     :++
:       tax
        jsr     select
:       lda     selected
        jmi     select_next
        rts
.endproc

; Selects the next unit that the viewer commands, or says that there is none.
; Destroys: A, X, Y, the hex in hand, sum
.proc   next_to_command
        jsr     select_next
        lda     sum
        bne     :+
        refuse  "You command no unit."
:       rts
.endproc

; The same, without a word.
; Out: sum = 0 if there is none
.proc   select_next
        ldx     last_own
        jsr     begin_round
next:   jsr     go_round
        beq     done
        lda     unit_status,x
        beq     next
        jsr     is_own
        bne     next
        jsr     is_delegated
        bne     next
        jmp     select
done:   rts
.endproc

; Selects the next unit on the hex in hand, of either side.
; Destroys: A, X, Y, sum
.proc   next_in_hex
        ldx     selected
        jsr     begin_round
next:   jsr     go_round
        beq     done
        jsr     is_here
        bcs     next
        stx     selected
done:   rts
.endproc

; Puts the cursor on the next of the viewer's objectives. One that several groups share comes up once.
; Destroys: A, X, Y, the hex in hand, sum
.proc   next_objective
        ldx     last_objective
        jsr     begin_round
next:   jsr     go_round
        beq     none
        cpx     #GROUPS
        bcs     next
        jsr     locate_objective
        bcs     next
        sta     hex_x
        sty     hex_y
        stx     last_objective
        jsr     objective_here
        cpx     last_objective
        jeq     move_cursor
        ldx     last_objective
        always  bpl next
none:   refuse  "You have no objective."
        rts
.endproc

; Begins a round of all the units, which ends with X.
; Destroys: A, sum
.proc   begin_round
        lda     #UNITS + 1
        sta     sum
        rts
.endproc

; Out: the Z flag set if the round is over; otherwise X = its next unit
.proc   go_round
        inx
        cpx     #UNITS
        bcc     :+
        ldx     #0
:       dec     sum
        rts
.endproc

; Selects unit X and puts the cursor on it, if the viewer knows where it is.
; Destroys: A, X, Y, the hex in hand
.proc   select
        jsr     locate
        bcs     done
        stx     selected
        sta     hex_x
        sty     hex_y
        jmp     move_cursor
done:   rts
.endproc

; Selects a unit on the hex in hand, unless the selected one is there. The viewer's own come first.
; Out: X = selected; the N flag follows it
; Destroys: A, Y
.proc   select_here
        ldx     selected
        bmi     :+
        jsr     is_here
        bcc     done
:       lda     #NONE
        sta     selected
        ldx     #UNITS - 1
next:   jsr     is_here
        bcs     skip
        lda     selected
        bmi     :+
        jsr     is_own
        bne     skip
:       stx     selected
skip:   dex
        bpl     next
done:   ldx     selected
        rts
.endproc

; See guidance.inc.
.proc   explain_panel
        open_reference print_explanation
.endproc

        reference_segment

; Out and destroys: as print_wrapped
.proc   print_explanation
        load_ax figures
        jmp     print_wrapped
figures:
        text    "Top row: time, weather, and this hex. Group of 9 +2: 9 ships; 2 more units are here. 20 knots is a "
        text    "hex an hour. A hex takes 1 fuel, or 2 above 18 knots. Patrol to 5,9: its mission and goal.", NEW_LINE
        text    "Ready: aircraft on a working deck. Status: 15 is whole; under 8 a deck is closed, and the counter "
        text    "has a corner mark. A bar on it: aircraft are away or rearming, or it is out of fuel.", NEW_LINE
        text    "Seen 01:30 ago: hours and minutes. 7/1305: the day and time of news.", END_TEXT
.endproc

.segment "HELP_OVERLAY"

; See rules.inc.
.proc   print_help
        load_ax help
        jmp     print_wrapped
help:   text    "F runs the clock until there is news, or you press a key. Groups keep to their missions, search and "
        text    "fire their guns, but only you launch strikes.", NEW_LINE
        text    "A contact is late, inexact, and lost after 12 hours.", NEW_LINE
        text    "Torpedoes need a low strike; bombs hit best from medium height. Be home by dusk. "
        text    "Fighters on patrol do not escort.", NEW_LINE
        text    "Flags are your objectives. A broken ring is where a group is bound.", END_TEXT
.endproc
