"""Plans do what docs/plans.md says, in each game that has formations."""

import json
import re
import shutil
from collections import Counter
from itertools import chain

import pytest
from PIL import Image
from pypdf import PdfReader

from pipeline.games import RULE_SETS
from pipeline.layout.plans import pack_plans, unpack_plans
from pipeline.layout.scenario import pack_scenario, rules_crc, unpack_scenario
from pipeline.machines.emulator import ESCAPE, RETURN
from pipeline.machines.sim.battle import play_battle
from pipeline.machines.sim.emulator import Sim, sim_program
from pipeline.machines.sim.events import Kind
from pipeline.model.hexgrid import centre, distance
from pipeline.model.plan_rows import Plans
from pipeline.scenario.folder import load_scenario, template_folder
from pipeline.support.errors import HexpressError
from pipeline.support.resources import DOCS
from tests.harness.folders import packed, problems, replace_in, write_rows
from tests.harness.player import Player
from tests.harness.scenarios import edit, template

EXAMPLE = re.search(r"```csv\n(.*?)```", (DOCS / "plans.md").read_text(), re.S)[1]
COLUMNS = EXAMPLE.split("\n")[0].split(",")
# A formation of the template's first side that is on the map at once, the engine's numbers of its units,
# two quiet hexes to which it would not go by itself, and another start.
CASES = {
    "corps": ("2 RGT", [4, 5, 6], (1, 1), (1, 8), (2, 5)),
    "platoon": ("Tanks", [6, 7], (5, 6), (5, 0), (2, 6)),
    "desert": ("Blue Armour", [0, 1, 2], (0, 8), (0, 0), (1, 1)),
    "carrier": ("TG 1", [0], (10, 15), (0, 12), (8, 15)),
}
each_game = pytest.mark.parametrize("game", CASES)
COMMITTED = 0x10  # in the carrier game's group_flags
ASSAULT, SUPPORT = 2, 4  # in the corps game's regiment_order
COMPUTER = "computer", "passive"


class Battle:
    """A template, and rows for one of its formations."""

    def __init__(self, folder, game):
        self.folder, self.game = shutil.copytree(template_folder(game), folder), game
        self.formation, self.units, self.far, self.other, self.start = CASES[game]
        self.first_turn = int(game == "platoon")

    def write(self, *rows):
        usual = {"side": 1, "formation": self.formation}
        rows = [
            {"number": n + 1, **usual, **({"formation": ""} if row["kind"] == "plan" else {}), **row}
            for n, row in enumerate(rows)
        ]
        write_rows(self.folder / "plans.csv", [COLUMNS, *([row.get(c, "") for c in COLUMNS] for row in rows)])
        return self

    def program(self, *rows):
        scenario = load_scenario(self.write(*rows).folder)
        if self.game == "platoon":  # so that each move shows in the track
            edit(scenario, "factors", mechanised_share=0)
        return sim_program(scenario)

    def begin(self, *rows, seed=1, players=COMPUTER):
        sim = Sim(self.program(*rows))
        sim.begin(seed, players)
        return sim

    def hexes(self, sim):
        return [(sim.peek("unit_x", unit), sim.peek("unit_y", unit)) for unit in self.units]

    def track(self, *rows, **how):
        """Its units' hexes at the start, and after each turn."""
        sim = self.begin(*rows, **how)
        track = [self.hexes(sim)]
        while not sim.peek("game_over"):
            sim.play_turn()
            track.append(self.hexes(sim))
        return track


def row(kind, at=None, **more):
    return {"kind": kind, **dict(zip("xy", at or (), strict=False)), **more}


def gap(hexes, goal):
    return min(distance(each, goal) for each in hexes)


def arrival(track, goal):
    """After how many turns it is within two hexes of a goal."""
    return next((turn for turn, hexes in enumerate(track) if gap(hexes, goal) <= 2), None)


@pytest.fixture
def battle(tmp_path, game):
    return Battle(tmp_path / "battle", game)


@pytest.fixture
def corps(tmp_path):
    return Battle(tmp_path / "battle", "corps")


@pytest.fixture
def example(corps):
    (corps.folder / "plans.csv").write_text(EXAMPLE)
    return corps.folder


