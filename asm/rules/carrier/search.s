; Sightings: who sees a group, how late and how wrong the report is, and how it goes stale.

.include "rules/carrier/carrier.inc"

AIR_DELAY       = 8             ; steps, less twice the squadron's admin
SHORE_DELAY     = 12
WRONG_HEX       = 80            ; chances in 256
WRONG_KIND      = 32
WATCHER_SEES    = 48            ; for each level of visibility, and one more
WATCHER_RANGE   = 2
SHADOWED        = FRESH - 18    ; a contact as fresh as this is twice as easy to find again
NEWSWORTHY      = FRESH - 6 * STEPS_AN_HOUR     ; one staler than this makes news when it is found again
SEARCH_EFFORT   = 14
BEST_SEARCH     = 192
ONE_STEP_IN_ALL = $11           ; in report_delay
STEPS_TO_GO     = $0F

effort          = work          ; of a squadron, in each arc
radius          = work + 1
arc_count       = work + 2
post            = work + 3

.segment "CHART"

; Sends the other side a report of group `foe`, which takes A steps to arrive, from 1 to 15. It does not
; replace one that is already on its way.
; Out: X = foe
; Destroys: A, Y, the hex in hand, number, operand
.proc   send_report
        ldx     foe
        ldy     report_delay,x
        bne     done
        ldy     #ONE_STEP_IN_ALL
        jsr     product
        sta     report_delay,x
        jsr     unit_to_hex
        lda     #WRONG_HEX
        jsr     chance
        bcs     :+
        lda     #DIRECTIONS
        jsr     roll
        jsr     neighbour
        bcc     :+
        jsr     unit_to_hex
:       lda     hex_x
        sta     report_x,x
        lda     hex_y
        sta     report_y,x
done:   rts
.endproc

; Ages the sightings by a step, and delivers the reports that are due.
; Destroys: everything
.proc   age_sightings
        ldx     #GROUPS - 1
next:   lda     seen_freshness,x
        beq     :+
        dec     seen_freshness,x
        bne     :+
        jsr     refresh_contact
:       lda     report_delay,x
        bne     on_its_way
skip:   dex
        bpl     next
        rts

on_its_way:
        dec     report_delay,x
        and     #STEPS_TO_GO
        cmp     #1
        bne     skip
        lda     report_delay,x
        jsr     shifted - 4
        eor     #$FF
        plus    #FRESH + 1
        tay
        lda     #0
        sta     report_delay,x
        tya
        cmp     seen_freshness,x
        bcc     skip
        lda     group_ships,x
        beq     skip

        lsr                             ; the count is out by up to a quarter either way
        pha
        plus    #1
        jsr     roll
        sta     sum
        pla
        lsr
        sta     seen_ships,x
        lda     group_ships,x
        sec
        sbc     seen_ships,x
        plus_capped sum
        sta     seen_ships,x
        lda     #WRONG_KIND
        jsr     chance
        lda     unit_kind,x
        bcs     :+
        lda     #KIND_BASE
        jsr     roll
:       pha
        lda     report_x,x
        sta     hex_x
        lda     report_y,x
        sta     hex_y
        pla
        jsr     plot_contact
        jmp     skip
.endproc

; The other side sees group X as it is, at once.
; Out: the hex in hand = the group's
; Destroys: A, Y
.proc   sight_group
        jsr     unit_to_hex
        lda     group_ships,x
        bne     :+
        rts
:       sta     seen_ships,x
        lda     unit_kind,x
        ldy     #FRESH
        fall_into plot_contact
.endproc

; Moves the contact of group X to the hex in hand, as being of kind A and freshness Y.
; Destroys: A, Y, other_x, other_y
.proc   plot_contact
        sta     seen_as,x
        lda     group_heading,x
        asl
        asl
        ora     seen_as,x
        sta     seen_as,x
        lda     seen_freshness,x
        pha
        tya
        sta     seen_freshness,x
        jsr     range_to_contact
        tay
        lda     hex_x
        sta     seen_x,x
        lda     hex_y
        sta     seen_y,x
        pla
        pha
        beq     moved
        tya
        beq     :+
