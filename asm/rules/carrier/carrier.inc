; What the files of the carrier game share. docs/carrier.md gives the rules and their formulas.
;
; A unit is a task group or a base. Units 0 to 22 are the first side's groups, 23 to 45 the second's, and the
; bases follow. A ship is a slot of `hulls`, of which the first are the carriers. Throughout, carry set means no.

.include "core/core.inc"
.include "core/plans.inc"
.include "core/overview.inc"

GROUPS          = GROUPS_SLOTS
GROUPS_A_SIDE   = GROUPS / 2
UNITS           = GROUPS + BASES_SLOTS
SHIPS           = HULLS_SLOTS
SQUADRONS       = SQUADRONS_SLOTS
FLIGHTS_A_SIDE  = 12
FLIGHTS         = 2 * FLIGHTS_A_SIDE
SECTORS         = WEATHER_SLOTS
SECTORS_ACROSS  = 4
SECTORS_DOWN    = 3
COMMANDS_A_SIDE = 6             ; four task forces, then two theatres
FIRST_THEATRE   = 4
ALL_COMMANDS    = $FF           ; a bit for each
STOP_ONLY       = $40           ; in `alerts`: the bit of no command, which stops the clock for a person
NONE            = $FF

STEPS_AN_HOUR   = 12
HOURS_A_DAY     = 24

; ---- The chart, which is the sea map
COASTAL         = 3             ; the terrain that ships may enter besides the sea, which is 0
STORM           = WEATHER_CONDITION_STORM
COMPASS_POINTS  = 8

; ---- Ships. ship_group has a group, or one of these.
ON_PATROL       = $7F           ; a submarine
SUNK            = $80
REMOVED         = $81
NO_SHIP         = $82

STATUS_BITS     = $0F           ; in ship_condition
FIRE_BITS       = $30
ONE_FIRE        = $10
ONE_SALVO       = $40           ; the top two bits count its loads of torpedoes
WENT_DOWN       = $80           ; all of ship_condition, for a ship that is SUNK,
WENT_HOME       = $40           ; and REMOVED. It is 0 for one that began as a wreck.
WHOLE           = 15
WORKING         = 8             ; the least status at which a deck or a base flies aircraft

; ---- Units
ON_CHART        = $04           ; in unit_status, above its patrol
KIND_CARRIERS   = COUNTER_CARRIERS
KIND_TRANSPORTS = COUNTER_TRANSPORTS
KIND_HEAVY      = COUNTER_HEAVY_SHIPS
KIND_LIGHT      = COUNTER_LIGHT_SHIPS
KIND_BASE       = COUNTER_BASE

STRIKE          = GROUPS_MISSION_STRIKE
COVER           = GROUPS_MISSION_COVER
ESCORT          = GROUPS_MISSION_ESCORT
BOMBARD         = GROUPS_MISSION_BOMBARD
TRANSPORT       = GROUPS_MISSION_TRANSPORT
PATROL          = GROUPS_MISSION_PATROL
RETIRE          = GROUPS_MISSION_RETIRE
MISSIONS        = 8
PATROL_LEVELS   = 4
FIRST_PATROL    = 2
HEXES_PER_ENDURANCE = 8
CRUISING_KNOTS  = 18
NEAR_OBJECTIVE  = 8             ; hexes
WATCH_HOURS     = 4             ; each watch that a group keeps there lifts an eighth of its forfeit
UNLOADED_BITS   = $0F           ; in group_unloaded
ONE_WATCH       = $10

FULL_SPEED      = $01           ; in group_flags: by order
HURRYING        = $02           ; full speed by its captain's choice
ON_LANE         = $04           ; its leg ends at a waypoint, and is kept until then
VIA_AHEAD       = $08           ; it has yet to pass its objective's `via` hex
COMMITTED       = $10           ; it has served near its objective, fought with guns, or been bloodied
ARRIVED         = $20
LEAVING         = $40           ; its goal is a way off the chart
ENGAGED         = $80           ; an enemy shares its hex

FRESH           = 12 * STEPS_AN_HOUR    ; in seen_freshness: seen this moment. At 0 the contact is lost.
RECENT          = FRESH - 2 * STEPS_AN_HOUR
WORTH_STRIKING  = FRESH - 3 * STEPS_AN_HOUR