def test_the_games_with_formations_have_plans():
    assert {name for name, rules in RULE_SETS.items() if rules.planning} == set(CASES)


@each_game
def test_without_plans_no_die_is_drawn(game):
    sim = Sim(sim_program(template(game)))
    sim.begin(1)
    before = sim.state()
    sim.call("draw_plans")
    assert sim.state() == before


@each_game
def test_a_formation_goes_to_its_goal_and_holds_it(battle):
    assert gap(battle.track()[-1], battle.far) > 2
    assert gap(battle.track(row("hold", battle.far))[-1], battle.far) <= 2


@each_game
def test_goals_come_in_their_order(battle):
    for first, second in ((battle.far, battle.other), (battle.other, battle.far)):
        manner = {"boldness": "reckless"} if battle.game == "carrier" else {}  # or it retires once it is hit
        track = battle.track(row("pass", first), row("hold", second, **manner))
        assert arrival(track, first) is not None and gap(track[-1], second) <= 2


@each_game
def test_a_goal_is_dropped_after_its_last_turn(battle):
    track = battle.track(row("hold", battle.far, until=2), row("hold", battle.other))
    assert track[:3] == battle.track(row("hold", battle.far))[:3] and gap(track[-1], battle.other) <= 2


@each_game
def test_after_its_last_goal_a_formation_is_free(battle):
    track = battle.track(row("hold", battle.far, until=2))
    assert gap(track[-1], battle.far) > 2 and track[:3] == battle.track(row("hold", battle.far))[:3]


@each_game
def test_a_formation_waits_for_its_release(battle):
    waiting = battle.track(row("hold", battle.far, release=3 + battle.first_turn))
    assert waiting[3] == waiting[0] and gap(waiting[-1], battle.far) <= 2
    assert battle.track(row("hold", battle.far))[3] != waiting[0]
    assert waiting[4] != waiting[0] or battle.game == "carrier"  # which takes over an hour for a hex


@pytest.mark.parametrize(
    ("game", "place"), [("corps", "S. Bridge"), ("platoon", "Mill"), ("desert", "Airstrip")]
)
def test_a_hex_is_attacked_until_it_is_taken(battle, place):
    goal = next(each.location for each in template(battle.game).objectives() if each.name == place)
    sim = battle.begin(row("take", place=place, boldness="reckless"))
    sim.listen([Kind.HELD, Kind.MOVE])
    while not (sim.peek("game_over") or sim.peek("plans_dropped")):
        sim.play_turn()
    held = [e.first for e in sim.events if e.kind == Kind.HELD and (e.x, e.y) == goal]
    assert sim.peek("plans_dropped") and held[0] == 1 and held[-1] == 0


ORDERS = {"corps": "move", "platoon": "withdraw", "desert": "move", "carrier": "patrol"}


@each_game
def test_it_keeps_to_its_starting_order_until_its_first_release(battle):
    order = row("order", battle.far, order=ORDERS[battle.game])
    release = 8 if battle.game == "carrier" else 3
    track = battle.track(order, row("hold", battle.other, release=release, boldness="reckless"))
    assert gap(track[release - 1], battle.far) < gap(track[0], battle.far)
    assert arrival(track[release:], battle.other) is not None


@pytest.mark.parametrize(
    ("game", "arrays"),
    [
        ("corps", "regiment_"),
        ("platoon", "company_goal_"),
        ("desert", "unit_aim_"),
        ("carrier", "group_goal_"),
    ],
)
def test_a_side_without_the_computer_gets_the_starting_order(battle, arrays):
    rows = row("order", battle.far, order=ORDERS[battle.game]), row("hold", battle.other)
    sim = battle.begin(*rows, players=("passive", "passive"))
    index = {"corps": 1, "platoon": 3}.get(battle.game, 0)
    assert (sim.peek(f"{arrays}x", index), sim.peek(f"{arrays}y", index)) == battle.far


@each_game
def test_a_start_moves_the_whole_formation(battle):
    usual, moved = battle.hexes(battle.begin()), battle.hexes(battle.begin(row("start", battle.start)))
    assert moved[0] == battle.start != usual[0]
    assert moved == Plans(load_scenario(battle.folder)).hexes(*_only_start(battle))[: len(moved)]
    assert [distance(moved[0], each) for each in moved] == [distance(usual[0], each) for each in usual]


