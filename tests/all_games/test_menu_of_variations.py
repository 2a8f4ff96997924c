"""The menu of variations, and the overlays, on sim."""

import shutil
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from pipeline.layout.envelope import ENVELOPE_SIZE
from pipeline.layout.scenario import pack_scenario, rules_crc, section_offsets
from pipeline.machines.emulator import DOWN, ESCAPE, RETURN
from pipeline.machines.sim.emulator import DiskResult, Sim, sim_program
from pipeline.scenario.folder import find_scenario, load_scenario, template_folder
from pipeline.verify import shell
from tests.harness.media import flipped
from tests.harness.player import with_menu
from tests.harness.scenarios import each_rule_set, template

LONG = "A description of many words. " * 12


def disk_of(folder):
    return with_menu(load_scenario(folder))


def at_setup(program, saves=None, names=""):
    sim = Sim(program, saves)
    shell.go_to_setup(sim)
    if names:
        switch(sim, names)
    return sim


def switch(sim, names):
    shell.switch_variations(sim, names.split("+"))
    sim.type(ESCAPE)
    shell.go_to_setup(sim)  # past any new briefing


def begin(sim):
    shell.type_seed(sim, 5)
    sim.type("B")
    shell.await_orders(sim, sim)
    return sim


def scenario_in(sim, size):
    """Without the checksum, which stays the base's."""
    loaded = sim.read("scenario_data", size)
    return loaded[: ENVELOPE_SIZE - 2] + loaded[ENVELOPE_SIZE:]


def vary(folder, name, *changes, description=""):
    (folder / "variations").mkdir(exist_ok=True)
    blocks = "".join(f"[[change]]\n{change}\n" for change in changes)
    (folder / "variations" / f"{name}.toml").write_text(
        f'format = 1\ndescription = "{description}"\n{blocks}'
    )


def copy_of(rules, folder):
    return shutil.copytree(
        template_folder(rules), folder / rules, ignore=shutil.ignore_patterns("variations")
    )


@pytest.fixture(scope="module")
def leyte():
    """Its variations take several patches."""
    return disk_of(find_scenario("leyte"))


@pytest.mark.parametrize("name, count", [("arnhem", 63), ("leyte-gulf", 7), ("leyte", 2)])
def test_every_choice_has_the_rules_of_its_single_image(name, count):
    folder = find_scenario(name)
    program, present = disk_of(folder), set()
    choices = program.menu.choices
    assert len(choices) == count
    sim = at_setup(program)
    for names in [*Random(1).sample(choices, len(choices)), ""]:
        wanted = set(filter(None, names.split("+")))
        switch(sim, "+".join([*sorted(present - wanted), *sorted(wanted - present)]))
        present, single = wanted, load_scenario(folder, names)
        rules = slice(ENVELOPE_SIZE, section_offsets(single.rules)["prose"])
        terse = replace(single, prose=replace(single.prose, briefing=""))  # it lends text no unused slots
        packed = sim.read("scenario_data", rules.stop), pack_scenario(single), pack_scenario(terse)
        columns = zip(*(each[rules] for each in packed), strict=True)
        assert all(loaded == alone for loaded, alone, plain in columns if alone == plain), names
        label = "".join(f"+{each}" for each in sorted(wanted))
        assert sim.text()[3].strip() == (label if len(label) < 40 else f"{label[:36]}...")


@each_rule_set
def test_a_battle_leaves_nothing_in_the_next_variation(rules, tmp_path):
    folder = copy_of(rules.name, tmp_path)
    (folder / "variations").mkdir()
    for trap in sorted((Path(__file__).parents[1] / "games" / rules.name / "traps").iterdir())[:3]:
        shutil.copy(trap, folder / "variations")
    if rules.board is None:  # the flags that play changes
        vary(
            folder, "held", 'table = "hexes"\nwhere = { x = { from = 0, to = 5 } }\nset = { control = "red" }'
        )
    program = disk_of(folder)
    names, packed = program.menu.names(program.menu.editions[-1][0]), program.menu.editions[-1][1]
    assert "+" in names and (rules.board or "held" in names)
    sim = at_setup(program)
    sim.begin(seed=3)
    for _ in range(3):
        sim.play_turn()
    sim.poke("quiet", 0)
    sim.write("players", bytes([0, 1]))
    sim.call("leave_battle")
    switch(sim, names)
    single = at_setup(replace(program, scenario=packed, menu=None))
    for each in sim, single:
        each.begin(seed=4)
        each.play_turn()
        each.play_turn()
        if "clear_spare" in each.symbols:  # scratch, in a board's hex records
            each.call("clear_spare")
    assert sim.digest() == single.digest()
    assert scenario_in(sim, len(packed)) == scenario_in(single, len(packed))


