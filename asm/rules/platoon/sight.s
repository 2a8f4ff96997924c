; Who sees whom, and what the acting side knows of the map (docs/platoon.md, Sight and fog).

.include "rules/platoon/platoon.inc"

.segment "BSS"

sees_all:       .res 1          ; not 0 while take_census is for a player who has no fog
observers:      .res FIRST_PLANE        ; by enemy: no unit from this one up sees it
looker:         .res 1
window:         .res 2          ; the first column in sight, and how many there are

.segment "RULES"

;   eye = 4 * height + 1
; Out: A = the height of an eye in hex_x, hex_y, in quarters of a level
; Destroys: Y, heights, sides
.proc   eye_here
        jsr     find_planes
        jsr     height_here
        asl
        sec
        rol
        rts
.endproc

; They are if the range is within the scenario's visibility, and no top between them is above the line from eye to
; eye.
; Out: carry clear if hex_x, hex_y and other_x, other_y are in sight of each other; then sight_from and sight_to
; Destroys: A, Y, heights, sides, and what line_of_sight does
.proc   can_see
        jsr     distance
        cmp     settings_visibility
        beq     near
        bcc     near
        rts                             ; too far, and carry is set
        ; Find the eye in the far hex, and then in the near one.
near:   lda     hex_x
        pha
        lda     hex_y
        pha
        jsr     other_to_hex
        jsr     eye_here
        sta     sight_to
        pla
        sta     hex_y
        pla
        sta     hex_x
        jsr     eye_here
        sta     sight_from
        jmp     line_of_sight
.endproc

; Out: carry clear if a unit of the acting side that can call down fire sees `foe`, at other_x, other_y
; Destroys: A, X, Y, hex_x, hex_y, and what can_see does
.proc   is_foe_observed
        ; Begin with the unit that saw it last time: those above it have been asked.
        ldy     foe
        ldx     observers,y
        jsr     is_observed
        inx                             ; keeps the carry
        txa
        ldy     foe
        sta     observers,y
        rts
.endproc

; Has is_foe_observed ask every unit again. Within a phase that is only needed for a foe that has moved, since
; smoke and wrecks can only take sight away.
; Destroys: A, X
.proc   forget_observers
        lda     units_used
        tax
:       sta     observers-1,x
        dex
        bne     :-
        rts
.endproc

; Out: carry clear if a unit of the acting side, below X, can call down fire on other_x, other_y; X = that unit,
;      or NONE
; Destroys: A, Y, hex_x, hex_y, and what can_see does
.proc   is_observed
next:   dex
        sec
        bmi     done
        ; Only a unit on the map, of the acting side, and of a kind that can call fire.
        lda     unit_status,x
        bpl     next
        lda     unit_side,x
        cmp     actor
        bne     next                    ; not the acting side's
        jsr     is_spotter
        beq     next                    ; a mere transport
        jsr     unit_to_hex
        jsr     can_see
        bcs     next                    ; it does not see the hex
done:   rts
.endproc

; Marks as SPOTTED every unit that an enemy can see, and no other. Of passengers, only riders can be seen.
; Sight works both ways, so each pair of enemies is tried once, and both are spotted or neither.
; In:  ranges = each unit's flags as the last phase ended
; Destroys: A, X, Y, both hexes, listed, slot, and what can_see does
.proc   spot_units
        jsr     forget_observers
        ; Hide every unit, and list the second side's that are on the map.
        ldy     #0
        ldx     units_used
list:   dex
        bmi     listed_all
        clear_flags SPOTTED | MARKED    ; a marker lasts only for its phase
        lda     unit_status,x
        bpl     list                    ; not ON_MAP
        lda     unit_side,x
        beq     list                    ; the first side's
        txa
        sta     listed,y
        iny
        always  bne list
listed_all:
        sty     listed_count
        ; A unit sees at most 2 * visibility + 1 columns.
        lda     settings_visibility
        sec
        rol
        sta     window+1
        ; Each of the first side's units on the map looks at the list.
        ldx     units_used
next:   dex
        jmi     spot_riders
        lda     unit_status,x
        bpl     next
        lda     unit_side,x
        bne     next                    ; the second side's
        stx     looker
        jsr     show_busy
        jsr     unit_to_hex
        ; The first column that it could see.
        lda     hex_x
        sec
        sbc     settings_visibility
        sta     window
        ldy     listed_count
enemy:  dey
        bmi     looked
        ; A quick test first: is the enemy in one of those columns?
        ldx     listed,y
        lda     unit_x,x
        sec
        sbc     window
        cmp     window+1
        bcs     enemy
        sty     slot
        ; There is nothing to learn if both are spotted already.
        ldy     looker
        lda     unit_flags,x
        and     unit_flags,y
        and     #SPOTTED
        bne     passed
        ; Nor if one was hidden, and neither has moved since: only prep fire begins with less in the way.
        lda     phase
        beq     look
        lda     ranges,x
        and     ranges,y
        and     #SPOTTED
        bne     look
        lda     ranges,x
        ora     ranges,y
        ora     unit_flags,x
        ora     unit_flags,y
        and     #STIRRED | FIRED | DISRUPTED ; those that advance or retreat have one of the last two
        beq     passed
        ; Otherwise a clear line spots them both.
look:   jsr     unit_to_other
        jsr     can_see
        bcs     passed                  ; too far, or blocked
        set_flags SPOTTED               ; the enemy
        ldx     looker
        set_flags SPOTTED               ; and the looker
passed: ldy     slot
        always  bpl enemy
looked: ldx     looker
        jmp     next
.endproc

; Gives each rider the hex of its tank, and spots it if that is spotted. Only its own side's moves can change either.
; Destroys: A, X, Y
.proc   spot_riders
        ldx     units_used
next:   dex
        bmi     done
        jsr     rider_of
        bmi     next
        lda     unit_x,x
        sta     unit_x,y
        lda     unit_y,x
        sta     unit_y,y
        test_flags SPOTTED
        ora     unit_flags,y
        sta     unit_flags,y
        jmp     next
done:   rts
.endproc

; Fills the census with the acting side's units, and the enemies that it knows of.
; Destroys: A, X, Y, hex_x, hex_y, the place, heading
.proc   take_census
        jsr     clear_standing
        ldx     units_used
next:   dex
        bmi     counted
        lda     unit_status,x
        bpl     next                    ; not ON_MAP
        lda     unit_side,x
        cmp     actor
        bne     enemy
        ; A friend adds one to its hex's count.
        jsr     unit_census
        clc
        adc     #ONE_FRIEND
        sta     (record),y
        always  bne next

        ; An enemy counts if it is spotted or marked, or the player has no fog.
enemy:  test_flags SPOTTED | MARKED
        ora     sees_all
        beq     next
        jsr     unit_census
        bmi     next                    ; another there has marked the hex
        ora     #ENEMY
        sta     (record),y
        ; The hexes round it are its zone, in which a move ends.
        lda     #DIRECTIONS - 1
        sta     heading
zone:   jsr     unit_to_hex
        lda     heading
        jsr     neighbour
        bcs     :+                      ; off the map
        jsr     census_here
        ora     #ZONE
        sta     (record),y
:       dec     heading
        bpl     zone
        always  bmi next
counted:
        rts

unit_census:
        jsr     unit_to_hex
        fall_into census_here
.endproc

; Out: A and the flags N and Z = the census of hex_x, hex_y, which is at (record),y
.proc   census_here
        jsr     find_record
        ldy     #CENSUS
        lda     (record),y
        rts
.endproc
