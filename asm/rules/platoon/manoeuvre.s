; How the computer moves. Units that share a goal and a weight share one search back from the goal. Each then
; takes the hex in its reach that best trades progress against danger.

.include "platoon.inc"

leader          = computer_zp   ; the first unit of the group in hand
member          = computer_zp + 1
memo            = computer_zp + 2       ; two bytes: like `crowd`, in another plane
rating          = computer_zp + 4       ; lower is better
best_rating     = computer_zp + 5
start_way       = computer_zp + 6       ; the way from the unit's own hex; 0 if it is not to make for its goal
caution         = computer_zp + 7
nearest         = computer_zp + 8       ; the range of the nearest enemy in sight of a hex
danger          = computer_zp + 9

; A byte of way_plane is 0, WANTED, or KNOWN_WAY with seven bits of the cost to the goal.
WANTED          = 1
KNOWN_WAY       = $80
LEVEL           = 64            ; the rating of a hex as far from the goal as the unit's own
SLACK           = 5             ; within this cost of its goal, a defender is near enough
MARGIN          = 5             ; how much further than its last member a group's search goes
MINE_DETOUR     = 8

; A byte of danger_plane is 0 until it is worked out. Then it has the nearest range in its upper four bits, and
; two bits each for the danger to armour and to all else.
OUT_OF_VIEW     = 15

FAR_ENOUGH_TO_RIDE = 8
NEAR_ENOUGH_TO_WALK = 5
THICK_ARMOUR    = 12

.segment "WAY_BSS"

way_plane:      .res BOARD_SIZE

.segment "DANGER_BSS"

danger_plane:   .res BOARD_SIZE

.segment "PLANS_BSS"

handled:        .res FIRST_PLANE
wanted:         .res 1          ; hexes of the group that its search has yet to reach
last_cost:      .res 1
pace_limit:     .res 1          ; no step takes longer than a turn
good_range:     .res 1          ; at which the unit likes to fight; 0 if it does not
threats:        .res 2          ; to armour, and to all else
best_x:         .res 1
best_y:         .res 1

.segment "MANOEUVRE"

; Points `memo` at the place in a plane. Destroys A.
.macro  point_into plane
        lda     #<(plane - crowd_plane)
        ldy     #>(plane - crowd_plane)
        jsr     point_memo
.endmacro

; Out: memo = crowd + A + 256 * Y; A and the flags N and Z = the byte there; Y = its offset
.proc   point_memo
        clc
        adc     crowd
        sta     memo
        tya
        adc     crowd+1
        sta     memo+1
        ldy     #PLANE_HERE
        lda     (memo),y
        rts
.endproc

; Moves all of the acting side's units that can move.
; Destroys: everything
.proc   move_all
        lda     #0
        sta     sees_all
        jsr     take_census
        load_ax danger_plane
        jsr     clear_plane
        ldx     units_used
ferry:  dex
        bmi     groups
        lda     #0
        sta     handled,x
        jsr     may_move
        beq     ferry
        stx     unit
        jsr     consider_unloading
        jsr     consider_loading
        ldx     unit
        bpl     ferry                   ; always

groups: ldx     #0
group:  stx     leader
        jsr     in_group
        bne     led
        jsr     find_ways
        ldx     leader
next:   stx     unit
        jsr     in_group
        bne     :+
        inc     handled,x
        jsr     move_unit
:       ldx     unit
        inx
        cpx     units_used
        bcc     next
led:    ldx     leader
        inx
        cpx     units_used
        bcc     group
        rts
.endproc

; Out: the Z flag set if unit X is yet to move, and has the task, goal and weight of `leader`
; Destroys: A, Y, other_x, other_y, walker, weight, by_truck
.proc   in_group
        lda     handled,x
        bne     done
        jsr     may_move
        beq     no
        stx     member
        ldx     leader
        jsr     set_walker
        jsr     goal_to_other
        jsr     task_of
        sta     rating
        lda     weight
        pha
        ldx     member
        jsr     set_walker
        pla
        cmp     weight
        bne     done
        jsr     task_of
        cmp     #HOLD
        bne     :+
        ldy     unit_status,x           ; it holds, once it has entered
        bmi     no
        cmp     rating
        rts
