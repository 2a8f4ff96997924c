; The one interface between the core and a machine. Only asm/machines/ touches hardware.
;
; Unless a header says otherwise, a routine may destroy A, X, Y and the machine's own zero page, and nothing
; else. A machine's code and constants go in the segment MACHINE, and its variables in BSS, which the loader
; does not clear; its memory.toml may give it more segments.

.include "core/zeropage.inc"

; ---- The screen
; 24 rows of 40 characters. In map mode the first 19 rows are a picture, 40 bytes by 152 lines, and the last
; five are the panel. In text mode all 24 are text.

TEXT_COLUMNS    = 40
TEXT_ROWS       = 24
PANEL_ROW       = 19
PICTURE_LINES   = PANEL_ROW * 8
INVERSE         = $80           ; added to a character, which is ASCII from $20 to $7F

; A hex is 4 bytes by 20 lines. Its two middle bytes are its own. Each outer byte, a wing, is shared with a
; neighbour, so columns are 3 bytes apart. The hex at (column, row) of the view has its left byte at
; 3 * column, and its top line at VIEW_TOP + 20 * row, or 10 lower in an odd column.
VIEW_COLUMNS    = 13
VIEW_ROWS       = 7
VIEW_TOP        = 1
HEX_BYTES       = 4
HEX_PITCH       = 3
HEX_LINES       = 20
HEX_SIZE        = HEX_BYTES * HEX_LINES

; Lines 3 to 16 of the middle bytes are the centre. With VIEW_TOP odd, no 4-by-8 colour cell touches two
; centres, so each centre has an accent colour to itself on the C64 and the Atari.
CENTRE_TOP      = 3
CENTRE_LINES    = 14

; How many pixels of a wing, counted from the middle of the hex, are the hex's own on lines 0 to 9. Lines 10
; to 19 mirror them. On the Apple the hex also owns a wing's palette bit where it has most of the pixels.
.define WING_OF_FOUR    0, 0, 1, 1, 2, 2, 3, 3, 4, 4
.define WING_OF_SEVEN   0, 1, 2, 2, 3, 4, 5, 5, 6, 7

; The overview is painted in patches. A patch is a byte of the picture, counted as four pixels, from the line
; patch_top to that before patch_end, which is lower.
patch_column    = hex_column
patch_top       = hex_row
patch_end       = count
ALL_PIXELS      = $FF           ; four bits for even lines and four for odd ones; the highest is leftmost

PAINT_GROUND    = 0             ; comes before any other paint in its column
PAINT_WATER     = 1
PAINT_INK       = 2             ; whatever stands out on the ground
PAINT_ACCENT    = 3             ; that of hex_accent, for paint_terrain alone
PAINT_HILL      = 4
PAINT_BACKING   = 5             ; plus a side: what that side's colour stands out on
PAINT_BLACK     = PAINT_BACKING
PAINT_SIDE      = 7             ; plus a side
PAINT_POINTER   = 9             ; changes each pixel to another colour, and back when it is painted again
PAINTS          = 10

; ---- Keys
; Letters are capitals. Digits, space and punctuation are ASCII.

KEY_NONE        = $00
KEY_UP          = $01           ; arrows, where the machine has them, and the joystick
KEY_DOWN        = $02
KEY_LEFT        = $03
KEY_RIGHT       = $04
KEY_UP_LEFT     = $05           ; the joystick's diagonals
KEY_UP_RIGHT    = $06
KEY_DOWN_LEFT   = $07
KEY_DOWN_RIGHT  = $08
KEY_RETURN      = $0D           ; also the fire button
KEY_ESCAPE      = $1B           ; on the C64, RUN/STOP and the left-arrow key
KEY_DELETE      = $7F

; ---- Results of write_save and read_save

STORAGE_OK          = 0
STORAGE_PROTECTED   = 1
STORAGE_FULL        = 2
STORAGE_NO_DISK     = 3         ; no disk, no drive, or a disk that is not this game's
STORAGE_EMPTY       = 4         ; the slot holds no game
STORAGE_FAILED      = 5         ; unreadable, unlike what was written, or broken off by the player

AUTOSAVE_SLOT       = 5         ; a disk's last

; ---- What a machine provides

; Where the loader jumps. Sets up all the hardware, shows the title picture in map mode over a blank panel,
; and jumps to start_game. After RESET it does the same, without the picture, and jumps to restart_game.
.global machine_start

