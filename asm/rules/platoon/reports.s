; The reports, and the help. Each routine destroys everything.

.include "rules/platoon/platoon.inc"
.include "core/overlays.inc"

side            = computer_zp
kind            = computer_zp + 1       ; a type, a turn of arrival, or a carrier
alive           = computer_zp + 2
shaky           = computer_zp + 3
lost            = computer_zp + 4
assert_within lost, 1, computer_zp, COMPUTER_ZP_SIZE

.segment "REPORTS"

rules_reports:
        menu    1
        item    'U', report_strength, "Units"
        item    'A', report_arrivals, "Arrivals to come"
        item    'O', report_objectives, "Objectives"
        item    'S', report_score, "Score and losses"
        item    'T', open_terrain, "Terrain"
        item    'C', open_results, "Combat table"
        item    'B', show_news, "Battle news"
        end_menu

open_terrain:
        open_reference report_terrain
open_results:
        open_reference report_results

; Each side's units by type. Of a side in fog, only the losses.
.proc   report_strength
        ldx     #0
next_side:
        stx     side
        page    FETCH(side), SIDE_NAME, " units"
        print   TAB(10), "Points Left Disrupted Lost", NEW_LINE
        jsr     page_body
        lda     side
        jsr     is_open
        beq     :+
        print   " In fog, only losses are known.", NEW_LINE
:       ldx     #1
next:   stx     kind
        jsr     count_type
        lda     side
        jsr     is_open
        beq     :+
        lda     #0
        sta     alive
:       lda     alive
        ora     lost
        beq     passed
        jsr     page_line
        bcs     done
        ldx     kind
        print   " ", FETCH(kind), FIELD_IN(type_name), TYPES_NAME_WIDTH, TAB(13), FETCH_X(type_points), DIGITS(3)
        lda     side
        jsr     is_open
        bne     :+
        print   FETCH(alive), DIGITS(5), TAB(26), FETCH(shaky), DIGITS(5)
:       print   TAB(31), FETCH(lost), DIGITS(5), NEW_LINE
passed: ldx     kind
        inx
        cpx     #TYPES_SLOTS + 1
        bcc     next
        jsr     end_page
        cmp     #KEY_ESCAPE
        beq     done
        ldx     side
        inx
        cpx     #2
        jcc     next_side
done:   rts
.endproc

; Counts the units of `side` and type `kind` into alive, shaky and lost.
.proc   count_type
        lda     #0
        sta     alive
        sta     shaky
        sta     lost
        ldx     units_used
next:   dex
        bmi     report_strength::done
        lda     units_type,x
        cmp     kind
        bne     next
        lda     unit_side,x
        cmp     side
        bne     next
        lda     unit_status,x
        cmp     #RIDING
        bcs     :+
        inc     lost
        always  bne next
:       inc     alive
        lda     unit_flags,x
        bpl     next
        inc     shaky
        always  bne next
.endproc

.proc   report_objectives
        page    "Objectives"
        print   TAB(13), "Hex  Points Held by", NEW_LINE
        ldx     #0
next:   jsr     objective_to_hex
        beq     passed
        stx     printed
        jsr     print_inline
        text    " ", FIELD_IN(objectives_name), OBJECTIVES_NAME_WIDTH, TAB(13), CALL(print_hex), TAB(19)
        text    FETCH_X(objectives_points), DIGITS(5), " ", FETCH_X(objective_holder), SIDE_NAME, NEW_LINE, END_TEXT
passed: inx
        cpx     #OBJECTIVES_SLOTS
        bcc     next
        jmp     end_page
.endproc

; See rules.inc. What a side has lost is in its enemy's score.
.proc   print_summary
        print   NEW_LINE, "Only ", FETCH(settings_judged_side), SIDE_NAME, " objectives score."
        rts
.endproc

; The units that have yet to enter, but for those of a side in fog.
.proc   report_arrivals
        page    "Arrivals to come"
        print   "Turn  Unit        Company    Hex", NEW_LINE
        jsr     page_body
        ldx     #0