:       cmp     rating
        bne     done
        lda     task_x,y
        cmp     other_x
        bne     done
        lda     task_y,y
        cmp     other_y
done:   rts
no:     lda     #1
        rts
.endproc

; Fills way_plane from the goal of `leader`, until it has all the hexes of its group.
; Destroys: everything but leader
.proc   find_ways
        load_ax way_plane
        jsr     clear_plane
        lda     #0
        sta     wanted
        ldx     leader
        jsr     task_of
        cmp     #HOLD
        jeq     done
mark:   jsr     in_group
        bne     passed
        jsr     unit_to_hex
        jsr     find_place
        point_into way_plane
        bne     passed
        lda     #WANTED
        sta     (memo),y
        inc     wanted
passed: inx
        cpx     units_used
        bcc     mark

        ldx     leader
        jsr     set_walker
        ldy     units_type,x
        lda     type_movement,y
        sta     pace_limit
        jsr     goal_to_other
        jsr     other_to_hex
        jsr     task_of
        cmp     #DEFEND
        beq     :+
        lda     #0
        beq     :++                     ; always
:       lda     #SLACK
:       sta     rating
        load_ax way_cost
        jsr     start_paths
next:   jsr     next_path_hex
        bcs     done
        jsr     find_place
        point_into way_plane
        beq     :+
        dec     wanted
        lda     path_cost
        sta     last_cost
        jsr     show_busy
:       lda     path_cost
        ldx     path_cost+1
        bne     :+
        cmp     rating
        bcs     :+
        lda     rating
:       ora     #KNOWN_WAY
        sta     (memo),y
        jsr     spread_paths
        lda     wanted
        bne     next
        lda     path_cost
        sec
        sbc     last_cost
        cmp     #MARGIN
        bcc     next
done:   rts
.endproc

; The cost routine of a group's search: see paths.s. It takes a step to cost the same both ways.
.proc   way_cost
        lda     #0
        sta     crowding
        jsr     ground_cost
        beq     done
        cmp     pace_limit
        bcc     :+
        lda     pace_limit
:       tay
        lda     marks_ahead
        and     #MINES | ROADBLOCK
        cmp     #1
        tya
        bcc     done
        adc     #MINE_DETOUR - 1
done:   rts
.endproc

; Moves `unit` to the best hex that it can reach, and sets down its passenger if the time has come.
; Destroys: everything but leader and unit
.proc   move_unit
        jsr     show_busy
        jsr     choose_manner
        lda     #$FF
        sta     best_rating
        jsr     begin_search
next:   jsr     search_next
        bcs     chosen
        jsr     rate_hex
        cmp     best_rating
        bcs     next
        sta     best_rating
        copy16  best_x, hex_x
        jmp     next
chosen: copy16  aim_x, best_x
        jsr     order_move
        bne     consider_unloading
        jsr     show_moved
        fall_into consider_unloading
.endproc

; Has `unit` set down its passenger near its goal, or in sight of the enemy; armoured carriers go closer.
; Destroys: everything but leader and unit
.proc   consider_unloading
        ldx     unit
        lda     unit_cargo,x
        beq     done
        jsr     task_of
        cmp     #HOLD
        beq     unload
        jsr     goal_distance
        cmp     #NEAR_ENOUGH_TO_WALK
        bcc     unload
        jsr     find_place
        jsr     look_out
        ldy     #OUT_OF_VIEW
        test_traits HARD | CARRIER
        cmp     #HARD | CARRIER
        bne     :+
        lda     danger
        cmp     #1 << 2                 ; unless something there can hurt armour
        bcs     :+
        ldy     #NEAR_ENOUGH_TO_WALK
:       cpy     nearest
        beq     done
        bcc     done
unload: jmp     order_unload
done:   rts
.endproc

