; What the computer gives for a post, a hex and a shot (docs/opponent.md). Of a pair, the second is the defender's.

.include "core/weights.inc"

;       name,              value, lowest, highest
weight  paces,                 9, 4, 16         ; sixteenths of its movement that the timetable expects of a squad
weight  defender_pace,        15, 4, 16
weight  biding_pace,           6, 2, 16         ; or of one whose side has the numbers
weight  strides,               0, 0, 4          ; and movement factors that it expects of an advance
weight  defender_stride,       1, 0, 4
weight  safe_leads,           40, 0, 120        ; men to spare, with which a side keeps out of the fight
weight  defender_safe_lead,   55, 0, 120
weight  march_toll,            3, 0, 16         ; and sixteenths of a man more, for each factor from a squad to the goal
weight  perils,               85, 0, 120        ; half points of exposure from which cover is sought
weight  defender_peril,      120, 0, 120
weight  unknown_dangers,      12, 1, 40         ; half points in every hex, from enemies that are still hidden
weight  defender_unknown,     40, 1, 40
weight  lookout_danger,       28, 0, 60         ; and for an attacker who bides, from each lookout that sees the hex
weight  least_prospect,       10, 1, 60         ; half points of its own fire, for which an attacker stops
weight  worth_staying,        30, 0, 60         ; eighths of a point of fire, for which a squad gives up its move
weight  defender_staying,      2, 0, 60
weight  worth_showing,         8, 0, 60         ; or its hiding place
weight  defender_showing,      4, 0, 60
weight  cautions,              0, 0, 30         ; added to its nation's charge_odds
weight  defender_caution,      0, 0, 30
weight  crowding,             40, 0, 160        ; against each friend in a hex
weight  leader_care,           3, 0, 8          ; against each half point of fire on leader 35
weight  break_worths,          9, 0, 16         ; sixteenths of a squad, for breaking it once
weight  defender_break,        0, 0, 16
weight  watch_turns,           2, 0, 10         ; the last turns, in which a defender watches where the enemy will enter
weight  watching,            220, 0, 255        ; against a hex that does not see there
weight  post_whims,           40, 1, 80         ; the most that chance adds to a post's cost
weight  defender_whim,         8, 1, 80
weight  post_sharings,        12, 0, 80         ; against each squad that is there already
weight  defender_sharing,      8, 0, 80
weight  post_cover,           10, 0, 12         ; a defender's post: against each sixteenth of fire that it lets through,
weight  post_distance,        27, 0, 32         ; in sixteenths, against each movement factor to the goal, or
weight  post_delay,           24, 0, 24         ; for each that it is nearer, if he is too weak to hold it, and
weight  post_blindness,        5, 0, 12         ; against each glance that is blocked

; Four tables of what a hex costs, by option, and then again for the defender, who never charges.
weight  goal_weights,         28, 0, 40         ; each movement factor from the goal
weight  cover_pull,            0, 0, 24
weight  fire_pull,             5, 0, 24
weight  charge_pull,           0, 0, 24
weight  defender_goal_pull,    0, 0, 24
weight  defender_cover_pull,   0, 0, 24
weight  defender_fire_pull,    0, 0, 24
weight  risk_weights,          5, 0, 16         ; each half point of fire that may fall on it
weight  cover_risk,            6, 0, 16
weight  fire_risk,             5, 0, 16
weight  charge_risk,           3, 0, 16
weight  defender_goal_risk,    6, 0, 16
weight  defender_cover_risk,   4, 0, 16
weight  defender_fire_risk,    6, 0, 16
weight  fire_weights,          7, 0, 12         ; each half point that cannot be fired from it
weight  cover_aim,             0, 0, 12
weight  fire_aim,              7, 0, 12
weight  charge_aim,            0, 0, 12
weight  defender_goal_aim,     0, 0, 12
weight  defender_cover_aim,    0, 0, 12
weight  defender_fire_aim,     3, 0, 12
weight  move_costs,            0, 0, 100        ; moving at all
weight  cover_move,           24, 0, 100
weight  fire_move,            40, 0, 100
weight  charge_move,           0, 0, 100
weight  defender_goal_move,    8, 0, 100
weight  defender_cover_move, 150, 0, 255
weight  defender_fire_move,  200, 0, 255
