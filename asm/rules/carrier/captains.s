; What a captain makes of his mission: where his group should be, and its next leg (docs/carrier.md, Missions).

.include "rules/carrier/carrier.inc"

STATION_RANGE   = 8             ; a covering group keeps its place if it starts this near its leader
CHASE_LEASH     = 5             ; a captain chases no contact that is further than this from his station
DANGER_RANGE    = 3
BAFFLED_HOURS   = 6             ; a search of the sea lanes is too slow to repeat in vain four times an hour

.segment "RULES"

; By mission: how near a contact must be for a group of gunships to close with it
chase_ranges:   .byte   4, 6, 2, 0, 0, 0, 6, 0
        assert_length chase_ranges, MISSIONS

; The captain of the group in hand chooses its next leg. The first of these that applies decides: a contact to run
; from or to chase; the leg that he is on, if it is ON_LANE; a straight run to his station; the sea lanes.
; Destroys: everything but unit and side
.proc   think
        ldx     unit
        lda     #HURRYING
        jsr     clear_flags
        ; A leg of a lane holds only until its end.
        jsr     unit_to_hex
        jsr     range_to_leg
        bne     :+
        lda     #ON_LANE
        jsr     clear_flags
:       jsr     choose_station
        bcs     done                    ; it has left the battle
        ; A contact comes before all else, and is met at full speed.
        jsr     meet_contact
        ldx     unit
        bcs     no_contact
        lda     #HURRYING
        jsr     set_flags
direct: lda     #ON_LANE
        jsr     clear_flags
        jmp     set_leg

        ; Keep to the lane.
no_contact:
        lda     group_flags,x
        and     #ON_LANE
        bne     done
        ; Steer straight for the station if nothing is in the way.
        jsr     unit_to_hex
        jsr     want_to_other
        jsr     is_clear
        bcc     direct
        ; Otherwise seek a lane, unless he has lately sought in vain.
        lda     group_baffled,x
        bne     heave_to                ; he is still baffled
        jsr     find_waypoint
        ldx     unit
        bcc     :+                      ; found one
        lda     #BAFFLED_HOURS
        sta     group_baffled,x
heave_to:
        jsr     range_to_unit           ; a leg that ends where it is
        jmp     set_leg
:       lda     #ON_LANE
        jsr     set_flags
        jmp     set_leg
done:   rts
.endproc

; Finds where the mission of group X, which is on the hex in hand, would have it be: by its leader if it follows one,
; or else at its `via` hex, and after that at its goal.
; Out: carry set if it has left the chart; otherwise want_x, want_y
; Destroys: A, Y, both hexes, work
.proc   choose_station
leader          = work
        ; Within a hex of the `via` hex, it has passed it.
        lda     group_flags,x
        and     #VIA_AHEAD
        beq     :+
        jsr     range_to_via
        cmp     #2
        bcs     :+
        lda     #VIA_AHEAD
        jsr     clear_flags
        ; Has it a leader on the chart to follow?
:       jsr     follows
        bcs     own_goal                ; its mission follows nobody
        jsr     find_leader
        bcs     own_goal                ; there is no other command group
        lda     unit_status,y
        bne     follow
        lda     group_flags,y           ; its leader has yet to come, or is gone and leaves it the task
        beq     own_goal                ; no flags: yet to come
        lda     group_mission,y         ; gone: take over its mission
        jsr     take_mission
        jsr     unit_to_hex

own_goal:
        lda     group_flags,x
        and     #VIA_AHEAD
        beq     :+
        jsr     range_to_via
        jmp     chosen
