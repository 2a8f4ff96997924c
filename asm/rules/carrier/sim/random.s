; A player that gives orders at random.

.include "rules/carrier/carrier.inc"

RANDOM_ORDERS   = 24            ; chance in 256 that the random player gives a unit an order

.segment "COMPUTER"

; See rules.inc. On the hour, some units get an order of any kind, with any details. Illegal ones are refused.
.proc   random_orders
        lda     step
        bne     done
        jsr     for_units
        lda     side
        cmp     ordering_side
        bne     done
        lda     #RANDOM_ORDERS
        jsr     chance
        bcs     done
        ; Draw the kind of order, in Y.
        lda     #ORDER_KINDS
        jsr     roll
        tay
        cpy     #ORDER_STRIKE
        bcs     fly
        ; Any unit takes any arcs, or a patrol of 0 to 3.
        jsr     random_byte
        cpy     #ORDER_SEARCH
        jeq     order_search
        and     #MISSIONS - 1
        cpy     #ORDER_PATROL
        bne     :+
        lsr
        jmp     order_patrol
        ; The rest are for groups: a mission, a change of speed, or a course to any hex.
:       cpx     #GROUPS
        bcs     done
        cpy     #ORDER_MISSION
        jeq     order_mission
        jcs     order_speed
        lda     scenario_columns
        jsr     roll
        sta     hex_x
        lda     scenario_rows
        jsr     roll
        sta     hex_y
        jmp     order_course
done:   rts

        ; A strike or a transfer, at any height, to any unit of the right side that is known.
fly:    lda     #ALTITUDES
        jsr     roll
        sta     altitude
        lda     #ORDER_TRANSFER
        sty     sum
        eor     sum                     ; 1 for a strike
        and     #1
        eor     side
        jsr     list_destinations
        beq     done
        jsr     roll
        tax
        lda     listed,x
        sta     foe
        jsr     plan_flight
        jmp     order_flight
.endproc
