; The forecasts of a shot and of a close combat, by the rules' own arithmetic (docs/squad.md, Forecasts).

.include "rules/squad/picking.inc"

PARTS           = 128           ; of a man, in which losses are summed

.segment "BSS"

; Sums over the squads in hand, each of two bytes
sums:
POWER           = 0
AIMED_HITS      = 2
AREA_HITS       = 4
SUMS_SIZE       = 6
                .res SUMS_SIZE

.segment "SCREENS"

; Prints what the squads in hand would do to `foe` under the cursor, or with NO_UNIT to their friends there, or to
; a full squad that stands unseen there; or else why they cannot fire.
; Destroys: everything but `unit`
.proc   forecast_fire
        ldx     #SUMS_SIZE - 1
        lda     #0
:       sta     sums,x
        dex
        bpl     :-
        load_ax add_shot
        jsr     for_each_in_hand
        lda     sums+POWER
        ora     sums+POWER+1
        beq     no_shot
        print   "Fire "
        ldx     #POWER
        lda     #UNCHANGED
        jsr     print_sum
        print   ": "
        bit     foe
        bmi     :+
        ldx     #AIMED_HITS
        jsr     print_men
        print   " men, "
:       ldx     #AREA_HITS
        jsr     print_men
        jsr     friends_exposed
        beq     :+
        print   " of YOUR OWN MEN"
        rts
:       print   " by area"
        rts

no_shot:
        jsr     cursor_to_hex
        jsr     print_sight
        bcs     done
        print   ", no shot"
done:   rts

add_shot:
        jsr     cursor_to_hex
        bit     foe
        bpl     seen
        jsr     aim
        bne     done
        jsr     add_power
        jmp     area
seen:   jsr     aim
        bne     done
        jsr     add_power
        ldy     #AIMED_HITS
        jsr     add_hits
        jsr     power_on_foe
area:   lda     factors_area_fire
        jsr     modify
        ldy     #AREA_HITS
        ;   men hit = each man's chance * the men exposed
add_hits:
        sty     which+1
        jsr     chance_to_hit
        jsr     friends_exposed
        bne     exposed
        lda     #$FF
        ldx     foe
        bmi     :+
        lda     unit_men,x
:       jsr     men_exposed
        tya
exposed:
        ldy     #256 * UNCHANGED / PARTS
        jsr     scale
which:  ldx     #0
        ; Adds `number` to sum X, which stops at its largest.
add:    lda     sums,x
        ldy     sums+1,x
        jsr     add_to_number
        lda     number
        sta     sums,x
        lda     number+1
        sta     sums+1,x
        rts

        ; Adds the fire, and leaves it in `number`.
add_power:
        jsr     power
        ldx     #POWER
        jsr     add
power:  bit     foe
        jpl     power_on_foe
        copy16  number, fire_power
        rts

print_men:
        lda     #PARTS
        ; Prints sum X, which has A parts to a whole, in hundredths.
print_sum:
        pha
        ldy     sums,x
        sty     number
        ldy     sums+1,x
        sty     number+1
        jsr     divide_by_byte
        tax
        print   WORD_AT(number), "."
        txa
        ldy     #100
        jsr     multiply
        pla
        jsr     divide_by_byte
        lda     number
        jmp     print_two_digits
.endproc

; Out: A and the Z flag = how many of the player's own men area fire could hit under the cursor, up to 255
; Destroys: X, Y, hex_x, hex_y, scratch
.proc   friends_exposed
        jsr     cursor_to_hex
        lda     #0
        sta     scratch
        ldx     actor
next:   jsr     is_here
        bne     passed
        lda     unit_men,x
        jsr     men_exposed
        tya
        clc
        adc     scratch
        jsr     at_most_byte
        sta     scratch
passed: next_of_side next
        lda     scratch
        rts
.endproc

; Fills a row with the sides' worth, if the squads in hand can advance onto an enemy under the cursor. Enemies next to
; a squad are always spotted, and count as steady, since their morale is secret.
; Out: carry set if there would be no close combat
; Destroys: A, X, Y, cell, number, operand, scratch
.proc   forecast_melee
        jsr     is_advance
        bne     none
        jsr     find_cell
        and     #MARKED
        beq     none
        jsr     enemy_here
        beq     :+
none:   sec
        rts
:       jsr     forget_worth
        load_ax add_worth
        jsr     for_each_in_hand
        ldx     #UNITS - 1
next:   jsr     is_here
        bne     passed
        lda     unit_flags,x
        pha
        jsr     spotted_enemy
        beq     :+
        sta     unit_flags,x            ; SPOTTED and no more, for a moment
:       jsr     add_worth
        pla
        sta     unit_flags,x
passed: dex
        bpl     next
        print   "Close combat: "
        ldx     actor
        jsr     print_worth
        print   " against "
        txa
        eor     #1
        tax
        jsr     print_worth
        jsr     new_line
        clc
        rts

print_worth:
        lda     worth_low,x
        sta     number
        lda     worth_high,x
        sta     number+1
        print   WORD_AT(number)
        rts
.endproc
