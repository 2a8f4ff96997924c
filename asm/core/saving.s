; Saving and loading, as the player sees them. The machine moves the bytes.

.include "core/core.inc"
.include "core/envelope.inc"
.include "core/link.inc"

MESSAGE_ROW     = 10
HEADER_SIZE     = 6             ; after the envelope: the rule set, the state's version and the rules CRC

.segment "BSS"

slot:           .res 1
.if !ON_TAPE
turn_resumed:   .res 1          ; the turn in which the game was last resumed, as it is after each autosave
.endif

.segment "SHELL"

storage_faults:
.if ON_TAPE
        names   "", "", "", ""
.else
        names   "", "The disk is write-protected.", "The disk is full.", "The game's disk is not in the drive."
.endif
        names   "There is no saved game there.", "The disk or tape has failed."

; Destroys: everything
.proc   save_game
        jsr     heading
  .if ::ON_TAPE
        print   "Put a BLANK tape in the recorder, and", NEW_LINE, "set it to record.", NEW_LINE
        jsr     tape_ready
        bcs     left
  .else
        lda     #MENU_END
        jsr     choose_slot
        bcs     left
        jsr     begin_reading
        bcs     failed
  .endif
        jsr     write_slot
        bcc     told
        tax
        beq     left
failed: jsr     unsaved
told:   jsr     end_page
left:   lda     #0                      ; light the menu's first item
        sta     menu_index
        rts

; Tells of the STORAGE result A.
unsaved:
        jsr     heading
        print   NAME_IN(storage_faults), NEW_LINE, NEW_LINE, "The game is NOT saved. It is still in", NEW_LINE, "memory, and any earlier save is safe."
        rts

; Begins the page, with A as the value to be printed.
heading:
        pha
        page    "Save the game"
        pla
        sta     printed
        rts
.endproc

; Goes on with a saved game, if there is a sound one, and otherwise returns.
; Destroys: everything
.proc   load_game
        jsr     heading
  .if ::ON_TAPE
        print   "Put the saved game's tape in the", NEW_LINE, "recorder, rewind it, and set it to play."
        jsr     new_line
        jsr     tape_ready
        jcs     save_game::left
        jsr     begin_reading
  .else
        lda     #AUTOSAVE_ITEM_SIZE
        jsr     choose_slot
        jcs     save_game::left
        jsr     begin_reading
        bcs     unread
  .endif
        jsr     read_slot
        tax
        bne     unread
        jsr     check_save
        bcc     take
  .if !::ON_TAPE
        cmp     #FAULT_SCENARIO
        bne     refused
        jsr     take_up_variation
        bcc     take
        tax
        bne     unread
        lda     #FAULT_SCENARIO
  .endif
refused:
        jsr     heading
        print   "The saved game ", NAME_IN(fault_names), "."
        jmp     not_loaded
unread: jsr     heading
        print   NAME_IN(storage_faults)
not_loaded:
        print   NEW_LINE, NEW_LINE, "Nothing was loaded."
        jmp     save_game::told

take:   ldx     #<(game_state - preferences - 1)
:       lda     checkpoint + (preferences - saved_game),x
        sta     preferences,x
        dex
        bpl     :-
  .if ::HAS_LINK
        inx
        stx     link_sides              ; it may be any game
  .endif
        copy16  cursor_x, saved_cursor
        jmp     resume_from_checkpoint

; Begins the page, with A as the value to be printed.
heading:
        pha
        page    "Load a saved game"
        pla
        sta     printed
        rts
.endproc

.if ON_TAPE

; Out: carry set if the player backed out
; Destroys: A, X, Y
.proc   tape_ready
        print   NEW_LINE, "Ready?", NEW_LINE
        ldy     #YES
        jmp     confirm
.endproc

.else

; In:  A = AUTOSAVE_ITEM_SIZE to offer the autosave too, or else MENU_END
; Out: carry set if the player backed out; otherwise `slot`
; Destroys: A, X, Y
.proc   choose_slot
        sta     last
        load_ax slots
        ldy     #0
        jsr     choose
        sta     slot
        rts
slots:  menu    1
        .repeat ::AUTOSAVE_SLOT - 1, index
        item    '1' + index, 1 + index, "Slot ", '1' + index
        .endrepeat
last:   item    '0' + AUTOSAVE_SLOT, AUTOSAVE_SLOT, "Autosave"
::AUTOSAVE_ITEM_SIZE = <(* - last)
        end_menu
.endproc

.ifdef CHECKED
host_autosaves: .byte   0       ; not 0 in the web page, which obeys autosave_on by itself
.endif

; Call this when a person's orders are due. If they are the turn's first, it saves the game and resumes it as a load
; would, so that two people meet the blank screen and its password. Otherwise it returns.
; Destroys: A
.proc   autosave
  .ifdef ::CHECKED
        lda     host_autosaves
        bne     done
  .endif
        lda     turn
        cmp     turn_resumed
        beq     done
        lda     autosave_on
        beq     done
        jsr     save_game::heading
        jsr     begin_reading
        bcs     failed
        jsr     write_autosave
failed: dec     autosave_on
        jsr     save_game::unsaved
        print   ROW(7), "Autosave is off."
        jsr     end_page
        jmp     resume_game
done:   rts
.endproc

; Destroys: A
.proc   change_autosave
        lda     autosave_on
        eor     #1
        sta     autosave_on
        rts
.endproc

.endif

; Says so, and on a disk reads the rest of this file, with the machine's own routines. The cells are then lost,
; until the battle is resumed.
; Out and destroys: on a disk, as load_overlay
.proc   begin_reading
        print   ROW(MESSAGE_ROW), "Reading..."
  .if !::ON_TAPE
        bring_in "SAVING_OVERLAY"
  .endif
        rts
