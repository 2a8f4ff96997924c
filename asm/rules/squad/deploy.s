; The computer's set-up: hexes for the squads, and squads for the weapons and leaders (docs/squad.md, Starting).

.include "rules/squad/computer.inc"

NO_POST         = 0             ; in danger_plane, which here holds what each hex costs as a post
GLANCES         = 10            ; random hexes by which the view from a post is judged
GLANCE_REACH    = 8             ; in columns
POST_NOISE      = $0F
FAR_FORWARD     = 36            ; movement factors from the goal, beyond which a post is no better for harassing

digits          = option        ; of the weapon or leader in hand
its_type        = best_y

.segment "COMPUTER"

; Sets up the side that acts.
; Destroys: everything
.proc   deploy
        jsr     issue_weapons
        jsr     post_leaders
        fall_into place_squads
.endproc

; Gives each squad of the side that acts the cheapest post that is left; the random player takes any.
; Destroys: everything
.proc   place_squads
        jsr     find_ways_to_goal
        jsr     count_heads
        ; First price every hex of the side's area as a post.
        jsr     first_hex
post:   jsr     find_place
        lda     actor
        jsr     in_area
        lda     #NO_POST
        bcs     :+                      ; outside its area
        jsr     weigh_post
:       pha
        in_plane danger_plane
        pla
        sta     (memo),y
        jsr     next_hex
        bcc     post

        ; Then each squad in turn looks through them all.
        ldx     actor
squad:  stx     unit
        lda     unit_men,x
        beq     passed
        jsr     forget_best
        jsr     first_hex
next:   jsr     find_place
        in_plane danger_plane
        beq     taken                   ; NO_POST
        ; The high byte is the price with some noise, and the random low byte breaks ties.
        sta     hex_cost+1
        jsr     random_byte
        sta     hex_cost
        bit     careless
        bmi     :+                      ; the random player ignores the price
        and     #POST_NOISE
        clc
        adc     hex_cost+1
:       sta     hex_cost+1
        jsr     offer_hex
taken:  jsr     next_hex
        bcc     next

        ; It takes the cheapest, which becomes dearer for the next squad.
        jsr     take_post
        jsr     find_place
        in_plane danger_plane
        ldx     actor
        clc
        adc     post_sharings,x
        jsr     at_most_dearest
        sta     (memo),y
        ldx     unit
passed: next_of_side squad
done:   rts
.endproc

; A defender who is not the computer may lose his command with leader 35.
; Out: carry clear if that is so, and then `unit` = the leader's squad
; Destroys: A, X
.proc   find_sheltered
        sec
        lda     keeps_command
        bne     found_led
        ldx     players + DEFENDER
        .assert COMPUTER = 1, error, "it is counted down"
        dex
        beq     found_led
        lda     #FIRST_LEADER
        jsr     find_led
        stx     unit
        rts
.endproc

; Out: carry clear if a defending squad has leader A, and then X = that squad
.proc   find_led
        ldx     #DEFENDER
next:   cmp     unit_leader,x
        clc
        beq     found_led
        next_of_side next
::found_led:
        rts
.endproc

; The computer's set-up for a person who leaves it the phase: a sheltered squad would be missed in the fight, so it
; joins that of the next leader.
; Destroys: everything
.proc   recall_leader
        lda     actor
        beq     found_led
        jsr     find_sheltered
        bcs     found_led
        lda     #FIRST_LEADER + 1
        jsr     find_led
        bcs     found_led
        jsr     unit_to_hex
        jmp     order_place
.endproc

; Puts the squad of find_sheltered out of the attacker's way: in the hex with cover that lies on his longest detour to
; the goal. If there is none, it stays. No dice are rolled.
; Destroys: everything
.proc   shelter_leader
        jsr     find_sheltered
        bcs     found_led
        ; Keep each hex's cost to the goal in its spare byte.
        jsr     first_hex
