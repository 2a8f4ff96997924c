"""Every task explains itself, is in the command reference, and answers bad flags with one clear line."""

import re
import subprocess
import sys

import pytest
from invoke import Program

import tasks
from pipeline.cli import tasks as cli
from pipeline.support.resources import DOCS

USERS_TASKS = cli.namespace.tasks


def flags_of(task):
    return [argument.name.replace("_", "-") for argument in task.get_arguments()]


@pytest.mark.parametrize("name", tasks.namespace.tasks)
def test_help_describes_a_task_and_each_flag_and_runs_nothing(name, capsys, tmp_path, monkeypatch):
    task = tasks.namespace.tasks[name]
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.dont_write_bytecode", False)  # Invoke changes it
    with pytest.raises(SystemExit) as end:
        Program(namespace=tasks.namespace).run(["invoke", name, "--help"])
    text = capsys.readouterr().out
    assert end.value.code == 0 and task.__doc__.splitlines()[0] in text
    assert re.findall(r"(?m)^  (-\S*?)(?:=\S+|,)? ", text) == sorted(f"--{flag}" for flag in flags_of(task))
    assert all(argument.help for argument in task.get_arguments())
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", USERS_TASKS)
def test_the_command_tells_of_its_own_tasks_and_flags_alone(hexpress, name):
    overview, text = hexpress("--help").out, hexpress(name, "--help").out
    assert f"\n  {name}  " in overview and not re.search(r"(?m)^  -", overview)
    assert re.findall(r"(?m)^  --(\S+)", text) == flags_of(USERS_TASKS[name])
    assert re.findall(r"(?m)^  --(\S+)  ", text) == [
        argument.name for argument in USERS_TASKS[name].get_arguments() if not argument.takes_value
    ]


@pytest.mark.parametrize("name", tasks.namespace.tasks)
def test_the_command_reference_has_a_task_with_each_flag(name):
    usages = " ".join(re.findall(rf"`({name}(?: [^`]*)?)`", (DOCS / "commands.md").read_text()))
    assert usages, f"describe {name} in docs/commands.md"
    assert set(flags_of(tasks.namespace.tasks[name])) <= set(re.findall(r"--([a-z-]+)", usages))


@pytest.mark.parametrize(
    ("words", "name"), [("tasks.py", "./run"), ("tasks.py --help", "./run"), ("-m invoke", "invoke")]
)
def test_a_checkout_gives_the_commands_own_help_and_then_the_contributors_tasks(hexpress, words, name):
    text = subprocess.check_output([sys.executable, *words.split()], cwd=tasks.ROOT, text=True)
    users, contributors = text.split("For contributors:")
    assert hexpress("--help").out.replace("Usage: hexpress", f"Usage: {name}").startswith(users)
    assert re.findall(r"(?m)^  (\w+) ", contributors) == list(tasks.namespace.tasks)[len(USERS_TASKS) :]


BAD_VALUES = {
    "scenario": ("arnem", 'no scenario "arnem"; did you mean arnhem?'),
    "machine": ("vic20", '--machine: "vic20" is not known; allowed: apple2, c64, atari'),
    "medium": ("cartridge", '--medium: "cartridge" is not known; allowed: disk, tape'),
    "variation": ("fery", 'has no variation "fery"; did you mean ferry?'),
    "base": ("nowhere", "--base: there is no nowhere"),
    "roms": ("nowhere", "--roms: nowhere is not a folder"),
    "image": ("a-file", "a-file: not an image"),
    "out": ("a-file", "--out: a-file is a file; give a folder"),
    "like": ("corpse", '--like: "corpse" is not known; did you mean corps?'),
    "map": ("hex", '--map: "hex" is not known; allowed: text, tiled'),
    "tables": ("xls", '--tables: "xls" is not known; did you mean xlsx? allowed: csv, xlsx'),
    "name": ("a b", '--name is "a b"; it names the images'),
}
GOOD_VALUES = {"scenario": "arnhem", "machine": "c64", "like": "corps", "out": "out"}
WITH_BAD_VALUES = [
    (name, flag)
    for name, task in USERS_TASKS.items()
    for flag in flags_of(task)
    # `watch` waits for a missing variation to be saved, and `inspect` writes a file.
    if flag in BAD_VALUES and (name, flag) not in {("watch", "variation"), ("inspect", "out")}
]


@pytest.mark.parametrize(("name", "flag"), WITH_BAD_VALUES)
def test_a_bad_value_is_refused_and_nothing_is_written(hexpress, tmp_path, name, flag):
    (tmp_path / "a-file").write_text("")
    good = {} if flag == "image" else GOOD_VALUES
    if name in ("extract", "upgrade"):
        good = {"image": "x.d64", "out": "out"}
    values = {key: value for key, value in good.items() if key in flags_of(USERS_TASKS[name])}
    value, message = BAD_VALUES[flag]
    outcome = hexpress(name, *(f"--{key}={each}" for key, each in (values | {flag: value}).items()), code=1)
    assert message in outcome.err
    assert [path.name for path in tmp_path.iterdir()] == ["a-file"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("new --out mine", "--like is missing; give one of corps"),
        ("new --like corps", "--out is missing; give a folder"),
        ("extract --out mine", "--image is missing"),
        ("extract --image a.d64", "--out is missing"),
        ("extract --image a.d64 --out mine", "a.d64: cannot be read"),
        ("play --machine c64", "--scenario is missing"),
        ("play --scenario arnhem --debug", "--machine is missing"),
        ("preview --image a.d64 --scenario arnhem", "leave those flags out"),
        ("build --scenario", "--scenario needs a value"),
        ("build --scenario .", "has no scenario.toml; `new` starts a scenario"),
        ("build --variation ferry+", "has an empty name; join names like a+b"),
        ("build --variation nowhere", 'no bundled scenario has "nowhere"'),
        ("build --scenaro x", 'build has no flag "--scenaro"; did you mean --scenario?'),
        ("build arnhem", 'build: "arnhem" needs a flag before it; allowed: --scenario, '),
        ("build --dry", 'build has no flag "--dry"'),
        ("--help bild", '"bild" is not a task'),
        ("mail --to-slot", "--to-slot needs a value"),
        ("build --out --scenario arnhem", "--out needs a value"),
        ("check --json=yes", 'check: "yes" needs a flag before it'),
        ("bild", '"bild" is not a task; did you mean build?'),
    ],
)
def test_a_missing_or_misplaced_flag(hexpress, words, message):
    (line,) = hexpress(*words.split(), code=1).err.splitlines()
    assert message in line


def test_a_mistaken_scenario_is_led_to_the_users_own_folder(hexpress, tmp_path):
    hexpress("new", "--like=corps", "--out=mine")
    assert "did you mean mine?" in hexpress("check", "--scenario=mien", code=1).err
    inside = tmp_path / "mine"
    assert "the one that you are in, give `.`" in hexpress("check", "--scenario=mine", code=1, cwd=inside).err
    hexpress("check", "--scenario=.", cwd=inside)


def test_flags_repeat_and_variations_are_named_in_alphabetical_order(hexpress, tmp_path):
    hexpress(
        "build", "--machine", "C64", "--machine", "atari", "--medium", "disk", "--out", "my disks",
        "--variation", "two-lifts+ferry", "--variation", "diversion",
    )  # fmt: skip
    assert sorted(path.name for path in (tmp_path / "my disks").glob("*+*")) == [
        "anzio+diversion.atr", "anzio+diversion.d64", "arnhem+ferry+two-lifts.atr",
        "arnhem+ferry+two-lifts.d64",
    ]  # fmt: skip
