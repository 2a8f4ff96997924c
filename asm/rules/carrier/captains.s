; What a captain makes of his mission: where his group should be, and its next leg.

.include "rules/carrier/carrier.inc"

STATION_RANGE   = 8             ; a covering group keeps its place if it starts this near its leader
CHASE_LEASH     = 5             ; a captain chases no contact that is further than this from his station
DANGER_RANGE    = 3
BAFFLED_HOURS   = 6             ; a search of the sea lanes is too slow to repeat in vain four times an hour
RECENT          = FRESH - 2 * STEPS_AN_HOUR

leader          = work

.segment "FLEET"

; By mission: how near a contact must be for a group of gunships to close with it
chase_ranges:   .byte   4, 6, 2, 0, 0, 0, 6, 0
        assert_length chase_ranges, MISSIONS

; The captain of the group in hand chooses its next leg.
; Destroys: everything but unit and side
.proc   think
        ldx     unit
        lda     #HURRYING
        jsr     clear_flags
        jsr     unit_to_hex
        jsr     range_to_leg
        bne     :+
        lda     #ON_LANE
        jsr     clear_flags
:       jsr     choose_station
        bcs     done
        jsr     meet_contact
        ldx     unit
        bcs     no_contact
        lda     #HURRYING
        jsr     set_flags
direct: lda     #ON_LANE
        jsr     clear_flags
        jmp     set_leg

no_contact:
        lda     group_flags,x
        and     #ON_LANE
        bne     done
        jsr     unit_to_hex
        jsr     want_to_other
        jsr     is_clear
        bcc     direct
        lda     group_baffled,x
        bne     heave_to
        jsr     find_waypoint
        ldx     unit
        bcc     :+
        lda     #BAFFLED_HOURS
        sta     group_baffled,x
heave_to:
        jsr     range_to_unit
        jmp     set_leg
:       lda     #ON_LANE
        jsr     set_flags
        jmp     set_leg
done:   rts
.endproc

; Finds where the mission of group X, which is on the hex in hand, would have it be.
; Out: carry set if it has left the chart; otherwise want_x, want_y
; Destroys: A, Y, both hexes, work
.proc   choose_station
        lda     group_flags,x
        and     #VIA_AHEAD
        beq     :+
        jsr     range_to_via
        cmp     #2
        bcs     :+
        lda     #VIA_AHEAD
        jsr     clear_flags
:       jsr     follows
        bcs     own_goal
        jsr     find_leader
        bcs     own_goal
        lda     unit_status,y
        bne     follow
        lda     group_flags,y           ; its leader has yet to come, or is gone and leaves it the task
        beq     own_goal
        lda     group_mission,y
        jsr     take_mission
        jsr     unit_to_hex

own_goal:
        lda     group_flags,x
        and     #VIA_AHEAD
        beq     :+
        jsr     range_to_via
        jmp     chosen
:       jsr     range_to_goal
        bne     chosen
        lda     group_flags,x
        and     #LEAVING
        beq     chosen
        lda     #0
        sta     unit_status,x
        jsr     refresh_hex
        lda     #NEWS_LEAVES
        jsr     report
        sec
        rts

follow: sty     leader
        lda     group_mission,x
        cmp     #COVER
        bne     close_up
        jsr     start_to_hex
        get     groups_start_x, y
        sta     other_x
        get     groups_start_y, y
        jsr     range_to_row
        beq     close_up
        cmp     #STATION_RANGE + 1
        bcs     close_up
        lda     unit_x,y
        adc     hex_x
        minus   other_x
        sta     hex_x
        lda     unit_y,y
        plus    hex_y
        minus   other_y
        sta     hex_y
        jsr     sailable
        bcs     close_up
        jsr     hex_to_other
        jmp     chosen

close_up:
        jsr     unit_to_hex
        ldx     leader
        jsr     range_to_unit
        tay
        bne     :+
        jsr     range_to_leg            ; in company, it steers as its leader does
        lda     group_flags,x
        and     #FULL_SPEED | HURRYING
        tay
:       ldx     unit
        tya
        beq     chosen
        lda     #HURRYING
        jsr     set_flags
chosen: jsr     other_to_want
        clc
        rts

range_to_via:
        get     groups_via_x, x
        sta     other_x
        get     groups_via_y, x
        jmp     range_to_row
.endproc

; Out: carry set if no other group leads the task force of group X; otherwise Y = that group
; Destroys: A
.proc   find_leader
        ldy     #GROUPS - 1
next:   test    groups_task_force_command, y
        beq     skip
        lda     unit_command,y
        cmp     unit_command,x
        bne     skip
        lda     unit_side,y
        cmp     side
        bne     skip
        cpy     unit
        beq     done
        clc
done:   rts
skip:   dey
        bpl     next
        sec
        rts
.endproc

; Decides whether the group in hand runs from the nearest recent contact, or closes with it.
; Out: carry set if it does neither; otherwise other_x, other_y = where it steers
; Destroys: A, X, Y, the hex in hand, foe, best, best_score
.proc   meet_contact
        lda     #RECENT
        jsr     nearest_contact
        bcs     done
        ldy     unit
        lda     unit_kind,y
        cmp     #KIND_HEAVY
        bcs     gunships
        lda     best_score
        cmp     #DANGER_RANGE + 1
        bcc     flee
        bne     done
        jsr     range_from_station      ; just out of danger, it does not sail back in
        cmp     #DANGER_RANGE + 1
        ldx     unit
        jsr     unit_to_hex
        jmp     hex_to_other
flee:   jsr     bearing
        sta     best
        lda     #<(ESCAPES - 1)
        sta     best_score
        ldx     unit
run:    ldy     best_score
        lda     escapes,y
        plus    best
        and     #COMPASS_POINTS - 1
        jsr     two_hexes_towards
        bcc     done
        dec     best_score
        bpl     run
        rts
escapes:
        .byte   6, 2, 5, 3, 4           ; points from the contact's bearing, the best last
ESCAPES = * - escapes

gunships:
        ldx     group_mission,y
        lda     best_score
        cmp     chase_ranges,x
        bcs     done
        jsr     range_from_station
        cmp     #CHASE_LEASH + 1
        bcs     done
        ldx     unit
        jsr     unit_to_hex
        jmp     is_clear
done:   rts

range_from_station:
        copy16  hex_x, want_x
        jmp     distance
.endproc

; Finds the nearest contact to the unit in hand that has a freshness of at least A.
; Out: the hex in hand = the unit's; carry set if there is none; otherwise X = best, best_score = its range,
;      and other_x, other_y = its hex
; Destroys: A, Y, foe
.proc   nearest_contact
        sta     least+1
        ldx     unit
        jsr     unit_to_hex
        jsr     begin_search
        jsr     each
        ldx     best
        bmi     :+
        jsr     range_to_contact
:       cpx     #NONE
        rts

each:   jsr     for_contacts
        lda     seen_freshness,x
least:  cmp     #0
        bcc     :+
        jsr     range_to_contact
        jmp     consider
:       rts
.endproc
