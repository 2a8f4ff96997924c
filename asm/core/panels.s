; Rows of the panel that several games have.

.include "core/core.inc"

.segment "PANELS"

; Ends a row with the lead in points: "Lead 40" or "Trail 40" for a side's player, and otherwise as "+40 German".
; Destroys: A, X, Y, number
.proc   print_lead
        jsr     leading_side
        lda     viewing_side
        cmp     #EVERYONE
        bcs     watched
        lda     number
        ora     number+1
        beq     :+
        txa
        eor     viewing_side
:       sta     printed
        print   NAME_IN(words), WORD_AT(number), NEW_LINE
        rts
watched:
        print   "+", WORD_AT(number), " "
        txa
        jsr     print_side
        jmp     new_line
words:  names   "Lead ", "Trail "
.endproc

; Fills a row with the keys of a player who gives no orders.
; Destroys: A
.proc   print_watching_keys
        print   "F: ", FETCH(game_over), NAME_IN(what_next), "   R: reports   ?: help", NEW_LINE
        rts
what_next:
        names   "play on", "result"
.endproc
