; The Hall of Valor: a disk's best victories over the computer, for each side and level. docs/formats.md has its layout.
;
; The disk has two copies, as its first blocks of parts, and the first that is sound counts. A change goes first to the
; copy that does not count, and is read back: whenever the power fails, the hall is the old one or the new.

.include "core/core.inc"
.include "core/envelope.inc"
.include "core/variations.inc"

.struct Result
        lead        .word               ; with `victory`, one number by which results are ranked
        victory     .byte               ; its level; 0 if the place is empty
        seed        .word
        name        .byte ::HALL_NAME_SIZE ; padded with zeros
.endstruct

RESULT_SIZE     = .sizeof(Result)
ROW_SIZE        = 2 * RESULT_SIZE ; as on the screen, the first side's table and the second's lie side by side
LEVEL_SIZE      = HALL_PLACES * ROW_SIZE
EASY            = 0
NORMAL          = LEVEL_SIZE
HARD            = 2 * LEVEL_SIZE
RESULTS_SIZE    = 3 * LEVEL_SIZE
HALL_LENGTH     = ENVELOPE_SIZE + RESULTS_SIZE
OWNER_SIZE      = ENVELOPE_SIZE - ENVELOPE_LENGTH
.assert HALL_LENGTH + OWNER_SIZE = HALL_SIZE, error, "the hall differs from pipeline/layout/hall.py"

NO_PLACE        = $FF
HALF_ROW        = TEXT_COLUMNS / 2
MOST_STARS      = 3
BODY_ROW        = 4

; A place is the offset of a result in `results`.
hall            = checkpoint
results         = hall + ENVELOPE_SIZE
read_back       = hall + $100
own             = checkpoint + WRITE_PART_ROOM ; this battle's result, and a zero to end the longest name
lit             = own + RESULT_SIZE + 1 ; the place that it has been given
.assert WRITE_PART_ROOM + RESULT_SIZE + 1 < LEAST_CHECKPOINT, error, "the checkpoint is too small for the hall"

table           = scratch               ; the first place of the table for `own`
copy            = scratch + 1           ; the one that was last read or written
level           = scratch + 2
rows_left       = scratch + 3

typed           = own + Result::name
TYPED_MOST      = HALL_NAME_SIZE

.segment "SHELL"

; Shows the hall. If the battle is over and has earned a place there, it first asks for a name.
; Destroys: everything; the cells are lost until rebuild_map
.proc   show_hall
        jsr     title_page
        bring_in "HALL_OVERLAY"
        jcc     visit_hall
        jmp     tell_disk_fault
.endproc

.segment "HALL_OVERLAY"

.include "core/type_line.inc"
took_name_key   := type_line::key + 3

; See show_hall.
.proc   visit_hall
        ldx     #0
        stx     checkpoint_sound
        .assert NO_PLACE = $FF, error, "X is counted down to it"
        dex
        stx     lit
        jsr     heading
        jsr     read_hall
        bcc     :+
        print   "It is damaged, or on another disk."
        jmp     end_page
:       jsr     note_result
        bcs     show
        jsr     find_place
        bcs     show
        print   "That earns a place here. Your name:", NEW_LINE, NEW_LINE
        jsr     type_line
        bcs     show
        lda     typed
        bne     again
show:   jmp     print_hall

        ; Meanwhile the disk may have been changed, or the browser's hall in another tab.
again:  jsr     heading
        print   "Saving..."
        jsr     read_hall
        lda     #STORAGE_NO_DISK
        bcs     failed
        jsr     find_place
        bcs     show
        jsr     take_place
        jsr     write_other
        bcs     failed
        jsr     write_other
        bcc     show
failed: pha
        jsr     heading
        pla
        sta     printed
        print   NAME_IN(storage_faults), NEW_LINE, "Try again?", NEW_LINE
        ldy     #NO
        jsr     confirm
        bcc     again
        rts
.endproc

; Begins a page, with the result if a battle is over.
; Destroys: A, X, Y
.proc   heading
        page    "Hall of Valor"
        jsr     is_over
        bcs     done
        lda     winner
        bmi     done
        jsr     print_side
        print   " ", CALL(print_level)
done:   lda     #BODY_ROW
        jmp     go_to_row
.endproc

; Out: carry clear if a battle is over, and has not been left for the set-up
; Destroys: A
.proc   is_over
        lda     viewing_side
        eor     #EVERYONE
        bne     no
        cmp     game_over
        rts
no:     sec
        rts
.endproc

; Makes `own` this battle's result, without a name.
; Out: carry set unless a person has beaten the computer, with no variations, and no side has changed hands
; Destroys: A, X, Y, number
.proc   note_result
        jsr     is_over
        bcs     is_over::no
        ldx     winner
        .assert HUMAN = 0 && COMPUTER = 1, error, "the winner's number must be that of the first side's player"
        cpx     players
        bne     is_over::no
        cpx     players+1
        beq     is_over::no
        lda     news_unread
        and     #CHANGED_HANDS
        ora     present_choice
        ora     present_choice+1
        bne     is_over::no

        ldy     #RESULT_SIZE
:       sta     own,y
        dey
        bpl     :-
        copy16  own + Result::seed, game_seed
        lda     victory_level
        sta     own + Result::victory
        jsr     leading_side
        cpx     winner
        bne     :+                      ; some battles are won with fewer points, which is no lead
        copy16  own + Result::lead, number
:       clc
        rts
.endproc

; Finds the `table` for `own`, and what it would push out: the result of the same seed, or an empty place, or the last.
; Out: carry set if that is no worse; otherwise X = its place
; Destroys: A, Y
.proc   find_place
        lda     fortune
        asl
        ora     winner
        tay
        ldx     tables,y
        stx     table
        ldy     #HALL_PLACES
