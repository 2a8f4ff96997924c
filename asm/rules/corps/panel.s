; The panel under the map.

.include "rules/corps/corps.inc"
.include "core/overlays.inc"

.segment "SCREENS"

; See rules.inc. A battalion's lesser figures take the place of the hints when the player moves the cursor onto it.
.proc   describe_hex
        lda     only_moved
        bne     :+
        jsr     print_status
:       lda     #PANEL_ROW + 1
        jsr     go_to_row
        jsr     describe_ground
        jsr     unit_here
        bpl     empty
        and     #<~OCCUPIED
        tax
        jsr     may_see_unit
        jeq     describe_unit
        jsr     describe_stranger
        jmp     :+

empty:  jsr     describe_objective
:       jsr     describe_effects
        fall_into print_hints
.endproc

; Fills the last row with the keys that matter away from a regiment.
; Destroys: A
.proc   print_hints
        bit     giving_orders
        jpl     print_watching_keys
next:   print   "SPACE: next"
        jmp     end_hints
.endproc

; Fills a row with hex_x, hex_y: its numbers, its names and who holds it.
; Destroys: A, X, Y, record
.proc   describe_ground
        jsr     print_hex_and_place
        jsr     print_ground
        jsr     find_record
        tax
        and     #HEX_FORT
        beq     :+
        print   " fort"
:       txa
        and     #HEX_MINEFIELD
        beq     :+
        txa
        and     #HEX_EXPOSED
        ora     mines_shown
        beq     :+
        print   " mines"
:       jsr     terrain_here
        beq     done
        print   " ("
        txa
        and     #HEX_OWNER
        beq     :+
        lda     #1
:       jsr     print_side
        print   ")"
done:   jmp     new_line
.endproc

; Fills a row with what the ground at hex_x, hex_y costs, and how well each arm attacks it.
; Destroys: A, X, Y, record
.proc   describe_effects
        jsr     find_terrain
        tax
        print   "Cost ", FETCH_X(terrain_non_mech_cost), CALL(print_cost), "/", FETCH_X(terrain_mech_cost), CALL(print_cost)
        jsr     terrain_row
        tya
        tax
        jsr     print_inline
        text    TAB(11), "Attack: tank ", BYTE_OF(terrain_attack_armour), " gun ", BYTE_OF(terrain_attack_artillery)
        text    " foot ", BYTE_OF(terrain_attack_infantry), NEW_LINE, END_TEXT
        rts
.endproc

; Fills a row with what anybody can see of unit X.
; Destroys: A, Y
.proc   describe_stranger
        jsr     print_unit
        jsr     is_routed
        bne     :+
        print   ", ROUTED"
:       jmp     new_line
.endproc

; Fills the last three rows with unit X, whose secrets may be shown.
; Destroys: A, X, Y, and all of the core's
.proc   describe_unit
        stx     unit
        print   CALL(print_unit), ", "
        lda     unit_regiment,x
        cpx     #FIRST_HQ
        tax
        bcc     battalion
        stx     printed
        print   FIELD_IN(formations_unit_type), FORMATIONS_UNIT_TYPE_WIDTH, ": moves itself", NEW_LINE, CALL(print_staff)
        jmp     print_hints

battalion:
        jsr     print_formation
        print   ": "
        jsr     is_regiment
        php
        bne     :+
        print   "not attached"
        jmp     figures
:       jsr     print_order
figures:
        ldx     unit
        jsr     print_inline
        text    NEW_LINE, "Strength ", FETCH_X(unit_strength), CALL(print_points), " Fit ", FETCH_X(unit_vigour)
        text    CALL(print_vigour), " Supply ", BYTE_OF(unit_supply), " ", CALL(print_condition), NEW_LINE, END_TEXT
        plp
        beq     details                 ; a loose asset takes no orders
        bit     giving_orders
        bpl     details
        lda     only_moved
        bne     details
        print   "RETURN: order  "
        jmp     print_hints::next

details:
        print   "Rating ", BYTE_OF(battalions_rating), " Exp ", BYTE_OF(battalions_experience)
        print   " Move ", BYTE_OF(battalions_movement)
        jsr     is_mechanised
        beq     :+
        print   "m"
:       lda     battalions_range,x
        beq     :+
        print   " Range ", BYTE_OF(battalions_range)
:       lda     unit_dug_in,x
        beq     :+
        print   " Dug ", BYTE_OF(unit_dug_in)
:       jmp     end_hints
.endproc

; Ends a row with the figures of formation X.
; Destroys: A
.proc   print_staff
        jsr     print_inline
        text    "Admin ", BYTE_OF(formations_admin), " Ldr ", BYTE_OF(formations_leadership)
        text    " Sup ", BYTE_OF(formations_supply), NEW_LINE, END_TEXT
        rts
.endproc

; Prints the worst that ails battalion X, or else what it carries.
; Destroys: A, Y
.proc   print_condition
        jsr     is_routed
        bne     :+
        print   "ROUTED"
        rts
:       lda     unit_line,x
        cmp     #UNTRACED
        bcs     well
        sta     printed
        ; An HQ that has yet to come has cut nobody off.
        jsr     division_of
        lda     unit_status + FIRST_HQ,y
        cmp     #DUE
        bne     :+
        print   "no HQ yet"
        rts
:       print   NAME_IN(lines)
done:   rts
well:   lda     battalions_equipment,x
        beq     done
        sta     printed
        print   FIELD_IN(equipment_name - EQUIPMENT_NAME_WIDTH), EQUIPMENT_NAME_WIDTH
        rts
lines:  names   "CUT OFF", "far from HQ"
.endproc

; Prints A sixteenths as whole strength points.
; Destroys: A
.proc   print_points
        jsr     whole_points
        jmp     print_byte
.endproc

; See guidance.inc.
.proc   explain_panel
        open_reference print_explanation
.endproc

        reference_segment

; Out and destroys: as print_wrapped
.proc   print_explanation
        load_ax words
        jmp     explain_with_objectives
words:  text    "Cost: to enter, on foot/mechanised. Attack: each arm against this ground; 7 is best.", NEW_LINE
        text    "Strength: men or vehicles. Fit: 7 is fresh. Supply: 99 is full; far from HQ half arrives, and CUT OFF"
        text    " none. Rating: weapons. Exp: experience. Move: points a turn; m is mechanised. Range: of its fire."
        text    " Dug: in, up to 4. An HQ sends Sup as far as its Admin allows; Ldr adds power.", NEW_LINE
        text    "A blue corner is half strength or less. A bar across is routed, unfit or out of supply. Two bars mark"
        text    " the regiment, and a ring its goal. An arrow beside a counter is an order to move, and a cross to attack.", END_TEXT
.endproc
