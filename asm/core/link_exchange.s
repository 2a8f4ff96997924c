; Passing the game between two machines (docs/link.md, The protocol).
;
; Each repeats a header that says how far its game has got. The one that is behind asks for the other's, block by
; block, into the checkpoint. No step depends on an earlier frame, so either may fall silent or start again at any time.

.include "core/core.inc"
.include "core/link.inc"

BLOCK_BYTES     = 128
LINE_BLOCK      = 1             ; the game's blocks follow it
LAST_BLOCK      = LINE_BLOCK + (save_size + BLOCK_BYTES - 1) / BLOCK_BYTES
LAST_BYTES      = (save_size - 1) .mod BLOCK_BYTES + 1
CRC_BYTES       = 2
.assert CRC_BYTES <= CHECKPOINT_SLACK, error, "the last block's CRC is stored after it"

; On the line a byte has SHIFT added, which makes the commonest printable. If its low seven bits are then a control
; character, an A of either case, or ESCAPE and above, it is sent as ESCAPE and itself with FLIP. So no modem acts on it,
; even one that has lost its call and looks for AT.
SHIFT           = $22
ESCAPE          = FRAME_END - 1
FLIP            = $22
CR              = $0D
LF              = $0A

; In listens. The roles differ, so that two frames which have met do not meet again.
HOST_PATIENCE   = 2 * LISTENS_A_SECOND
CALLER_PATIENCE = 3 * LISTENS_A_SECOND
PROBE_AT        = LISTENS_A_SECOND / 2  ; with so many left, it asks whether the modem still has its call
DELAY_STEP      = LISTENS_A_SECOND / 4  ; see ask_soon
LEAST_DELAY     = 1

ARRIVAL_PITCH   = 40
ARRIVAL_TICKS   = 8

block           = target        ; where the block in hand lies
block_size      = count
listens_left    = count + 1
crc             = number
escaped         = operand       ; FLIP after an ESCAPE, and otherwise 0
received        = operand + 1   ; bytes of this frame, up to 255
has_line        = remainder     ; not 0 if the other player has sent one
last_byte       = remainder + 1
delay           = source        ; in listens: how long ask_soon last waited

mine            = row_text      ; the greeting; no prose is printed meanwhile
.assert GREETING_BYTES <= ROW_TEXT_SIZE, lderror, "the greeting is too long"
theirs          = hex_layers    ; the header that has come; nor is a hex drawn
.assert HEADER_BYTES <= MAX_LAYERS, error, "the header is too long"
my_wanted       = mine + Header::wanted
their_wanted    = theirs + Header::wanted

.segment "EXCHANGE_OVERLAY"

probe:  .byte   CR, "TA"                ; backwards. The other machine passes over it.
PROBE_SIZE      = * - probe

; Takes the greeting from the checkpoint, and talks until there is a game to play on. Never returns.
.proc   exchange_games
        jsr     exchange_open
        ldx     #GREETING_BYTES - 1
:       lda     checkpoint,x
        sta     mine,x
        dex
        bpl     :-
        stx     last_byte
        fall_into fetch_afresh
.endproc

; Asks for the first block. Never returns.
.proc   fetch_afresh
        lda     #LINE_BLOCK
        sta     my_wanted
        sta     delay
        .assert LEAST_DELAY = LINE_BLOCK, error, "it serves for both"
        fall_into hail
.endproc

; Sends the header alone, and listens. Never returns.
.proc   hail
        lda     #0
        fall_into reply
.endproc

; Sends the header with block A, and listens. Never returns.
.proc   reply
        jsr     send_frame
        ldx     #HOST_PATIENCE
        lda     link_role
        beq     :+
        ldx     #CALLER_PATIENCE
:       stx     listens_left
        fall_into listen
.endproc

; Gathers a frame, or a line from the modem. What follows a header goes where the wanted block belongs, and counts
; only if it proves to be that block. Never returns.
.proc   listen
        lda     my_wanted
        ldx     #<checkpoint
        ldy     #>checkpoint
        jsr     find_block
        inc     block_size
        inc     block_size
        .assert CRC_BYTES = 2, error, "they are counted in"
        lda     #0
        sta     received
plain:  sta     escaped
next:   jsr     read_key
        cmp     #KEY_ESCAPE
        jeq     leave_link
        jsr     exchange_receive
        bcc     heard
        dec     listens_left
        beq     hail
        ldx     listens_left
        cpx     #PROBE_AT
        bne     next
        ldx     #PROBE_SIZE - 1
:       lda     probe,x
        jsr     exchange_send
        dex
        bpl     :-
        always  bmi next

heard:  ldx     last_byte
        sta     last_byte
        cmp     #FRAME_END
        beq     frame_ended
        cmp     #' '
        bcc     line_ended
        cmp     #ESCAPE
        bne     :+
        lda     #FLIP
        always  bne plain
