; The names that the platoon game's files share. docs/platoon.md gives the rules.

.include "core/core.inc"
.include "core/plans.inc"
.include "core/board.inc"
.include "core/hand.inc"
.include "core/overview.inc"

; A unit is a slot of `units`. After those come the aircraft of the player turn.
FIRST_PLANE     = UNITS_SLOTS
PLANES          = 4
UNITS           = FIRST_PLANE + PLANES
COMPANIES       = COMPANIES_SLOTS
SIDE_SMOKES     = 8             ; on the map at once
STACK           = 4
MOST_WRECKS     = 3
MORALE_DIE      = 10
RIDER_DEFENCE   = 1             ; of a passenger on a tank
NONE            = $FF
FIRST_COMPANY_TAKER = 128       ; in an order's event
EVENT_FOUND     = EVENT_OWN     ; X = a hidden unit, beside which an enemy has come
EVENT_SHOT_DOWN = EVENT_OWN + 1 ; X = an aircraft
CAUSE_AIRCRAFT  = UNITS         ; plus the side. These two are for EVENT_ATTACK.
CAUSE_MINES     = UNITS + 2

; These go by a unit's type and company, which are counted from 1.
type_name       = types_name - TYPES_NAME_WIDTH
company_name    = companies_name - COMPANIES_NAME_WIDTH
.define type_class        types_class - 1
.define type_hard         types_hard - 1
.define type_hard_range   types_hard_range - 1
.define type_soft         types_soft - 1
.define type_soft_range   types_soft_range - 1
.define type_assault      types_assault - 1
.define type_defence      types_defence - 1
.define type_movement     types_movement - 1
.define type_points       types_points - 1
.define type_smoke        types_smoke - 1
.define company_side      companies_side - 1
.define company_morale    companies_morale - 1
.define company_arrival   companies_arrival - 1
.define company_off_board companies_off_board - 1

SOFT_FIGURES    = types_soft - types_hard       ; from a type's strength and range against armour to the others
.assert types_soft_range - types_hard_range = SOFT_FIGURES, error, "the figures must lie alike"

.enum                           ; unit_status
        ABSENT
        DEAD
        WRECKED
        RIDING
        DUE
        OFF_BOARD
        FLYING
        ON_MAP = $80
.endenum

; unit_flags
DISRUPTED       = $80
SPOTTED         = $40           ; the enemy saw it as the phase began
MARKED          = $20           ; the enemy has come beside it since, and knows only that something is there
FIRED           = $10           ; or fought, in this phase
SPENT           = $08           ; it has fired in this player turn
MOVED           = $04           ; in the movement phase of this player turn
FERRIED         = $02           ; it has unloaded in this player turn
STIRRED         = $01           ; it has moved in this phase

; unit_traits, which follow from its class
VEHICLE         = $80
HARD            = $40
CARRIER         = $20           ; it carries whatever is not a vehicle
TAKES_RIDERS    = $10           ; it carries those who are ON_FOOT
INDIRECT        = $08
ANTI_AIR        = $04
ON_FOOT         = $02
LIGHT           = $01           ; it may cross a light bridge

; A hex's marks: the rule set's own byte of its path cell
WRECKS          = $03
MINES           = $0C
ONE_MINE        = $04
IMPROVED        = $10
ROADBLOCK       = $20
FORTIFIED       = $40
SMOKY           = $80
MARKS           = CELL_HERE + CELL_OWN

; The census: what the acting side knows of a hex. It is in the record's bits for a standing shape, which this game
; does not use.
CENSUS          = RECORD_STANDING
FRIENDS         = $1C
ONE_FRIEND      = $04
ZONE            = $40           ; it lies beside an enemy
ENEMY           = $80

.enum                           ; phases
        PREP_FIRE
        MOVEMENT
        DEFENSIVE_FIRE
        OFFENSIVE_FIRE
        ASSAULT
        MECHANISED
        PHASES
.endenum

.enum                           ; phase_kinds
        FIRING
        MOVING
        ASSAULTING
.endenum