.endproc

.if !ON_TAPE
.segment "SAVING_OVERLAY"
.endif

; The start of a sound saved game, up to its checksum.
envelope:
        .dword  SAVED_GAME_MAGIC
        .byte   SAVED_GAME_FORMAT
        .word   save_size
        assert_length envelope, ENVELOPE_SUMS

; Writes the game to `slot`, or the tape, and says so.
; Out: carry set if it is not saved, and then A = a STORAGE result: STORAGE_OK if the player kept the slot's game
; Destroys: everything
.proc   write_slot
  .if !::ON_TAPE
        jsr     read_slot
        cmp     #STORAGE_OK
        bne     write
ask:    print   ROW(MESSAGE_ROW), "That slot holds a game. Replace it?", NEW_LINE
        ldy     #NO
        jsr     confirm
        lda     #STORAGE_OK
        bcs     done
  .endif
write:  jsr     seal
        print   ROW(MESSAGE_ROW), "Saving...", NEW_LINE, NEW_LINE
        lda     #0
        sta     checkpoint_sound
        lda     slot
        jsr     write_save
        cmp     #STORAGE_OK + 1
        bcs     done
        jsr     save_game::heading
        print   "The game is saved."
        clc
done:   rts
.endproc

.if !ON_TAPE

; Writes the autosave, and resumes the game. Unasked, it replaces only this battle, at this turn or an earlier one.
; It returns only if the game is not saved, with A as from write_slot.
; Destroys: everything
.proc   write_autosave
        lda     #AUTOSAVE_SLOT
        sta     slot
        jsr     read_slot
        cmp     #STORAGE_OK
        bne     write
        jsr     compare_header
        bne     ask
        .repeat 2, index
        lda     game_seed + index
        cmp     checkpoint + (game_seed - saved_game) + index
        bne     ask
        .endrepeat
        lda     turn
        cmp     checkpoint + (turn - saved_game)
        bcc     ask
write:  jsr     write_slot::write
        jmp     done
ask:    print   ROW(MESSAGE_ROW - 3), "The autosave is of another battle, or", NEW_LINE, "of a later turn of this one."
        jsr     write_slot::ask
done:   jcc     resume_game
        rts
.endproc

.endif

; Reads `slot`, or the tape, into the checkpoint. Whoever goes back to the autosave wants it to go on.
; Out: A = a STORAGE result
; Destroys: X, Y
.proc   read_slot
        lda     #0
        sta     checkpoint_sound
        lda     slot
  .if ::ON_TAPE
        jmp     read_save
  .else
        jsr     read_save
        cmp     #STORAGE_OK
        bne     done
        ldx     slot
        cpx     #AUTOSAVE_SLOT
        bne     done
        ldx     #1
        stx     autosave_on
done:   rts
  .endif
.endproc

; Completes the header of the game in progress.
; Destroys: A, X, Y, and what sum_block does
.proc   seal
        copy16  saved_cursor, cursor_x
        ldx     #ENVELOPE_SUMS - 1
:       lda     envelope,x
        sta     saved_game,x
        dex
        bpl     :-
        jsr     fill_header
        set16   source, saved_game
        jsr     sum_block
        copy16  saved_game + ENVELOPE_SUMS, number
        rts
.endproc

; Writes whose game this is after the envelope of the game in progress.
; Destroys: A, X
.proc   fill_header
        lda     #RULES_NUMBER
        sta     save_rules
        lda     #STATE_VERSION
        sta     save_state_version
        ldx     #3
:       lda     scenario_rules_crc,x
        sta     save_rules_crc,x
        dex
        bpl     :-
        rts
.endproc

; Out: carry set if this engine cannot go on with the game in the checkpoint, and then A = a FAULT number
; Destroys: X, Y, and what check_envelope does
.proc   check_save
        set16   source, checkpoint
        set16   count, save_size
        load_ax envelope
        jsr     check_envelope
        bcc     :+
        cmp     #FAULT_DAMAGED          ; another game's save may be too long to have been read whole
        bne     faulty
        always  beq damaged

:       jsr     compare_header
        beq     :+
        cmp     #FAULT_SCENARIO         ; that is said last: it must be all that is wrong with a variation's game
        bne     faulty
:       lda     #FAULT_DAMAGED
        ldx     checkpoint + ENVELOPE_LENGTH
        cpx     #<save_size
        bne     faulty
        ldx     checkpoint + ENVELOPE_LENGTH + 1
        cpx     #>save_size
        bne     faulty
        jsr     compare_header
        bne     faulty
        clc
        rts

damaged:
        lda     checkpoint + ENVELOPE_SIZE
        cmp     #RULES_NUMBER
        beq     :+
        lda     #FAULT_RULES
        always  bne faulty
:       lda     #FAULT_DAMAGED
faulty: sec
        rts
.endproc

; Out: the Z flag clear if the header in the checkpoint is not this game's, and then A = a FAULT number
; Destroys: X
.proc   compare_header
        jsr     fill_header
        ldx     #0
next:   lda     checkpoint + ENVELOPE_SIZE,x
        cmp     save_rules,x
        bne     differs
        inx
        cpx     #HEADER_SIZE
        bne     next
        rts
differs:
        lda     header_faults,x
        rts
header_faults:
        .byte   FAULT_RULES, FAULT_VERSION, FAULT_SCENARIO, FAULT_SCENARIO, FAULT_SCENARIO, FAULT_SCENARIO
.endproc
