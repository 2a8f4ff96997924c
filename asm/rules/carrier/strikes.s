; A person plans a strike or a transfer.

.include "rules/carrier/carrier.inc"

LEFT_OUT        = $80           ; in `offered`, while a person plans

.segment "ORDERS"

; Each lets the player plan a flight from the unit in hand, and launch it.
; Destroys: everything
.proc   ask_transfer
        lda     side
        always  bpl ask_flight
.endproc

.proc   ask_strike
        lda     side
        eor     #1
        fall_into ask_flight
.endproc

; The same, to a unit of side A.
.proc   ask_flight
        sta     side_listed
        jsr     may_command
        bcs     left
        jsr     free_flight
        bcc     :+
        refuse  "You have too many flights out."
left:   rts
:       page    FETCH(unit), CALL(print_unit), ": fly to where?", TAB(30), "ESC: back"
        lda     side_listed
        jsr     list_destinations
        ldx     unit
        lda     unit_target,x
        jsr     choose_listed_unit
        bcs     left
        stx     foe
        lda     #MEDIUM
        sta     altitude
        lda     #0
        sta     menu_index
        ; Plan afresh for this height, and list the squadrons that can go.
plan:   jsr     plan_flight
        ldx     #0
        stx     list_length
:       lda     offered,x
        beq     :+
        jsr     add_to_list
:       inx
        cpx     #SQUADRONS
        bcc     :--

        page    FETCH(unit), CALL(print_unit), TAB(30), "ESC: back"
choose_again:
        print   ROW(1), FETCH(foe), CALL(print_unit), ", ", FETCH(range), CALL(print_hexes), ". "
        print   CALL(print_landing), NEW_LINE, CALL(print_forecast), NEW_LINE, " Go", CALL(print_squadron_headings)
        ldy     list_length
        iny                             ; two rows come first: launch, and height
        iny
        load_ax print_choice
        jsr     choose_one_across
        bcs     done
        dex
        bmi     launch
        bne     turn_over
        ; The next height, round and round
        dec     altitude
        jpl     plan
        lda     #ALTITUDES - 1
        sta     altitude
        jmp     plan
        ; Leave a squadron out, or put it back.
turn_over:
        ldy     listed-1,x
        lda     offered,y
        eor     #LEFT_OUT
        sta     offered,y
        jmp     choose_again

        ; Those left out offer nothing.
launch: ldx     #SQUADRONS - 1
:       lda     offered,x
        bpl     :+
        lda     #0
        sta     offered,x
:       dex
        bpl     :--
        jsr     order_flight
        lda     #NONE                   ; on to the next unit that has a chance to strike
        sta     opening
        jsr     find_opening
        ldx     opening
        jpl     select
done:   rts

print_forecast:
        jsr     is_transfer
        beq     done
        jsr     expect_hits
        lda     total                   ; in tenths
        ldy     #10
        jsr     multiply
        lda     number+1
        sta     sum
        print   "Unopposed, in this light: ", BYTE_AT(total+1), ".", BYTE_AT(sum), " hits"
        rts

slowest:
        jsr     for_squadrons
        lda     offered,x
        beq     done
        bmi     done
        jsr     speed_of_plane
        at_most sum
        sta     sum
        rts

; Prints the hour at which the flight should land, give or take one, at the speed of its slowest squadron.
print_landing:
        lda     #NONE
        sta     sum
        jsr     slowest
        bit     sum
        bpl     :+
        print   "None can go."
        rts
        ; hours = range / speed, and twice that for a strike, which comes back
:       ldy     #1
        jsr     is_transfer
        beq     :+
        iny
:       lda     range
        jsr     multiply
        lda     sum
        jsr     quotient
        sec                             ; an hour to arm, and the rest of this one
        adc     hour
        ldy     step
        cpy     #STEPS_AN_HOUR / 4
        adc     #0
:       sta     sum
        minus   #HOURS_A_DAY
        bcs     :-
        print   "Lands ", BYTE_AT(sum), "h"
        lda     sum
        cmp     length_dusk
        bcs     :+
        cmp     length_dawn
        bcs     :++
:       print   " dark"
:       rts

print_choice:
        dex
        bpl     :+
        print   "Launch"
        rts
:       bne     :+
        print   "Height: ", FETCH(altitude), NAME_IN(heights)
        rts
:       lda     listed-1,x
        tax
        lda     offered,x
        bmi     :+
        print   FETCH_X(offered), DIGITS(2)
:       jmp     print_squadron

heights:
        names   "high", "medium (dive)", "low (torpedoes)"
.endproc

; Lists the units of side A to which the unit in hand could send a flight, if it had the range: other friends
; on the chart, or the enemy's contacts and bases.
; Out: `listed`; A and Y = how many, which the Z flag follows
; Destroys: X, sum
.proc   list_destinations
        sta     sum
        ldx     #0
        ldy     #0
next:   lda     unit_side,x
        cmp     sum
        bne     skip
        cpx     unit
        beq     skip
        ; Bases and friends are known while they are on the chart; an enemy group only as a contact.
        cpx     #GROUPS
        bcs     known
        cmp     side
        beq     known
        lda     seen_freshness,x
        jmp     :+
known:  lda     unit_status,x
:       beq     skip
        txa
        sta     listed,y
        iny
skip:   inx
        cpx     #UNITS
        bcc     next
        tya
        rts
.endproc
