; Saved games on the disk. A slot has two copies, each a header sector and a track. A new game goes to the
; older copy, and counts only once it has been read back and its header written: whenever the power fails,
; the slot holds a whole game. pipeline/machines/apple2/slots.py lays out the same.

.include "machines/apple2/disk/disk.inc"
.include "scenario.inc"

HEADER_TRACK    = 18            ; copy n's header is its sector n
FIRST_COPY_TRACK = 19
ATTEMPTS        = 3

.struct Header
        file        .dword              ; the address and length that begin a DOS file
        envelope    .byte ::ENVELOPE_SIZE ; of the scenario on this disk
        generation  .byte               ; 0 if empty; counts from 1 to 255, and round again
.endstruct

copy            = local_zp + 0
generation      = local_zp + 1
attempts        = local_zp + 2
page            = local_zp + 3  ; of the saved game
last_byte       = local_zp + 4  ; of that page
memory          = local_zp + 5  ; two bytes: where that page is
        assert_within memory, 2, local_zp, LOCAL_ZP_SIZE

.segment "SAVING_OVERLAY"

; In: A = the slot
; Out: A = a STORAGE result
; Destroys: X, Y
.proc read_save
        jsr     open_slot
        bcs     done
        lda     #STORAGE_EMPTY
        ldx     generation
        beq     done
        ldy     #<checkpoint            ; last page first, since the first is also the buffer
        lda     #>checkpoint
        jsr     last_page
next:   jsr     read_sector
        lda     #STORAGE_FAILED
        bcs     done
        ldy     last_byte
:       lda     buffer,y
        sta     (memory),y
        dey
        cpy     #$FF
        bne     :-
        jsr     previous_page
        bpl     next
        lda     #STORAGE_OK
done:   jmp     stop_drive
.endproc

; In: A = the slot
; Out: A = a STORAGE result
; Destroys: X, Y
.proc write_save
        jsr     open_slot
        bcs     done
        ; Write over the older copy, as the next generation. 0 is left out, since it means empty.
        jsr     other_copy
        inc     generation
        bne     :+
        inc     generation
:       lda     #ATTEMPTS
        sta     attempts
        ; The header goes last: until it is written, the other copy is the newer.
again:  jsr     write_pages
        bcs     failed
        jsr     compare_pages
        bcs     failed
        jsr     write_header
        bcs     failed
        lda     #STORAGE_OK
done:   jmp     stop_drive

failed: cmp     #STORAGE_PROTECTED
        beq     done
        dec     attempts
        bne     again
        jmp     done
.endproc

; Starts the drive, and finds the newer copy of slot A.
; Out: carry clear, `copy` and its `generation`; or carry set and A = STORAGE_NO_DISK
; Destroys: A, X, Y
.proc open_slot
        asl
        sbc     #2 - 1                  ; the carry is clear: 2 * slot - 2, the slot's first copy
        sta     copy
        jsr     start_drive
        jsr     read_header
        sta     generation
        php                             ; the carry says whether the first is unreadable
        inc     copy
        jsr     read_header
        bcs     only_first
        plp
        bcs     second

        ; Both are readable. The second is the newer if it is ahead by 1 to 127, counting round.
        cmp     generation
        beq     first
        bmi     first
second: sta     generation
        clc
        rts
only_first:
        plp
        lda     #STORAGE_NO_DISK
        bcs     :+
first:  dec     copy
        clc
:       rts
.endproc

; Turns to the slot's other copy, and to its header's sector. Keeps the carry.
; Destroys: A
.proc other_copy
        lda     copy
        eor     #1
        sta     copy
        sta     sector
        rts
.endproc

; Reads the header of `copy` into the buffer.
; Out: carry clear and A = its generation; or carry set if it is unreadable, or not this scenario's
; Destroys: X, Y
.proc read_header
        lda     #HEADER_TRACK
        sta     track
        lda     copy
        sta     sector
        jsr     read_sector
        bcs     done
        ldy     #ENVELOPE_SIZE - 1
:       lda     buffer + Header::envelope,y
        eor     disk_envelope,y
        cmp     #1                      ; sets the carry if they differ
        bcs     done
        dey
        bpl     :-
        lda     buffer + Header::generation
done:   rts
.endproc

; Gives `copy` the other's header with the new `generation`, and reads it back.
; Out: carry clear; or carry set and A = a STORAGE result
; Destroys: A, X, Y
.proc write_header
        jsr     other_copy
        jsr     read_header
        jsr     other_copy
        bcs     unsound
        lda     generation
        sta     buffer + Header::generation
        jsr     write_sector
        bcs     :+
        jsr     read_header
        bcs     unsound
        cmp     generation
        bne     unsound
        clc
:       rts
.endproc

; Out: carry set, and A = STORAGE_FAILED
.proc unsound
        lda     #STORAGE_FAILED
        sec
        rts
.endproc

; Compares `copy` with the game in progress.
; Out: carry clear if they are alike; or carry set and A = STORAGE_FAILED
; Destroys: A, X, Y
.proc compare_pages
        jsr     last_game_page
next:   jsr     read_sector
        bcs     unsound
        ldy     last_byte
:       lda     buffer,y
        cmp     (memory),y
        bne     unsound
        dey
        cpy     #$FF
        bne     :-
        jsr     previous_page
        bpl     next
        clc
        rts
.endproc

; Writes the game in progress to `copy`, padded with zeros.
; Out: carry clear; or carry set and A = a STORAGE result
; Destroys: A, X, Y
.proc write_pages
        jsr     last_game_page
next:   ldy     #0
        tya
:       sta     buffer,y
        iny
        bne     :-
        ldy     last_byte
:       lda     (memory),y
        sta     buffer,y
        dey
        cpy     #$FF
        bne     :-
        jsr     write_sector
        bcs     done
        jsr     previous_page
        bpl     next
        clc
done:   rts
.endproc

; Turns to the last page of the game in progress.
; Destroys: A, Y
.proc last_game_page
        ldy     #<saved_game
        lda     #>saved_game
        fall_into last_page
.endproc

; Turns to the last page of the saved game at Y (low) and A (high).
; Destroys: A
.proc last_page
        sty     memory
        clc
        adc     #>(save_size - 1)
        sta     memory + 1
        lda     #>(save_size - 1)
        sta     page
        lda     #<(save_size - 1)
        jmp     locate_page
.endproc

; Turns to the page before.
; Out: N set if there is none
; Destroys: A
.proc previous_page
        dec     memory + 1
        dec     page
        lda     #$FF
        fall_into locate_page
.endproc

; Sets `track` and `sector` for `page`. Going backwards takes every third sector, which leaves time to work.
; In: A = the page's last byte
; Out: N as for `page`
; Destroys: A
.proc locate_page
        sta     last_byte
        ; track = FIRST_COPY_TRACK + 2 * (copy mod 8) + copy / 8
        lda     copy
        cmp     #8
        and     #7
        rol
        adc     #FIRST_COPY_TRACK
        sta     track
        ; sector = 15 - (3 * page) mod 16
        lda     page
        asl
        clc
        adc     page
        and     #$0F
        eor     #$0F
        sta     sector
        lda     page
        rts
.endproc