def _only_start(battle):
    (step,) = Plans(load_scenario(battle.folder)).steps()
    return step.formation, step


def drawn(battle, *rows, games=200):
    sim, found = Sim(battle.program(*rows)), Counter()
    for seed in range(games):
        sim.begin(seed)
        found[battle.hexes(sim)[0]] += 1
    return found


@each_game
def test_the_dice_choose_a_start_by_its_weight(battle):
    usual = battle.hexes(battle.begin())[0]
    found = drawn(battle, row("start", usual, weight=3), row("start", battle.start))
    assert found.keys() == {usual, battle.start} and 30 <= found[battle.start] <= 70


def test_a_plans_own_start_replaces_that_of_all(corps):
    plans = row("plan", plan="A"), row("plan", plan="B", weight=3)
    found = drawn(corps, *plans, row("start", (2, 5)), row("start", (3, 4), plan="a"))
    assert found.keys() == {(2, 5), (3, 4)} and 30 <= found[3, 4] <= 70


@each_game
def test_the_dice_choose_a_plan(battle):
    goals = row("hold", battle.far, plan="A"), row("hold", battle.other, plan="B")
    rows, ends = (row("plan", plan="A"), row("plan", plan="B"), *goals), set()
    for seed in range(6):
        goal = battle.other if battle.begin(*rows, seed=seed).peek("plans_dropped") & 1 else battle.far
        assert gap(battle.track(*rows, seed=seed)[-1], goal) <= 2
        ends.add(goal)
    assert len(ends) == 2


def test_the_last_of_120_rows_is_obeyed(corps):
    track = corps.track(*[row("pass", (3, 6))] * 119, row("hold", corps.far))
    assert track == corps.track(row("hold", corps.far))


BOLDNESS = "cautious", "normal", "bold", "reckless"


def test_a_bolder_regiment_assaults_on_worse_ground_and_a_reckless_one_on_any(corps):
    assaults = Counter()
    for boldness in BOLDNESS:
        scenario = load_scenario(corps.write(row("take", place="S. Bridge", boldness=boldness)).folder)
        for effect in range(8):
            sim = Sim(sim_program(edit(scenario, "terrain", attack_infantry=effect)))
            sim.begin(1)
            sim.call("computer_orders")
            assaults[boldness] += sim.peek("regiment_order", 1) in (ASSAULT, SUPPORT)
    assert assaults["cautious"] < assaults["normal"] < assaults["bold"] < assaults["reckless"] == 8


@pytest.mark.parametrize("game", ["desert"])
def test_a_bolder_formation_presses_on_further(battle):
    goal, gaps = (11, 4), []
    for boldness in BOLDNESS:
        scenario = load_scenario(battle.write(row("pass", goal, boldness=boldness)).folder)
        edit(scenario, "units", {"side": 0}, points=60)  # so that there is much to lose
        sim, total = Sim(sim_program(edit(scenario, "units", arrival=0))), 0
        for seed in range(10):
            sim.begin(seed)
            for _ in range(3):
                sim.play_turn()
                total += sum(distance(each, goal) for each in battle.hexes(sim))
        gaps.append(total)
    assert gaps == sorted(set(gaps), reverse=True)


@pytest.mark.parametrize("game", ["platoon"])
def test_a_bolder_company_minds_fire_less_and_a_reckless_one_does_not_stop_to_fire(battle):
    battle.formation = "A Company"
    cautions, stops, games = [], [], set()
    for boldness in BOLDNESS:
        sim = battle.begin(row("take", place="Village", boldness=boldness))
        sim.call("make_plans")
        sim.poke("unit", 0)
        sim.call("choose_manner")
        cautions.append(sim.peek("caution"))
        sim.poke("range", 1)
        stops.append(not sim.call("would_rather_move", x=0).carry)
        program = sim_program(load_scenario(battle.folder))
        games.add(tuple(play_battle(program, seed).digest for seed in range(20)))
    assert cautions == [2, 1, 0, 0] and stops == [True, True, True, False] and len(games) == 4


