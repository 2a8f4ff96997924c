; What rules.inc asks for, for a rule set that has nothing to do there.

.include "core/core.inc"

.segment "SHELL"

; See rules.inc.
.proc   more_setup
        rts
.endproc
