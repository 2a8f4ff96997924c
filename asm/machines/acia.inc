; The driver of a 6551, as in the Super Serial Card and the SwiftLink. See core/serial.inc for its routines.
;
; It polls, and enables no interrupt. It never looks at the flag for an empty transmitter, which a W65C51N always
; sets and any other withholds without CTS, but counts the time of each byte. A damaged byte is for the core to find.
;
; The file that includes this defines:
;   acia_zp          ACIA_ZP_SIZE bytes of zero page
;   CRYSTAL_DOUBLED  1 if the card runs at twice the data sheet's rates
;   reach_card       a macro that points `acia` at link_port's registers, and makes them visible. It may destroy A and Y.
;   leave_card       a macro that undoes this. It keeps A and the carry.

ACIA_DATA       = 0
ACIA_STATUS     = 1
ACIA_COMMAND    = 2
ACIA_CONTROL    = 3

RECEIVED        = $08           ; in the status
READY           = $0B           ; as the command: DTR and RTS on, no interrupts, no parity
EIGHT_BITS      = $10           ; in the control, with a rate: one stop bit, and the receiver at the same rate

FASTEST_CLOCK   = 1023000
POLL_CYCLES     = 16
POLL_ROUNDS     = FASTEST_CLOCK / LISTENS_A_SECOND / (256 * POLL_CYCLES) + 1

acia            = acia_zp       ; two bytes
acia_x          = acia_zp + 2
acia_y          = acia_zp + 3
acia_rounds     = acia_zp + 4
ACIA_ZP_SIZE    = 5

; Sets carry unless the control register keeps what is written to it, and leaves it as it was. The card must be
; in reach. Destroys A, X, Y.
.macro  test_card
        .local  tested
        ldy     #ACIA_CONTROL
        lda     (acia),y
        tax
        lda     #EIGHT_BITS | $05
        sta     (acia),y
        cmp     (acia),y
        bne     tested
        lda     #EIGHT_BITS | $0A
        sta     (acia),y
        cmp     (acia),y
tested: php
        txa
        sta     (acia),y
        plp
        clc
        beq     *+3
        sec
.endmacro

; The three routines, under these names.
.macro  acia_driver open, send, receive
        .local  rates, enter, leave, wait, poll, polled

; The data sheet's numbers for 150 baud and each double of it
rates:  .byte   5, 6, 7, 8, 10, 12, 14
        assert_length rates, SPEEDS + 1

open:   ldy     link_speed
        lda     rates + 1 - CRYSTAL_DOUBLED,y
        ora     #EIGHT_BITS
        pha
        jsr     enter
        pla
        ldy     #ACIA_CONTROL
        sta     (acia),y
        lda     #READY
        ldy     #ACIA_COMMAND
        sta     (acia),y
        jmp     leave

send:   pha
        lda     link_speed
        pha
        jsr     enter
        pla
        tax
        lda     #1 << SPEEDS
:       lsr
        dex
        bpl     :-
        tax
        ldy     #0
wait:   dey                             ; a round is twelve bits at 9600 baud, of which a byte takes ten
        bne     wait
        dex
        bne     wait
        .assert ACIA_DATA = 0, error, "Y is left at 0"
        pla
        sta     (acia),y
        jmp     leave

receive:
        jsr     enter
        lda     #POLL_ROUNDS
        sta     acia_rounds
        ldx     #0
        ldy     #ACIA_STATUS
        sec
poll:   lda     (acia),y
        and     #RECEIVED
        bne     polled
        nop
        dex
        bne     poll
        dec     acia_rounds
        bne     poll
        jmp     leave
polled: ldy     #ACIA_DATA
        lda     (acia),y
        clc
leave:  leave_card
        ldx     acia_x
        ldy     acia_y
        rts

enter:  stx     acia_x
        sty     acia_y
        reach_card
        rts
.endmacro

.segment "MODEM_OVERLAY"
        acia_driver modem_open, modem_send, modem_receive

.segment "EXCHANGE_OVERLAY"
        acia_driver exchange_open, exchange_send, exchange_receive
