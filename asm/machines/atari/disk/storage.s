; Parts, and saved games, on disk. The games are the first five files of a DOS 2 directory.
; pipeline/machines/atari/disk.py keeps the same rules.
;
; The disk has one more area for games than it has slots. A game goes to the area that no slot is using, and
; only when all of it has been read back does the directory change: first its spare copy, then the real one.

.include "machines/atari/atari.inc"

STORAGE_SLOTS   = AUTOSAVE_SLOT
os_routine      = DSKINV

BOOT_SECTOR     = 1
DIRECTORY       = VTOC + 1
FIRST_AREA      = 501
PARTS_END       = FIRST_AREA - 1
PARTS_FILE      = 10                    ; its number in the directory
AREA_SECTORS    = 33
AREAS           = STORAGE_SLOTS + 1
SPARE_DIRECTORY = FIRST_AREA + AREAS * AREA_SECTORS
SAVE_SECTORS    = (save_size + SECTOR_DATA - 1) / SECTOR_DATA
.assert SAVE_SECTORS <= AREA_SECTORS, error, "a saved game does not fit its area on the disk"

ENTRY_SIZE      = 16
ENTRY_FLAGS     = 0
ENTRY_SECTORS   = 1
ENTRY_START     = 3
FILE_IN_USE     = $42
LINK_HIGH       = SECTOR_DATA           ; under the file's number
LINK_LOW        = SECTOR_DATA + 1
LINK_USED       = SECTOR_DATA + 2
LINK_HIGH_BITS  = %11
WRITE_PROTECTED = $08                   ; in DVSTAT

BUFFER          = $0400                 ; the OS's own sector buffer
WRITTEN         = PICTURE               ; the picture is not in use in text mode
NEW_DIRECTORY   = PICTURE + SECTOR_SIZE

place           = work_zp
left            = work_zp + 2
sector          = work_zp + 4
entry           = work_zp + 6           ; the slot's offset in the directory
used            = work_zp + 7           ; bytes of the game in this sector
        assert_within used, 1, work_zp, WORK_ZP_SIZE

; A = the STORAGE result of a write that has failed: no answer, a protected disk, or anything else
.macro  ask_why
        .local  known
        lda     #SIO_STATUS
        jsr     call_drive
        lda     #STORAGE_NO_DISK
        bcs     known
        lda     DVSTAT
        and     #WRITE_PROTECTED
        cmp     #1
        lda     #STORAGE_FAILED
        bcc     known
        lda     #STORAGE_PROTECTED
known:
.endmacro

.segment "SAVING_OVERLAY"

; See machine.inc.
.proc   write_save
        jsr     open_slot
        bcs     finish
        jsr     choose_area
        ; Write the game to the free area, a sector at a time.
        set16   place, saved_game
next:   jsr     measure_sector
        jsr     fill_sector
        jsr     write_sector
        bcs     failed
        jsr     follow_link
        bne     next

        ; Only now does the directory name it. Whichever write is cut off, one of the two copies is whole.
        ldx     #SECTOR_SIZE - 1
copy:   lda     NEW_DIRECTORY,x
        sta     BUFFER,x
        dex
        bpl     copy
        set16   sector, SPARE_DIRECTORY
        jsr     write_sector
        bcs     failed
        set16   sector, DIRECTORY
        jsr     write_sector
        lda     #STORAGE_OK
        bcc     finish

failed: ask_why
finish: jmp     close_storage
.endproc

; Ends write_save or read_save with STORAGE_FAILED.
.proc   storage_failed
        lda     #STORAGE_FAILED
        jmp     close_storage
.endproc

; See machine.inc. A file that is too short is left for the core to refuse.
.proc   read_save
        jsr     open_slot
        bcs     finish
        ldx     entry
        lda     #STORAGE_EMPTY
        ldy     BUFFER+ENTRY_FLAGS,x
        bmi     finish                  ; DOS's flag for a deleted file
        ldy     BUFFER+ENTRY_SECTORS,x
        beq     finish                  ; the autosave's entry is never free, or DOS would give it away
        lda     BUFFER+ENTRY_START,x
        sta     sector
        lda     BUFFER+ENTRY_START+1,x
        sta     sector+1
        set16   place, checkpoint
        ; Follow the file's links until it ends, or a whole game has been read.