:       jsr     range_to_goal
        bne     chosen                  ; not there yet
        ; It is at its goal. If that is a way off the chart, it leaves the battle.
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
        ; A covering group keeps the station in which it began, if that was within STATION_RANGE of its leader.
        lda     group_mission,x
        cmp     #COVER
        bne     close_up
        ldx     leader
        jsr     start_to_hex
        jsr     hex_to_other
        ldx     unit
        jsr     start_to_hex
        jsr     distance
        cmp     #0
        beq     close_up                ; it began in its leader's hex
        cmp     #STATION_RANGE + 1
        bcs     close_up
        ; station = where the leader is + its own start - the leader's start
        lda     unit_x,y
        adc     hex_x
        minus   other_x
        sta     hex_x
        lda     unit_y,y
        plus    hex_y
        minus   other_y
        sta     hex_y
        jsr     sailable
        bcs     close_up                ; the station is on land, or off the chart
        jsr     hex_to_other
        jmp     chosen

        ; Any other follower makes for its leader's hex.
close_up:
        jsr     unit_to_hex
        ldx     leader
        jsr     range_to_unit
        tay
        bne     :+                      ; not in its leader's hex: Y is not 0, so it hurries
        jsr     range_to_leg            ; in company, it steers as its leader does
        lda     group_flags,x
        and     #FULL_SPEED | HURRYING
        tay
        ; It hurries if it is behind, or its leader is at full speed.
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
        ; The leader is a command group of the same task force and side.
next:   test    groups_task_force_command, y
        beq     skip
        lda     unit_command,y
        cmp     unit_command,x
        bne     skip
        lda     unit_side,y
        cmp     side
        bne     skip
        cpy     unit
        beq     done                    ; with carry set: it is the leader itself
        clc
done:   rts
skip:   dey
        bpl     next
        sec
        rts
.endproc

; Decides whether the group in hand runs from the nearest RECENT contact, or closes with it. Carriers and convoys run
; from one within DANGER_RANGE. Gunships close with one that is nearer than their mission's chase_ranges, within
; CHASE_LEASH of their station at want_x, want_y, and that they can steer straight for.
; Out: carry set if it does neither; otherwise other_x, other_y = where it steers
; Destroys: A, X, Y, the hex in hand, foe, best, best_score
.proc   meet_contact
        lda     #RECENT
        jsr     nearest_contact
        bcs     done                    ; no recent contact
        ldy     unit
        lda     unit_kind,y
        cmp     #KIND_HEAVY
        bcs     gunships
        ; Carriers and convoys
        lda     best_score
        cmp     #DANGER_RANGE + 1
        bcc     flee
        bne     done                    ; with carry set: it is far enough off
        jsr     range_from_station      ; just out of danger, it does not sail back in
        cmp     #DANGER_RANGE + 1       ; carry clear if the station is in danger: it lies still
        jsr     own_hex
        jmp     hex_to_other
        ; Run two hexes: straight away if that is clear, or else ever more to one side.
flee:   jsr     bearing
        sta     best                    ; borrowed: the contact's bearing
        lda     #<(ESCAPES - 1)
        sta     best_score              ; borrowed: the escape being tried
        ldx     unit
run:    ldy     best_score
        lda     escapes,y
        plus    best
        and     #COMPASS_POINTS - 1
        jsr     two_hexes_towards
        bcc     done                    ; that way is clear
        dec     best_score
        bpl     run
        rts                             ; with carry set: it is cornered
escapes:
        .byte   6, 2, 5, 3, 4           ; points from the contact's bearing, the best last
ESCAPES = * - escapes

        ; Is the contact near enough for this mission,
gunships:
        ldx     group_mission,y
        lda     best_score
        cmp     chase_ranges,x
        bcs     done
        ; not too far from the station,
        jsr     range_from_station
        cmp     #CHASE_LEASH + 1
        bcs     done
        ; and across open water?
        jsr     own_hex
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
        jsr     own_hex
        jsr     begin_search
        jsr     each
        ldx     best
        bmi     :+
        jsr     range_to_contact
:       cpx     #NONE                   ; carry set if there is none
        rts

each:   jsr     for_contacts
        lda     seen_freshness,x
least:  cmp     #0
        bcc     :+                      ; too stale
        jsr     range_to_contact
        jmp     consider
:       rts
.endproc
