"""scenario.toml, map.txt and variations: what they mean, and what is said of a fault."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pipeline.layout.scenario import pack_scenario, text_room, unpack_scenario
from pipeline.model.hexmap import Side
from pipeline.scenario.folder import load_scenario, template_folder
from pipeline.scenario.write.text import scenario_files
from tests.harness.folders import packed, problems, read_rows, replace_in


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_text_files_as_windows_editors_save_them(battle, encoding):
    expected = packed(battle, "late-tanks")
    for path in [battle / "map.txt", *battle.rglob("*.toml")]:
        text = path.read_text().replace(" = ", "\u00a0= ").replace("1 1", "1\t1").replace("\n", " \r\n")
        path.write_bytes(text.encode(encoding))
    assert packed(battle, "late-tanks") == expected


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format = 1", "format = 2", 'format is "2"; this release reads format = 1'),
        ('"corps"', '"corpse"', 'rules is "corpse"; did you mean corps?'),
        ('"crossing"', '"../up"', 'name is "../up"; it names the images, so allowed: up to 32 letters'),
        ('"crossing"', '"CON"', 'name is "CON", which Windows keeps for a device'),
        ('"The Crossing"', "\u201cThe Crossing\u201d", "invalid value; put text in straight quotes"),
        ('"The Crossing"', f'"{"x" * 39}"', "has 39 characters; allowed: up to 38"),
        ("subtitle =", "subtitel =", 'unknown key "subtitel"; did you mean subtitle?'),
        ("weather =", "wether =", 'unknown setting "wether"; did you mean weather?'),
        ("red_handicap", "rebel_handicap", "did you mean blue_handicap or red_handicap?"),
        ("month = 9", "month = 13", "month is 13, out of range; allowed: 1 to 12"),
        ("month = 9", 'title = "Late"', "title is not a setting; move it above [settings]"),
        ('["Blue", "Red"]', '["Blue"]', "side_names must be two names"),
    ],
)
def test_a_fault_in_the_description_names_its_line(battle, old, new, message):
    path = battle / "scenario.toml"
    line = path.read_text().partition(old)[0].count("\n") + 1
    replace_in(path, old, new)
    (problem,) = problems(battle)
    assert problem.startswith(f"scenario.toml:{line}: ") and message in problem


def test_too_long_a_briefing_says_by_how_much(battle):
    left = text_room(load_scenario(battle))
    replace_in(battle / "scenario.toml", "Two bridges", "x" * left + "Two bridges")
    assert problems(battle) == []
    replace_in(battle / "scenario.toml", "Two bridges", "xxxTwo bridges")
    (problem,) = problems(battle)
    assert "bytes of RAM by 3; shorten the briefing" in problem


def test_the_layers_and_sides_of_a_map(battle):
    blank = "".join(f"{y} {'.' * 13}\n" for y in range(1, 9))
    with (battle / "map.txt").open("a") as file:
        file.write(f"2,2 blocked SW\n[forts]\n0 X............\n{blank}[mines]\n0 .x!..........\n{blank}")
    hex_map = load_scenario(battle).map
    first, second, third = (hex_map.hexes[x, 0] for x in range(3))
    assert (hex_map.columns, hex_map.rows, first.terrain, first.fort, first.minefield) == (
        13,
        9,
        4,
        True,
        False,
    )
    assert (second.minefield, second.exposed, third.minefield, third.exposed) == (True, False, True, True)
    assert hex_map.hexes[1, 2].sides[1] == Side.BLOCKED  # the NE side of the neighbour
    assert hex_map.side((5, 1), 2) == hex_map.side((6, 2), 5) == Side.BRIDGE


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (" 1 4 1 1 9", " 1 4 1 G 9", 'hex 2,1 is "G"; allowed: 0 1 2'),
        (" 1 4 1 1 9", " 1 4 1 9", "row 1 of [terrain] has 12 hexes; the map has 13"),
        ("[towns]", "[town]", 'unknown layer "town"; did you mean towns?'),
        ("5,0 river NE SE", "5,0 rivre NE", 'unknown kind of side "rivre"; did you mean river?'),
        ("5,0 river NE SE", "5,0 river E", 'unknown direction "E"; allowed: N, NE, SE, S, SW, NW'),
        ("5,0 river NE SE", "5,0 river N", "the N side of 5,0 is the map's edge"),
        ("5,0 river NE SE", "13,0 river S", "hex 13,0 is off the map; allowed: x 0 to 12, y 0 to 8"),
        ("5,2 river NE SE", "6,2 river NW", "the NW side of 6,2 is already bridge on line"),
    ],
)
def test_a_fault_in_the_map_names_its_line(battle, old, new, message):
    path = battle / "map.txt"
    line = path.read_text().partition(old)[0].count("\n") + 1
    replace_in(path, old, new)
    (problem,) = problems(battle)
    assert problem.startswith(f"map.txt:{line}: {message}")


def test_no_map_and_two_maps(battle):
    (battle / "map.tmx").write_text("")
    assert problems(battle) == ["map.txt: is a second map, beside map.tmx; keep one of the two"]
    for name in ("map.tmx", "map.txt"):
        (battle / name).unlink()
    assert "has no map; it needs map.txt, or a Tiled map" in problems(battle)[0]


def vary(folder, change, name="test"):
    (folder / f"variations/{name}.toml").write_text(f"format = 1\n[[change]]\n{change}")
    return name


FIRST = 'table = "battalions"\nwhere = { side = "allied", division = 1, regiment = 1 }\n'  # 8, 8, 8 and 11


@pytest.mark.parametrize(
    ("edit", "strengths"),
    [
        ("set = { strength = 3 }", [3, 3, 3, 3]),
        ("add = { strength = -2 }", [6, 6, 6, 9]),
        ("multiply = { strength = 0.5 }", [4, 4, 4, 6]),
        ("add = { strength = 6 }\nclamp = true", [14, 14, 14, 15]),
        ("at_most = { strength = 9 }", [8, 8, 8, 9]),
        ("at_least = { strength = 9 }", [9, 9, 9, 11]),
        ('set = { strength = { column = "rating" } }', [5, 5, 5, 9]),
        ("except = { slot = { from = 2, to = 3 } }\nset = { strength = 1 }", [1, 8, 8, 1]),
        ("except = { slot = [1, 4] }\nremove = true", [8, 11]),
    ],
)
def test_a_variation_edits_the_rows_that_it_chooses(arnhem, edit, strengths):
    before, after = (
        load_scenario(arnhem, name).tables["battalions"] for name in ("", vary(arnhem, FIRST + edit))
    )
    assert [row.values["strength"] for row in after[: len(strengths)]] == strengths
    assert after[len(strengths) :] == before[4:]


def test_variations_insert_rows_change_hexes_and_combine_in_alphabetical_order(arnhem):
    vary(arnhem, 'table = "equipment"\ninsert = { number = 31, name = "Jeep" }', "jeep")
    vary(arnhem, 'table = "hexes"\nwhere = { x = 3, y = 4 }\nset = { fort = "Y", S = "river" }', "fort")
    vary(arnhem, 'table = "settings"\nset = { weather = 2 }', "a")
    vary(arnhem, 'table = "settings"\nmultiply = { weather = 3 }', "b")
    scenario = load_scenario(arnhem, "jeep+b+fort+a")
    assert (scenario.stem, scenario.settings.values["weather"]) == ("arnhem+a+b+fort+jeep", 6)
    assert scenario.tables["equipment"][-1].values == {"number": 31, "name": "Jeep", "short_name": ""}
    assert scenario.map.hexes[3, 4].fort and scenario.map.side((3, 5), 0) == Side.RIVER


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (
            FIRST + "add = { strength = 6 }",
            "strength becomes 17 for side allied, division 1, regiment 1, slot 4",
        ),
        (FIRST + "set = { strenght = 6 }", "did you mean strength?"),
        (FIRST + "set = { slot = 1 }", "battalions would have two rows for side allied"),
        (FIRST + "add = { id = 1 }", "id cannot be worked out"),
        (FIRST + "sett = { id = 1 }", 'unknown key "sett"; did you mean set?'),
        (FIRST, "a change needs edits"),
        ('table = "battalions"\nwhere = { id = "ZZ" }\nremove = true', "where matches nothing in battalions"),
        ('table = "units"\nremove = true', 'table is "units"; allowed: settings, hexes, formations'),
        ('table = "hexes"\nremove = true', "hexes has no rows to insert or remove"),
    ],
)
def test_a_fault_in_a_variation(arnhem, change, message):
    (problem,) = problems(arnhem, variation=vary(arnhem, change))
    assert problem.startswith("variations/test.toml:") and message in problem


RISKY = [
    "=1+1",
    "+A1",
    "-",
    "@SUM(A1)",
    "1-Jan",
    "N/A",
    "#REF!",
    "# x",
    "'t Zand",
    '"a", b',
    "46023",
    "'=x",
    "Total",
]
ascii_text = st.text(st.characters(min_codepoint=32, max_codepoint=126), min_size=1, max_size=10)
names = st.one_of(st.sampled_from(RISKY), ascii_text).map(lambda name: " ".join(name.split())).filter(bool)


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.lists(names, min_size=4, max_size=4))
def test_any_text_is_written_so_that_it_stays_text_and_reads_back(tmp_path_factory, words):
    scenario, folder = load_scenario(template_folder("corps")), tmp_path_factory.mktemp("written")
    for row, name in zip(scenario.tables["equipment"], words, strict=False):
        row.values["name"] = name
    scenario.prose.title, scenario.prose.briefing = words[0], "\n".join([*words, '\\ """ "'])
    for name, text in scenario_files(unpack_scenario(pack_scenario(scenario))).items():
        (folder / name).write_text(text)
    assert load_scenario(folder) == scenario
    assert not [name for _, name in read_rows(folder / "equipment.csv") if name[0] in "=+-@"]
