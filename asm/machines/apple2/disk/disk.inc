; What sectors.s offers to slots.s and parts.s.

.include "machines/apple2/apple2.inc"

; The lower half of zero page is free while the game runs. Its first bytes are sectors.s's variables, of which
; these two say what to read or write.
track           = $00
sector          = $01           ; physical
sector_buffer   = $0B           ; two bytes: start_drive points them at `buffer`

buffer          = checkpoint    ; one sector

.global start_drive, stop_drive, read_sector, write_sector, write_part_sector
