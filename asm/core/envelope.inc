; The envelope of docs/formats.md, and what may be wrong with one.

ENVELOPE_VERSION = 4
ENVELOPE_LENGTH = 5
ENVELOPE_SUMS   = 7

FAULT_FOREIGN   = 0
FAULT_VERSION   = 1
FAULT_DAMAGED   = 2
FAULT_RULES     = 3
FAULT_SCENARIO  = 4

.global fault_names             ; for NAME_IN; each completes "It ..."
