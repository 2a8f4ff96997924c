; Parts and saved games on the C64's disk, on the drive that booted. files.s is tried first. What that cannot do,
; and everything on a drive that does not run our program, is done here through the KERNAL.
;
; The part at block $1F is the file PARTBP: each nibble is a letter, from A.
;
; Slot 1 is the file SAVE1. DOS writes a game as NEW1, which is read back, and only then takes the old one's name.
; Should the power fail between the scratch and the rename, NEW1 is the slot's game.

.include "machines/c64/c64.inc"
.include "machines/c64/disk/1541.inc"
.include "machines/c64/disk/storage.inc"

status          = work_zp + 4
        assert_within status, 1, work_zp, WORK_ZP_SIZE

DATA_CHANNEL    = 2
CLOSE_CHANNEL   = $E0
NO_KEYS         = $FF

; The drive's status, a digit a nibble
FIRST_DOS_ERROR = $20
DOS_NO_SYNC     = $21                   ; what a 1541 says of an empty drive, or of a blank disk
DOS_PROTECTED   = $26
DOS_NOT_FOUND   = $62
DOS_NO_BLOCK    = $67                   ; what a drive may say as a file outgrows the disk
DOS_FULL        = $72
DOS_NOT_READY   = $74

SLOT            = '#'                   ; in a name, stands for the slot's digit
LONGEST_NAME    = 13
DRIVE_PREFIX    = .strlen("0:")

.segment "BSS"

name:           .res DRIVE_PREFIX
file_name:      .res NAME_SIZE
slot_digit:     .res 1
wanted:         .res 4                  ; `pointer` and `remaining`, for a second try
        .assert LONGEST_NAME < DRIVE_PREFIX + NAME_SIZE, error, "a name has no room for its padding"

.segment "MACHINE"

names:
scenario_file:  .asciiz "0:SCENARIO"
scratch_part:   .byte   "S"
part_file:      .byte   "0:PART"
part_letters:   .asciiz "AA"
scratch_old:    .byte   "S"
old_file:       .byte   "0:SAVE", SLOT, 0
scratch_new:    .byte   "S"
new_file:       .byte   "0:NEW", SLOT, 0
rename_new:     .byte   "R0:SAVE", SLOT, "=NEW", SLOT, 0
        assert_length rename_new, LONGEST_NAME + 1

; See machine.inc.
.proc   read_part
        pha
        .repeat 4
        lsr
        .endrepeat
        clc
        adc     #'A'
        sta     part_letters
        pla
        and     #$0F
        adc     #'A'
        sta     part_letters+1
        jsr     begin
        copy16  pointer, target
        txa
        tay
        lda     #0
        ldx     #part_file - names
        jsr     read_to_pointer
        jmp     resume_interrupts
.endproc

; Hands the machine to the KERNAL, for slot A.
.proc   begin
        ora     #'0'
        sta     slot_digit
        lda     #NO_KEYS                ; or SAVE could take an old RUN/STOP for a new one
        sta     STOP_KEY_ROW
        jmp     pause_interrupts
.endproc

.segment "SAVING_OVERLAY"

; See machine.inc.
.proc   write_save
        jsr     begin
        jsr     replace_game
        jmp     resume_interrupts
.endproc

; See machine.inc.
.proc   read_save
        jsr     begin
        ldx     #old_file - names
        jsr     read_game
        cmp     #STORAGE_EMPTY
        bne     done
        ldx     #new_file - names       ; no SAVE file: a save may have been cut off before its rename
        jsr     read_game
done:   jmp     resume_interrupts
.endproc

; Writes the game to the slot. Out: a STORAGE result in A.
.proc   replace_game
        ; The disk must be this scenario's: its file must begin as the one that was loaded did.
        ldx     #scenario_file - names
        lda     #FILE_HEADER_SIZE
        ldy     #0
        jsr     read_file
        bne     other_disk
        ldx     #FILE_HEADER_SIZE - 1
stamp:  lda     checkpoint,x
        cmp     scenario_stamp,x
        bne     other_disk
        dex
        bpl     stamp

        ldx     #old_file - names
        jsr     spell_name
        jsr     write_game_fast
        bcc     done
        ldx     #rename_new - names     ; finishes a save that was cut off; as a rule the drive refuses
        jsr     command
        ldx     #scratch_new - names
        jsr     command
        bne     done
        ; Write the new file and read it back, and only then give up the old one.
        jsr     write_new
        bne     discard
        jsr     compare_new
        bne     discard
        ldx     #scratch_old - names
        jsr     command
        bne     done
        ldx     #rename_new - names
        jmp     command

        ; Remove the unsound file, and report what went wrong with it.
