; The force of an attack and of the defence against it (docs/corps.md, Combat).

.include "rules/corps/corps.inc"

FORCE_PER_POINT = 10            ; of air or naval support
ENGINEER_RELIEF = 2             ; added to each of the ground's effects
NEIGHBOURS_PART = 6             ; a friend beside the defender adds one part in this many
FIRE_SUPPLY     = 5             ; what lending fire uses

; What a force has with it
HAS_FIRE        = $01
HAS_ARMOUR      = $02
HAS_FLAK        = $04

party           = force_work + 0        ; ATTACK or DEFENCE
index           = force_work + 1
regiment        = force_work + 2        ; that leads the party
arm             = force_work + 3
relief          = force_work + 4        ; what engineers add to each effect
battalion       = force_work + 5
assert_within battalion, 1, force_work, FORCE_WORK_SIZE

.segment "BSS"

force_low:      .res 2          ; by party
force_high:     .res 2
arms:           .res 2
forecasting:    .res 1          ; $FF for a forecast, and otherwise 0

support_used    = entry_y       ; by formation; over the queue of paths, as unit_foe is

.segment "COMBAT"

; By class
class_arm:
        .res    6, BY_INFANTRY
        .byte   BY_ARMOUR, BY_INFANTRY, BY_INFANTRY, BY_INFANTRY, BY_ARMOUR, BY_ARMOUR, BY_ARMOUR, BY_GUNS
        assert_length class_arm, CLASS_HQ
class_brings:
        .res    8, 0
        .byte   HAS_FLAK, 0, HAS_ARMOUR, HAS_ARMOUR, HAS_ARMOUR, 0
        assert_length class_brings, CLASS_HQ

; Sets `forecasting` to A, and lets each regiment's support points come once more.
; Destroys: A, X
.proc   begin_attacks
        sta     forecasting
        ldx     #FORMATIONS - 1
        lda     #0
:       sta     support_used,x
        dex
        bpl     :-
        rts
.endproc

; Works out both forces, and spends the fire that is lent to them:
;     attack  = (the attackers + lent fire + support points) * bonuses
;     defence = (the defender + the friends beside it + lent fire + support points) * bonuses
; In:  defender, attackers, attacker_count, lead_regiment
; Destroys: A, X, Y, and all of the core's
.proc   weigh_forces
        ; Both forces, and what they have with them, start from nothing.
        lda     #0
        ldx     #<(arms + 1 - force_low)
:       sta     force_low,x
        dex
        bpl     :-
        ; The attack: each attacker, and the fire that is lent to the leading regiment.
        sta     party
        lda     lead_regiment
        sta     regiment
        lda     attacker_count
        sta     index
:       ldy     index
        ldx     attackers-1,y
        jsr     add_attacker
        dec     index
        bne     :-
        jsr     add_fire

        ; The defence, which the defender's regiment leads, or the one that it supports.
        inc     party
        ldx     defender
        jsr     order_of
        sty     regiment
        jsr     add_defender
        jsr     add_neighbours
        jsr     add_fire
        jsr     add_support
        ; The attack's support points come last, when the defence's flak is known.
        dec     party
        lda     lead_regiment
        sta     regiment
        jsr     add_support

        ; Each force gains by the arms that it has with it.
        ldx     #DEFENCE
:       jsr     add_bonuses
        dex
        bpl     :-
        rts
.endproc

; Adds attacker X:
;     its power * 5/4 if fresh from reserve * 3/4 if not with the leading regiment * 7/8 if it exploits
;     * its arm's effects for the defender's ground, and for a river or bridge between them
; Destroys: A, X, Y, and all of the core's
.proc   add_attacker
        jsr     note_battalion
        ; A regiment that has been in reserve strikes harder.
        ldy     unit_regiment,x
        lda     regiment_edge,y
        beq     :+
        lda     #5
        jsr     in_quarters
        ; Is it of the leading regiment, or one that supports that?
:       jsr     order_of
        cpy     regiment
        beq     :+
        pha
        lda     #3                      ; its attack is not concerted with the leader's
        jsr     in_quarters
        pla
        ; One that exploits is in too much haste to use all its power.
