; Reading the pages that a disk keeps until they are wanted: see reference_segment in overlays.inc.

.include "core/core.inc"
.include "core/overlays.inc"

.if !ON_TAPE

.segment "SHELL"

; In:  Y (low) and X (high) = a routine of REFERENCE_OVERLAY
; Out: carry as the routine leaves it; or set, once the player has been told why it cannot be read
; Destroys: everything
.proc   call_reference
        load_block_of "REFERENCE_OVERLAY"
        jsr     call_overlay
        tax
        beq     done
        pha
        page    "This page is on the disk"
        pla
        sta     printed
        print   NAME_IN(storage_faults)
        jsr     end_page
        sec
done:   rts
.endproc

.endif