@pytest.mark.parametrize("game", ["carrier"])
def test_boldness_sets_a_groups_speed_and_when_it_retires(battle):
    times = [arrival(battle.track(row("hold", (14, 15), boldness=each)), (14, 15)) for each in BOLDNESS[1:3]]
    assert times[1] < times[0]
    retire = RULE_SETS["carrier"].planning.orders.index("retire")

    def retires(boldness, damage):
        sim = battle.begin(row("hold", battle.far, boldness=boldness))
        sim.poke("group_flags", sim.peek("group_flags") | COMMITTED)
        for ship in (n for n in range(246) if sim.peek("ship_group", n) == 0):
            sim.poke("ship_condition", sim.peek("ship_condition", ship) - damage, ship)
        sim.play_turn()
        return sim.peek("group_mission") == retire

    assert [[retires(each, damage) for each in BOLDNESS] for damage in (0, 1, 9)] == [
        [False, False, False, False],
        [True, False, False, False],
        [True, True, True, False],
    ]


@each_game
def test_an_image_gives_its_plans_back(battle):
    battle.write(
        row("plan", plan="Left", weight=4),
        row("plan", plan="Right"),
        row("start", battle.start, plan="Right"),
        row("order", battle.far, order=ORDERS[battle.game]),
        row("pass", battle.other, plan="Left", release=2, until=4, boldness="bold"),
        row("hold", battle.far),
    )
    data = packed(battle.folder)
    assert len(unpack_scenario(data).tables["plans"]) == 6 and pack_scenario(unpack_scenario(data)) == data


def test_saved_games_outlive_a_new_name_but_not_a_new_goal(example):
    crc = rules_crc(packed(example))
    (example / "plans.csv").write_text(EXAMPLE.replace("South", "Anvil"))
    assert rules_crc(packed(example)) == crc
    replace_in(example / "plans.csv", "Sellac", "S. Bridge")
    assert rules_crc(packed(example)) != crc


def test_damaged_plans_are_refused_or_make_sense(example):
    scenario, refused = load_scenario(example), 0
    data = pack_plans(scenario)
    for at in range(len(data)):
        for flip in (0x01, 0x20, 0x80):
            try:
                unpack_plans(scenario, changed := data[:at] + bytes([data[at] ^ flip]) + data[at + 1 :])
                assert pack_plans(scenario) == changed
            except HexpressError:
                refused += 1
    assert refused > len(data)


FAULTS = [
    ("corps", [row("take", (6, 7), formation="2 RTG")], "error", "did you mean 2 RGT?"),
    ("corps", [row("take", (6, 7), formation="NORTH")], "error", "which its side lacks"),
    ("corps", [row("take", (6, 7), formation="1 DIV")], "error", "1 DIV takes no orders"),
    ("corps", [row("take", place="Selac")], "error", "did you mean Sellac?"),
    ("corps", [row("take", (6, 7), place="Sellac")], "error", "both a place and a hex"),
    ("corps", [row("take")], "error", "a take needs a hex"),
    ("corps", [row("order", order="defend")], "error", "the order defend needs a hex"),
    ("corps", [row("take", (13, 7))], "error", "13,7"),
    ("corps", [row("take", (6, 7), plan="A")], "error", "needs a row of the kind plan"),
    ("corps", [row("plan", plan="Left"), row("take", (6, 7), plan="Lefts")], "error", "did you mean Left?"),
    ("corps", [row("plan", plan="A"), row("plan", plan="a")], "error", "declared twice"),
    ("corps", [row("take", (6, 7), weight=2)], "error", "weight does not go with the kind take"),
    ("corps", [row("take", (6, 7), release=3, until=2)], "error", "before its release"),
    ("corps", [row("order", (6, 7))], "error", "order is empty"),
    ("corps", [row("order", (6, 7), order="rest")], "error", "the order rest has no hex"),
    ("corps", [row("order", order="rest")] * 2, "error", "has an order at"),
    ("corps", [row("start", (0, 8))], "error", "off the map"),
    ("corps", [row("start", (2, 5))] * 25, "error", "one start too many"),
    ("corps", [row("start", (5, 0), formation="TANK BDE")], "warning", "prohibited to mechanised"),
    ("corps", [row("pass", (6, 4), formation="TANK BDE")], "warning", "cannot reach 6,4"),
    ("corps", [row("take", (6, 7), release=12)], "warning", "after the last turn, 11"),
    ("corps", [row("hold", (2, 2)), row("take", (6, 7))], "warning", "lasts to the end"),
    ("corps", [row("hold", (2, 2), until=4), row("take", (6, 7), until=4)], "warning", "before turn 5"),
    ("corps", [row("take", (6, 7), formation="TANK BDE", until=0)], "warning", "before turn 1"),
    ("platoon", [row("take", (2, 2))], "error", "only an objective can be taken"),
    ("platoon", [row("hold", (2, 2), release=0)], "error", "the first turn is 1"),
    ("platoon", [row("start", (8, 3))], "error", "is the enemy's"),
    ("platoon", [row("start", (2, 6)), row("start", (2, 6), formation="B Company")], "error", "both use hex"),
    ("desert", [row("start", (7, 3))], "warning", "with the enemy"),
    ("carrier", [row("take", (6, 7))], "error", "allowed: plan, start, order, pass, hold"),
    ("carrier", [row("start", place="Port Amble")], "error", "with this start"),
    ("carrier", [row("hold", place="Port Amble")], "warning", "cannot reach"),
]


