"""The score and the result add up on the screen, and say truly what a higher level needs."""

import re
from random import Random

import pytest

from pipeline.games import RULE_SETS
from tests.harness.player import Player
from tests.harness.scenarios import bundled, each_rule_set, template
from tests.harness.score import added_up, rows_of, scores_of

BY_LEAD = [name for name in RULE_SETS if name != "carrier"]
LONG = {"corps": "arnhem", "island": "saipan", "carrier": "coral-sea"}


@each_rule_set
def test_the_rows_add_up_all_through_a_battle_and_at_its_end(rules):
    scenario = bundled(LONG[rules.name]) if rules.name in LONG else template(rules.name)
    with Player(scenario) as sim, Player(scenario) as reader:
        sim.begin(3)
        reader.start(players=("computer", "computer"))
        seen = set()
        while not sim.peek("game_over"):
            sim.play_turn()
            reader.write("game_state", sim.state())
            reader.call("rebuild_map")
            reader.type("RS")
            assert len(rows_of(reader)) >= len(rules.words.sources) + 1
            assert added_up(reader) == scores_of(sim)
            assert reader.digest() == sim.digest()
            reader.back_to_map()
            seen.add(scores_of(sim))
        assert len(seen) > 1
        reader.type("GB")
        assert reader.at_result and added_up(reader) == scores_of(sim)
        assert (
            reader.text()[2].startswith("Result: ")
            and rules.levels[sim.peek("victory_level")] in reader.text()[2]
        )
        assert [row.split()[0] for row in reader.text()[-3:]] == ["M", "R", "N"]


def set_scores(sim, scores):
    sim.write("score_low", bytes([*(s % 256 for s in scores), *(s // 256 for s in scores)]))


def result(sim, name, scores):
    """The winner and level for any scores."""
    set_scores(sim, scores)
    if name == "platoon":  # by the manual
        settings = sim.scenario.settings.values
        judged, marks = (
            settings["judged_side"],
            ("major_defeat", "minor_defeat", "minor_victory", "major_victory"),
        )
        total = scores[judged] - scores[1 - judged] + (settings[marks[1]] + settings[marks[2]]) // 2
        passed = sum(total >= settings[mark] + ("defeat" in mark) for mark in marks)
        return judged if passed > 2 else 1 - judged, abs(passed - 2)
    sim.call("judge" if name == "squad" else "judge_by_lead")
    return sim.peek("winner"), sim.peek("victory_level")


@pytest.mark.parametrize("name", BY_LEAD)
def test_the_points_needed_are_just_enough(name):
    dice, levels = Random(1), RULE_SETS[name].levels[1:]
    with Player(template(name)) as sim:
        sim.start()
        for _ in range(20):
            scores = [dice.randrange(dice.choice((2, 60, 900))) for _ in range(2)]
            set_scores(sim, scores)
            sim.call("open_text")
            sim.call("go_to_row", a=0)
            sim.call("print_needs")
            for level, words in enumerate(levels, 1):
                for side, needed in enumerate(rows_of(sim)[f"{words} victory"]):
                    for more in {needed, max(0, needed - 1)}:
                        winner, won = result(
                            sim, name, [s + more * (n == side) for n, s in enumerate(scores)]
                        )
                        assert (winner == side and won >= level) == (more == needed)


@pytest.mark.parametrize(
    ("scores", "said"),
    [
        ((0, 0), "Blue minor victory: 1 more pts Red minor victory: 1 more pts"),
        ((20, 5), "Blue major victory: 15 more pts Red minor victory: 16 more pts"),
        (
            (45, 5),
            "Blue decisive victory: 20 more pts 3 more aux. out; Red minor victory: 41 more pts",
        ),
        ((5, 45), "Blue minor victory: 41 more pts Red decisive victory: 20 more pts own aux. out: max 0"),
    ],
)
def test_the_carrier_game_gives_each_sides_next_row_of_victories(scores, said):
    assert carrier_needs(template("carrier"), scores) == said


@pytest.mark.parametrize(("scores", "needed"), [((10, 30), ["21"]), ((10, 500), [])])
def test_a_carrier_games_loser_is_offered_a_win_only_if_a_lead_would_bring_it(scores, needed):
    said = carrier_needs(bundled("leyte-gulf"), scores)
    assert re.findall(r"Allied \w+ victory: (\d+)", said) == needed


def carrier_needs(scenario, scores):
    with Player(scenario) as sim:
        sim.start()
        set_scores(sim, scores)
        sim.call("judge")
        sim.call("open_text")
        sim.call("go_to_row", a=0)
        sim.call("print_needs")
        return " ".join(sim.screen().split())


def test_a_score_that_has_stopped_at_its_limit_still_adds_up():
    with Player(template("corps")) as sim:
        sim.start()
        sim.write("objective_points", b"\xf0\xff" * 2)
        sim.write("points_lost", b"\xff\x01" * 4)
        sim.type("RS")
        assert added_up(sim) == (0xFFFF, 0xFFFF)


def test_the_squad_games_score_counts_no_hidden_enemy():
    with Player(bundled("strong-point")) as player:
        player.start()
        while player.peek("turn") < 1:
            player.play_on()
        player.type("RS")
        assert rows_of(player)["Men in the goal"][1] < scores_of(player)[1] - rows_of(player)["Handicap"][1]


@pytest.mark.parametrize("name", ["corps", "island", "desert"])
def test_the_panel_says_who_leads(name):
    with Player(template(name)) as player:
        player.start()
        first, second = player.scenario.prose.side_names
        for viewer, scores, said in (
            (0, (10, 505), "Trail 495"),
            (1, (10, 505), "Lead 495"),
            (1, (7, 7), "Lead 0"),
            (0, (0, 65535), "Trail 65535"),
            (2, (10, 505), f"+495 {second}"),
            (255, (9, 5), f"+4 {first}"),
        ):
            set_scores(player, scores)
            player.poke("viewing_side", viewer)
            player.call("print_status")
            assert re.search(rf" {re.escape(said)} *$", player.text()[19]), player.text()[19]
