; Where the computer sends its groups, by their missions (docs/carrier.md, The computer).

.include "rules/carrier/carrier.inc"
.include "rules/carrier/weights.inc"

GROUP_KINDS     = KIND_BASE

ward            = target_work           ; the convoy that the force guards, or NONE
keep_off        = target_work + 1       ; hexes from its quarry
raider          = plan_work             ; the foremost bombarding group, or NONE
assert_within keep_off, 1, target_work, TARGET_WORK_SIZE

.segment "COMPUTER"

; Steers the striking force in hand. The first of these that applies decides: lying low; waiting for the bombarding groups;
; staying near its objective for its forfeit; a quarry; the convoy or base that it guards; its station.
; Destroys: everything but unit, side and commands
.proc   direct_striking_force
        jsr     choose_goal
        ; It hurries to a goal that is far off, while it has the fuel.
        jsr     own_hex
        jsr     range_to_goal
        cmp     far_off
        bcc     :+
        lda     group_fuel,x
        cmp     spare_fuel
:       jmp     set_speed

        ; A side with no convoy and no bombarding group is the defender. It lets the enemy show his hand and tire his crews,
        ; while it keeps near where it began, unless a quarry is already close to the base that it defends.
unhurried:
        bit     ward
        bpl     in_time
        lda     length_end_day
        ldy     lie_low
        jsr     product
        ldx     unit
        cmp     turn
        bcc     in_time
        beq     in_time
        jsr     threatened_base
        bcs     :+
        jsr     find_quarry
        lda     best_score
        cmp     alarm
        bcc     in_time
:       ldx     unit
        jsr     start_to_hex
        jmp     lie_off

choose_goal:
        jsr     find_ward
        stx     ward
        ; How near to its objective is the foremost bombarding group?
        jsr     begin_search
        jsr     foremost
        ldy     best
        sty     raider
        bmi     unhurried               ; there is none to wait for
        jsr     own_hex
        jsr     range_to_objective
        ldy     best_score
        cpy     zero_hour
        bcc     in_time
        cmp     lie_back
        bcs     to_station
        jmp     sail_here               ; it lies where it is
in_time:
        jsr     own_hex
        jsr     range_to_objective
        cmp     #NEAR_OBJECTIVE
        bcc     free
        jsr     forfeit_of
        beq     free
        bit     ward
        bmi     to_station
        cmp     small_forfeit           ; a convoy's guard will pay that to keep after its quarry
        bcs     to_station

        ; The quarry is judged from the convoy, or else from the base that it defends, or else from the objective.
free:   jsr     find_ward
        bcc     judge
        bit     raider
        bpl     at_large                ; its side is the attacker
        jsr     threatened_base
        bcs     at_large
        jsr     find_quarry
        lda     best_score
        cmp     ambush
        bcc     hunt
        jmp     lie_off
at_large:
        jsr     objective_to_hex
judge:  jsr     other_to_hex
        jsr     find_quarry
        lda     best_score
        cmp     leash
        bcc     hunt
        ; With no quarry it guards the convoy from its station, if that is near enough.
        ldx     unit
        jsr     range_to_objective
        cmp     covering
        bcs     to_ward                 ; never without a convoy, when the range is 0
to_station:
        jsr     objective_to_hex
        jsr     lie_off
        jcs     sail_for_objective
done:   rts

        ; Carriers close until their bombers can strike with a full load, with `press` hexes in hand for the quarry's run.
        ; Gunships shadow carriers, and meet any other quarry at the convoy, or with no convoy where it is.
hunt:   ldy     unit
        lda     unit_kind,y
        .assert KIND_CARRIERS = 0, error, "the tests below need this"
        beq     shadow
        lda     seen_as,x
        and     #GROUP_KINDS - 1
        beq     shadow
        lda     #0
        bit     ward
        bmi     close
to_ward:
        ldx     ward
        jsr     unit_to_hex
        jmp     sail_here
shadow: lda     stand_off
close:  sta     keep_off
        jsr     full_load_radius
        bmi     :+                      ; it has no bombers
        at_least press
        minus   press
        sta     keep_off
        ; A convoy cannot wait, so its guard runs down a stale contact, which may be far away by now.
        bit     ward
        bmi     :+
        ldx     best
        lda     seen_freshness,x
        cmp     #RECENT
        bcs     :+
        lda     run_down
        sta     keep_off
:       jsr     own_hex
        ldx     best
        jsr     range_to_contact
        clc
        sbc     keep_off
        jcs     sail_there              ; not yet near enough
        jmp     sail_here

foremost:
        jsr     for_friends
        jsr     mission_of
        cmp     #BOMBARD
        bne     done
        jsr     unit_to_hex
        jsr     range_to_objective
        jmp     consider
.endproc

; Gunships on patrol that have no forfeit, and no convoy to guard, join the ambush off a threatened base.
; Destroys: everything but unit, side and commands
.proc   direct_patrol
        lda     unit_kind,x
        cmp     #KIND_HEAVY
        bcc     done
        jsr     forfeit_of
        bne     done
        jsr     find_ward
        bcc     done
        jsr     threatened_base
        bcc     lie_off
done:   rts
.endproc

; Orders the group in hand to a station off the hex in hand: on the flank that its side has drawn, or else on the next,
; clockwise, that is at sea.
; Out: carry set if there is none, or it finds no way there
; Destroys: everything but unit, side and commands
.proc   lie_off
turns   = plan_work
        jsr     hex_to_other
        lda     #0
        sta     turns
