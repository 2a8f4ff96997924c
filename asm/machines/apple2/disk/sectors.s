; Reading and writing one sector, on the drive that booted.

.include "machines/apple2/disk/disk.inc"

half_track      = $02
wanted_half     = $03
patience        = $04
pair            = $05
field_sum       = $06
seen_sector     = $08           ; in an address field, which takes $07-$0A
seen_track      = $09
tries           = $0D
rounds          = $0E
nibble_values   = $80           ; a nibble as the index wraps round to $16-$7F
low_pairs       = STACK_PAGE    ; the stack is never that deep

TRIES           = 4 * 16        ; address fields, before the head is brought back to track 0
SILENT_TRY      = 4             ; how many of those it costs to find none
SPIN_UP_PAUSES  = 3             ; of a third of a second

.include "machines/apple2/disk/drive.inc"

; A data field, ready to write. It begins a page, for the sake of the timing.
field           = (buffer + $1FF) & $FF00
MARK_SIZE       = 3
FIELD_NIBBLES   = LOW_PAIRS + $100 + 1
FIELD_SIZE      = MARK_SIZE + FIELD_NIBBLES + MARK_SIZE + 1
field_nibbles   = field + MARK_SIZE
.assert $1FF + FIELD_SIZE <= WRITE_PART_ROOM, error, "the checkpoint is too small to hold a data field"

.segment "DRIVE"
.align $100

; Writes `field` after the address field just read: 40 cycles for each sync nibble, and 32 for the others,
; to the cycle.
; The controller shifts out a bit every 4 cycles, whether or not it has been given a new nibble; the 8 cycles more of
; a sync nibble are its two zero bits. The comments count the cycles since the last store, up to 40 or 32.
; Out: carry set if the disk is write-protected
; Destroys: A, Y
.proc write_field
SYNC_NIBBLES = 5
        jsr     twelve_cycles           ; lets the end of the address field pass
        jsr     twelve_cycles
        ldy     #SYNC_NIBBLES - 1
        lda     DATA_LOAD,x             ; these two put the write-protect switch in bit 7
        lda     READ_MODE,x
        sec
        bmi     done

        ; Five sync nibbles.
        lda     #$FF
        sta     WRITE_MODE,x            ; 0: the writing begins
        cmp     DATA_SHIFT,x            ; 4
        nop                             ; 6
        bit     pair                    ; 9
sync:   jsr     twelve_cycles           ; 21
        jsr     twelve_cycles           ; 33
        nop                             ; 35
        sta     DATA_LOAD,x             ; 40, and 0 again
        cmp     DATA_SHIFT,x            ; 4
        dey                             ; 6
        bne     sync                    ; 9, or 8 after the last
        bit     pair
        bit     pair
        bit     pair                    ; 17: the last sync nibble has its 40 too

        ; The field's first 256 nibbles. The loop comes in at 9.
first:  jsr     twelve_cycles           ; 21
        nop                             ; 23
        lda     field,y                 ; 27, as no page is crossed
        sta     DATA_LOAD,x             ; 32, and 0 again
        cmp     DATA_SHIFT,x            ; 4
        iny                             ; 6
        bne     first                   ; 9, or 8 after the last
        bit     pair                    ; 11

        ; The rest. The loop comes in at 11.
rest:   jsr     twelve_cycles           ; 23
        lda     field + $100,y          ; 27
        sta     DATA_LOAD,x             ; 32, and 0 again
        cmp     DATA_SHIFT,x            ; 4
        iny                             ; 6
        cpy     #FIELD_SIZE - $100      ; 8
        bne     rest                    ; 11
        lda     READ_MODE,x             ; the writing stops, within the last sync nibble
        clc
done:   lda     DATA_SHIFT,x
twelve_cycles:
        rts
        assert_same_page write_field
.endproc

        drive_routines
        sector_routines

.segment "SECTORS"

nibbles:
        nibble_table
        assert_length nibbles, 64

boot_slot:
        .byte   0                       ; times 16

; In: X = the disk card's slot times 16
.proc start_storage
        stx     boot_slot
        rts
.endproc

; Brings the drive up to speed.
; Destroys: A, X, Y
.proc start_drive
        set16   sector_buffer, buffer
        jsr     make_nibble_values
        ldx     boot_slot
        lda     READ_MODE,x
        lda     DATA_SHIFT,x
        lda     DRIVE_ONE,x
        lda     MOTOR_ON,x
        ldx     #SPIN_UP_PAUSES
