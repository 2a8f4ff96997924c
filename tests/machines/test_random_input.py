"""Generated scenarios and random keys on the three machines, key by key beside the guarded sim."""

from contextlib import contextmanager
from functools import cached_property
from random import Random

import pytest

from pipeline.build.image import press
from pipeline.games import RULE_SETS
from pipeline.machines.emulator import DELETE, DOWN, ESCAPE, LEFT, RETURN, RIGHT, UP, Options
from pipeline.machines.engines import build_engine, engine_folder
from pipeline.machines.media import read_image, target_of
from pipeline.toolchain.assembler import Symbols
from pipeline.verify import screens, shell
from pipeline.verify.lockstep import Lockstep
from tests.harness.generator import generated
from tests.harness.guards.guarded import Guarded
from tests.harness.media import DISKS, each_disk
from tests.harness.monkey import Monkey
from tests.harness.player import SETUP
from tests.harness.scenarios import each_rule_set, template

ON_EVERY_KEYBOARD = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 ?/,.;" + RETURN + ESCAPE + DELETE
ON_EVERY_KEYBOARD += UP + DOWN + LEFT + RIGHT


class Twins(Lockstep):
    """Also compares the words on the two screens, but for the seed and the name of the serial port."""

    @cached_property
    def symbols(self):
        return Symbols(engine_folder(self.rules, target_of(self.emulator.image)) / "engine.dbg")

    def type(self, keys):
        for key in filter(ON_EVERY_KEYBOARD.__contains__, keys):
            super().type(key)
            self.sim.write("chosen_seed", self.emulator.read(self.symbols["chosen_seed"], 2))
            if not self.sim.sees(SETUP) and not self.sim.sees("Call the host"):
                assert self.emulator.text() == self.sim.text(), f"after the key {key!r}"


@contextmanager
def switched_on(scenario, target, folder):
    image = folder / f"game.{target.extension}"
    image.write_bytes(press(scenario, target))
    descriptor = build_engine(scenario.rules, target).descriptor
    with target_of(image).machine.emulator(image, folder / "emulator", descriptor, Options()) as emulator:
        emulator.boot()
        yield emulator


def play_side_by_side(rules, recipe, target, folder, keys, to_the_end):
    scenario, dice = generated(rules, recipe, folder), Random(f"{recipe} {target}")
    with switched_on(scenario, target, folder) as emulator, Guarded(scenario) as sim:
        game = Twins(emulator, sim, rules)
        shell.go_to_setup(game)
        shell.type_seed(game, dice.randrange(0x10000))
        game.type("POB")
        shell.await_orders(game, sim)
        art = read_image(emulator.image).art
        if sim.peek("map_shown"):
            screens.check_map(emulator.picture(), target.machine.graphics, art, scenario, sim)
        while to_the_end and not sim.peek("game_over"):
            shell.play_turn(game, sim)
        Monkey(sim, dice).play(keys, game)


@each_disk
def test_the_ram_is_full_of_garbage_at_power_on(target, tmp_path):
    """Seen where a loader leaves it alone: in the room that the art does not need."""
    with switched_on(template("corps"), target, tmp_path) as emulator:
        end = emulator.descriptor.art_address + emulator.descriptor.art_capacity
        assert len(set(emulator.read(end - 64, 64))) > 40


@each_rule_set
def test_random_keys_do_the_same_on_a_machine(rules, tmp_path):
    target = DISKS[list(RULE_SETS).index(rules.name) % len(DISKS)]
    play_side_by_side(rules, "mutated", target, tmp_path, keys=150, to_the_end=False)


@pytest.mark.soak
@each_rule_set
@each_disk
@pytest.mark.parametrize(("recipe", "to_the_end"), [("mutated", False), ("empty", True), ("full", True)])
def test_a_generated_scenario_runs_on_every_machine(
    rules, target, recipe, to_the_end, tmp_path, record_property
):
    keys = 100 if to_the_end else 600
    play_side_by_side(rules, recipe, target, tmp_path, keys, to_the_end)
    record_property("tally", ("generated scenarios in emulators", {"keys": keys, "ends": to_the_end}))
