; Least-cost paths: Dijkstra's search, with a ring of buckets for its queue. The caller drives it, and so can
; stop when it has found what it wants:
;
;         load_ax step_cost
;         jsr     start_paths
; next:   jsr     next_path_hex
;         bcs     done
;         ...
;         jsr     spread_paths
;         jmp     next
;
; The cost routine gets a step in X, from the hex at `record`, `cell` and hex_x, hex_y to a neighbour on the map.
; It returns the cost in A and the Z flag, from 1 to MAX_STEP_COST, or 0 if there is no way. It keeps X, and
; the hex. A cost of 0 with the Z flag clear is a free step, which a search that is steered by distance needs.
;
; A hex's cost is the least sum of the steps' costs from any source. Hexes are given cheapest first, and each keeps
; the direction back to the one from which it was reached. A hex of cost c waits in bucket c mod BUCKETS: all that
; wait are within MAX_STEP_COST of path_cost, so one bucket never holds two costs, and nothing needs sorting.

.include "core/core.inc"

.export cells, cell_column_low, cell_column_high

BUCKETS         = MAX_STEP_COST + 1
CELL_COLUMNS    = MAX_COLUMNS + 2
OUTSIDE         = MARK_REACHED  ; the mark of the border: reached, but never seen

path_cost       = path_zp       ; of the hex that next_path_hex gave
free_entry      = path_zp + 2   ; the head of a list of entries that have been used and freed, or 0
fresh_entry     = path_zp + 3   ; the last entry that has ever been used
queued          = path_zp + 4   ; how many entries are in the buckets
new_cost        = path_zp + 5   ; the low byte of the cost of the hex that is being queued
last_step       = path_zp + 6   ; the step before the first of this column's six
overflowed      = path_zp + 7   ; not 0 once a hex has found no room in the queue
        assert_within overflowed, 1, path_zp, PATH_ZP_SIZE

.segment "CELLS"

cells:          .res CELL_COLUMNS * CELL_COLUMN ; each column has its marks, its costs and the rule set's bytes
entry_next:     .res $100       ; entry 0 is not used, and ends a list; entry_x and entry_y are the machine's

.segment "BUCKETS_BSS"

buckets:        .res BUCKETS    ; the first entry of each list

.segment "PATHS"

; By column: `cell` for its hex in row 0.
cell_column_low:
        .repeat MAX_COLUMNS, column
        .byte   <(cells + CELL_COLUMN * column)
        .endrepeat
cell_column_high:
        .repeat MAX_COLUMNS, column
        .byte   >(cells + CELL_COLUMN * column)
        .endrepeat

; By step: the offset from `cell` of the neighbour's cell. From an odd column, those to either side drop a row.
cell_offsets:
        .repeat 2, drop
        .byte   CELL_HERE - 1, CELL_HERE + CELL_COLUMN + drop - 1, CELL_HERE + CELL_COLUMN + drop
        .byte   CELL_HERE + 1, CELL_HERE - CELL_COLUMN + drop, CELL_HERE - CELL_COLUMN + drop - 1
        .endrepeat

; Points `cell` at hex_x, hex_y, which is on the map.
; Out: if the cells have the rule set's own byte, A and the flags N and Z = that, and Y = its offset
.proc   find_cell
        ldy     hex_x
        lda     hex_y
        clc
        adc     cell_column_low,y
        sta     cell
        lda     cell_column_high,y
        adc     #0
        sta     cell+1
  .if ::CELLS_HAVE_OWN
        ldy     #CELL_HERE + CELL_OWN
        lda     (cell),y
  .endif
        rts
.endproc

; Makes the border, and sets the rule set's byte to 0 in every cell, the border's too. Call it from
; rebuild_map, since RESET may lose the cells.
; Destroys: A, X, Y, cell
.proc   clear_cells
        set16   cell, cells
        ldx     #CELL_COLUMNS
column: ldy     #CELL_COLUMN - 1
next:   lda     #0
        cpy     #CELL_ROWS
        bcs     :+
        lda     #OUTSIDE                ; every mark; start_paths clears those on the map
:       sta     (cell),y
        dey
        bpl     next
        lda     #CELL_COLUMN
        add_a16 cell
        dex
        bne     column
        rts
.endproc

