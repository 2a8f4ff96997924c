; The game in progress, laid out as a saved game (docs/formats.md), and the room for the scenario and its art.
; This file is linked first, so the rule set's state follows the core's.

.include "core/core.inc"

.import __STATE_SIZE__, __CHECKPOINT_SIZE__
save_size = __STATE_SIZE__
.assert save_size <= SAVE_CAPACITY, lderror, "the state block is too large for a saved game"
.assert __CHECKPOINT_SIZE__ >= LEAST_CHECKPOINT, lderror, "the state block is short: add to the segment CHECKPOINT"

.segment "CHECKPOINT"
checkpoint:
        .res    CHECKPOINT_SLACK

state saved_game, ENVELOPE_SIZE
state save_rules, 1
state save_state_version, 1
state save_rules_crc, 4

; ---- Outside the digest
state preferences, 0
state players, 2                ; HUMAN or COMPUTER, by side; a playtest also has PASSIVE and RANDOM
state saved_cursor, 2
state sound_on, 1
state pace, 1
state password_low, 2           ; by side: the check of its password; the low byte is 0 if it has none
state password_high, 2
state rules_preferences, RULES_PREFERENCES_SIZE
state news_unread, 1            ; the sides that have yet to read news that matters, as in news_kind; briefed_bits; EVENTS_UNREAD; CHANGED_HANDS

; ---- The state block
state game_state, 0
.assert game_state - saved_game = SAVE_STATE_OFFSET, error, "the header differs from pipeline/layout/saves.py"
state game_seed, 2
state generator, 4
state turn, 1
state ordering_side, 1          ; whose orders are due, or NOBODY
state game_over, 1
state winner, 1                 ; a side, or NOBODY
state victory_level, 1
state score_low, 2              ; by side
state score_high, 2
state fortune, 1                ; the side that the level favours, + 1; 0 at the normal level

.segment "BSS"

; What the screen shows. `verify` reads these in this order, through the descriptor's status_address.
status_block:
map_shown:      .res 1          ; 1 while the picture is the map
view_x:         .res 1          ; the top left hex of the view; an even column
view_y:         .res 1
cursor_x:       .res 1
cursor_y:       .res 1
cursor_shown:   .res 1          ; 1 while the cursor is drawn
mines_shown:    .res 1          ; not 0 while hidden minefields are drawn too
viewing_side:   .res 1          ; whose secrets may be shown: a side, NOBODY or EVERYONE
waiting_for_key: .res 1         ; not 0 inside wait_key

giving_orders:  .res 1          ; bit 7: the person at the keys commands ordering_side
quiet:          .res 1          ; bit 7: a playtest, in which nothing is drawn
chosen_level:   .res 1          ; in the set-up
autosave_on:    .res 1          ; no part of a saved game, which may go to another's disk
halt_wanted:    .res 1          ; the key that was pressed while the computer worked, or KEY_NONE

.segment "SCENARIO"
scenario_data:
        .res    SCENARIO_CAPACITY

.segment "ART"
art_data:
.ifdef CHECKED
        .res    $200                    ; sim has no art, and needs the room for its overlays; tests put code here
.else
        .res    ART_CAPACITY
.endif
