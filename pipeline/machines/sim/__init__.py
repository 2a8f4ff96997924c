"""The machine that tests and playtests run on: docs/engine.md."""

from pipeline.machines.machine import Machine

SIM = Machine("sim", "sim", (("host", "sim"),), has_serial_port=True).target("host")