next:   lda     unit_status,x
        cmp     #DUE
        bne     passed
        lda     unit_side,x
        jsr     is_open
        bne     passed
        ldy     units_company,x
        lda     company_arrival,y
        cmp     #NEVER
        beq     passed
        sta     kind
        jsr     page_line
        bcs     done
        jsr     unit_to_hex
        jsr     print_inline
        text    FETCH(kind), DIGITS(4), "  ", CALL(print_type), TAB(18), FETCH_X(units_company)
        text    CALL(print_company), TAB(29), CALL(print_hex), NEW_LINE, END_TEXT
        ; Its passenger comes with it.
        lda     unit_cargo,x
        beq     passed
        jsr     page_line
        bcs     done
        stx     kind
        lda     unit_cargo,x
        tax
        dex                             ; unit_cargo counts from 1
        print   TAB(7), "with ", CALL(print_type), NEW_LINE
        ldx     kind
passed: inx
        cpx     units_used
        bcc     next
        jmp     end_page
done:   rts
.endproc

.segment "HELP_OVERLAY"

; See rules.inc.
.proc   print_help
        load_ax words
        jmp     print_wrapped
words:  text    "Each side in turn has six phases. Prep fire: a unit that fires cannot move. Movement: it stops "
        text    "beside an enemy. The enemy's defensive fire. Offensive fire: halved after moving. Assault. "
        text    "Mechanised: vehicles that held their fire move again.", NEW_LINE
        text    "After each order the next unit is in hand. H takes its whole stack, and P passes. T points towards the "
        text    "last move's hex, 1 to 6 step north to north-west and go, and L goes and unloads.", NEW_LINE
        text    "Disrupt by fire, and then assault.", END_TEXT
.endproc

.segment "REPORTS"

; See guidance.inc. It begins with all that is in the cursor's hex.
.proc   explain_panel
        jsr     cursor_to_hex
        jsr     describe_ground
        jsr     new_line
        open_reference print_explanation
.endproc

        reference_segment

.proc   report_terrain
        page    "Terrain"
        print   TAB(12), "Cost Trucks Cover Height", NEW_LINE
        ldx     #1
next:   lda     terrain_present,x
        beq     passed
        stx     kind
        jsr     print_inline
        text    " ", FETCH_X(terrain_symbol), CALL(print_character), " ", FETCH(kind), FIELD_IN(terrain_name)
        text    TERRAIN_NAME_WIDTH, TAB(12), FETCH_X(terrain_cost), CALL(print_cost), TAB(17)
        text    FETCH_X(terrain_truck_cost), CALL(print_cost), TAB(24), BYTE_OF(terrain_cover), TAB(30)
        text    BYTE_OF(terrain_obstacle), NEW_LINE, END_TEXT
passed: inx
        cpx     #TERRAIN_SLOTS
        bcc     next
        print   NEW_LINE, "A road costs ", BYTE_AT(factors_road_cost), ". Above a height of 1,", NEW_LINE
        print   "terrain blocks sight on level ground."
        jmp     end_page
.endproc

.proc   report_results
        page    "Combat table"
        print   " Odds", TAB(27), "Chances, in %", NEW_LINE
        lda     #ONE_TO_FOUR
        sta     column
next:   print   " ", FETCH(column), CALL(print_column), CALL(print_chances)
        inc     column
        lda     column
        cmp     #RESULTS_SLOTS
        bcc     next
        print   NEW_LINE, "D disrupted, M and loses morale,", NEW_LINE, "X destroyed"
        jmp     end_page
.endproc

; Out and destroys: as print_wrapped
.proc   print_explanation
        load_ax words
        jmp     print_wrapped
words:  text    "That is the hex, with its height after h. On the panel, + means that there is more.", NEW_LINE
        text    "H12/6 is strength 12 against armour, out to 6 hexes, and S the same against the rest. Fire is doubled "
        text    "in the nearest third of its range, and halved in the last. As is strength in an assault, Df defence "
        text    "(a: armour), Mv movement points, Mr morale, and Pt what the enemy scores for it. N 1/2 is the first "
        text    "of two here.", NEW_LINE
        text    "Sight is the furthest that any unit sees. Smoke and air are the missions left. Cost is the points to "
        text    "enter. Cover lowers the odds by so many columns.", NEW_LINE
        text    "3:1 -3 = 1:1 is the odds, their shift by cover and height, and the result; ! marks the lowest. D, M "
        text    "and X are the chances in 100 to disrupt, to cost morale too, and to destroy.", NEW_LINE
        text    "On a counter, bands mean disrupted, a corner morale lost, a bar that it has fired or used its points, "
        text    "a line below a stack, and a pennant an objective.", END_TEXT
.endproc
