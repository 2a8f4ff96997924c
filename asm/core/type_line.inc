; Typing a line of text. Each overlay that needs this includes it, after defining `typed` and TYPED_MOST.

; Lets the player add to the text at `typed`, which ends with 0, on the row in hand. DELETE or the left arrow takes
; a character back. Spaces before the text are passed over: they may have been meant for the page before.
; Out: carry set if the player pressed ESC
; Destroys: A, X
.proc   type_line
show:   lda     #1
        sta     text_column
        ldx     #0
:       lda     typed,x
        beq     :+
        jsr     print_character
        inx
        always  bne :-
:       print   INVERTED, " ", PLAIN, " "
key:    jsr     wait_key
        cmp     #KEY_ESCAPE
        beq     done
        cmp     #KEY_RETURN
        beq     ended
        cmp     #KEY_DELETE
        beq     erase
        cmp     #KEY_LEFT
        beq     erase
        cmp     #' '
        bcc     key
        bne     :+
        cpx     #0
        beq     key
:       cpx     #TYPED_MOST
        bcs     key
        sta     typed,x
        inx
cut:    lda     #0
        sta     typed,x
        always  beq show

erase:  dex
        bpl     cut
        always  bmi show

ended:  inx
        stx     text_column
        jsr     new_line                ; which takes the cursor away
        clc
done:   rts
.endproc
