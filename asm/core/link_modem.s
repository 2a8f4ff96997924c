; Working a Hayes modem: hanging up, dialling and answering. It must give its results in words.

.include "core/core.inc"
.include "core/link.inc"

CR              = $0D
ANSWER_MOST     = TEXT_COLUMNS - 2

; In quarters of a second
GUARD_TIME      = 5             ; of silence before and after +++, which wants 4
ANSWER_TIME     = 8
CONNECT_TIME    = 240
REDIAL_TIME     = 40
MOST_CALLS      = 10            ; before the player is asked

; What the modem may say, by its place in first_letters
SAYS_OK         = 0
SAYS_RING       = 1
SAYS_CONNECT    = 2             ; the rest are failures

quarters_left   = count
listens_left    = count + 1

.segment "MODEM_OVERLAY"

modem_answer:   .res    ANSWER_MOST + 1
calls_left:     .res    1

first_letters:  .byte   "ORCNBE"        ; OK, RING, CONNECT, NO CARRIER and the like, BUSY, ERROR
ANSWERS         = * - first_letters
second_letters: .byte   "KIOOUR"
        assert_length second_letters, ANSWERS

; Each command ends with 0. One to a line, since some WiFi modems take no more.
modem_commands:
escape:         .byte   "+++", 0
end_command:    .byte   CR, 0
hang_up:        .byte   "ATH", CR, 0
in_words:       .byte   "ATV1", CR, 0
wait_for_ata:   .byte   "ATS0=0", CR, 0  ; when Zimodem answers by itself, it may go on taking commands
attention:      .byte   "AT", CR, 0
pick_up:        .byte   "ATA", CR, 0
dial_by_tone:   .byte   "ATDT", 0

; Sends a command, and then passes over all that comes for some quarters of a second.
.macro  tell_modem command, quarters
        ldx     #command - modem_commands
  .ifblank quarters
        jsr     send_command
  .else
        lda     #quarters
        jsr     send_and_wait
  .endif
.endmacro

; Hangs up. Unless the link has been ended, it then gets a new call, and goes on to the line. Never returns.
.proc   work_modem
        jsr     modem_open
        lda     #0
        sta     link_online
        print   ROW(STATUS_ROW), " Clearing the line...", NEW_LINE, NEW_LINE
again:  lda     #GUARD_TIME
        jsr     wait_quarters
        tell_modem escape, GUARD_TIME
        tell_modem end_command, 1
        tell_modem wait_for_ata, 1      ; first, so that no call which it has answered is left
        tell_modem hang_up, 4
        lda     link_sides
        bne     :+
        lda     shell_stage
        cmp     #IN_BATTLE
        jeq     resume_game
        jmp     setup_game

:       tell_modem in_words, 1
        tell_modem attention
        lda     #ANSWER_TIME
        jsr     begin_waiting
:       jsr     hear_answer
        bcs     no_modem
        .assert SAYS_OK = 0, error, "it is known by the Z flag"
        txa
        bne     :-
        lda     link_role
        beq     await_call
        jmp     make_call

        ; It may yet: one that is hanging up can be deaf for many seconds.
no_modem:
        print   ROW(STATUS_ROW), " The modem does not answer. Check its", NEW_LINE, " cable, and its speed."
        jmp     again
.endproc

; Answers the first ring, unless the modem does so by itself all the same. Never returns.
.proc   await_call
        print   ROW(STATUS_ROW), " Waiting for a call.", NEW_LINE, NEW_LINE
wait:   lda     #CONNECT_TIME
        jsr     begin_waiting
        jsr     hear_answer
        bcs     wait
        cpx     #SAYS_CONNECT
        beq     connected
        cpx     #SAYS_RING
        bne     wait
        print   ROW(STATUS_ROW), " Answering...", NEW_LINE
        tell_modem pick_up
        jsr     await_carrier
        bne     await_call
        fall_into connected
.endproc

