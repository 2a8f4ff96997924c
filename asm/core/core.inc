; All that the core offers a rule set, and asks of one. docs/engine.md is the guide, and each routine's own
; header the reference. A core file is linked only if the engine uses one of its names.

.list off                       ; or it would be most of every listing

.include "scenario.inc"
.include "core/machine.inc"
.include "core/macros.inc"
.include "core/text.inc"
.include "core/hexes.inc"
.include "core/rules.inc"
.include "core/news.inc"
.include "core/scenario_events.inc"
.include "core/guidance.inc"

; ---- state.s

; Reserves a part of the state block, and its room in the checkpoint.
.macro  state   name, size
        .pushseg
        .global name
        .segment "STATE"
name:   .res    size
        .segment "CHECKPOINT"
        .res    size
        .popseg
.endmacro

NOBODY          = $FF           ; as ordering_side, winner or viewing_side
EVERYONE        = 2             ; as viewing_side

HUMAN           = 0             ; in `players`
COMPUTER        = 1
PASSIVE         = 2
RANDOM          = 3

PACE_FAST       = 0             ; no pauses, and the view stays where it is
PACE_NORMAL     = 1
PACE_SLOW       = 2
PACES           = 3

RULES_PREFERENCES_SIZE = 5
CHANGED_HANDS   = $04           ; in news_unread: a side has been given to another player during this battle

.global save_rules, save_state_version, save_rules_crc, preferences, game_state
.global players, saved_cursor, sound_on, pace, password_low, password_high, rules_preferences
.global game_seed, generator, turn, ordering_side, game_over, winner, victory_level, score_low, score_high
.global fortune, chosen_level, autosave_on
.global status_block, map_shown, view_x, view_y, cursor_x, cursor_y, cursor_shown, mines_shown
.global viewing_side, waiting_for_key, giving_orders, quiet, halt_wanted

; ---- events.s: what a playtest hears of. Each event also carries hex_x and hex_y.

EVENT_TURN      = 0             ; X = the turn that has ended. The sim machine notes it.
EVENT_ORDER     = 1             ; X = who got it, Y = what it was, in the rule set's own numbers
EVENT_DICE      = 2             ; X = the die's faces (0 for 256), Y = the roll, from 0. The core notes it.
EVENT_FIGHT     = 3             ; X = the attacking side, Y = the losses of both together
EVENT_LOSS      = 4             ; X = the unit that lost, Y = how much
EVENT_HELD      = 5             ; X = the side that holds an objective as a turn ends, Y = its slot
EVENT_MOVE      = 6             ; X = the unit that has moved to the hex
EVENT_ATTACK    = 7             ; X = a unit or another cause that may harm unit Y, before that is rolled for
EVENT_UNIT      = 8             ; X = a unit, Y = what locate_unit now says of it. The sim machine notes it.
EVENT_FIRED     = 9             ; X = the slot of one of the scenario's events, Y = the turn for which it fires, plus 1
EVENT_OWN       = 10            ; the first kind that is a rule set's own

X_PLUS_256      = $80           ; with a kind, for a rule set that has more than 256 units
Y_PLUS_256      = $40

UNIT_LOST       = 0             ; in place of a strength
UNIT_AWAY       = $FF           ; yet to come, gone off the map, or no unit at all

.global note_event

; A line that only serves an event, and so is in no image: `for_events ldy #0`.
.macro  for_events line
  .ifdef ::CHECKED
        line
  .endif
.endmacro

; Notes an event with the arguments in X and Y. Destroys A.
.macro  event   kind
        for_events lda #kind
        for_events jsr note_event
.endmacro

; ---- math.s, fractions.s, choice_value.s, dice.s, fortune.s, blocks.s, score.s, victory.s

.global multiply, scale, divide, divide_by_byte, number_to_byte, add_to_number
.global sixteenths, sixteenth, credit, debit
.global seed_dice, random_byte, roll, combat_roll, low_rolls_favour
.global copy_block, clear_block, sum_block, check_envelope
.global clear_score, add_score, load_score, leading_side, short_of_lead, short_of_points, source_low, source_high
.global judge_by_lead, print_last_turn
.global total_scores            ; the rule set's: works out both scores afresh

