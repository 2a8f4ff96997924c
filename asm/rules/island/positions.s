; Where the computer moves a unit. It weighs each hex that the unit can reach, by the way still to go, the cover,
; objectives, and what it could do to the enemies beside it (docs/island.md, The computer).

.include "rules/island/computer.inc"

GUN_CONTACT     = 90
GUN_SLACK       = 2             ; hexes beyond its range, within which a gun minds the nearest enemy

FRONT           = 6             ; hexes from the enemy within which cover and flanks count
UNKNOWN         = $80
MOST_WEIGHED    = 90            ; hexes; after so many, the search goes only towards the goal

.exportzp value                 ; for the core's choice_value.s

.segment "BSS"

enemy_exits:    .res SIDE_UNITS ; as find_exits gives them, or UNKNOWN
enemy_pressure: .res SIDE_UNITS ; attack factors beside each, once its exits are known
still_to_weigh: .res 1

.segment "COMPUTER"

; Moves `unit`, or brings it on, to the best hex that it can reach.
; Destroys: everything
.proc   choose_move
        ; The last move may have changed any enemy's ways of retreat.
        ldx     #SIDE_UNITS - 1
        lda     #UNKNOWN
:       sta     enemy_exits,x
        dex
        bpl     :-
        stx     gun_target              ; $FF: no target, and no hex offered yet
        stx     least
        lda     #MOST_WEIGHED
        sta     still_to_weigh
        inx
        stx     gap                     ; a reinforcement counts as being at the front
        stx     best_value
        stx     best_value+1
        ldx     unit
        lda     unit_status,x
        bpl     search
        ; How far off is the nearest enemy?
        jsr     unit_to_hex
        lda     #FAR
        jsr     nearest_foe
        sta     gap
        ; A gun within GUN_SLACK of having him in range takes him as its target.
        ldy     unit
        lda     units_range,y
        beq     search
        clc
        adc     #GUN_SLACK
        cmp     gap
        bcc     search
        stx     gun_target

        ; Weigh every hex in reach, and go to the best.
search: load_ax weigh_hex
        jsr     find_moves
        bcs     done                    ; every entry is shut
        lda     best_value+1
        beq     done                    ; no hex would do
        copy16  hex_x, best_x
        jmp     move_unit
done:   rts
.endproc

; Out: carry clear if the hex in hand is nearer the goal than any that was offered here before
; Destroys: A, Y
.proc   nearer_goal
        lda     #TO_GOAL
        jsr     read_field
        cmp     least
        bcs     :+
        sta     least
:       rts
.endproc

; Keeps the hex in hand as the best so far, if it is:
;     value = NEUTRAL - the way still to go + ground + flanks + contacts + lean + landing - danger
;             + a jitter from 0 to 3, or 4 for staying
; A fast unit in open country can reach most of the map, and an army of them would take minutes, so after MOST_WEIGHED
; hexes the search is narrowed.
; Destroys: A, X, Y, the hex in hand, other_x, other_y, number, operand, scratch
.proc   weigh_hex
        dec     still_to_weigh
        bne     :+
        load_ax nearer_goal
        jsr     narrow_moves
:       set16   value, NEUTRAL
        ; Which enemies would it be beside? From the sea, only those on a beach count.
        jsr     foes_around
        sta     contacts
        lda     ground_here
        bne     ashore
        jsr     keep_beaches
        jeq     done                    ; at sea with nobody to attack
ashore: jsr     weigh_distance
        jsr     worth_of_ground
        jsr     credit
        jsr     weigh_lean
        jsr     weigh_landing
        jsr     weigh_flanks
        lda     contacts
        beq     :+
        jsr     weigh_contacts
        jsr     take_up_hex
        ; The jitter steps to 5 * jitter + 1, and its top two bits are the bonus.
:       lda     jitter
        asl
        asl
        sec
        adc     jitter
        sta     jitter
        asl
        rol
        and     #1
        rol
        ldy     path_cost               ; 0 in its own hex
        bne     :+
        lda     #4                      ; so that jitter alone never moves it
:       jsr     credit

        ; The danger can only lower the value, so it is sought only for a hex that would be the best.
        compare16 best_value, value
        bcs     done
        jsr     danger_here
        jsr     debit
        ; Of equals, keep the first, which costs least to reach.
        compare16 best_value, value
        bcs     done
        copy16  best_value, value
        copy16  best_x, hex_x
done:   rts
.endproc

; Takes out of `contacts` the enemies that are not on a beach.
; Out: A and the Z flag = contacts
; Destroys: X, Y
.proc   keep_beaches
        jsr     first_step
