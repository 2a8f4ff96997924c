; Direct, indirect and anti-aircraft fire, and the odds of each and of an air attack (docs/platoon.md, Fire).

.include "rules/platoon/platoon.inc"

marks_there     = combat_zp + 3
terrain_there   = combat_zp + 4
assert_within terrain_there, 1, combat_zp, COMBAT_ZP_SIZE

DOUBLED         = 192           ; a point of strength at short range, against EIGHTHS: their ratio is in twelfths
EIGHTHS         = 8

.segment "BSS"

base_column:    .res 1          ; before any shift

.segment "COMBAT"

; By column: its odds, in twelfths.
least_odds:
        .byte   3, 4, 6, 12, 18, 24, 36, 48, 72
        assert_length least_odds, RESULTS_SLOTS

; A unit of the acting side fires once in a player turn, from the map. Indirect fire is only for prep fire, and may
; also come from off the board.
; Out: carry clear if unit X may fire in this phase
; Destroys: A, Y
.proc   may_fire
        lda     unit_side,x
        cmp     actor
        bne     no
        test_flags SPENT
        bne     no
        jsr     phase_kind
        bne     no                      ; not a phase of fire
        test_traits INDIRECT
        beq     direct
        lda     phase
        bne     no
        .assert PREP_FIRE = 0 && FIRING = 0, error, "both are tested for 0"
        lda     unit_status,x
        cmp     #OFF_BOARD
        beq     yes
direct: lda     unit_status,x
        bpl     no                      ; not ON_MAP
yes:    clc
        rts
no:     sec
        rts
.endproc

; These two go through the targets that `unit`, which may fire or is an aircraft, can attack.
; Out: carry set if there are no more; otherwise foe, and all that `aim` gives
; Destroys: as `aim`
.proc   first_target
        lda     #UNITS
        sta     foe
        ; Aircraft and indirect fire need no sight of their own, and aircraft are seen by their own rule.
        ldx     unit
        cpx     #FIRST_PLANE
        bcs     next_target
        test_traits INDIRECT | ANTI_AIR
        bne     next_target
        test_flags SPOTTED              ; one that nobody sees, sees nobody
        beq     may_fire::no
        fall_into next_target
.endproc

.proc   next_target
        ; Try each spotted enemy, from the last to the first.
        ldx     foe
next:   dex
        bmi     may_fire::no
        test_flags SPOTTED
        beq     next
        lda     unit_side,x
        cmp     actor
        beq     next                    ; a friend
        stx     foe
        jsr     aim
        bne     next_target             ; out of range or sight, or harmless
        clc
        rts
.endproc

; Works out the attack of `unit` on `foe`.
; The foe must be a spotted enemy.
; Out: A and the Z flag = OBEYED, or why there can be none; range, base_column, shift and column
; Destroys: X, Y, both hexes, the place, combat_zp, and all of the core's arithmetic
.proc   aim
        ldx     foe
        bmi     no_target
        lda     unit_side,x
        cmp     actor
        beq     no_target
        test_flags SPOTTED
        bne     weigh_fire
no_target:
        answer  NO_TARGET
.endproc

; The same, for any enemy on the map or in the air, in X.
;   odds   = strength / defence, rounded down to a column
;   column = that column + 1 for direct fire downhill, or - 1 uphill, - cover_for the target
; Strength is the type's hard or soft figure, doubled at short range and halved at long. It is halved again for each
; of: having moved, being disrupted, smoke on the firer, and smoke on the target.
.proc   weigh_fire
strength        = combat_zp + 1
halvings        = combat_zp + 2
        jsr     unit_to_other
        ; Y picks the figures against armour, or those against the rest.
        ldy     #0
        sty     shift
        sty     range
        test_traits HARD
        bne     :+
        ldy     #SOFT_FIGURES
:       ldx     unit
        lda     #1                      ; strength starts doubled, so 1 is normal
        sta     halvings
        cpx     #FIRST_PLANE
        bcc     from_the_ground
        ; An aircraft has the scenario's air_hard or air_soft, at any range.
        tya
        beq     :+
        ldy     #factors_air_soft - factors_air_hard
:       lda     factors_air_hard,y
        sta     strength
        jne     weakened
