; Shots and their losses, and the weapons that fail in them (docs/squad.md, Fire).

.include "rules/squad/squad.inc"

SUREST_HIT      = 224           ; in 256; a multiple of 16
SHOT_PITCH      = 40
SHOT_TICKS      = 12

.segment "BSS"

area_losses:    .res 1          ; of all the squads that a shot falls on

.segment "COMBAT"

; Out: the Z flag set in prep fire, defensive fire and advancing fire
; Destroys: A
.proc   is_fire_phase
        lda     phase
        cmp     #PREP_FIRE
        beq     :+
        and     #<~1
        cmp     #DEFENSIVE_FIRE
        .assert (DEFENSIVE_FIRE | 1) = ADVANCING_FIRE, error, "one test serves for both"
:       rts
.endproc

; A unit fires in prep fire, defensive fire or advancing fire, if may_act allows it.
; Out: A and the Z flag = OBEYED if `unit` may fire now, or why not
; Destroys: X
.proc   may_fire
        jsr     is_fire_phase
        bne     cannot
        ; The unit must still be able to act.
        ldx     unit
        jsr     may_act
        bcs     cannot
        lda     #OBEYED
        rts
cannot: lda     #CANNOT_ACT
refused:
        rts
.endproc

; Orders `unit` to fire at `foe`.
; Out: A and the Z flag = OBEYED, or why not
; Destroys: everything but `unit` and `foe`
.proc   order_fire
        jsr     may_fire
        bne     may_fire::refused
        jsr     aim_at_foe
        bne     may_fire::refused
        lda     foe                     ; open_fire's spotting destroys it
        pha
        ldy     #ORDER_FIRE
        jsr     open_fire
        pla
        sta     foe
        tay
        news_of_y NEWS_FIRES
        jsr     blast
        ; All the fire falls on that one squad.
        jsr     power_on_foe
        jsr     strike
        jmp     cease_fire
.endproc

; Orders `unit` to fire at all who may be in hex_x, hex_y.
; Each squad there, friend or enemy, takes area_fire sixteenths of what aimed fire would be.
; Out: A and the Z flag = OBEYED, or why not
; Destroys: everything but `unit`
.proc   order_area_fire
        jsr     may_fire
        bne     may_fire::refused
        jsr     aim
        bne     may_fire::refused
        ldy     #ORDER_AREA_FIRE
        jsr     open_fire
        news    NEWS_AREA_FIRE
        jsr     blast

        ; Strike each squad in the hex, hidden or not.
        ldx     #UNITS - 1
next:   jsr     is_here
        bne     :+
        stx     foe
        jsr     power_on_foe            ; as if it were aimed at
        lda     factors_area_fire
        jsr     modify
        jsr     strike
:       dex
        bpl     next
        ; The firer learns only the sum of the losses.
        ldx     unit
        ldy     area_losses
        news_of_y NEWS_AREA_LOSSES
        fall_into cease_fire
.endproc

; Ends a shot: the support weapons that took part may fail.
; DEMO is always used up. Any other fails `malfunction` times in 100: FLAME for good, and a gun until it is repaired.
; Out: A and the Z flag = OBEYED
.proc   cease_fire
        ldx     actor
        ldy     fight_losses
        event   EVENT_FIGHT
        jsr     refresh_hex
        ; Try the weapon in each hand.
        ldx     unit
        txa
        ldy     served
        jsr     wear
        txa                             ; the second hand
        clc
        adc     #UNITS
        ldy     served+1
        jsr     wear
        ; The firer's counter may have lost its gun.
        jsr     refresh_unit
        lda     #OBEYED
done:   rts

        ; In: A = a hand; the Z flag set if its weapon took no part.
wear:   beq     done
        sta     hand
        tay
        jsr     kind_of_weapon
        cmp     #WEAPONS_KIND_DEMO      ; a charge goes off once
        beq     spent
        ; Any other rolls for a malfunction.
        lda     weapons_malfunction,y
        jsr     percent_chance
        bcs     done                    ; it held up
        lda     weapon_kinds,y
        cmp     #WEAPONS_KIND_FLAME
        beq     spent
        ; A machine gun stays with the squad, in the hope of repair.
        ldy     hand
        lda     held_number,y
        ora     #FAILED
        sta     held_number,y
        lda     #NEWS_FAILS
        jmp     tell_of_weapon
spent:  lda     #NEWS_RUINED
        fall_into lose_weapon
.endproc

