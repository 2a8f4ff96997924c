; Sixteen-bit steps, long branches and tables. Those that load or add destroy A.

.macpack longbranch

; destination = a constant
.macro  set16   destination, value
        lda     #<(value)
        sta     destination
        lda     #>(value)
        sta     destination+1
.endmacro

.macro  copy16  destination, from
        lda     from
        sta     destination
        lda     from+1
        sta     destination+1
.endmacro

.macro  inc16   word
        .local  done
        inc     word
        bne     done
        inc     word+1
done:
.endmacro

; Adds A to a CRC-16/CCITT. Destroys A, Y.
.macro  add_crc16 word
        .local  POLYNOMIAL, shift, shifted
POLYNOMIAL = $1021
        eor     word+1
        ldy     #8
shift:  asl     word
        rol
        bcc     shifted
        eor     #>POLYNOMIAL
        pha
        lda     word
        eor     #<POLYNOMIAL
        sta     word
        pla
shifted:
        dey
        bne     shift
        sta     word+1
.endmacro

; word = word + A
.macro  add_a16 word
        .local  done
        clc
        adc     word
        sta     word
        bcc     done
        inc     word+1
done:
.endmacro

.macro  add16   word, addend
        lda     word
        clc
        adc     addend
        sta     word
        lda     word+1
        adc     addend+1
        sta     word+1
.endmacro

.macro  sub16   word, subtrahend
        lda     word
        sec
        sbc     subtrahend
        sta     word
        lda     word+1
        sbc     subtrahend+1
        sta     word+1
.endmacro

; Sets carry if left >= right, unsigned.
.macro  compare16 left, right
        lda     left
        cmp     right
        lda     left+1
        sbc     right+1
.endmacro

; A and X = the low and high bytes of a constant
.macro  load_ax value
        lda     #<(value)
        ldx     #>(value)
.endmacro

; A branch that is always taken, in place of a jump, which is a byte longer: `always bne next`. On sim the game
; stops if it is not taken. A machine's own code never runs there, and so uses jumps.
.macro  always  branch
        branch
  .ifdef ::CHECKED
        .global branch_not_taken
        jsr     branch_not_taken
  .endif
.endmacro

; Stands where one routine runs on into the next.
.macro  fall_into routine
        .assert * = routine, error, "a routine no longer falls into the next"
.endmacro

; Stands after a table.
.macro  assert_length table, length
        .assert * - table = length, error, "a table has the wrong length"
.endmacro

; Stands after a list of scratch bytes: the last of them, `size` long, must end within `limit` bytes of `area`.
.macro  assert_within last, size, area, limit
        .assert (last) + (size) <= (area) + (limit), lderror, "scratch bytes overlap those of another"
.endmacro
