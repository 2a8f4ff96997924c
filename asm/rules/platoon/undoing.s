; Taking back a move.

.include "rules/platoon/platoon.inc"

UNDONE_FIELDS   = 6             ; the arrays from unit_status to unit_mp
ENTRY_SIZE      = UNDONE_FIELDS + 1     ; those, and then the unit
ENTRIES         = 3 * STACK

; These borrow an array of the computer's, since nothing is undone once it has moved.
undo_holders    = handled
undo_plans      = undo_holders + OBJECTIVES_SLOTS       ; a move ends its company's goals
entries         = undo_plans + PLANS_SIZE               ; the units as they were before each move, the earliest first
assert_within entries, ENTRIES * ENTRY_SIZE, handled, FIRST_PLANE

.segment "BSS"

entries_end:    .res 1

.segment "ORDERS"

; Forgets the moves so far, unless the chosen unit made the last and there is room for its whole stack.
; Destroys: A, X
.proc   begin_undo
        lda     chosen
        cmp     last_moved
        bne     forget
        lda     entries_end
        cmp     #(ENTRIES - STACK) * ENTRY_SIZE + 1
        bcc     done
forget: ldx     #PLANS_SIZE - 1
:       lda     plans_dropped,x
        sta     undo_plans,x
        dex
        bpl     :-
        ldx     #OBJECTIVES_SLOTS - 1
:       lda     objective_holder,x
        sta     undo_holders,x
        dex
        bpl     :-
        stx     last_moved
        inx
        stx     entries_end
done:   rts
.endproc

; Keeps what the move of `unit` may change.
; Destroys: A, X, Y, source
.proc   remember
        ldy     unit
        ldx     entries_end
        set16   source, unit_status
field:  lda     (source),y
        sta     entries,x
        inx
        jsr     next_field
        bcc     field
        tya
        sta     entries,x
        inx
        stx     entries_end
        rts
.endproc

; Moves `source` on to the next of the arrays that a move may change.
; Out: carry set after the last
; Destroys: A
.proc   next_field
        .assert unit_mp = unit_status + (UNDONE_FIELDS - 1) * UNITS, lderror, "the arrays must lie in a row"
        lda     #UNITS
        add_a16 source
        lda     source
        cmp     #<(unit_mp + 1)
        lda     source+1
        sbc     #>(unit_mp + 1)
        rts
.endproc

; Takes back the last move, and those that the same unit or stack made just before it.
; Destroys: everything
.proc   undo
        jsr     may_order
        bcs     done
        lda     last_moved
        bpl     entry
        refuse  "There is no move to undo."
done:   rts
        ; Put back each unit, the latest first.
entry:  lda     entries_end
        sec
        sbc     #ENTRY_SIZE
        bcc     the_rest
        sta     entries_end
        tax
        ldy     entries + UNDONE_FIELDS,x
        set16   source, unit_status
field:  lda     entries,x
        sta     (source),y
        inx
        jsr     next_field
        bcc     field
        always  bcs entry

        ; Then the companies' goals, and who holds the objectives.
the_rest:
        ldx     #PLANS_SIZE - 1
:       lda     undo_plans,x
        sta     plans_dropped,x
        dex
        bpl     :-
        ldx     #OBJECTIVES_SLOTS - 1
:       lda     undo_holders,x
        sta     objective_holder,x
        dex
        bpl     :-
        lda     last_moved
        stx     last_moved
        inx
        stx     all_done
        tax
        jsr     show_selected
        jsr     total_scores
        jmp     draw_view
.endproc