next:   lda     contacts
        and     step_bits,x
        beq     passed
        ; From the sea, only a step on to a beach has a cost.
        jsr     ground_cost
        bne     passed
        lda     contacts
        eor     step_bits,x
        sta     contacts
passed: next_step next
        lda     contacts
        rts
.endproc

; Counts against the hex the way that is left to go:
;     a gun with a target: gun_pull * the hexes beyond its range - 1, or half as much for those within it
;     bold:                bold_pull * the points to a goal
;     wary:                wary_pull * the points to a goal, at least wary_near, + `facing` * the points from the enemy
; Destroys: A, X, Y, other_x, other_y, number, operand, scratch
.proc   weigh_distance
        ldx     gun_target
        bmi     by_field
        ; A gun keeps its distance from its target.
        jsr     unit_to_other
        jsr     distance
        ldx     unit
        sec
        adc     #0                      ; one short of its range, so that it covers the enemy's neighbours too
        sec
        sbc     units_range,x
        bcs     :+
        eor     #$FF
        adc     #1
        lsr                             ; too near is half as bad as too far
:       ldy     gun_pull
        jmp     weigh

        ; Any other unit goes by the floods.
by_field:
        lda     bold
        beq     wary
        lda     #TO_GOAL
        jsr     read_field
        ldy     bold_pull
        jmp     weigh
wary:   lda     #FROM_ENEMY             ; so that it stands on the enemy's side of its goal
        jsr     read_field
        ldy     facing
        jsr     sixteenths
        jsr     debit
        ; Within wary_near of the goal, one hex is as good as another.
        lda     #TO_GOAL
        jsr     read_field
        cmp     wary_near
        bcs     :+
        lda     wary_near
:       ldy     wary_pull
weigh:  jsr     multiply
        sub16   value, number
        rts
.endproc

; So that openings differ, on the first turn a hex gains 2 for each column and row towards the corner that `lean` names:
; too little to outweigh a step towards the goal. A landing has too few hexes for that to part them, so for a
; reinforcement each also gains a random amount below `whim`.
; Destroys: A, X, Y, number, operand, scratch
.proc   weigh_lean
        lda     turn
        cmp     settings_first_turn
        bne     done
        lda     lean
        sta     scratch
        ldx     #1
next:   lda     hex_x,x
        lsr     scratch
        bcc     :+
        eor     #$3F                    ; counted from the other edge
:       asl
        jsr     credit
        dex
        bpl     next
        .assert hex_y = hex_x + 1, lderror, "they are indexed as one"
        ldx     unit
        lda     unit_status,x
        bmi     done                    ; it is on the map
        lda     jitter
        ldy     whim
        jsr     multiply
        lda     number+1
        jmp     credit
done:   rts
.endproc

; An objective is worth its objective_stake + `taking` if the enemy holds it. One of our own is worth that stake + the
; holding weight, if he could soon reach it or a wary unit stays on it. If `gap` is within FRONT, cover counts too.
; Out: A = the worth of the hex in hand, at most 255
; Destroys: X, Y, field, number, operand
.proc   worth_of_ground
        ldy     #RECORD_STANDING
        lda     (record),y
        and     #OBJECTIVE_BITS
        beq     cover
        ; Who holds the objective?
        lda     flags_here
        and     #HEX_OWNER
        beq     :+
        lda     #1
:       ldy     taking
        cmp     ordering_side
        bne     staked
        ; We do.
        lda     bold
        ora     path_cost               ; 0 in its own hex
        beq     garrison
        lda     #FROM_ENEMY
        jsr     read_field
        cmp     reach_later
        lda     #0
        bcs     cover                   ; nothing threatens it
garrison:
        ldx     bold
        ldy     wary_holding,x
staked: sty     base+1
        jsr     objective_stake
        clc
base:   adc     #0

cover:  ldy     gap
        cpy     #FRONT + 1
        bcs     done
        pha
        jsr     cover_here
        ldx     bold
        ldy     wary_cover,x
        tax
        sty     each+1
        pla
        ; Once for each column
more:   dex
        bmi     done
        clc
each:   adc     #0
        bcc     more
        lda     #$FF
done:   rts
.endproc

; Near the enemy, a unit likes to be one of a line: a unit with both flanks open is soon surrounded. Adds its flank weight for
; each of the first two friends beside the hex, and takes off the crowding weight for each one more. Guns do not care.
; Destroys: A, X, Y
.proc   weigh_flanks
        lda     guns_moving
        bne     done
        lda     gap
        cmp     #FRONT + 1
        bcs     done
        lda     #2
        sta     step                    ; counts the friends down
        jsr     first_step
        ; Look for a friend on each side.
