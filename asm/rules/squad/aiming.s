; What a shot would come to: the men and weapons that take part, and all that changes their fire (docs/squad.md,
; Fire). Fire is in sixteenths of a point, and a name such as long_range is a field of the `factors` table.

.include "rules/squad/squad.inc"

.segment "BSS"

served:         .res 2          ; not 0 for each of the firer's hands whose weapon takes part
terrain_aimed:  .res 1

.segment "COMBAT"

; number = A sixteenths of number
; Destroys: A, Y, operand, remainder
.proc   modify
        ldy     #UNCHANGED
        cmp     #UNCHANGED
        jne     scale
        rts
.endproc

; Finds the men of `unit` who are not setting a machine gun up.
;   free_men = its men - the carriers of each machine gun, if it has moved; never below 0
; Out: free_men; X = the unit
; Destroys: A, Y
.proc   count_free_men
        ldx     unit
        lda     unit_men,x
        sta     free_men
        ; A squad that stood still has its guns in place.
        lda     unit_flags,x
        and     #MOVED
        beq     done
        ; Each hand in turn: a call for the first, and running on for the second.
        jsr     first_hand
        jsr     set_up
        jsr     second_hand
set_up: cmp     #0
        beq     done
        ; DEMO and FLAME need no setting up.
        lda     weapon_kinds,y
        cmp     #WEAPONS_KIND_DEMO
        bcs     done
        lda     free_men
        sec
        sbc     weapons_carriers,y
        bcs     :+
        lda     #0                      ; the gun takes every man
:       sta     free_men
done:   rts
.endproc

;   small arms = firepower * free_men / the men of a full squad
; Out: number = the firepower of the free men of unit X, in sixteenths
; Destroys: A, Y, operand, remainder
.proc   small_arms
        ldy     unit_type,x
        lda     squads_men,y            ; at full strength
        pha
        lda     squads_firepower,y
        ldy     free_men
        jsr     multiply
        pla
        tay
        lda     #UNCHANGED
        jmp     scale
.endproc

; The figure that the player is shown: small arms, as led_and_rested changes them.
; Out: A = the whole points of firepower that the men of `unit` have now, without support weapons
; Destroys: X, Y, number, operand, remainder
.proc   current_firepower
        jsr     count_free_men
        jsr     small_arms
        jsr     led_and_rested
        lda     #UNCHANGED
        jsr     divide_by_byte
        lda     number
        rts
.endproc

; Changes `number` by the leadership of unit X, and by the movement that it has spent.
;   number = number * (16 + leadership * leader_fire) / 16
; In the advancing fire, that is then multiplied by unit_mf / unit_allowance.
; Destroys: A, Y, operand, remainder
.proc   led_and_rested
        jsr     leadership
        tay
        lda     #UNCHANGED
        clc
        ; Add leader_fire once for each point of leadership.
:       dey
        bmi     :+
        adc     factors_leader_fire
        always  bcc :-
:       jsr     modify
        ; Only advancing fire pays for the ground that was covered.
        lda     phase
        cmp     #ADVANCING_FIRE
        bne     count_free_men::done
        lda     unit_mf,x
        ldy     unit_allowance,x
        jmp     scale
.endproc

; Adds `number` to fire_power, for a weapon whose normal range is A.
; It counts in full up to that range, at long_range sixteenths up to twice that, and not at all beyond.
; Destroys: A, Y, number, operand, remainder
.proc   add_fire
        cmp     sight_range
        bcs     add
        asl                             ; twice the normal range
        cmp     sight_range
        bcc     done
        lda     factors_long_range
        jsr     modify
add:    add16   fire_power, number
done:   rts
.endproc

; Has men of `unit` serve the weapon in hand X, if it can be used.
; It can if it is sound, its target is in reach, and its operators are free. They then fire it in place of their own.
; Out: A = 0 if it cannot
; Destroys: Y, number, operand, remainder
.proc   serve_weapon
        lda     held_number,x
        beq     idle                    ; an empty hand
        bmi     idle                    ; FAILED
        ldy     held_type,x
        lda     weapon_kinds,y
        cmp     #WEAPONS_KIND_DEMO
        bcc     machine_gun
        bne     :+                      ; FLAME
        ; DEMO is only for buildings.
        ldy     terrain_aimed
        lda     terrain_building,y
        beq     idle
        ldy     held_type,x
:       lda     weapons_range,y         ; DEMO and FLAME have no long range
        always  bne reach
        ; A machine gun that has moved is still being set up. Otherwise it reaches twice its normal range.
machine_gun:
        ldy     unit
        lda     unit_flags,y
        and     #MOVED
        bne     idle
        ldy     held_type,x
        lda     weapons_range,y
        asl
