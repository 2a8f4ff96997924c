; How to play, on one screen or two.

.include "rules/squad/squad.inc"

.segment "HELP_OVERLAY"

; See rules.inc.
.proc   print_help
        load_ax help
        jmp     print_wrapped

help:   text    "Each side in turn: rally, prep fire, movement, the enemy's defensive fire, advancing fire, "
        text    "an advance of one hex, close combat. A squad that prep fires cannot move.", NEW_LINE
        text    "Men who run in the open are easy to hit. Houses, woods and walls protect. Smoke, houses, woods, "
        text    "wheat and hills block sight.", NEW_LINE
        text    "Squads are hidden until they move or fire in sight of the enemy, or are beside him. "
        text    "Area fire hits all in a hex: hidden men, and friends too.", NEW_LINE
        text    "A broken squad runs for cover until it rallies; if it breaks again it is gone.", NEW_LINE
        text    "Only an advance enters an enemy's hex, and then one side dies to a man.", NEW_LINE
        text    "Leaders speed and steady a squad. Leader 35 is you: if he is hit, the computer takes over, "
        text    "unless you chose not.", NEW_LINE
        text    "Only men in the goal count at the end. Its hexes have a blue spot.", END_TEXT
.endproc

.segment "REPORTS"

; See guidance.inc.
.proc   explain_panel
        load_ax words
        jmp     print_wrapped

words:  text    "SQD squad, LDR leader, HIDN hidden, BRKN broken, BSRK! berserk, SMOK has smoke, DEMO a charge. "
        text    "LMG, MMG, HMG: machine guns; STGUP moved, and cannot fire.", NEW_LINE
        text    "Rifles is the men's own fire, Fire all that reaches the target, and men his mean loss.", NEW_LINE
        text    "Close combat: each side's worth, if the enemy is steady.", NEW_LINE
        text    "Spend: movement left, and the cost to here. 1-6: north, and on clockwise.", NEW_LINE
        text    "A blue foot is a leader, a blue corner half the men or fewer, and a bar a squad that cannot act."
        text    END_TEXT
.endproc
