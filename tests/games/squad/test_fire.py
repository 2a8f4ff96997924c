"""Fire, smoke, and weapons that fail (docs/squad.md, Fire; Movement)."""

import math
from statistics import mean

import pytest

from pipeline.model.hexgrid import distance, hex_name, named_hex, neighbour
from tests.games.squad.game import (
    AMERICA,
    DEFENDER,
    FAILED,
    SHELL_HOLES,
    STONE,
    WOODEN,
    WOODS,
    Answer,
    Flag,
    Phase,
    board,
    force,
    plain,
)  # fmt: skip
from tests.harness.scenarios import edit


def test_fire_is_ordered_and_close_combat_is_not(game):
    g = (
        game(plain())
        .put(106, "G5")
        .put(306, "G6")
        .put(307, "FF9")
        .during(Phase.PREP_FIRE)
        .run_to(Phase.ADVANCE)
    )
    assert g.fallen(0) == g.fallen(1) == (0, 0, 0)
    g.move(106, "G6")
    g.call("advance_game")
    assert 0 in (g.men(106), g.men(306))


def test_fire_reaches_twice_normal_range_but_flame_only_normal(game):
    g = game(plain()).put(106, "G1").put(101, "G1", 134).put(102, "G1").during(Phase.PREP_FIRE)

    def at(number, hexes):
        return g.put(306, f"G{1 + hexes}").power(number, 306)

    assert [at(106, hexes) for hexes in (4, 5, 8, 9)] == [4, 1.75, 1.75, "OUT_OF_RANGE"]
    assert at(101, 2) > 25
    assert at(101, 3) == at(102, 3)


def test_every_man_counts(game):
    g = game(plain()).put(106, "G5").during(Phase.PREP_FIRE, DEFENDER)
    powers = [g.put(306, "G7", men=men).power(306, 106) for men in range(1, 11)]
    assert powers == sorted(set(powers))
    assert powers[4::5] == [2, 4]
    assert g.men(106) > 10


def test_every_man_is_accounted_for_at_the_end(player):
    p = player(board())
    p.begin(4)

    def heads(side):
        return sum(unit["men"] + bool(unit["leader"]) for unit in force(p, side).values())

    before = [heads(0), heads(1)]
    p.call("play_battle")
    fallen = p.read("fallen_low", 6)
    assert [heads(side) + sum(fallen[side::2]) for side in (0, 1)] == before
    assert all(fallen[:4])


def test_squad_315_with_leader_335_shows_firepower_5(game):
    g = game().put(315, "N2", 335, 324, flags=0).put(102, "G8").during(Phase.DEFENSIVE_FIRE).show((1, 0))
    g.expect("SQD 315 HIDN 10 MEN LDR 335 MMG 324 N2")
    g.press("\r")
    g.expect("SQD 315, rifles 5")


def test_weapons_in_range_are_served_and_demo_only_against_buildings(game):
    g = game(plain({"H1": WOODEN})).put(106, "G5").during(Phase.PREP_FIRE, DEFENDER)

    def power(*weapons, men=10):
        return g.put(300, "G2", *weapons, men=men).power(300, 106)

    assert [power(320), power(324), power(328)] == [power(men=9) + 3, power(men=8) + 5, power(men=8) + 7]
    assert power(324, men=1) == power(men=1)  # it needs two
    g.put(106, "G1")
    assert power(330) == power()
    g.put(106, "H1")
    assert power(330) > power() + 20
    assert {row.values["range"] for row in g.scenario.tables["weapons"]} == {7, 8, 10, 12, 16, 1, 2}


def test_the_display_reflects_men_leader_movement_and_setting_up(game):
    g = game(plain()).put(300, "G2", 335, 328).put(106, "FF9").during(Phase.MOVEMENT, DEFENDER)
    assert g.firepower(300) == 11  # 8, and three eighths more
    g.move(300, "G3")
    g.run_to(Phase.ADVANCING_FIRE)
    assert g.firepower(300) == 5  # six men of ten, with seven factors of nine


def test_aimed_fire_hits_one_spotted_squad_and_area_fire_all_more_weakly(game):
    g = game(plain(lethality=16, nerve=12)).put(106, "G5").put(306, "G7").put(307, "G7", flags=0)
    g.during(Phase.PREP_FIRE)
    assert g.fire(106, 307) == g.area_fire(106, "G5") == Answer.NO_TARGET

    def losses(order, target):
        results = g.repeated(200, lambda: (order(106, target), 10 - g.men(306), 10 - g.men(307)))
        return [mean(column) for column in zip(*results, strict=True)]

    assert losses(g.fire, 306) == pytest.approx([0, 2.5, 0], abs=0.3)
    assert losses(g.area_fire, "G7") == pytest.approx([0, 1.56, 1.56], abs=0.25)


