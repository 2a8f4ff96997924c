; A person's order to a unit, its formation or its stack: the menu, and who takes the order (docs/desert.md, Orders).

.include "rules/desert/ordering.inc"

RETURN_ITEM     = ORDERS
SCOPE_ITEM      = ORDERS + 1
STAFF_ITEM      = ORDERS + 2
SPREAD          = 2             ; how far from the hex named a formation's units may keep their places

.zeropage

leader:         .res 1          ; the unit whose menu is open
scope:          .res 1
chosen:         .res 1          ; the kind of order
target_unit:    .res 1          ; the target of fire, or the spotter of shelling
asked:          .res 1          ; how many units were asked
willing:        .res 1          ; and could obey

.segment "BSS"

reason:         .res 1          ; why the one that came nearest could not
member:         .res 1

.segment "ORDERS"

order_menu:
        menu    3
        item    'M', ORDER_MOVE, "Move"
        item    'F', ORDER_FIRE, "Fire"
        item    'S', ORDER_SHELL, "Shell"
        item    'C', ORDER_CARRY_ON, "Carry on"
        item    'O', ORDER_SCOUT, "Scout"
        item    'R', ORDER_RESUPPLY, "Resupply"
        item    'I', RETURN_ITEM, "Inspect"
        item    'W', SCOPE_ITEM, FETCH(scope), NAME_IN(scopes)
        item    'P', STAFF_ITEM, "Staff plan"
        end_menu

scopes: names   "Formation", "Stack", "One unit"
next_scope:
        .byte   ITS_FORMATION, ITS_STACK, ONE_UNIT

; Offers the orders for unit X, or if A is 1 for its formation, and gives the one that is chosen.
; Destroys: everything
.proc   open_orders
        stx     leader
        stx     selected
        ldy     ordering_side
        sty     side
rescope:
        sta     scope
        jsr     clear_panel
        print   INVERTED, "Order for "
        jsr     print_taker
        print   NEW_LINE, ROW(HINTS_ROW), "W: who gets the order  ESC: back", ROW(PANEL_ROW + 1)
        load_ax order_menu
        ldy     #0
        jsr     choose
        bcs     done
        ldx     leader
        cmp     #SCOPE_ITEM
        bne     :+
        ldy     scope
        lda     next_scope,y
        always  bpl rescope
:       bcs     staff
        cmp     #RETURN_ITEM
        bne     an_order
        lda     scope
        cmp     #ITS_FORMATION
        jne     unit_return
        jmp     formation_return
staff:  lda     unit_formation,x
        jsr     plan_formation
        jsr     back_to_leader
        print   "The staff has planned this turn for", NEW_LINE
        ldx     leader
        print   FETCH_X(unit_formation), CALL(print_formation), "."
        inc     panel_kept
done:   rts

        ; Ask for an aim only if someone could obey an order of this kind, and it needs one.
an_order:
        sta     chosen
        load_ax check_able
        jsr     ask_members
        beq     report
        lda     #NONE
        sta     target_unit
        lda     chosen
        beq     give
        cmp     #ORDER_RESUPPLY
        beq     give
        jsr     pick_aim
        bcs     back_to_leader
give:   load_ax order_member
        jsr     ask_members
        ; Say how many took it, and why one did not.
report: jsr     back_to_leader
        lda     scope
        beq     one
        print   "Units that take the order: ", BYTE_AT(willing), " of ", BYTE_AT(asked)
        inc     panel_kept
        lda     willing
        beq     refusal
        lda     reason
        cmp     #IMMOBILE               ; the earlier reasons go without saying
        jcc     print_keys
        print   NEW_LINE, NEW_LINE, "Of one that does not:"
        jmp     refusal
one:    jsr     describe_hex
refusal:
        lda     willing
        cmp     asked
        beq     :+
        refuse  FETCH(reason), CALL(print_refusal)
:       rts
.endproc

