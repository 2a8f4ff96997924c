"""What the panel promises before an attack, against what then happens (docs/squad.md, Forecasts)."""

import re
from statistics import mean

import pytest

from pipeline.machines.emulator import RETURN
from tests.games.squad.game import STONE, WOODS, Flag, Phase, plain

TRIALS = 600


def figures(g, row):
    return [float(each) for each in re.search(row.replace("#", r"([\d.]+)"), g.screen()).groups()]


def mean_loss(g, shoot):
    def loss():
        before = g.men(306)
        assert not any(shoot())
        return before - g.men(306)

    g.poke("quiet", 0xFF)
    return mean(g.repeated(TRIALS, loss))


@pytest.mark.parametrize(
    ("ground", "firer", "target", "phase"),
    [
        ({}, (106, "G5"), {}, Phase.PREP_FIRE),
        ({"G7": STONE}, (106, "G5", 135, 130), {}, Phase.PREP_FIRE),
        ({"G7": WOODS}, (101, "G6", 134), {"men": 4}, Phase.ADVANCING_FIRE),
        ({}, (106, "G4", 130), {"flags": Flag.SPOTTED | Flag.MOVED}, Phase.DEFENSIVE_FIRE),
        ({}, (101, "G6", 135, 134), {"flags": Flag.SPOTTED | Flag.MOVED}, Phase.DEFENSIVE_FIRE),
    ],
    ids=["rifles", "gun on stone", "flame on a few", "running men", "surest hit"],
)
def test_the_men_hit_are_as_forecast(game, ground, firer, target, phase):
    g = game(plain(ground, nerve=12)).put(*firer).put(306, "G7", **target)
    g.during(phase, mover=int(phase == Phase.DEFENSIVE_FIRE)).show()
    before = g.state()
    g.press(RETURN)
    power, aimed, area = figures(g, "Fire #: # men, # by area")
    assert g.state() == before
    assert power == pytest.approx(g.power(firer[0], 306), abs=0.01)
    # Rounding is worth 0.02, and the mean's standard error is under 0.065.
    assert mean_loss(g, lambda: [g.fire(firer[0], 306)]) == pytest.approx(aimed, abs=0.18)
    assert mean_loss(g, lambda: [g.area_fire(firer[0], "G7")]) == pytest.approx(area, abs=0.18)


def test_a_stack_s_forecast_is_the_sum_of_its_shots(game):
    g = game(plain(nerve=12)).put(106, "G5").put(107, "G5", 130).put(306, "G7").during(Phase.PREP_FIRE).show()
    each = []
    for key in RETURN + "PH":
        g.press(key)
        each.append(figures(g, "Fire #: # men, # by area"))
    first, second, both = each
    assert both == pytest.approx([a + b for a, b in zip(first, second, strict=True)], abs=0.02)


def test_a_forecast_of_area_fire_is_the_same_whoever_hides_there(game):
    def aimed_at(where, men):
        g = game(plain()).put(106, "G5").put(306, where, men=men, flags=0).during(Phase.PREP_FIRE).show()
        g.type(f"{RETURN}SS")
        return g

    full, weak, empty = aimed_at("G7", 10), aimed_at("G7", 2), aimed_at("T7", 10)
    assert full.screen() == weak.screen() == empty.screen()
    (area,) = figures(full, ": # by area")
    assert mean_loss(full, lambda: [full.area_fire(106, "G7")]) == pytest.approx(area, abs=0.12)


@pytest.mark.parametrize("phase", [Phase.PREP_FIRE, Phase.ADVANCING_FIRE])
def test_area_fire_falls_on_friends_as_forecast(game, phase):
    g = (
        game(plain(lethality=8, nerve=12))
        .put(106, "G5")
        .put(107, "G7", flags=Flag.MOVED)
        .put(108, "G7", men=4)
    )
    g.during(phase).show().type(f"{RETURN}SS")
    power, area = figures(g, "Fire #: # of YOUR OWN MEN")
    assert area == pytest.approx((10 + 4) * power * 10 / 16 * 8 / 256, abs=0.01)
    g.poke("quiet", 0xFF)
    losses = g.repeated(TRIALS, lambda: (g.area_fire(106, "G7"), sum(g.fallen(0)))[1])
    assert mean(losses) == pytest.approx(area, abs=0.12)


def before_close_combat(game, enemy_flags=0):
    g = game(plain()).put(106, "G5", men=6).put(107, "G5", men=5)
    g.put(306, "G4", 338, men=7, flags=Flag.SPOTTED | enemy_flags)
    for number in (106, 107):
        g.poke("unit_mf", 1, g.unit(number))
    g.during(Phase.ADVANCE).show().type(f"{RETURN}H1")
    return g


def test_close_combat_begins_at_the_worth_that_was_forecast(game):
    g = before_close_combat(game)
    forecast = figures(g, "Close combat: # against #")
    assert g.where(106) == "G5"  # a digit only points at an enemy
    g.press(RETURN)
    g.write("hex_x", bytes(g.cursor))
    g.call("weigh_sides")
    worth = [g.peek("worth_low", side) + 256 * g.peek("worth_high", side) for side in (0, 1)]
    assert forecast == worth == [11 * 16, 8 * 21]


@pytest.mark.parametrize("secret", [Flag.BROKEN, Flag.BERSERK, Flag.LEADER_BROKEN])
def test_that_forecast_keeps_the_enemy_s_morale_secret(game, secret):
    g = before_close_combat(game, secret)
    assert g.screen() == before_close_combat(game).screen() and g.has(306, secret)