; Never returns.
.proc   connected
        inc     link_online
        print   ROW(STATUS_ROW), " Connected, and waiting.", NEW_LINE, NEW_LINE
        jmp     use_line
.endproc

; Dials until the host answers, which it does not while its player gives orders. Never returns.
.proc   make_call
        lda     #MOST_CALLS
        sta     calls_left
again:  print   ROW(STATUS_ROW), " Calling "
        lda     #<link_number
        ldy     #>link_number
        jsr     print_text
        print   NEW_LINE, NEW_LINE
        tell_modem dial_by_tone
        ldx     #0
:       lda     link_number,x
        beq     :+
        jsr     modem_send
        inx
        always  bne :-
:       tell_modem end_command
        jsr     await_carrier
        beq     connected

        ; Any character stops a modem that is still trying. Show what it has said.
        tell_modem end_command
        print   ROW(STATUS_ROW), " "
        lda     #<modem_answer
        ldy     #>modem_answer
        jsr     print_text
        jsr     new_line
        dec     calls_left
        beq     ask
        print   " No connection. It will call again."
        lda     #REDIAL_TIME
        jsr     wait_quarters
        jmp     again

ask:    print   " No connection. Any key calls again."
        jsr     wait_key
        cmp     #KEY_ESCAPE
        jne     make_call
        jmp     leave_link
.endproc

; Out: the Z flag set if the modem connects; otherwise `modem_answer` is what it said, if anything
; Destroys: A, X, Y
.proc   await_carrier
        lda     #CONNECT_TIME
        jsr     begin_waiting
:       jsr     hear_answer
        bcs     silent
        cpx     #SAYS_CONNECT
        bcc     :-
        rts
silent: lda     #0
        sta     modem_answer
        lda     #1
        rts
.endproc

; Sends the command at X in modem_commands.
; Destroys: A, X
.proc   send_command
        lda     modem_commands,x
        beq     done
        jsr     modem_send
        inx
        always  bne send_command
done:   rts
.endproc

; The same, and then as wait_quarters.
.proc   send_and_wait
        pha
        jsr     send_command
        pla
        fall_into wait_quarters
.endproc

; Passes over all that comes, for A quarters of a second.
; Destroys: A, X, Y
.proc   wait_quarters
        jsr     begin_waiting
:       jsr     hear_answer
        bcc     :-
        rts
.endproc

; Gives hear_answer A quarters of a second of silence, in all.
; Destroys: A
.proc   begin_waiting
        sta     quarters_left
        lda     #LISTENS_A_SECOND / 4
        sta     listens_left
        rts
.endproc

; Waits for a line that is one of the modem's answers. The end of a frame counts as CONNECT, which may have been lost.
; It does not return if the player presses ESC.
; Out: carry set if the time is up; otherwise X = what it says, and `modem_answer`
; Destroys: A, Y
.proc   hear_answer
line:   ldy     #0
        sty     modem_answer+1
next:   lda     #0
        sta     modem_answer,y
        tya
        pha
        jsr     read_key
        tax
        pla
        tay
        cpx     #KEY_ESCAPE
        beq     leave
        jsr     modem_receive
        bcc     heard
        dec     listens_left
        bne     next
        ldx     quarters_left
        dex
        beq     done
        txa
        jsr     begin_waiting
        jmp     next

heard:  and     #$7F
        ldx     #SAYS_CONNECT
        cmp     #FRAME_END
        beq     known
        cmp     #' '
        bcc     ended
        cpy     #ANSWER_MOST
        bcs     next
        sta     modem_answer,y
        iny
        always  bne next

ended:  ldx     #ANSWERS - 1
:       lda     modem_answer
        cmp     first_letters,x
        bne     :+
        lda     modem_answer+1
        cmp     second_letters,x
        beq     known
:       dex
        bpl     :--
        always  bmi line
known:  clc
done:   rts

leave:  tell_modem end_command          ; which stops it dialling
        jmp     leave_link
.endproc
