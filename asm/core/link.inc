; Live play over a serial link (docs/link.md): what its files share. medium.inc says whether this engine HAS_LINK.
; It has four overlays, which go from one to the next by way of link.s.

.include "core/overlays.inc"
.include "core/serial.inc"

; ---- link.s

UNMET           = 3             ; in link_sides: both sides wait, until the other machine has been heard
HOST            = 0             ; in link_role
CALLER          = 1
NUMBER_MOST     = 30            ; characters to be dialled
FIRST_SPEED     = 3             ; 2400 baud

.global link_sides, link_side, link_role, link_by_modem, link_online, link_new_turn, link_number
.global link_item, pass_game, use_modem, use_line, leave_link
.global link_menu, prepare_passing, work_modem, exchange_games

; Why the other machine is refused
REFUSED         = $80
OTHER_SCENARIO  = REFUSED + 0
OTHER_RELEASE   = REFUSED + 1
OTHER_BATTLE    = REFUSED + 2
SAME_SIDE       = REFUSED + 3
SAME_ROLE       = REFUSED + 4

; ---- shell.s, setup.s and passwords.s

.global shell_stage, begin_new_battle, chosen_fortune
.globalzp IN_BATTLE

; Puts the cursor where a battle begins with it. Destroys A.
.macro  centre_cursor
        lda     scenario_columns
        lsr
        sta     cursor_x
        lda     scenario_rows
        lsr
        sta     cursor_y
.endmacro

; ---- What a rule set may provide, in PASSING_OVERLAY, in place of default_stage.s

; Out: A = how far the turn has got, below 255. It must be higher at each hand-over of a turn than at the last.
.global stage_of_turn

; ---- The greeting: the header of every frame, and then the player's line. It goes between overlays in the checkpoint.

LINK_VERSION    = 1
LINE_MOST       = TEXT_COLUMNS - 2
LINE_SIZE       = LINE_MOST + 1 ; with the 0 that ends it

.struct Header
        role            .byte
        rules           .byte
        rules_crc       .dword
        state_version   .byte
        link_version    .byte
        side            .byte   ; NOBODY without a game
        seed            .word
        moment          .word   ; stage_of_turn + 1, and the turn; 0 without a game, and $FFFF once it is over
        offer           .byte   ; not 0 if the game is for the other machine to take
        wanted          .byte   ; the next block of the other's game
        carried         .byte   ; the block that follows, or 0
.endstruct

HEADER_BYTES    = .sizeof(Header)
GREETING_BYTES  = HEADER_BYTES + LINE_SIZE

FRAME_END       = $7E
STATUS_ROW      = 9             ; and the next
THEIR_LINE_ROW  = 14
