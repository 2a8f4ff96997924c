; The sim machine: a 6502 with nothing but RAM, and a host: pipeline/machines/sim/emulator.py, or the web page.
;
; The processor stops at an opcode that is none. The host then looks at the memory and the registers, changes them,
; and lets it go on.

.include "core/core.inc"

; What ask_host asks, in Y.
ASK_KEY         = 0             ; for a key
ASK_WRITE       = 1             ; for the STORAGE result of saving to slot A
ASK_READ        = 2             ; the same for loading
ASK_SOUND       = 3             ; to note a sound of pitch A and duration X
ASK_STATE       = 4             ; to note the state block, as a turn ends
ASK_EVENTS      = 5             ; to empty the log, as it does whenever the processor stops
ASK_FAULT       = 6             ; to end the game for reason A, of checks.s
ASK_PATCH       = 7             ; to note `patch`; A is 0 for a picture's first
ASK_PART        = 8             ; to put the part at block A, or its first X blocks, at `target`
ASK_TICK        = 9             ; to show the screen for a sixtieth of a second, if ticks_wanted
ASK_WRITE_PART  = 10            ; for the STORAGE result of write_part
ASK_SERIAL      = 11            ; for A of the serial port, as serial.s lists it

HAS_HEXES       = 1
HAS_PATCHES     = 2

screen          = machine_zp
log_end         = machine_zp + 2        ; where the next event goes

.global ask_host, start_events, text_screen, view_layers
.global check_character, check_text_place, check_hex, check_sound, check_slot, map_mode
.global check_patch, check_paint, check_terrain, painted