def test_the_modifiers_rank_as_the_manual_has_them(game):
    def power(target="G4", smoke="", flags=0, **ground):
        g = game(plain(**ground)).put(306, "G1").put(106, target, flags=flags | Flag.SPOTTED)
        if smoke:
            g.put(101, smoke).during(Phase.MOVEMENT).smoke(101, smoke)
        return g.during(Phase.DEFENSIVE_FIRE).power(306, 106)

    ranking = [
        power(flags=Flag.MOVED),
        power("G2"),
        power(heights={"G1": 1}),
        power(),
        power(sides={("G4", 0): "hedge"}),
        power(terrain={"G4": SHELL_HOLES}),
        power(terrain={"G4": WOODS}),
        power(sides={("G4", 0): "wall"}),
        power(smoke="G4"),
        power(smoke="G1"),
        power(terrain={"G4": WOODEN}),
        power("G9"),
        power(terrain={"G4": STONE}),
    ]
    assert ranking == sorted(set(ranking), reverse=True)
    assert power("G2", flags=Flag.MOVED, heights={"G1": 1}) == 4 * 2 * 1.5 * 1.25
    assert power(flags=Flag.MOVED, terrain={"G4": WOODS}) == ranking[6]
    assert power(sides={("G4", 3): "wall", ("G1", 3): "wall"}) == ranking[3]  # neither is between him and it


def test_a_wall_covers_only_against_fire_that_crosses_it(game):
    """From all round, at a range of three, where no line runs through a corner."""
    target = named_hex("G5")
    ring = [at for at in board().map.hexes if distance(at, target) == 3]
    covered = {at: [] for at in ring}
    for side in range(6):
        g = game(plain(sides={("G5", side): "wall"})).put(306, "G5").during(Phase.PREP_FIRE)
        powers = {at: g.put(106, hex_name(at)).power(106, 306) for at in ring}
        for at in ring:
            covered[at] += [side] * (powers[at] < max(powers.values()))
    assert len(ring) == 18
    assert covered == {at: [min(range(6), key=lambda side: gap(at, neighbour(target, side)))] for at in ring}


def gap(one, other):
    """Between the centres of two hexes."""
    return math.dist(*((x * math.sqrt(3), 2 * y + x % 2) for x, y in (one, other)))


def test_elite_squads_begin_with_smoke(player):
    p = player(board())
    p.begin(1)
    assert [u // 2 for u, flags in enumerate(p.read("unit_flags", 40)) if flags & Flag.HAS_SMOKE] == [3, 4, 5]


def test_smoke_is_thrown_once_while_moving_into_its_own_or_the_next_hex(game):
    g = game(plain()).put(101, "G5").put(102, "G5").put(106, "G5").during(Phase.PREP_FIRE)
    assert g.smoke(101, "G5") == Answer.CANNOT_ACT
    g.during(Phase.MOVEMENT)
    assert (g.smoke(106, "G5"), g.smoke(101, "G7")) == (Answer.NO_GRENADES, Answer.OUT_OF_RANGE)
    assert (g.smoke(101, "G6"), g.smoke(102, "G5")) == (Answer.OBEYED, Answer.OBEYED)
    assert g.smoke(101, "G4") == Answer.NO_GRENADES


def test_smoke_lasts_two_rally_phases_on_average_and_each_marker_by_itself(game):
    g = game(plain()).put(101, "G5").put(102, "G5").put(106, "G2").during(Phase.MOVEMENT)

    def lasts(*throwers):
        for number in throwers:
            g.smoke(number, "G5")
        phases = 0
        while g.blocker(106, "G8"):
            g.call("rally_phase")
            phases += 1
        return phases

    assert mean(g.repeated(200, lambda: lasts(101))) == pytest.approx(2, abs=0.3)
    assert mean(g.repeated(200, lambda: lasts(101, 102))) == pytest.approx(8 / 3, abs=0.3)


def after_firing(g, squad, weapon, foe, times):
    g.put(squad, "G5", weapon).put(foe, "G6").during(Phase.PREP_FIRE, g.unit(squad) % 2)
    return g.repeated(times, lambda: (g.fire(squad, foe), g.weapons(squad))[1])


def test_a_weapon_that_fails_is_shown_and_not_fired(game):
    g = game(edit(plain(lethality=1, nerve=12), "weapons", malfunction=100)).put(107, "G5")
    g.put(106, "G5", 120).put(306, "G8").during(Phase.PREP_FIRE).fire(106, 306)
    assert g.weapons(106) == [20 | FAILED]
    assert g.power(106, 306) == g.power(107, 306)
    g.show().type("RU")
    g.expect("SQD 106 14 MEN LMG 120 BRKN G5")


def test_a_failed_weapon_is_repaired_or_ruined_or_stays_so(game):
    g = game().put(306, "G5", 320)
    g.poke("held_number", 20 | FAILED, g.unit(306))
    ends = g.repeated(400, lambda: (g.call("rally_phase"), g.weapons(306))[1])
    shares = [ends.count(end) / 400 for end in ([20], [], [20 | FAILED])]
    assert shares == pytest.approx([0.35, 0.065, 0.585], abs=0.06)


def test_a_demolition_charge_is_used_up(game):
    assert after_firing(game(plain({"G6": STONE})), 101, 132, 306, 5) == [[]] * 5
    assert after_firing(game(plain()), 101, 132, 306, 5) == [[32]] * 5


def test_a_flamethrower_that_fails_is_gone(game):
    assert set(map(tuple, after_firing(game(plain()), 101, 134, 306, 40))) == {(), (34,)}


def test_the_chance_of_failing_goes_by_weapon_and_nation(game):
    g = game(plain(defender=AMERICA))

    def failures(squad, weapon, foe):
        return sum(held != [weapon % 100] for held in after_firing(g, squad, weapon, foe, 500)) / 500

    assert failures(101, 134, 206) == pytest.approx(0.30, abs=0.06)
    assert failures(101, 125, 206) == pytest.approx(0.08, abs=0.03)
    assert failures(206, 220, 101) == pytest.approx(0.04, abs=0.02)