:       cmp     #ORDER_EXPLOIT
        bne     :+
        lda     #7
        ldy     #8
        jsr     scale

        ; The defender's ground, by the column of its arm. Engineers suffer less from it.
:       ldy     battalions_class,x
        lda     class_arm,y
        cpy     #BATTALIONS_CLASS_ENGINEER
        beq     :+
        ldy     #0
        always  beq ground
:       ldy     #ENGINEER_RELIEF
ground: jsr     against_ground
        ; The side between them. That of one who has yet to come up, in a forecast, is taken to be open.
        ldx     battalion
        jsr     side_between
        beq     add_force       ; open
        ldy     #TERRAIN_CODE_RIVER
        cmp     #SIDE_BRIDGE
        bcc     :+
        bne     add_force
        ldy     #TERRAIN_CODE_BRIDGE
:       jsr     apply_effect
        fall_into add_force
.endproc

; Adds `number` to the force of `party`.
; Destroys: A, Y, number
.proc   add_force
        ldy     party
        lda     force_low,y
        clc
        adc     number
        sta     force_low,y
        lda     force_high,y
        adc     number+1
        sta     force_high,y
        rts
.endproc

; Adds defender X:
;     its power * (8 + dug in) / 8 * 1/2 if it has routed or is artillery, or else 3/4 if it is resting
; Destroys: A, Y, hex_x, hex_y, number, operand, remainder
.proc   add_defender
        jsr     note_battalion
        ; Each step of digging in adds an eighth.
        lda     unit_dug_in,x
        clc
        adc     #8
        ldy     #8
        jsr     scale
        ; The routed and the guns fight badly at close quarters.
        jsr     is_routed
        beq     halved
        jsr     is_artillery
        beq     halved
        ; A regiment at rest is caught unready.
        ldy     regiment
        lda     regiment_order,y
        cmp     #ORDER_REST
        bne     add_force
        lda     #3
        always  bne reduced
halved: lda     #2                      ; two quarters
reduced:
        jsr     in_quarters
        jmp     add_force
.endproc

; Adds power / NEIGHBOURS_PART for each friend beside the defender, unless it can lend fire instead.
; Destroys: A, X, Y, and all of the core's
.proc   add_neighbours
        lda     #DIRECTIONS - 1
        sta     index
        ; Look for a battalion on each side of the defender.
next:   jsr     defender_to_hex
        lda     index
        jsr     neighbour
        bcs     passed
        jsr     find_occupant
        bpl     passed                  ; empty
        and     #<~OCCUPIED
        cmp     #FIRST_HQ
        bcs     passed                  ; an HQ adds nothing
        tax
        ; It must be his, and not have routed.
        jsr     is_ours
        beq     passed
        jsr     is_ready
        bne     passed
        jsr     can_fire
        bcc     passed                  ; add_fire will count it
        jsr     note_battalion
        lda     #NEIGHBOURS_PART
        jsr     divide_by_byte
        jsr     add_force
passed: dec     index
        bpl     next
        rts
.endproc

; Adds power / 2 for each battalion that can lend fire to `party`, or power / 4 if it has moved this turn.
; Destroys: A, X, Y, and all of the core's
.proc   add_fire
        ; Go through the battalions of the party's side.
        lda     side
        eor     party
        tay
        lda     side_first_unit+1,y
        sta     last+1
        ldx     side_first_unit,y
next:   jsr     can_fire
        bcs     passed                  ; out of range, spent, or another regiment's
        jsr     note_battalion
        ; It lends its fire only once in this side's attacks.
        lda     #FIRED
        jsr     add_deed
        and     #MOVED
        beq     :+                      ; it has not moved
        lda     #2
        jsr     in_quarters
        ; It pays in supply, and half its power arrives.
:       lda     #FIRE_SUPPLY
        bit     forecasting
        bmi     :+
        jsr     spend_supply
:       lda     #2
        jsr     in_quarters
        jsr     add_shelling
        ldx     battalion
passed: inx
last:   cpx     #0
        bcc     next
        rts
.endproc

