; The screens before a battle and beside it: the briefing, who plays, the seed, the level, sound and pace.

.include "core/core.inc"
.include "core/link.inc"

OPTIONS_ROW = 5
FORTUNE_ROW = 18
HINT_ROW    = 22
LEVELS      = 3

.segment "BSS"

chosen_seed:    .res 2

.segment "SHELL"

setup_menu:
        menu    1
        item    'B', begin_new_battle, "Begin the battle"
.if !ON_TAPE
        continue_menu seed_menu

varied_menu:
        menu    1
        item    'B', begin_new_battle, "Begin the battle"
        item    'V', choose_variations, "Variations"
        continue_menu seed_menu

seed_menu:
        menu    1
.endif
        item    'N', type_seed, "Seed of the dice: ", WORD_AT(chosen_seed)
        item    'D', change_level, "Level: ", FETCH(chosen_level), NAME_IN(difficulty_names)
        continue_menu shared_menu

options_menu:
        menu    1
        item    'B', resume_game, "Back to the battle"
        item    'S', save_game, "Save the game"
        item    'Q', quit, "Quit this battle"
        continue_menu shared_menu

shared_menu:
        menu    1
        item    'L', load_game, "Load a saved game"
        item    '1', change_first, CALL(print_first)
        item    '2', change_second, CALL(print_second)
        item    'O', change_sound, "Sound: ", FETCH(sound_on), NAME_IN(switch_names)
        item    'P', change_pace, "Pace: ", FETCH(pace), NAME_IN(pace_names)
        item    'T', show_briefing, "The briefing"
.ifdef CHECKED                  ; sim's host makes this a MENU_END, to play beside a tape
disk_gate:
        continue_menu disk_items
disk_items:
        menu    1
.endif
.if !ON_TAPE
        item    'A', change_autosave, "Autosave: ", FETCH(autosave_on), NAME_IN(switch_names)
        item    'H', show_hall, "Hall of Valor"
.endif
.if HAS_LINK
        continue_menu link_item
.else
        end_menu
.endif

switch_names:   names   "off", "on"
pace_names:     names   "fast", "normal", "slow"
player_names:   names   "human", "computer"
difficulty_names:
        names   "normal", "easy", "hard"

; Offers a new battle, or a saved one. Never returns.
.proc   setup_game
        ldx     #$FF
        txs
        .assert NOBODY = $FF, error, "X is taken for NOBODY"
        stx     viewing_side            ; so that no side's briefing is shown
        jsr     forget_passwords
        copy16  chosen_seed, key_timer
        lda     #0
  .if ::HAS_LINK
        sta     link_sides
  .endif
again:  pha
        jsr     title_page
        jsr     chosen_fortune
        jsr     print_fortune
        print   ROW(HINT_ROW), " On the map, ? tells how to play.", ROW(OPTIONS_ROW)
        pla
        tay
  .if !::ON_TAPE
        load_ax varied_menu
        bit     variations_stamp
        bmi     offer
  .endif
        load_ax setup_menu
offer:  jsr     run_menu
        lda     menu_index
        jmp     again
.endproc

; Offers what may be changed in the middle of a battle, and goes back to it. Never returns.
.proc   game_options
        lda     #0
again:  pha
        jsr     title_page
        lda     fortune
        jsr     print_fortune
        print   ROW(TEXT_ROWS - 2), " ", CALL(print_turn), NEW_LINE, " Seed ", WORD_AT(game_seed), ROW(OPTIONS_ROW)
        pla
        tay
        load_ax options_menu
        jsr     run_menu
        lda     menu_index
        bcc     again
        jmp     resume_game
.endproc

; Begins a page with the scenario's name, and goes to the row for its menu.
; Destroys: A, X, Y
.proc   title_page
        page    CALL(print_title)
        jsr     print_space
        lda     #PROSE_SUBTITLE
        jsr     print_prose
        print   NEW_LINE, " "
        lda     #PROSE_VARIATION
        jsr     print_prose
  .if !::ON_TAPE
        load_ax variation_label
        jsr     print_wrapped
  .endif
        lda     #OPTIONS_ROW
        jmp     go_to_row
