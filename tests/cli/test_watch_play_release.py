"""`watch`, `play` and `release`."""

import hashlib
import re
import signal
import subprocess
import threading
import zipfile
from urllib.request import ProxyHandler, build_opener

import pytest

from pipeline.layout.scenario import unpack_scenario
from pipeline.machines import MACHINES, TARGETS
from pipeline.machines.apple2 import APPLE2
from pipeline.machines.media import read_image
from pipeline.scenario.folder import template_folder
from tests.harness.commands import start_hexpress
from tests.harness.folders import set_cell
from tests.harness.scenarios import each_rule_set


def served(address):
    with build_opener(ProxyHandler({})).open(address) as answer:
        return answer.read()


def test_watch_rebuilds_on_each_save_and_outlives_an_error(battle, tmp_path):
    watch = start_hexpress(
        *("watch", "--scenario=battle", "--machine=c64", "--medium=disk"),
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    )
    deadline = threading.Timer(300, watch.kill)
    deadline.start()

    def next_round():
        told = ""
        while "Waiting for a save" not in told:
            told += (line := watch.stdout.readline())
            assert line, told
        return told

    def save(x):
        """In one step, so that it is one round however slow the machine."""
        (draft := tmp_path / "draft.csv").write_bytes((battle / "battalions.csv").read_bytes())
        set_cell(draft, 2, "x", x)
        draft.replace(battle / "battalions.csv")

    try:
        told = next_round()
        assert "battle is built" in told
        address = re.search(r"http://127\.0\.0\.1:\d+/crossing", told)[0] + ".html"
        page = served(address)
        drawn = (tmp_path / "images/crossing.c64.png").read_bytes()
        save(99)
        told = next_round()
        assert "battalions.csv:2: x is 99" in told and "battle has errors" in told
        save(1)
        assert "battle is built" in next_round()
        scenario = unpack_scenario(read_image(tmp_path / "images/crossing.d64").scenario)
        assert scenario.tables["battalions"][0].values["x"] == 1
        assert (tmp_path / "images/crossing.c64.png").read_bytes() != drawn
        assert page != served(address) == (tmp_path / "images/crossing.html").read_bytes()
        watch.send_signal(signal.SIGINT)
        assert (watch.communicate()[0], watch.returncode) == ("", 0)
    finally:
        deadline.cancel()
        watch.kill()
        watch.wait()


@pytest.mark.parametrize("target", TARGETS, ids=str)
def test_play_opens_a_working_copy_and_debug_adds_the_symbols(hexpress, tmp_path, stand_in_emulators, target):
    flags = "--scenario", "bastogne", "--machine", target.machine.name, "--medium", target.medium
    symbol = "machine_start"
    if target.machine == APPLE2:  # MAME's script has text as numbered bytes
        symbol = "".join(f"\\{byte:03}" for byte in symbol.encode())
    hexpress("play", *flags)
    copy = tmp_path / f"images/play/bastogne.{target.extension}"
    assert read_image(copy).engine.descriptor.medium == target.medium
    assert symbol not in stand_in_emulators.read_text()
    hexpress("play", *flags, "--debug")
    assert symbol in stand_in_emulators.read_text()
    assert "LOCAL-MACRO" not in stand_in_emulators.read_text()  # which VICE refuses
    assert target.medium == "tape" or str(copy) in stand_in_emulators.read_text()


@pytest.mark.parametrize("machine", MACHINES, ids=str)
def test_play_keeps_what_is_made_in_the_emulator_and_no_rom(
    hexpress, tmp_path, stand_in_emulators, monkeypatch, machine
):
    monkeypatch.setenv("PLAYER", "echo once >>state")
    for _ in range(2):
        told = hexpress("play", "--scenario=bastogne", "--machine", machine).out
    (kept,) = tmp_path.glob("images/play/bastogne.*.files")
    assert str(kept.relative_to(tmp_path)) in told
    assert {path.name: path.read_text() for path in kept.iterdir()} == {"state": "once\nonce\n"}
    assert machine != APPLE2 or "-snapshot_directory . -state_directory ." in stand_in_emulators.read_text()


def test_play_fits_a_serial_card_where_there_is_a_link(hexpress, stand_in_emulators):
    flags = "play", "--scenario=bastogne", "--link=6502"
    for machine, option in (("apple2", "-bitb socket."), ("c64", "-rsdev1 ")):
        hexpress(*flags, "--machine", machine)
        assert f"{option}127.0.0.1:6502" in stand_in_emulators.read_text()
    for other in (["--machine=atari"], ["--machine=c64", "--medium=tape"]):
        assert "only the disks of" in hexpress(*flags, *other, code=1).err


def test_play_says_that_the_emulator_failed(hexpress, stand_in_emulators, monkeypatch):
    monkeypatch.setenv("STATUS", "3")
    assert "x64sc ended with status 3" in hexpress("play", "--scenario=bastogne", "--machine=c64", code=1).err


@pytest.mark.parametrize(
    ("ending", "display", "told"),
    [("SEGV", ":0", "SDL_AUDIODRIVER=dummy"), ("SEGV", "", "DISPLAY is not set"), ("TERM", ":0", "")],
)
def test_play_tells_a_crash_from_a_stop(hexpress, stand_in_emulators, monkeypatch, ending, display, told):
    monkeypatch.setenv("PLAYER", f"kill -{ending} $$")
    monkeypatch.setenv("DISPLAY", display)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    error = hexpress("play", "--scenario=bastogne", "--machine=apple2", code=1 if told else 0).err
    assert told in error and ("mame died" in error) == bool(told)


@each_rule_set
def test_a_release_is_whole_and_always_the_same(hexpress, tmp_path, rules):
    flags = "--scenario", template_folder(rules.name), "--machine", "c64"
    hexpress("release", *flags, "--out", "first")
    hexpress("build", *flags)
    hexpress("release", *flags, "--base", "images", "--out", "second")
    itch, path = sorted((tmp_path / "first").glob("[!.]*"))
    assert all(each.read_bytes() == (tmp_path / "second" / each.name).read_bytes() for each in (itch, path))
    with zipfile.ZipFile(path) as archive:
        files = {name.removeprefix(f"{path.stem}/"): archive.read(name) for name in archive.namelist()}
    for image in (f"{path.stem}.d64", f"{path.stem}.tap"):
        assert (
            files[image] == (tmp_path / "images" / image).read_bytes()
            and image.encode() in files["README.txt"]
        )
    sums = dict(line.split("  ")[::-1] for line in files.pop("SHA256SUMS").decode().splitlines())
    assert sums == {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
    assert {f"{rules.name}.md", "playing.md", "loading.md", "CREDITS.txt", "LICENSE.txt"} <= set(files)
    pages = "".join(data.decode() for name, data in files.items() if name.endswith(".md"))
    assert set(re.findall(r"\]\((?!\w+:)([^)#]+)", pages)) <= set(files)
