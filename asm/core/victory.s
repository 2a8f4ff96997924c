; Levels of victory by the lead in points, for a rule set that has the three settings for them.

.include "core/core.inc"

.ifdef settings_marginal_victory

LEVELS  = 3
.assert settings_major_victory = settings_marginal_victory + 2, error, "the levels must be words in a row"
.assert settings_decisive_victory = settings_major_victory + 2, error, "the levels must be words in a row"

.segment "SHELL"

; Sets `winner` and victory_level as the scores stand.
; Destroys: A, X, Y, number
.proc   judge_by_lead
        jsr     leading_side
        lda     number
        ora     number+1
        beq     draw
        ldy     #2 * LEVELS
next:   lda     number
        cmp     settings_marginal_victory-2,y
        lda     number+1
        sbc     settings_marginal_victory-1,y
        bcs     judged
        dey
        dey
        bne     next
draw:   ldx     #NOBODY
        ldy     #0
judged: stx     winner
        tya
        lsr
        sta     victory_level
        rts
.endproc

; Prints, after a blank row, the lead that each level needs.
; Destroys: A
.proc   print_leads
        jsr     print_inline
        text    NEW_LINE, "Lead for a marginal victory", FETCH_WORD(settings_marginal_victory), DIGITS(5), NEW_LINE
        text    TAB(11), "major", TAB(27), FETCH_WORD(settings_major_victory), DIGITS(5), NEW_LINE
        text    TAB(11), "decisive", TAB(27), FETCH_WORD(settings_decisive_victory), DIGITS(5), END_TEXT
        rts
.endproc

; See rules.inc.
.proc   print_level
        print   FETCH(victory_level), NAME_IN(levels)
        rts
levels: names   "a draw", "marginal victory", "major victory", "decisive victory"
.endproc

.endif
