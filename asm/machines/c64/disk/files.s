; Files on the C64's disk by way of our program in the drive: finding one, reading one, and replacing a saved
; game. The routines return with carry set if they cannot tell the outcome; storage.s then asks DOS.
;
; A game is written to free blocks and read back. Then the map takes those blocks, one write of the directory gives
; them the slot's name, and the map frees the old game's. Whenever the power fails, the slot has one game or the
; other, and at worst the map keeps some blocks that no file has.

.include "machines/c64/c64.inc"
.include "machines/c64/disk/1541.inc"
.include "machines/c64/disk/storage.inc"

IN_GAME         = 1
link_zp         = work_zp + 4
        assert_within link_zp, LINK_ZP_SIZE, work_zp, WORK_ZP_SIZE

GAME_INTERLEAVE = 7                     ; a block passes in 9.5 ms, and the next is asked for 50 ms later
LOAD_ADDRESS_SIZE = 2
GAME_BLOCKS     = <((save_size + LOAD_ADDRESS_SIZE + BLOCK_DATA - 1) / BLOCK_DATA)
LAST_BYTE       = <(save_size + LOAD_ADDRESS_SIZE - (GAME_BLOCKS - 1) * BLOCK_DATA + 1)
MOST_BLOCKS     = 32                    ; of a game that is replaced here
WRITE_TRIES     = 3

; While a game is saved, the checkpoint has two lists of blocks: the new game's, and from OLD_LIST the old one's.
; Each ends with a track of 0.
OLD_LIST        = MOST_BLOCKS
list_tracks     = checkpoint
list_sectors    = list_tracks + 2 * MOST_BLOCKS + 1
        .assert GAME_BLOCKS < MOST_BLOCKS, lderror, "a saved game has too many blocks"

.segment "BLOCK_BSS"

        .align  4                       ; for link_buffer
        .res    LINK_LEAD
block:  .res    $100
disk_block      = block                 ; the tests need a name that no other file has

.segment "BSS"

blocks_left:    .res 1                  ; of the directory
entry:          .res 1                  ; where the entry lies in its block,
entry_sector:   .res 1                  ; which is this one, or 0 if there is neither the name nor a vacancy,
entry_link:     .res 1                  ; and has this for its LINK_SECTOR
list_place:     .res 1

.segment "MACHINE"

.include "machines/c64/disk/link.inc"
.include "machines/c64/disk/starter.inc"

; Makes sure that the program is running. Out: carry set if the drive cannot run it.
.proc   wake_drive
        set16   link_buffer, block - LINK_LEAD
        lda     drive_use
        .assert DRIVE_RUNNING = 0, error, "that state is known by the Z flag"
        clc
        beq     done
        sec
        bmi     done
        jsr     start_drive
        sei
        lda     #DRIVE_RUNNING
        sta     drive_use
done:   rts
.endproc

        assert_below_roms

; Reads the block of the directory's track whose sector is A. Out: as from read_block.
.proc   read_directory
        sta     link_sector
        lda     #DIRECTORY_TRACK
        sta     link_track
        jmp     read_block
.endproc

; Looks for the file in file_name. Out: carry set if that cannot be told, or if it is no plain program. Otherwise a
; STORAGE result in A and the Z flag; link_track and link_sector, if it is there; its `entry`, or else a vacant one.
.proc   find_file
        lda     #0
        sta     entry_sector
        lda     #DIRECTORY_BLOCKS
        sta     blocks_left
        lda     #DIRECTORY_SECTOR
read:   jsr     read_directory
        bcs     done
        ldx     #0
next:   lda     block + ENTRY_TYPE,x
        bne     compare
        lda     entry_sector
        bne     other
        jsr     note_entry
other:  txa
        and     #<-ENTRY_SIZE
        clc
        adc     #ENTRY_SIZE
        tax
        bne     next
        lda     block + LINK_TRACK
        beq     absent
        cmp     #DIRECTORY_TRACK
        bne     unsure
        lda     block + LINK_SECTOR
        dec     blocks_left
        bne     read
unsure: sec
done:   rts
absent: clc
        lda     #STORAGE_EMPTY
        rts

compare:
        ldy     #0
