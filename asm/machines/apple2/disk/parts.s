; The disk's parts. A block is a sector, counted back from the last of track 16.

.include "machines/apple2/disk/disk.inc"

LAST_TRACK      = 16

block           = local_zp + 0  ; inverted, so that it counts the sectors from the first of track 1
blocks_left     = local_zp + 1
        assert_within blocks_left, 1, local_zp, LOCAL_ZP_SIZE

.segment "SECTORS"

; See machine.inc.
.proc read_part
        eor     #$FF
        sta     block
        stx     blocks_left
        jsr     start_drive
        copy16  sector_buffer, target
next:   lda     block
        and     #$0F
        sta     sector
        lda     block
        .repeat 4
        lsr
        .endrepeat
        sta     track
        inc     track
        jsr     read_sector
        bcs     done
        inc     sector_buffer + 1
        dec     block
        dec     blocks_left
        bne     next
done:   jmp     stop_drive
.endproc

.segment "HALL_OVERLAY"

; See machine.inc.
.proc write_part
        eor     #$0F
        sta     sector
        lda     #LAST_TRACK
        sta     track
        jsr     start_drive
        jsr     write_part_sector
        bcs     :+
        lda     #STORAGE_OK
:       jmp     stop_drive
.endproc
