; A person's fire, with the squads in hand (docs/squad.md, Giving orders).

.include "rules/squad/picking.inc"

.zeropage

quarry:         .res 1          ; the enemy that was aimed at last

.segment "BSS"

tries:          .res 1
outcome:        .res 1          ; OBEYED once any of them has fired, and until then why not

.segment "ORDERS"

; Marks the hex of each enemy that the chosen squad can hit, and points at the last target if that is one, or else at
; the next.
; Destroys: everything but `unit`
.proc   mark_targets
        ldx     #UNITS - 1
next:   stx     foe
        jsr     aim_at_foe
        bne     :+
        jsr     mark_hex
:       ldx     foe
        dex
        bpl     next
        dec     quarry
        fall_into next_target
.endproc

; Puts the cursor on the next marked enemy, going round at most once.
; Destroys: A, X, Y, hex_x, hex_y, cell, and what drawing does
.proc   next_target
        lda     #UNITS
        sta     tries
        ldx     quarry
next:   inx
        cpx     #UNITS
        bcc     :+
        ldx     #0
:       stx     quarry
        jsr     spotted_enemy
        beq     :+
        jsr     unit_to_hex
        jsr     find_cell
        and     #MARKED
        jne     move_cursor
:       dec     tries
        bne     next
        rts
.endproc

; Finds the spotted enemy under the cursor, which is the last target if that is there.
; Out: `foe`, X and the N flag = that enemy, or NO_UNIT
; Destroys: A, hex_x, hex_y
.proc   find_foe
        jsr     cursor_to_hex
        ldx     quarry
        jsr     is_target
        bcc     found
        ldx     #UNITS - 1
next:   jsr     is_target
        bcc     found
        dex
        bpl     next
found:  stx     foe
        txa
        rts

is_target:
        jsr     is_here
        bne     no
        jsr     spotted_enemy
        clc
        bne     :+
no:     sec
:       rts
.endproc

; Fills the panel while the player aims: the forecast, or why there is no shot, and the target.
; Destroys: everything but `unit`
.proc   describe_aim
        jsr     print_in_hand
        lda     in_hand
        lsr
        bne     :+
        print   ", rifles "
        jsr     current_firepower
        jsr     print_byte
:       print   ", range "
        ldx     unit
        jsr     range_from_unit
        jsr     print_byte
        jsr     print_stack_key
        jsr     find_foe
        jsr     forecast_fire
        jsr     new_line
        jsr     find_foe
        bmi     :+
        jsr     print_status
        jmp     hints
:       jsr     describe_ground
hints:  jsr     blank_to_hints
        print   "RETURN:fire X:area SPACE:other P:pass"
        jmp     end_hints
.endproc

; Obeys key X. RETURN aims at a spotted enemy under the cursor, or at the area if there is none. Only X fires at a
; hex that holds friends, so that no slip of the cursor does.
; Out: A = what came of it, as picking.inc lists
; Destroys: everything but `unit`
.proc   fire_key
        cpx     #KEY_RETURN
        beq     aimed
        cpx     #'X'
        beq     area
        lda     #KEY_UNUSED
        cpx     #' '
        bne     :+
        jsr     next_target
        lda     #KEY_USED
:       rts

aimed:  jsr     friends_exposed
        beq     :+
        jsr     unmark
        jsr     cursor_to_hex
        jsr     ::aim
        bne     refused                 ; nor would X fire
        lda     #OWN_MEN
        always  bne refused
:       jsr     find_foe
        bmi     area
        stx     quarry
        always  bpl fire
area:   ldx     #NO_UNIT
fire:   stx     aim+1
        jsr     unmark
        lda     #CANNOT_ACT
        sta     outcome
        load_ax fire_one
        jsr     for_each_in_hand
        lda     outcome
        sta     surprised
        beq     :+
refused:
        jsr     answer
        lda     #ORDER_REFUSED
        rts
:       lda     #ORDER_GIVEN
        rts

        ; A squad that cannot hit it, or finds it gone, keeps its fire.
fire_one:
        jsr     cursor_to_hex
aim:    ldx     #0                      ; the foe, or NO_UNIT for area fire
        bmi     :+
        stx     foe
        jsr     order_fire
        jmp     fired
:       jsr     order_area_fire
fired:  ldx     outcome
        beq     :+
        sta     outcome
:       rts
.endproc
