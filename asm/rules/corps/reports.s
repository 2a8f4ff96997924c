; The reports, and the summary under the result.

.include "rules/corps/corps.inc"
.include "core/overlays.inc"

.segment "REPORTS"

rules_reports:
        menu    1
        item    'R', report_regiments, "Regiments and their orders"
        item    'U', open_battalions, "Units: the battalions"
        item    'A', open_arrivals, "Arrivals to come"
        item    'O', report_objectives, "Objectives"
        item    'S', report_score, "Score and losses"
        item    'T', open_terrain, "Terrain"
        item    'B', show_news, "Battle news"
        end_menu

open_battalions:
        open_reference report_battalions
open_arrivals:
        open_reference report_arrivals
open_terrain:
        open_reference report_terrain

; Each report may destroy everything.
.proc   report_regiments
        page    "Regiments"
        jsr     print_regiment_heading
        jsr     page_body
        ldx     #0
next:   jsr     visible_regiment
        bcs     :+
        jsr     page_line
        bcs     done
        jsr     print_regiment_row
        jsr     new_line
:       inx
        cpx     #FORMATIONS
        bcc     next
        print   ROW(TEXT_ROWS - 2), "St strength F fit Su supply ! in contact"
        jmp     end_page
done:   rts
.endproc

; Destroys: A
.proc   print_regiment_heading
        print   "Name     St F Su Order", NEW_LINE
        rts
.endproc

; Prints regiment X in at most 37 characters: its strength, fitness, supply and order.
; Destroys: A, Y, and all of the core's
.proc   print_regiment_row
        jsr     muster
        lda     text_column
        pha
        txa
        jsr     print_formation
        pla
        clc
        adc     #FORMATIONS_ID_WIDTH
        jsr     tab_to
        print   FETCH(strength_left), DIGITS(3), " ", FETCH(mean_vigour), CALL(print_vigour), FETCH(mean_supply), DIGITS(3)
        lda     #' '
        ldy     in_touch
        beq     :+
        lda     #'!'
:       jsr     print_character
        jmp     print_order
.endproc

.export SCORE_SOURCES: absolute = SOURCE_MECHANISED + 1
source_names:
        objective_sources
        names   "Enemy foot lost", "Enemy mechanised lost"

; See rules.inc.
.proc   print_summary
        print   NEW_LINE, "Own strength lost"
        load_ax both_kinds
        jsr     print_tallies
        jmp     print_last_turn

both_kinds:
        txa
        asl
        asl
        tax
        lda     points_lost,x
        adc     points_lost+2,x
        sta     number
        lda     points_lost+1,x
        adc     points_lost+3,x
        sta     number+1
        rts
.endproc

        reference_segment

.proc   report_battalions
        page    "Battalions"
        print   TAB(17), "Hex   St Rt Ex Fit Sup", NEW_LINE
        jsr     page_body
        ldx     #0
next:   stx     formation
        jsr     may_see_formation
        bne     passed
        jsr     muster
        beq     passed
        jsr     print_members
        bcs     done
passed: ldx     formation
        inx
        cpx     #FORMATIONS
        bcc     next
        jmp     end_page
done:   rts
.endproc

; Prints a heading for `formation`, which is also in X, and a row for each of its battalions.
; Out: carry set if the player has had enough
; Destroys: A, X, Y, hex_x, hex_y
.proc   print_members
        jsr     page_line
        bcs     report_battalions::done
        stx     printed
        jsr     print_inline
        text    INVERTED, CALL(print_formation), " ", FETCH(formation), FIELD_IN(formations_unit_type)
        text    FORMATIONS_UNIT_TYPE_WIDTH, TAB(18), CALL(print_staff), END_TEXT

        ldx     #0
member: lda     unit_status,x
        bpl     other
        lda     unit_regiment,x
        cmp     formation
        bne     other
        jsr     page_line
        bcs     done
        jsr     unit_to_hex
        jsr     print_inline
        text    " ", CALL(print_unit), TAB(17), CALL(print_hex), TAB(23), FETCH_X(unit_strength), CALL(print_strength)
        text    FETCH_X(battalions_rating), DIGITS(3), FETCH_X(battalions_experience), DIGITS(3)
        text    TAB(34), FETCH_X(unit_vigour), CALL(print_vigour), FETCH_X(unit_supply), DIGITS(4), END_TEXT
        jsr     is_routed
        bne     :+
        print   "R"