:       lda     #0                      ; 0 counts as 256
        jsr     pause
        dex
        bne     :-
        rts
.endproc

; Keeps A.
; Destroys: X
.proc stop_drive
        ldx     boot_slot
        cmp     MOTOR_OFF,x
        rts
.endproc

; Reads `sector` of `track` to where sector_buffer points.
; Out: carry set if it cannot be read
; Destroys: A, X, Y
.proc read_sector
        jsr     find_sector
again:  bcs     done
        jsr     read_data
        clc
        beq     done
        jsr     find_again              ; the data was unsound: wait for the sector to come round
        jmp     again
done:   rts
.endproc

; Waits for the address field of `sector` of `track`. The disk itself tells where the head is.
; Out: carry set if it is not to be found; X = boot_slot
; Destroys: A, Y
.proc find_sector
        ldx     boot_slot
        lda     #2                      ; one round of tries before recalibrating, and one after
        sta     rounds
        lda     #TRIES
        sta     tries
        fall_into find_again
.endproc

; The same, with the tries that are left.
.proc find_again
        dec     tries
        bmi     lost
        jsr     read_address
        bcs     silence
        lda     seen_track
        cmp     track
        bne     elsewhere
        lda     seen_sector
        cmp     sector
        bne     find_again
        clc
        rts

        ; No sound address field came. That takes longer, and so uses up more tries.
silence:
        lda     tries
        sbc     #SILENT_TRY - 1
        sta     tries
        jmp     find_again

        ; Out of tries: give up, or find track 0 and begin again from there.
lost:   sec
        dec     rounds
        bne     :+
        rts
:       lda     #TRIES
        sta     tries
        jsr     recalibrate
        lda     #0
        ; The head is on track A.
elsewhere:
        asl
        sta     half_track
        lda     track
        jsr     seek_and_settle
        jmp     find_again
.endproc

; Each nibble records how a value differs from the one before.
.macro  chain   first
        lda     first,y
        eor     field_sum
        tax                             ; X = this value xor the last
        eor     field_sum               ; this value, for the next
        sta     field_sum
        lda     nibbles,x
        sta     first,y
        iny
.endmacro

; The body of a routine that writes `buffer` to `sector` of `track`. Two overlays have it.
; Out: carry clear; or carry set and A = a STORAGE result
; Destroys: A, X, Y
.macro  sector_writer
        .local  encode_sector, split, marks, ends
        jsr     encode_sector
        jsr     find_sector
        lda     #STORAGE_FAILED
        bcs     :+
        jsr     write_field
        lda     #STORAGE_PROTECTED
:       rts

; Makes `field` from `buffer`: the inverse of decode_sector, between the marks that begin and end a data field.
encode_sector:
        ldx     #LOW_PAIRS - 1
        lda     #0
:       sta     field_nibbles,x
        dex
        bpl     :-
        sta     field_nibbles + FIELD_NIBBLES - 1 ; which the chain makes into the checksum

        ; From the last byte to the first: its two low bits join value i mod 86, and its high six are value 86 + i.
        tay
        ldx     #$FF - 2 * LOW_PAIRS    ; 255 mod 86
split:  dey
        lda     buffer,y
        lsr
        rol     field_nibbles,x
        lsr
        rol     field_nibbles,x
        sta     field_nibbles + LOW_PAIRS,y
        dex
        bpl     :+
        ldx     #LOW_PAIRS - 1
:       tya
        bne     split

        sty     field_sum
:       chain   field_nibbles
        bne     :-
:       chain   field_nibbles + $100
        cpy     #FIELD_NIBBLES - $100
        bne     :-

        ; The marks at both ends.
        ldy     #MARK_SIZE - 1
:       lda     marks,y
        sta     field,y
        lda     ends,y
        sta     field_nibbles + FIELD_NIBBLES,y
        dey
        bpl     :-
        sty     field + FIELD_SIZE - 1  ; a sync nibble, in which the writing stops
        rts

marks:  .byte   MARK_1, MARK_2, MARK_DATA
ends:   .byte   $DE, $AA, $EB
.endmacro

.segment "SAVING_OVERLAY"

.proc write_sector
        sector_writer
.endproc

.segment "HALL_OVERLAY"

.proc write_part_sector
        sector_writer
.endproc
