; What the computer gives for a hex, and for an attack (docs/opponent.md). Of a pair, `bold` picks the second. A price is
; that of unit_price, and a stake that of objective_stake.

.include "core/weights.inc"

;       name,              value, lowest, highest
; ---- goals.s
weight  wary_slack,            1, 1, 24         ; points: an objective is in danger if so near the most exposed
weight  lost_cause,           19, 0, 20         ; points: one that the enemy is nearer than this is given up
weight  in_the_way,            5, 0, 10         ; points for passing a unit, on the way to a goal
weight  wary_toll,            10, 0, 12         ; points for the enemy to pass out of one of our zones
weight  bold_toll,             8, 0, 12

; ---- danger.s
weight  wary_reach,           26, 8, 32         ; sixteenths of his mean movement factor: how far he gets in a turn
weight  bold_reach,           19, 8, 32
weight  wary_beside,           0, 0, 8          ; points beyond that, over which his zones reach
weight  bold_beside,           2, 0, 8
weight  wary_horizon,         57, 16, 64        ; and soon after
weight  bold_horizon,         25, 16, 64
weight  wary_cut_off,         43, 0, 160        ; sixteenths of its price: he could shut every way out next turn
weight  bold_cut_off,         21, 0, 100
weight  wary_outflanked,      25, 0, 80         ; the same, soon after
weight  bold_outflanked,       0, 0, 40
weight  wary_frontage,         2, 0, 12         ; against each side from which he could attack
weight  bold_frontage,         0, 0, 6
weight  gun_frontage,          0, 0, 20

; ---- positions.s
weight  wary_pull,             8, 1, 8          ; against each movement point still to go
weight  bold_pull,             5, 1, 12
weight  wary_near,             4, 0, 12         ; points from its goal within which a wary unit is near enough
weight  facing,               19, 0, 32         ; sixteenths, against each point that a wary unit is from the enemy
weight  wary_cover,            6, 0, 12         ; for each column of cover
weight  bold_cover,            4, 0, 8
weight  wary_holding,          0, 0, 60         ; an objective of its own, which the enemy could soon reach
weight  bold_holding,          6, 0, 40
weight  taking,               49, 0, 100        ; an objective that the enemy holds
weight  staking,              24, 0, 64         ; sixteenths of the stake of either
weight  wary_flank,            3, 0, 20         ; a friend beside it, for the first two
weight  bold_flank,            4, 0, 24
weight  wary_crowding,        10, 0, 12         ; against each one more
weight  bold_crowding,         4, 0, 12
weight  wary_engaging,        15, 0, 30         ; being beside an enemy that needs more attackers
weight  bold_engaging,        13, 0, 30
weight  wary_joining,          1, 0, 30         ; and that has some
weight  bold_joining,         18, 0, 30
weight  enough,                7, 2, 16         ; the differential that needs no more
weight  wary_shutting,        12, 0, 40         ; each of his ways of retreat
weight  bold_shutting,         1, 0, 40
weight  wary_trapping,       109, 0, 255        ; sixteenths of his price, for the last of them
weight  bold_trapping,       243, 0, 255
weight  wary_contact,          2, 0, 60         ; against being beside an enemy at all
weight  surrounded,           10, 0, 100        ; against a hex from which it could not retreat even now
weight  whim,                140, 0, 255        ; the most that chance adds, for a unit that comes on in the first turn
weight  gun_pull,              4, 1, 16         ; against each hex off a gun's best range

; ---- landings.s
weight  landing,             120, 0, 255        ; a reinforcement's invading, in place of coming by land
weight  second_front,          8, 0, 40         ; the turns that must be left for that

; ---- tactics.s
weight  wary_ground,           2, 0, 8          ; driving the defender back
weight  bold_ground,           3, 0, 8
weight  wary_setback,          5, 0, 6          ; being driven back
weight  bold_setback,          3, 0, 6
weight  fort_ground,           6, 0, 6
weight  objective_ground,      5, 0, 10
weight  wary_life,             4, 0, 12         ; a unit destroyed, besides half its price
weight  bold_life,             6, 0, 12
weight  wary_advance,          2, 0, 40         ; advancing, against the worth of the two hexes
weight  bold_advance,          3, 0, 80
