; What the computer gives for an objective, a hex and a shot (docs/opponent.md).

.include "core/weights.inc"

;       name,              value, lowest, highest
; An objective, to a company. Of a pair, the first is the judged side's, and both sides' in the closing turns.
weight  riches,                5, 0, 24         ; for each two of its points
weight  defender_riches,       5, 0, 24
weight  conquests,           112, 0, 160        ; eight times, if the enemy holds it
weight  defender_conquest,    26, 0, 160
weight  alarms,               40, 0, 120        ; or if the enemy may soon reach it
weight  defender_alarm,       52, 0, 120
weight  pressures,             5, 0, 60         ; for each enemy near one that it holds
weight  defender_pressure,    11, 0, 60
weight  garrisons,           110, 0, 120        ; against each enemy on or beside one that it lacks
weight  defender_garrison,    30, 0, 120
weight  distances,            30, 4, 100        ; against each hex to it
weight  defender_distance,    29, 4, 100
weight  rivals,               10, 0, 200        ; against each company that goes there already
weight  defender_rivals,      57, 0, 200
weight  whims,                21, 8, 48         ; against each point of the company's whim
weight  defender_whim,        17, 8, 48

; A hex, to a unit. Each table goes by manner: attacking on foot and in a vehicle, defending likewise, timid, and
; sheltering.
weight  post_weights,         25, 0, 255        ; for an objective
weight  charging_post,         3, 0, 255
weight  holding_post,         88, 0, 255
weight  lurking_post,         53, 0, 255
weight  timid_post,           35, 0, 255
weight  hiding_post,          54, 0, 255
weight  stake_weights,        18, 0, 48         ; for each four of its points, if no friend is there
weight  charging_stake,       14, 0, 48
weight  holding_stake,        10, 0, 48
weight  lurking_stake,        13, 0, 48
weight  timid_stake,          10, 0, 48
weight  hiding_stake,         10, 0, 48
weight  way_weights,          30, 4, 64         ; against each movement point to the goal
weight  charging_way,         14, 4, 64
weight  holding_way,          23, 4, 64
weight  lurking_way,          14, 4, 64
weight  timid_way,            22, 4, 64
weight  hiding_way,           13, 0, 64
weight  move_weights,         10, 0, 160        ; against moving at all
weight  charging_move,        10, 0, 160
weight  holding_move,         17, 0, 160
weight  lurking_move,         15, 0, 160
weight  timid_move,           17, 0, 160
weight  hiding_move,          49, 0, 160
weight  cover_weights,        17, 0, 80         ; against each column of cover that it lacks
weight  charging_cover,       19, 0, 80
weight  holding_cover,        14, 0, 80
weight  lurking_cover,        31, 0, 80
weight  timid_cover,           4, 0, 80
weight  hiding_cover,         38, 0, 80
weight  crowd_weights,        40, 0, 120        ; against each friend there
weight  charging_crowd,       20, 0, 120
weight  holding_crowd,        16, 0, 120
weight  lurking_crowd,        35, 0, 120
weight  timid_crowd,          65, 0, 120
weight  hiding_crowd,         41, 0, 120
weight  range_weights,        33, 0, 120        ; against each band of range to the nearest enemy
weight  charging_range,       73, 0, 120
weight  holding_range,        47, 0, 120
weight  lurking_range,        44, 0, 120
weight  timid_range,          30, 0, 120
weight  hiding_range,         37, 0, 120
weight  close_weights,         0, 0, 255        ; against being beside one
weight  charging_close,       35, 0, 255
weight  holding_close,         3, 0, 255
weight  lurking_close,        32, 0, 255
weight  timid_close,          87, 0, 255
weight  hiding_close,         28, 0, 255
weight  danger_weights,        7, 1, 48         ; against each point of likely harm
weight  charging_danger,       6, 1, 48
weight  holding_danger,        3, 1, 48
weight  lurking_danger,        1, 1, 48
weight  timid_danger,          6, 1, 48
weight  hiding_danger,        10, 1, 48

weight  fellowship,           28, 0, 80         ; for each friend in a hex, whatever the manner
weight  high_ground,          11, 0, 60         ; for each level of its height
weight  last_stake,          139, 120, 255      ; for each four points of an empty objective, in the closing turns
weight  closing_turns,         2, 1, 5
weight  last_turns,            3, 1, 6          ; in which attackers ignore fire
weight  threat_range,          5, 2, 10         ; hexes from an objective, within which an enemy threatens it
weight  slack,                 4, 0, 8          ; movement points from its goal, within which a defender is content
weight  enemy_detour,         16, 0, 24         ; movement points that it would spend to go round an enemy
weight  walking_range,         6, 2, 8          ; hexes from its goal, within which a passenger walks

; Fire and assaults. Odds are columns, from 0 for 1:4.
weight  standing_odds,         3, 1, 7          ; for which an attacker gives up its move
weight  defender_odds,         3, 1, 7
weight  halting_odds,          1, 1, 5          ; for which a vehicle gives up its second move
weight  smoke_odds,            1, 1, 4          ; below which an attacker's guns lay smoke
weight  raid_odds,             4, 2, 7          ; for an air attack, until the last turns
weight  assault_needs,         2, 2, 6          ; for an assault
weight  sally_needs,           5, 2, 8          ; or for one by defenders alone
weight  rout_discount,         3, 0, 3          ; less, if all the enemy there are disrupted
