; What the computer's commanders weigh (docs/opponent.md). Distances are in hexes.

.include "core/weights.inc"

;       name,              value, lowest, highest
; ---- courses.s. By its kind, what carriers add to a contact's range. The least total is their quarry.
weight  air_carriers,          0, 0, 40
weight  air_transports,       18, 0, 40
weight  air_heavy,            14, 0, 40
weight  air_light,            30, 0, 40
weight  gun_carriers,          0, 0, 40         ; the same for any other unit
weight  gun_transports,       40, 0, 40
weight  gun_heavy,            34, 0, 40
weight  gun_light,            40, 0, 40
weight  lost_contact,          6, 0, 40         ; and more for one that is no longer on the plot
weight  leash,                50, 10, 60        ; a quarry comes to less than this
weight  ambush,               48, 4, 60         ; the same, from a base that it defends against a convoy
weight  lie_low,               6, 0, 12         ; hours for each night of the battle, in which a defender lets the enemy come on
weight  alarm,                16, 0, 40         ; unless a quarry comes to less than this from the base
weight  press,                 3, 0, 4          ; within the radius of a full load, to which carriers close
weight  run_down,              3, 0, 8          ; from a stale contact, to which they close if they guard a convoy
weight  small_forfeit,         3, 1, 9          ; eighths, below which such a guard leaves its objective
weight  stand_off,            14, 6, 20         ; from carriers, for a force that has no bombers
weight  flank,                 4, 1, 4          ; columns or rows from its objective, or from that base, to its station
weight  far_off,               6, 2, 30         ; a goal that is worth full speed
weight  spare_fuel,           60, 20, 160       ; and the least fuel for it
weight  covering,             14, 1, 30         ; an objective nearer than this to the convoy is a place to guard it from
weight  lie_back,             13, 8, 20         ; from its objective, while it waits for the bombarding groups
weight  zero_hour,            13, 4, 30         ; to come nearer than this to theirs
weight  final_run,            16, 4, 30         ; nearer than this, they go to full speed
weight  rallying,            208, 64, 224       ; battles in 256 in which they all sail with the largest

; ---- computer.s. By mission, the sixteenths of their strength that gunships and convoys bear to lose beyond their morale.
weight  strike_bears,          4, 0, 12
weight  cover_bears,           6, 0, 12
weight  support_bears,        10, 0, 12
weight  escort_bears,          4, 0, 12
weight  bombard_bears,        10, 0, 12
weight  transport_bears,       0, 0, 12
weight  patrol_bears,         12, 0, 12
weight  carriers_bear,         6, 0, 8          ; and carriers, on any mission

; ---- targets.s. By its kind, what is added to a target's range, less one for each of its first ships.
weight  strike_carriers,      12, 12, 60
weight  strike_transports,    36, 12, 60
weight  strike_heavy,         14, 12, 60
weight  strike_light,         24, 12, 60
weight  strike_base,          80, 60, 100
weight  last_call,             6, 0, 12         ; hours before dusk, from which a striking force takes any target
weight  stretch,               3, 0, 6          ; beyond the radius with a full load, to which it strikes before that
weight  group_patrol,          1, 0, 3          ; quarters of the fighters that do not go with a strike
weight  base_patrol,           1, 0, 3
