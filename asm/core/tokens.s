; Spelling out the tokens that the build has put into this engine's strings (pipeline/toolchain/tokens.py).
; A token has bit 7 set, and stands for a pair, each of which is a character or another token.

.include "core/core.inc"
.include "tokens.inc"

.assert FIRST_TOKEN = $80, error, "a token is known by its sign"

.segment "ROW_BSS"

ROW_TEXT_SIZE   = TEXT_COLUMNS + LONGEST_TOKEN
row_text:       .res ROW_TEXT_SIZE ; what print_wrapped has spelt out, and not yet printed

.segment "TOKENS"

token_firsts:   .byte   TOKEN_FIRSTS
token_seconds:  .byte   TOKEN_SECONDS

; Prints A, which is a token or a character.
; Destroys: A, Y
.proc   print_token
        tay
        bmi     pair
        jmp     print_character
pair:   lda     token_seconds - FIRST_TOKEN,y
        pha
        lda     token_firsts - FIRST_TOKEN,y
        jsr     print_token
        pla
        jmp     print_token
.endproc

; Spells out the text at `source` into row_text, until that has more than a row, or the text's end.
; In and out: X = how many characters row_text has
; Destroys: A, Y, source
.proc   fill_row_text
        cpx     #TEXT_COLUMNS + 1
        bcs     done
        ldy     #0
        lda     (source),y
        sta     row_text,x
        beq     done
        cmp     #TEXT_GOES_ON           ; a scenario's text may lie in several pieces
        beq     leap
        inc16   source
        jsr     spell
        jmp     fill_row_text
leap:   jsr     follow_offset
        always  bcc fill_row_text

spell:  tay
        bmi     pair
        sta     row_text,x
        inx
done:   rts
pair:   lda     token_seconds - FIRST_TOKEN,y
        pha
        lda     token_firsts - FIRST_TOKEN,y
        jsr     spell
        pla
        jmp     spell
.endproc
