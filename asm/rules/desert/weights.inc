; What the computer gives for a goal, a hex and a shot (docs/opponent.md). Of a pair, `ahead` picks the second.

.include "core/weights.inc"

;       name,              value, lowest, highest
; ---- survey.s. The first eight divide an objective's points.
weight  behind_stronger,       8, 1, 12         ; the enemy holds it, and we are the stronger there
weight  ahead_stronger,      110, 1, 120
weight  behind_weaker,         4, 3, 60         ; or the weaker
weight  ahead_weaker,        230, 3, 250
weight  behind_threatened,    10, 1, 20         ; it is ours
weight  ahead_threatened,      5, 1, 20
weight  when_watched,         26, 3, 50
weight  when_safe,           116, 8, 160
weight  odds_wanted,          16, 4, 32         ; sixteenths of the enemy's worth there, to count as the stronger
weight  help_range,           12, 4, 18         ; our units nearer than this count for an objective
weight  threat_radius,         5, 3, 12         ; and his
weight  distance_bias,         9, 2, 20
weight  sharing,              12, 2, 16         ; sixteenths of an objective's urgency that are left for the next formation

; ---- detachments.s
weight  foresight,             4, 1, 12         ; turns within which a unit counts as able to reach an objective
weight  his_movement,         12, 6, 24         ; the points that any enemy is taken to have
weight  sally,                 8, 0, 32         ; ticks, or eighths of a turn, over which a formation that holds will send one
weight  thrift,                4, 0, 12         ; sixteenths of a unit's points, which count as so many ticks more

; ---- errands.s
weight  behind_pull,          15, 2, 30         ; for each hex nearer the goal
weight  ahead_pull,           12, 2, 24
weight  behind_final_pull,    13, 4, 60
weight  ahead_final_pull,     10, 4, 50
weight  final_turns,           7, 1, 8
weight  urgent_pull,          38, 6, 60
weight  first_pull,            4, 2, 30         ; a detachment's, on the first turn
weight  gun_stand_off,         5, 2, 10
weight  unfit_stand_off,       4, 1, 8
weight  shy_margin,            1, 1, 4
weight  shaken,                4, 1, 7          ; below this morale a unit keeps out of the fight
weight  worn,                  5, 0, 9          ; and with no more than these sixteenths of its strength
weight  garrison_range,        7, 2, 16         ; an enemy nearer than this endangers an objective
weight  behind_garrison,       1, 1, 3          ; units for such a one
weight  ahead_garrison,        2, 1, 3

; ---- positions.s
weight  garrison_bonus,       40, 0, 80
weight  capture_bonus,        86, 0, 160
weight  behind_staying,        8, 0, 40
weight  ahead_staying,        17, 0, 50
weight  trench_bonus,          7, 0, 40
weight  towed_bonus,          13, 0, 40         ; more for a gun that is in action
weight  dodging,              17, 0, 40         ; against staying in the open, where it has just been fired on
weight  crowding,              7, 0, 24         ; for each friend in the hex, whom the same shells would hit
weight  later_shot,            9, 2, 16         ; sixteenths of a shot that must wait for a move
weight  behind_caution,       17, 2, 32         ; sixteenths of the risk
weight  ahead_caution,        12, 2, 40
weight  behind_moving,        12, 2, 40         ; the same after a move, which draws hostile fire
weight  ahead_moving,         26, 2, 60

; ---- computer.s, threats.s
weight  worth_a_shell,         6, 1, 30
weight  moving_mark,           6, 0, 16         ; sixteenths of the worth of shelling a unit that moved last turn
weight  plenty,              180, 20, 255       ; the worth of fire after which a target should be left to others
