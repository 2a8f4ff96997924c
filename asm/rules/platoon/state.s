; The platoon game's part of the state block.

.include "rules/platoon/platoon.inc"

state phase, 1
state mover, 1                  ; whose player turn it is
state actor, 1                  ; who acts in this phase: the mover, but for defensive fire
state control, 2
state rallied, 1                ; units that returned to good order as this player turn began
state smoke_left, 2
state air_left, 2
state lost_low, 2               ; by side: the points of its units that were destroyed
state lost_high, 2

state unit_status, UNITS
state unit_x, UNITS             ; a passenger's is not kept up, but a tank rider's is set as each phase begins
state unit_y, UNITS
state unit_flags, UNITS
state unit_morale, UNITS
state unit_mp, UNITS            ; not 0 only while it may move
state unit_cargo, UNITS         ; its passenger, or an aircraft's target, counted from 1; 0 for none

state smoke_x, 2 * SIDE_SMOKES  ; counted from 1; 0 for none. The first side has the even slots.
state smoke_y, 2 * SIDE_SMOKES
state special_strength, SPECIALS_SLOTS
state objective_holder, OBJECTIVES_SLOTS
state told_holder, OBJECTIVES_SLOTS     ; as the news last had it

state plans_dropped, PLANS_SIZE

; By company, counted from 1
state company_order, 1 + COMPANIES
state company_goal_x, 1 + COMPANIES
state company_goal_y, 1 + COMPANIES
state company_whim, 1 + COMPANIES       ; sways its choice of objective, so that battles differ

unit_slots = UNITS
