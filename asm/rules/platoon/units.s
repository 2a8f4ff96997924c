; The units: what each is, who stands where, and their end.

.include "rules/platoon/platoon.inc"

.zeropage

units_used:     .res 1          ; one more than the last slot that holds a unit
listed_count:   .res 1
last_moved:     .res 1          ; the unit whose move may be undone, or NONE

.segment "BSS"

unit_side:      .res UNITS
unit_traits:    .res UNITS
listed:         .res UNITS      ; units, for whichever routine is making a list
ranges:         .res UNITS      ; and a byte to go with each

.segment "RULES"

ARMOUR  = VEHICLE | HARD

class_traits:
        .byte   ON_FOOT | LIGHT                 ; infantry
        .byte   ON_FOOT | LIGHT                 ; engineers
        .byte   ON_FOOT | LIGHT                 ; machine guns
        .byte   INDIRECT | LIGHT                ; mortar
        .byte   LIGHT                           ; light gun
        .byte   0                               ; heavy gun
        .byte   ANTI_AIR                        ; anti-aircraft gun
        .byte   INDIRECT                        ; artillery
        .byte   VEHICLE | CARRIER | LIGHT       ; wagon
        .byte   VEHICLE | CARRIER               ; truck
        .byte   ARMOUR | CARRIER                ; halftrack
        .byte   VEHICLE                         ; jeep
        .byte   ARMOUR                          ; armoured car
        .byte   ARMOUR | TAKES_RIDERS           ; tank
        .byte   ARMOUR | TAKES_RIDERS           ; heavy tank
        .byte   ARMOUR | TAKES_RIDERS           ; assault gun
        .byte   ARMOUR | INDIRECT               ; mobile artillery
        .byte   ARMOUR | ANTI_AIR               ; mobile anti-aircraft
        assert_length class_traits, COUNTER_UNKNOWN

; See rules.inc.
.proc   prepare_scenario
        ldx     #0
        stx     stepping
        stx     units_used
        stx     announced
        stx     lit_company
        stx     whole_stack
        ; Note each unit's side and traits, from its company and its type's class.
next:   lda     #0
        sta     unit_traits,x
        sta     unit_side,x
        cpx     #FIRST_PLANE
        bcs     passed
        lda     units_present,x
        beq     passed
        ldy     units_company,x
        lda     company_side,y
        sta     unit_side,x
        ldy     units_type,x
        lda     type_class,y
        tay
        lda     class_traits,y
        sta     unit_traits,x
        stx     units_used
passed: inx
        cpx     #UNITS
        bcc     next
        inc     units_used
        rts
.endproc

; Sets flags A of unit X. The set_flags macro calls this.
; Destroys: A
.proc   add_flags
        ora     unit_flags,x
        sta     unit_flags,x
        rts
.endproc

; Out: the Z flag set if the hex of unit X is hex_x, hex_y
; Destroys: A
.proc   is_at_hex
        lda     unit_x,x
        cmp     hex_x
        bne     :+
        lda     unit_y,x
        cmp     hex_y
:       rts
.endproc

; These two go through the units that stand in hex_x, hex_y, from the last to the first.
; Out: the N flag set if there are no more; otherwise X
; Destroys: A, Y
.proc   first_here
        ldx     units_used
        fall_into next_here
.endproc

.proc   next_here
        lda     hex_x
next:   dex
        bmi     done
        cmp     unit_x,x
        bne     next
        ldy     unit_y,x
        cpy     hex_y
        bne     next
        ldy     unit_status,x
        bpl     next                    ; not ON_MAP
        txa
done:   rts
.endproc

; Makes `foe` the next unit below itself that stands at aim_x, aim_y. Begin with aim_at_foe.
; Out: the N flag set if there is none; X = foe; hex_x, hex_y = the aim
; Destroys: A, Y
.proc   aim_at_foe
        lda     units_used
        sta     foe
        fall_into next_at_aim
.endproc

.proc   next_at_aim
        jsr     aim_to_hex
        ldx     foe
        jsr     next_here
        stx     foe
        rts
.endproc

; Counts what fills hex_x, hex_y, as it truly is.
; In:  A = the side that would enter it
; Out: crowding = its units; A = those and its wrecks; carry set if it is full, or holds an enemy, and then
;      X = that enemy or NONE
; Destroys: X, Y, cell
.proc   count_here
        sta     entering+1
        lda     #0
        sta     crowding
        jsr     first_here
next:   bmi     counted
        lda     unit_side,x
