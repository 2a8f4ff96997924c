; What picking.s offers the files of a person's commands and orders.

.include "rules/squad/squad.inc"
.include "core/overview.inc"

.global offered, offered_count, gather, gather_anywhere, choose_offered, which_squad, print_strength
.global take_squad, take_gathered, answer, keep_news
.global mark_hex, ask_hex, unmark, print_unit_row, describe_target

; commands.s, orders.s
.global next_squad, give_order, order_squad, throw_smoke, transfer