next:   ldy     own_offsets,x
        lda     (cell),y
        bpl     passed
        eor     foe_tag
        and     #SECOND_SIDE
        beq     passed
        ; The unit itself is still on the map, and does not count.
        lda     (cell),y
        eor     #OCCUPIED
        cmp     unit
        beq     passed
        dec     step
        bmi     crowded                 ; the third, or later
        ldy     bold
        lda     wary_flank,y
        jsr     credit
        jmp     passed
crowded:
        ldy     bold
        lda     wary_crowding,y
        jsr     debit
passed: next_step next
done:   rts
.endproc

; Adds what it would do to the enemies in `contacts`, and takes off what they could do to it: `surrounded` if they would
; shut all its ways of retreat, and `wary_contact` if it is wary. A gun only loses GUN_CONTACT.
; Destroys: A, X, Y, cell, record, flags_here, ground_here, scratch
.proc   weigh_contacts
        lda     guns_moving
        beq     :+
        lda     #GUN_CONTACT
        jmp     debit
:       lda     #0
        sta     enclosed
        jsr     first_step
        ; Each enemy shuts his own direction, and the two beside it.
next:   lda     contacts
        and     step_bits,x
        beq     passed
        lda     enclosed
        ora     arcs,x
        sta     enclosed
        ; Weigh what the unit would do to him.
        stx     step
        jsr     weigh_enemy
        ldx     step
passed: next_step next

        ; With all six shut, any retreat would destroy it.
        lda     enclosed
        cmp     #ALL_WAYS
        bne     :+
        lda     surrounded
        jsr     debit
        ; A wary side closes only when there is much to gain.
:       lda     bold
        beq     :+
        rts
:       lda     wary_contact
        jmp     debit
.endproc

; Adds what standing on hex_x, hex_y does to the enemy that lies at `step`. Until our factors beside him are `enough`
; above his defence, that is the weight for engaging, and for joining if there are any. It is also that for shutting,
; for each of his ways of retreat that the unit would close, and his price at that for trapping if those are all that he has.
; Destroys: A, X, Y, cell, record, flags_here, ground_here, number, operand, scratch
.proc   weigh_enemy
        jsr     find_cell
        ldy     own_offsets,x
        lda     (cell),y
        and     #<~OCCUPIED
        sta     enemy
        ; Work out his exits and the pressure on him, once in this unit's move.
        and     #SIDE_UNITS - 1
        tay
        lda     enemy_exits,y
        bpl     :+
        jsr     size_up
:       lda     enemy_pressure,y
        beq     engaging                ; nobody faces him yet
        ; Do those who face him need help?
        ldx     enemy
        sec
        sbc     units_defence,x
        bcc     joining
        cmp     enough
        bcs     retreats
joining:
        ldx     bold
        lda     wary_joining,x
        jsr     credit
engaging:
        lda     enclosed                ; it can attack only one of them
        ldx     step
        cmp     arcs,x
        bne     retreats
        ldx     bold
        lda     wary_engaging,x
        jsr     credit

        ; Seen from him, the unit and its zone cover three directions. Which of those are exits?
retreats:
        ldx     step
        lda     opposite,x
        tax
        lda     arcs,x
        and     enemy_exits,y
        beq     done
        ; If they are all of them, a D would destroy him.
        cmp     enemy_exits,y
        bne     each
        pha
        ldx     enemy
        jsr     unit_price
        ldx     bold
        ldy     wary_trapping,x
        jsr     sixteenths
        jsr     credit
        pla
        ; Count them, a bit at a time.
each:   lsr
        bcc     :+
        pha
        ldx     bold
        lda     wary_shutting,x
        jsr     credit
        pla
:       bne     each
done:   rts
.endproc

; Fills in enemy_exits and enemy_pressure for `enemy`, at Y. Keeps Y, hex_x and hex_y.
; Destroys: A, X, cell, record, flags_here, ground_here, scratch
.proc   size_up
sum     = scratch
        sty     index+1
        lda     hex_x
        pha
        lda     hex_y
        pha
        ; Where could he retreat, as things stand?
        ldx     enemy
        jsr     find_exits
        ldy     index+1
        sta     enemy_exits,y
        ; Add up the attack factors of our units beside him.
        jsr     unit_to_hex
        jsr     find_cell
        lda     #0
        sta     sum
        jsr     first_step
next:   ldy     own_offsets,x
        lda     (cell),y
        bpl     passed                  ; empty
        tay
        and     #OCCUPIED | SECOND_SIDE
        cmp     foe_tag
        beq     passed                  ; one of his own side
        lda     units_attack - OCCUPIED,y
        clc
        adc     sum
        sta     sum
passed: next_step next
index:  ldy     #0
        lda     sum
        sta     enemy_pressure,y
        pla
        sta     hex_y
        pla
        sta     hex_x
        rts
.endproc
