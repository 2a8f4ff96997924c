; The battle's beginning, and its six phases a player turn (docs/platoon.md, The turn).

.include "rules/platoon/platoon.inc"

.segment "RULES"

phase_kinds:
        .byte   FIRING, MOVING, FIRING, FIRING, ASSAULTING, MOVING
        assert_length phase_kinds, PHASES

; Out: A and the Z flag = what is done in this phase
; Destroys: Y
.proc   phase_kind
        ldy     phase
        lda     phase_kinds,y
        rts
.endproc

; See rules.inc.
.proc   new_game
        ; Each unit takes its hex, and its company's morale.
        ldx     units_used
muster: dex
        bmi     mustered
        lda     units_present,x
        beq     muster
        lda     units_x,x
        sta     unit_x,x
        lda     units_y,x
        sta     unit_y,x
        ldy     units_company,x
        lda     company_morale,y
        sta     unit_morale,x
        ; It is off the board, due later, or on the map, as its company is.
        lda     #OFF_BOARD
        sta     unit_status,x
        lda     company_off_board,y
        bne     muster
        dec     unit_status,x
        lda     company_arrival,y
        bne     :+
        lda     #ON_MAP
        sta     unit_status,x
        ; A passenger begins aboard its carrier.
:       ldy     units_rides,x
        beq     muster
        lda     #RIDING
        sta     unit_status,x
        txa
        clc
        adc     #1
        sta     unit_cargo-1,y
        always  bne muster
        .assert DUE = OFF_BOARD - 1, error, "the status is counted down"

        ; Each company takes its first order, its goal and a random whim; and each special its strength.
mustered:
        ldx     #COMPANIES
company:
        lda     companies_order-1,x
        sta     company_order,x
        ldy     companies_objective-1,x
        beq     :+
        lda     objectives_x-1,y
        sta     company_goal_x,x
        lda     objectives_y-1,y
        sta     company_goal_y,x
:       jsr     random_byte
        sta     company_whim,x
        lda     specials_strength-1,x
        sta     special_strength-1,x
        .assert SPECIALS_SLOTS = COMPANIES, error, "one loop does both"
        dex
        bne     company
        jsr     start_plans

        ; The objectives' first holders.
        ldx     #OBJECTIVES_SLOTS - 1
:       lda     objectives_side,x
        sta     objective_holder,x
        sta     told_holder,x
        dex
        bpl     :-
        ; Each side's control, smoke missions and air attacks.
        ldx     #1
:       lda     chosen_control,x
        sta     control,x
        lda     settings_allied_smoke,x
        sta     smoke_left,x
        lda     settings_allied_air,x
        sta     air_left,x
        dex
        bpl     :-
        lda     settings_first_side
        sta     mover
        jsr     rebuild_map
        jsr     total_scores
        jsr     fire_events
        jmp     begin_phase
.endproc

; A semiautomatic side leaves it every phase, and one with automatic defence only its defensive fire.
; Out: carry set if the acting side leaves this phase to the computer; X = the phase
; Destroys: A
.proc   is_delegated
        ldx     actor
        lda     control,x
        ldx     phase
        cpx     #DEFENSIVE_FIRE
        bne     :+
        asl
        .assert SEMIAUTOMATIC = 2 * AUTOMATIC_DEFENCE, error, "the control is doubled"
:       cmp     #SEMIAUTOMATIC
        rts
.endproc

; See rules.inc. Each call ends one phase, and begins the next.
.proc   advance_game
        ; The computer plays what was left to it.
        jsr     is_delegated
        bcc     played
        ldx     ordering_side
        bmi     :+
        lda     players,x
        cmp     #COMPUTER
        beq     played                  ; it has had the phase already
:       jsr     computer_orders
played: jsr     tell_captures
        ldx     phase
        inx
        cpx     #PHASES
        bcc     next_phase
        ; After the last phase the other side moves. After both, the turn is over.
        lda     mover
        cmp     settings_first_side
        beq     next_side

        ; Tell a playtest who holds each objective.
        ldx     #OBJECTIVES_SLOTS - 1
held:   jsr     objective_to_hex
        beq     :+
        txa
        tay
        ldx     objective_holder,y
        event   EVENT_HELD
        tya
        tax
:       dex
        bpl     held
        jsr     fire_next_events
        ; The battle ends after its last turn.
        ldx     turn
        inx
        cpx     settings_turns
        bcc     :+
        inc     game_over
        lda     #NOBODY
        sta     ordering_side
        jmp     reckon_result
:       stx     turn
next_side:
        jsr     close_news
        lda     mover
        eor     #1
        sta     mover
        ldx     #PREP_FIRE
next_phase:
        stx     phase
        fall_into begin_phase
.endproc

; Does what happens of itself as a phase begins, and sets ordering_side. A phase in which there is nothing to
; do needs no orders.
; Destroys: everything
.proc   begin_phase
        lda     #NONE
        sta     last_moved
        sta     ordering_side
        ; The mover acts, except in defensive fire.
        lda     mover
        ldy     phase
        cpy     #DEFENSIVE_FIRE
        bne     :+
        eor     #1
:       sta     actor
        jsr     show_phase

        ; Clear each unit's flags of the last phase, and in prep fire those of the player turn. Give it its points.
        ldx     units_used
ready:  dex
        bmi     readied
        lda     unit_flags,x
        sta     ranges,x                ; to tell which counters change
        ldy     phase
        bne     :+
        and     #<~(SPENT | MOVED | FERRIED)