letter: lda     block + ENTRY_NAME,x
        cmp     file_name,y
        bne     other
        inx
        iny
        cmp     #NAME_PADDING
        bne     letter
        jsr     note_entry
        lda     block + ENTRY_TYPE,x
        cmp     #CLOSED_PROGRAM
        bne     unsure
        lda     block + ENTRY_TRACK,x
        beq     unsure
        sta     link_track
        lda     block + ENTRY_SECTOR,x
        sta     link_sector
        clc
        lda     #STORAGE_OK
        rts

note_entry:
        txa
        and     #<-ENTRY_SIZE
        tax
        sta     entry
        lda     link_sector
        sta     entry_sector
        lda     block + LINK_SECTOR
        sta     entry_link
        rts
.endproc

; Reads a block of a file. Out: carry set if that fails; otherwise link_track and link_sector are its link.
.proc   read_linked
        jsr     read_block
        lda     block + LINK_SECTOR
        sta     link_sector
        lda     block + LINK_TRACK
        sta     link_track
        rts
.endproc

; Reads to `pointer` at most `remaining` bytes, after the load address, of the file in file_name.
; Out: carry set, or a STORAGE result in A
.proc   read_file_fast
        jsr     wake_drive
        bcs     done
        jsr     find_file
        bcs     done
        bne     done
        jsr     read_linked
        ldx     #BLOCK_START + LOAD_ADDRESS_SIZE
arrived:
        bcs     done
        ldy     #0
        lda     link_track
        beq     next
        lda     #$FF
        sta     block + LINK_SECTOR     ; so that every block tells where its last byte is
next:   cpx     block + LINK_SECTOR
        beq     take
        bcs     ended
take:   lda     block,x
        sta     (pointer),y
        iny
        lda     remaining
        bne     count_down
        dec     remaining+1
count_down:
        dec     remaining
        bne     more
        lda     remaining+1
        beq     ended
more:   inx
        bne     next
        tya
        add_a16 pointer
        lda     link_track
        beq     ended
        jsr     read_linked
        ldx     #BLOCK_START
        jmp     arrived
ended:  lda     #STORAGE_OK
        clc
done:   rts
.endproc

.segment "DISK_WRITING"

; Readies the drive for writing, and looks for the file in file_name. Out: as from find_file.
.proc   seek_file
        jsr     wake_drive
        bcs     done
        lda     #DIRECTORY_TRACK
        sta     link_track
        lda     #JOB_SEEK
        jsr     ask_dos
        jeq     find_file
        sec
done:   rts
.endproc

; Writes the game as the file in file_name. Out: carry set if the disk is as it was and DOS is to do it;
; otherwise a STORAGE result in A.
.proc   write_game_fast
        jsr     seek_file
        bcs     done
        jsr     list_old_game
        bcs     done
        lda     entry_sector
        beq     by_dos                  ; the directory needs another block
        jsr     read_map
        bne     by_dos

        jsr     list_free_blocks
        bne     told
        jsr     write_blocks
        bne     told
        jsr     compare_blocks
        bne     told
        ldx     #0
        jsr     change_map
        bne     told
        jsr     write_entry
        bne     told
        ldx     #OLD_LIST
        lda     list_tracks,x
        beq     told
        jsr     change_map              ; the game is saved, whatever comes of this
        lda     #STORAGE_OK
told:   clc
done:   rts
by_dos: sec
        rts
.endproc

; Lists the blocks of the file that find_file has found, or none if the Z flag is clear.
; Out: carry set if they cannot all be read, or are too many.
.proc   list_old_game
        beq     begin
        lda     #0
        sta     link_track
begin:  ldx     #OLD_LIST
next:   lda     link_sector
        sta     list_sectors,x
        clc
        lda     link_track
        sta     list_tracks,x
        beq     done
        cmp     #DIRECTORY_TRACK        ; the map must never free these
        beq     done
        stx     list_place
        jsr     read_linked
        bcs     done
        ldx     list_place
        inx
        cpx     #OLD_LIST + MOST_BLOCKS
        bcc     next
done:   rts
.endproc

