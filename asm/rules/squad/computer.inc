; The names that the computer player's files share.

.include "rules/squad/squad.inc"
.include "rules/squad/weights.inc"

.enum                           ; what it may do with a unit
        TO_GOAL
        TO_COVER
        TO_FIRING_POSITION
        TO_CHARGE
        OPTIONS
.endenum

NO_GATE         = $FF

best_cost       = computer_zp           ; two bytes
best_x          = computer_zp + 2
best_y          = computer_zp + 3
hex_cost        = computer_zp + 4       ; two bytes
option          = computer_zp + 6
assert_within option, 1, computer_zp, COMPUTER_ZP_SIZE

; Takes up the place in one of the computer's planes, as plane_at does.
.macro  in_plane plane
        lda     #<(plane - height_plane)
        ldy     #>(plane - height_plane)
        jsr     plane_at
.endmacro

.global plane_at, danger_plane, find_ways_to_area, survey, survey_again
.global small_power, gun_power, exposure_here, prospect_here, odds_are_good, offer_hex, forget_best
.global unit_nerve, recall_leader, care_for_leader, choose_option, forget_shots, direct_fire
.global biding, harassing, count_heads, find_lookouts, fear_lookouts, find_gate, misses_gate, turns_left
