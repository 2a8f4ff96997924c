; The computer player, which is also the staff to which a person may leave a formation. It plans the guns
; first, since their spotters must not fire and nobody should drive under their shells
; (docs/desert.md, The computer player).

WEIGHTS_HERE    = 1

.include "rules/desert/computer.inc"

LOW_FUEL        = 22
HALF_LOAD       = 50
MOST_FLOODS     = 6             ; of the whole map, in the plans of one turn

.segment "COMPUTER_BSS"

planned:        .res 1          ; the formation to plan for, ALL_IDLE, or NONE for all
planning_guns:  .res 1
shot_value:     .res 1
shot_spotter:   .res 1
mark:           .res 1          ; the enemy whose hex is being weighed

.segment "COMPUTER"

; See rules.inc.
.proc   computer_orders
        lda     ordering_side
        jsr     show_stage
        lda     #NONE
        fall_into plan_formation
.endproc

; Gives the orders of formation A of ordering_side, of ALL_IDLE, or of all for NONE.
; Destroys: everything
.proc   plan_formation
        sta     planned
        lda     ordering_side
        sta     side
        ; Size up the battle, give each formation its goal, and detach single units to the objectives.
        lda     #MOST_FLOODS
        jsr     begin_routes            ; searches of the whole map are slow
        jsr     survey
        jsr     choose_goals
        jsr     choose_detachments
        ; Cancel the old orders.
        ldx     #NONE
clear:  jsr     next_planned
        bcs     cleared
        lda     #ORDER_CARRY_ON         ; which is never refused, and frees the spotters
        sta     unit_order,x
        always  beq clear
        ; The guns, and then all the rest
cleared:
        lda     #1
        jsr     plan_units
        lda     #0
        fall_into plan_units
.endproc

; Plans the guns if A is 1, and the others if it is 0.
; Destroys: all but `side`
.proc   plan_units
        sta     planning_guns
        ldx     #NONE
next:   jsr     next_planned
        bcs     done
        ; A gun is a unit that has an indirect range.
        jsr     indirect_range
        cmp     #1
        lda     #0
        rol
        cmp     planning_guns           ; is it of this pass?
        bne     next
        stx     unit
        jsr     show_busy
        jsr     plan_unit
        ldx     unit
        lda     #UNSETTLED
        jsr     set_status
        always  bne next
done:   rts
.endproc

; As next_friend, among those that are being planned.
.proc   next_planned
:       jsr     next_friend
        bcs     done
        lda     planned
        bmi     several
        eor     unit_formation,x
        bne     :-                      ; of another formation
done:   rts
several:
        eor     #ALL_IDLE
        bne     done                    ; NONE: all are planned
        lda     unit_status,x
        and     #IDLE
        beq     :-                      ; it has its order
        rts
.endproc

; Finds the best shot of `unit` from where it stands, after `survey`.
; Out: A, the Z flag and `gain` = its worth, or 0 if there is none; `partner` = its target
; Destroys: X, Y, the fire in hand, and all of the core's
.proc   choose_target
        jsr     list_threats
        ldx     unit
        jsr     direct_range
        sta     reach
        ; A unit that cannot fire has no reach, unless it is only limbered.
        jsr     can_shoot
        bcc     :+
        cmp     #IS_LIMBERED            ; the reason
        beq     :+
        lda     #0
        sta     reach
:       lda     #0
        sta     margin                  ; no margin: the enemy's ranges as they are
        jsr     rate_standing
        lda     best_foe
        sta     partner
        lda     gain
        rts
.endproc

; Gives `unit` its order. The first of these that applies, and is allowed, decides: a spotter carries on; one that
; is_short resupplies; a gun shells; one with no shot and under HALF_LOAD resupplies; it moves to its best hex; it
; fires; it carries on.
; Destroys: all but `side` and `unit`
.proc   plan_unit
        ldx     unit
        jsr     is_spotting
        bcs     carry_on
        jsr     choose_target
        ldx     unit
        jsr     is_short
        bcs     refill
        ; A gun shells, if that is worth more than its direct fire.
        lda     planning_guns
        beq     :+
        jsr     choose_shelling
        bcs     :+                      ; no hex is worth a shell
        jsr     give_order
        bcs     carry_on                ; it is limbered
        rts

        ; With nothing to fire at, it may as well fill up.
:       lda     gain
        bne     placed                  ; it has a shot
        ldx     unit
        lda     unit_ammunition,x
        cmp     #HALF_LOAD
        bcc     refill
        lda     unit_fuel,x
        cmp     #HALF_LOAD
        bcs     placed
        ; This is refused unless an HQ is in its hex.
refill: lda     #ORDER_RESUPPLY
        sta     order
        jsr     give_order
        bcc     done                    ; it resupplies

        ; Find its best hex, and move there. Reconnaissance does so as a scout.
placed: jsr     choose_errand
        jsr     choose_position
        copy16  aim_x, best_x
        ldx     unit
        ldy     #ORDER_MOVE
        lda     units_class,x
        cmp     #UNITS_CLASS_RECONNAISSANCE
        bne     :+
        ldy     #ORDER_SCOUT
