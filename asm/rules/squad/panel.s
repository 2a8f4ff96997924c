; The panel under the map: the phase, the hex under the cursor, its squads, and the keys.

.include "rules/squad/squad.inc"
.include "core/overview.inc"

others          = screen_zp     ; units in the hex, beside the one that the panel shows

.segment "SCREENS"

; See rules.inc.
.proc   print_turn
        jsr     print_turn_number
        lda     game_over
        bne     :+
        print   ", ", FETCH(phase), NAME_IN(phase_names)
:       rts
.endproc

; Destroys: A
.proc   print_turn_number
        print   "Turn "
        lda     game_over
        eor     #1
        clc
        adc     turn
        jmp     print_byte
.endproc

phase_names:
        names   "set-up", "rally", "prep fire", "movement", "defensive fire", "advancing fire", "advance"
        names   "close combat"

; Prints the panel's first row: the turn, and who does what.
; Destroys: A, Y
.proc   print_phase_row
        print   ROW(PANEL_ROW), INVERTED, CALL(print_turn_number), "/", BYTE_AT(TERM(settings_turns)), "  "
        lda     game_over
        bne     :+
        print   CALL(print_actor), " ", FETCH(phase), NAME_IN(phase_names)
:       jmp     new_line

print_actor:
        ldx     actor
        jmp     print_nation
.endproc

; See rules.inc.
.proc   describe_hex
        jsr     print_phase_row
        jsr     describe_ground
        jsr     print_one_here
        bit     others
        bmi     hints
        bcs     :+
        lda     others
        beq     :+
        print   " (N: next)"
:       bit     giving_orders
        bpl     hints
        jsr     may_act
        bcs     hints
        jsr     blank_to_hints
        print   "RETURN: ", FETCH(phase), NAME_IN(verbs), "  SPACE: next"
        jmp     undo

hints:  jsr     blank_to_hints
        bit     giving_orders
        jpl     print_watching_keys
        lda     ready
        beq     :+
        print   "RETURN: next of ", BYTE_AT(ready)
        jmp     undo
:       print   "RETURN: end the phase"
undo:   lda     may_undo
        beq     :+
        print   "  U: undo"
:       jmp     end_hints
verbs:  names   "place", "", "fire", "move", "fire", "fire", "advance"
.endproc

; Fills a row with what hex_x, hex_y is.
; Destroys: A, Y, the place
.proc   describe_ground
        print   CALL(print_hex), " "
        jsr     find_place
        beq     off
        print   FETCH(terrain_in), FIELD_IN(terrain_name), TERRAIN_NAME_WIDTH
        jsr     height_here
        beq     :+
        pha
        print   ", level "
        pla
        jsr     print_byte
:       lda     ground_here
        and     #SMOKY
        beq     :+
        print   ", smoke"
:       lda     ground_here
        and     #IN_GOAL
        beq     :+
        print   ", goal"
:       jsr     find_hex_name
        bcs     :+
        print   ", "
        jsr     print_hex_name
:       jmp     new_line
off:    print   "is off the board", NEW_LINE
        rts
.endproc

; Fills the panel down to its last row with what print_one_here tells, and goes there.
; Destroys: A, X, Y
.proc   print_squads_here
        jsr     print_one_here
        fall_into blank_to_hints
.endproc

; Blanks the panel up to its last row, and goes there.
; Destroys: A
.proc   blank_to_hints
next:   lda     text_row
        cmp     #HINTS_ROW
        bcs     done
        jsr     new_line
        jmp     next
done:   rts
.endproc

; Prints the status of a unit in hex_x, hex_y, which is the chosen one if that is there. If a row is left, it
; begins that with a count of the others.
; Out: `others`, or $FF if there is no unit; otherwise X = the unit, and carry set if no row was left
; Destroys: A, Y
.proc   print_one_here
        lda     #$FF
        sta     others
        ldx     #UNITS - 1
next:   jsr     is_seen_here
        bne     passed
        inc     others
        beq     :+
        cpy     chosen
        beq     passed
:       txa
        tay
passed: dex
        bpl     next
        lda     others
        asl
        bcs     done
        tya
        tax
        jsr     print_status
        lda     text_row
        cmp     #HINTS_ROW
        bcs     done
        lda     others
        beq     done
        print   "and ", BYTE_AT(others), " more"
        clc
done:   rts
.endproc
