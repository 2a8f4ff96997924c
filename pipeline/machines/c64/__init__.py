"""The Commodore 64: docs/c64.md."""

from pipeline.machines.machine import Machine

C64 = Machine(
    "c64", "Commodore 64", (("disk", "d64"), ("tape", "tap")), has_serial_port=True, reset_redraws=False
)
