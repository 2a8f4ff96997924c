; From the title to the result: the loop that every game runs.

.include "core/core.inc"
.include "core/envelope.inc"
.include "core/link.inc"

; How far things have got, for RESET
UNCHECKED       = 0
NO_BATTLE       = 1
IN_BATTLE       = 2

STATE_IN_CHECKPOINT = checkpoint + SAVE_STATE_OFFSET
RESULT_PITCH    = 36
RESULT_TICKS    = 12

.segment "BSS"

stage:          .res 1
shell_stage     = stage         ; the web page needs a name that no other file has
checkpoint_sound: .res 1        ; not 0 while the checkpoint, and not the game itself, is the state to trust

.segment "SHELL"

fault_names:
        names   "is not of this game", "is from another release", "is damaged", "is for another rule set"
        names   "is of another scenario"

.segment "START_UP"

; See machine.inc.
.proc   start_game
        ldx     #$FF
        txs
        lda     #UNCHECKED
        sta     stage
        sta     key_timer
        sta     key_timer+1
        ldx     #<(halt_wanted - status_block)
:       sta     status_block,x
        dex
        bpl     :-
        ldx     #SAVE_STATE_OFFSET - 1
:       sta     saved_game,x
        dex
        bpl     :-
        .assert UNCHECKED = 0 && HUMAN = 0, error, "the loops above store zeros"
        .assert COMPUTER = 1 && PACE_NORMAL = 1, error, "the defaults are set by counting"
        inc     players+1
        inc     sound_on
        inc     pace
        dec     viewing_side            ; to NOBODY
  .ifdef ::CHECKED
        lda     host_autosaves
        sta     autosave_on
  .endif

        jsr     check_scenario
        bcs     bad_scenario
        jsr     check_art
        bcs     bad_art
  .if !::ON_TAPE
        jsr     note_disk
  .endif
        jsr     prepare_scenario
        inc     stage

        print   ROW(PANEL_ROW + 1)
        lda     #PROSE_SUBTITLE
        jsr     print_centred
        print   ROW(TEXT_ROWS - 1), TAB(13), "Press any key"
        jsr     wait_key
        jsr     show_briefing
        jmp     setup_game

bad_scenario:
        pha
        page    "Cannot start"
        pla
        sta     printed
        print   "The scenario ", NAME_IN(fault_names), "."
        jmp     give_up
bad_art:
        page    "Cannot start"
        print   "The art is damaged."
give_up:
        print   NEW_LINE, NEW_LINE, "Load the game again. If that fails too,", NEW_LINE, "make a new copy of it."
:       jsr     wait_key
        jmp     :-
.endproc

; Prints string A of the prose in the middle of the row.
; Destroys: A, X, Y
.proc   print_centred
        tax
        jsr     find_prose
:       lda     (text_operand),y
        beq     :+
        iny
        cpy     #TEXT_COLUMNS
        bcc     :-
:       tya
        eor     #$FF
        sec
        adc     #TEXT_COLUMNS
        lsr
        sta     text_column
        txa
        jmp     print_prose
.endproc

; Out: carry set if this engine cannot play the scenario, and then A = one of the FAULT numbers
; Destroys: X, Y, and what check_envelope does
.proc   check_scenario
        set16   source, scenario_data
        set16   count, SCENARIO_CAPACITY
        load_ax expected
        jsr     check_envelope
        bcs     done
        lda     #FAULT_RULES
        ldx     scenario_rules
        cpx     #RULES_NUMBER
        bne     faulty
        ldx     #3
:       lda     scenario_layout,x
        cmp     layout,x
        bne     other_layout
        dex
        bpl     :-
        clc
done:   rts
other_layout:
        lda     #FAULT_VERSION
faulty: sec
        rts

expected:
        .dword  SCENARIO_MAGIC
        .byte   SCENARIO_FORMAT
layout: .dword  LAYOUT_HASH
.endproc

.segment "SHELL"

; See machine.inc.
.proc   restart_game
        ldx     #$FF
        txs
        inx
        stx     map_shown
        stx     waiting_for_key
  .if !::ON_TAPE
        jsr     refuse_if_half_varied
  .endif
        lda     stage
        jeq     start_game
        cmp     #IN_BATTLE
        bne     leave_battle
        lda     checkpoint_sound
        beq     resume_game
        jsr     recover_checkpoint
        fall_into resume_from_checkpoint
.endproc

; Makes the checkpoint the game in progress, and plays on. Never returns.
.proc   resume_from_checkpoint
        jsr     shelter_checkpoint
        lda     #1
        sta     checkpoint_sound
        lda     #IN_BATTLE
        sta     stage
        set16   source, STATE_IN_CHECKPOINT
        set16   target, game_state
        jsr     copy_state
        jmp     resume_game
.endproc

; Gives up the battle in progress, for the set-up screen. Never returns.
.proc   leave_battle
        lda     #NO_BATTLE
        sta     stage
        jmp     setup_game
.endproc

; Makes a battle ready on turn 0.
; In:  A, X = its seed
; Destroys: everything
.proc   begin_battle
        pha
        txa
        pha
        set16   target, game_state
        set16   count, save_size - SAVE_STATE_OFFSET
        jsr     clear_block
        pla
        sta     game_seed+1
        pla
        sta     game_seed
        jsr     seed_dice
        lda     #NOBODY
        sta     winner
        sta     viewing_side
        centre_cursor
        jsr     new_game
        jsr     forget_news             ; setting up is no news
        jmp     rebuild_map
.endproc

