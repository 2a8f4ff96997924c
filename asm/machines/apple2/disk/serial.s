; The Super Serial Card, in any slot. Its firmware is not used, so its switches for the rate and format do not matter.

.include "machines/apple2/apple2.inc"
.include "core/serial.inc"

CARD_REGISTERS  = $C088         ; slot n's are 16 n higher
CRYSTAL_DOUBLED = 0
PORT_COUNT      = 7

acia_zp         = local_zp

; A = the slot of link_port. The first is slot 2, where a modem's card usually is.
.macro  load_slot
        lda     link_port
        cmp     #PORT_COUNT - 1
        bcc     *+4
        lda     #<-2                    ; with the carry, slot 1
        adc     #2
.endmacro

.macro  reach_card
        load_slot
        .repeat 4
        asl
        .endrepeat
        adc     #<CARD_REGISTERS
        sta     acia
        lda     #>CARD_REGISTERS
        sta     acia+1
.endmacro

.macro  leave_card
.endmacro

.include "machines/acia.inc"
        assert_within acia_zp, ACIA_ZP_SIZE, local_zp, LOCAL_ZP_SIZE

.segment "LINK_MENU_OVERLAY"

port_names:
        .repeat PORT_COUNT, port
        .byte   "slot ", '1' + (port + 1) .mod PORT_COUNT, 0
        .endrepeat

; Where a card's firmware says that it follows Pascal 1.1's protocol, and is a Super Serial Card.
signature_places:
        .byte   $05, $07, $0B, $0C
SIGNATURE_SIZE  = * - signature_places
signature:
        .byte   $38, $18, $01, $31

; See serial.inc. The same addresses of another card might start a drive, so the firmware is looked at first.
.proc find_card
        load_slot
        ora     #>SLOT_ROMS
        sta     acia+1
        lda     #0
        sta     acia
        ldx     #SIGNATURE_SIZE - 1
:       ldy     signature_places,x
        lda     (acia),y
        cmp     signature,x
        bne     absent
        dex
        bpl     :-
        reach_card
        test_card
        rts
absent: sec
        rts
.endproc