discard:
        pha
        ldx     #scratch_new - names
        jsr     command
        pla
done:   rts
other_disk:
        lda     #STORAGE_NO_DISK
        rts
.endproc

; Out: a STORAGE result in A and the Z flag.
.proc   write_new
        ldx     #new_file - names
        ldy     #1
        jsr     select
        set16   pointer, saved_game
        lda     #<pointer               ; SAVE takes the zero page address of a pointer to the start
        ldx     #<(saved_game + save_size)
        ldy     #>(saved_game + save_size)
        jsr     SAVE
        jmp     read_status
        .assert saved_game + save_size <= BASIC_ROM, lderror, "the KERNAL cannot see the saved game"
.endproc

; Reads the new file back. Out: a STORAGE result in A and the Z flag.
.proc   compare_new
        ldx     #new_file - names
        jsr     read_game
        bne     failed
        lda     remaining               ; a short file
        ora     remaining+1
        bne     failed
        set16   pointer, checkpoint
        set16   remaining, saved_game   ; here it serves as a second pointer
        ldy     #0
next:   lda     (pointer),y
        cmp     (remaining),y
        bne     failed
        inc16   pointer
        inc16   remaining
        lda     pointer
        cmp     #<(checkpoint + save_size)
        lda     pointer+1
        sbc     #>(checkpoint + save_size)
        bcc     next
        lda     #STORAGE_OK
        rts
failed: lda     #STORAGE_FAILED
        rts
.endproc

; Reads the game in the file named at names + X into checkpoint. Out: as from read_file.
.proc   read_game
        lda     #<save_size
        ldy     #>save_size
        fall_into read_file
.endproc

; As read_to_pointer, into checkpoint.
.proc   read_file
        pha
        set16   pointer, checkpoint
        pla
        jmp     read_to_pointer
.endproc

; Sends the command at names + X. Out: a STORAGE result in A and the Z flag.
.proc   command
        ldy     #COMMAND_CHANNEL
        jsr     open_channel
        jcs     no_drive
        jmp     read_status
.endproc

        assert_below_roms

.segment "HALL_OVERLAY"

; See machine.inc. DOS must scratch the file first; the core's other copy stands in meanwhile.
.proc   write_part
        clc
        adc     #'A'
        sta     part_letters+1
        lda     #'A'
        sta     part_letters
        jsr     begin
        ldx     #part_file - names
        jsr     spell_name
        jsr     write_part_fast
        bcc     done
        ldx     #scratch_part - names
        ldy     #COMMAND_CHANNEL
        jsr     open_channel
        lda     #STORAGE_NO_DISK
        bcs     done
        jsr     read_status
        bne     done
        ldx     #part_file - names
        ldy     #1
        jsr     select
        set16   pointer, checkpoint
        lda     #<pointer
        ldx     #<(checkpoint + HALL_SIZE)
        ldy     #>(checkpoint + HALL_SIZE)
        jsr     SAVE
        jsr     read_status
done:   jmp     resume_interrupts
.endproc

        assert_below_roms

.segment "MACHINE"

; Reads to `pointer` at most A (low) and Y (high) bytes, after the load address, of the file named at
; names + X. Out: a STORAGE result in A and the Z flag; `remaining` is how many bytes the file fell short by.
.proc   read_to_pointer
        sta     remaining
        sty     remaining+1
        txa
        pha
        jsr     spell_name
        ldx     #3
keep:   lda     pointer,x
        sta     wanted,x
        dex
        bpl     keep
        jsr     read_file_fast
        tay
        pla
        tax
        tya
        bcs     read_by_kernal
        rts
.endproc

; The same, with the pointer and the count in `wanted`.
.proc   read_by_kernal
        ldy     #3
again:  lda     wanted,y
        sta     pointer,y
        dey
        bpl     again
        ldy     #DATA_CHANNEL
        jsr     open_channel
        bcs     no_drive
        jsr     read_status
        bne     close
        lda     #USE_CHANNEL | DATA_CHANNEL
        jsr     talk
        ; Pass over the load address. IO_STATUS is not 0 after a file's last byte, or an error.
        jsr     ACPTR
        lda     IO_STATUS
        bne     ended
        jsr     ACPTR
