; A person's order to a unit or to its whole formation: the menu, and the questions that an order asks.

.include "desert.inc"

RETURN_ITEM     = ORDERS
SCOPE_ITEM      = ORDERS + 1
STAFF_ITEM      = ORDERS + 2
SPREAD          = 2             ; how far from the hex named a formation's units may keep their places
EACH_ITS_BEST   = NONE - 1      ; as target_unit

.segment "DESERT_BSS"

leader:         .res 1          ; the unit whose menu is open
whole:          .res 1          ; 1 if the order is for its formation
chosen:         .res 1          ; the kind of order
target_unit:    .res 1          ; the target of F, or the spotter of IF
asked:          .res 1          ; how many units were asked
willing:        .res 1          ; and could obey
reason:         .res 1          ; why the one that came nearest could not
member:         .res 1
attempts:       .res 1

.segment "ORDERING"

order_menu:
        menu    3
        item    'M', ORDER_MV, "MV move"
        item    'F', ORDER_F, "F fire"
        item    'I', ORDER_IF, "IF shell"
        item    'C', ORDER_CO, "CO watch"
        item    'N', ORDER_RECON, "RECON"
        item    'R', ORDER_RES, "RES supply"
        item    'S', RETURN_ITEM, "SR return"
        item    'W', SCOPE_ITEM, FETCH(whole), NAME_IN(scopes)
        item    'L', STAFF_ITEM, "Staff plan"
        end_menu

scopes: names   "Formation", "One unit"

; Offers the orders for unit X, or if A is 1 for its formation, and gives the one that is chosen.
; Destroys: everything
.proc   open_orders
        stx     leader
        stx     selected
        sta     whole
        lda     ordering_side
        sta     side
again:  jsr     clear_panel
        print   INVERTED, "Order for "
        jsr     print_taker
        jsr     new_line
        load_ax order_menu
        ldy     #0
        jsr     choose
        bcs     done
        ldx     leader
        cmp     #SCOPE_ITEM
        bne     :+
        lda     whole
        eor     #1
        sta     whole
        bpl     again                   ; always
:       bcs     staff
        cmp     #RETURN_ITEM
        bne     an_order
        lda     whole
        jeq     unit_return
        jmp     formation_return
staff:  lda     unit_formation,x
        jsr     plan_formation
        jsr     back_to_leader
        print   "The staff has planned this turn for", NEW_LINE
        ldx     leader
        print   FETCH_X(unit_formation), CALL(print_formation), "."
        inc     panel_kept
done:   rts

an_order:
        sta     chosen
        load_ax check_able
        jsr     ask_members
        beq     report
        lda     chosen
        beq     give
        cmp     #ORDER_RES
        beq     give
        jsr     pick_aim
        bcs     back_to_leader
give:   load_ax order_member
        jsr     ask_members
report: jsr     back_to_leader
        lda     whole
        beq     one
        print   BYTE_AT(willing), " of ", BYTE_AT(asked), " units take the order."
        inc     panel_kept
        lda     willing
        beq     refusal
        lda     reason
        cmp     #IMMOBILE               ; the earlier reasons go without saying
        bcc     :+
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
; Destroys: A, X
.proc   print_taker
        ldx     leader
        lda     whole
        jeq     print_unit
        print   "all ", FETCH_X(unit_formation), CALL(print_formation)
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
        lda     whole
        beq     ask
        ldx     #NONE
next:   lda     leader
        sta     unit
        jsr     next_comrade
        bcs     done
ask:    stx     member
        stx     unit
        lda     chosen
        sta     order
        inc     asked
check:  jsr     check_able
        bcs     refused
        inc     willing
        bne     answered                ; always
refused:
        cmp     reason
        bcc     answered
        sta     reason
answered:
        ldx     member
        lda     whole
        bne     next
done:   lda     willing
        rts
.endproc

; Gives `unit` the order, aimed at the cursor.
; Out: as give_order
; Destroys: X, Y, the fire in hand, and all of the core's
.proc   order_member
        jsr     try_member
        bcs     :+
        jmp     give_order
:       rts
.endproc

; Makes up the order for `unit` from the cursor, and checks it. A formation's units keep their places about the
; leader if they can, and its guns find their own spotters.
; Out: as check_order
; Destroys: X, Y, the fire in hand, and all of the core's
.proc   try_member
        copy16  aim_x, cursor_x
        lda     target_unit
        sta     partner
        lda     order
        cmp     #ORDER_F
        bcc     move
        bne     shell
        lda     partner
        cmp     #EACH_ITS_BEST
        bne     checked
        jsr     choose_target
        bne     checked
        lda     #NONE
        sta     partner
        bne     checked                 ; always

shell:  lda     whole
        beq     checked
        lda     #NONE
        sta     partner
        jsr     check_order
        bcs     done
        lda     order
        cmp     #ORDER_IF
        bne     checked
        jsr     find_spotter
checked:
        jmp     check_order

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

; Asks for the hex or the enemy at which the order is aimed, and for a gun's spotter.
; Out: carry set if the player thought better of it; otherwise the cursor and target_unit
; Destroys: all but `side`
.proc   pick_aim
        lda     chosen
        cmp     #ORDER_F
        bcc     pick
        jsr     next_target
pick:   load_ax describe_aim
        jsr     pick_hex
        cmp     #KEY_ESCAPE
        beq     done
        cmp     #'N'
        bne     :+
        jsr     next_in_stack
        jmp     pick
:       ldx     chosen
        cmp     #KEY_RETURN
        beq     picked
        cpx     #ORDER_F
        bcs     firing
        cmp     #'H'
        bne     :+
        jsr     next_headquarters
        jmp     pick
