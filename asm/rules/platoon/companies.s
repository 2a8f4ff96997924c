; A person's orders to whole companies, which the computer carries out whenever it plays a phase for that side.

.include "rules/platoon/platoon.inc"

company         = computer_zp
size            = computer_zp + 1
sound_units     = computer_zp + 2
leader          = computer_zp + 3
order           = computer_zp + 4
assert_within order, 1, computer_zp, COMPUTER_ZP_SIZE

.segment "RULES"

; Counts the units of company A that are in the battle, or still to come.
; Out: company, size, sound_units; leader = the first of them; the Z flag set if there are none
; Destroys: A, X, Y
.proc   muster_company
        sta     company
        lda     #0
        sta     size
        sta     sound_units
        ldy     units_used
next:   dey
        bmi     done
        lda     units_company,y
        cmp     company
        bne     next
        lda     unit_status,y
        cmp     #RIDING
        bcc     next
        beq     :+
        sty     leader
:       ldx     size
        bne     :+
        sty     leader
:       inc     size
        lda     unit_flags,y
        bmi     next
        inc     sound_units
        always  bne next
done:   lda     size
        rts
.endproc

; Lists the acting side's companies, and takes orders for them until the player leaves.
; Destroys: everything
.proc   command_companies
        jsr     may_order
        jcs     done
        lda     #0
again:  pha
        ldx     #1
        lda     #0
        sta     listed_count
list:   stx     company
        lda     company_side,x
        cmp     actor
        bne     :+
        txa
        jsr     muster_company
        beq     :+
        ldy     listed_count
        lda     company
        sta     listed,y
        inc     listed_count
:       ldx     company
        inx
        cpx     #COMPANIES + 1
        bcc     list

        page    "Orders to companies", TAB(30), "ESC: back"
        print   "  Company    Fit   At    Order", NEW_LINE
        pla
        sta     menu_index
        lda     #1
        sta     count
        ldy     listed_count
        jeq     end_page
        load_ax print_row
        jsr     choose_from_list
        bcs     done
        txa
        pha
        lda     listed,x
        jsr     muster_company
        jsr     order_one
        pla
        jmp     again
done:   rts
.endproc

; Prints company X of the list.
; Destroys: A, Y, hex_x, hex_y
.proc   print_row
        txa
        pha
        lda     listed,x
        jsr     muster_company
        ldx     leader
        jsr     unit_to_hex
        ldx     company
        jsr     print_inline
        text    FETCH(company), CALL(print_company), TAB(13), BYTE_AT(sound_units), "/", BYTE_AT(size), TAB(19)
        text    CALL(print_hex), TAB(25), FETCH_X(company_order), NAME_IN(order_names), END_TEXT
        lda     company_order,x
        jsr     has_goal
        beq     :+
        print   " ", BYTE_OF(company_goal_x), ",", BYTE_OF(company_goal_y)
:       pla
        tax
        rts
.endproc

; Out: the Z flag set if order A needs no hex
.proc   has_goal
        cmp     #HOLD
        beq     :+
        cmp     #FREE
:       rts
.endproc

; Shows `company` on the map, and asks for its order and its goal.
; Destroys: everything
.proc   order_one
        lda     highlight
        pha
        lda     #LIGHT_COMPANY
        sta     highlight
        lda     company
        sta     lit_company
        ldx     leader
        jsr     show_selected
        jsr     hex_to_aim
        print   ROW(PANEL_ROW), INVERTED, " Order for ", FETCH(company), CALL(print_company), NEW_LINE
        load_ax orders
        ldy     #0
        jsr     choose
        bcs     done
        sta     order
        jsr     has_goal
        beq     give
        load_ax describe_goal
        jsr     ask_hex
        bcs     done
give:   ldx     company
        jsr     drop_goals              ; or they would come before this order
        lda     order
        jsr     order_company
done:   pla
        sta     highlight
        rts

orders: menu    2
        item    'A', ATTACK, "Attack a hex"
        item    'D', DEFEND, "Defend a hex"
        item    'H', HOLD, "Hold still"
        item    'W', WITHDRAW, "Withdraw to a hex"
        item    'F', FREE, "Free to choose"
        end_menu
.endproc

; Fills the panel while the player picks a company's goal.
.proc   describe_goal
        jsr     clear_panel
        print   INVERTED, " ", FETCH(company), CALL(print_company), ": ", FETCH(order), NAME_IN(order_names)
        print   NEW_LINE, CALL(describe_ground), ROW(LAST_ROW), "RETURN: there  ESC: back"
        rts
.endproc
