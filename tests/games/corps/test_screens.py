"""docs/corps.md: the marks, the forecast, the panel and the news, as a player finds them."""

import re
from random import Random

import pytest

from pipeline.games.common import TERRAIN_CODES
from pipeline.machines.emulator import DOWN, ESCAPE, RETURN, UP
from tests.games.corps.field import BLUE, CLEAR, RED, STRENGTH, WOODS
from tests.harness.news import read_news
from tests.harness.player import Player
from tests.harness.scenarios import around, bundled, edit

HERE, FOE = (6, 6), (6, 7)
ATTACK_KEYS = {"probe": "P", "assault": "A", "exploit": "X"}


@pytest.fixture
def play(field):
    """Starts the field's battle by the keys, after which its units are those of the player's game."""

    def start(players=("human", "human")):
        field.sim = player = Player(field.scenario).start(players=players)
        player.take_over()
        return player

    return start


def marks(player, at):
    player.call("draw_view")
    names = ("WEAK", "SPENT", "MEMBER", "GOAL", "MARK", "MARCHING", "ATTACKING")
    return {name.lower() for name in names if player.symbols[f"SHAPE_{name}"] in player.drawn(at)}


def shows(player, name, at=HERE):
    """Whether the hex has this mark as it stands, without being drawn again."""
    return player.symbols[f"SHAPE_{name.upper()}"] in player.drawn(at)


def forecast(player, order):
    """For the enemy that SPACE finds: by the number of attackers, his least and greatest loss in tenths."""
    player.call("cursor_to_hex")  # a test's calls may have taken up another hex
    player.type(f"{RETURN}{ATTACK_KEYS[order]} ")
    rows = re.findall(r"(\d) beside him he loses (\d)\.(\d)-(\d)\.(\d)", player.screen())
    player.press(ESCAPE)
    return [(int(count), int(a + b), int(c + d)) for count, a, b, c, d in rows]


