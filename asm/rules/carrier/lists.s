; Lists of units, from which a person chooses.

.include "rules/carrier/carrier.inc"

.segment "BSS"

list_length:    .res 1
side_listed:    .res 1

.segment "ORDERS"

; Each lets the player choose a unit, and puts the cursor on it.
; Destroys: everything
.proc   choose_own_unit
        page    "Groups and bases"
        lda     #0
        beq     choose_known_unit       ; always
.endproc

.proc   choose_contact
        page    "Contacts"
        lda     #1
        fall_into choose_known_unit
.endproc

; The same among the viewer's own if A is 0, or the enemy's if it is 1.
.proc   choose_known_unit
        sta     side_listed
        ldx     #0
        stx     list_length
next:   jsr     locate
        bcs     skip
        jsr     is_own
        beq     :+
        lda     #1
        bne     :++                     ; always
:       lda     #0
:       cmp     side_listed
        bne     skip
        jsr     add_to_list
skip:   inx
        cpx     #UNITS
        bcc     next
        ldy     list_length
        jsr     choose_listed_unit
        jcc     select
        rts
.endproc

; Adds X to `listed`.
; Destroys: A, Y
.proc   add_to_list
        ldy     list_length
        txa
        sta     listed,y
        inc     list_length
        rts
.endproc

; Lets the player choose one of the Y units in `listed`, which are shown with their range from the cursor.
; Out: carry set if none is chosen; otherwise X = the unit
; Destroys: A, Y, both hexes, sum
.proc   choose_listed_unit
        tya
        bne     :+
        print   " None."
        jsr     end_page
        sec
        rts
:       print   TAB(12), "Ships Kind", TAB(26), "Dir Age  Hexes", NEW_LINE
        tya                             ; the light starts on a contact that is in reach
        tax
:       dex
        beq     :+
        lda     listed,x
        cmp     opening_target
        bne     :-
:       stx     menu_index
        load_ax print_listed
        jsr     choose_one_across
        lda     listed,x
        tax
        rts

print_listed:
        lda     listed,x
        tax
        jsr     print_unit_line
        jsr     cursor_to_hex
        jsr     locate
        sta     other_x
        tya
        jsr     range_to_row
        sta     sum
        print   TAB(37), FETCH(sum), DIGITS(3)
        rts
.endproc

; As choose_from_list, one across.
.proc   choose_one_across
        pha
        lda     #1
        sta     count
        pla
        jmp     choose_from_list
.endproc
