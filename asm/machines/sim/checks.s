; What sim refuses: all that machine.inc does not promise of a real machine, and an `always` that was wrong.

.include "machines/sim/sim.inc"

.export branch_not_taken, fault_caller

; pipeline/machines/sim/emulator.py puts these into words.
BAD_BRANCH      = 0
BAD_CHARACTER   = 1
BAD_TEXT_PLACE  = 2
BAD_HEX_PLACE   = 3
BAD_LAYERS      = 4
BAD_SOUND       = 5
BAD_SLOT        = 6
BAD_PATCH       = 7

PITCH_BITS      = $3F

.segment "SCREEN_BSS"

fault_caller:   .res 2

.segment "MACHINE"

; The macro `always` calls this. Never returns.
.proc   branch_not_taken
        pla
        sta     fault_caller
        pla
        sta     fault_caller+1
        lda     #BAD_BRANCH
        fall_into fault
.endproc

; Tells the host of fault A. Never returns.
.proc   fault
        pha
        ldy     #ASK_FAULT
        jsr     ask_host
        pla
        jmp     fault
.endproc

; The fonts begin at the space. Keeps A and X.
.proc   check_character
        pha
        and     #<~INVERSE
        cmp     #' '
        pla
        bcs     :+
        lda     #BAD_CHARACTER
        jmp     fault
:       rts
.endproc

; Text belongs on the screen, and not on its picture.
; Destroys: A
.proc   check_text_place
        lda     text_column
        cmp     #TEXT_COLUMNS
        bcs     bad
        lda     text_row
        cmp     #TEXT_ROWS
        bcs     bad
        cmp     #PANEL_ROW
        bcs     done
        lda     map_mode
        bne     bad
done:   rts
bad:    lda     #BAD_TEXT_PLACE
        jmp     fault
.endproc

; A hex belongs in the view, while the picture is shown and has no patches.
; Destroys: A, X
.proc   check_hex
        lda     map_mode
        beq     bad
        lda     painted
        cmp     #HAS_PATCHES
        beq     bad
        lda     #HAS_HEXES
        sta     painted
        lda     hex_column
        cmp     #VIEW_COLUMNS
        bcs     bad
        lda     hex_row
        cmp     #VIEW_ROWS
        bcc     check_layers
bad:    lda     #BAD_HEX_PLACE
        jmp     fault
.endproc

; Layers are one solid shape, then overlays, and their end.
; Destroys: A, X
.proc   check_layers
        lda     hex_layers
        jsr     is_solid
        bne     bad
        ldx     #1
next:   lda     hex_layers,x
        cmp     #LAYERS_END
        beq     done
        cmp     #SHAPE_COUNT
        bcs     bad
        jsr     is_solid
        beq     bad
        inx
        cpx     #MAX_LAYERS
        bcc     next
bad:    lda     #BAD_LAYERS
        jmp     fault

is_solid:
        cmp     #SHAPE_TOWN
        beq     done
        cmp     #SHAPE_VOID
        beq     done
        and     #<-SHAPE_FIRST_COUNTER
        .assert SHAPE_TERRAIN = 0 && SHAPE_FIRST_COUNTER = 16, error, "this leaves 0 for a terrain alone"
done:   rts
.endproc

; A patch belongs on the picture, while that has no hexes.
; Destroys: A
.proc   check_patch
        lda     map_mode
        beq     bad
        lda     painted
        cmp     #HAS_HEXES
        beq     bad
        lda     #HAS_PATCHES
        sta     painted
        lda     patch_column
        cmp     #TEXT_COLUMNS
        bcs     bad
        lda     patch_top
        cmp     patch_end
        bcs     bad
        lda     patch_end
        cmp     #PICTURE_LINES + 1
        bcs     bad
        rts
bad:    lda     #BAD_PATCH
        jmp     fault
.endproc

; In: Y = a paint. Keeps the registers.
.proc   check_paint
        cpy     #PAINT_ACCENT
        beq     check_patch::bad
        cpy     #PAINTS
        bcs     check_patch::bad
        rts
.endproc

; In: A = a solid shape, which it keeps
.proc   check_terrain
        pha
        jsr     check_layers::is_solid
        bne     check_patch::bad
        pla
        rts
.endproc

; In: A and X as for play_sound, which it keeps. No ticks would be 256 on some machines.
.proc   check_sound
        pha
        and     #<~(SOUND_NOISE | PITCH_BITS)
        bne     bad
        txa
        beq     bad
        pla
        rts
bad:    lda     #BAD_SOUND
        jmp     fault
.endproc

; In: A = a slot, which it keeps
.proc   check_slot
        cmp     #AUTOSAVE_SLOT + 1
        bcs     bad
        cmp     #1
        bcc     bad
        rts
bad:    lda     #BAD_SLOT
        jmp     fault
.endproc