:       and     #<~(FIRED | STIRRED)
        sta     unit_flags,x
        jsr     allowance
        sta     unit_mp,x
        jmp     ready

        ; Prep fire begins with smoke clearing and units recovering.
readied:
        lda     phase
        bne     :+
        jsr     clear_smoke
        jsr     recover
        ; Defensive fire begins with the mines.
:       lda     phase
        cmp     #DEFENSIVE_FIRE
        bne     :+
        jsr     attack_by_mines
        ; Offensive fire begins with the air attacks.
:       lda     phase
        cmp     #OFFENSIVE_FIRE
        bne     :+
        jsr     fly_missions
        ; Spot afresh, and redraw the counters that have changed.
:       jsr     spot_units
        ldx     units_used
changed:
        dex
        bmi     decide
        lda     unit_flags,x
        eor     ranges,x
        ldy     highlight               ; a highlight may show any flag
        bne     :+
        and     #<~(MOVED | FERRIED)
:       tay
        beq     changed
        jsr     redraw_unit
        jmp     changed

        ; Only a manual side stops for defensive fire, on which no order to a company bears.
decide: jsr     is_delegated
        bcc     :+
        cpx     #DEFENSIVE_FIRE
        beq     done
        ; Orders are due if an aircraft can be called, or any unit has something to do.
:       jsr     free_plane
        bcc     due
        lda     units_used
        sta     unit
busy:   dec     unit
        bmi     done
        jsr     has_work
        bcs     busy
due:    lda     actor
        sta     ordering_side
done:   rts
.endproc

; In the movement phase a unit of the mover's that has not fired has its type's movement, if it is on the map or due
; by now. In the mechanised phase a vehicle has mechanised_share in 100 of that, unless it has fired, is disrupted,
; has unloaded, or stands at a roadblock.
; Out: A = the movement points of unit X in the phase that begins
; Destroys: Y, hex_x, hex_y, cell, and all of the core's arithmetic
.proc   allowance
        jsr     phase_kind
        cmp     #MOVING
        bne     none
        lda     unit_side,x
        cmp     mover
        bne     none
        test_flags SPENT
        bne     none
        cpy     #MECHANISED
        beq     mechanised
        lda     unit_status,x
        bmi     full
        cmp     #DUE
        bne     none
        ; A reinforcement can enter from its turn on. `arrival` counts from 1, and `turn` from 0.
        ldy     units_company,x
        lda     company_arrival,y
        sbc     #1
        cmp     turn
        bcc     full
        bne     none
        jsr     unit_to_hex
        lda     #NEWS_DUE
        ldy     mover
        ora     side_audience,y
        ldy     units_company,x
        jsr     add_news
full:   ldy     units_type,x
        lda     type_movement,y
        rts

mechanised:
        lda     unit_status,x
        and     unit_traits,x
        .assert ON_MAP = VEHICLE, error, "both are tested at once"
        bpl     none
        test_flags DISRUPTED | FERRIED
        bne     none
        jsr     unit_to_hex
        jsr     find_cell
        and     #ROADBLOCK
        bne     none
        jsr     full
        ldy     factors_mechanised_share
        jsr     multiply
        lda     #100
        jsr     divide_by_byte
        lda     number
        rts
none:   lda     #0
        rts
.endproc

; The mover's smoke has lasted a whole turn, and blows away.
; Destroys: A, X, Y, hex_x, hex_y, the place, slot, scratch
.proc   clear_smoke
        ldx     mover
next:   stx     slot
        lda     smoke_x,x
        beq     :+
        jsr     smoke_hex
        lda     #0
        sta     smoke_x,x
        jsr     redraw_hex
:       ldx     slot
        inx
        inx
        cpx     #2 * SIDE_SMOKES
        bcc     next
        rts
.endproc

; Out: carry clear if `unit` can still do something in this phase. If that is to fire or to assault, `foe` is a
;      target, or NONE for smoke alone.
; Destroys: everything but unit and computer_zp
.proc   has_work
        ldx     unit
        jsr     phase_kind
        beq     firing
        cmp     #MOVING
        bne     assaulting
        jsr     may_move
        clc
        bne     done
no:     sec
done:   rts

        ; To fire it needs a target, or smoke.
firing: jsr     may_fire
        bcs     done
        jsr     first_target
        bcc     done
        lda     #NONE
        sta     foe
        ldx     unit
        jmp     may_smoke

        ; To assault it needs a spotted enemy that has not yet fought, in a hex that it touches.
assaulting:
        jsr     may_assault
        bcs     done
        test_flags SPOTTED              ; one beside a spotted enemy is spotted too
        beq     no
        lda     units_used
        sta     foe
next:   dec     foe
        ldx     foe
        bmi     no
        test_flags SPOTTED | FIRED
        cmp     #SPOTTED
        bne     next
        lda     unit_status,x
        bpl     next                    ; a rider
        lda     unit_side,x
        cmp     actor
        beq     next
        jsr     unit_to_hex
        jsr     hex_to_aim
        ldx     unit
        jsr     touches_aim
        bcs     next
        rts
.endproc

; Gives company X order A, with aim_x, aim_y as its goal.
; Destroys: A, X, Y, unit, hex_x, hex_y
.proc   order_company
        sta     company_order,x
        clc
        adc     #ORDER_COMPANY
        tay
        lda     aim_x
        sta     company_goal_x,x
        lda     aim_y
        sta     company_goal_y,x
        txa
        adc     #FIRST_COMPANY_TAKER - 1
        sta     unit
        jmp     note_order
.endproc