harmless:
        answer  HARMLESS
too_far:
        answer  OUT_OF_RANGE

        ; A unit has its type's strength and range, and the target must be within that.
from_the_ground:
        tya
        adc     units_type,x            ; Y moves on to the soft figures, if need be
        tay
        lda     type_hard_range,y
        sta     reach
        lda     type_hard,y
        sta     strength
        beq     harmless                ; no weapon for such a target
        jsr     measure_range
        bcc     too_far
        ; An aircraft can be hit only by anti-aircraft guns, within the visibility.
        lda     foe
        cmp     #FIRST_PLANE
        bcc     on_the_ground
        test_traits ANTI_AIR
        beq     harmless                ; only these guns can hit it
        lda     settings_visibility
        cmp     range
        bcs     bands
unseen: answer  OUT_OF_SIGHT

        ; Indirect fire needs a friend who sees the target.
on_the_ground:
        test_traits INDIRECT
        beq     direct
        jsr     is_foe_observed
        bcs     unseen
        always  bcc bands
        ; Direct fire needs the firer's own sight, and is shifted by a difference in height.
direct: jsr     can_see
        bcs     unseen
        lda     sight_from
        cmp     sight_to
        beq     bands
        inc     shift                   ; downhill, if carry is set
        bcs     bands
        lda     #<-1                    ; uphill
        sta     shift

        ; A third of the reach is short range, and a third long.
bands:  lda     reach
        cmp     #3
        bcc     banded                  ; a short weapon has no bands
        ; Short if 3 * range <= reach, and long if 3 * range > 2 * reach.
        lda     range
        asl
        adc     range                   ; 3 * range
        cmp     reach
        beq     short
        bcc     short
        sbc     reach                   ; against 2 * reach
        cmp     reach
        beq     banded
        bcc     banded
        inc     halvings                ; long range
        always  bne banded
short:  dec     halvings                ; short range
        ; Halve it for having moved.
banded: ldx     unit
        test_flags MOVED
        beq     :+
        inc     halvings
        ; And for smoke on the firer, if that is on the map.
:       lda     unit_status,x
        bpl     weakened
        jsr     unit_to_hex
        jsr     find_cell
        bpl     weakened
        inc     halvings

        ; And for being disrupted, which is all that can weaken an aircraft at its own end.
weakened:
        lda     unit_flags,x
        bpl     :+
        inc     halvings
        ; An aircraft as the target has air_defence, and no cover.
:       ldx     foe
        lda     factors_air_defence
        cpx     #FIRST_PLANE
        bcs     defended
        ; A target on the ground: smoke there halves the fire, and cover shifts the column down.
        jsr     take_cover
        bit     marks_there
        bpl     :+
        inc     halvings
:       jsr     cover_for
        eor     #$FF                    ; shift - cover
        sec
        adc     shift
        sta     shift
        jsr     defence_of
        ; operand = 8 * defence and number = 192 * strength, whose ratio is twice the odds in twelfths.
defended:
        ldy     #EIGHTHS
        jsr     multiply
        copy16  remainder, number
        lda     strength
        ldy     #DOUBLED
        jsr     multiply
        copy16  operand, remainder
        ; Apply the halvings only now, so that no fraction is lost.
halve:  dec     halvings
        bmi     find_column
        lsr     number+1
        ror     number
        jmp     halve
.endproc

; Rounds odds of number / operand twelfths down to a column, and shifts it by `shift`.
; Out: base_column, column; A and the Z flag = OBEYED
; Destroys: Y, number, remainder
.proc   find_column
        jsr     divide
        jsr     number_to_byte
        ; Find the highest column that the odds reach. Anything worse is 1:4.
        ldy     #SIX_TO_ONE
next:   cmp     least_odds,y
        bcs     found
        dey
        bne     next
found:  sty     base_column
        ; Shift it, but not off either end of the table.
        tya
        clc
        adc     shift
        bpl     :+                      ; not below the first column
        lda     #ONE_TO_FOUR
:       cmp     #SIX_TO_ONE
        bcc     :+                      ; nor above the last
        lda     #SIX_TO_ONE
:       sta     column
        answer  OBEYED
.endproc