:       jsr     new_line
other:  inx
        cpx     #BATTALIONS
        bcc     member
        clc
done:   rts
.endproc

.proc   report_arrivals
LIST_ROW = 3                            ; the first under the headings
        page    "Arrivals to come"
        print   "Turn Unit           Of       At", NEW_LINE
        jsr     page_body
        lda     turn
        sta     order                   ; the turn that is being listed
each_turn:
        ldx     #0
next:   lda     unit_status,x
        cmp     #DUE
        bne     passed
        jsr     may_see_unit
        bne     passed
        lda     battalions_arrival,x
        cpx     #FIRST_HQ
        bcc     :+
        ldy     unit_regiment,x
        lda     formations_arrival,y
:       cmp     order
        bne     passed
        jsr     page_line
        bcs     done
        jsr     unit_to_hex
        jsr     print_inline
        text    FETCH(order), DIGITS(3), "  ", CALL(print_unit), TAB(20), FETCH_X(unit_regiment), CALL(print_formation)
        text    TAB(29), CALL(print_place), NEW_LINE, END_TEXT
passed: inx
        cpx     #UNITS
        bcc     next
        lda     order
        inc     order
        cmp     settings_last_turn
        bcc     each_turn
        lda     text_row
        cmp     #LIST_ROW
        bne     :+
        print   "None is known."        ; an event may yet release some
:       jmp     end_page
done:   rts
.endproc

.proc   report_terrain
        page    "Terrain"
        print   TAB(13), "Cost", TAB(24), "Attack, of 7", NEW_LINE, TAB(11), "Foot Mech   Tank Gun Foot", NEW_LINE
        jsr     page_body
        ldx     #0
next:   lda     terrain_present,x
        beq     passed
        jsr     page_line
        bcs     done
        stx     printed
        jsr     print_inline
        text    FIELD_IN(terrain_name), TERRAIN_NAME_WIDTH, TAB(12), FETCH_X(terrain_non_mech_cost), CALL(cost)
        text    TAB(17), FETCH_X(terrain_mech_cost), CALL(cost), END_TEXT
        cpx     #TERRAIN_CODE_ROAD
        beq     :+                      ; a road has no effect on a fight
        jsr     print_inline
        text    TAB(25), BYTE_OF(terrain_attack_armour), TAB(29), BYTE_OF(terrain_attack_artillery)
        text    TAB(34), BYTE_OF(terrain_attack_infantry), END_TEXT
:       jsr     new_line
passed: inx
        cpx     #TERRAIN_SLOTS
        bcc     next
        jmp     end_page
done:   rts

        ; Prints cost A of row X. A fort, a town and a river add to the ground's, and of those only a river can bar the way.
cost:   cpx     #TERRAIN_CODE_FORT
        beq     added
        cpx     #TERRAIN_CODE_TOWN
        beq     added
        cpx     #TERRAIN_CODE_RIVER
        bne     plain
        cmp     #0
        bne     added
plain:  jmp     print_cost
added:  pha
        lda     #'+'
        jsr     print_character
        pla
        jmp     print_byte
.endproc

.segment "HELP_OVERLAY"

; See rules.inc.
.proc   print_help
        load_ax help
        jmp     print_wrapped
help:   text    "You order regiments; their battalions find the way and fight. An order stands until you change it."
        text    " Hold objectives and destroy the enemy to score.", NEW_LINE
        text    "MOVE only marches. PROBE, ASSAULT and EXPLOIT also attack all in the"
        text    " way: lightly, in earnest, or to break through. SUPPORT joins another regiment's order.", NEW_LINE
        text    "DEFEND digs in. DELAY trades ground for lives. WITHDRAW falls back on the HQ. RESERVE waits there,"
        text    " and then moves and hits harder. REST restores fitness.", NEW_LINE
        text    "FIRE POINTS are your aircraft and ships. Give them to regiments, or they are unused.", NEW_LINE
        text    "Point an attack at an enemy for a forecast. Attack with several battalions, tanks and guns together,"
        text    " by day. Keep a road to the HQ.", END_TEXT
.endproc
