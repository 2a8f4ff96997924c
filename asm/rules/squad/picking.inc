; What picking.s offers the files of a person's commands and orders.

.include "rules/squad/squad.inc"
.include "core/overview.inc"

.global offered, gather, gather_anywhere, choose_offered, which_squad, print_strength
.globalzp offered_count
.global take_squad, answer, keep_news
.global mark_hex, ask_hex, unmark, print_unit_row, describe_target

; commands.s, orders.s, undo.s
.global next_squad, find_next_squad, find_ready, order_from_list, give_order, order_squad, throw_smoke, transfer
.global begin_undo, note_for_undo, undo_move

; stack.s, and the two orders that a stack can be given: march.s and shoot.s
.global take_stack, toggle_stack, print_in_hand
.global mark_reach, describe_move, move_key, mark_targets, describe_aim, fire_key
.globalzp quarry

; What move_key and fire_key return in A
.enum
        KEY_USED
        ORDER_GIVEN
        ORDER_REFUSED
        KEY_UNUSED              ; and X is still the key
.endenum

; odds.s
.global forecast_fire, forecast_melee, friends_exposed