SOURCES         = 8             ; of points, at most
SOURCE_EVENTS   = SOURCES - 1   ; the core's own

; ---- score_report.s, tally_words.s

FIRST_TALLY     = 23            ; the columns of the sides' figures
SECOND_TALLY    = 32

.global report_score, print_score, print_tallies, print_two_words

; ---- keys.s, menus.s, enter_number.s, pages.s

.global wait_key, key_wanted, key_timer, poll_halt
.global choose, run_menu, choose_from_list, choose_from_tall_list, confirm, list_menu, dispatch_key
.global ask_number
.global begin_page, page_line, page_body, end_page, print_wrapped

; A menu begins with this, has its items, and ends with end_menu or continue_menu.
.macro  menu    across
        .byte   across
.endmacro

; An item: its key, its value (for run_menu and dispatch_key, a routine), and its text as for `print`.
.macro  item    key, value, p1, p2, p3, p4, p5, p6, p7, p8, p9, p10, p11, p12, p13, p14, p15, p16
        .local  start, end
start:  .byte   end - start, key
        .addr   value
        text    p1, p2, p3, p4, p5, p6, p7, p8, p9, p10, p11, p12, p13, p14, p15, p16
        .byte   END_TEXT
end:
.endmacro

YES             = 0             ; the items of `confirm`
NO              = 1

ITEM_KEY        = 1             ; offsets in an item
ITEM_VALUE      = 2
ITEM_TEXT       = 4
MENU_END        = 0             ; in place of an item's size
MENU_LINK       = 1

.macro  end_menu
        .byte   MENU_END
.endmacro

; Goes on with the items of another menu.
.macro  continue_menu other
        .byte   MENU_LINK
        .addr   other + 1
.endmacro

; ---- view.s, cursor.s, ask_hex.s, effects.s

ONE_HEX_AT_A_TIME = $FF         ; in surveyed_row, but while the whole view is drawn
.global surveyed_row, may_be_busy, mark_column
.global find_counter, find_flag, add_pennant
.global open_text, open_map, draw_view, redraw_hex, redraw_hex_with, bring_into_view, follow_hex
.global move_cursor, hide_cursor, cursor_to_hex, hex_to_cursor, map_key, pick_hex, follow_key, clear_panel, panel_kept, only_moved
.global point_at_hex, pause, sound, show_blast, show_busy, refuse_inline

; Tells the player, on the panel's last row, why not. The text is as for `print`. Destroys A, X, Y.
.macro  refuse  p1, p2, p3, p4, p5, p6, p7, p8, p9, p10, p11, p12
        jsr     refuse_inline
        text    p1, p2, p3, p4, p5, p6, p7, p8, p9, p10, p11, p12
        .byte   END_TEXT
.endmacro

; ---- counters.s, unit_placement.s, nearest.s, view_moves.s

OCCUPIED        = $80           ; unit_placement.s adds it to the unit in a cell's own byte

.global unit_status, unit_x, unit_y, set_down   ; the rule set's, if it uses these files
.global unit_slots: absolute                    ; a constant of its own: the length of those arrays
.global unit_to_hex, unit_to_other, stand_units, occupy_hex, vacate_hex, nearest_unit, in_view, hurried, show_marcher

; ---- words_and_dates.s, print_numbers.s, panels.s

.global month_names, print_cost, print_hex, print_day, print_two_digits, print_signed
.global print_lead, print_watching_keys

; ---- extras.s, places.s, briefings.s

.global find_extra, follow_offset, find_hex_name, print_hex_name
.global show_briefing, brief_viewer, show_extra_text

; ---- shell.s, commands.s, setup.s, saving.s, passwords.s, delegate_phase.s

.global begin_battle, leave_battle, game_step, resume_game, resume_from_checkpoint
.global keep_checkpoint, checkpoint_sound, may_see, show_to_both
.global command_loop, command_menu, shell_commands, end_orders, may_order, show_help, show_reports
.global passed_key
.global setup_game, game_options, title_page, print_title, save_game, load_game
.global delegate, agree_to_delegate
.global forget_passwords, unlock_side, unlock_both, change_password

.list on