@pytest.mark.parametrize(
    "saved, present", [("scenario-2", ""), ("", "scenario-3"), ("scenario-3", "scenario-2")]
)
def test_a_saved_game_takes_up_its_own_variation(leyte, saved, present):
    single = begin(at_setup(sim_program(load_scenario(find_scenario("leyte"), saved))))
    shell.save(single, 2)
    sim = begin(at_setup(leyte, single.saves, present))
    sim.type("G")
    shell.load(sim, 2)
    shell.await_orders(sim, sim)
    for each in sim, single:
        shell.play_turn(each, each)
    assert sim.digest() == single.digest()
    sim.type("G")
    assert sim.text()[3].strip() == (saved and f"+{saved}")


def test_a_game_of_no_variation_on_the_disk_is_refused(leyte):
    other = begin(at_setup(sim_program(template("island"))))
    shell.save(other, 1)
    sim = at_setup(leyte, other.saves, "scenario-2")
    before = sim.read("scenario_data", len(leyte.scenario))
    shell.load(sim, 1)
    shell.expect(sim, "is of another scenario")
    assert sim.read("scenario_data", len(leyte.scenario)) == before


@pytest.mark.parametrize("is_missing", [False, True])
def test_no_faulty_part_changes_the_battle_in_progress(leyte, is_missing):
    """Going from one variation to the other needs every part but the help and the menu's."""
    single = begin(at_setup(sim_program(load_scenario(find_scenario("leyte"), "scenario-3"))))
    shell.save(single, 1)
    unbroken, refused = begin(at_setup(leyte, names="scenario-2")), 0
    shell.play_turn(unbroken, unbroken)
    for block, part in unbroken.parts.items():
        sim = begin(at_setup(leyte, single.saves, "scenario-2"))
        sim.parts[block] = b"" if is_missing else flipped(part, len(part) // 2)
        sim.type("G")
        shell.load(sim, 1)
        if shell.shows(sim, "Nothing was loaded"):
            shell.expect(sim, "not in the drive" if is_missing else "has failed")
            sim.type(" B")
            shell.await_orders(sim, sim)
            shell.play_turn(sim, sim)
            assert sim.digest() == unbroken.digest()
            assert sim.read("scenario_data", 9000) == unbroken.read("scenario_data", 9000)
            refused += 1
        else:
            assert sim.digest() == single.digest()
    assert refused >= 7


class Removed(dict):
    """A disk that is taken out after so many parts have been read."""

    left = 0

    def __contains__(self, block):
        self.left -= 1
        return self.left >= 0


def half_varied(leyte):
    sim = at_setup(leyte)
    shell.switch_variations(sim, ["scenario-2"])
    sim.parts = Removed(sim.parts)
    sim.parts.left = 3  # the overlay, the index and one patch
    sim.type(ESCAPE + " ")
    shell.expect(sim, "Put the game's disk back.")
    return sim


def test_a_disk_that_is_removed_half_way_must_come_back(leyte):
    sim = half_varied(leyte)
    sim.parts.left = 99
    sim.type(" ")
    shell.expect(sim, "Nothing was changed.")
    assert sim.read("scenario_data", len(leyte.scenario)) == leyte.scenario


def test_reset_half_way_never_leads_to_a_battle(leyte):
    sim = half_varied(leyte)
    sim.reset()
    sim.type("B" + RETURN + ESCAPE)
    shell.expect(sim, "Load the game again")


def test_the_parts_of_a_disk_with_other_variations_are_refused(leyte):
    sim = at_setup(leyte)
    fewer = replace(leyte.menu, offers=leyte.menu.offers[:1], editions=leyte.menu.editions[:1])
    sim.parts = Sim(replace(leyte, menu=fewer)).parts
    sim.type("V")
    shell.expect(sim, "The game's disk is not in the drive.")


def test_variations_that_cannot_go_together_replace_one_another(tmp_path):
    folder = copy_of("corps", tmp_path)
    for name in "ab":
        vary(folder, name, 'table = "settings"\nadd = { allied_air_support = 35 }')
    sim = at_setup(disk_of(folder))
    shell.switch_variations(sim, ["a", "b"])
    for words in "[ ] a", "[X] b", "not offered with the others":
        shell.expect(sim, words)


def test_sixteen_variations_have_pages_and_suit_the_joystick(tmp_path):
    folder = copy_of("corps", tmp_path)
    for n in range(17):
        change = f'table = "settings"\nset = {{ allied_air_support = {40 + n} }}'
        vary(folder, f"{n:02}" + "x" * 30, change, description=f"Number {n}. {LONG}")
    sim, last = at_setup(program := disk_of(folder)), "15" + "x" * 30
    assert len(program.menu.offers) == len(program.menu.choices) == 16
    switch(sim, last)
    assert sim.peek("scenario_rules_crc", size=4) == rules_crc(pack_scenario(load_scenario(folder, last)))
    sim.type(DOWN + RETURN + DOWN)
    shell.expect(sim, "Number 1. A description")
    shell.expect(sim, "...")
    sim.type(RETURN + DOWN + DOWN + RETURN)
    shell.expect(sim, "Begin the battle")
    shell.expect(sim, "+01xxx")


@each_rule_set
def test_a_disk_without_variations_offers_none(rules):
    assert not shell.shows(at_setup(sim_program(template(rules.name))), "Variations")


@each_rule_set
@pytest.mark.parametrize("fault", [DiskResult.OK, DiskResult.NO_DISK])
def test_help_leaves_the_cells_and_the_game_as_they_were(rules, fault):
    sim = begin(at_setup(sim_program(template(rules.name))))
    cells, state, sim.fault = sim.read("overlay_area", 1024), sim.state(), fault
    sim.type("? ")
    shell.expect(sim, "The manual tells how to play." if fault else "The arrows and the joystick")
    sim.type(ESCAPE)
    assert (sim.read("overlay_area", 1024), sim.state(), sim.peek("map_shown")) == (cells, state, 1)
    sim.type("? ")
    sim.reset()
    assert sim.state() == state


@pytest.mark.parametrize("fault", [DiskResult.OK, DiskResult.NO_DISK])
@pytest.mark.parametrize(
    ("rules", "keys", "words"),
    [
        ("corps", "I", "Cost: to enter"),
        ("corps", "RU", "St Rt Ex"),
        ("corps", "RA", "Turn Unit"),
        ("corps", "RT", "Foot Mech"),
        ("carrier", "I", "Top row"),
        ("platoon", "I", "That is the hex"),
        ("platoon", "RT", "Cost Trucks"),
        ("platoon", "RC", "Chances, in %"),
    ],
)
def test_a_page_from_the_disk_leaves_the_game_as_it_was(rules, keys, words, fault):
    sim = begin(at_setup(sim_program(template(rules))))
    cells, state, sim.fault = sim.read("overlay_area", 1024), sim.state(), fault
    sim.type(keys)
    shell.expect(sim, "The game's disk is not in the drive." if fault else words)
    sim.type(ESCAPE * len(keys))
    assert (sim.read("overlay_area", 1024), sim.state(), sim.peek("map_shown")) == (cells, state, 1)


@each_rule_set
def test_a_variation_brings_its_own_texts(rules, tmp_path):
    """They are long enough to move all that follows the prose, and to fill unused room."""
    folder, side = copy_of(rules.name, tmp_path), template(rules.name).prose.sides[0]
    (folder / "variations").mkdir()
    (folder / "variations" / "quiet.toml").write_text(f'format = 1\n{side}_briefing = "Hush. {LONG}"')
    (folder / "variations" / "told.toml").write_text(f'format = 1\nbriefing = "New orders. {LONG}"')
    sim = at_setup(program := disk_of(folder))
    for name, words in ("told", "New orders."), ("quiet", "Begin the battle"):
        shell.switch_variations(sim, [name])
        sim.type(ESCAPE)
        shell.expect(sim, words)
        shell.go_to_setup(sim)
    packed = program.menu.editions[-1][1]
    assert sim.read("scenario_data", len(packed))[ENVELOPE_SIZE:] == packed[ENVELOPE_SIZE:]
    sim.type("B")
    while not shell.shows(sim, "Hush."):
        assert not sim.peek("map_shown")
        sim.type(RETURN)


def test_what_events_have_changed_is_put_back_before_a_switch(tmp_path):
    folder = copy_of("corps", tmp_path)
    (folder / "events.csv").write_text("number,first_turn,do,whose,formation\n1,5,release,red,RESERVE\n")
    vary(
        folder,
        "late",
        'table = "battalions"\nwhere = { arrival = 3 }\nset = { arrival = 6 }',
        'table = "events"\nremove = true',
    )
    program, saves = disk_of(folder), {}
    shell.save(begin(at_setup(program, saves, "late")), 1)
    sim = begin(at_setup(program, saves))
    assert sim.peek("battalions_arrival", 64) == sim.symbols["NEVER"]
    sim.type("GL1")
    assert sim.peek("battalions_arrival", 64) == 6