entering:
        eor     #0
        lsr
        bcs     done                    ; an enemy
        inc     crowding
        jsr     next_here
        jmp     next
        ; Wrecks take places too.
counted:
        jsr     find_cell
        and     #WRECKS
        clc
        adc     crowding
        cmp     #STACK
done:   rts
.endproc

; Destroys: A
.proc   aim_to_hex
        copy16  hex_x, aim_x
        rts
.endproc

; Destroys: A
.proc   hex_to_aim
        copy16  aim_x, hex_x
        rts
.endproc

; Out: the Z flag clear if unit X can call down indirect fire: all can but trucks, wagons and unarmed halftracks
; Destroys: A, Y
.proc   is_spotter
        ; Any unit that is not a carrier can. Of carriers, only an armoured one with a weapon.
        test_traits CARRIER
        eor     #CARRIER
        bne     done
        test_traits HARD
        beq     done
        ldy     units_type,x
        lda     type_soft,y
        ora     type_hard,y
done:   rts
.endproc

; A rider is the passenger of a tank or an assault gun, and so in the open.
; Out: the N flag set if unit X has none; otherwise Y = its rider
; Destroys: A
.proc   rider_of
        test_traits TAKES_RIDERS
        beq     :+
        lda     unit_cargo,x
:       tay
        dey                             ; unit_cargo counts from 1
        rts
.endproc

; Empties the carrier of unit X, if it has one.
; Destroys: A, Y
.proc   empty_carrier
        inx                             ; unit_cargo counts from 1
        ldy     units_used
next:   txa
        eor     unit_cargo-1,y
        bne     :+
        sta     unit_cargo-1,y
:       dey
        bne     next
        dex
        rts
.endproc

; Stands `walker` on hex_x, hex_y, takes any objective there for its side, and shows the step.
; Destroys: A, X, Y, other_x, other_y, the place, and all of the core's but the hex and the search
.proc   put_unit
        ldx     walker
        jsr     unit_to_other
        lda     hex_x
        sta     unit_x,x
        lda     hex_y
        sta     unit_y,x
        ; Everyone must be asked afresh whether they see it.
        lda     units_used
        sta     observers,x
        event   EVENT_MOVE
        ; An objective falls to whoever enters it.
        jsr     objective_here
        bmi     :+
        ldy     walker
        lda     unit_side,y
        sta     objective_holder,x
        jsr     total_scores
:       jmp     show_step
.endproc

; Takes unit X out of the battle, with its passenger. Armour leaves a wreck.
; Destroys: A, Y, hex_x, hex_y, the place, number, scratch
.proc   eliminate
        txa
        pha
        lda     #NEWS_DESTROYED
        jsr     tell_harm
        lda     #0
        sta     unit_flags,x
        sta     unit_mp,x
        lda     #DEAD
        sta     unit_status,x
        cpx     #FIRST_PLANE            ; an aircraft leaves nothing, and scores nothing
        bcc     grounded
        event   EVENT_SHOT_DOWN
        jmp     gone
        ; Its passenger dies with it, in the same hex.
grounded:
        jsr     empty_carrier
        ldy     unit_cargo,x
        beq     :+
        dey
        lda     unit_x,x
        sta     unit_x,y
        lda     unit_y,x
        sta     unit_y,y
        tya
        tax
        jsr     eliminate
        pla
        pha
        tax

        ; Armour leaves a wreck, unless the hex has MOST_WRECKS.
:       jsr     unit_to_hex
        test_traits HARD
        beq     score
        jsr     find_cell
        and     #WRECKS
        cmp     #MOST_WRECKS
        bcs     score
        inc     unit_status,x
        .assert WRECKED = DEAD + 1, error, "the status is counted up"
        lda     #1
        jsr     add_marks

        ; Its points go to its side's losses.
score:  ldy     units_type,x
        lda     type_points,y
        tay
        event   EVENT_LOSS
        tya
        clc
        adc     fight_losses
        bcc     :+
        lda     #$FF
:       sta     fight_losses
        lda     unit_side,x
        tax
        tya
        clc
        adc     lost_low,x
        sta     lost_low,x
        bcc     :+
        inc     lost_high,x
:       jsr     total_scores
gone:   pla
        tax
        rts
.endproc

; Tells a playtest that `unit` has had order Y, at aim_x, aim_y. No earlier move can be undone after it.
; Out: X = unit; hex_x, hex_y = the aim
; Destroys: A
.proc   note_order
        lda     #NONE
        sta     last_moved
        jsr     aim_to_hex
        ldx     unit
        lda     #EVENT_ORDER
        jmp     note_event
.endproc
