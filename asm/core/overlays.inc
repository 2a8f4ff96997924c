; What a disk keeps until it is wanted: overlays, and the scenario's variations (docs/engine.md, Overlays).
; medium.inc, which the build generates, says whether this engine is ON_TAPE.

.include "medium.inc"

.import __CELLS_RUN__
overlay_area    = __CELLS_RUN__

; Which kind of part load_part is to read, in Y.
ENGINE_PART     = 0
VARIATION_PART  = ENVELOPE_SIZE - 4 ; after the other's stamp and block

.global load_overlay, load_part, call_overlay, variations_stamp, note_disk, storage_faults, print_long_help, how_to_play
.global choose_variations, take_up_variation, refuse_if_half_varied, variation_label, first_ground, call_reference
.global show_hall, tell_disk_fault
.global autosave, change_autosave, turn_resumed, host_autosaves

; A = the first block of the overlay in a segment
.macro  load_block_of segment
        .globalzp .ident(.concat("__", segment, "_BLOCK__"))
        lda     #.ident(.concat("__", segment, "_BLOCK__"))
.endmacro

; Reads the overlay in a segment, over the cells. Carry is set if that fails, and then A is a STORAGE result.
; Destroys A, X, Y, source, and what check_envelope does.
.macro  bring_in segment
        load_block_of segment
        jsr     load_overlay
.endmacro

; Begins pages that are seldom wanted. A disk keeps them in an overlay, and a tape in RAM.
.macro  reference_segment
  .if ::ON_TAPE
        .segment "REFERENCE"
  .else
        .segment "REFERENCE_OVERLAY"
  .endif
.endmacro

; Goes on to a routine there. If the disk cannot be read, the player is told, and carry is set. For use between commands.
.macro  open_reference routine
  .if ::ON_TAPE
        jmp     routine
  .else
        ldy     #<routine
        ldx     #>routine
        jmp     call_reference
  .endif
.endmacro
