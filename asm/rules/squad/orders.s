; A person's orders, by the cursor (docs/squad.md, Giving orders).

.include "rules/squad/picking.inc"

.segment "BSS"

gift:           .res 1          ; the hand whose weapon is passed, or NO_UNIT for the leader

.segment "ORDERS"

; The command that gives the order of the phase. Where no squad can act it takes the next that is ready, and if there
; is none it ends the phase.
.proc   give_order
        jsr     may_order
        bcs     done
        load_ax may_act
        jsr     gather
        beq     :+
        ldy     menu_index
        ldx     offered,y
        always  bpl order_squad
:       jsr     find_next_squad
        bcc     order_squad
        jmp     end_orders
done:   rts
.endproc

; Lets the player give the order of the phase to unit X, which can act, and then to each later one that is ready.
; Destroys: everything
.proc   order_squad
        stx     chosen
        jsr     take_stack
        jsr     unit_to_hex
        jsr     move_cursor
        lda     phase
        jeq     place_squad
        lda     #0
        sta     panel_kept
mark:   jsr     is_fire_phase
        bne     :+
        jsr     mark_targets
        jmp     pick
:       jsr     mark_reach

pick:   jsr     is_fire_phase
        bne     :+
        load_ax describe_aim
        always  bne ask
:       load_ax describe_move
ask:    jsr     pick_hex
        cmp     #'I'
        bne     :+
        jsr     explain_figures
        jmp     pick
:       cmp     #'H'
        bne     :+
        jsr     unmark
        jsr     toggle_stack
        jmp     mark
        ; The phase has keys of its own.
:       tax
        jsr     is_fire_phase
        bne     :+
        jsr     fire_key
        jmp     answered
:       jsr     move_key
answered:
        cmp     #KEY_UNUSED
        beq     put_down
        cmp     #ORDER_GIVEN
        bcc     pick
        bne     stop
        ; If his own area fire has hit leader 35, the computer takes over at once.
        ldx     actor
        lda     leaderless,x
        beq     :+
        lda     #NOBODY
        sta     ordering_side
        jsr     read_news
        jmp     end_orders
        ; The player has a moment to read what came of it. A squad that has come upon an enemy stays in hand.
:       jsr     keep_checkpoint
        ldx     chosen
        lda     surprised
        beq     later
        dex
later:  jsr     find_ready
        bcs     last
        ; Pass over one that has had its move, with its stack or before.
        lda     phase
        eor     #MOVEMENT
        ora     surprised
        bne     :+
        lda     unit_flags,x
        and     #MOVED
        bne     later
:       jsr     read_news
        jmp     order_squad
last:   jsr     keep_news
stop:   jmp     count_ready

        ; P, or SPACE in a move, passes on to the next squad. ESC goes back to the map, and so does any other key, to
        ; be obeyed there.
put_down:
        txa
        pha
        jsr     unmark
        pla
        cmp     #KEY_ESCAPE
        beq     stop
        cmp     #'P'
        beq     :+
        cmp     #' '
        beq     :+
        sta     passed_key
        always  bne stop
:       ldx     chosen
        jsr     find_ready
        bcs     stop
        jmp     order_squad
.endproc

; Lets the player say where `unit` starts.
; Destroys: everything
.proc   place_squad
        jsr     first_hex
area:   lda     actor
        jsr     in_area
        bcs     :+
        jsr     mark_hex
:       jsr     next_hex
        bcc     area
        load_ax describe
        jsr     ask_hex
        bcs     done
        jsr     order_place
        jmp     answer

describe:
        jsr     print_unit_row
        print   " starts where?", NEW_LINE
        jmp     describe_target
done:   rts
.endproc

; The command that throws smoke grenades.
.proc   throw_smoke
        jsr     may_order
        bcs     done
        load_ax has_grenades
        jsr     take_squad
        bcs     done
        load_ax describe
        jsr     ask_hex
        bcs     done
        jsr     begin_news
        jsr     order_smoke
        jmp     answer

has_grenades:
        jsr     may_throw_smoke
        cmp     #OBEYED + 1
done:   rts

describe:
        jsr     print_unit_row
        print   ": smoke here or next door", NEW_LINE
        jmp     describe_target
.endproc

; The command that passes a leader or a weapon to another squad.
.proc   transfer
        jsr     may_order
        bcs     throw_smoke::done
        load_ax has_something
        jsr     take_squad
        bcs     throw_smoke::done
        ; List what the squad can give: its leader, and the weapon in each hand.
        ldy     #0
        sty     menu_index
        lda     unit_leader,x
        beq     :+
        lda     #NO_UNIT
        jsr     offer
:       lda     held_number,x
        beq     :+
        txa
        jsr     offer
:       lda     held_number+UNITS,x
        beq     :+
        txa
        clc
        adc     #UNITS
        jsr     offer
:       sty     offered_count
        load_ax print_offered
        jsr     choose_offered
        bcs     done
        stx     gift
        ; Ask which squad is to have it.
        load_ax describe
        jsr     ask_hex
        bcs     done
        lda     unit
        pha
        load_ax may_command
        jsr     take_squad
        pla
        bcs     done
        sta     unit
        stx     foe
        lda     gift
        sta     hand
        jsr     order_give
        jne     answer
        ; Both counters may have changed.
        ldx     foe
        jsr     refresh_unit
        ldx     unit
        jmp     refresh_unit

offer:  sta     offered,y
        iny
done:   rts

has_something:
        lda     #0                      ; only in the set-up
        cmp     phase
        bcc     :+
        jsr     may_command
        bcs     done
        lda     unit_leader,x
        ora     held_number,x
        ora     held_number+UNITS,x
        bne     done
:       sec
        rts

print_offered:
        ldy     offered,x
print_gift:
        ldx     unit
        cpy     #NO_UNIT
        jne     print_weapon
        print   "LDR ", FETCH_X(unit_leader), CALL(print_id)
        rts

describe:
        jsr     print_unit_row
        print   " gives "
        ldy     gift
        jsr     print_gift
        print   " to whom?", NEW_LINE
        jmp     describe_target
.endproc
