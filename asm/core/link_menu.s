; The menu of the link: who hosts and who calls, and by what line.

.include "core/core.inc"
.include "core/link.inc"

MENU_ROW        = 2
ADVICE_ROW      = 11
ASKING_ROW      = 18

typed           = link_number
TYPED_MOST      = NUMBER_MOST

.segment "LINK_MENU_OVERLAY"

.include "core/type_line.inc"

items:  menu    1
        item    'H', host, "Host"
        item    'C', call, "Call the host"
        item    'S', change_side, "Your side: ", FETCH(link_side), SIDE_NAME
        item    'M', change_line, "Line: ", FETCH(link_by_modem), NAME_IN(line_names)
        item    'B', change_speed, "Baud: ", FETCH(link_speed), NAME_IN(speed_names)
        item    'P', change_port, "Card: ", FETCH(link_port), NAME_IN(port_names)
        item    'E', end_link, "End the link, and hang up"
        end_menu

line_names:     names   "null-modem cable", "modem"
speed_names:    names   "300", "600", "1200", "2400", "4800", "9600"

new_advice:
        text    "One of you hosts a new battle, and chooses a side. The other calls, and gets that battle and the other "
        text    "side.", END_TEXT
resuming_advice:
        text    "One of you hosts, and the other calls. Choose your own side first. The battle goes on from the later of "
        text    "your two games.", END_TEXT

; Returns if the player backs out.
; Destroys: everything
.proc   link_menu
        lda     #0
again:  pha
        page    "Link", TAB(29), "ESC: back"
        print   ROW(ADVICE_ROW)
        load_ax new_advice
        jsr     is_in_battle
        bne     :+
        load_ax resuming_advice
:       jsr     print_wrapped
        print   ROW(MENU_ROW)
        pla
        tay
        load_ax items
        jsr     run_menu
        lda     menu_index
        bcc     again
        lda     #0                      ; light the first item of the menu that led here
        sta     menu_index
        rts
.endproc

; Out: the Z flag set if there is a battle in progress
; Destroys: Y
.proc   is_in_battle
        ldy     shell_stage
        cpy     #IN_BATTLE
        rts
.endproc

; Each of these begins the link, and returns only if there is no card or the player backs out.
; Destroys: everything
.proc   host
        jsr     need_card
        bcs     done
        lda     #HOST
        jsr     begin_link
        jne     begin_new_battle
        jmp     resume_game
done:   rts
.endproc

.proc   call
        jsr     need_card
        bcs     host::done
        lda     link_by_modem
        beq     :+
        print   ROW(ASKING_ROW), " The number, or host:port, to dial:", NEW_LINE
        jsr     type_line
        bcs     host::done
:       lda     #CALLER
        jsr     begin_link
        jeq     resume_game
        lda     #UNMET
        jmp     pass_game
.endproc

; Gives both sides to people, who must wait for the other machine.
; In:  A = the role
; Out and destroys: A, X, and as is_in_battle
.proc   begin_link
        sta     link_role
        jsr     chosen_fortune          ; the level goes on favouring the side that the set-up has named
        sta     chosen_level
        lda     #UNMET
        sta     link_sides
        lda     #HUMAN
        sta     players
        sta     players+1
        .assert HUMAN = 0, error, "it serves for both"
        sta     link_online
        jmp     is_in_battle
.endproc

; Out: carry set, and the player has been told so, if the port has no card
; Destroys: A, X, Y
.proc   need_card
        jsr     find_card
        bcc     :+
        print   ROW(ASKING_ROW), " No serial card answers at ", FETCH(link_port), NAME_IN(port_names), "."
        jsr     end_page
        sec
:       rts
.endproc

; Leaves the battle, if there is one, to two people at this machine. Never returns.
.proc   end_link
        lda     #0
        sta     link_sides
        lda     link_by_modem
        beq     :+
        jsr     find_card
        bcs     :+
        page    "Link"
        jmp     use_modem
:       jsr     is_in_battle
        jeq     resume_game
        jmp     setup_game
.endproc

; Each of these goes on to the next value of a setting.
; Destroys: A, X, Y
.proc   change_side
        ldx     #<(link_side - link_sides)
        lda     #2
        always  bne change_setting
.endproc

.proc   change_line
        ldx     #<(link_by_modem - link_sides)
        lda     #2
        always  bne change_setting
.endproc

.proc   change_speed
        ldx     #<(link_speed - link_sides)
        lda     #SPEEDS
        always  bne change_setting
.endproc

; A link that is on must be begun again, since only that looks for the card.
.proc   change_port
        lda     link_sides
        beq     :+
        print   ROW(ASKING_ROW), " End the link first."
        jmp     end_page
:       ldx     #<(link_port - link_sides)
        lda     #PORT_COUNT
        fall_into change_setting
.endproc

; In: X = the setting, counted from link_sides; A = how many values it has
.proc   change_setting
        inc     link_sides,x
        eor     link_sides,x
        bne     :+
        sta     link_sides,x
:       rts
.endproc