next:   jsr     read_sector
        bcs     storage_failed
        jsr     measure_sector
        ldy     used
copy:   dey
        lda     BUFFER,y
        sta     (place),y
        tya
        bne     copy
        jsr     follow_link
        beq     done
        lda     left
        ora     left+1
        bne     next
done:   lda     #STORAGE_OK
finish: jmp     close_storage
.endproc

; Makes sure that the disk is this game's, and reads its directory into BUFFER.
; In: A = the slot
; Out: entry and left; or carry set and a STORAGE result in A
.proc   open_slot
        sec                             ; entry = (slot - 1) * ENTRY_SIZE
        sbc     #1
        .repeat 4
        asl
        .endrepeat
        sta     entry
        set16   left, save_size
        jsr     open_storage
        set16   sector, BOOT_SECTOR
        jsr     read_sector
        bcs     no_disk
        ; The boot sector's stamp must be how the scenario began when it was loaded.
        ldx     #STAMP_SIZE - 1
stamp:  lda     BUFFER+STAMP_OFFSET,x
        cmp     disk_envelope,x
        bne     no_disk
        dex
        bpl     stamp
        set16   sector, DIRECTORY
        jsr     read_sector
        bcc     done
        set16   sector, SPARE_DIRECTORY ; a save may have been cut off while it wrote the directory
        jsr     read_sector
        lda     #STORAGE_FAILED
done:   rts

no_disk:
        lda     #STORAGE_NO_DISK
        sec
        rts
.endproc

; Finds the area that no slot is using, and makes a NEW_DIRECTORY that gives it to this one.
; In: the directory in BUFFER
; Out: sector = the area's first
.proc   choose_area
        .assert AREA_SECTORS = 33 && AREAS = 6, error, "the areas' low bytes may no longer tell them apart"
        ; Try each area in turn, until no slot's entry starts there.
        set16   sector, FIRST_AREA - AREA_SECTORS
area:   lda     #AREA_SECTORS
        add_a16 sector
        lda     #(STORAGE_SLOTS - 1) * ENTRY_SIZE
slot:   tax
        lda     BUFFER+ENTRY_START,x
        cmp     sector
        beq     area
        txa
        sec
        sbc     #ENTRY_SIZE
        bcs     slot

        ; Point this slot's entry at it.
        ldx     entry
        lda     #FILE_IN_USE
        sta     BUFFER+ENTRY_FLAGS,x
        lda     #<SAVE_SECTORS
        sta     BUFFER+ENTRY_SECTORS,x
        lda     sector
        sta     BUFFER+ENTRY_START,x
        lda     sector+1
        sta     BUFFER+ENTRY_START+1,x
        ldx     #SECTOR_SIZE - 1
copy:   lda     BUFFER,x
        sta     NEW_DIRECTORY,x
        dex
        bpl     copy
        rts
.endproc

; Takes a sector's worth from the bytes that are left.
;     used = min(left, SECTOR_DATA)
; Out: used, left
.proc   measure_sector
        lda     left
        ldx     left+1
        bne     full
        cmp     #SECTOR_DATA
        bcc     take
full:   lda     #SECTOR_DATA
take:   sta     used
        lda     left
        sec
        sbc     used
        sta     left
        bcs     done
        dec     left+1
done:   rts
.endproc

; Fills BUFFER with the bytes at place, and a link to the next sector unless none are left.
.proc   fill_sector
        ldy     #SECTOR_DATA - 1        ; zeros after the game's last byte
next:   lda     #0
        cpy     used
        bcs     store
        lda     (place),y
store:  sta     BUFFER,y
        dey
        bpl     next
        lda     used
        sta     BUFFER+LINK_USED

        ; X and A = the next sector, low and high, or 0 after the last.
        lda     left
        ora     left+1
        tax
        beq     link
        lda     sector+1
        ldx     sector
        inx
        bne     link
        clc
        adc     #1