; Adds `number` as fire from a distance, against the defender's ground if it is the attack's.
; Destroys: A, X, Y, and all of the core's
.proc   add_shelling
        ; The party has supporting arms now.
        ldy     party
        lda     arms,y
        ora     #HAS_FIRE
        sta     arms,y
        tya
        bne     :+                      ; the ground does not hinder the defence's fire
        lda     #BY_GUNS                ; and Y is 0: no relief
        jsr     against_ground
:       jmp     add_force
.endproc

; Out: carry clear if battalion X can lend fire to `regiment`: it is the regiment's or an asset of its division,
;      the defender is in range, and it is not fighting or spent
; Destroys: A, Y, the hexes in hand, cell, scratch
.proc   can_fire
        ; A forecast cannot know of the enemy's fire.
        lda     party
        and     forecasting
        bne     no
        ; It must have a range and some supply, and have neither routed nor fired.
        lda     battalions_range,x
        beq     no
        jsr     is_ready
        bne     no
        lda     unit_supply,x
        beq     no
        lda     unit_deeds,x
        and     #FIRED
        bne     no
        ; It belongs to the regiment, or supports it...
        jsr     order_of
        cpy     regiment
        beq     in_range
        ; ...or is an asset of the same division, whoever it is attached to.
        jsr     is_asset
        bne     no
        tya
        ldy     regiment
        cmp     formation_division,y
        bne     no
        ; The defender must be from 1 to its range away.
in_range:
        ldy     defender
        jsr     other_unit_to_hex
        jsr     distance_to_unit
        tay
        beq     no                      ; it is the defender
        dey
        tya
        cmp     battalions_range,x
        bcs     no
        ; Artillery never fires while in contact. The defence's other weapons may.
        jsr     is_artillery
        beq     unmolested
        lda     party                   ; the attack's other weapons are in it themselves, if they are so near
        bne     yes
        tya
        beq     no                      ; beside the defender
unmolested:
        jsr     in_contact
        bne     no
yes:    clc
        rts
no:     sec
        rts
.endproc

; Adds the support points of `regiment`, if it has not had them in this side's attacks, as fire from a distance:
;     FORCE_PER_POINT * its points * (air points flying + naval points) / the side's pool of both
; Flak in the other force halves the air points. The naval points count only if the defender is in their reach.
; Destroys: A, X, Y, and all of the core's
.proc   add_support
points  = index
        ldx     regiment
        lda     support_used,x
        bne     done
        lda     regiment_support,x
        beq     done
        ; Find what the party's side has in the air.
        lda     side
        eor     party
        sta     arm                     ; borrowed, for that side
        tay
        jsr     air_points
        sta     points
        ; The other force's flak drives half of it off.
        lda     party
        eor     #1
        tay
        lda     arms,y
        and     #HAS_FLAK
        beq     :+
        lsr     points
        ; The ships add theirs, if they can reach.
:       ldy     arm
        lda     settings_allied_naval_support,y
        beq     :+                      ; the side has none
        jsr     in_naval_range
        bcs     :+
        ldy     arm
        lda     settings_allied_naval_support,y
        adc     points
        sta     points
:       lda     points
        beq     done                    ; nothing comes, so the points are not used up
        ; The regiment gets its share of that.
        ldy     #FORCE_PER_POINT
        jsr     multiply
        ldy     arm
        jsr     support_pool
        tay
        ldx     regiment
        inc     support_used,x          ; they come once in this side's attacks
        lda     regiment_support,x
        jsr     scale
  .ifdef ::CHECKED
        lda     arm
        ora     #CAUSE_SUPPORT
        tax
        jsr     note_part
  .endif
        jmp     add_shelling
done:   rts
.endproc

; Out: carry clear if a straight line of at most naval_range hexes leads from the defender to water
; Destroys: A, X, Y, hex_x, hex_y, record
.proc   in_naval_range
step    = force_work + 6
assert_within step, 1, force_work, FORCE_WORK_SIZE
        lda     #DIRECTIONS - 1
        sta     step
        ; Go out from the defender in each direction.
line:   jsr     defender_to_hex
        ldx     settings_naval_range
