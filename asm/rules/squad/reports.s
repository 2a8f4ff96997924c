; The reports on the battle as it stands, and the summary at its end (docs/squad.md, Starting; Winning).

.include "rules/squad/squad.inc"

LIST_ROW        = 2             ; the first under a page's heading

.segment "REPORTS"

rules_reports:
        menu    1
        item    'U', show_own, "Units"
        item    'E', show_enemy, "Enemy units that are known"
        item    'O', show_goal, "Objectives"
        item    'S', report_score, "Score and losses"
        item    'T', show_terrain, "Terrain"
        item    'C', show_combat_table, "Combat table"
        item    'K', show_counters, "Kinds of squad and weapon"
        item    'B', show_news, "Battle news"
        end_menu

; Each of these lists units, until the player leaves.
; Destroys: everything
.proc   show_own
        page    "Units"
        load_ax is_own
        jmp     list_units
.endproc

.proc   show_enemy
        page    "Enemy units that are known"
        load_ax is_known_enemy
        jmp     list_units

is_known_enemy:
        jsr     is_own
        jne     is_seen
        lda     #1
        rts
.endproc

.proc   show_squads_here
        page    "Squads in ", CALL(print_hex)
        load_ax is_seen_here
        fall_into list_units
.endproc

; The rest of those: the units in play for which the routine at A, X returns with the Z flag set.
.proc   list_units
        sta     test+1
        stx     test+2
        ldx     #ATTACKER
next:   lda     unit_men,x
        beq     passed
test:   jsr     list_units
        bne     passed
        jsr     page_line
        bcs     done
        jsr     print_status
passed: next_of_side next
        cpx     #UNITS + DEFENDER
        ldx     #DEFENDER
        bcc     next
        jmp     end_list
done:   rts
.endproc

; Ends a page that lists things, and says so if it has listed none.
; Destroys: A
.proc   end_list
        lda     text_row
        cmp     #LIST_ROW
        bne     :+
        print   "There is nothing to list."
:       jmp     end_page
.endproc

; Tells where the goal is, and what wins.
; Destroys: everything
.proc   show_goal
        page    "Objectives"
        jsr     print_terms
        print   "If he does not, the defender wins.", NEW_LINE, NEW_LINE
        print   "Lead in points for a", NEW_LINE
        print   "   major victory", TAB(19), FETCH(TERM(settings_major_victory)), DIGITS(4), NEW_LINE
        print   "   decisive victory", FETCH(TERM(settings_decisive_victory)), DIGITS(4)
        jmp     end_page
.endproc

; Prints what the battle is called, and its terms.
; Destroys: A, X, Y
.proc   print_terms
        lda     designed
        beq     named
        print   "Your own scenario"
        jmp     :+
named:  lda     TERM(forces_nation) + ATTACKER
        .assert NATIONS = 3, error, "the nation is tripled"
        asl
        adc     TERM(forces_nation) + ATTACKER
        adc     TERM(forces_nation) + DEFENDER
        sta     printed
        print   FIELD_IN(battles_name), BATTLES_NAME_WIDTH
:       print   NEW_LINE, NEW_LINE
        ldx     #ATTACKER
side:   txa
        jsr     print_side
        print   TAB(9), CALL(print_nation), TAB(19)
        txa
        jsr     print_area
        jsr     new_line
        inx
        cpx     #2
        bcc     side
        print   "Goal", TAB(19)
        txa
        jsr     print_area
        print   NEW_LINE, NEW_LINE
        fall_into print_margin
.endproc

; Prints two rows on what the attacker needs.
; Destroys: A
.proc   print_margin
        print   "After turn ", BYTE_AT(TERM(settings_turns)), " the attacker must lead", NEW_LINE
        print   "by ", BYTE_AT(TERM(settings_margin)), " or more men in the goal.", NEW_LINE
        rts
.endproc

; See rules.inc.
.proc   print_summary
        print   NEW_LINE, TAB(FIRST_TALLY)
        ldx     #ATTACKER
        jsr     print_nation
        inx
        print   TAB(SECOND_TALLY), CALL(print_nation), NEW_LINE
        ldy     #KIA
fate:   tya
        lsr
        sta     printed
        sty     fate_in_hand+1
        print   NAME_IN(fates)
        load_ax fallen
        jsr     print_tallies
        ldy     fate_in_hand+1
        iny
        iny
        cpy     #FATES
        bcc     fate
        lda     game_over
        bne     ended
        jsr     print_margin
        print   "Hidden enemies are not counted."
        rts

        ; A person whose leader was hit has seen the rest of the battle go by without a stop.
ended:  ldx     #DEFENDER
side:   lda     players,x
        bne     :+
        lda     leaderless,x
        beq     :+
        print   CALL(print_nation), " command lost with leader 35.", NEW_LINE
:       dex
        bpl     side
        rts

fallen: txa
fate_in_hand:
        ora     #0
        tax
        lda     fallen_low,x
        sta     number
        lda     fallen_high,x
        sta     number+1
        rts

fates:  names   "Killed (KIA)", "Wounded (WIA)", "Fled (MIA)"
.endproc

; See rules.inc.
.proc   print_level
        print   FETCH(victory_level), NAME_IN(levels), " victory"
        rts
levels: names   "", "marginal", "major", "decisive"
.endproc
