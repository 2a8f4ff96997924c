; Strength returns, the other reports, the summary under the result, and the help.

.include "desert.inc"

formation       = work
row_unit        = work + 1

.segment "REPORTS"

rules_reports:
        menu    1
        item    'S', report_strengths, "SR: strength returns"
        item    'L', report_last_turn, "Losses of the last turn"
        item    'A', report_arrivals, "Arrivals to come"
        item    'O', report_objectives, "Key hexes"
        item    'P', report_score, "Points, and causes of loss"
        item    'W', report_weapons, "Weapons against targets"
        item    'T', report_terrain, "Terrain"
        end_menu

; Each report may destroy everything. This is the SR of unit X.
.proc   unit_return
        stx     unit
        page    "Strength return"
        ldx     unit
        jsr     print_inline
        text    CALL(print_unit), ", ", FETCH_X(unit_formation), CALL(print_formation), CALL(print_posture), NEW_LINE
        text    NEW_LINE, "Strength", TAB(12), FETCH_X(unit_strength), CALL(print_elements), " of ", BYTE_OF(units_strength)
        text    NEW_LINE, "Just lost", TAB(12), BYTE_OF(unit_lost)
        text    NEW_LINE, "Morale", TAB(12), BYTE_OF(unit_morale), " of ", BYTE_OF(units_morale)
        text    NEW_LINE, "Movement", TAB(12), BYTE_OF(units_movement)
        text    NEW_LINE, "As a target", TAB(12), CALL(print_target)
        text    NEW_LINE, "Worth", TAB(12), BYTE_OF(units_points), " points"
        text    NEW_LINE, "Order", TAB(12), CALL(print_order), NEW_LINE, END_TEXT
        jsr     traits_of
        bpl     :+
        jsr     fuel_use
        sta     found
        jsr     ammunition_use
        sta     found_range
        jsr     print_inline
        text    NEW_LINE, "Fuel", TAB(12), BYTE_OF(unit_fuel), "%, at ", BYTE_AT(found), " a hex"
        text    NEW_LINE, "Ammunition", TAB(12), BYTE_OF(unit_ammunition), "%, at ", BYTE_AT(found_range), " a fire"
        text    END_TEXT
:       jsr     end_page
        cmp     #KEY_ESCAPE
        beq     done
        lda     units_firer,x
        tax
        dex
        jmp     show_weapon
done:   rts
.endproc

; The SR of the formation of unit X.
.proc   formation_return
        lda     unit_formation,x
        sta     formation
        jsr     begin_returns
        jsr     list_formation
        jcc     end_page
        rts
.endproc

.proc   report_strengths
        jsr     begin_returns
        lda     #0
        sta     formation
next:   jsr     list_formation
        bcs     done
        inc     formation
        lda     formation
        cmp     #FORMATIONS
        bcc     next
        jmp     end_page
done:   rts
.endproc

.proc   begin_returns
        page    "Strength returns"
        print   TAB(18), "Str Mo Fuel Amm Order", NEW_LINE
        jmp     page_body
.endproc

; Lists the units of `formation` that are on the map, if the viewer may see them.
; Out: carry set if the player has had enough
.proc   list_formation
        ldx     #NONE
        stx     row_unit
next:   jsr     next_unit
        jcs     ended
        lda     unit_formation,x
        cmp     formation
        bne     next
        lda     units_side,x
        jsr     may_see
        bne     next
        bit     row_unit
        bpl     :+
        jsr     page_line
        bcs     done
        print   INVERTED, FETCH(formation), CALL(print_formation), NEW_LINE
:       stx     row_unit
        jsr     page_line
        bcs     done
        print   CALL(print_unit), TAB(18), FETCH_X(unit_strength), DIGITS(3), FETCH_X(unit_morale), DIGITS(3)
        jsr     traits_of
        bpl     :+
        print   FETCH_X(unit_fuel), DIGITS(5), FETCH_X(unit_ammunition), DIGITS(4)
:       print   TAB(34), FETCH_X(unit_order), NAME_IN(order_names)
        lda     unit_status,x
        and     #IDLE
        beq     :+
        print   "?"
:       jsr     new_line
        jmp     next
ended:  clc
done:   rts
.endproc

.proc   report_last_turn
        page    "Losses of the last turn"
        ldx     #0
next:   lda     unit_lost,x
        beq     passed
        jsr     page_line
        bcs     done
        jsr     print_inline
        text    FETCH_X(units_side), SIDE_NAME, TAB(9), CALL(print_unit), TAB(28), END_TEXT
        lda     unit_status,x
        bmi     :+
        print   "ELIMINATED"
        jmp     told
:       lda     unit_lost,x
        jsr     print_elements
told:   jsr     new_line
passed: inx
        cpx     #UNITS
        bcc     next
        jmp     end_page
done:   rts
.endproc

.proc   report_arrivals
        page    "Arrivals to come"
        print   "Turn Unit", TAB(24), "At", NEW_LINE
        jsr     page_body
        ldx     #0
next:   lda     unit_status,x
        cmp     #DUE
        bne     passed
        lda     units_side,x
        jsr     may_see
        bne     passed
        jsr     page_line
        bcs     done
        jsr     print_inline
        text    FETCH_X(units_arrival), DIGITS(3), "  ", CALL(print_unit), TAB(24), BYTE_OF(units_x), ","
        text    BYTE_OF(units_y), NEW_LINE, END_TEXT
passed: inx
        cpx     #UNITS
        bcc     next
        jmp     end_page
