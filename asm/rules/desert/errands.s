; Where each of the computer's units is making for: its formation's goal, its post, an HQ, or those who are short
; (docs/desert.md, The computer player).

.include "rules/desert/computer.inc"

FIGHTER_STAND_OFF = 1
HQ_STAND_OFF    = 3
HQ_WAITS_WITHIN = 4
HQ_HELPS_WITHIN = 6             ; of a unit of another formation

.segment "COMPUTER"

; Decides where `unit` is making for, how keenly, and how wide of the enemy. Each rule below overrides those before it.
; Out: going_x, going_y, stand_off, pull, margin
; Destroys: A, X, Y, and all of the core's
.proc   choose_errand
        ; It makes for its formation's goal,
        ldx     unit
        ldy     units_formation,x
        lda     goal_x-1,y
        sta     going_x
        lda     goal_y-1,y
        sta     going_y
        ; more keenly in the last final_turns.
        lda     settings_last_turn
        sec
        sbc     turn
        cmp     final_turns
        ldx     ahead
        ldy     behind_pull,x
        bcs     :+
        ldy     behind_final_pull,x
:       sty     pull
        ldx     unit
        ; It closes to the next hex; an anti-tank gun to two, and artillery keeps well back.
        lda     #FIGHTER_STAND_OFF
        sta     stand_off
        lda     units_class,x
        cmp     #UNITS_CLASS_ANTI_TANK
        bne     :+
        inc     stand_off
:       lda     planning_guns
        beq     :+
        lda     gun_stand_off
        jsr     hang_back
        ; HQs hang back, and so do those who are `shaken`, cannot fire, or are `worn`.
:       lda     unit_morale,x
        cmp     shaken
        bcc     unfit
        lda     reach
        beq     unfit
        lda     units_strength,x        ; the enemy scores only if it is wiped out
        ldy     worn
        jsr     sixteenths
        cmp     unit_strength,x
        bcs     unfit
        lda     units_class,x
        cmp     #UNITS_CLASS_HEADQUARTERS
        bne     fit
unfit:  lda     unfit_stand_off
        jsr     hang_back
        ; In a formation that holds, it keeps to the hex where it began.
fit:    jsr     stance_of
        beq     :+
        jsr     entry_to_hex
        lda     hex_x
        ldy     hex_y
        jsr     make_for_hex

        ; An HQ serves others, and a unit that is short seeks an HQ.
:       lda     units_class,x
        cmp     #UNITS_CLASS_HEADQUARTERS
        jeq     serve_formation
        jsr     is_short
        jcs     seek_supply
        jsr     heed_plan
        bcc     done
        ; A detachment makes for its post, however unfit.
        ldy     unit_post,x
        bmi     attached
        lda     #0
        sta     margin
        lda     objectives_x,y
        pha
        lda     objectives_y,y
        tay
        pla
        jsr     make_for_hex
        lda     turn
        bne     done
        lda     first_pull              ; less than the noise of a first turn, so that openings differ
        sta     pull
        rts

        ; Of those that do not hang back, an objective in danger keeps its infantry and guns, and others up to the
        ; garrison weight.
attached:
        lda     margin
        bne     done
        jsr     unit_to_hex
        jsr     on_objective
        beq     done
        jsr     find_cell
        and     #STACK_COUNT
        ldy     ahead
        cmp     behind_garrison,y
        bcc     :+
        beq     :+                      ; the garrison needs it
        jsr     traits_of
        and     #DIGS
        beq     done
:       jsr     hex_to_other
        jsr     nearest_foe
        ldx     unit
        cmp     garrison_range
        jcc     make_for
done:   rts

hang_back:
        sta     stand_off
        lda     shy_margin
        sta     margin
        rts
.endproc

; Sends `unit`, an HQ, after its formation, or to the nearest unit that is_short. It waits for one that is not towed,
; has fuel to move, and is within HQ_WAITS_WITHIN.
; Destroys: A, X, Y, both hexes, scratch
.proc   serve_formation
        jsr     unit_to_other
        ; Unless its formation holds, it follows the first other unit of it.
        jsr     stance_of
        bne     serve
        ldx     #NONE
lead:   jsr     next_comrade
        bcs     serve
        cpx     unit
        beq     lead
        jsr     make_for
        lda     #HQ_STAND_OFF
        sta     stand_off
        lda     behind_pull
        sta     pull

        ; Find the nearest that is short: of its own formation at any distance, or of another within HQ_HELPS_WITHIN.
serve:  ldx     #NONE
        stx     found
        stx     found_range
next:   jsr     next_friend
        bcs     chosen
        jsr     is_short
        bcc     next
        jsr     range_to
        sta     range
        ldy     unit
        lda     unit_formation,x
        cmp     unit_formation,y
        beq     :+
        lda     range
        cmp     #HQ_HELPS_WITHIN + 1
        bcs     next
        adc     #HQ_HELPS_WITHIN        ; its own come first
        sta     range
:       lda     range
        cmp     found_range
        bcs     next
        sta     found_range
        stx     found
        always  bcc next

chosen: ldx     found
        bmi     done
        ; It goes to a towed gun, to one that is stranded, and to one that is far off.
        jsr     traits_of
        and     #TOWED
        bne     make_for
        jsr     fuel_use
        cmp     unit_fuel,x
        bcs     make_for
        jsr     range_to
        cmp     #HQ_WAITS_WITHIN + 1
        bcs     make_for
        ldx     unit                    ; it waits in its own hex
        always  bpl make_for
done:   rts
.endproc

; Sends `unit` to the nearest HQ. A towed gun waits for its own formation's, if there is one.
; Destroys: A, X, Y, both hexes, scratch
.proc   seek_supply
        jsr     unit_to_other
        ldx     #NONE
        stx     found
        stx     found_range
next:   jsr     next_friend
        bcs     sought
        lda     units_class,x
        cmp     #UNITS_CLASS_HEADQUARTERS
        bne     next
        ; Towed artillery whose formation has an HQ stays where it is.
        lda     planning_guns
        beq     :+
        ldy     unit
        lda     unit_formation,x
        cmp     unit_formation,y
        bne     :+
        lda     units_class,y
        cmp     #UNITS_CLASS_ARTILLERY
        bne     :+
        ldx     unit
        always  bpl make_for
        ; Any other keeps the nearest.
:       jsr     range_to
        cmp     found_range
        bcs     next
        sta     found_range
        stx     found
        always  bcc next
sought: ldx     found
        bmi     serve_formation::done   ; no HQ is left
        fall_into make_for
.endproc

; Makes the hex of unit X the errand, and an urgent one.
; Destroys: A, Y
.proc   make_for
        lda     unit_x,x
        ldy     unit_y,x
        fall_into make_for_hex
.endproc

; The same for the hex A, Y.
.proc   make_for_hex
        sta     going_x
        sty     going_y
        lda     #0
        sta     stand_off
        lda     urgent_pull
        sta     pull
        rts
.endproc
