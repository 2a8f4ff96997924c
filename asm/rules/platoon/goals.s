; What the scenario's plans mean to a company (docs/plans.md). The plans count companies from 1, as the state does.

.include "rules/platoon/computer.inc"

unit_formation  = units_company
formed_units    = UNITS_SLOTS

.segment "COMPUTER_BSS"

task_boldness:  .res 1 + COMPANIES      ; plus MAY_ROAM or OWN_CHOICE

.segment "COMPUTER"

; Draws the plans, moves each unit to its company's start, and gives the companies their starting orders.
; Destroys: A, X, Y, hex_x, hex_y, source, printed
.proc   start_plans
        jsr     start_units
        ldx     #COMPANIES
company:
        jsr     starting_order
        bcs     :+
        sta     company_order,x
        lda     hex_x
        sta     company_goal_x,x
        lda     hex_y
        sta     company_goal_y,x
:       dex
        bne     company
        rts
.endproc

; Finds the task that the plans give company X of the acting side, and notes its boldness.
; Out: carry set if it is to go by its order instead; otherwise Y = the task, at hex_x, hex_y
; Destroys: A, other_x, other_y, source, printed, record, scratch
.proc   planned_task
        lda     #BOLDNESS_NORMAL
        sta     task_boldness,x
        ; A person who commands by companies is obeyed as their list says.
        ldy     actor
        lda     players,y
        bne     :+
        .assert HUMAN = 0, error, "tested by the Z flag"
        lda     control,y
        cmp     #SEMIAUTOMATIC
        bcs     done
:       jsr     current_goal
        bcs     done
        cmp     #GOAL_KEEP
        bcs     done
        tay
        lda     plan_boldness
        sta     task_boldness,x
        cpy     #GOAL_WAIT
        beq     wait
        ; A defender is content to be some way off, so one that is to hold a hex first makes for it as an attacker.
        cpy     #GOAL_HOLD
        bne     attack
        jsr     formation_distance
        ldy     #DEFEND
        cmp     #PASS_RANGE + 1
        bcc     done
attack: ldy     #ATTACK
        clc
done:   rts
wait:   ldy     #HOLD
        clc
        rts
.endproc

; Out: A = the boldness of unit X
.proc   boldness_of
        sty     kept+1
        ldy     units_company,x
        lda     task_boldness,y
        and     #<~OWN_CHOICE
kept:   ldy     #0
        rts
.endproc