moved:  jsr     other_to_hex
        jsr     refresh_hex
        jsr     refresh_contact
:       pla
        cmp     #NEWSWORTHY
        bcs     done
        lda     unit                    ; the news is about X, whatever is in hand
        pha
        stx     unit
        lda     detail
        pha
        lda     detail+1
        pha
        copy16  detail, hex_x
        lda     #NEWS_SIGHTED
        jsr     report
        pla
        sta     detail+1
        pla
        sta     detail
        pla
        sta     unit
done:   rts
.endproc

; Draws the hex of group X's contact again, and takes it in hand.
; Destroys: A, other_x, other_y
.proc   refresh_contact
        jsr     range_to_contact
        jsr     other_to_hex
        jmp     refresh_hex
.endproc

; Out: A = the aircraft that squadron X keeps searching: a third of those aboard. The Z flag follows it.
; Destroys: Y, number, operand
.proc   searchers
        ldy     squadron_unit,x
        lda     unit_arcs,y
        beq     done
        test_squadron squadrons_recon_ops
        beq     done
        jsr     aboard
        plus    #2
        ldy     #256 / 3 + 1
        jsr     multiply
        lda     number+1
done:   rts
.endproc

; Flies the hour's searches from every unit.
; Destroys: everything
.proc   fly_searches
        jsr     for_units
        lda     unit_arcs,x
        beq     done
        ldy     #0
count_arcs:
        lsr
        bcc     :+
        iny
:       cmp     #0
        bne     count_arcs
        sty     arc_count

        jsr     for_squadrons
        jsr     searchers
        beq     done
        sta     effort
        jsr     can_fly
        bcs     done
        jsr     plane_of
        get     plane_types_crew, y
        sta     sum
        jsr     extended_radius
        sta     radius
        get_squadron squadrons_experience
        asl
        adc     sum
        adc     #SEARCH_EFFORT
        ldy     effort
        jsr     multiply
        lda     arc_count
        jsr     quotient
        sta     effort

        jsr     for_enemies
        ldx     unit
        jsr     unit_to_hex
        ldx     foe
        jsr     range_to_unit
        sta     range
        cmp     radius
        beq     :+
        bcs     done
:       jsr     bearing
        tay
        ldx     unit
        lda     bits,y
        and     unit_arcs,x
        bne     in_arc
done:   rts

in_arc: jsr     other_to_hex
        ldx     squadron
        jsr     plane_of
        jsr     crew_visibility
        ldx     foe
        ldy     seen_freshness,x
        cpy     #SHADOWED
        bcc     :+
        asl
:       ldy     effort
        jsr     multiply
        lda     radius
        lsr
        cmp     range
        bcs     :+
        lsr     number+1                ; the outer half of an arc is wider
        ror     number
:       jsr     number_to_byte
        at_most #BEST_SEARCH
        jsr     chance
        bcs     done
        ldx     squadron
        get_squadron squadrons_admin
        asl
        eor     #$FF
        plus    #AIR_DELAY + 1
        jmp     send_report
.endproc

; The coastwatchers look out for the hour.
; Destroys: everything
.proc   watch_coasts
        ldx     #COASTWATCHERS_SLOTS - 1
next:   stx     post
        test    coastwatchers_present, x
        beq     :+
        cpx     #COASTWATCHERS_SLOTS / 2
        lda     #0
        rol
        sta     side
        jsr     look
:       ldx     post
        dex
        bpl     next
done:   rts

look:   jsr     for_enemies
        ldy     post
        get     coastwatchers_x, y
        sta     hex_x
        get     coastwatchers_y, y
        sta     hex_y
        jsr     range_to_unit
        cmp     #WATCHER_RANGE + 1
        bcs     done
        jsr     visibility
        tay
        iny
        lda     #WATCHER_SEES
        jsr     product
        jsr     chance
        bcs     done
        lda     #SHORE_DELAY
        jmp     send_report
.endproc
