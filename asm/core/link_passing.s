; Making the game ready to pass: the link's screen, the player's line, and the frames' header. Also why it cannot.

.include "core/core.inc"
.include "core/envelope.inc"
.include "core/link.inc"

LINE_ROW        = 4
ADVICE_ROW      = 18

typed           = checkpoint + HEADER_BYTES
TYPED_MOST      = LINE_MOST

.segment "PASSING_OVERLAY"

.include "core/type_line.inc"

; Puts the greeting in the checkpoint, and goes on to the line. Never returns.
; In: A as for pass_game
.proc   prepare_passing
        cmp     #REFUSED
        jcs     explain_refusal
        lda     #0
        sta     checkpoint_sound
        ldx     #GREETING_BYTES - 1
:       sta     checkpoint,x
        dex
        bpl     :-
        jsr     name_game
        page    "Link"
        lda     shell_stage
        cmp     #IN_BATTLE
        jne     no_game
        print   ROW(0), INVERTED, " Link", TAB(15), CALL(print_turn), NEW_LINE
        print   ROW(2), " You have the ", FETCH(link_side), SIDE_NAME, " side."
        jsr     describe_game
        jsr     seal_game
        lda     game_over
        beq     :+
        print   ROW(ADVICE_ROW), " The battle is over. You both get the", NEW_LINE, " result once the game has passed, or"
        print   NEW_LINE, " when you end the link."
:       print   ROW(TEXT_ROWS - 1), INVERTED, " ESC: to the menu, where you can save", NEW_LINE
        jmp     ready

no_game:
        lda     #NOBODY
        sta     checkpoint + Header::side
        centre_cursor
        print   ROW(TEXT_ROWS - 1), INVERTED, " ESC: back", NEW_LINE

ready:  lda     checkpoint + Header::offer
        beq     connect
        print   ROW(LINE_ROW), " Type a line to go with the game, or", NEW_LINE, " only RETURN:", NEW_LINE
        jsr     type_line
        jcs     leave_link
        print   ROW(LINE_ROW), NEW_LINE, " Your line:", NEW_LINE
connect:
        print   ROW(THEIR_LINE_ROW - 1), " The other player's line:", ROW(STATUS_ROW), " Waiting for the other machine."
        lda     link_online
        cmp     link_by_modem
        jcc     use_modem
        jmp     use_line
.endproc

; Fills in what two machines must have in common, and the role.
; Destroys: A, X
.proc   name_game
        lda     link_role
        sta     checkpoint + Header::role
        lda     #RULES_NUMBER
        sta     checkpoint + Header::rules
        ldx     #3
:       lda     scenario_rules_crc,x
        sta     checkpoint + Header::rules_crc,x
        dex
        bpl     :-
        lda     #STATE_VERSION
        sta     checkpoint + Header::state_version
        lda     #LINK_VERSION
        sta     checkpoint + Header::link_version
        rts
.endproc

; Fills in which battle this is, how far it has got, and whether it is the other machine's to take. All of that follows
; from the state, so it holds after RESET and in a game that has been saved and loaded.
; Destroys: A, X
.proc   describe_game
        copy16  checkpoint + Header::seed, game_seed
        lda     link_side
        sta     checkpoint + Header::side
        eor     ordering_side
        ora     game_over
        sta     checkpoint + Header::offer
        lda     #$FF
        ldx     game_over
        bne     over
        jsr     stage_of_turn
        tax
        inx
        lda     turn
        jmp     :+
over:   tax
:       stx     checkpoint + Header::moment
        sta     checkpoint + Header::moment + 1
        rts
.endproc

; Gives the game the length and the checksum of a saved one, by which the other machine checks the whole. Where the
; cursor was is the player's own secret.
; Destroys: A, X, Y, and what sum_block does
.proc   seal_game
        set16   saved_cursor, 0
        set16   saved_game + ENVELOPE_LENGTH, save_size
        set16   source, saved_game
        jsr     sum_block
        copy16  saved_game + ENVELOPE_SUMS, number
        rts
.endproc

; Says why, from A, and leaves the link for the menu. Never returns.
.proc   explain_refusal
        pha
        page    "Link"
        print   "The other machine is refused.", ROW(4)
        pla
        asl
        tay
        lda     reasons,y
        ldx     reasons+1,y
        jsr     print_wrapped
        jsr     end_page
        jmp     leave_link

reasons:
        .addr   scenario, release, battle, side, role
scenario:
        text    "It has another scenario, or other variations of this one.", END_TEXT
release:
        text    "Its game is from another release.", END_TEXT
battle: text    "It has another battle, with a different seed. To take this one, its player must quit, and then call.", END_TEXT
side:   text    "You have both chosen the same side.", END_TEXT
role:   text    "One of you must host, and the other call.", END_TEXT
.endproc