next:   dex
        bmi     passed                  ; out of range
        lda     step
        jsr     neighbour
        bcs     passed                  ; off the map
        jsr     find_terrain
        bne     next                    ; land
        clc
        rts
passed: dec     step
        bpl     line
        sec
        rts
.endproc

; Multiplies force X by (4 + fire + armour - night) / 4. Each is 1 or 0: `fire` if it has supporting arms, `armour` if
; it has armour, and `night` for an attack at night.
; Destroys: A, Y, number, operand, remainder
.proc   add_bonuses
        ; Count the quarters: four, one for supporting arms, and one for combined arms.
        lda     arms,x
        .assert HAS_FIRE = 1 && HAS_ARMOUR = 2, error, "the shift puts one in the carry, and the other in bit 0"
        lsr
        and     #1
        adc     #4
        sta     index
        ; One less for attacking in the dark.
        txa
        bne     :+
        jsr     period
        bne     :+
        dec     index
        ; The force is that many quarters of what it was.
:       lda     index
        ldy     #4
        fall_into scale_force
.endproc

; Force X = itself * A / Y
; Destroys: A, Y, number, operand, remainder
.proc   scale_force
        jsr     scaled_force
        lda     number
        sta     force_low,x
        lda     number+1
        sta     force_high,x
        rts
.endproc

; number = force X * A / Y, where X is ATTACK or DEFENCE
; Destroys: A, Y, operand, remainder
.proc   scaled_force
        pha
        lda     force_low,x
        sta     number
        lda     force_high,x
        sta     number+1
        pla
        jmp     scale
.endproc

; Out: carry set if the attack is at least as strong as the defence
; Destroys: A
.proc   is_stronger
        lda     force_low
        cmp     force_low+1
        lda     force_high
        sbc     force_high+1
        rts
.endproc

; Out: X = the defender; hex_x, hex_y = its hex
; Destroys: A
.proc   defender_to_hex
        ldx     defender
        jmp     unit_to_hex
.endproc

; Notes what battalion X brings to `party`.
; Out: number = its power
; Destroys: A, Y, hex_x, hex_y, operand, remainder
.proc   note_battalion
        stx     battalion
        for_events jsr note_part
        ; Any battalion with a range counts as supporting arms. Its class gives the rest.
        ldy     battalions_class,x
        lda     battalions_range,x
        beq     :+
        lda     #HAS_FIRE
:       ora     class_brings,y
        ldy     party
        ora     arms,y
        sta     arms,y
        jmp     unit_power
.endproc

.ifdef CHECKED
; Notes that battalion or cause X fights for `party`: against the defender, or against each attacker.
; Destroys: A, Y, hex_x, hex_y
.proc   note_part
        bit     forecasting
        bmi     done
        ldy     defender
        lda     party
        jeq     note_attack
        lda     attacker_count
next:   pha
        tay
        lda     attackers-1,y
        tay
        for_events jsr note_attack
        pla
        sec
        sbc     #1
        bne     next
done:   rts
.endproc
.endif

; number = number * A / 4
; Destroys: A, Y, operand, remainder
.proc   in_quarters
        ldy     #4
        jmp     scale
.endproc

; Scales `number` by how well arm A does against the defender's town or terrain, and its fort.
; In:  Y = what to add to each effect
; Out: hex_x, hex_y and record = the defender's hex
; Destroys: A, X, Y, operand, remainder
.proc   against_ground
        sta     arm
        sty     relief
        ; A fort has its effect besides the ground's.
        jsr     defender_to_hex
        jsr     find_record
        and     #HEX_FORT
        beq     :+
        ldy     #TERRAIN_CODE_FORT
        jsr     apply_effect
        ; A town's effect takes the place of the terrain's.
:       jsr     terrain_row
        fall_into apply_effect
.endproc

; Scales `number` by the effect of `arm` in row Y of the terrain table: (the figure + 1 + relief) / 8, at most 1.
; Destroys: A, Y, operand, remainder
.proc   apply_effect
        tya
        clc
        adc     arm
        tay
        lda     terrain_attack_armour,y
        sec                             ; the 1
        adc     relief
        ldy     #8
        cmp     #8                      ; ground never helps an attack
        jcc     scale
        rts
.endproc
