; What a machine with a serial port provides, for the link.
; The port is number link_port of the machine's, and runs at link_speed with eight bits and no parity.

SPEEDS          = 6             ; from 300 baud, each twice the last
LISTENS_A_SECOND = 16

.global link_port, link_speed   ; the core's

; In LINK_MENU_OVERLAY: the ports' number and `names`, and a routine that sets carry if link_port has no card.
.globalzp PORT_COUNT
.global port_names, find_card

; The driver is in both overlays that need it, under two names. The last two routines keep X and Y.
;   open     readies the port. A call that is up stays up.
;   send     waits until the last byte must have gone, and sends A. What arrives meanwhile is lost.
;   receive  gives a byte in A; or sets carry if none comes within one of the LISTENS_A_SECOND.
.global modem_open, modem_send, modem_receive
.global exchange_open, exchange_send, exchange_receive