; Returns in A, and in the Z flag, the key that was pressed, or KEY_NONE. Never waits. A held joystick
; repeats like a held key.
.global read_key

; Waits about a sixtieth of a second. Keeps X and Y.
.global wait_tick

; Changes to text mode, and blanks it.
.global show_text

; Changes to map mode, and blanks the picture and the panel.
.global show_map

; Draws character A at text_column, text_row, and leaves both as they are. In map mode that must be on the panel.
; Keeps X and Y.
.global draw_character

; Blanks row text_row from text_column to its end, in inverse if text_style is INVERSE. text_column is
; below TEXT_COLUMNS, and stays as it is.
.global blank_row

; Draws the shapes in hex_layers at hex_column, hex_row of the view, by way of compose_hex.
.global draw_hex

; Gives the pixels A of a patch the paint Y. Keeps X. Patches and hexes are not mixed: show_map comes between.
; Where colours cannot lie together, a machine may leave terrain out, but not a side's colour.
.global paint_patch

; Returns with carry set if a shape table is damaged, by way of check_shapes.
.global check_art

; Sounds for X sixtieths of a second, and returns after that. X is not 0. A is the pitch: bits 0-5 run from
; 0 (about 110 Hz) to 63 (about 1,800 Hz), and SOUND_NOISE asks for noise in place of a tone.
SOUND_NOISE     = $80
.global play_sound

; Writes the save_size bytes at saved_game to slot A, counted from 1. A disk reads them back, and keeps the
; slot's earlier game unless the new one is sound. May use the buffer checkpoint, but writes nowhere else
; outside its own variables. Returns a STORAGE result in A. The screen is in text mode, before and after.
.global write_save

; Reads slot A, or the next game on a tape, into checkpoint: never more than save_size bytes, whatever the
; medium holds. The core checks them. Returns a STORAGE result in A. The screen is as for write_save.
.global read_save

; On a disk, those two go in the segment SAVING_OVERLAY, which the core reads first.

; A disk only. Reads the part that begins at block A to `target`: at most X blocks, and 256 bytes for each. It stops
; at the first fault, and tells of none: the core checks the part. It may destroy `target`, but leaves the
; checkpoint alone. The screen is as for write_save.
.global read_part

; A disk only, in HALL_OVERLAY. Writes the first HALL_SIZE bytes of checkpoint as the part at block A, which is 0 or 1.
; The core reads it back. It keeps those bytes, but may use the others of the first WRITE_PART_ROOM.
; Returns a STORAGE result in A. The screen is as for write_save.
WRITE_PART_ROOM = 896
.global write_part

; ---- What a machine may provide, in place of checkpoint.s, path_entries.s and swatches.s

; Paints a patch with the swatch of the solid shape A. Keeps X.
.global paint_terrain

; The first is called when the checkpoint has been filled, and before it is trusted. A machine that lends out a
; part of it keeps that elsewhere. The second puts that back, after RESET.
.global shelter_checkpoint, recover_checkpoint

; 256 bytes each for the queue of paths.s. No search outlasts shelter_checkpoint, write_save or read_save.
.global entry_x, entry_y

; ---- What the core provides

.global start_game              ; both reset the stack, and never return
.global restart_game

; Lays the shapes in hex_layers over one another. Returns hex_source pointing at HEX_SIZE bytes, 20 for each
; byte column from the left, with 0 in all bits that the hex does not own, and hex_accent the centre's
; colour: a C64 colour number, or on the Atari $00 for COLPF2 and $80 for COLPF3. Bits 4 to 6 are no part of it.
.global compose_hex, find_shape
.global hex_layers              ; shape numbers, from the bottom up, ended by LAYERS_END
LAYERS_END      = $FF
MAX_LAYERS      = 32

; Checks the shape table at art_data. Returns with carry set if it is damaged.
.global check_shapes

.global scenario_data           ; where the loader puts the packed scenario
.global art_data                ; and the shape table; the Apple has a second at this address in its other bank
.global disk_envelope           ; the scenario's as it was loaded, by which a disk is known again
.global saved_game              ; the game in progress
.global checkpoint              ; a buffer of save_size bytes, and CHECKPOINT_SLACK more for a medium's padding
.global save_size               ; a constant, of at most SAVE_CAPACITY
CHECKPOINT_SLACK = 4
LEAST_CHECKPOINT = 1024         ; it is never shorter than this, so that a medium can count on the room
