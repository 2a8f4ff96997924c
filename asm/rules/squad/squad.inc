; The names that the squad game's files share. The rules are in docs/squad.md.

.include "core/core.inc"
.include "core/board.inc"
.include "core/hand.inc"

ATTACKER        = 0
DEFENDER        = 1
GOAL_AREA       = 2             ; the first two areas are those in which the sides set up
NATIONS         = NATIONS_SLOTS
SQUAD_KINDS     = SQUADS_SLOTS / NATIONS
WEAPON_KINDS    = WEAPONS_SLOTS / NATIONS
FIRST_WEAPON    = 20            ; the last two digits of the counters' numbers
FIRST_LEADER    = 35            ; he is the player
UNCHANGED       = 16            ; fire and its modifiers are in sixteenths

; A unit is a squad or a crew: twice the last two digits of its number, plus its side. Its two hands, each of
; which may hold a support weapon, are the unit and the unit + UNITS.
UNITS           = 2 * FIRST_WEAPON
HANDS           = 2 * UNITS
NO_UNIT         = $FF

BROKEN          = $80           ; in unit_flags
BERSERK         = $40
SPOTTED         = $20
LEADER_BROKEN   = $10
HAS_SMOKE       = $08
MOVED           = $04           ; in this movement phase; it lasts until the advance
FIRED           = $02           ; in this phase
PREP_FIRED      = $01
FAILED          = $80           ; in held_number
WITHDRAWN       = $FF           ; in unit_type, by an event

.enum                           ; phases
        SET_UP
        RALLY
        PREP_FIRE
        MOVEMENT
        DEFENSIVE_FIRE
        ADVANCING_FIRE
        ADVANCE
        CLOSE_COMBAT
        PHASES
.endenum

.enum                           ; fates, as the first index of `fallen`
        KIA = 0
        WIA = 2
        MIA = 4
        FATES = 6
.endenum

.enum                           ; orders, as EVENT_ORDER has them
        ORDER_PLACE
        ORDER_GIVE
        ORDER_MOVE
        ORDER_FIRE
        ORDER_AREA_FIRE
        ORDER_SMOKE
.endenum

.enum                           ; what an order returns in A and the Z flag
        OBEYED
        CANNOT_ACT
        OUTSIDE_AREA
        OUT_OF_REACH
        OUT_OF_SIGHT
        OUT_OF_RANGE
        NO_TARGET
        OWN_MEN                 ; only RETURN is refused for this: area fire may fall on them
        NO_GRENADES
        NOT_ELITE
        TOO_HEAVY
        NO_FIREPOWER
.endenum

; News. news.s says who hears of each kind.
kind_of_news NEWS_FIRES                 ; these three are only told as they happen
kind_of_news NEWS_AREA_FIRE
kind_of_news NEWS_CLOSE_COMBAT
kind_of_news NEWS_SMOKE_GONE
kind_of_news NEWS_SMOKE
kind_of_news NEWS_SPOTTED
kind_of_news NEWS_REPAIRED              ; the `other` of these four is the weapon
kind_of_news NEWS_ABANDONED
kind_of_news NEWS_FAILS
kind_of_news NEWS_RUINED
kind_of_news NEWS_LEADER_RALLIES
kind_of_news NEWS_RALLIES
kind_of_news NEWS_BERSERK
kind_of_news NEWS_AREA_LOSSES           ; from here on it is the cause: the firer, BY_UNSEEN or BY_CLOSE_COMBAT
kind_of_news NEWS_SURVIVES
kind_of_news NEWS_HIT
kind_of_news NEWS_LEADER_BREAKS
kind_of_news NEWS_BREAKS
kind_of_news NEWS_LEADER_FLEES
kind_of_news NEWS_LEADER_HIT
kind_of_news NEWS_FLEES
kind_of_news NEWS_WIPED_OUT
kind_of_news NEWS_TAKEOVER
BY_UNSEEN       = $80
BY_CLOSE_COMBAT = $81

BLIND_FIRE      = rules_preferences     ; 1: a person is offered fire even without a target

; The rule set's own byte of a path cell
TERRAIN_BITS    = $0F
IN_GOAL         = $10
SMOKY           = $20
MARKED          = $40           ; on the screen, while the player picks a hex
ENEMY_HERE      = $80           ; during a search: a spotted enemy
GROUND          = CELL_HERE + CELL_OWN

; The terms of a battle are a copy of the scenario's first three tables, which the player may have changed.
TERMS_SIZE      = 4 + 6 * FORCES_SLOTS + 5 * AREAS_SLOTS
CHOICES_SIZE    = TERMS_SIZE + 2        ; with `designed` and keeps_command
.define TERM(array) terms + (array - settings_turns)