; ---- Squadrons and flights
ASHORE          = NONE          ; in squadron_ship
VIGOUR_BITS     = $07           ; in squadron_vigour
IN_FLIGHT       = $80           ; in squadron_duty, plus the flight. Less than this counts steps until ready.
AIR_DRAWS       = 6             ; a squadron attacks the best of this many ships, drawn at random
BOMBER          = PLANE_TYPES_ROLE_BOMBER

ARMING          = 1             ; in flight_phase, where 0 is a free slot
OUTBOUND        = 2
HOMEWARD        = 3
HIGH            = 0
MEDIUM          = 1
LOW             = 2
ALTITUDES       = 3
FEWEST_BOMBERS  = 6             ; that the computer thinks worth a strike

; ---- News. An item is of `unit`, with the bytes of `detail` as its figures, and its step as a note.
NEWS_DETAILS    = NEWS_FIGURES
kind_of_news NEWS_DAWN
kind_of_news NEWS_READY
kind_of_news NEWS_NOT_FOUND
kind_of_news NEWS_LEAVES
kind_of_news NEWS_NO_FUEL
kind_of_news NEWS_ARRIVES
kind_of_news NEWS_IN_ACTION
kind_of_news NEWS_SIGHTED
kind_of_news NEWS_DITCHED               ; how many
kind_of_news NEWS_GUNFIRE               ; hits
kind_of_news NEWS_SUBMARINE             ; hits, the ship
kind_of_news NEWS_HIT                   ; a raid's hits on one ship; not 0 if it was seen to burn
kind_of_news NEWS_RAID                  ; hits, aircraft, their losses, the defenders' losses
kind_of_news NEWS_REMOVED               ; the ship
kind_of_news NEWS_SUNK                  ; the ship; its cause, and by whom

; Why a ship sank. 0 is not known, as in a game of state version 1.
.enum
TORPEDOED = 1
BOMBED
SHELLED
DEPTH_CHARGED
BURNT_OUT
SCUTTLED
.endenum

; The Y of EVENT_ORDER
.enum
ORDER_COURSE
ORDER_MISSION
ORDER_SPEED
ORDER_PATROL
ORDER_SEARCH
ORDER_STRIKE
ORDER_TRANSFER
ORDER_KINDS
.endenum

; In events the units are followed by the slots of `submarines`, and a cause. Any other ship is 256 plus its slot.
FIRST_BOAT      = UNITS
OLD_DAMAGE      = FIRST_BOAT + SUBMARINES_SLOTS ; with which a ship began the battle

EVENT_GUNFIRE   = EVENT_OWN     ; X = the unit that fires, Y = its target
EVENT_RAID      = EVENT_OWN + 1 ; the same for aircraft
EVENT_SALVO     = EVENT_OWN + 2 ; and for a submarine
EVENT_BURNS     = EVENT_OWN + 3 ; X = the ship
EVENT_SCUTTLED  = EVENT_OWN + 4
EVENT_SENT_HOME = EVENT_OWN + 5

; The two lists of list_known_units
OWN_UNITS       = 0
ENEMY_UNITS     = 1

; ---- Preferences
delegated       = rules_preferences     ; by side: a bit for each command that a person leaves to the computer
clock_stops     = rules_preferences + 2 ; by side
halted          = rules_preferences + 4 ; not 0: a key has stopped the clock, and every person gets to give orders
STOP_FOR_NEWS   = 0
STOP_HOURLY     = 1
STOP_AT_DAWN    = 2
STOP_CHOICES    = 3

