; A person at the map: the keys that every game has, and the help and reports behind them.

.include "core/core.inc"

.import FINISH_IS_FINAL

.segment "BSS"

orders_ended:   .res 1

.segment "SHELL"

shell_commands:
        menu    1
        item    'F', finish, "Finish: play on"
        item    'R', show_reports, "Reports"
        item    'G', game_options, "Game: save, load, sound, pace"
        item    '?', show_help, "Help"
        end_menu

; Obeys the keys on the map until the player has finished.
; In:  carry set if the player gives the orders of ordering_side, and clear for only looking
; Destroys: everything
.proc   command_loop
        lda     #0
        sta     orders_ended
        sta     panel_kept
        ror
        sta     giving_orders
next:   jsr     map_key
        cmp     #KEY_ESCAPE
        bne     :+
        jsr     command_menu
        jmp     obeyed
:       cmp     #'/'                    ; the same key, without SHIFT
        bne     :+
        lda     #'?'
:       tay
        load_ax rules_commands
        jsr     dispatch_key
        bcs     next
obeyed: jsr     keep_checkpoint
        lda     orders_ended
        beq     next
        lda     #KEY_NONE
        sta     halt_wanted
        sta     giving_orders
        rts
.endproc

; Offers all the commands as a menu, for the joystick.
; Destroys: everything
.proc   command_menu
        page    CALL(print_turn)
        load_ax rules_commands
        ldy     #0
        jsr     choose
        bcs     done
        ldy     #ITEM_KEY
        lda     (menu_item),y
        pha
        jsr     cursor_to_hex
        jsr     move_cursor
        jsr     describe_hex
        jsr     cursor_to_hex
        pla
        tay
        load_ax rules_commands
        jmp     dispatch_key
done:   rts
.endproc

; Ends the orders, once the player has confirmed it.
; Destroys: A, X, Y
.proc   finish
        bit     giving_orders
        bpl     end_orders
        lda     #<FINISH_IS_FINAL
        beq     end_orders
        jsr     clear_panel
        print   INVERTED, " Have you given all your orders?", NEW_LINE, NEW_LINE
        ldy     #YES
        jsr     confirm
        bcs     command_menu::done
        fall_into end_orders
.endproc

; Makes command_loop return after the command in hand.
; Destroys: A
.proc   end_orders
        lda     #1
        sta     orders_ended
        rts
.endproc

; Out: carry set, and the player has been told so, if orders cannot be given now
; Destroys: A, X, Y, if carry is set
.proc   may_order
        clc
        bit     giving_orders
        bmi     :+
        refuse  "You are only watching."
        sec
:       rts
.endproc

; Offers the rule set's reports until the player leaves.
; Destroys: everything
.proc   show_reports
        lda     #0
again:  pha
        page    "Reports", TAB(15), CALL(print_turn)
        print   ROW(TEXT_ROWS - 1), " ESC: back", ROW(2)
        pla
        tay
        load_ax rules_reports
        jsr     run_menu
        lda     menu_index
        bcc     again
        rts
.endproc

; Destroys: everything
.proc   show_help
        page    "Keys"
        jsr     print_inline
        text    " Q W E  Move the cursor, as do the", NEW_LINE
        text    " A S D  arrows and the joystick", NEW_LINE, END_TEXT
        load_ax rules_commands
        jsr     list_menu
        print   " ESC    These as a menu; or go back", NEW_LINE
        print   " Any    Hurries or halts the computer"
        jsr     end_page
        cmp     #KEY_ESCAPE
        beq     done
        page    "How to play"
        jsr     print_help
        jcc     end_page
done:   rts
.endproc