:       sty     order
        jsr     give_order
        bcc     done                    ; refused if that is its own hex

        jsr     rate_standing           ; it is best where it is
        lda     gain
        beq     carry_on                ; nothing to fire at
        lda     best_foe
        sta     partner
        lda     #ORDER_FIRE
        sta     order
        jsr     give_order
        bcs     carry_on                ; it is limbered
        ; Those who are planned later will know that this target is taken care of.
        ldx     partner
        lda     gain
        add_up_to_255 unit_doomed,x
        sta     unit_doomed,x
done:   rts
.endproc

; Destroys: as give_order
.proc   carry_on
        lda     #ORDER_CARRY_ON
        sta     order
        jmp     give_order
.endproc

; Out: carry set if unit X must have ammunition or fuel: it is SUPPLIED, and has too little for one fire, or no more
;      than LOW_FUEL
; Destroys: A, Y
.proc   is_short
        jsr     traits_of
        asl
        bcc     done                    ; it uses no supplies
        jsr     ammunition_use
        cmp     unit_ammunition,x
        beq     :+
        bcs     done                    ; too little for one fire
:       lda     #LOW_FUEL
        cmp     unit_fuel,x
done:   rts
.endproc

; Finds the hex on which the guns of `unit` would do most, if that is at least `gain` + worth_a_shell.
; Out: carry clear if there is one, and then it is the order in hand
; Destroys: A, X, Y, the fire in hand, and all of the core's
.proc   choose_shelling
        lda     #INDIRECT
        sta     manner
        lda     unit
        sta     firer
        lda     gain
        add_up_to_255 worth_a_shell
        sta     best_value
        ldx     #NONE
        stx     best_x                  ; no hex yet
        ; Weigh each enemy's hex, and keep the best, with its spotter.
next:   jsr     next_foe
        bcs     chosen
        stx     mark
        jsr     weigh_shelling
        bcc     passed                  ; not to be shelled
        cmp     best_value
        bcc     passed                  ; worth less than the best
        sta     best_value
        copy16  best_x, aim_x
        lda     partner
        sta     shot_spotter
passed: ldx     mark
        always  bpl next

chosen: lda     #ORDER_SHELL
        sta     order
        lda     shot_spotter
        sta     partner
        copy16  aim_x, best_x
        lda     best_x
        asl                             ; carry set if it is still NONE
        rts
.endproc

; worth = the sum of fire_value over the stack, at moving_mark for a unit that moved last turn; half that if the fire
; would scatter. On the first turn chance may as much as double it. A stack is weighed once, for the last of its units.
; Out: carry clear if the hex of enemy X is not to be shelled; otherwise A = what that is worth, aim_x, aim_y =
;      the hex, and `partner` = the spotter
; Destroys: X, Y, victim, range, and all of the core's
.proc   weigh_shelling
        ; Is it in range?
        jsr     unit_to_other
        copy16  aim_x, other_x
        ldx     unit
        jsr     range_to
        sta     range
        jsr     indirect_range
        cmp     range
        bcc     done
        ; Is there a later unit in the stack?
        jsr     aim_to_hex
        ldx     mark
        jsr     next_here
        bcc     done                    ; that one will weigh the stack
        ; Add up the stack.
        lda     #0
        sta     shot_value
        ldx     #NONE
each:   jsr     next_here
        bcs     summed
        stx     victim
        jsr     fire_value
        tay
        ldx     victim
        lda     unit_status,x
        and     #MOVED
        cmp     #1                      ; carry: it moved
        tya
        bcc     :+
        ldy     moving_mark             ; it will probably be gone when the shells fall
        jsr     sixteenths
:       add_up_to_255 shot_value
        sta     shot_value
        jmp     each
        ; The first shells must not fall on the same hexes in every battle, or a person would learn to leave them.
summed: lda     turn
        bne     weighed
        jsr     random_byte
        ldy     shot_value
        jsr     multiply
        lda     number+1
        add_up_to_255 shot_value
        sta     shot_value
        ; The search for a spotter is only for a hex that could be the best.
weighed:
        lda     shot_value
        cmp     best_value
        bcc     done

        jsr     find_spotter
        bpl     directed                ; someone can spot
        lda     settings_short_range
        cmp     range
        bcs     directed                ; near enough to need nobody
        ; The fire would scatter: never beside friends, and otherwise at half its worth.
        jsr     aim_off
        jsr     friends_about
        clc
        bne     done                    ; friends are about
        lsr     shot_value
directed:
        lda     shot_value
        sec
done:   rts
.endproc

; On the first turn an enemy that is not dug in will hardly stay where it is. So if `mark` is such a one, this moves
; aim_x, aim_y to a hex beside it, by chance, unless that is off the map or out of the range of `unit`.
; Destroys: A, X, Y, both hexes, range, scratch
.proc   aim_off
        ldx     mark
        lda     unit_status,x
        and     #DUG_IN
        ora     turn
        bne     done
        jsr     aim_to_hex
        lda     #DIRECTIONS
        jsr     roll
        jsr     neighbour
        bcs     done
        jsr     from_unit
        jsr     distance
        sta     range
        jsr     indirect_range
        cmp     range
        bcc     done
        copy16  aim_x, hex_x
done:   rts
.endproc