; Has `unit`, if it is a carrier far from its goal and out of sight, pick up one of its own company.
; Destroys: everything but leader and unit
.proc   consider_loading
        ldx     unit
        test_traits CARRIER
        beq     done
        test_flags SPOTTED | FERRIED
        bne     done
        jsr     task_of
        cmp     #HOLD
        beq     done
        jsr     goal_distance
        cmp     #FAR_ENOUGH_TO_RIDE
        bcc     done
        jsr     hex_to_aim
        jsr     aim_at_foe
next:   bmi     done
        ldy     unit
        lda     units_company,x
        cmp     units_company,y
        bne     :+
        jsr     order_load
:       jsr     next_at_aim
        jmp     next
done:   rts
.endproc

; Sets how `unit` weighs hexes: start_way, caution and good_range.
; Destroys: A, X, Y, both hexes, the place, memo, scratch
.proc   choose_manner
        ldx     unit
        jsr     goal_distance
        sta     nearest
        jsr     find_place
        point_into way_plane
        bmi     :+
        lda     #0
:       sta     start_way
        ldy     units_type,x
        lda     type_hard_range,y
        cmp     type_soft_range,y
        bcs     :+
        lda     type_soft_range,y
:       sta     good_range
        lsr
        adc     #0
        pha
        lda     unit_flags,x
        bmi     sheltering
        test_traits INDIRECT
        beq     :+
        pla
        pha
        cmp     nearest
        bcs     sheltering              ; its goal is in easy range
        bcc     timid                   ; always
:       test_traits CARRIER
        beq     :+
        lda     unit_cargo,x
        beq     empty
        lda     phase                   ; it could not unload after a second move
        cmp     #MECHANISED
        bne     timid
        lda     nearest
        cmp     #FAR_ENOUGH_TO_RIDE + NEAR_ENOUGH_TO_WALK
        bcs     timid
        bcc     sheltering              ; always
empty:  lda     good_range
        bne     timid
:       lda     good_range
        beq     sheltering
        jsr     task_of
        cmp     #WITHDRAW
        beq     timid

        ldy     #1
        cmp     #ATTACK
        bne     :+
        jsr     near_the_end
        bcc     :+
        dey
:       pla
        bpl     mannered                ; always
sheltering:
        jsr     task_of
        cmp     #WITHDRAW
        beq     timid
        lda     #0
        sta     start_way
timid:  pla
        lda     #0
        ldy     #2
mannered:
        sta     good_range
        lda     phase
        cmp     #MECHANISED
        bne     :+
        tya
        beq     :+
        iny                             ; the enemy fires next
:       sty     caution
        rts
.endproc

; Out: A = how bad the place is for `unit`
; Destroys: X, Y, other_x, other_y, heights, sides, memo, and what can_see does
.proc   rate_hex
        ldx     unit
        lda     #LEVEL
        sta     rating
        lda     start_way
        beq     crowds
        point_into way_plane
        bmi     :+
        answer  $FF
:       sec
        sbc     start_way
        clc
        adc     #LEVEL
        and     #<~KNOWN_WAY
        ldy     unit_traits,x
        bpl     :+
        lsr                             ; a vehicle has twice the points, and should not be twice as bold
        adc     #LEVEL / 2
:       sta     rating

crowds: ldy     #PLANE_HERE
        lda     (crowd),y
        and     #FRIENDS
        ldy     path_cost
        bne     others
        dec     rating                  ; one that stays fires at full strength
        ldy     unit_status,x
        bpl     others
        sec
        sbc     #1
others: asl
        bne     crowded
        lda     start_way
        beq     ground
        ldy     #RECORD_STANDING
        lda     (record),y
        and     #OBJECTIVE_BITS
        beq     ground
        jsr     goal_to_other           ; somebody should guard an objective by the goal, or take any
        jsr     distance
        cmp     #2
        bcc     :+
        jsr     objective_here
        lda     objective_holder,x
        cmp     actor
        beq     ground
:       lda     #<-5
crowded:
        jsr     add_to_rating