done:   rts
.endproc

.proc   report_score
        page    "Points, and causes of loss"
        jsr     print_summary
        jsr     print_inline
        text    NEW_LINE, "The score counts the key hexes as if the", NEW_LINE
        text    "battle ended now. It ends after turn ", BYTE_AT(settings_last_turn), ".", NEW_LINE
        text    END_TEXT
        jsr     print_leads
        jmp     end_page
.endproc

; See rules.inc.
.proc   print_summary
        lda     #0
        sta     found
        print   TAB(22), FETCH(found), SIDE_NAME, TAB(31)
        lda     #1
        jsr     print_side
        print   NEW_LINE, "Points: handicap"
        ldx     #0
        jsr     print_inline
        text    TAB(22), FETCH_WORD(settings_allied_handicap), DIGITS(5)
        text    TAB(31), FETCH_WORD(settings_axis_handicap), DIGITS(5), NEW_LINE, END_TEXT
        ldy     #0
row:    sty     printed
        print   NAME_IN(rows)
        lda     #22
        jsr     print_word
        lda     #31
        jsr     print_word
        jsr     new_line
        iny
        cpy     #2 + CAUSES
        bcc     row
        rts

        .assert losses_by_cause = objective_points + 8, lderror, "the rows must lie one after another"
print_word:
        jsr     tab_to
        lda     objective_points,x
        sta     printed
        lda     objective_points+1,x
        sta     printed+1
        inx
        inx
        print   DIGITS(5)
        rts

rows:   names   " key hexes so far", " units eliminated", "Lost to indirect fire", " armour", " anti-tank guns"
        names   " infantry", " guns' direct fire", " surrender"
.endproc

.proc   report_weapons
        page    "Which weapon?"
        lda     #2
        sta     count
        lda     #0
        sta     menu_index
        load_ax print_weapon
        ldy     #FIRERS_SLOTS
        jsr     choose_from_list
        bcc     show_weapon
        rts
.endproc

; Prints the name of the weapon in slot X.
; Destroys: A
.proc   print_weapon
        stx     printed
        print   FIELD_IN(firers_name), FIRERS_NAME_WIDTH
        rts
.endproc

; Shows the row of the table for the weapon in slot X.
.proc   show_weapon
        stx     firer
        page    "What each one does in a turn"
        ldx     firer
        jsr     print_inline
        text    CALL(print_weapon), ": range ", FETCH_X(firers_range), CALL(print_cost), ", indirect "
        text    FETCH_X(firers_indirect_range), CALL(print_cost), NEW_LINE, NEW_LINE
        text    "Against     Aimed  Area   Direct fire is", NEW_LINE, END_TEXT
        txa
        ldy     #TARGETS_SLOTS
        jsr     multiply
        ldx     number
        ldy     #1
next:   sty     victim
        lda     targets_present-1,y
        beq     passed
        print   FETCH(victim), FIELD_IN(targets_name - TARGETS_NAME_WIDTH), TARGETS_NAME_WIDTH, TAB(12)
        print   FETCH_X(effects_targeted), CALL(print_hundredths), TAB(19)
        lda     effects_distributed,x
        ldy     #10
        jsr     multiply
        print   FETCH_WORD(number), CALL(print_hundredths), "%", TAB(26), FETCH_X(effects_mode), NAME_IN(modes), NEW_LINE
passed: inx
        ldy     victim
        iny
        cpy     #TARGETS_SLOTS + 1
        bcc     next
        jmp     end_page
modes:  names   "aimed", "area", "aimed if fires"
.endproc

.proc   report_terrain
        page    "Terrain"
        print   TAB(11), "Foot Wheel Track Fire% View", NEW_LINE
        ldx     #0
next:   lda     terrain_present,x
        beq     passed
        stx     printed
        jsr     print_inline
        text    FIELD_IN(terrain_name), TERRAIN_NAME_WIDTH, TAB(13), FETCH_X(terrain_foot_cost), CALL(print_cost)
        text    TAB(18), FETCH_X(terrain_wheel_cost), CALL(print_cost), TAB(24), FETCH_X(terrain_track_cost)
        text    CALL(print_cost), TAB(29), FETCH_X(terrain_cover), DIGITS(3), TAB(36), BYTE_OF(terrain_view), NEW_LINE
        text    END_TEXT
passed: inx
        cpx     #TERRAIN_SLOTS
        bcc     next
        jmp     end_page
.endproc

; See rules.inc.
.proc   print_help
        load_ax help
        jmp     print_wrapped
help:   .byte   "Both sides order in secret. Then come RECON, direct fire, moves in random order, indirect fire and"
        .byte   " resupply. Orders stand until changed. Eliminate units and hold key hexes to score.", NEW_LINE
        .byte   "RETURN opens a unit's orders. There W sends the order to its whole formation, and L leaves that"
        .byte   " to the staff for a turn.", NEW_LINE
        .byte   "F fires at one enemy. CO fires only at an enemy who moves within range, and lets guns unlimber and"
        .byte   " troops dig in. At morale 0 a unit cannot fire, and surrenders to an enemy beside it.", NEW_LINE
        .byte   "IF shells a hex after movement, friends and all. It scatters over seven hexes unless a spotter of"
        .byte   " the same formation is near: steady, not a tank, and not firing.", NEW_LINE
        .byte   "Tanks and artillery use fuel and ammunition. Stack them with an HQ, and order RES.", END_TEXT
.endproc
