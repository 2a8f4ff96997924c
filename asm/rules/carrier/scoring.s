; The score and the result (docs/carrier.md, Score and victory).

.include "rules/carrier/carrier.inc"

; The sources of points, as pipeline/games/carrier/words.py names them
.enum
SOURCE_CARRIERS
SOURCE_SHIPS
SOURCE_SENT_HOME
SOURCE_DAMAGE
SOURCE_AIRCRAFT
SOURCE_CARGO
SOURCE_HUNG_BACK
.endenum
.export SCORE_SOURCES: absolute = SOURCE_HUNG_BACK + 1

.segment "BSS"

verdict:        .res 1          ; the row of `victories` that holds, or VICTORIES_SLOTS

.segment "RULES"

source_names:
        names   "Enemy carriers sunk", "Other enemy ships sunk", "Enemy ships sent home", "Enemy ships damaged"
        names   "Enemy aircraft lost", "Cargo landed", "Enemy hung back (end)"

; worth = (displacement + 1) * ship_points / 4 + its cargo, + carrier_points for a carrier
; Out: A = the points for sinking ship X
; Destroys: Y, sum, number, operand
.proc   worth_of
        jsr     cargo_left
        cpx     #DECKS_SLOTS
        bcs     :+
        adc     settings_carrier_points
:       sta     sum
        jsr     size_of_ship
        tay
        iny
        lda     settings_ship_points
        asl                             ; four times, in sixteenths, is a quarter
        asl
        jsr     sixteenths
        plus    sum
        rts
.endproc

; Works out both scores afresh: cargo landed + aircraft destroyed + a share of each enemy ship's worth. The share, in
; thirty-seconds, is 32 if it is sunk, 16 if removed, and otherwise the status that it has lost. At the end it is at
; least 4 * its group's forfeit.
; Destroys: everything
.proc   tally_scores
WHOLE_WORTH = 32
earned_by = work                ; the source of a ship's points
        ; Each side begins with its cargo and its winnings for aircraft.
        ldx     #1
next_side:
        jsr     clear_score
        lda     winnings_high,x
        sta     number
        lda     winnings_top,x
        sta     number+1
        lda     winnings_low,x
        .repeat 2                       ; four times the sixty-fourths, less the lowest byte
        asl
        rol     number
        rol     number+1
        .endrepeat
        ldy     #SOURCE_AIRCRAFT
        jsr     add_score
        lda     landed_low,x
        sta     number
        lda     landed_high,x
        sta     number+1
        ldy     #SOURCE_CARGO
        jsr     add_score
        dex
        bpl     next_side

        ; Then each ship: A = its share, and Y = the source.
        ldx     #0
next:   ldy     ship_group,x
        cpy     #SUNK
        beq     sunk
        cpy     #NO_SHIP
        beq     skip
        jsr     first_status
        beq     skip                    ; it began as a wreck
        sta     sum
        cpy     #REMOVED
        beq     removed
        jsr     status_of
        eor     #$FF
        sec
        adc     sum                     ; a thirty-second for each point of damage
        sta     sum
        ; At the end, a group that has hung back pays its forfeit.
        lda     game_over
        beq     damaged
        cpy     #GROUPS
        bcs     damaged
        lda     group_flags,y
        beq     damaged                 ; it has not ARRIVED
        stx     ship
        tya
        tax
        jsr     forfeit_of
        ldx     ship
        asl                             ; eighths to thirty-seconds
        asl
        ldy     #SOURCE_HUNG_BACK
        cmp     sum
        beq     damaged
        bcs     lost                    ; it forfeits more than its damage gives
damaged:
        lda     sum
        beq     skip
        ldy     #SOURCE_DAMAGE
        ; worth * share / 32, to the nearest point,
lost:   sty     earned_by
        pha
        jsr     worth_of
        tay
        pla
        jsr     multiply
        lda     #WHOLE_WORTH / 2
        ldy     #0
        jsr     add_to_number
        lda     #WHOLE_WORTH
        jsr     divide_by_byte
        ; goes to the other side.
        stx     ship
        jsr     side_of_ship
        eor     #1
        tax
        ldy     earned_by
        jsr     add_score
        ldx     ship
skip:   inx
        cpx     #SHIPS
        bcc     next
        rts

removed:
        lda     #WHOLE_WORTH / 2
        ldy     #SOURCE_SENT_HOME
        always  bne lost
sunk:   lda     #WHOLE_WORTH
        ldy     #SOURCE_CARRIERS
        cpx     #DECKS_SLOTS
        bcc     lost
        ldy     #SOURCE_SHIPS
        always  bne lost
.endproc

; Counts the ships that are out of the battle.
; Out: by side, `ships_sunk`, `ships_removed` and `auxiliaries_out`
; Destroys: A, X, Y, sum
.proc   count_losses
        assert_within auxiliaries_out, 2, work, ::WORK_SIZE
        ldx     #5
        lda     #0
:       sta     work,x
        dex
        bpl     :-