:       eor     escaped
        sec
        sbc     #SHIFT
        ldx     received
        cpx     #HEADER_BYTES
        bcs     body
        sta     theirs,x
        always  bcc stored
body:   pha
        txa
        sbc     #HEADER_BYTES
        tay
        pla
        cpy     block_size
        bcs     stored
        sta     (block),y
stored: jsr     add_to_crc
        inx
        beq     :+
        stx     received
:       lda     #0
        always  beq plain

        ; Only a modem ends a line with CR and LF. Whether that is NO CARRIER, RING or OK, it has no call.
line_ended:
        cmp     #LF
        bne     again
        cpx     #CR
        bne     again
        jsr     call_again
again:  jmp     listen

frame_ended:
        ldx     received
        cpx     #HEADER_BYTES + CRC_BYTES
        bcc     again
        lda     crc
        ora     crc+1
        beq     check_header
        cpx     #2 * HEADER_BYTES       ; was it a block that was damaged?
        bcc     again
        fall_into ask_soon
.endproc

; Asks for the wanted block after a silence, since it may be on its way, and would be lost while this machine sends.
; Each time the silence is another, so that no lag of the line can make frames meet again and again. It stays below
; the other machine's patience, whose header would begin it afresh. Never returns.
.proc   ask_soon
        lda     delay
        clc
        adc     #DELAY_STEP
        and     #HOST_PATIENCE - 1
        .assert HOST_PATIENCE & (HOST_PATIENCE - 1) = 0 && LEAST_DELAY .mod DELAY_STEP, error, "it wraps, but never to 0"
        sta     delay
        sta     listens_left
        jmp     listen
.endproc

; Refuses a machine that is not playing the other side of this game. It sends its own header first, so that the
; other player learns why too. Never returns.
.proc   check_header
        ldx     #Header::rules
next:   lda     theirs,x
        cmp     mine,x
        beq     :+
        cpx     #Header::state_version
        lda     #OTHER_SCENARIO
        adc     #0
        .assert OTHER_RELEASE = OTHER_SCENARIO + 1, error, "the carry chooses"
        always  bcc refuse_other
:       inx
        cpx     #Header::side
        bne     next

        ; A modem without a call may echo this machine's own frame.
        lda     theirs + Header::role
        cmp     link_role
        bne     :+
        jsr     call_again
        lda     #SAME_ROLE
        always  bne refuse_other

:       lda     theirs + Header::side
        ora     mine + Header::side
        bmi     compare_games           ; one has no game
        lda     theirs + Header::seed
        ldx     theirs + Header::seed + 1
        cmp     game_seed
        bne     other_battle
        cpx     game_seed+1
        bne     other_battle
        lda     theirs + Header::side
        cmp     link_side
        bne     compare_games
        lda     #SAME_SIDE
        always  bne refuse_other
other_battle:
        lda     #OTHER_BATTLE
refuse_other:
        pha
        jsr     hail_twice
        pla
        jmp     pass_game
.endproc

; Acts on a sound header. Never returns.
.proc   compare_games
        compare16 mine + Header::moment, theirs + Header::moment
        bcc     behind
        lda     mine + Header::offer
        beq     play_on                 ; the orders are due here, and there is no later game
        compare16 theirs + Header::moment, mine + Header::moment
        bcs     delivered
        print   ROW(STATUS_ROW), " Sending", FETCH(their_wanted)
        jsr     print_progress
        lda     their_wanted
        jmp     reply

delivered:
        lda     game_over
        beq     waiting
        lda     #0
        sta     link_sides
        lda     link_by_modem
        jne     use_modem
        jmp     resume_game

play_on:
        jsr     take_turn
        jmp     resume_game

behind: lda     theirs + Header::offer
        bne     fetch
waiting:
        print   ROW(STATUS_ROW), " The other player has the game.", NEW_LINE
        jmp     listen
.endproc

; Keeps the block that has come, if it is the one wanted, and asks for the next. Never returns.
.proc   fetch
        lda     theirs + Header::carried
        cmp     my_wanted
        jne     ask_soon
        ldx     #LEAST_DELAY
        stx     delay
        inc     my_wanted
        cmp     #<LAST_BLOCK
        beq     take_game
        cmp     #LINE_BLOCK
        bne     ask
        lda     checkpoint
        sta     has_line
        print   ROW(THEIR_LINE_ROW), " "
        ldx     #0
:       lda     checkpoint,x
        bmi     :+
        cmp     #' '
        bcc     :+
        jsr     print_character
        inx
        cpx     #LINE_MOST
        bcc     :-
:       jsr     new_line
ask:    print   ROW(STATUS_ROW), " Receiving", FETCH(my_wanted)
        jsr     print_progress
        jmp     hail
.endproc

