; The machine interface on sim: a screen that is only memory, and keys, sound and storage through the host.

.include "machines/sim/sim.inc"

.export pending_key, pending_polls

SCREEN_SIZE     = TEXT_COLUMNS * TEXT_ROWS

.segment "SCREEN_BSS"

text_screen:    .res SCREEN_SIZE
view_layers:    .res VIEW_COLUMNS * VIEW_ROWS * MAX_LAYERS      ; what was last drawn, by column and then row
map_mode:       .res 1          ; not 0 while the screen is a picture over the panel
painted:        .res 1          ; what the picture has: 0, or HAS_HEXES or HAS_PATCHES
patch:          .res 5          ; the last: its column, top, end, pixels and paint

.segment "MACHINE"

pending_key:    .byte   KEY_NONE        ; a key that is pressed while the computer works,
pending_polls:  .word   0               ; after the engine has looked for one this many times
ticks_wanted:   .byte   0               ; not 0 for a host that plays in real time

; See machine.inc.
.proc   read_key
        lda     waiting_for_key
        beq     working
        ldy     #ASK_KEY
        jmp     ask_host
working:
        lda     pending_polls
        bne     later
        lda     pending_polls+1
        beq     now
        dec     pending_polls+1
later:  dec     pending_polls
        lda     #KEY_NONE
        rts
now:    ldx     pending_key
        sta     pending_key
        txa
        rts
.endproc

; See machine.inc.
.proc   wait_tick
        lda     ticks_wanted
        beq     done
        tya
        ldy     #ASK_TICK
        jsr     ask_host                ; which leaves A as it is
        tay
done:   rts
.endproc

; See machine.inc. There is no art.
.proc   check_art
        clc
        rts
.endproc

; See machine.inc.
.proc   show_map
        lda     #1
        always  bne blank_screen
.endproc

; See machine.inc.
.proc   show_text
        lda     #0
        fall_into blank_screen
.endproc

; In: A = the new map_mode
; Destroys: A, X
.proc   blank_screen
        sta     map_mode
        lda     #0
        sta     painted
        lda     #' '
        ldx     #SCREEN_SIZE / 4
next:   .repeat 4, part
        sta     text_screen + part * SCREEN_SIZE / 4 - 1,x
        .endrepeat
        dex
        bne     next
        rts
.endproc

; See machine.inc.
.proc   draw_character
        sty     kept_y+1
        jsr     check_character
        pha
        jsr     point_at_text
        pla
        sta     (screen),y
kept_y: ldy     #0
        rts
.endproc

; See machine.inc.
.proc   blank_row
        jsr     point_at_text
        lda     #' '
        ora     text_style
next:   sta     (screen),y
        iny
        cpy     #TEXT_COLUMNS
        bcc     next
        rts
.endproc

; Out: (screen),y is at text_column, text_row
; Destroys: A
.proc   point_at_text
        jsr     check_text_place
        ldy     text_row
        lda     row_low,y
        sta     screen
        lda     row_high,y
        sta     screen+1
        ldy     text_column
        rts
row_low:
        .repeat ::TEXT_ROWS, row
        .byte   <(text_screen + TEXT_COLUMNS * row)
        .endrepeat
row_high:
        .repeat ::TEXT_ROWS, row
        .byte   >(text_screen + TEXT_COLUMNS * row)
        .endrepeat
.endproc

; See machine.inc.
.proc   draw_hex
        jsr     check_hex
        ldx     hex_column
        ldy     hex_row
        lda     column_low,x
        clc
        adc     row_offset,y
        sta     screen
        lda     column_high,x
        adc     #0
        sta     screen+1
        ldy     #$FF
next:   iny
        lda     hex_layers,y
        sta     (screen),y
        bpl     next
        rts
column_low:
        .repeat ::VIEW_COLUMNS, column
        .byte   <(view_layers + VIEW_ROWS * MAX_LAYERS * column)
        .endrepeat
column_high:
        .repeat ::VIEW_COLUMNS, column
        .byte   >(view_layers + VIEW_ROWS * MAX_LAYERS * column)
        .endrepeat
row_offset:
        .repeat ::VIEW_ROWS, row
        .byte   MAX_LAYERS * row
        .endrepeat
.endproc

; See machine.inc. There is no art, so the host hears of the shape.
.proc   paint_terrain
        jsr     check_terrain
        ora     #$80
        tay
        lda     #ALL_PIXELS
        always  bne note_patch
.endproc

; See machine.inc.
.proc   paint_patch
        jsr     check_paint
        fall_into note_patch
.endproc

; Tells the host of the pixels A in paint Y, and whether the picture was blank. Keeps X.
.proc   note_patch
        sta     patch+3
        sty     patch+4
        copy16  patch, patch_column
        .assert patch_top = patch_column + 1, lderror, "the two are copied together"
        lda     patch_end
        sta     patch+2
        lda     painted
        pha
        jsr     check_patch
        pla
        ldy     #ASK_PATCH
        jmp     ask_host
.endproc

; See machine.inc.
.proc   play_sound
        jsr     check_sound
        ldy     #ASK_SOUND
        jmp     ask_host
.endproc

; See machine.inc.
.proc   read_part
        ldy     #ASK_PART
        jmp     ask_host
.endproc

; See machine.inc.
.proc   write_part
        ldy     #ASK_WRITE_PART
        jmp     ask_host
.endproc

; See machine.inc.
.proc   write_save
        jsr     check_slot
        ldy     #ASK_WRITE
        jmp     ask_host
.endproc

; See machine.inc.
.proc   read_save
        jsr     check_slot
        ldy     #ASK_READ
        jmp     ask_host
.endproc