; Forgets the last search, and begins one from hex_x, hex_y.
; In:  A, X = the cost routine
; Destroys: A, X, Y, cell
.proc   start_paths
        sta     step_cost+1
        stx     step_cost+2

        ; Clear the marks a row at a time, in every column that a map can have. `cell` is at this map's last.
        ldx     scenario_columns
        lda     cell_column_low-1,x
        sta     cell
        lda     cell_column_high-1,x
        sta     cell+1
        ldx     scenario_rows
clear:  lda     #0
        .repeat ::MAX_COLUMNS, column
        sta     cells + CELL_COLUMN * (column + 1),x
        .endrepeat
        txa
        clc
        adc     #2 * CELL_COLUMN
        tay
        lda     #OUTSIDE                ; the border again, right of the map's last column
        sta     (cell),y
        dex
        jne     clear

        ; Empty the queue, and start from a cost of 0.
        txa
        sta     searched
        ldx     #BUCKETS - 1
:       sta     buckets,x
        dex
        bpl     :-
        ldx     #overflowed - path_zp
:       sta     path_zp,x
        dex
        bpl     :-
        fall_into add_path_source
.endproc

; Makes hex_x, hex_y a source too. Call it before next_path_hex.
; Destroys: A, X, Y, cell
.proc   add_path_source
        jsr     find_cell
        ldy     #CELL_HERE + CELL_MARK
        lda     #MARK_SEEN | AT_SOURCE
        sta     (cell),y
        ldy     #CELL_HERE + CELL_COST
        lda     #0
        sta     (cell),y
        sta     new_cost
        jsr     enqueue
        bcs     done
        lda     hex_x
        sta     entry_x,y
        lda     hex_y
        sta     entry_y,y
done:   rts
.endproc

; Puts a new entry in the bucket for new_cost.
; Out: Y = the entry; carry set if there is no room, and then next_path_hex will look for the hex itself
; Destroys: A
.proc   enqueue
        ldy     free_entry              ; a used entry if there is one, or else a fresh one
        beq     fresh
        lda     entry_next,y
        sta     free_entry
link:   inc     queued
        lda     new_cost                ; it goes to the front of its bucket
        and     #BUCKETS - 1
        stx     kept_x+1
        tax
        lda     buckets,x
        sta     entry_next,y
        tya
        sta     buckets,x
kept_x: ldx     #0
        clc
        rts
fresh:  ldy     fresh_entry
        iny
        beq     full
        sty     fresh_entry
        always  bne link

        ; All 255 are in use. The hex keeps its mark and cost, by which search_cells will find it.
full:   lda     new_cost
        sec
        sbc     path_cost
        bne     :+
        sta     searched                ; after a free step it may be in a column that has been searched
:       cmp     overflowed
        bcc     :+
        adc     #0                      ; the carry is set: new_cost - path_cost + 1
        sta     overflowed              ; counts down the costs for which the cells must be searched
:       sec
        rts
.endproc

; Takes the cheapest hex that has not been taken yet.
; Out: carry set if there is none; otherwise hex_x, hex_y, cell, record and path_cost
; Destroys: A, X, Y
.proc   next_path_hex
        ; Take the first entry from the bucket of the cost in hand, and free it.
again:  lda     path_cost
        and     #BUCKETS - 1
        tax
        ldy     buckets,x
        beq     bucket_empty
        lda     entry_next,y
        sta     buckets,x
        lda     free_entry
        sta     entry_next,y
        sty     free_entry
        dec     queued
        ldx     entry_x,y               ; its hex becomes the hex in hand
        stx     hex_x
        lda     entry_y,y
        sta     hex_y
        clc
        adc     cell_column_low,x
        sta     cell
        lda     cell_column_high,x
        adc     #0
        sta     cell+1
        ldy     #CELL_HERE + CELL_MARK
        lda     (cell),y
        bmi     again                   ; it was queued again, by a cheaper way
        ; No cheaper way to it can be left. X = hex_x.
take:   ora     #MARK_REACHED
        sta     (cell),y
        lda     hex_y                   ; a record has three bytes
        asl
        adc     hex_y
        adc     record_column_low,x
        sta     record
        lda     record_column_high,x
        adc     #0
        sta     record+1
        rts                             ; with the carry clear

        ; No entry has this cost. Go on to the next cost, unless nothing is waiting at all.