@pytest.mark.parametrize(("game", "rows", "severity", "words"), FAULTS, ids=[each[-1] for each in FAULTS])
def test_check_finds_a_fault_at_its_row(battle, rows, severity, words):
    battle.write(*rows)
    found = {each: problems(battle.folder, each) for each in ("error", "warning")}
    messages = found.pop(severity)
    assert words in "".join(messages) and all(each.startswith("plans.csv:") for each in messages)
    assert not any(found.values())


def test_a_formation_may_have_a_long_name_and_so_may_a_place(corps):
    replace_in(corps.folder / "formations.csv", "2 RGT", "Second Fusilier Regiment")
    (corps.folder / "places.csv").write_text("name,x,y\nThe Hill of Saint Michael,1,1\n")
    by_hex = packed(corps.write(row("hold", (1, 1), formation="second fusilier regiment")).folder)
    corps.write(row("hold", place="The Hill of Saint Michael", formation="Second Fusilier Regiment"))
    assert packed(corps.folder) == by_hex


@pytest.mark.parametrize("name", ["plans.txt", "battle plans.txt"])
def test_a_designers_notes_about_plans_are_no_table(corps, name):
    before = packed(corps.folder)
    (corps.folder / name).write_text("Ideas\n\nGive Blue more tanks, and a second bridge.\n")
    assert packed(corps.folder) == before


def test_a_table_of_plans_that_cannot_be_read_is_an_error(example):
    replace_in(example / "plans.csv", "Sellac", "Sellac\0")
    assert problems(example)[0].startswith("plans.csv")


def test_a_goal_may_be_given_by_latitude_and_longitude(corps):
    by_hex = packed(corps.write(row("hold", (4, 3))).folder)
    with (corps.folder / "scenario.toml").open("a") as file:
        file.write("\n[georeference]\nx = 6\ny = 4\nlatitude = 35.5\nlongitude = 23.8\nhex_km = 1\n")
    latitude, longitude = load_scenario(corps.folder).map.georeference.position(centre((4, 3)))
    (corps.folder / "plans.csv").write_text(
        f"number,side,kind,formation,latitude,longitude\n1,blue,hold,2 RGT,{latitude:.4f},{longitude:.4f}\n"
    )
    assert packed(corps.folder) == by_hex


def test_a_misnamed_table_of_plans_is_an_error(example):
    (example / "plans.csv").rename(example / "orders.csv")
    assert "seems meant for plans" in problems(example)[0]


def test_the_tools_know_the_table(example, hexpress, tmp_path):
    assert not problems(example) and not problems(example, "warning")
    for tables in ("csv", "xlsx"):
        hexpress("new", "--like", "battle", "--out", tables, "--tables", tables, "--name", "crossing")
        assert packed(tmp_path / tables) == packed(example)

    hexpress("preview", "--scenario", "battle", "--machine", "c64")
    opening, plans = (Image.open(tmp_path / f"images/crossing.c64.{end}") for end in ("png", "plans.png"))
    assert plans.height // opening.height == 3

    hexpress("print", "--scenario", "battle")
    text = "".join(page.extract_text() for page in PdfReader(tmp_path / "images/crossing.pdf").pages)
    assert "reckless" in text


