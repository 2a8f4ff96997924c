; The computer's plan: what each company of the acting side is to do in this phase. It follows from the state
; alone, and from only those enemies that are spotted (docs/platoon.md, How the computer plays).

.include "rules/platoon/computer.inc"

company         = computer_zp

STANDING_TIMES  = 8             ; that the weight of an objective's standing counts

.segment "COMPUTER_BSS"

task:           .res 1 + COMPANIES      ; an order, but never FREE
task_x:         .res 1 + COMPANIES
task_y:         .res 1 + COMPANIES
known:          .res FIRST_PLANE        ; the spotted enemies on the map
known_count:    .res 1
pressure:       .res OBJECTIVES_SLOTS   ; how many of them are near each
claims:         .res OBJECTIVES_SLOTS   ; how many companies are going there

.segment "COMPUTER"

; Fills `known`, `pressure`, and the task of each of the acting side's companies.
; Destroys: everything
.proc   make_plans
        ; List the spotted enemies.
        ldy     #0
        ldx     units_used
list:   dex
        bmi     listed_all
        test_flags SPOTTED
        beq     list                    ; it knows nothing of the hidden
        lda     unit_status,x
        bpl     list                    ; a rider is no threat
        lda     unit_side,x
        cmp     actor
        beq     list                    ; a friend
        txa
        sta     known,y
        iny
        always  bne list
listed_all:
        sty     known_count

        ; Count those near each objective: within threat_range of its own, and on or beside the enemy's.
        ldx     #OBJECTIVES_SLOTS - 1
objective:
        lda     #0
        sta     claims,x
        sta     pressure,x
        jsr     objective_to_hex
        beq     passed                  ; an empty slot
        ldy     threat_range
        jsr     is_held
        beq     :+
        ldy     #1
:       sty     nearest
        stx     slot
        ldy     known_count
enemy:  dey
        bmi     passed
        ldx     known,y
        jsr     unit_to_other
        jsr     distance
        ldx     slot
        clc
        sbc     nearest
        bcs     enemy
        inc     pressure,x
        always  bne enemy
passed: dex
        bpl     objective

        ; Each side has its own weights. In the closing turns both have the attacker's: what is taken then stays taken.
        jsr     is_closing
        lda     #0
        bcs     :+
        lda     actor
        eor     settings_judged_side
:       sta     manner

        ; Plan for each of its companies in turn, so that the later ones know the claims of the earlier.
        ldx     #1
next:   stx     company
        lda     companies_present-1,x
        beq     :+                      ; an empty slot
        lda     company_side,x
        cmp     actor
        bne     :+                      ; the enemy's
        jsr     plan_company
:       ldx     company
        inx
        cpx     #COMPANIES + 1
        bcc     next
        rts
.endproc

; Out: the Z flag set if the acting side holds objective X
; Destroys: A
.proc   is_held
        lda     objective_holder,x
        cmp     actor
        rts
.endproc

; Sets the task of `company`, in X: its planned_task, or else its order, unless that is FREE, or to attack an
; objective that its side holds. In those two cases it picks the objective with the best rate_objective, and attacks
; it if the enemy holds it, or else defends it.
; Destroys: everything but company
.proc   plan_company
best_slot       = computer_zp + 1
        jsr     planned_task
        bcc     settle
        lda     company_goal_x,x
        sta     hex_x
        lda     company_goal_y,x
        sta     hex_y
        ldy     company_order,x
        beq     choose_goal
        .assert FREE = 0, error, "it is tested for 0"
        ; An order to defend leaves it room to meet the enemy. Other orders, and a plan's goals, keep it to its way.
        cpy     #DEFEND
        bne     :+
        lda     #BOLDNESS_NORMAL | MAY_ROAM
        sta     task_boldness,x
        ; An attack on an objective is over once its side holds it.