; Reads the map of free blocks. Out: a STORAGE result in A and the Z flag.
.proc   read_map
        lda     #MAP_SECTOR
        jsr     read_directory
        bcs     failed
        lda     block + MAP_FORMAT
        eor     #'A'
        bne     failed
        .assert STORAGE_OK = 0, error, "a match must leave that result"
        rts
.endproc

.proc   failed
        lda     #STORAGE_FAILED
        rts
.endproc

; Finds the block at link_track and link_sector in the map.
; Out: X = its byte; A = its bit; Y = the track's count of free blocks
.proc   locate
        lda     link_track
        asl
        asl
        .assert MAP_ENTRY_SIZE = 4, error, "the map has another size of entry"
        tax
        tay
        lda     link_sector
        sec
byte:   inx
        sbc     #8
        bcs     byte
        sta     link_bits
        lda     #0
        sec
shift:  ror
        inc     link_bits
        bne     shift
        rts
.endproc

; Chooses the new game's blocks from the map, as near to the directory as can be. It takes none of the old game's,
; even if the map is wrong about them. Out: a STORAGE result in A and the Z flag.
.proc   list_free_blocks
distance = pointer
tries   = pointer + 1
sectors = remaining
        lda     #0
        sta     list_place
        sta     distance
        sta     link_sector

        ; The distances are -1, 1, -2, 2 and so on.
track:  lda     distance
        eor     #$FF
        bmi     moved
        clc
        adc     #1
moved:  sta     distance
        clc
        adc     #DIRECTORY_TRACK
        beq     full
        sta     link_track
        ldx     #ZONES
zone:   dex
        cmp     zone_starts,x
        bcc     zone
        lda     zone_sectors,x
        sta     sectors

search: lda     sectors
        sta     tries
wrap:   lda     link_sector
        sec
        sbc     sectors
        bcc     look
        sta     link_sector
look:   jsr     locate
        and     block,x
        beq     taken
        eor     block,x
        sta     block,x
        ldx     #OLD_LIST
old:    lda     list_tracks,x
        beq     vacant
        eor     link_track
        bne     differs
        lda     list_sectors,x
        cmp     link_sector
        beq     taken
differs:
        inx
        bne     old
taken:  inc     link_sector
        dec     tries
        bne     wrap
        beq     track

vacant: ldx     list_place
        sta     list_tracks+1,x
        lda     link_track
        sta     list_tracks,x
        lda     link_sector
        sta     list_sectors,x
        clc
        adc     #GAME_INTERLEAVE
        sta     link_sector
        inx
        stx     list_place
        cpx     #GAME_BLOCKS
        bne     search
        lda     #LAST_BYTE
        sta     list_sectors,x          ; the last block's link
        lda     #STORAGE_OK
        rts
full:   lda     #STORAGE_FULL
        rts

zone_starts:
        .byte   1, ZONE_TRACKS
ZONES   = * - zone_starts
zone_sectors:
        .byte   ZONE_SECTORS
.endproc

; Both go through the new game's blocks. Out: a STORAGE result in A and the Z flag.
.proc   write_blocks
        jsr     first_block
next:   ldy     #0
fill:   jsr     game_byte
        sta     block,y
        iny
        bne     fill
        jsr     write_block
        bne     done
        jsr     next_block
        bne     next
done:   rts
.endproc

.proc   compare_blocks
        jsr     first_block
next:   jsr     read_block
        jcs     failed
        ldy     #0
check:  jsr     game_byte
        cmp     block,y
        jne     failed
        iny
        bne     check
        jsr     next_block
        bne     next
        rts
.endproc

; Both set link_track, link_sector and `pointer` for a block of the new game. Out: A = 0 and Z set after the last.
.proc   first_block
        set16   pointer, saved_game - LOAD_ADDRESS_SIZE - BLOCK_START - BLOCK_DATA
        lda     #<-1
        sta     list_place
        fall_into next_block
.endproc

.proc   next_block
        lda     #BLOCK_DATA
        add_a16 pointer
        inc     list_place
        ldx     list_place
        fall_into take_listed
.endproc

; Out: link_track, which is in A and the Z flag too, and link_sector = place X of the lists
.proc   take_listed
        lda     list_sectors,x
        sta     link_sector
        lda     list_tracks,x
        sta     link_track
        rts
.endproc

