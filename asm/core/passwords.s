; A password for each side of a game by mail. It guards the hand-over screen, and the choice of who plays.
; Only a 16-bit CRC of it is kept, and the game itself is saved in the clear: it deters peeking, no more.
; A disk reads the questions over the cells, which are then lost until rebuild_map.

.include "core/core.inc"
.include "core/link.inc"

ASKING_ROW      = TEXT_ROWS - 5

.segment "PASSWORDS"

; Leaves both sides without a password.
; Destroys: A
.proc   forget_passwords
        lda     #0
        .repeat 2, index
        sta     password_low + index
        sta     password_high + index
        .endrepeat
        rts
.endproc

; Asks for the password of each side that has one.
; Out: carry set if one was not given, or if a side's player is at the other end of a link
; Destroys: X, and what unlock_side does
.proc   unlock_both
  .if ::HAS_LINK
        ldx     link_sides
        cpx     #1
        bcs     done
  .endif
        ldx     #0
        jsr     unlock_side
        inx
        bcc     unlock_side
done:   rts
.endproc

; Asks for the password of side X, if it has one.
; Out: carry set if it was not given
; Destroys: A, Y, number, and what read_questions does
.proc   unlock_side
        lda     password_low,x
        clc
        beq     done
  .if !::ON_TAPE
        jsr     read_questions
        bcs     done
  .endif
        jmp     check_password
done:   rts
.endproc

; Lets side X choose a new password, once it has given the old one. An empty one is none.
; Out: carry set if nothing was changed
; Destroys: operand, and what unlock_side does
.proc   change_password
  .if !::ON_TAPE
        jsr     read_questions
        bcs     unlock_side::done
  .endif
        jmp     choose_password
.endproc

.if !ON_TAPE

; Reads the rest of this file from the disk.
; Out: carry set if that fails, and the player has been told why
; Destroys: what bring_in does, but X
.proc   read_questions
        txa
        pha
        bring_in "PASSWORDS_OVERLAY"
        bcc     :+
        jsr     tell_disk_fault
        sec
:       pla
        tax
        rts
.endproc

; Tells the player of the STORAGE result A, at the foot of the page.
; Destroys: A
.proc   tell_disk_fault
        sta     printed
        print   ROW(ASKING_ROW), " ", NAME_IN(storage_faults)
        jmp     end_page
.endproc

.segment "PASSWORDS_OVERLAY"

.endif

; As unlock_side, for a side that has a password.
.proc   check_password
        txa
        pha
        print   ROW(ASKING_ROW), " "
        pla
        jsr     print_side
        jsr     ask_password
        bcs     done
        cmp     password_low,x
        bne     wrong
        tya
        cmp     password_high,x
        bne     wrong
        clc
done:   rts
.endproc

; Says that a password was wrong.
; Out: carry set
; Destroys: A
.proc   wrong
        print   " That does not match."
        jsr     end_page
        sec
        rts
.endproc

; See change_password.
.proc   choose_password
        lda     password_low,x
        beq     :+
        jsr     check_password
        bcs     done
:       print   ROW(ASKING_ROW), " New"
        jsr     ask_password
        bcs     done
        sta     operand
        sty     operand+1
        print   " Repeat the"
        jsr     ask_password
        bcs     done
        cmp     operand
        bne     wrong
        cpy     operand+1
        bne     wrong
        sta     password_low,x
        tya
        sta     password_high,x
        clc
done:   rts
.endproc

; Ends the question that the row has begun, and reads a password without showing it. DELETE, or any other key
; that is not a character, starts it again.
; Out: carry set if the player pressed ESC; otherwise A and Y = its check, and A is 0 only if it is empty
; Destroys: number
.proc   ask_password
        print   " password: "
        lda     text_column
        sta     start+1
start:  lda     #0
        sta     text_column
        lda     #0
        sta     number
        sta     number+1
        lda     #TEXT_COLUMNS
        jsr     tab_to
        lda     start+1
        sta     text_column
next:   jsr     wait_key
::took_password_key := *
        cmp     #KEY_ESCAPE
        beq     done
        cmp     #KEY_RETURN
        beq     ended
        cmp     #KEY_DELETE
        beq     start
        cmp     #' '
        bcc     start
        add_crc16 number
        print   "*"
        jmp     next

ended:  ldy     text_column
        jsr     new_line
        lda     #0
        cpy     start+1
        beq     :+
        lda     number
        bne     :+
        lda     #1
:       ldy     number+1
        clc
done:   rts
.endproc
