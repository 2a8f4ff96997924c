; What the computer player's files share. It values things in twenty-fifths of a point, and in bytes.

.include "rules/desert/desert.inc"
.include "rules/desert/weights.inc"

LOOK_AHEAD      = 4             ; hexes that it tries in each direction

going_x         = work + 0              ; where the unit in hand should make for
going_y         = work + 1
stand_off       = work + 2              ; how near is near enough
pull            = work + 3              ; what each hex nearer is worth
margin          = work + 4              ; hexes that it adds to the enemy's ranges, if it should keep out of fights
reach           = work + 5              ; of its own fire; 0 if it cannot fire
gain            = work + 6              ; what its best shot from the hex in hand is worth
best_foe        = work + 7              ; at whom
risk            = work + 8              ; what it stands to lose there
best_x          = work + 9
best_y          = work + 10
best_value      = work + 11             ; two bytes
own_work        = work + 13             ; survey.s and detachments.s each have all of these, while they run
OWN_WORK_SIZE   = 9
threat_work     = own_work              ; threats.s and positions.s run together, and so share them out
THREAT_WORK_SIZE = 1
position_work   = threat_work + THREAT_WORK_SIZE
assert_within best_value, 2, work, own_work - work
assert_within own_work, OWN_WORK_SIZE, work, WORK_SIZE

.global rate_fire, choose_errand, planning_guns, make_for, ahead, still_to_earn, formation_goal
.global choose_detachments, unit_post

; A = A + the operand, or 255
.macro  add_up_to_255 operand, index
        .local  done
        clc
  .ifblank index
        adc     operand
  .else
        adc     operand,index
  .endif
        bcc     done
        lda     #$FF
done:
.endmacro