next:   lda     IO_STATUS
        bne     ended
        jsr     ACPTR
        ldy     #0
        sta     (pointer),y
        inc16   pointer
        lda     remaining
        bne     count_down
        dec     remaining+1
count_down:
        dec     remaining
        bne     next
        lda     remaining+1
        bne     next
ended:  jsr     UNTLK
        jsr     read_status

        ; Close the channel on the bus, since the KERNAL has forgotten the file. The result is kept.
close:  pha
        lda     boot_device
        jsr     LISTEN
        lda     #CLOSE_CHANNEL | DATA_CHANNEL
        jsr     SECOND
        jsr     UNLSN
        pla
        rts
        .assert checkpoint + save_size <= BASIC_ROM, lderror, "the KERNAL cannot see the checkpoint"
.endproc

.proc   no_drive
        lda     #STORAGE_NO_DISK
        rts
.endproc

; Reads the drive's status line. Out: a STORAGE result in A and the Z flag.
.proc   read_status
        lda     #USE_CHANNEL | COMMAND_CHANNEL
        jsr     talk
        lda     IO_STATUS
        bmi     no_drive
        ; The line begins with the error's two digits, as in "26,WRITE PROTECT ON". The rest is read and dropped.
        jsr     ACPTR
        asl
        asl
        asl
        asl
        sta     status
        jsr     ACPTR
        and     #$0F
        ora     status
        sta     status
rest:   lda     IO_STATUS
        bne     ended
        jsr     ACPTR
        jmp     rest
ended:  jsr     UNTLK

        ; Numbers below 20 are not errors. One that is not in the table ends with X = 0, as STORAGE_FAILED.
        lda     status
        ldx     #KNOWN_ERRORS
        cmp     #FIRST_DOS_ERROR
        bcs     look_up
        lda     #STORAGE_OK
        rts
look_up:
        cmp     errors-1,x
        beq     found
        dex
        bne     look_up
found:  lda     results,x
        rts

errors: .byte   DOS_NO_SYNC, DOS_PROTECTED, DOS_NOT_FOUND, DOS_NO_BLOCK, DOS_FULL, DOS_NOT_READY
KNOWN_ERRORS    = * - errors
results:
        .byte   STORAGE_FAILED
        .byte   STORAGE_NO_DISK, STORAGE_PROTECTED, STORAGE_EMPTY, STORAGE_FULL, STORAGE_FULL, STORAGE_NO_DISK
        assert_length results, KNOWN_ERRORS + 1
.endproc

; Has the drive talk on the secondary address in A.
.proc   talk
        pha
        lda     #0
        sta     IO_STATUS
        lda     boot_device
        jsr     TALK
        pla
        bit     IO_STATUS
        bmi     absent                  ; no drive answers
        jmp     TKSA
absent: rts
.endproc

; Sends the name at names + X to channel Y. Out: carry set if no drive answers.
; The KERNAL is then made to forget the file: closing the command channel would close the drive's others.
.proc   open_channel
        jsr     select
        jsr     OPEN
        lda     #0
        sta     OPEN_FILES
        rts
.endproc

; Tells the KERNAL the drive, the channel in Y, and the name at names + X. To use them ends our program in the drive.
.proc   select
        tya
        pha
        jsr     spell_name
        sty     status
        pla
        tay
        ldx     boot_device
        jsr     SETLFS
        lda     #0
        sta     IO_STATUS
        lda     drive_use
        ora     #DRIVE_STOPPED
        sta     drive_use
        lda     status
        ldx     #<name
        ldy     #>name
        jmp     SETNAM
.endproc

; Copies the name at names + X to `name`, with the slot's digit in place of SLOT, and pads it. Out: Y = its length.
.proc   spell_name
        lda     #NAME_PADDING
        ldy     #NAME_SIZE
pad:    sta     file_name-1,y
        dey
        bne     pad
next:   lda     names,x
        beq     done
        cmp     #SLOT
        bne     store
        lda     slot_digit
store:  sta     name,y
        inx
        iny
        bne     next
done:   rts
.endproc

        assert_below_roms
