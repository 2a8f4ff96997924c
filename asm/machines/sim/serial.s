; Sim's serial port: two buffers, which pipeline/machines/sim/serial.py fills and empties by the clock.

.include "machines/sim/sim.inc"
.include "core/serial.inc"

; What is asked of the port, in A
FIND_CARD       = 0             ; answers with 0 if there is one
OPEN_PORT       = 1
TAKE_SENT       = 2
LISTEN          = 3             ; for more in bytes_come, if any come within one listen

PORT_COUNT      = 2
BUFFER_SIZE     = 255

modem_open      = exchange_open
modem_send      = exchange_send
modem_receive   = exchange_receive

.segment "SCREEN_BSS"

bytes_sent:     .res BUFFER_SIZE
bytes_come:     .res BUFFER_SIZE

.segment "MACHINE"

sent_count:     .byte   0
come_count:     .byte   0
taken_count:    .byte   0

port_names:
        .byte   "port 1", 0, "port 2", 0

; See serial.inc.
.proc   find_card
        lda     #FIND_CARD
        jsr     ask_port
        cmp     #1
        rts
.endproc

; See serial.inc.
.proc   exchange_open
        lda     #OPEN_PORT
        fall_into ask_port
.endproc

; Out: A = the answer to A
; Destroys: Y
.proc   ask_port
        ldy     #ASK_SERIAL
        jmp     ask_host
.endproc

; See serial.inc.
.proc   exchange_send
        sty     kept_y+1
        ldy     sent_count
        sta     bytes_sent,y
        iny
        sty     sent_count
        lda     #0                      ; what had come is no longer to be had
        sta     come_count
        cpy     #BUFFER_SIZE
        bcc     kept_y
        lda     #TAKE_SENT
        jsr     ask_port
kept_y: ldy     #0
        rts
.endproc

; See serial.inc.
.proc   exchange_receive
        sty     kept_y+1
        ldy     taken_count
        cpy     come_count
        bcc     take
        lda     #LISTEN
        jsr     ask_port
        ldy     #0
        cpy     come_count
        bcs     kept_y
take:   lda     bytes_come,y
        inc     taken_count
kept_y: ldy     #0
        rts
.endproc
