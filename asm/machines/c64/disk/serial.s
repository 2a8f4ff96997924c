; The SwiftLink, or a Turbo232, at either of its addresses.
;
; It raises an NMI when DCD or DSR changes, which the game ignores as it does RESTORE.

.include "machines/c64/c64.inc"
.include "core/serial.inc"

FIRST_CARD      = $DE00         ; the other is a page higher
CRYSTAL_DOUBLED = 1
PORT_COUNT      = 2

acia_zp         = work_zp

.macro  reach_card
        lda     link_port
        ora     #>FIRST_CARD
        sta     acia+1
        lda     #<FIRST_CARD
        sta     acia
        bank    WITH_IO
.endmacro

.macro  leave_card
        dec     PORT
        .assert WITH_IO = ALL_RAM + 1, error, "the I/O is no longer one step away"
.endmacro

.include "machines/acia.inc"
        assert_within acia_zp, ACIA_ZP_SIZE, work_zp, WORK_ZP_SIZE
        assert_below_roms

.segment "LINK_MENU_OVERLAY"

port_names:
        .byte   "$DE00", 0, "$DF00", 0

; See serial.inc.
.proc   find_card
        reach_card
        test_card
        leave_card
        rts
.endproc
