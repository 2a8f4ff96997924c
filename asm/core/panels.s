; Rows of the panel that several games have.

.include "core/core.inc"

.segment "PANELS"

; Ends a row with both scores, the first ranged right in a width of A.
; Destroys: A, X, number
.proc   print_scores
        pha
        ldx     #0
        jsr     load_score
        copy16  printed, number
        pla
        jsr     print_digits
        inx
        jsr     load_score
        print   ":", WORD_AT(number), NEW_LINE
        rts
.endproc

; Fills a row with the keys of a player who gives no orders.
; Destroys: A
.proc   print_watching_keys
        print   "F: play on   R: reports   ?: help", NEW_LINE
        rts
.endproc