ground: ldx     unit
        ldy     #MARKS
        lda     (cell),y
        sta     danger
        jsr     cover_here
        lda     danger
        and     #MINES
        beq     walls
        ldy     units_type,x
        lda     type_class,y
        cmp     #TYPES_CLASS_ENGINEERS
        beq     sapper
        lda     #MINE_DETOUR + 2
        jsr     add_to_rating
        jmp     walls
sapper: lda     actor
        cmp     settings_judged_side
        bne     walls
        lda     #<-MINE_DETOUR
        jsr     add_to_rating
walls:  jsr     cover_for
        sta     cost
        lda     unit_traits,x
        bmi     :+
        bit     danger
        bvc     :+
        lda     #4                      ; a fortification is as good as the best cover, and more
        sta     cost
        dec     rating
:       lda     cost
        lsr
        eor     #$FF
        sec
        adc     rating
        sta     rating

        jsr     look_out
        lda     nearest
        cmp     #OUT_OF_VIEW
        beq     rated
        cmp     #2
        bcs     :+
        lda     unit_traits,x
        bpl     :+
        lda     #3                      ; too close for a vehicle
        jsr     add_to_rating
:       lda     good_range
        cmp     nearest
        bcc     :+
        lda     #<-3
        jsr     add_to_rating

:       test_traits HARD
        cmp     #HARD
        lda     danger
        bcc     soft
        lsr
        lsr
        beq     rated
        pha
        ldy     units_type,x
        lda     #THICK_ARMOUR - 1
        cmp     type_defence,y
        pla
        sbc     #0
soft:   and     #3
        tay
        lda     #0
        sta     danger
:       dey                             ; danger * caution * (4 - cover) / 2
        bmi     :+
        clc
        adc     caution
        bcc     :-                      ; always
:       ldy     cost
exposed:
        cpy     #4
        bcs     summed
        pha
        adc     danger
        sta     danger
        pla
        iny
        bne     exposed                 ; always
summed: lda     danger
        lsr
        jmp     add_to_rating
rated:  lda     rating
        rts
.endproc

; Adds A to `rating`.
; Out: A = rating
.proc   add_to_rating
        clc
        adc     rating
        sta     rating
        rts
.endproc

; What the spotted enemies could do to the place. Each hex is worked out once in a phase.
; Out: nearest; danger = two bits for armour, above two for all else; X = unit
; Destroys: A, Y, other_x, other_y, heights, sides, memo, and what can_see does
.proc   look_out
        point_into danger_plane
        bne     unpack
        sta     threats
        sta     threats+1
        lda     #OUT_OF_VIEW
        sta     nearest
        lda     known_count
        sta     danger
next:   dec     danger
        bmi     pack
        ldy     danger
        ldx     known,y
        lda     unit_x,x
        sec
        sbc     hex_x
        bcs     :+
        eor     #$FF
:       cmp     settings_visibility
        beq     :+
        bcs     next
:       jsr     unit_to_other
        jsr     can_see
        bcs     next
        lda     sight_range
        cmp     nearest
        bcs     :+
        sta     nearest
:       lda     units_type,x
        ldx     #0
        jsr     threaten
        tya
        clc
        adc     #SOFT_FIGURES
        inx
        jsr     threaten
        jmp     next

pack:   lda     nearest
        bne     :+
        lda     #1                      ; an entry hex that the enemy holds
:       ldx     threats
        jsr     add_level
        ldx     threats+1
        jsr     add_level
        ldy     #PLANE_HERE
        sta     (memo),y
unpack: pha
        and     #$0F
        sta     danger
        pla
        jsr     high_half
        sta     nearest
        ldx     unit
        rts

; Adds the strength at offset A in the types to threat X, if it reaches. Leaves the offset in Y.
threaten:
        tay
        lda     type_hard_range,y
        cmp     sight_range
        bcc     :+
        lda     type_hard,y
        clc
        adc     threats,x
        bcs     :+
        sta     threats,x
:       rts

; Shifts two bits into A, for a threat of X.
add_level:
        asl
        asl
        cpx     #1
        adc     #0
        cpx     #12
        adc     #0
        cpx     #30
        adc     #0
        rts
.endproc
