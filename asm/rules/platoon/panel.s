; The panel under the map.

.include "rules/platoon/platoon.inc"

.segment "BSS"

notice_due:     .res 1          ; not 0 until the panel has told what is new in this phase
defence_shown:  .res 1

.segment "SCREENS"

; See rules.inc.
.proc   describe_hex
        lda     only_moved
        bne     :+
        jsr     print_status
:       lda     #PANEL_ROW + 1
        jsr     go_to_row
        jsr     describe_ground
        jsr     select_here
        bmi     empty
        jsr     describe_unit
        jmp     last_row

empty:  jsr     first_here
unknown:
        bmi     ground
        jsr     how_seen
        bne     :+
        jsr     next_here
        jmp     unknown
:       print   "Unknown enemy", NEW_LINE
        jmp     costs
ground: jsr     objective_here
        bmi     support
        print   BYTE_OF(objectives_points), " points; held by ", FETCH_X(objective_holder), SIDE_NAME, NEW_LINE
        jmp     costs
support:
        print   "Sight ", BYTE_AT(settings_visibility), " hexes"
        ldx     viewing_side
        cpx     #EVERYONE
        bcs     :+
        print   ". Smoke ", BYTE_OF(smoke_left), ", air ", BYTE_OF(air_left)
:       jsr     new_line
costs:  jsr     find_record
        jsr     terrain_here
        tax
        jsr     print_inline
        text    "Cost ", FETCH_X(terrain_cost), CALL(print_cost), ", trucks ", FETCH_X(terrain_truck_cost)
        text    CALL(print_cost), ". Cover ", BYTE_OF(terrain_cover), NEW_LINE, END_TEXT

last_row:
        bit     giving_orders
        bmi     :+
        lda     game_over
        jne     print_watching_keys
        print   "F: play on  P: step  R: reports  ?: help", NEW_LINE
        rts
:       lsr     notice_due
        jcs     print_notice
        ldx     selected
        cpx     #FIRST_PLANE
        bcs     print_hint
        ldy     unit_cargo,x
        beq     print_hint
        dey
        tya
        tax
        print   "Carries ", CALL(print_type), ". "
        lda     all_done
        bne     print_hint
        ldx     selected
        jsr     may_ferry
        bcs     :+
        print   "L: unload"
:       jmp     end_hints
.endproc

; Fills the last row with the keys that matter most.
; Destroys: A, X, Y
.proc   print_hint
        lda     all_done
        beq     :+
        print   "RETURN: end phase"
        jmp     end_hints
:       ldx     actor
        lda     control,x
        cmp     #SEMIAUTOMATIC
        bne     :+
        print   "O: order companies"
        jmp     end_hints
:       ldx     selected
        bmi     seek
        jsr     phase_kind
        sta     printed
        beq     firing
        cmp     #MOVING
        beq     moving
        jsr     may_assault
        bcc     able
seek:   print   "SPACE: next unit"
        jmp     end_hints
firing: jsr     may_fire
        bcs     seek
        always  bcc able
moving: jsr     may_move
        beq     seek
able:   print   "RETURN: ", NAME_IN(verbs)
        jmp     end_hints
verbs:  names   "fire", "move", "assault"
.endproc

; Fills the last row with how many units have rallied, or how many wait to enter, if that is news in this phase.
; Destroys: A, X, Y, count
.proc   print_notice
        lda     phase
        bne     entering
        lda     rallied
        jeq     print_hint
        print   INVERTED, BYTE_AT(rallied), " rallied"
        jmp     noticed
entering:
        lda     #0
        sta     count
        ldx     units_used
next:   dex
        bmi     counted
        lda     unit_status,x
        bmi     next
        jsr     may_move
        beq     next
        inc     count
        always  bne next
counted:
        lda     count
        jeq     print_hint
        print   INVERTED, BYTE_AT(count), " ready to enter"
noticed:
        print   PLAIN, "  "
        jmp     print_hint
.endproc

; Fills two rows with unit X, which is selected.
; Destroys: A, X, Y, count
.proc   describe_unit
        txa
        jsr     print_unit
        cpx     #FIRST_PLANE
        bcs     :+
        print   " ", FETCH_X(units_company), CALL(print_company)
:       jsr     condition
        sty     printed
        print   " ", NAME_IN(conditions), CALL(print_place_in_stack), NEW_LINE
        cpx     #FIRST_PLANE
        jcs     new_line

        lda     unit_mp,x
        sta     count
        lda     unit_morale,x
        sta     count+1
        test_traits HARD
        pha
        ldy     units_type,x
        lda     unit_status,x
        cmp     #RIDING
        bne     :+
        lda     #RIDER_DEFENCE
        always  bne defence
:       lda     type_defence,y
defence:
        sta     defence_shown
        lda     unit_side,x
        jsr     may_see
        bne     whole
        lda     unit_flags,x
        lsr
        .assert STIRRED = 1, error, "the flag is shifted out"
        bcs     :+
        lda     count
        bne     :+
whole:  lda     type_movement,y
        sta     count
:       tya
        tax
        jsr     print_inline
        text    "H", BYTE_OF(type_hard), "/", BYTE_OF(type_hard_range), " S", BYTE_OF(type_soft), "/"
        text    BYTE_OF(type_soft_range), " As", BYTE_OF(type_assault), " Df", BYTE_AT(defence_shown), END_TEXT
        pla
        beq     :+
        print   "a"
:       print   " Mv", BYTE_AT(count), " Mr", BYTE_AT(count+1), " Pt", BYTE_OF(type_points), NEW_LINE
        rts

; Out: Y = which of `conditions` it is in
condition:
        ldy     #1
        lda     unit_flags,x
        bmi     done
        iny
        and     #FIRED | SPENT
        bne     done
        iny
        test_flags MOVED
        bne     done
        iny
        lda     unit_status,x
        cmp     #DUE
        beq     done
        iny
        cmp     #OFF_BOARD
        beq     done
        iny
        cmp     #RIDING
        beq     done
        ldy     #0
done:   rts
conditions:
        names   "", "disrupted", "fired", "moved", "to enter", "off board", "riding"
.endproc