:       cmp     #' '
        bne     pick
        jsr     next_objective
        jmp     pick

firing: bne     :+
        cmp     #'B'
        bne     :+
        jsr     survey
        lda     #EACH_ITS_BEST
        sta     target_unit
        clc
done:   rts
:       cmp     #' '
        bne     pick
        jsr     next_target
        jmp     pick

picked: jsr     try_cursor
        bne     allowed
        refuse  FETCH(reason), CALL(print_refusal)
        jmp     pick
allowed:
        lda     chosen
        eor     #ORDER_IF
        ora     whole
        clc
        bne     done
        lda     settings_short_range
        cmp     range
        jcc     pick_spotter
        clc
        rts
.endproc

; Tries the order on the hex under the cursor, or on the unit that shows there.
; Out: as ask_members
; Destroys: all but `side`
.proc   try_cursor
        lda     #NONE
        sta     target_unit
        lda     chosen
        cmp     #ORDER_F
        bne     :+
        jsr     cursor_to_hex
        jsr     unit_shown
        bcs     :+
        stx     target_unit
:       load_ax try_member
        jmp     ask_members
.endproc

; Moves the cursor to the next enemy at which the order would be allowed, if there is one.
; Destroys: all but `side`
.proc   next_target
        lda     #UNITS
        sta     attempts
        lda     cursor_x
        pha
        lda     cursor_y
        pha
        lda     selected
        pha
next:   ldx     selected
        inx
        cpx     #UNITS
        bcc     :+
        ldx     #0
:       stx     selected
        lda     unit_status,x
        bpl     passed
        lda     units_side,x
        cmp     side
        beq     passed
        lda     unit_x,x
        sta     cursor_x
        lda     unit_y,x
        sta     cursor_y
        jsr     try_cursor
        bne     ended
passed: dec     attempts
        bne     next
ended:  pla
        tax
        pla
        sta     cursor_y
        pla
        sta     cursor_x
        lda     attempts
        beq     none
        ldx     selected
        jmp     jump_to_unit
none:   stx     selected
        rts
.endproc

; Moves the cursor to the next of the player's HQs, if there is one.
; Destroys: A, X, Y, and all of the core's
.proc   next_headquarters
        ldx     selected
        jsr     seek
        bcc     :+
        ldx     #NONE
        jsr     seek
        bcs     done
:       jmp     jump_to_unit
seek:   jsr     next_friend
        bcs     done
        lda     units_class,x
        eor     #UNITS_CLASS_HEADQUARTERS
        bne     seek
done:   rts
.endproc

; Fills the panel while an order is being aimed: what is in the hex, and what would come of the order.
; Destroys: all but `side`
.proc   describe_aim
        lda     #PANEL_ROW + 1
        jsr     go_to_row
        jsr     describe_ground
        jsr     unit_shown
        bcs     empty
        jsr     describe_unit
        jmp     heading
empty:  jsr     describe_objective
        jsr     new_line
heading:
        jsr     try_cursor
        print   ROW(PANEL_ROW), INVERTED, FETCH(chosen), NAME_IN(order_names), ": "
        lda     willing
        bne     :+
        lda     reason
        jsr     print_refusal
        jmp     keys
:       jsr     print_taker
        ldx     leader
        jsr     unit_to_other
        jsr     cursor_to_hex
        jsr     distance
        sta     range
        print   ", ", BYTE_AT(range), " off"
        lda     chosen
        cmp     #ORDER_IF
        bne     :+
        jsr     friends_about
        beq     keys
        print   ", FRIENDS"
        jmp     keys
:       lda     whole
        bne     keys
        lda     chosen
        cmp     #ORDER_F
        bne     keys
        stx     firer
        ldx     target_unit
        stx     victim
        jsr     estimate
        sta     victim_strength
        lda     #DIRECT
        sta     manner
        jsr     weigh_fire
        print   ", hits ", FETCH_WORD(mean), CALL(print_hundredths)
keys:   print   NEW_LINE, ROW(TEXT_ROWS - 1), "RETURN: yes  SPACE: ", FETCH(chosen), NAME_IN(hints), NEW_LINE
        rts
hints:  names   "", "key hex  H: HQ", "key hex  H: HQ", "next  B: best", "next enemy"
.endproc

; Asks which of the gun's formation is to spot for it, until the answer is allowed.
; Out: carry set if the player thought better of it; otherwise target_unit = the spotter, or NONE
; Destroys: all but `side`
.proc   pick_spotter
        jsr     find_spotter
        ldy     #0
        sty     menu_index
        ldx     #NONE
list:   txa
        sta     unit_list,y
        cpx     partner
        bne     :+
        sty     menu_index
:       iny
other:  jsr     next_comrade
        bcs     :+
        cpx     unit
        beq     other
        bne     list                    ; always
:       sty     listed
        jsr     clear_panel
        print   INVERTED, "Who spots? Without one it scatters.", NEW_LINE

again:  lda     #3
        sta     count
        load_ax print_spotter
        ldy     listed
        jsr     choose_from_list
        bcs     done
        lda     unit_list,x
        sta     target_unit
        sta     partner
        jsr     check_order
        bcc     done
        sta     reason
        print   ROW(PANEL_ROW), INVERTED, FETCH(reason), CALL(print_refusal), NEW_LINE
        jmp     again
done:   rts

print_spotter:
        print   FETCH_X(unit_list), CALL(print_name)
        rts
print_name:
        tax
        jpl     print_id
        print   "Nobody"
        rts
.endproc