:       cpy     #ATTACK
        bne     settle
        jsr     objective_here
        bmi     settle
        jsr     is_held
        beq     choose_goal
        ; The task is Y, at hex_x, hex_y.
settle: ldx     company
        tya
        sta     task,x
        lda     hex_x
        sta     task_x,x
        lda     hex_y
        sta     task_y,x
        rts

        ; Distances are from its first unit that is on the map or due. With none, it holds.
choose_goal:
        ldx     company
        lda     #BOLDNESS_NORMAL | OWN_CHOICE
        sta     task_boldness,x
        ldx     #NONE
        ldy     #HOLD
first:  inx
        cpx     units_used
        bcs     settle                  ; no such unit
        lda     units_company,x
        cmp     company
        bne     first
        lda     unit_status,x
        bmi     :+                      ; ON_MAP
        cmp     #DUE
        bne     first                   ; dead, riding, or off the board
:       jsr     unit_to_other

        lda     #NONE
        sta     best_rating
        sta     best_rating+1
        sta     best_slot
        ldx     #OBJECTIVES_SLOTS - 1
next:   jsr     objective_to_hex
        beq     passed
        jsr     rate_objective
        jsr     keep_if_better
        bcs     passed
        stx     best_slot
passed: dex
        bpl     next

        ; With no objective it holds.
        ldy     #HOLD
        ldx     best_slot
        bmi     settle
        ; Claim the best, which makes it less appealing to the next company.
        inc     claims,x
        jsr     objective_to_hex
        ldy     #DEFEND
        jsr     is_held
        beq     settle
        ldy     #ATTACK
        always  bne settle
.endproc

; Rates objective X, at hex_x, hex_y, for `company`, at other_x, other_y.
;   for it:     its points; that the enemy holds it; or that he may reach it, and how many of him are near
;   against it: the enemy's garrison; its distance, twice in the last turns; the claims on it; and a whim of 0 to 7
; Destroys: A, Y, operand, scratch
.proc   rate_objective
        jsr     begin_rating
        lda     objectives_points,x
        lsr
        weigh   riches
        jsr     is_held
        beq     held
        lda     #STANDING_TIMES
        weigh   conquests
        jsr     turn_rating
        lda     pressure,x
        weigh   garrisons
        jmp     against

        ; In the closing turns an enemy who is still hidden may dash for any.
held:   jsr     is_closing
        lda     pressure,x
        bcs     :+
        beq     quiet
:       weigh   pressures
        lda     #STANDING_TIMES
        weigh   alarms
quiet:  jsr     turn_rating

against:
        jsr     near_the_end
        php
        jsr     distance
        plp
        bcc     :+
        asl
:       weigh   distances
        lda     claims,x
        weigh   rivals
        ; The company's whim differs from one objective to the next.
        ldy     company
        txa
        eor     company_whim,y
        and     #7
        weigh   whims
        rts
.endproc

; Out: A = the task of unit X; Y = its company
.proc   task_of
        ldy     units_company,x
        lda     task,y
        rts
.endproc

; Out: other_x, other_y = the goal of unit X
; Destroys: A, Y
.proc   goal_to_other
        ldy     units_company,x
        lda     task_x,y
        sta     other_x
        lda     task_y,y
        sta     other_y
        rts
.endproc

; Out: A = the hexes from unit X to its goal; hex_x, hex_y = its hex
; Destroys: Y, other_x, other_y, scratch
.proc   goal_distance
        jsr     goal_to_other
        jsr     unit_to_hex
        jmp     distance
.endproc

; Out: carry set if the battle is in its closing turns, when any empty objective may be lost or won for good
; Destroys: A
.proc   is_closing
        lda     closing_turns
        always  bne near_the_end_by
.endproc

; Out: carry set if the battle is in its last turns, when ground counts for more than safety
; Destroys: A
.proc   near_the_end
        lda     last_turns
::near_the_end_by := *
        clc
        adc     turn
        cmp     settings_turns
        rts
.endproc