bucket_empty:
        lda     overflowed
        bne     search_cells
        lda     queued
        beq     exhausted
dearer: inc     path_cost
        bne     again
        inc     path_cost+1
        jmp     again
exhausted:
        sec
        rts

        ; The queue has overflowed, so search the whole map for a hex of this cost that is seen but not reached.
column: inc     searched
search_cells:
        lda     scenario_columns
        clc
::searched := * + 1                     ; how many columns, from the last, have no more of this cost
        sbc     #0
        tax
        bpl     :+
        lda     #0
        sta     searched
        dec     overflowed              ; there are no more at all
        jmp     dearer
:       stx     hex_x
        lda     scenario_rows
        sta     hex_y
costs:  lda     cell_column_low,x       ; `cell` is the column's costs, for a quick look at the rows above hex_y
        clc
        adc     #CELL_HERE + CELL_COST
        sta     cell
        lda     cell_column_high,x
        adc     #0
        sta     cell+1
        ldy     hex_y
        lda     path_cost
row:    dey
        bmi     column
        cmp     (cell),y
        bne     row
        sty     hex_y
        jsr     find_cell
        ldy     #CELL_HERE + CELL_MARK
        lda     (cell),y
        beq     costs                   ; never seen: its cost is left from another search
        bmi     costs                   ; already reached
        always  bpl take
.endproc

; Offers the neighbours of the hex that next_path_hex gave the way through it.
; For each: if path_cost + the step's cost is less than its cost so far, that is its cost, and it is queued.
; Destroys: A, X, Y
.proc   spread_paths
        ; X counts down the steps: 5 to 0 from an even column, and 11 to 6 from an odd one.
        ldx     #DIRECTIONS - 1
        lda     hex_x
        lsr
        lda     #$FF
        bcc     :+
        txa
        ldx     #STEPS - 1
:       sta     last_step
next:   ldy     cell_offsets,x
        lda     (cell),y
        bpl     open                    ; neither reached nor in the border
passed: dex
        cpx     last_step
        bne     next
        rts

open:
::step_cost := *
        jsr     spread_paths            ; start_paths puts the cost routine here
        beq     passed                  ; no way
        clc
        adc     path_cost
        sta     new_cost
        ldy     cell_offsets,x
        lda     (cell),y
        beq     cheaper                 ; the first way to it that has been seen
        ldy     cost_offsets,x
        clc                             ; the costs wrap, but lie within MAX_STEP_COST of each other
        lda     (cell),y
        sbc     new_cost
        bmi     passed                  ; old - new - 1 < 0: of equal ways, the first stays
        ldy     cell_offsets,x
        ; Note the way back and the cost, and queue the neighbour. An older entry for it is skipped in its turn.
cheaper:
        lda     opposite,x
        ora     #MARK_SEEN
        sta     (cell),y
        ldy     cost_offsets,x
        lda     new_cost
        sta     (cell),y
        jsr     enqueue
        bcs     passed
        lda     hex_x
        adc     step_x,x                ; enqueue has cleared the carry
        sta     entry_x,y
        lda     hex_y
        clc
        adc     step_y,x
        sta     entry_y,y
        jmp     passed

        ; By step: the offset from `cell` of the neighbour's cost.
cost_offsets:
        .repeat 2, drop
        .byte   CELL_COST + CELL_HERE - 1
        .byte   CELL_COST + CELL_HERE + CELL_COLUMN + drop - 1, CELL_COST + CELL_HERE + CELL_COLUMN + drop
        .byte   CELL_COST + CELL_HERE + 1
        .byte   CELL_COST + CELL_HERE - CELL_COLUMN + drop, CELL_COST + CELL_HERE - CELL_COLUMN + drop - 1
        .endrepeat
.endproc

; The way from hex_x, hex_y towards the source of the last search.
; Out: carry set if the search did not reach it; otherwise A = the direction or AT_SOURCE, and its cell has
;      the low byte of its cost; cell
; Destroys: Y
.proc   path_back
        jsr     find_cell
        ldy     #CELL_HERE + CELL_MARK
        lda     (cell),y
        eor     #MARK_REACHED | MARK_SEEN ; leaves the direction alone only if both marks were set
        cmp     #MARK_BACK + 1
        rts
.endproc
