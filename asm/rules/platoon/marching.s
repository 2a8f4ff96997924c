; A person's move, with the units in hand (docs/platoon.md, Giving orders).

.include "rules/platoon/platoon.inc"

SURPRISE        = $40           ; in `contact`

.segment "BSS"

unloading:      .res 1          ; 0 if they are to unload there
refusal:        .res 1          ; why one of them did not obey, or OBEYED

.segment "ORDERS"

; Asks where `unit`, or its stack, is to go, and moves it.
; Out: carry clear if the next unit may follow
; Destroys: everything
.proc   choose_move
        jsr     take_stack
        ; The search avoids only the enemies that the player can know of.
        ldx     #0
        lda     actor
        eor     #1
        jsr     is_open
        bne     :+
        inx
:       stx     sees_all
        jsr     take_census
        ; A hex's spare byte counts those that can reach it.
        jsr     clear_spare
        load_ax count_reach
        jsr     for_each_in_hand
        lda     in_hand
        jsr     show_marks

ask:    load_ax describe_move
        jsr     pick_hex
        tax
        eor     #'L'
        sta     unloading
        bne     :+
        ; In its own hex, L is the map's.
        ldx     chosen
        jsr     is_at_hex
        bne     go
        ldx     #'L'
:       cpx     #KEY_RETURN
        beq     go
        cpx     #'T'
        beq     follow
        ; A digit takes the cursor a step, and gives the order.
        txa
        sec
        sbc     #'1'
        cmp     #DIRECTIONS
        bcc     step
        txa
        cmp     #' '
        bne     :+
        lda     #'P'
:       jsr     hand_key
        beq     choose_move
leave:  php
        lda     #0
        sta     in_hand
        jsr     show_marks
        plp
        rts

step:   jsr     neighbour
        bcs     ask
        jsr     move_cursor
go:     ldx     chosen
        jsr     is_at_hex
        bne     :+
        lda     unit_status,x
        bpl     :+
        lda     #THERE_ALREADY
        jsr     refuse_order
        jmp     ask
:       copy16  goal, hex_x
        jsr     load_spare
        cmp     in_hand
        beq     march
        ; The goal is too far, so offer the nearest hex to it.
follow: jsr     point_towards_goal
        jmp     ask

march:  jsr     hex_to_aim
        lda     #0
        sta     refusal
        sta     contact
        jsr     show_marks
        jsr     begin_undo
        load_ax move_one
        jsr     for_each_in_hand
        ; A passenger that is set down stays down, even if another of the stack has moved since.
        ldx     unloading
        bne     :+
        dex
        stx     last_moved
:       jsr     put_down
        jsr     show_selected
        ; After a refusal or a surprise, the player looks before going on.
        lda     refusal
        jsr     refuse_order
        lda     contact
        and     #SURPRISE
        ora     refusal
        cmp     #1
        rts
.endproc

; Adds 1 to the spare byte of each hex that `unit` can reach.
; Destroys: as begin_search
.proc   count_reach
        jsr     begin_search
next:   jsr     search_next
        bcs     done
        jsr     load_spare
        clc
        adc     #1
        jsr     store_spare
        jmp     next
done:   rts
.endproc

; Moves `unit` to the aim, unless another has just come upon a hidden enemy.
; Destroys: as order_move
.proc   move_one
        bit     contact
        .assert SURPRISE = $40, error, "BIT tests it"
        bvs     count_reach::done
        ; Each of a stack finds its own way, since those before it fill the hex.
        lda     in_hand
        lsr
        beq     :+
        jsr     search
:       jsr     remember
        jsr     order_move
        bne     refused
        ldy     unit
        ldx     units_company,y
        jsr     drop_goals              ; the company is in the person's hands now
        bit     contact
        bvs     done
        ldx     unit
        lda     unloading
        bne     done
        lda     unit_cargo,x
        beq     done
        jsr     order_unload
        beq     done
refused:
        sta     refusal
done:   rts
.endproc

; Puts the cursor on the marked hex that is nearest to the goal, if there is one.
; Destroys: A, X, Y, both hexes, the aim, range, the place, scratch
.proc   point_towards_goal
        copy16  other_x, goal
        bit     goal
        bmi     done
        jsr     hex_to_aim
        lda     #$FF
        sta     range
        load_ax try
        jsr     for_each_hex
        jsr     aim_to_hex
        jmp     move_cursor

try:    jsr     load_spare
        cmp     in_hand
        bne     done
        jsr     distance
        cmp     range
        bcs     done
        sta     range
        jmp     hex_to_aim
done:   rts
.endproc

; Fills the panel while the player picks where to go. The last search was the chosen unit's.
; Destroys: as describe_ground
.proc   describe_move
        jsr     print_status
        jsr     describe_ground
        print   "Move ", CALL(print_in_hand), ", ", BYTE_AT(budget), " points", CALL(print_stack_key)
        jsr     cursor_to_hex
        jsr     load_spare
        cmp     in_hand
        beq     :+
        ldx     #OUT_OF_REACH
        jsr     print_refusal
        jmp     keys
:       print   "It costs "
        jsr     find_cell
        ldy     #CELL_HERE + CELL_COST
        lda     (cell),y
        jsr     print_byte
keys:   print   TAB(24), "1-6: step and go", NEW_LINE, "RETURN:go P:pass"
        bit     goal
        bmi     :+
        print   " T:follow"
:       ldx     chosen
        lda     unit_cargo,x
        beq     :+
        print   " L:unload"
:       jmp     end_hints
.endproc