.enum                           ; `control`: how much of a side's work its player leaves to the computer
        MANUAL
        AUTOMATIC_DEFENCE
        SEMIAUTOMATIC
        CONTROLS
.endenum

.enum                           ; orders, as EVENT_ORDER has them. A company's own order is added to the last.
        ORDER_MOVE
        ORDER_FIRE
        ORDER_SMOKE
        ORDER_AIR
        ORDER_ASSAULT
        ORDER_LOAD
        ORDER_UNLOAD
        ORDER_COMPANY
.endenum

FREE            = COMPANIES_ORDER_FREE
ATTACK          = COMPANIES_ORDER_ATTACK
DEFEND          = COMPANIES_ORDER_DEFEND
HOLD            = COMPANIES_ORDER_HOLD
WITHDRAW        = COMPANIES_ORDER_WITHDRAW

.enum                           ; what an order returns in A and the Z flag
        OBEYED
        CANNOT_ACT
        NO_TARGET
        HARMLESS
        OUT_OF_RANGE
        OUT_OF_SIGHT
        OUT_OF_REACH
        NO_ROOM
        NONE_LEFT
        DONE_ALREADY
        THERE_ALREADY
.endenum

.enum                           ; `outcome`
        UNHARMED
        IS_DISRUPTED
        IS_SHAKEN
        IS_ELIMINATED
        RETREATS
        IS_TRAPPED
        CLEARS_MINES
.endenum

; News. The `other` of a loss is the attacker's type, or a cause.
kind_of_news NEWS_DISRUPTED
kind_of_news NEWS_DRIVEN_BACK
kind_of_news NEWS_DUE, ANY_UNIT         ; its `other` is the company
kind_of_news NEWS_DESTROYED
kind_of_news NEWS_TAKEN, FOR_BOTH
BY_AIRCRAFT     = CAUSE_AIRCRAFT        ; plus the side
BY_MINES        = CAUSE_MINES
BY_UNSEEN       = CAUSE_MINES + 1
BY_ASSAULT      = CAUSE_MINES + 2

.enum                           ; columns of odds
        ONE_TO_FOUR
        ONE_TO_THREE
        ONE_TO_TWO
        ONE_TO_ONE
        THREE_TO_TWO
        TWO_TO_ONE
        THREE_TO_ONE
        FOUR_TO_ONE
        SIX_TO_ONE
.endenum

.enum                           ; how_seen
        UNSEEN
        AS_MARKER
        IN_FULL
.endenum

.enum                           ; `highlight`
        NO_HIGHLIGHT
        LIGHT_INDIRECT = 5
        LIGHT_COMPANY
        HIGHLIGHTS
.endenum

LAST_ROW        = TEXT_ROWS - 1

LEFT_OUT        = $80           ; added to a unit in `listed` that is not to join the assault

; Outside the digest. Each pair goes by side.
chosen_control  = rules_preferences     ; for the next battle
unfogged        = rules_preferences + 2 ; not 0: the enemy's player sees all its units
highlight       = rules_preferences + 4

foe             = rules_zp + 1  ; the unit to which things happen
chosen          = rules_zp + 6  ; the unit that a person has in hand, or had last
whole_stack     = rules_zp + 7  ; 1 if the player wants whole stacks, and otherwise 0
aim_x           = rules_zp + 8
aim_y           = rules_zp + 9
range           = rules_zp + 10
shift           = rules_zp + 11
column          = rules_zp + 12
outcome         = rules_zp + 13
walker          = rules_zp + 14 ; these three are set_walker's
weight          = rules_zp + 15
by_truck        = rules_zp + 16
crowding        = rules_zp + 17 ; these five are ground_cost's
marks_ahead     = rules_zp + 18
terrain_ahead   = rules_zp + 19
cost            = rules_zp + 20
by_road         = rules_zp + 21
heading         = rules_zp + 22
budget          = rules_zp + 23
slot            = rules_zp + 24 ; a place in `listed`, or in a table

