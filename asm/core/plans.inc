; What plans.s offers a rule set with formations, and asks of it. scenario.inc has the kinds of goal and the boldnesses.

GOAL_WAIT       = GOAL_TAKE + 1         ; the goal is not released: the formation stays where it is
GOAL_KEEP       = GOAL_TAKE + 2         ; the same, but it has a starting order, to which it keeps
PASS_RANGE      = 2                     ; how near a formation must come to have passed a hex

.global draw_plans, shift_start, starting_order, current_goal, seek_record, drop_record, plan_boldness
.global drop_goals

; The rule set's state: PLANS_SIZE bytes.
PLANS_SIZE      = (PLAN_RECORDS + 7) / 8
.global plans_dropped

; For start_units.s and formation_distance.s, the rule set's: each unit's formation, and the length of that array.
.global start_units, unit_formation
.global formed_units: absolute

; The rule set's, or else that of formation_distance.s.
; Out: A = the hexes from formation X, which is on the map, to hex_x, hex_y. Keeps X and that hex.
.global formation_distance