; Plays the game in memory on from where it stands, for whoever `players` now names. Never returns.
.proc   resume_game
        ldx     #$FF
        txs
        jsr     keep_checkpoint
        jsr     replay_events
  .if !::ON_TAPE
        lda     turn
    .if ::HAS_LINK
        lsr     link_new_turn
        adc     #0
    .endif
        sta     turn_resumed
  .endif
        lda     #IN_BATTLE
        sta     stage
        sta     halt_wanted             ; an observed game begins halted
        ldx     #NOBODY
        lda     players
        bne     :+
        lda     players+1
        beq     found
        ldx     #0
        always  beq found
:       ldx     #1
        lda     players+1
        beq     found
        ldx     #EVERYONE
found:  jsr     change_viewer
        fall_into game_loop
.endproc

; Takes orders and plays on, until the battle ends. Never returns.
.proc   game_loop
        jsr     keep_checkpoint
        lda     game_over
        jne     show_result
        jsr     show_unread_events
        ldx     ordering_side
        bmi     automatic
        lda     players,x
        bne     automatic
  .if !::ON_TAPE
        jsr     autosave
  .endif
        cpx     viewing_side
        beq     :+
        jsr     hand_over
        jsr     show_unread_events
:       jsr     begin_orders
        jsr     show_unread_news
        sec
        always  bcs at_the_keys

automatic:
        lda     viewing_side
        cmp     #EVERYONE
        bne     play
        jsr     poll_halt
        beq     play
        clc
at_the_keys:
        jsr     command_loop
play:   jsr     hide_cursor
        jsr     open_map
        jsr     game_step
        jmp     game_loop
.endproc

; Has the side whose orders are due give them, unless it is a person's, and plays on.
; Destroys: everything
.proc   game_step
        ldx     ordering_side
        bmi     ordered
        lda     players,x
  .ifdef ::CHECKED                      ; only a playtest has the random player
        cmp     #RANDOM
        bne     :+
        jsr     random_orders
        jmp     ordered
:
  .endif
        cmp     #COMPUTER
        bne     ordered
        jsr     computer_orders
ordered:
        jmp     advance_game
.endproc

; Keeps the state as the one to which RESET returns.
; Destroys: A, X, Y, source, target, count
.proc   keep_checkpoint
        lda     #0
        sta     checkpoint_sound
        set16   source, game_state
        set16   target, STATE_IN_CHECKPOINT
        jsr     copy_state
        jsr     shelter_checkpoint
        inc     checkpoint_sound
        rts
.endproc

; Copies a state block from `source` to `target`.
; Destroys: A, X, Y, source, target, count
.proc   copy_state
        set16   count, save_size - SAVE_STATE_OFFSET
        jmp     copy_block
.endproc

; Out: the Z flag set if the screen may show the secrets of side A
; Destroys: A
.proc   may_see
        cmp     viewing_side
        beq     :+
        lda     viewing_side
        cmp     #EVERYONE
:       rts
.endproc

; If two people are playing, hides what either may not see, so that they can watch together.
; Destroys: everything
.proc   show_to_both
        lda     players
        ora     players+1
        bne     done
        ldx     #NOBODY
        cpx     viewing_side
        beq     done
        jsr     change_viewer
        jmp     open_map
done:   rts
.endproc

; Hides the map until the person whose orders are due is at the keys.
; Destroys: everything
.proc   hand_over
        ldx     #NOBODY
        jsr     change_viewer
  .if ::HAS_LINK
        ldx     ordering_side
        inx
        txa
        and     link_sides
        jne     pass_game
  .endif
again:  page    CALL(print_turn)
        print   ROW(8), "  The ", FETCH(ordering_side), SIDE_NAME, " player is next.", ROW(12)
        load_ax hand_over_menu
        ldy     #0
        jsr     choose
        bcs     again
        ldx     ordering_side
        lsr
        jcs     game_options
        beq     unlock
        jsr     change_password
        jmp     :+
unlock: jsr     unlock_side
:       bcs     again
        fall_into change_viewer
.endproc

; Makes X the viewing side. The map must then be drawn again.
; Destroys: everything
.proc   change_viewer
        stx     viewing_side
        lda     #0
        sta     map_shown
        sta     cursor_shown
        jsr     brief_viewer
        jmp     rebuild_map
.endproc

hand_over_menu:
        menu    1
        item    'B', 0, "Begin: the other has looked away"
        item    'G', 1, "Game: save it, to send or resume"
        item    'P', 2, "Password: set one, and begin"
        end_menu

; Shows who has won, and lets the players look over the field. Never returns.
.proc   show_result
  .if ::HAS_LINK
        lda     link_sides
        jne     pass_game
  .endif
        ldx     #EVERYONE
        jsr     change_viewer
        lda     #RESULT_PITCH
        ldx     #RESULT_TICKS
        jsr     sound
        jsr     show_events
        lda     #EXTRA_CLOSING
        jsr     show_extra_text
  .if !::ON_TAPE
        lda     players
        cmp     players+1
        beq     again
        jsr     show_hall
        jsr     rebuild_map
  .endif
again:  page    "The battle is over", TAB(28), "Seed ", WORD_AT(game_seed)
        jsr     print_score
        print   ROW(TEXT_ROWS - 3)
        load_ax afterwards
        ldy     #0
        jsr     run_menu
        jmp     again

reports:
        jsr     show_reports
        lda     map_shown               ; an item of news has been chosen
        bne     look
        rts
look:   clc
        jmp     command_loop

afterwards:
        menu    1
        item    'M', look, "Look over the map"
        item    'R', reports, "Reports"
        item    'N', leave_battle, "New battle"
        end_menu
.endproc