next:   jsr     other_to_hex
        ldy     side
        lda     approach,y
        plus    turns
        and     #COMPASS_POINTS - 1
        tay
        ldx     flank
:       jsr     nudge
        dex
        bne     :-
        jsr     sailable
        jcc     sail_here
        inc     turns
        lda     turns
        cmp     #COMPASS_POINTS
        bcc     next
        rts
.endproc

; Finds the base of `side` that is nearest to where an enemy convoy was last seen.
; Out: carry set if there is none; otherwise the hex in hand = the base's
; Destroys: A, X, Y, other_x, other_y, foe, best, best_score
.proc   threatened_base
        jsr     begin_search
        jsr     convoys
        ldx     best
        bmi     :+
        jsr     unit_to_hex
:       cpx     #NONE
done:   rts

convoys:
        jsr     for_ever_seen
        lda     seen_as,x
        and     #GROUP_KINDS - 1
        cmp     #KIND_TRANSPORTS
        bne     done
        jsr     range_to_contact
        jsr     other_to_hex
        txa
        pha
        jsr     bases
        pla
        sta     foe                     ; both loops count in it
        rts

bases:  jsr     for_friends
        cpx     #GROUPS
        bcc     done
        jsr     range_to_unit
        jmp     consider
.endproc

; Out: A = how far all the bombers of the unit in hand can carry a full load, or NONE; the N flag follows it
; Destroys: X, Y, sum
.proc   full_load_radius
        lda     #NONE
        sta     sum
        jsr     each
        lda     sum
        rts

each:   jsr     for_squadrons
        jsr     role_of_plane
        cmp     #BOMBER
        bne     :+
        jsr     normal_radius
        at_most sum
        sta     sum
:       rts
.endproc

; Finds the contact that matters most to the unit in hand: the least range from the hex in hand + the weight of its kind.
; It remembers where a lost contact was last seen.
; Out: X = `best` = it or NONE, which the N flag follows; best_score
; Destroys: A, Y, other_x, other_y, foe
.proc   find_quarry
        jsr     begin_search
        jsr     each
        ldx     best
        rts

each:   jsr     for_ever_seen
        ldy     unit
        lda     unit_kind,y
        cmp     #KIND_CARRIERS + 1
        lda     seen_as,x
        and     #GROUP_KINDS - 1
        bcc     :+
        ora     #GROUP_KINDS            ; all but carriers use the second four
:       tay
        jsr     range_to_contact
        clc
        adc     air_carriers,y
        ldy     seen_freshness,x
        bne     :+
        adc     lost_contact
:       jmp     consider
.endproc

; Makes the objective of the group in hand both the hex in hand and the other.
; Out: X = unit
; Destroys: A
.proc   objective_to_hex
        ldx     unit
        jsr     range_to_objective
        jmp     other_to_hex
.endproc

; Each of these orders the group in hand to a hex, unless that is its goal already: its objective, the other hex, or
; the hex in hand.
; Out: carry set if it finds no way there; X = unit
; Destroys: everything but unit, side and commands
.proc   sail_for_objective
        jsr     objective_to_hex
        fall_into sail_there
.endproc

.proc   sail_there
        jsr     other_to_hex
        fall_into sail_here
.endproc

.proc   sail_here
        ldx     unit
        jsr     range_to_goal
        jne     order_course
        clc
        rts
.endproc

; Steers the bombarding group in hand. If its side has drawn to rally, it hurries to join the largest that has the same
; objective. Otherwise it keeps its course, makes its final_run at full speed, and retires when it finds nothing there.
; Destroys: everything but unit, side and commands
.proc   direct_bombarding_group
        ldy     side
        lda     approach,y
        cmp     rallying
        bcs     alone
        jsr     objective_to_hex
        jsr     begin_search
        jsr     largest
        ldx     best
        cpx     unit
        beq     alone
        ; It makes for the hex that the largest will enter next.
        jsr     unit_to_hex
        jsr     range_to_leg
        beq     :+
        jsr     steer
:       jsr     sail_here
        sec
        jmp     set_speed

alone:  jsr     own_hex
        jsr     range_to_objective
        beq     arrived
        cmp     final_run
        bcs     :+
        sec
        jsr     set_speed
:       jsr     range_to_goal
        beq     sail_for_objective      ; its goal was some other hex
done:   rts
arrived:
        lda     #WORTH_STRIKING
        jsr     nearest_contact
        lda     best_score              ; it stays only for a contact in its own hex
        beq     done
        jmp     give_up

largest:
        jsr     for_friends
        jsr     mission_of
        cmp     #BOMBARD
        bne     done
        jsr     range_to_objective
        bne     done
        lda     group_ships,x
        eor     #$FF
        jmp     consider
.endproc

; Out: A = the mission of unit X, which for a base is none of them; the Z flag follows it
.proc   mission_of
        cpx     #GROUPS
        txa
        bcs     :+
        lda     group_mission,x
:       rts
.endproc

; Finds the nearest convoy of the unit in hand: a friend to which the scenario gives the mission to transport.
; Out: carry set, and X = NONE, if there is none; otherwise X = it, and other_x, other_y = its hex
; Destroys: A, the hex in hand, foe, best, best_score
.proc   find_ward
        jsr     own_hex
        jsr     begin_search
        jsr     each
        ldx     best
        bmi     :+
        jsr     range_to_unit
:       cpx     #NONE
done:   rts

each:   jsr     for_friends
        cpx     #GROUPS
        bcs     done
        get     groups_mission, x
        cmp     #TRANSPORT
        bne     done
        jsr     range_to_unit
        jmp     consider
.endproc