; Goes on with the game in the checkpoint, unless its blocks were not all of one game. Never returns.
.proc   take_game
        set16   source, checkpoint
        set16   count, save_size
        load_ax checkpoint
        jsr     check_envelope
        jcs     fetch_afresh

        ; The passwords and what each side has yet to read come with it. From here on RESET leads to the new game.
        ldx     #<(game_state - password_low - 1)
:       lda     checkpoint + (password_low - saved_game),x
        sta     password_low,x
        dex
        bpl     :-
        lda     theirs + Header::side
        eor     #1
        sta     link_side
        jsr     shelter_checkpoint
        inc     checkpoint_sound
        lda     #IN_BATTLE
        sta     shell_stage

        lda     theirs + Header::moment + 1
        cmp     mine + Header::moment + 1
        beq     :+
        inc     link_new_turn
        sta     mine + Header::moment + 1
:       lda     theirs + Header::moment
        sta     mine + Header::moment
        jsr     take_turn
        lda     checkpoint + (game_over - saved_game)
        beq     :+
        lda     #0                      ; the other machine hangs up
        sta     link_sides
:       print   ROW(STATUS_ROW), " The game has come.", NEW_LINE
        lda     #ARRIVAL_PITCH
        ldx     #ARRIVAL_TICKS
        jsr     sound
        lda     has_line
        beq     :+
        jsr     end_page
:       jmp     resume_from_checkpoint
.endproc

; Leaves only the other side's orders to wait for the link, and says so twice. If neither frame arrives, the other
; machine still waits, which is all that it has to do.
; Destroys: as send_frame
.proc   take_turn
        lda     #2
        sec
        sbc     link_side
        sta     link_sides
        fall_into hail_twice
.endproc

; Destroys: as send_frame
.proc   hail_twice
        jsr     :+
:       lda     #0
        fall_into send_frame
.endproc

; Sends the header, with block A unless that is 0.
; Destroys: A, X, Y, block, block_size, crc
.proc   send_frame
        sta     mine + Header::carried
        ldx     #<saved_game
        ldy     #>saved_game
        cmp     #LINE_BLOCK
        bne     :+
        ldx     #<(mine + HEADER_BYTES)
        ldy     #>(mine + HEADER_BYTES)
:       jsr     find_block
        jsr     end_frame               ; and so any noise before this one
        ldx     #0
:       lda     mine,x
        jsr     send_counted
        inx
        cpx     #HEADER_BYTES
        bne     :-
        lda     mine + Header::carried
        beq     sent
        ldx     #0
:       txa
        tay
        lda     (block),y
        jsr     send_counted
        inx
        cpx     block_size
        bne     :-
sent:   lda     crc+1
        jsr     send_coded
        lda     crc
        jsr     send_coded
end_frame:
        lda     #FRAME_END
        jmp     exchange_send
.endproc

; Sends A, and adds it to the CRC.
; Destroys: A, Y
.proc   send_counted
        pha
        jsr     add_to_crc
        pla
        fall_into send_coded
.endproc

; Sends A in the line's code.
; Destroys: A, Y
.proc   send_coded
        clc
        adc     #SHIFT
        tay
        and     #$7F
        cmp     #' '
        bcc     special
        cmp     #ESCAPE
        bcs     special
        ora     #'a' - 'A'
        eor     #'a'
        beq     special
        tya
        always  bne send
special:
        lda     #ESCAPE
        jsr     exchange_send
        tya
        eor     #FLIP
send:   jmp     exchange_send
.endproc

; Adds A to the CRC, which is 0 after a sound frame and its own CRC.
; Destroys: A, Y
.proc   add_to_crc
        add_crc16 crc
        rts
.endproc

; Begins a frame's CRC, and finds its block. The line lies where the game's first block does.
; In:  A = the block; X (low) and Y (high) = the game
; Out: block, block_size
; Destroys: A, X, Y
.proc   find_block
        stx     block
        sty     block+1
        ldx     #$FF
        stx     crc
        stx     crc+1
        ldy     #LINE_SIZE
        tax
        dex
        beq     found
        bmi     found
        ldy     #BLOCK_BYTES
        cmp     #<LAST_BLOCK
        bcc     next
        ldy     #<LAST_BYTES
next:   dex
        beq     found
        lda     #BLOCK_BYTES
        add_a16 block
        jmp     next
found:  sty     block_size
        rts
.endproc

; Has the modem make the call again, with the same greeting. Returns only if the line is a cable.
; Destroys: A
.proc   call_again
        lda     link_by_modem
        bne     :+
        rts
:       pla
        pla
        ldx     #GREETING_BYTES - 1
:       lda     mine,x
        sta     checkpoint,x
        dex
        bpl     :-
        jmp     use_modem
.endproc

; Ends the status with the block that has been fetched, of how many.
; Destroys: A
.proc   print_progress
        print   " part", DIGITS(3), " of "
        lda     #<LAST_BLOCK
        jsr     print_byte
        jmp     new_line
.endproc