next:   inx
        lda     ship_group,x
        eor     #SUNK                   ; 0 if sunk, 1 if removed
        cmp     #REMOVED - SUNK + 1
        bcs     skip
        asl
        sta     sum                     ; the offset of its pair of counts
        lda     ship_condition,x        ; one that began as a wreck is no loss
        beq     skip
        stx     ship
        jsr     side_of_ship
        pha
        ora     sum
        tax
        inc     ships_sunk,x
        pla
        tax
        ; An auxiliary is counted a second time, however it went.
        get     ship_classes_ship_type, y
        cmp     #SHIP_CLASSES_SHIP_TYPE_AUXILIARY
        bne     :+
        inc     auxiliaries_out,x
:       ldx     ship
skip:   cpx     #SHIPS - 1
        bcc     next
        rts
.endproc

; See rules.inc.
.proc   reckon_result
        jsr     tally_scores
        fall_into judge
.endproc

; Sets `winner` and victory_level by the first row of the table `victories` whose conditions hold.
; Destroys: everything
.proc   judge
row     = verdict
ahead   = best_score            ; the side that leads
        jsr     count_losses
        jsr     leading_side
        stx     ahead
        lda     #0
        sta     row
next:   ldy     row
        lda     victories_present,y
        beq     fails
        ; The row's winner must have lost no more auxiliaries than it allows,
        ldx     victories_winner,y
        lda     victories_auxiliaries_lost,y
        cmp     auxiliaries_out,x
        bcc     fails
        ; have put enough of the enemy's out,
        txa
        eor     #1
        tax
        lda     auxiliaries_out,x
        cmp     victories_auxiliaries_sunk,y
        bcc     fails
        ; have the points,
        ldx     victories_winner,y
        tya
        asl                             ; these two columns are words
        tay
        lda     score_low,x
        cmp     victories_points,y
        lda     score_high,x
        sbc     victories_points+1,y
        bcc     fails
        ; and, if a lead is asked, be that far ahead.
        lda     victories_lead,y
        ora     victories_lead+1,y
        beq     holds
        cpx     ahead
        bne     fails
        lda     number                  ; the lead, from leading_side
        cmp     victories_lead,y
        lda     number+1
        sbc     victories_lead+1,y
        bcs     holds
fails:  inc     row
        lda     row
        cmp     #VICTORIES_SLOTS
        bcc     next
        rts
holds:  stx     winner
        ldy     row
        ldx     victories_level,y
        inx                             ; level 0 is a draw
        stx     victory_level
        rts
.endproc

; See rules.inc, and call `judge` first. A side's next level is the last row that would better its result, of those
; that it can still meet and that no earlier row would overrule.
.proc   print_needs
level_now = best
row     = best_score
        jsr     count_losses
        lda     victory_level
        sta     level_now
        ldx     #0
next_side:
        ldy     verdict
        cpx     winner
        beq     earlier
        ; By taking the lead the loser would undo the verdict, and reach later rows, as far as they all ask for a lead.
later:  cpy     #VICTORIES_SLOTS
        bcs     earlier
        sty     row
        tya
        asl
        tay
        lda     victories_lead,y
        ora     victories_lead+1,y
        ldy     row
        cmp     #0
        beq     earlier
        iny
        always  bne later
earlier:
        dey
        jmi     passed
        lda     victories_present,y
        beq     earlier
        txa
        cmp     victories_winner,y
        bne     earlier
        lda     victories_auxiliaries_lost,y
        cmp     auxiliaries_out,x
        bcc     earlier
        lda     victories_level,y
        cpx     winner
        bne     found
        cmp     level_now               ; which counts from a draw
        bcc     earlier
found:  sty     row
        plus    #1
        sta     victory_level

        ; It lacks the more of what it lacks for the row's points, and for its lead.
        tya
        asl
        pha
        tay
        lda     victories_points,y
        sta     number
        lda     victories_points+1,y
        sta     number+1
        jsr     short_of_points
        copy16  total, number
        pla
        tay
        lda     victories_lead,y
        sta     number
        lda     victories_lead+1,y
        sta     number+1
        ora     number
        beq     lacks
        jsr     short_of_lead
        compare16 total, number
        bcs     lacks
        copy16  total, number
lacks:  txa
        jsr     print_side
        print   " ", CALL(print_level), ": ", WORD_AT(total), " more pts", NEW_LINE

        ; A second row has what it asks of auxiliaries.
        ldy     row
        txa
        eor     #1
        tax
        lda     victories_auxiliaries_sunk,y
        minus   {auxiliaries_out,x}
        bcc     :+
        beq     :+
        sta     sum
        print   " ", BYTE_AT(sum), " more aux. out;"
:       txa
        eor     #1
        tax
        lda     victories_auxiliaries_lost,y
        cmp     #SHIPS - DECKS_SLOTS
        bcs     :+                      ; no limit
        sta     sum
        print   " own aux. out: max ", BYTE_AT(sum)
:       lda     text_column
        beq     passed
        jsr     new_line
passed: inx
        cpx     #2
        jcc     next_side
        rts
.endproc