keep:   jsr     find_place
        jsr     goal_cost_here
        jsr     store_spare
        jsr     next_hex
        bcc     keep
        lda     #ATTACKER
        sta     goal_known
        jsr     find_ways_to_area
        lsr     goal_known              ; those are not the ways to the goal
        jsr     forget_best
        jsr     first_hex
next:   lda     #DEFENDER
        jsr     in_area
        bcs     passed
        jsr     find_place
        jsr     has_cover
        bcs     passed
        sta     hex_cost                ; of two as far, the better cover
        jsr     goal_cost_here
        sta     hex_cost+1
        jsr     load_spare
        clc
        adc     hex_cost+1
        ror
        eor     #$FF
        sta     hex_cost+1
        jsr     offer_hex
passed: jsr     next_hex
        bcc     next
        fall_into take_post
.endproc

; Stands `unit` in the best hex.
; Out: hex_x, hex_y = that hex
; Destroys: A, X
.proc   take_post
        ldx     unit
        lda     best_x
        sta     unit_x,x
        lda     best_y
        sta     unit_y,x
        jmp     unit_to_hex
.endproc

; An attacker wants to be near the goal unseen, and a defender to see far; both want cover.
;   attacker: terrain's cover + 2 * the cost to the goal + what fear_lookouts adds
;   defender: post_cover * terrain's cover + post_blindness for each glance that is blocked
;             + post_distance * the cost to the goal / 16, or if `harassing` post_delay * what that lacks of FAR_FORWARD / 16;
;             or the dearest there is if it has no cover
; Chance adds from 1 to post_whims, so that each game has its own favourite hexes.
; Out: A = what the place costs as a post
; Destroys: X, Y, other_x, other_y, and what line_of_sight does
.proc   weigh_post
glances_left    = option
        ldx     actor
        lda     post_whims,x
        jsr     roll
        sta     hex_cost
        inc     hex_cost                ; the 1 keeps it from being NO_POST
        jsr     eye_here
        sta     sight_from
        sta     sight_to
        jsr     has_cover
        ldx     actor
        bne     defender
        jsr     fear_lookouts
        jsr     add_cost
        jsr     goal_cost_here
        asl
        jcs     at_most_dearest
        adc     hex_cost
        jmp     at_most_dearest

add_cost:
        clc
        adc     hex_cost
        jsr     at_most_byte
        sta     hex_cost
        rts

defender:
        jcs     at_most_dearest
        ldy     post_cover
        jsr     multiply
        lda     number
        jsr     add_cost
        jsr     hex_to_other
        lda     #GLANCES
        sta     glances_left
        ; Glance at a hex in any row, and in a column on the map within GLANCE_REACH.
glance: lda     scenario_rows
        jsr     roll
        sta     hex_y
:       lda     #2 * GLANCE_REACH
        jsr     roll
        sec
        sbc     #GLANCE_REACH
        clc
        adc     other_x
        cmp     scenario_columns
        bcs     :-                      ; off the map: draw again
        sta     hex_x
        jsr     eye_here
        sta     sight_from
        jsr     line_of_sight
        bcc     seen
        lda     post_blindness
        jsr     add_cost
seen:   dec     glances_left
        bne     glance
        ; One who can hope to hold the goal likes to be near it. Any other wants to open fire early.
        jsr     other_to_hex
        jsr     find_place
        jsr     goal_cost_here
        ldy     post_distance
        bit     harassing
        bpl     priced
        ldy     post_delay
        eor     #$FF                    ; FAR_FORWARD - the cost, and at least 0
        sec
        adc     #FAR_FORWARD
        bcs     priced
        lda     #0
priced: jsr     sixteenths
        clc
        adc     hex_cost
        fall_into at_most_dearest
.endproc

; Out: A = the cost in A and the carry, or the most that leaves room for the noise
.proc   at_most_dearest
DEAREST = $FE - POST_NOISE
        bcs     :+
        cmp     #DEAREST
        bcc     done