foe             = rules_zp + 1  ; after `unit`, which acts or to which things happen
ground_here     = rules_zp + 6  ; with `heights` and `sides`, these two are find_place's; drawing destroys them
terrain_in      = rules_zp + 7
memo            = rules_zp + 8  ; like `heights`, in any plane of the board's shape
aim_x           = rules_zp + 10
aim_y           = rules_zp + 11
fire_power      = rules_zp + 12 ; two bytes
hand            = rules_zp + 14

; Areas of scratch. Whoever names bytes in one asserts that they fit.
GROUND_ZP_SIZE  = 3
FIRE_ZP_SIZE    = 3
JUDGE_ZP_SIZE   = 6
COMPUTER_ZP_SIZE = 7
AIMING_ZP_SIZE  = 2
SCREEN_ZP_SIZE  = 2
STATUS_ZP_SIZE  = 2
ground_zp       = hand + 1
fire_zp         = ground_zp + GROUND_ZP_SIZE
judge_zp        = fire_zp + FIRE_ZP_SIZE
computer_zp     = judge_zp + JUDGE_ZP_SIZE
aiming_zp       = computer_zp + COMPUTER_ZP_SIZE
free_men        = aiming_zp     ; who are not carrying or serving a support weapon
screen_zp       = aiming_zp + AIMING_ZP_SIZE
status_zp       = screen_zp + SCREEN_ZP_SIZE    ; print_status's, which the other screens call
assert_within status_zp, STATUS_ZP_SIZE, rules_zp, RULES_ZP_SIZE

; Goes on to the next of a side's units, in X, and loops while there is one.
.macro  next_of_side again
        inx
        inx
        cpx     #UNITS
        jcc     again
.endmacro

; Adds one to a count of losses, which stops at MOST_COUNTED.
MOST_COUNTED    = $FF
.macro  count_up counter
        .local  counted
        inc     counter
        bne     counted
        dec     counter
counted:
.endmacro

; Sets or clears flags of unit X. Both destroy A.
.macro  set_flags flags
        lda     #flags
        jsr     add_flags
.endmacro

.macro  clear_flags flags
        lda     #<~(flags)
        jsr     mask_flags
.endmacro

; Makes news of unit X. Destroys A and Y.
.macro  news    kind
        lda     #kind
        jsr     tell
.endmacro

; The same for a kind that has a figure, in Y.
.macro  news_of_y kind
        lda     #kind
        jsr     tell_figure
.endmacro

; state.s
.global terms, designed, keeps_command, phase, mover, actor, leaderless, fallen_low, fallen_high
.global unit_men, unit_type, unit_flags, unit_leader, unit_mf, unit_allowance
.global held_number, held_type, smoke_x, smoke_y

; scenario_events.s, turn.s
.global has_fallen, score_as_seen_by

; ground.s
.global find_place, first_hex, next_hex, in_area, in_block, eye_here, has_cover, side_towards
.global ground_cost, step_cost, survey_board, settle_smoke, look_at

; units.s
.global add_flags, mask_flags, own_hex, is_advance, range_from_unit, first_hand, second_hand, kind_of_weapon
.global put_unit, is_here, enemy_here, spotted_enemy, is_spotted, leadership, heads, squad_kind_of
.global weapon_kinds, load_of, may_command, may_act, is_ready, count_ready, percent_chance
.globalzp ready
.global fight_losses, lose_man, lose_leader, take_flight, spot, look_around, spot_neighbours
.globalzp surprised

; muster.s
.global chosen_terms, take_terms, order_place, order_give, can_carry, squad_type_for, nation_of

; movement.s
.global path, search, counted_search, hexes_left, order_move, order_smoke, may_throw_smoke, allot_movement, move_uncontrolled

; aiming.s, fire.s, morale.s, melee.s, turn.s
.global modify, served, aim, aim_at_foe, power_on_foe, current_firepower, order_fire, order_area_fire
.global is_fire_phase, count_free_men, chance_to_hit, men_exposed, forget_worth, add_worth, worth_low, worth_high
.global lose_weapon, pressure, check_morale, rally_phase, close_combat_phase

; computer.s, judge.s, deploy.s; computer.inc has the rest
.global at_most_byte, goal_known, find_ways_to_goal, goal_cost_here, deploy, place_squads, shelter_leader
.globalzp careless

; news.s, map.s, panel.s, status.s, reports.s, tables.s
.global tell, tell_figure, tell_of_weapon, begin_news, linger, read_news, hold_picture
.globalzp news_rows
.global is_seen, is_own, is_seen_here, refresh_hex, refresh_unit, refresh_own, watch_hex
.globalzp chosen
.global blank_to_hints, print_phase_row, print_squads_here, show_terrain, show_combat_table, show_counters
.globalzp may_undo
.global print_hex, print_hex_at, print_column, print_id, print_squad, print_nation, print_status
.global print_weapon, print_weapon_of_kind, weapon_names, print_sight, print_area, print_terms, show_squads_here
