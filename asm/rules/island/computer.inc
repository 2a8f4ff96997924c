; What the computer's files share.

.include "rules/island/island.inc"
.include "rules/island/weights.inc"

value           = player_work           ; two bytes: of the hex that is being weighed
best_value      = player_work + 2       ; two bytes
field           = player_work + 4       ; two bytes: points at a column of `fields`
contacts        = player_work + 6       ; as foes_around gives them
enclosed        = player_work + 7       ; directions that the enemy's zones would shut
step            = player_work + 8
enemy           = player_work + 9
gap             = player_work + 10      ; hexes from the moving unit to the nearest enemy
gun_target      = player_work + 11      ; that enemy
guns_moving     = player_work + 12
least           = player_work + 13
goals           = player_work + 14
slot            = player_work + 15
assert_within slot, 1, player_work, PLAYER_WORK_SIZE

NEUTRAL         = $4000         ; the value of a hex before anything is counted
FAR             = $FF           ; in a field
TO_GOAL         = 0             ; the two fields, as offsets in a column
FROM_ENEMY      = MAX_ROWS

ALL_WAYS        = %111111

.global find_goals, find_enemy_reach, read_field, point_at_field, choose_move, lean, worth_of_ground
.global arcs, reach_later, size_up_enemy, unit_price, objective_stake, danger_here, guard_beaches, weigh_landing