; Out: A = byte Y of the block in hand. Destroys X.
.proc   game_byte
        ldx     list_place
        cpy     #LINK_SECTOR
        bcc     track
        beq     sector
        txa
        bne     later
        cpy     #BLOCK_START + LOAD_ADDRESS_SIZE
        bcs     later
        lda     load_address - BLOCK_START,y
        rts
later:  lda     list_tracks+1,x
        bne     plain
        cpy     #LAST_BYTE
        beq     plain
        bcs     done                    ; zeros fill the last block up
plain:  lda     (pointer),y
done:   rts
track:  lda     list_tracks+1,x
        rts
sector: lda     list_sectors+1,x
        rts
load_address:
        .addr   saved_game
.endproc

; Marks the blocks of the list at X in the map: the new game's as used, or the old one's as free.
; Out: a STORAGE result in A and the Z flag.
.proc   change_map
        stx     list_place
        jsr     read_map
        bne     write_blocks::done
next:   ldx     list_place
        jsr     take_listed
        beq     write
        jsr     locate
        sta     link_bits
        and     block,x
        beq     used
        lda     #<-1                    ; it is free, and so changes only if it is in the new list
        bne     known
used:   lda     #1
known:  sta     link_check
        lda     list_place
        cmp     #OLD_LIST
        ror
        eor     link_check
        bpl     skip
        lda     link_bits
        eor     block,x
        sta     block,x
        lda     block,y
        clc
        adc     link_check
        sta     block,y
skip:   inc     list_place
        bne     next
write:  sta     link_sector
        .assert MAP_SECTOR = 0, error, "the end of a list stands for the map's sector"
        lda     #DIRECTORY_TRACK
        sta     link_track
        jmp     write_block
.endproc

; Gives the new game's blocks the name. Out: a STORAGE result in A and the Z flag.
.proc   write_entry
        lda     entry_sector
        jsr     read_directory
        jcs     failed
        lda     block + LINK_SECTOR
        cmp     entry_link              ; no two blocks have the same, so a header cannot have been misread
        jne     failed
        ldx     entry
        lda     #CLOSED_PROGRAM
        sta     block + ENTRY_TYPE,x
        lda     list_tracks
        sta     block + ENTRY_TRACK,x
        lda     list_sectors
        sta     block + ENTRY_SECTOR,x
        ldy     #0
letter: lda     #0
        cpy     #NAME_SIZE
        bcs     store
        lda     file_name,y
store:  sta     block + ENTRY_NAME,x
        inx
        iny
        cpy     #ENTRY_SIZE - ENTRY_NAME
        bne     letter
        ldx     entry
        lda     #GAME_BLOCKS
        sta     block + ENTRY_BLOCKS,x
        fall_into write_block
.endproc

; Writes `block` at link_track and link_sector. Out: as from ask_dos.
.proc   write_block
        lda     #JOB_WRITE
        fall_into ask_dos
.endproc

; Has DOS do job A. Out: a STORAGE result in A and the Z flag.
.proc   ask_dos
        sta     link_job
        lda     #WRITE_TRIES
        sta     link_tries
try:    lda     link_job
        jsr     ask
        bcs     silent
        jsr     await_reply
        bcs     silent
        ldy     #$FF
        lda     (link_buffer),y         ; which is stored there again
        jsr     receive
        jsr     release_bus
        cmp     #JOB_PROTECTED
        beq     protected
        eor     #JOB_OK
        beq     done
        dec     link_tries
        bne     try
silent: lda     #STORAGE_FAILED
done:   rts
protected:
        lda     #STORAGE_PROTECTED
        rts
.endproc

.segment "HALL_OVERLAY"

; Writes a part over the one block of the file in file_name. Out: as from write_game_fast.
.proc   write_part_fast
PART_START = BLOCK_START + LOAD_ADDRESS_SIZE
        jsr     seek_file
        bcs     done
        bne     by_dos
        ldx     #HALL_SIZE
:       lda     checkpoint-1,x
        sta     block + PART_START - 1,x
        dex
        bne     :-
        stx     block + LINK_TRACK
        lda     #PART_START + HALL_SIZE - 1
        sta     block + LINK_SECTOR
        jsr     write_block
        clc
done:   rts
by_dos: sec
        rts
.endproc