reach:  cmp     sight_range             ; A = the furthest that it fires
        bcc     idle
        ; Take its operators from the free men, if there are enough.
        lda     free_men
        sbc     weapons_operators,y
        bcc     idle
        sta     free_men
        ; Add its fire, in sixteenths.
        lda     weapons_firepower,y
        ldy     #UNCHANGED
        jsr     multiply
        ; It counts for less beyond its normal range.
        ldy     held_type,x
        lda     weapons_range,y
        jsr     add_fire
        lda     #1
        rts
idle:   lda     #0
        rts
.endproc

; As `aim`, at the hex of `foe`, which must be a spotted enemy.
.proc   aim_at_foe
        ldx     foe
        jsr     spotted_enemy
        beq     no_target
        jsr     unit_to_hex
        fall_into aim
.endproc

; Works out the fire of `unit` on hex_x, hex_y, and changes no state.
; A hex can be fired on if it is on the board, in sight, and not the firer's own.
; Out: A and the Z flag = OBEYED, or why it cannot fire; fire_power; aim_x, aim_y = the hex
; Destroys: X, Y, both hexes, the place, scratch, number, operand, remainder
.proc   aim
        copy16  aim_x, hex_x
        jsr     find_place
        beq     no_target               ; off the board
        sta     terrain_aimed
        jsr     look_at
        lda     #OUT_OF_SIGHT
        bcs     refused
        lda     sight_range             ; 0 for its own hex
        bne     weigh_fire
::no_target:
        lda     #NO_TARGET
refused:
        rts
.endproc

; The rest of `aim`, once look_at has found the line clear.
;   fire_power = (weapons served + small arms of the other men), as led_and_rested changes it,
;                * out_of_smoke * point_blank * from_above * terrain's cover * into_smoke * side's cover
; Each factor is in sixteenths, and counts only where it applies.
.proc   weigh_fire
best_cover      = aiming_zp + 1
assert_within best_cover, 1, aiming_zp, AIMING_ZP_SIZE
        lda     ground_here             ; the firer's hex, kept for its smoke
        pha
        lda     #0
        sta     fire_power
        sta     fire_power+1
        ; The support weapons have first call on the men.
        jsr     count_free_men
        jsr     serve_weapon
        sta     served
        ; The second hand has only the men whom the first has left.
        lda     unit
        clc
        adc     #UNITS
        tax
        jsr     serve_weapon
        sta     served+1
        ; Whoever is left fires small arms.
        ldx     unit
        jsr     small_arms
        ldy     unit_type,x
        lda     squads_range,y
        jsr     add_fire
        ; If nothing at all reaches, there is no shot.
        copy16  number, fire_power
        ora     number
        bne     :+
        pla
        lda     #OUT_OF_RANGE
        rts

        ; What the firer brings: its leader, its haste, and any smoke round it.
:       jsr     led_and_rested
        pla
        and     #SMOKY
        beq     :+
        lda     factors_out_of_smoke
        jsr     modify
        ; Point blank: the next hex.
:       lda     sight_range
        cmp     #1
        bne     :+
        lda     factors_point_blank
        jsr     modify
        ; From above: the firer's eye is higher than the target's.
:       lda     sight_to
        cmp     sight_from
        bcs     :+
        lda     factors_from_above
        jsr     modify

        ; What shelters the target: its terrain, and any smoke there.
:       jsr     other_to_hex
        jsr     find_place
        lda     terrain_cover,y
        jsr     modify
        ; Smoke counts as well as the terrain.
        lda     ground_here
        and     #SMOKY
        beq     :+
        lda     factors_into_smoke
        jsr     modify

        ; The side by which the fire enters gives cover; at a corner, the better of the two.
:       ldy     sight_headings
        jsr     side_cover
        sta     best_cover
        ldy     sight_headings+1
        jsr     side_cover
        cmp     best_cover
        bcc     :+                      ; the lower figure is the better cover
        lda     best_cover
:       jsr     modify
        ; Fire that has come to nothing is no shot.
        copy16  fire_power, number
        ora     number
        beq     :+
        lda     #OBEYED
        rts
:       lda     #NO_FIREPOWER
        rts

        ; In: Y = a heading of the fire. It enters by the side that faces the other way.
side_cover:
        lda     opposite,y
        jsr     side_towards
        lda     hexsides_present,y
        beq     :+
        lda     hexsides_cover,y
        rts
:       lda     #UNCHANGED              ; a kind of side that the scenario lacks
        rts
.endproc

;   number = fire_power, * running / 16 in defensive fire, if the foe has moved and is in open terrain
; Out: number = what the fire that `aim` worked out comes to against `foe`; X = the foe
; Destroys: A, Y, operand, remainder
.proc   power_on_foe
        copy16  number, fire_power
        ldx     foe
        ; Only men who have moved, in terrain that is `open`, are caught on their feet.
        lda     phase
        cmp     #DEFENSIVE_FIRE
        bne     done
        lda     unit_flags,x
        and     #MOVED
        beq     done
        ldy     terrain_aimed
        lda     terrain_open,y
        beq     done
        lda     factors_running
        jmp     modify
done:   rts
.endproc