next:   lda     results + Result::victory,x
        beq     compare_result
        lda     results + Result::seed,x
        cmp     own + Result::seed
        bne     other
        lda     results + Result::seed + 1,x
        cmp     own + Result::seed + 1
        beq     compare_result
other:  dey
        beq     compare_result
        txa
        clc
        adc     #ROW_SIZE
        tax
        always  bcc next

        ; By 2 * fortune + side. Fortune is with the first side at 1, and with the second at 2.
tables: .byte   NORMAL, NORMAL + RESULT_SIZE, EASY, HARD + RESULT_SIZE, HARD, EASY + RESULT_SIZE
.endproc

; Out: carry set if the result at place X is no worse than `own`
; Destroys: A
.proc   compare_result
        lda     results + Result::lead,x
        cmp     own + Result::lead
        lda     results + Result::lead + 1,x
        sbc     own + Result::lead + 1
        lda     results + Result::victory,x
        sbc     own + Result::victory
        rts
.endproc

; Puts `own` in its table, in which the results above place X move down to make room, and seals the hall.
; Destroys: A, X, Y, and what sum_block does
.proc   take_place
        stx     lit
next:   ldx     lit
        cpx     table
        beq     put
        txa
        sbc     #ROW_SIZE               ; the carry is set
        tax
        jsr     compare_result
        bcs     put
        stx     lit
        ldy     #RESULT_SIZE
:       lda     results,x
        sta     results + ROW_SIZE,x
        inx
        dey
        bne     :-
        always  beq next

put:    ldx     lit
        ldy     #0
:       lda     own,y
        sta     results,x
        inx
        iny
        cpy     #RESULT_SIZE
        bcc     :-
        set16   source, hall
        jsr     sum_block
        copy16  hall + ENVELOPE_SUMS, number
        rts
.endproc

; Reads the first sound copy to `hall`, and sets `copy`.
; Out: carry set if there is none
; Destroys: as read_copy
.proc   read_hall
        lda     #0
        sta     copy
        jsr     first
        bcs     second
        rts
second: inc     copy
first:  lda     #>hall
        fall_into read_copy
.endproc

; Reads `copy` to the place whose high byte is A: `hall` or `read_back`.
; Out: carry set if it is unsound, or another scenario's
; Destroys: A, X, Y, source, and what check_envelope does
.proc   read_copy
        sta     source+1
        sta     target+1
        lda     #<hall
        sta     source
        sta     target
        lda     #0
        tay
        sta     (source),y              ; so that what lay here cannot pass
        lda     copy
        ldx     #1
        jsr     read_part
        ldy     #HALL_SIZE - 1
        ldx     #OWNER_SIZE - 1
:       lda     (source),y
        eor     disk_envelope + ENVELOPE_LENGTH,x
        cmp     #1                      ; sets the carry if they differ
        bcs     done
        dey
        dex
        bpl     :-
        set16   count, HALL_LENGTH
        load_ax expected
        jmp     check_envelope
done:   rts

expected:
        .dword  HALL_MAGIC
        .byte   HALL_FORMAT
.endproc

; Writes `hall` to the other copy, which becomes `copy`, and reads it back.
; Out: carry set if that fails, and then A = a STORAGE result
; Destroys: X, Y, and what read_copy does
.proc   write_other
        lda     copy
        eor     #1
        sta     copy
        jsr     write_part
        cmp     #STORAGE_OK + 1
        bcs     done
        lda     #>read_back
        jsr     read_copy
        bcs     unsound
        ldy     #HALL_SIZE
:       lda     hall-1,y
        eor     read_back-1,y
        cmp     #1
        bcs     unsound
        dey
        bne     :-
unsound:
        lda     #STORAGE_FAILED
done:   rts
.endproc

; Shows the tables, with the two sides beside one another, and waits for a key.
; Destroys: A, X, Y, number
.proc   print_hall
        jsr     heading
        ldx     #0
        stx     level
next_level:
        print   INVERTED, " ", FETCH(level), NAME_IN(levels), ": "
        lda     #0
        jsr     print_side
        print   TAB(HALF_ROW + 1)
        lda     #1
        jsr     print_side
        jsr     new_line
        lda     #HALL_PLACES
        sta     rows_left
next_row:
        jsr     print_result
        print   TAB(HALF_ROW)
        jsr     print_result
        jsr     new_line
        dec     rows_left
        bne     next_row
        jsr     new_line
        inc     level
        cpx     #RESULTS_SIZE
        bcc     next_level
        print   " Name, level of victory, lead in points"
        jmp     end_page

levels: names   "Easy", "Normal", "Hard"
.endproc

; Prints the result at place X in half a row. Whatever its bytes are, they stay text.
; Out: X = the next place
; Destroys: A, Y, number
.proc   print_result
        lda     #' '
        cpx     lit
        bne     :+
        lda     #'>'
:       jsr     print_character
        lda     results + Result::lead,x
        sta     number
        lda     results + Result::lead + 1,x
        sta     number+1
        lda     results + Result::victory,x
        pha
        ldy     #HALL_NAME_SIZE
letter: lda     results + Result::name,x
        cmp     #KEY_DELETE
        bcs     blank
        cmp     #' '
        bcs     :+
blank:  lda     #' '
:       jsr     print_character
        inx
        dey
        bne     letter
        txa
        clc
        adc     #Result::name
        tax
        pla
        beq     done
        and     #MOST_STARS
        sta     printed
        print   " ", NAME_IN(stars), FETCH_WORD(number), DIGITS(6)
done:   rts

stars:  names   "   ", "*  ", "** ", "***"
.endproc
