; The disk's parts. A block is a sector. They fill the tracks of `part_tracks` in turn, each from its last sector back.

.include "machines/apple2/disk/disk.inc"

FIRST_TRACK     = 16

block           = local_zp + 0
blocks_left     = local_zp + 1
        assert_within blocks_left, 1, local_zp, LOCAL_ZP_SIZE

.segment "SECTORS"

; See machine.inc.
.proc read_part
        sta     block
        stx     blocks_left
        jsr     start_drive
        copy16  sector_buffer, target
next:   lda     block
        and     #$0F
        eor     #$0F
        sta     sector
        lda     block
        .repeat 4
        lsr
        .endrepeat
        tax
        lda     part_tracks,x
        sta     track
        jsr     read_sector
        bcs     done
        inc     sector_buffer + 1
        inc     block
        dec     blocks_left
        bne     next
done:   jmp     stop_drive
.endproc

; The last is there twice, since a read may run on past the last part.
part_tracks:
        .byte   FIRST_TRACK, 15, 14, 28, 30, 32, 34, 34

.segment "HALL_OVERLAY"

; See machine.inc.
.proc write_part
        eor     #$0F
        sta     sector
        lda     #FIRST_TRACK
        sta     track
        jsr     start_drive
        jsr     write_part_sector
        bcs     :+
        lda     #STORAGE_OK
:       jmp     stop_drive
.endproc