link:   stx     BUFFER+LINK_LOW
        asl                             ; 4 * the file's number + the high bits; entry is 16 * that number
        asl
        ora     entry
        lsr
        lsr
        sta     BUFFER+LINK_HIGH
        rts
.endproc

; Moves place and sector on, by the link in BUFFER.
; Out: Z set at the end of the file
.proc   follow_link
        lda     #SECTOR_DATA
        add_a16 place
        lda     BUFFER+LINK_LOW
        sta     sector
        lda     BUFFER+LINK_HIGH
        and     #LINK_HIGH_BITS
        sta     sector+1
        ora     sector
        rts
.endproc

; Writes BUFFER to sector, and reads it back.
; Out: carry set if that fails, or gives other bytes
.proc   write_sector
        lda     #SIO_PUT
        jsr     call_drive
        bcs     done
        ldx     #SECTOR_SIZE - 1
keep:   lda     BUFFER,x
        sta     WRITTEN,x
        dex
        bpl     keep
        jsr     read_sector
        bcs     done
        ldx     #SECTOR_SIZE - 1
check:  lda     BUFFER,x
        eor     WRITTEN,x
        cmp     #1                      ; sets the carry if they differ
        bcs     done
        dex
        bpl     check
done:   rts
.endproc

.segment "HALL_OVERLAY"

; See machine.inc.
.proc   write_part
        .assert >(PARTS_END - 6) = >PARTS_END, error, "the sectors are taken to have one high byte"
        asl                             ; sector = PARTS_END - 2 - 2 * block
        eor     #$FF
        adc     #<(PARTS_END - 1)
        sta     sector
        lda     #>PARTS_END
        sta     sector+1
        jsr     open_storage
        ldx     #SECTOR_DATA - 1
        lda     #1                      ; the file goes on with the block's second sector,
        jsr     write_half
        bcs     failed
        inc     sector
        ldx     #2 * SECTOR_DATA - 1
        lda     #<-3                    ; and then with the first of the next block
        jsr     write_half
        lda     #STORAGE_OK
        bcc     finish
failed: ask_why
finish: jmp     close_storage

; Writes the bytes up to X, with a link to the sector that is A further on.
write_half:
        clc
        adc     sector
        sta     BUFFER+LINK_LOW
        lda     #4 * PARTS_FILE + >PARTS_END
        sta     BUFFER+LINK_HIGH
        ldy     #SECTOR_DATA
        sty     BUFFER+LINK_USED
:       lda     checkpoint,x
        sta     BUFFER-1,y
        dex
        dey
        bne     :-
        lda     #SIO_PUT
        jmp     call_drive
.endproc

.segment "MACHINE"

; See machine.inc. A block is two sectors, and the blocks are counted back from PARTS_END.
.proc   read_part
        stx     left
        eor     #$FF                    ; sector = PARTS_END + 2 * (-1 - block)
        asl
        ldx     #$FE
        bcc     :+
        inx
:       clc
        adc     #<PARTS_END
        sta     sector
        txa
        adc     #>PARTS_END
        sta     sector+1
        jsr     open_storage
next:   jsr     read_sector
        bcs     done
        ldy     #SECTOR_DATA - 1
copy:   lda     BUFFER,y
        sta     (target),y
        dey
        bpl     copy
        lda     #SECTOR_DATA
        add_a16 target
        .assert PARTS_END .mod 2 = 0, error, "a block's first sector is taken to be even"
        lda     sector
        eor     #1
        sta     sector
        lsr
        bcs     next
        lda     sector                  ; back to the block before
        bne     :+
        dec     sector+1
:       dec     sector
        dec     sector
        dec     left
        bne     next
done:   jmp     close_storage
.endproc

; Reads sector into BUFFER.
; Out: carry set if that fails
.proc   read_sector
        lda     #SIO_READ
        fall_into call_drive
.endproc

; Gives command A to drive 1, from which an Atari boots. The OS tries again before it gives up.
; Out: carry set if it fails
.proc   call_drive
        sta     DCOMND
        lda     #1
        sta     DUNIT
        set16   DBUFLO, BUFFER
        copy16  DAUX1, sector
        jsr     call_os
        cpy     #$80                    ; the status: $80 and above are errors
        rts
.endproc