; Areas of scratch. Whoever names bytes in one asserts that they fit.
COMBAT_ZP_SIZE  = 5
COMPUTER_ZP_SIZE = 8
combat_zp       = slot + 1
reach           = combat_zp     ; of the weapon that is being aimed
computer_zp     = combat_zp + COMBAT_ZP_SIZE    ; the rules keep it, so the screens that give orders use it too
goal            = computer_zp + COMPUTER_ZP_SIZE ; two bytes: the hex of a person's last move in this phase, or NONE
assert_within goal, 2, rules_zp, RULES_ZP_SIZE

; Sets or clears flags of unit X. Both destroy A.
.macro  set_flags flags
        lda     #flags
        jsr     add_flags
.endmacro

.macro  clear_flags flags
        lda     unit_flags,x
        and     #<~(flags)
        sta     unit_flags,x
.endmacro

; The Z flag clear if unit X has one of some flags, or traits. Both destroy A.
.macro  test_flags flags
        lda     unit_flags,x
        and     #flags
.endmacro

.macro  test_traits traits
        lda     unit_traits,x
        and     #traits
.endmacro

; Ends an order with a reason for refusing it.
.macro  answer  reason
        lda     #reason
        rts
.endmacro

; state.s
.global phase, mover, actor, control, rallied, smoke_left, air_left, lost_low, lost_high
.global unit_flags, unit_morale, unit_mp, unit_cargo, smoke_x, smoke_y, special_strength, objective_holder
.global company_order, company_goal_x, company_goal_y, company_whim

; units.s
.global unit_side, unit_traits, listed, ranges
.globalzp units_used, listed_count
.global add_flags, first_here, next_here, count_here, aim_to_hex, hex_to_aim, aim_at_foe, next_at_aim, is_at_hex
.global put_unit, eliminate, note_order, is_spotter, rider_of, empty_carrier
.globalzp last_moved

; goals.s
.global start_plans, planned_task, boldness_of

; ground.s
.global find_place, set_walker, ground_cost, cross_side, try_step, survey_board, add_marks, set_top
.global smoke_hex, special_to_hex, objective_to_hex, objective_here

; sight.s
.global can_see, eye_here, is_observed, is_foe_observed, observers, forget_observers, spot_units, take_census
.global sees_all, census_here

; movement.s
.global begin_search, search_next, search, order_move, order_load, order_unload, may_move, may_ferry
.globalzp contact

; fire.s, support.s, results.s, assault.s
.global may_fire, aim, first_target, next_target, order_fire, order_smoke, may_smoke, order_air, free_plane
.global fly_missions, take_cover, cover_here, defence_of, cover_for, base_column, find_column
.global weigh_fire, measure_range, note_target, strike, first_attacker, next_attacker
.global roll_result, suffer, retreat, note_attack, note_fight, fight_losses, attack_by_mines, recover
.global may_assault, touches_aim, gather_assault, assault_odds, order_assault, counter_column
.globalzp joined

; news.s
.global loss_cause, tell_harm, tell_captures, told_holder

; turn.s, scoring.s
.global phase_kinds, phase_kind, has_work, order_company

; plans.s, computer.s, manoeuvre.s
.global make_plans, task_x, task_y, task_of, goal_to_other, goal_distance, near_the_end, known, known_count
.global best_target, target_worth, move_all, handled

; map.s, panel.s, display.s, words.s
.global marks_shown, lit_company, how_seen, is_open, redraw_unit, select_here, next_in_stack, show_selected
.globalzp selected
.global print_place_in_stack, notice_due, announced, last_harmed, last_outcome, print_outcome
.globalzp stepping
.global show_phase, show_step, show_moved, show_fire, show_assault, show_assault_end, show_outcome, show_marker
.global print_status, print_unit, print_type, print_company, print_odds, print_column
.global print_chances, print_figures, print_final_column, print_assault, print_refusal, refuse_order, order_names

; orders.s, hand.s, marching.s, undoing.s, aiming.s, odds.s, viewing.s, companies.s, options.s
.global choose_move, choose_fire, fire_at_selected, call_air, choose_assault, command_companies, choose_options
.global start_order, look_for_work, all_done, ask_hex, begin_undo, remember, undo
.global take_stack, put_down, hand_key, print_in_hand
.global describe_aim, for_each_hex, show_marks, show_sight