.endproc

; Destroys: A
.proc   print_title
        lda     #PROSE_TITLE
        jmp     print_prose
.endproc

; Starts the battle. Never returns.
.proc   begin_new_battle
        jsr     more_setup
        lda     chosen_seed
        ldx     chosen_seed+1
        jsr     begin_battle
        jsr     chosen_fortune
        sta     fortune
        jmp     resume_game
.endproc

; The level is that of the first side if the computer has that alone, and otherwise of the second. Easy favours its enemy.
; Out: A and the Z flag = what `fortune` would be
; Destroys: X
.proc   chosen_fortune
        lda     chosen_level            ; as it stands, for the second side
        beq     done
        ldx     players+1
        cpx     players
        bcs     :+
        eor     #1 ^ 2                  ; easy and hard change places
:       tax
done:   rts
.endproc

; Says what a `fortune` of A does. The Z flag must follow it.
; Destroys: A, X
.proc   print_fortune
        beq     done
        tax
        dex
        print   ROW(FORTUNE_ROW), " ", '0' + SECOND_ROLLS / 10, '0' + SECOND_ROLLS .mod 10
        print   "% of combat dice are rolled twice:", NEW_LINE, " the "
        txa
        jsr     print_side
        print   " side gets the better."
        .assert SECOND_ROLLS >= 10 && SECOND_ROLLS < 100, error, "it is printed as two digits"
done:   rts
.endproc

; Goes on to the next level.
; Destroys: X
.proc   change_level
        ldx     chosen_level
        inx
        cpx     #LEVELS
        bcc     :+
        ldx     #0
:       stx     chosen_level
        rts
.endproc

; Destroys: everything
.proc   type_seed
        print   ROW(FORTUNE_ROW), "The same seed and the same orders give", NEW_LINE, "the same battle.", NEW_LINE
        print   NEW_LINE, "Seed, up to 65535: "
        jsr     ask_number
        bcs     :+
        copy16  chosen_seed, number
:       lda     #0                      ; light "Begin" next
        sta     menu_index
        rts
.endproc

; Leaves the battle, once the player has confirmed it.
; Destroys: A, X, Y
.proc   quit
        print   ROW(FORTUNE_ROW), "Quit, and lose what is not saved?", NEW_LINE
        ldy     #NO
        jsr     confirm
        jcc     leave_battle
        lda     #0
        sta     menu_index
        rts
.endproc

; Each of these prints who plays a side.
; Destroys: A, X
.proc   print_first
        ldx     #0
        always  beq print_player
.endproc

.proc   print_second
        ldx     #1
        fall_into print_player
.endproc

.proc   print_player
        txa
        jsr     print_side
        print   " side: ", FETCH_X(players), NAME_IN(player_names)
        rts
.endproc

; Each of these turns one preference over. Another player would see a side's secrets, so that needs the passwords.
; Destroys: what unlock_both does
.proc   change_first
        lda     #<(players - preferences)
        always  bpl change_player
.endproc

.proc   change_second
        lda     #<(players + 1 - preferences)
        fall_into change_player
.endproc

.proc   change_player
        pha
        jsr     unlock_both
        pla
        bcs     switch_left
        tax
        lda     #CHANGED_HANDS          ; which a new battle forgets, with the news
        ora     news_unread
        sta     news_unread
        always  bne change_switch
.endproc

.proc   change_sound
        ldx     #<(sound_on - preferences)
        fall_into change_switch
.endproc

.proc   change_switch
        lda     preferences,x
        eor     #1
        sta     preferences,x
::switch_left := *
        rts
.endproc

; Goes on to the next pace.
; Destroys: X
.proc   change_pace
        ldx     pace
        dex
        bpl     :+
        ldx     #PACES - 1
:       stx     pace
        rts
.endproc