; Puts the cursor back on the leader, and starts the panel afresh.
; Destroys: A, X, Y, and all of the core's
.proc   back_to_leader
        ldx     leader
        jsr     jump_to_unit
        jsr     clear_panel
        jmp     print_status
.endproc

; Prints who is to get the order.
; Out: X = leader
; Destroys: A
.proc   print_taker
        ldx     leader
        lda     scope
        jeq     print_unit
        cmp     #ITS_FORMATION
        beq     :+
        print   "the stack"
        rts
:       print   "all ", FETCH_X(unit_formation), CALL(print_formation)
        rts
.endproc

; Calls the check at A, X for each `unit` that is to get the order, and counts the answers.
; Out: asked, willing and `reason`; the Z flag set if nobody is willing
; Destroys: A, X, Y, and what the check does
.proc   ask_members
        sta     check+1
        stx     check+2
        lda     #0
        sta     asked
        sta     willing
        sta     reason
        ldx     leader
        lda     scope
        beq     ask
        ldx     #NONE
next:   lda     leader
        sta     unit
        jsr     next_member
        bcs     done
ask:    stx     member
        stx     unit
        lda     chosen
        sta     order
        inc     asked
check:  jsr     check_able
        bcs     refused
        inc     willing
        always  bne answered
        ; Keep the latest reason in the list, which came nearest to being allowed.
refused:
        cmp     reason
        bcc     answered
        sta     reason
answered:
        ldx     member
        lda     scope
        bne     next
done:   lda     willing
        rts

next_member:
        lda     scope
        cmp     #ITS_FORMATION
        jeq     next_comrade
        ldy     leader
        lda     unit_x,y
        sta     hex_x
        lda     unit_y,y
        sta     hex_y
        jmp     next_here
.endproc

; Gives `unit` the order, aimed at the cursor. One to move or scout ends its formation's goals.
; Out: as give_order
; Destroys: X, Y, the fire in hand, and all of the core's
.proc   order_member
        jsr     try_member
        bcs     done
        jsr     give_order
        bcs     done
        ldy     order
        dey
        cpy     #ORDER_SCOUT
        bcs     given
        .assert ORDER_MOVE = 1 && ORDER_SCOUT = 2, error, "one comparison finds both"
        ldy     unit
        ldx     unit_formation,y
        jsr     drop_goals
given:  clc
done:   rts
.endproc

; Makes up the order for `unit` from the cursor, and checks it. A formation's units keep their places about the
; leader if they can, and its guns find their own spotters.
; Out: as check_order
; Destroys: X, Y, the fire in hand, and all of the core's
.proc   try_member
        copy16  aim_x, cursor_x
        lda     target_unit
        sta     partner
        ldy     order
        cpy     #ORDER_FIRE
        bcc     move
        cmp     #EACH_ITS_BEST
        bne     checked                 ; the player has picked its target or spotter
        cpy     #ORDER_FIRE
        bne     shell
        ; Fire is at its best target, if it has one.
        jsr     choose_target
        bne     checked
        lda     #NONE
        sta     partner
        always  bne checked

        ; Check shelling without a spotter, which also gives the range, and then find one.
shell:  jsr     check_order
        bcs     done
        jsr     find_spotter
checked:
        jmp     check_order

        ; A move: add its offset from the leader, up to SPREAD each way.
move:   ldx     unit
        ldy     leader
        lda     unit_x,x
        sec
        sbc     unit_x,y
        jsr     within_spread
        adc     aim_x
        sta     aim_x
        lda     unit_y,x
        sec
        sbc     unit_y,y
        jsr     within_spread
        adc     aim_y
        sta     aim_y
        jsr     check_order
        bcc     done
        ; If that hex is refused, try the one that was picked.
        copy16  aim_x, cursor_x
        jmp     check_order

within_spread:
        bmi     less
        cmp     #SPREAD
        bcc     done
        lda     #SPREAD
less:   cmp     #$80
        bcc     done
        cmp     #<-SPREAD
        bcs     :+
        lda     #<-SPREAD
:       clc
done:   rts
.endproc
