; How the screens name things. X is the unit, regiment or objective, and is kept.

.include "rules/corps/corps.inc"

.segment "SCREENS"

class_names:
        names   "infantry", "motorised", "mechanised", "airborne", "heavy wpns", "marines", "recon", "engineers"
        names   "anti-air", "anti-tank", "tank dest.", "armour", "aslt guns", "artillery", "HQ"
order_names:
        names   "Move to", "Probe", "Assault", "Exploit", "Support", "Defend", "Delay", "Withdraw"
        names   "Reserve", "Rest"
period_names:
        names   "a.m.", "noon", "p.m.", "night"
weather_names:
        names   "Storm", "Fog", "Rain", "Murky", "Cloudy", "Hazy", "Fair", "Clear"

; See rules.inc. Keeps X.
.proc   print_turn
        print   "Turn "
figure: print   BYTE_AT(turn), ", "
        jsr     find_date
        jsr     print_day
        jsr     print_space
        jsr     period
        sta     printed
        print   NAME_IN(period_names)
        rts
.endproc

; Fills the panel's first row with the turn, the weather and the lead.
; Destroys: A, X, Y, number
.proc   print_status
        lda     viewing_side
        cmp     #EVERYONE
        bcs     watched
        print   ROW(PANEL_ROW), INVERTED, CALL(print_turn), TAB(22), FETCH(weather), NAME_IN(weather_names), TAB(29)
        jmp     print_lead
        ; A watcher's lead needs room for the name of a side.
watched:
        print   ROW(PANEL_ROW), INVERTED, "T", CALL(print_turn::figure), TAB(18), FETCH(weather), NAME_IN(weather_names), TAB(25)
        jmp     print_lead
.endproc

; Prints a unit's name and kind; of an enemy's, only its side and kind.
; Destroys: A, Y
.proc   print_unit
        jsr     may_see_unit
        beq     own
        jsr     side_of
        jsr     print_side
        jmp     kind
own:    cpx     #FIRST_HQ
        bcc     battalion
        lda     unit_regiment,x
        jsr     print_formation
        jmp     kind
battalion:
        stx     printed
        print   FIELD_IN(battalions_id), BATTALIONS_ID_WIDTH
kind:   jsr     class_of
        sta     printed
        print   " ", NAME_IN(class_names)
        rts
.endproc

; Prints the name of formation A.
; Destroys: A
.proc   print_formation
        sta     printed
        print   FIELD_IN(formations_id), FORMATIONS_ID_WIDTH
        rts
.endproc

; Prints a regiment's order.
; Destroys: A, Y, hex_x, hex_y, record, scratch
.proc   print_order
        print   FETCH_X(regiment_order), NAME_IN(order_names), " "
        lda     regiment_order,x
        cmp     #ORDER_SUPPORT
        bne     :+
        lda     regiment_partner,x
        jmp     print_formation
:       cmp     #ORDER_DELAY
        bcc     :+
        rts
:       jsr     order_to_hex
        jmp     print_place
.endproc

; Prints the name of the town or terrain at `record`.
; Destroys: A, Y
.proc   print_ground
        jsr     terrain_row
        sty     printed
        print   FIELD_IN(terrain_name), TERRAIN_NAME_WIDTH
        rts
.endproc

; Prints A eighths as whole ones: vigour as the tables give it.
; Destroys: A
.proc   print_vigour
        lsr
        lsr
        lsr
        jmp     print_byte
.endproc

; Prints A sixteenths as whole strength points, two wide.
; Destroys: A
.proc   print_strength
        jsr     whole_points
        sta     printed
        lda     #0
        sta     printed+1
        print   DIGITS(2)
        rts
.endproc
