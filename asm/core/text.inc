; Printing. A text is ASCII with these codes among it. Some fetch a value, and others print the value.
; The build shortens the strings of the macros below, and of `item` and `refuse`, with tokens: see tokens.s.

END_TEXT        = 0
CODE_FETCH      = 1
CODE_FETCH_X    = 2
CODE_FETCH_WORD = 3
CODE_BYTE_AT    = 4
CODE_NAME       = 5
CODE_FIELD      = 6
SIDE_NAME       = 7             ; the name of the side that was fetched
CODE_TAB        = 8
CODE_ROW        = 9
NEW_LINE        = 10            ; blanks the rest of the row, and ends inverse
CODE_CALL       = 11
INVERTED        = 12
PLAIN           = 13
CODE_BYTE_OF    = 14
CODE_DIGITS     = 15            ; plus the width

.define FETCH(address)      CODE_FETCH, <address, >address
.define FETCH_X(array)      CODE_FETCH_X, <array, >array        ; the byte at array + X
.define FETCH_WORD(address) CODE_FETCH_WORD, <address, >address
.define DIGITS(width)       CODE_DIGITS + width                 ; in decimal, ranged right in this width
.define NAME_IN(list)       CODE_NAME, <list, >list             ; that one of a list of `names`
.define FIELD_IN(array)     CODE_FIELD, <array, >array          ; that slot of a text array; its width follows
.define TAB(column)         CODE_TAB, column                    ; spaces up to a column
.define ROW(number)         CODE_ROW, number                    ; to the start of a row
.define CALL(routine)       CODE_CALL, <routine, >routine       ; with the value in A; X is kept around it

.define BYTE_AT(address)    CODE_BYTE_AT, <address, >address
.define BYTE_OF(array)      CODE_BYTE_OF, <array, >array
.define WORD_AT(address)    CODE_FETCH_WORD, <address, >address, CODE_DIGITS

; The same for a turn, as the player counts it
.if TURN_OFFSET
.global count_from_one
.define FETCH_TURN(array)   CODE_FETCH_X, <array, >array, CODE_CALL, <count_from_one, >count_from_one
.define TURN_OF(array)      CODE_FETCH_X, <array, >array, CODE_CALL, <count_from_one, >count_from_one, CODE_DIGITS
.define TURN_AT(address)    CODE_FETCH, <address, >address, CODE_CALL, <count_from_one, >count_from_one, CODE_DIGITS
.else
.define FETCH_TURN(array)   CODE_FETCH_X, <array, >array
.define TURN_OF(array)      CODE_BYTE_OF, <array, >array
.define TURN_AT(address)    CODE_BYTE_AT, <address, >address
.endif

; A part of a text, for one that takes several lines: `jsr print_inline`, the parts, and END_TEXT.
.macro  text    p1, p2, p3, p4, p5, p6, p7, p8, p9, p10, p11, p12, p13, p14, p15, p16, p17, p18, p19, p20, p21, p22, p23, p24, p25, p26, p27, p28, p29, p30, p31, p32
  .ifnblank p1
        .byte   p1
        text    p2, p3, p4, p5, p6, p7, p8, p9, p10, p11, p12, p13, p14, p15, p16, p17, p18, p19, p20, p21, p22, p23, p24, p25, p26, p27, p28, p29, p30, p31, p32
  .endif
.endmacro

; Prints a text of at most 32 strings and bytes. Destroys A.
.macro  print   p1, p2, p3, p4, p5, p6, p7, p8, p9, p10, p11, p12, p13, p14, p15, p16, p17, p18, p19, p20, p21, p22, p23, p24, p25, p26, p27, p28, p29, p30, p31, p32
        jsr     print_inline
        text    p1, p2, p3, p4, p5, p6, p7, p8, p9, p10, p11, p12, p13, p14, p15, p16, p17, p18, p19, p20, p21, p22, p23, p24, p25, p26, p27, p28, p29, p30, p31, p32
        .byte   END_TEXT
.endmacro

; Prints the text that follows the call of the routine in hand, which will then return after it. Destroys A.
.macro  print_after_call
        pla
        sta     text_pointer
        pla
        sta     text_pointer+1
        jsr     print_from_pointer
        lda     text_pointer+1
        pha
        lda     text_pointer
        pha
.endmacro

; A list of strings, or a part of one, for NAME_IN.
.macro  names   p1, p2, p3, p4, p5, p6, p7, p8
  .ifnblank p1
        .asciiz p1
        names   p2, p3, p4, p5, p6, p7, p8
  .endif
.endmacro

; Clears the screen for a page of text under a heading, which is as for `print`. Destroys A, X, Y.
.macro  page    p1, p2, p3, p4, p5, p6, p7, p8, p9, p10, p11, p12
        jsr     begin_page
        text    p1, p2, p3, p4, p5, p6, p7, p8, p9, p10, p11, p12
        .byte   END_TEXT
.endmacro

.global print_inline, print_text, print_from_pointer, print_character, print_space, new_line, tab_to, go_to_row
.global print_byte, print_number, print_digits, print_side, print_prose, find_prose
.global print_token, fill_row_text, row_text
.globalzp ROW_TEXT_SIZE
