"""Nothing that a player types can crash a game: random keys, on a machine with guards."""

from random import Random

import pytest

from pipeline.machines.emulator import ESCAPE
from pipeline.machines.sim.emulator import DiskResult, sim_program
from pipeline.scenario.folder import bundled_names
from tests.harness.guards.guarded import Guarded
from tests.harness.guards.regions import regions_of
from tests.harness.hooks import hooks_of
from tests.harness.monkey import Monkey
from tests.harness.player import with_menu
from tests.harness.scenarios import bundled, each_rule_set, template

RUNS, KEYS = 24, 4000  # of the long form, for each rule set
_JSR, _JMP = 0x20, 0x4C
# A screen is a place where the program begins a page, or waits for the player.
_SHOWING = (
    "begin_page",
    "wait_key",
    "choose",
    "run_menu",
    "choose_from_list",
    "confirm",
    "ask_number",
    "pick_hex",
)
# Damaged images, RESET in mid-change and a place in the hall have tests of their own. Sim has no tape.
_NOT_BY_KEYS = ("start_game", "refuse_if_half_varied", "visit_hall", "type_line", "tape_ready")
_BY_VARIATIONS = ("choose_variations", "variation_menu")  # not every rule set has a battle with any
_BY_LINK = ("LINK_MENU_OVERLAY", "PASSING_OVERLAY", "MODEM_OVERLAY")  # test_link.py fits the port for these


def monkey_around(scenario, seed, keys):
    """Returns what the guards measured."""
    dice = Random(seed)
    with Guarded(scenario, garbage=seed) as player:
        if seed % 4:
            player.begin_by_keys(dice)
        Monkey(player, dice).play(keys)
        return player.measures()


def screens(rules, left_out=_BY_VARIATIONS):
    """The address of each call that shows one."""
    regions, code = regions_of(rules), sim_program(template(rules.name)).engine.program
    left_out = (*left_out, *_NOT_BY_KEYS, *hooks_of(rules).unreachable)
    found = [
        at
        for name in _SHOWING
        for span in regions.uses_of(name)
        for at in span[:3]  # a long branch ends in its jump; further on, a line may be text
        if code[at] in (_JSR, _JMP)
        and int.from_bytes(code[at + 1 : at + 3], "little") == regions.symbols[name]
    ]
    found = [at for at in found if not any(at in regions.segments[name] for name in _BY_LINK)]
    return {at for at in found if regions.routine_at(at) not in left_out}


@each_rule_set
@pytest.mark.parametrize("seed", range(2))
def test_random_keys_trip_no_guard(rules, seed):
    reached = monkey_around(template(rules.name), seed, keys=1000).reached
    assert sum(reached[at] for at in screens(rules)) >= 10


def test_random_keys_among_the_variations_trip_no_guard():
    scenario = bundled("bastogne")
    with Guarded(scenario, program=with_menu(scenario)) as player:
        player.to_setup()
        player.fault = DiskResult.NO_DISK
        player.type("V ")
        player.fault = DiskResult.OK
        player.type(f"VA{ESCAPE}")
        player.to_setup()
        player.press("V")
        Monkey(player, Random(0)).play(1000)
        reached = player.measures().reached
    own = screens(scenario.rules, ()) - screens(scenario.rules)
    assert own and all(reached[at] for at in own)


@pytest.mark.soak
@each_rule_set
def test_random_keys_reach_every_screen_and_trip_no_guard(rules, record_property):
    scenarios = [template(rules.name), *(s for s in map(bundled, bundled_names()) if s.rules is rules)]
    runs = [monkey_around(scenarios[seed % len(scenarios)], seed, KEYS) for seed in range(RUNS)]
    every = screens(rules)
    deepest = max(run.deepest for run in runs)
    record_property("figures", f"{RUNS * KEYS} keys on {len(every)} screens, with {deepest} bytes of stack")
    missed = [at for at in sorted(every) if not any(run.reached[at] for run in runs)]
    assert not missed, "never shown:\n" + "\n".join(map(regions_of(rules).source_at, missed))