; Guns off the board add their company's off_board to the distance from their hex.
; Out: range = from unit X to other_x, other_y; carry set if that is within `reach`; hex_x, hex_y = the unit's
; Destroys: A, Y, scratch
.proc   measure_range
        jsr     unit_to_hex
        jsr     distance
        ldy     units_company,x
        clc
        adc     company_off_board,y     ; 0 for a unit on the map
        sta     range
        lda     reach
        cmp     range
        rts
.endproc

; Takes up the hex of unit X, for cover_for and defence_of.
; Destroys: A, Y, hex_x, hex_y, the place
.proc   take_cover
        jsr     unit_to_hex
        jsr     find_place
        fall_into cover_here
.endproc

; The same for the place, whose marks are in A.
; Destroys: A, Y
.proc   cover_here
        sta     marks_there
        jsr     terrain_here
        sta     terrain_there
        rts
.endproc

;   cover = the terrain's cover + improved_cover in an improved position, and at most most_cover
; A vehicle or its rider has none from a terrain that is open_to_vehicles.
; Out: A = the columns by which the ground lowers the odds against unit X
; Destroys: Y
.proc   cover_for
        ldy     terrain_there
        lda     terrain_open_to_vehicles,y
        beq     covered
        lda     unit_status,x
        cmp     #RIDING
        beq     bare
        lda     unit_traits,x
        bpl     covered                 ; not a VEHICLE
bare:   lda     #0
        always  beq improve
covered:
        lda     terrain_cover,y
improve:
        tay
        lda     marks_there
        and     #IMPROVED
        cmp     #IMPROVED               ; carry set if it is
        tya
        bcc     :+
        clc
        adc     factors_improved_cover
:       cmp     factors_most_cover
        bcc     :+
        lda     factors_most_cover
:       rts
.endproc

;   defence = the type's defence + `fortification` in a fortified hex, unless it is a vehicle; a rider's is RIDER_DEFENCE
; Out: A = the defence of unit X, with that of a fortification
; Destroys: Y
.proc   defence_of
        lda     #RIDER_DEFENCE
        ldy     unit_status,x
        cpy     #RIDING
        beq     done
        lda     unit_traits,x
        asl                             ; VEHICLE into the carry
        ldy     units_type,x
        lda     type_defence,y
        bcs     done
        bit     marks_there
        .assert FORTIFIED = $40, error, "BIT tests it"
        bvc     done
        adc     factors_fortification
done:   rts
.endproc

; Has `unit` fire at `foe`. Indirect fire falls on all the units in its hex.
; Out: A and the Z flag = OBEYED, or why not
; Destroys: everything but unit and computer_zp
.proc   order_fire
        ldx     unit
        jsr     may_fire
        bcc     :+
        answer  CANNOT_ACT
:       jsr     aim
        bne     done
        ldy     #ORDER_FIRE
        jsr     note_target
        set_flags FIRED | SPENT         ; its one shot of this player turn
        test_traits INDIRECT
        bne     barrage
        jsr     strike
        always  beq done
        ; Each unit in the hex is attacked at its own odds, and a rider before its tank.
barrage:
        jsr     aim_at_foe
next:   bmi     obeyed
        txa
        pha
        jsr     rider_of
        bmi     :+
        tya
        jsr     shell
:       pla
        jsr     shell
        jsr     next_at_aim
        jmp     next
obeyed: lda     #OBEYED
done:   rts

        ; Attacks unit A, unless it is out of range or the fire cannot harm it.
shell:  sta     foe
        tax
        jsr     weigh_fire
        beq     strike
        rts
.endproc

; Aims at the hex of `foe`, and notes order Y.
; Out: as from note_order
.proc   note_target
        ldx     foe
        jsr     unit_to_hex
        jsr     hex_to_aim
        jmp     note_order
.endproc

; Carries out the attack that has been weighed.
; Out: A and the Z flag = OBEYED
; Destroys: everything but unit, foe, the aim and computer_zp
.proc   strike
        jsr     show_fire
        ; A playtest knows all of a side's aircraft as one.
        ldx     unit
        cpx     #FIRST_PLANE
        bcc     :+
        lda     #CAUSE_AIRCRAFT - 1     ; the carry is set
        adc     actor
        tax
:       jsr     suffer
        answer  OBEYED
.endproc