; ---- Zero page
side            = rules_zp              ; that of
unit            = rules_zp + 1          ; the unit in hand
foe             = rules_zp + 2          ; a second unit, most often an enemy
detail          = rules_zp + 3          ; NEWS_DETAILS bytes
hits            = detail
ship            = rules_zp + 7
squadron        = rules_zp + 8
flight          = rules_zp + 9
range           = rules_zp + 10         ; in hexes, from `unit` to `foe`
altitude        = rules_zp + 11
best            = rules_zp + 12         ; the best so far in a search, and its score
best_score      = rules_zp + 13
total           = rules_zp + 14         ; a word
want_x          = rules_zp + 16         ; where a group is making for
want_y          = rules_zp + 17
power           = rules_zp + 18         ; of the weapon in use
victim          = rules_zp + 19         ; the ship that it is aimed at
odds            = rules_zp + 20         ; in 256ths
aircraft        = rules_zp + 21         ; in a plan or a flight
bombers         = rules_zp + 22
sum             = rules_zp + 23         ; for a routine that calls nothing else that uses it
work            = rules_zp + 24         ; named by one file at a time, for its outer loops
WORK_SIZE       = 6
inner           = work + WORK_SIZE      ; named by routines that the outer loops call
INNER_SIZE      = 5
steering_zp     = inner + INNER_SIZE    ; named in steering.s
STEERING_ZP_SIZE = 5
assert_within steering_zp, STEERING_ZP_SIZE, rules_zp, RULES_ZP_SIZE

; computer.s calls targets.s, which calls plans.s, so these three share `work` out. courses.s borrows from the last two.
plan_work       = work
PLAN_WORK_SIZE  = 3
target_work     = plan_work + PLAN_WORK_SIZE
TARGET_WORK_SIZE = 2
command_work    = target_work + TARGET_WORK_SIZE
assert_within command_work, 1, work, WORK_SIZE

; What count_losses finds, by side
ships_sunk      = work
ships_removed   = work + 2
auxiliaries_out = work + 4

; ---- Bit fields

; A = a field of the slot in an index register, less `bias`. The N and Z flags follow it.
.macro  get     field, index, bias
  .ifblank bias
        lda     field,index
  .else
        lda     field - bias,index
  .endif
        isolate field
.endmacro

; The Z flag is clear if a flag is set. Destroys A.
.macro  test    field, index, bias
  .ifblank bias
        lda     field,index
  .else
        lda     field - bias,index
  .endif
        and     #.ident(.concat(.string(field), "_mask"))
.endmacro

; The same for squadron X, whose fields lie in a record. These destroy carry.
.macro  get_squadron field
        lda     #.ident(.concat(.string(field), "_byte"))
        jsr     squadron_byte
        isolate field
.endmacro

.macro  test_squadron field
        lda     #.ident(.concat(.string(field), "_byte"))
        jsr     squadron_byte
        and     #.ident(.concat(.string(field), "_mask"))
.endmacro

.macro  isolate field
        .local  mask, shift
mask    = ::.ident(.concat(.string(field), "_mask"))
shift   = ::.ident(.concat(.string(field), "_shift"))
  .if mask < $80
        and     #mask
  .endif
  .if shift > 3
        jsr     shifted - shift
  .else
    .repeat shift
        lsr
    .endrepeat
  .endif
.endmacro

; ---- Small steps

; A = A + a byte, which must not overflow
.macro  plus    addend
        clc
        adc     addend
.endmacro

; The same, or 255 if that is more
.macro  plus_capped addend
        .local  done
        plus    addend
        bcc     done
        lda     #$FF
done:
.endmacro

; A = A - a byte; carry is clear if that was more
.macro  minus   subtrahend
        sec
        sbc     subtrahend
.endmacro

; A = the lesser, or the greater, of itself and a byte
.macro  at_most limit
        .local  done
        cmp     limit
        bcc     done
        lda     limit
done:
.endmacro

.macro  at_least limit
        .local  done
        cmp     limit
        bcs     done
        lda     limit
done:
.endmacro

; After a move, draws the hex in hand again, and then the one whose column and row were pushed. Destroys A.
.macro  refresh_both_hexes
        jsr     refresh_hex
        pla
        sta     hex_y
        pla
        sta     hex_x
        jsr     refresh_hex
.endmacro

; Variables that follow from the scenario and the state. rebuild_map fills them, or they are scratch.
.macro  derived name, size
        .pushseg
        .segment "CELLS"
        .global name
name:   .res    size
        .popseg
.endmacro

.include "rules/carrier/names.inc"

; goals.s, and what it needs of computer.s
.global first_order, follow_plan, fights_on, give_up