; Unit X loses the weapon in `hand`, with news of kind A.
; Destroys: A, Y, and what `tell` does
.proc   lose_weapon
        jsr     tell_of_weapon
        ldy     hand
        lda     #0
        sta     held_number,y
        rts
.endproc

; Begins a shot by `unit`, for order Y. It has then had its fire, and may have given itself away.
; Out: X = the unit; hex_x, hex_y = the target
; Destroys: A, Y, foe, and what look_around does
.proc   open_fire
        ldx     unit
        event   EVENT_ORDER
        set_flags FIRED
        lda     #0
        sta     area_losses
        sta     fight_losses
        ; Prep fire costs the unit its move, and so its advancing fire.
        ldy     phase
        cpy     #PREP_FIRE
        bne     :+
        sta     unit_mf,x
        set_flags PREP_FIRED
:       jsr     begin_news
        jsr     look_around             ; any enemy in sight spots the firer
        ldx     unit
        copy16  hex_x, aim_x
        rts
.endproc

; Shows the shot of unit X at hex_x, hex_y, if the viewer knows of the unit.
; Destroys: A, X, Y, and what drawing does
.proc   blast
        jsr     is_seen
        bne     cease_fire::done
        ; Mark the firer for a moment, and then burst on the target.
        jsr     unit_to_hex
        jsr     watch_hex
        lda     #SHAPE_MARK
        jsr     redraw_hex_with
        lda     #SHOT_TICKS
        jsr     hold_picture
        copy16  hex_x, aim_x
        jsr     watch_hex
        lda     #SHOT_PITCH
        jmp     show_blast
.endproc

; Turns the fire in `number` into each exposed man's chance of being hit, in sixteenths of a chance in 256.
;   chance = points of fire * lethality, and at most SUREST_HIT
; Destroys: A, Y, operand, remainder
.proc   chance_to_hit
        lda     factors_lethality
        ldy     #1
        jsr     scale
        lda     number+1
        cmp     #>(::SUREST_HIT * ::UNCHANGED)
        bcc     :+
        set16   number, ::SUREST_HIT * ::UNCHANGED
:       rts
.endproc

; Out: Y = how many of A men a shot can hit: a big squad is not all in view
.proc   men_exposed
        tay
        cpy     factors_exposed_men
        bcc     :+
        ldy     factors_exposed_men
:       rts
.endproc

; The fire of `unit`, of strength `number`, falls on `foe` in hex_x, hex_y. Each exposed man takes his own chance,
; and a leader half of that.
;   pressure = hit_chance / 16 + 8 * men hit / men before the shot
; Out: X = foe
; Destroys: A, Y, number, and what `tell` does
.proc   strike
hit_chance      = fire_zp       ; in 256, for each man
men_left        = fire_zp + 1
men_hit         = fire_zp + 2
assert_within men_hit, 1, fire_zp, FIRE_ZP_SIZE
        ldx     unit
        ldy     foe
        event   EVENT_ATTACK
        ldx     foe
        jsr     chance_to_hit
        jsr     random_byte             ; so that a fraction of a chance still counts
        and     #UNCHANGED - 1
        ldy     #0
        sty     men_hit
        jsr     add_to_number
        jsr     sixteenth
        sta     hit_chance

        ; Roll for each man who is exposed.
        lda     unit_men,x
        jsr     men_exposed
man:    jsr     roll_to_hit
        cmp     hit_chance
        bcs     :+                      ; missed
        inc     men_hit
        count_up area_losses
:       dey
        bne     man
        ; Tell how many were hit.
        ldy     men_hit
        sty     men_left
        news_of_y NEWS_HIT

        ; The pressure on its morale: a point for each sixteenth of a chance, and each eighth of its men.
        lda     men_hit
        ldy     #8
        jsr     multiply
        lda     unit_men,x
        jsr     divide_by_byte
        lda     hit_chance              ; hit_chance / 16
        lsr
        lsr
        lsr
        lsr
        clc
        adc     number
        sta     pressure

        ; Those who were hit fall.
fall:   dec     men_left
        bmi     leader
        jsr     lose_man
        bne     fall
        rts                             ; wiped out, and the leader with them
        ; The leader's roll is doubled, which halves his chance.
leader: jsr     roll_to_hit
        asl
        bcs     :+
        cmp     hit_chance
        bcs     :+
        jsr     lose_leader
:       jmp     check_morale

        ; A low roll favours the target's enemy, whoever fires.
roll_to_hit:
        txa
        and     #1
        eor     #1
        sta     low_rolls_favour
        lda     #0
        jmp     combat_roll
.endproc