def test_a_playtest_tells_how_each_alternative_fared(example, hexpress):
    (example / "variations").mkdir(exist_ok=True)
    change = re.search(r"```toml\n(.*?)```", (DOCS / "plans.md").read_text(), re.S)[1]
    (example / "variations/north.toml").write_text(f"format = 1\n{change}")
    told = hexpress("playtest", "--scenario", "battle", "--games", "20", "--variation", "north", "--json").out
    base, north = ({each["name"]: each["seeds"] for each in a["plans"]} for a in json.loads(told)["analyses"])
    assert list(base) == [
        "Blue: plan North",
        "Blue: plan South",
        "Red: RESERVE at 12,2",
        "Red: RESERVE at 12,5",
    ]
    assert list(north) == list(base)[2:]
    assert sorted(base["Blue: plan North"] + base["Blue: plan South"]) == sorted(chain(*north.values()))
    sim = Sim(sim_program(load_scenario(example)))
    for seed in base["Red: RESERVE at 12,5"]:
        sim.begin(seed)
        assert sim.peek("unit_y", 64) == 5
    assert "Blue: plan South" in hexpress("playtest", "--scenario", "battle", "--games", "1").out


def commander(battle, *rows):
    """A person with the first side."""
    return Player(load_scenario(battle.write(*rows).folder)).start(1)


@pytest.mark.parametrize("game", ["platoon", "desert"])
def test_c_follows_the_plans_as_the_computer_does(battle):
    person = commander(battle, row("pass", battle.other), row("hold", battle.far))
    computer = Sim(sim_program(person.scenario))
    computer.begin(1)
    while not person.at_result:
        person.type("CY")
        person.settle()
    while not computer.peek("game_over"):
        computer.play_turn()
    assert person.digest() == computer.digest()


@pytest.mark.parametrize(
    ("game", "keys", "ended"),
    [
        ("desert", f"{RETURN}MS{RETURN}", True),
        ("desert", f"{RETURN}C", False),
        ("desert", f"{RETURN}P", False),
        ("platoon", f"{RETURN}S{RETURN}", True),
        ("platoon", f"{RETURN}S{RETURN}{ESCAPE}U", False),
        ("platoon", f"OCH{ESCAPE}{RETURN}S{RETURN}{ESCAPE}U", True),
        ("platoon", f"{RETURN}{ESCAPE}", False),
        ("platoon", "OCH", True),
    ],
)
def test_a_formations_goals_end_once_a_person_moves_it(battle, keys, ended):
    person = commander(battle, row("pass", battle.other), row("hold", battle.far))
    if battle.game == "platoon":
        while person.peek("phase") != person.symbols["MOVEMENT"]:
            person.play_on()
    person.write("cursor_x", bytes(battle.hexes(person)[0]))
    person.type(keys)
    assert person.peek("plans_dropped") == (0b11 if ended else 0)


@pytest.mark.parametrize("game", ["platoon"])
def test_a_semiautomatic_side_goes_by_its_companies_orders_alone(battle):
    sim = battle.begin(row("hold", battle.far))
    sim.poke("actor", 0)
    sim.poke("players", 0)
    assert not sim.call("planned_task", x=3).carry
    sim.poke("control", sim.symbols["SEMIAUTOMATIC"])
    assert sim.call("planned_task", x=3).carry


@pytest.mark.parametrize("game", ["carrier"])
def test_a_command_that_a_person_hands_over_has_no_goals(battle):
    sim = battle.begin(row("hold", battle.far))
    sim.poke("players", 0)
    sim.call("computer_orders")
    assert (sim.peek("group_goal_x"), sim.peek("group_goal_y")) != battle.far
    sim.poke("players", sim.symbols["COMPUTER"])
    sim.call("computer_orders")
    assert (sim.peek("group_goal_x"), sim.peek("group_goal_y")) == battle.far
