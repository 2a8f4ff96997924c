; The reports on the scenario's own figures: its terrain, its fire and its counters.

.include "rules/squad/squad.inc"

.segment "COMBAT"

side_names:
        names   "Open side", "Road", "Hedge", "Wall", "Cliff"
.assert HEXSIDES_SLOTS = 5, error, "each kind of side needs its name"

; Shows what each terrain and each kind of side costs, and what it does to fire and sight.
; Destroys: everything
.proc   show_terrain
        page    "Terrain"
        print   TAB(14), "Cost  Fire,  Levels of", NEW_LINE, TAB(14), "in MF of 16  block floor", NEW_LINE
        jsr     page_body
        ldx     #0
side:   lda     hexsides_present,x
        beq     :+
        stx     printed
        print   NAME_IN(side_names), TAB(15), CALL(cost)
        print   TAB(20), FETCH_X(hexsides_cover), DIGITS(3), NEW_LINE
:       inx
        cpx     #HEXSIDES_SLOTS
        bcc     side
        print   "Uphill/stairs", TAB(14), "+", BYTE_AT(factors_climb_cost), NEW_LINE
        print   "Smoke", TAB(14), "+", BYTE_AT(factors_smoke_cost), TAB(20), FETCH(factors_into_smoke), DIGITS(3)
        print   FETCH(factors_smoke_height), DIGITS(7), NEW_LINE, NEW_LINE

        ldx     #1                      ; the first is off the board
terrain:
        lda     terrain_present,x
        beq     :+
        jsr     page_line
        bcs     done
        stx     printed
        print   FIELD_IN(terrain_name), TERRAIN_NAME_WIDTH, TAB(14), "+", BYTE_OF(terrain_cost), TAB(20)
        print   FETCH_X(terrain_cover), DIGITS(3), FETCH_X(terrain_obstacle), DIGITS(7)
        print   FETCH_X(terrain_floor), DIGITS(6), NEW_LINE
:       inx
        cpx     #TERRAIN_SLOTS
        bcc     terrain
        jmp     end_page

cost:   lda     hexsides_cost,x
        jne     print_byte
        print   "-"
done:   rts
.endproc

; The end of a row of the combat table.
.define FACTOR(address) TAB(35), FETCH(address), DIGITS(3), NEW_LINE

; Shows the figures of fire and of close combat.
; Destroys: everything
.proc   show_combat_table
        page    "Combat table"
        jsr     print_inline
        text    "Firepower that counts, of 16", NEW_LINE
        text    " On men who ran in the open", FACTOR(factors_running)
        text    " At the next hex", FACTOR(factors_point_blank)
        text    " From a higher level", FACTOR(factors_from_above)
        text    " Into smoke", FACTOR(factors_into_smoke)
        text    " Out of smoke", FACTOR(factors_out_of_smoke)
        text    " Beyond normal range", FACTOR(factors_long_range)
        text    " In area fire", FACTOR(factors_area_fire)
        text    " More, a point of leadership", FACTOR(factors_leader_fire)
        text    " For cover, see the terrain.", NEW_LINE, NEW_LINE
        text    "A point's chance to hit, in 256", FACTOR(factors_lethality)
        text    "The most men that a shot hits", FACTOR(factors_exposed_men)
        text    NEW_LINE, "A man in close combat, where 16 is usual", NEW_LINE
        text    " Broken", FACTOR(factors_broken_melee)
        text    " Berserk", FACTOR(factors_berserk_melee)
        text    " More, a point of leadership", FACTOR(factors_leader_melee)
        text    END_TEXT
        jmp     end_page
.endproc

; Shows the squads and weapons of both nations, a page each.
; Destroys: everything
.proc   show_counters
        ldx     #ATTACKER
        jsr     nation
        cmp     #KEY_ESCAPE
        bne     :+
        rts
:       ldx     #DEFENDER
nation: stx     unit
        page    CALL(print_own_nation), " counters"
        print   TAB(18), "Men Fire Range Morale", NEW_LINE
        ldy     #SQUAD_KINDS
        jsr     first_slot
squad:  lda     squads_present,x
        beq     :+
        ldy     squads_last,x
        lda     squads_first,x
        jsr     span
        stx     printed
        print   FIELD_IN(squads_name), SQUADS_NAME_WIDTH, TAB(18), FETCH_X(squads_men), DIGITS(3)
        print   FETCH_X(squads_firepower), DIGITS(5), FETCH_X(squads_range), DIGITS(5), " "
        print   FETCH_X(squads_morale), DIGITS(5), NEW_LINE
:       inx
        dec     foe
        bne     squad

        print   NEW_LINE, TAB(16), "Serve Fire Range Carry", NEW_LINE
        ldy     #WEAPON_KINDS
        jsr     first_slot
weapon: lda     weapons_present,x
        beq     :+
        ldy     weapons_last,x
        lda     weapons_first,x
        jsr     span
        print   FETCH_X(weapon_kinds), NAME_IN(weapon_names), TAB(18), FETCH_X(weapons_operators), DIGITS(3)
        print   FETCH_X(weapons_firepower), DIGITS(5), FETCH_X(weapons_range), DIGITS(5), " "
        print   FETCH_X(weapons_carriers), DIGITS(5), NEW_LINE
:       inx
        dec     foe
        bne     weapon

        print   NEW_LINE, TAB(16), "Leadership", TAB(33), "Morale", NEW_LINE
        ldy     #FIRST_LEADER
leader: tya
        pha
        ldx     unit
        jsr     print_id
        pla
        tay
        tax
        print   TAB(8), "LDR", TAB(18), FETCH_X(leaders_leadership - FIRST_LEADER), DIGITS(3), TAB(32)
        print   FETCH_X(leaders_morale - FIRST_LEADER), DIGITS(5), NEW_LINE
        iny
        cpy     #FIRST_LEADER + LEADERS_SLOTS
        bcc     leader
        jmp     end_page

print_own_nation:
        ldx     unit
        jmp     print_nation

        ; X = the nation's first slot in a table that has Y for each; `foe` counts them
first_slot:
        sty     foe
        ldx     unit
        jsr     nation_of
        ldy     foe
        jsr     multiply
        ldx     number
        rts

        ; Prints the numbers from A to Y.
span:   stx     hand
        sty     aim_x
        ldx     unit
        jsr     print_id
        print   "-", FETCH(aim_x), CALL(print_id), " "
        ldx     hand
        rts
.endproc
