"""An emulator and sim, played by the same keys."""

from pipeline.layout.saves import STATE_OFFSET, digest
from pipeline.machines import MACHINE_NAMED
from pipeline.machines.emulator import Emulator
from pipeline.machines.sim.emulator import Sim
from pipeline.machines.sim.serial import SerialPort
from pipeline.machines.sim.state import first_difference
from pipeline.model.scenario import RuleSet
from pipeline.support.errors import HexpressError


def state_of(emulator: Emulator) -> bytes:
    descriptor = emulator.descriptor
    return emulator.read(descriptor.save_address + STATE_OFFSET, descriptor.save_size - STATE_OFFSET)


def check_state(rules: RuleSet, emulator: Emulator, sim: Sim, turn: int, when: str) -> None:
    """Raise an error that names the first field in which the emulator's state block differs from sim's."""
    if (state := state_of(emulator)) != (wanted := sim.state()):
        raise HexpressError(
            f"turn {turn}, {when}: the digest is {digest(state)}, not sim's {digest(wanted)}; "
            f"{first_difference(rules, wanted, state)}"
        )


class Lockstep:
    """In a battle, the two state blocks are compared after every key."""

    def __init__(self, emulator: Emulator, sim: Sim, rules: RuleSet) -> None:
        self.emulator, self.sim, self.rules = emulator, sim, rules
        # Sim's menus must have what this target's have.
        target = MACHINE_NAMED[emulator.descriptor.machine].target(emulator.descriptor.medium)
        if target.has_link:
            SerialPort(sim, card=None)
        elif target.medium == "tape":
            sim.poke("disk_gate", sim.symbols["MENU_END"])

    def text(self) -> list[str]:
        """What both should show."""
        return self.sim.text()

    def type(self, keys: str, *, by_joystick: bool = False) -> None:
        for key in keys:
            turn = self.sim.peek("turn") if self._in_battle() else 0
            self.sim.press(key)
            (self.emulator.push_stick if by_joystick else self.emulator.press)(key)
            if self._in_battle():
                check_state(self.rules, self.emulator, self.sim, turn, f"after the key {key!r}")

    def _in_battle(self) -> bool:
        """Before one, the state block is whatever the RAM held."""
        return self.sim.peek("stage") == self.sim.symbols["IN_BATTLE"]
