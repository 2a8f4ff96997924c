; Live play: its settings, and the way into each of its overlays. The cells are lost until the battle is resumed.

.include "core/core.inc"
.include "core/link.inc"

.segment "PARTS"

link_sides:     .byte   0       ; a bit for each side whose orders must wait for the link; 0 without one
link_side:      .byte   0       ; that of the player here
link_role:      .byte   HOST
link_speed:     .byte   FIRST_SPEED
link_port:      .byte   0
link_by_modem:  .byte   0
link_online:    .byte   0       ; not 0 while the modem is thought to have a call
link_new_turn:  .byte   0       ; 1 from the arrival of a later turn until it is resumed, so that it is autosaved
link_number:    .res    NUMBER_MOST + 1, 0

; The end of the set-up's menu, and of the game's.
link_item:
        menu    1
.ifdef CHECKED                  ; sim has it only once its host has fitted a port, and made this a MENU_LINK
link_gate:
        end_menu
        .addr   * + 2
.endif
        item    'K', open_link_menu, "Link: play live"
        end_menu

; Destroys: everything
.proc   open_link_menu
        load_block_of "LINK_MENU_OVERLAY"
        jsr     read_or_leave
        jmp     link_menu
.endproc

; Offers the game to the other machine, and waits until it is this one's to play on. Never returns.
; In: A = bits of link_sides; or, to say so instead, why the other machine is REFUSED
.proc   pass_game
        pha
        jsr     open_text
        load_block_of "PASSING_OVERLAY"
        jsr     read_or_leave
        pla
        jmp     prepare_passing
.endproc

; Makes or answers the call; or, if the link has been ended, hangs up. Never returns.
.proc   use_modem
        load_block_of "MODEM_OVERLAY"
        jsr     read_or_leave
        jmp     work_modem
.endproc

; Talks to the other machine. Never returns.
.proc   use_line
        load_block_of "EXCHANGE_OVERLAY"
        jsr     read_or_leave
        jmp     exchange_games
.endproc

; As bring_in, for the overlay at block A. If that fails it says why, and does not return.
.proc   read_or_leave
        jsr     load_overlay
        bcs     :+
        rts
:       jsr     tell_disk_fault
        fall_into leave_link
.endproc

; Goes to the game's menu, where it can be saved, or without a game to the set-up. Never returns.
.proc   leave_link
        ldx     #$FF
        txs
        lda     shell_stage
        cmp     #IN_BATTLE
        jeq     game_options
        jmp     setup_game
.endproc