def losses(field, player, foe):
    """His loss in tenths, for each of many runs of the dice from the position in hand."""
    state, found = player.state(), set()
    player.poke("quiet", 0xFF)
    for skipped in range(150):
        player.write("game_state", state)
        player.call("rebuild_map")
        player.call("clear_deeds")
        for _ in range(skipped):
            player.call("roll", a=5)
        field.attack()
        found.add((STRENGTH - foe.strength) * 10 // 16)
    return found


@pytest.mark.parametrize("order", ATTACK_KEYS)
@pytest.mark.parametrize("seed", range(3))
def test_the_forecast_is_the_least_and_the_most_that_the_fight_takes(field, play, order, seed):
    dice = Random(seed)
    field.set(allied_air_support=8, first_period=dice.randrange(4))
    field.ground(FOE, terrain=dice.choice([CLEAR, WOODS]))
    kinds = [dice.choice(["infantry", "armour", "engineer"]) for _ in range(3)]
    first, _, supporter = (
        field.add(BLUE, at, kind, regiment, movement=15, strength=dice.randint(3, 6))
        for at, kind, regiment in zip(around(FOE), kinds, (1, 1, 2), strict=False)
    )
    field.add(BLUE, (6, 3), "artillery", range=6, strength=4)
    foe = field.add(RED, FOE, movement=0, experience=7)  # so he loses nothing by retreat or rout
    player = play()
    supporter.order("support", partner=first)
    assert first.allot(seed * 4)
    state = player.state()
    now, closed_up = forecast(player, order)
    assert now == closed_up and player.state() == state
    first.order(order, FOE)
    found = losses(field, player, foe)
    assert now == (3, min(found), max(found))


def test_the_second_row_holds_once_the_regiment_has_closed_up(field, play):
    near, far = field.add(BLUE, (6, 5), strength=5), field.add(BLUE, (2, 2), strength=7)
    foe = field.add(RED, FOE, movement=0, experience=7)
    player = play()
    player.type(f"{RETURN}A ")
    player.expect("None can attack him now With all 2")
    player.press(ESCAPE)
    (closed_up,) = forecast(player, "assault")
    (near.x, near.y), (far.x, far.y) = around(FOE)[:2]
    near.order("assault", FOE)
    found = losses(field, player, foe)
    assert closed_up == (2, min(found), max(found))


def test_the_terrain_report_tells_an_added_cost_from_a_barred_way(field, play):
    field.add(BLUE, HERE)
    edit(field.scenario, "terrain", {"code": TERRAIN_CODES.index("TOWN")}, non_mech_cost=0)
    player = play()
    player.type("RT")
    rows = [row.split()[-5:] for row in player.screen().splitlines() if row][-6:-1]
    assert rows[0][-2:] == ["3", "2"] and len(rows[0]) < 5  # the road
    assert [" ".join(row) for row in rows[1:]] == ["+2 +4 1 2 3", "+0 +2 3 5 4", "4 5 4 7 5", "+7 - 1 7 3"]


@pytest.mark.parametrize(
    ("players", "empty"), [(("human", "computer"), True), (("computer", "human"), False)]
)
def test_a_list_of_arrivals_says_when_it_is_empty(players, empty):
    with Player(bundled("crete")).start(players=players) as player:
        player.type("RA")
        assert player.sees("None is known.") == empty != player.sees("Ramcke")


def test_the_enemys_secrets_do_not_change_a_forecast():
    with Player(bundled("arnhem")) as player:
        player.start(2).type(f"{RETURN}MT{RETURN}")
        for _ in range(5):
            player.play_on()
        seen = []
        for seed in range(5):
            player.poke("last_enemy", 0xFF)
            seen.append(forecast(player, "assault"))
            player.hooks.hide(player, BLUE, Random(seed))
            player.call("rebuild_map")
        assert len(seen[0]) == 2 and seen == [seen[0]] * 5


@pytest.mark.parametrize(("keys", "at"), [("M ", FOE), ("A", HERE), (f"A{UP}", (6, 5))])
def test_only_an_attack_on_an_enemy_has_a_forecast(field, play, keys, at):
    field.add(BLUE, HERE)
    field.add(RED, FOE)
    player = play()
    player.type(RETURN + keys)
    assert player.cursor == at and player.sees("which hex?") and not player.sees("he loses")


@pytest.mark.parametrize(
    ("name", "value", "own", "enemys"),
    [
        ("strength", STRENGTH // 2 + 1, set(), set()),
        ("strength", STRENGTH // 2, {"weak"}, set()),
        ("vigour", 16, set(), set()),
        ("vigour", 15, {"spent"}, set()),
        ("supply", 0, {"spent"}, set()),
        ("status", 0xC0, {"spent"}, {"spent"}),
    ],
)
def test_a_counter_shows_that_it_is_weak_or_spent_but_keeps_the_enemys_secrets(
    field, play, name, value, own, enemys
):
    field.add(BLUE, (4, 6))
    units = field.add(BLUE, HERE, regiment=2), field.add(RED, FOE)
    player = play()
    for unit in units:
        setattr(unit, name, value)
    assert (marks(player, HERE), marks(player, FOE)) == (own, enemys)


@pytest.mark.parametrize(
    ("keys", "mark"),
    [(f"M{DOWN}{RETURN}", {"marching"}), (f"D{DOWN}{RETURN}", set()), ("Y", set()), ("W", set())]
    + [(f"{key}{DOWN}{RETURN}", {"attacking"}) for key in "PA"],
)
def test_a_counter_shows_its_order_at_once_and_to_its_own_side_only(field, play, keys, mark):
    field.add(BLUE, HERE)
    field.add(RED, (2, 6))
    player = play()
    player.type(RETURN + keys)
    assert {name for name in ("marching", "attacking") if shows(player, name)} == mark
    player.play_on()
    player.take_over()
    assert not marks(player, HERE)


def test_a_regiment_in_support_shows_its_partners_order_as_that_changes(field, play):
    field.add(BLUE, HERE)
    field.add(BLUE, (8, 6), regiment=2)
    field.add(RED, (2, 6))
    player = play()
    player.type(f" {RETURN}SA ")
    player.type(f"{RETURN}A{DOWN}{RETURN}")
    assert shows(player, "attacking") and shows(player, "attacking", (8, 6))


def test_the_selected_regiment_shows_its_members_and_its_goal_to_its_own_side_only(field, play):
    field.add(BLUE, HERE)
    field.add(BLUE, (4, 6))
    field.add(BLUE, (8, 6), regiment=2)
    field.add(RED, (2, 6))
    player = play()
    member, goal = player.symbols["SHAPE_MEMBER"], player.symbols["SHAPE_GOAL"]

    def marked(shape):
        return {(x, y) for x in range(13) for y in range(4, 9) if shape in player.drawn((x, y))}

    assert marked(member) == {HERE, (4, 6)}
    x, y = player.cursor
    player.type(f"{RETURN}M{DOWN}{RETURN}")
    assert marked(goal) == {(x, y + 1)}
    player.press(" ")
    assert (marked(member), marked(goal)) == ({(8, 6)}, set())
    player.press(" ")
    player.play_on()
    player.take_over()
    assert (marked(member), marked(goal)) == ({(2, 6)}, set())


def test_the_first_screen_has_hints_and_a_step_onto_a_battalion_its_lesser_figures(field, play):
    field.add(BLUE, HERE, rating=9)
    player = play()
    player.expect("RETURN: order SPACE: next F: finish")
    player.press(DOWN)
    player.expect("SPACE: next F: finish I: explain")
    player.press(UP)
    player.expect("Rating 9 Exp 5 Move 10")


@pytest.mark.parametrize("allotted", [4, 10])
def test_finishing_tells_of_fire_points_that_no_regiment_has(field, play, allotted):
    field.set(allied_air_support=6, allied_naval_support=4)
    unit = field.add(BLUE, HERE)
    player = play()
    assert unit.allot(allotted)
    player.press("F")
    assert re.findall(r"(\d+) fire points are unused", player.screen()) == ["6"] * (allotted == 4)


@pytest.mark.parametrize(("arrival", "words"), [(5, "no HQ yet"), (0, "CUT OFF")])
def test_nobody_is_cut_off_from_an_hq_that_has_yet_to_come(field, play, arrival, words):
    field.flood({HERE, (6, 20), (6, 27)})
    field.hq(BLUE, (6, 20), arrival=arrival)
    field.add(BLUE, HERE)
    field.add(RED, (6, 27))
    player = play(("human", "computer"))
    player.play_on()
    player.expect(words)


def tenths(sixteenths):
    return f"{sixteenths * 10 // 16 / 10:.1f}"


def test_the_news_tells_what_mines_have_cost(field, play):
    field.corridor()
    field.ground(FOE, minefield=True, owner=RED)
    unit = field.add(BLUE, HERE, id="OWN")
    field.add(RED, (6, 27), movement=0)
    player = play(("human", "computer"))
    unit.order("move", (6, 8))
    player.play_on()
    assert f"T0 6,7: mines / OWN infantry -{tenths(STRENGTH - unit.strength)}" in read_news(player, BLUE)


def test_the_news_adds_up_what_a_turns_landings_have_cost(field, play):
    field.add(BLUE, (2, 2), regiment=2)
    units = [field.add(BLUE, (2 * n + 2, 8), by="parachute", arrival=1) for n in range(4)]
    field.add(RED, (6, 27), movement=0)
    player = play(("human", "computer"))
    player.play_on()
    lost = sum(STRENGTH - unit.strength for unit in units)
    (item,) = (item for item in read_news(player, BLUE) if "landing" in item)
    assert lost and re.fullmatch(rf"T1 \d+,\d+: landing / Blue troops -{tenths(lost)}", item)


def test_a_watcher_sees_the_whole_name_of_the_leading_side():
    scenario = edit(bundled("bastogne"), "settings", allied_handicap=2000, first_period=3)
    with Player(scenario) as player:
        player.start(players=("computer", "computer"))
        player.poke("turn", 20)
        player.call("print_status")
        assert re.search(r"^T20, \d\d Dec night [A-Z][a-z]+ +\+\d{4} American$", player.screen(), re.M)
