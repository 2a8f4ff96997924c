"""The Apple II: docs/apple2.md."""

from pipeline.machines.machine import Machine

APPLE2 = Machine(
    "apple2",
    "Apple II, 64K",
    (("disk", "dsk"), ("tape", "wav")),
    setups=("slot 6", "slot 5"),
    setup_media=("disk",),
    has_joystick=False,
    has_serial_port=True,
)