:       lda     #DEAREST
done:   rts
.endproc

; Hands out the weapons of the side that acts, from the highest number down. A weapon goes to the squad that
; carries least: to a crew before a line squad, and to an elite squad last. One that none can carry stays behind.
; Destroys: everything
.proc   issue_weapons
        ldy     actor
        lda     TERM(forces_last_weapon),y
        sta     digits
next:   ldx     actor
        jsr     weapon_type
        bcs     issued                  ; the nation has no weapon of this number
        sty     its_type
        lda     #$FF
        sta     best_cost
        sta     best_x

squad:  lda     unit_men,x
        beq     passed
        ; The squad's rank for it: 4 * its load, + 1 for a crew, 2 for line and 3 for elite. The lowest wins.
        jsr     load_of
        asl
        asl
        sta     hex_cost
        jsr     squad_kind_of
        eor     #3                      ; so that crews rank first
        ora     hex_cost
        cmp     best_cost
        bcs     passed                  ; no better than the best so far
        sta     hex_cost
        ; Try the weapon in its hands, and take it back again.
        jsr     take_weapon
        bcs     passed                  ; both hands are full
        jsr     can_carry
        bne     :+                      ; too heavy, or not for this squad
        stx     best_x
        lda     hex_cost
        sta     best_cost
:       ldy     hand
        lda     #0
        sta     held_number,y
passed: next_of_side squad

        ; The best squad keeps it.
        ldx     best_x
        bmi     issued                  ; none can carry it
        jsr     take_weapon
        ; On to the next lower number.
issued: dec     digits
        ldy     actor
        lda     digits
        cmp     TERM(forces_first_weapon),y
        bcs     next
        rts
.endproc

; Puts the weapon in hand into an empty `hand` of unit X.
; Out: carry set if it has none
; Destroys: A, Y
.proc   take_weapon
        txa
        ldy     held_number,x
        beq     empty
        sec
        ldy     held_number+UNITS,x
        bne     done
        adc     #UNITS - 1              ; carry is set: the second hand
empty:  sta     hand
        tay
        lda     digits
        sta     held_number,y
        lda     its_type
        sta     held_type,y
        clc
done:   rts
.endproc

; Out: carry clear if the nation of unit X has the weapon `digits`, and then Y = its slot in `weapons`
; Destroys: A, hex_cost
.proc   weapon_type
        ; Look through the nation's kinds of weapon for the one whose numbers include it.
        jsr     nation_of
        sta     hex_cost
        .assert WEAPON_KINDS = 5, error, "the nation is taken five times"
        asl
        asl
        adc     hex_cost
        tay                             ; the nation's first slot in `weapons`
        lda     #WEAPON_KINDS
        sta     hex_cost
next:   lda     digits
        cmp     weapons_first,y
        bcc     other
        lda     weapons_last,y
        cmp     digits
        bcc     other
        clc
        rts
other:  iny
        dec     hex_cost
        bne     next
        sec
        rts
.endproc

; Gives the leaders of the side that acts, best first, to the squads with most men and most to carry.
; Destroys: everything
.proc   post_leaders
        lda     #FIRST_LEADER
        sta     digits
next:   lda     #0
        sta     best_cost
        ldx     actor
        ; Of the squads without a leader, find the one with the most men + carriers needed.
squad:  lda     unit_men,x
        beq     passed
        lda     unit_leader,x
        bne     passed                  ; it has one
        jsr     load_of
        clc
        adc     unit_men,x
        cmp     best_cost
        bcc     passed                  ; of equals, the last wins
        sta     best_cost
        stx     best_x
passed: next_of_side squad
        lda     best_cost
        beq     done                    ; every squad has one
        ldx     best_x
        lda     digits
        sta     unit_leader,x
        inc     digits
        cmp     #FIRST_LEADER + LEADERS_SLOTS - 1
        bcc     next
done:   rts
.endproc
