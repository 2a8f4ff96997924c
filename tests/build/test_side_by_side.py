"""Builds that share a cache or a folder, and sources that are saved during a build."""

import json
import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from pipeline.art.multicolour import SHARED
from pipeline.art.sources import Source, cached_picture
from pipeline.build import batch
from pipeline.support.errors import HexpressError
from pipeline.support.files import alone_in, publishing, sweep
from pipeline.support.resources import ASM, FIXTURES, PACKAGE
from pipeline.toolchain import assembler
from tests.build.faults import Step, Task
from tests.build.homes import (
    assert_builds,
    assert_manifest_is_true,
    assert_old_or_new,
    build,
    files,
    images,
    litter,
    restore,
    set_key,
)


def at_once(home, *commands):
    for task in [Task(home, words) for words in commands]:
        task.succeeds()


def test_two_builds_assemble_the_same_engine_into_one_cache_and_one_folder(assembling, tmp_path):
    home = restore(assembling.original, tmp_path / "home")
    at_once(home, assembling.words, assembling.words)
    assert (files(home / "images"), litter(home)) == (assembling.clean, [])


def beside_a_paused_build(home, step, words):
    """Run a task while a build stands at a step. Returns the names of the files that changed meanwhile."""
    (paused, pausing), (going_on, go_on) = os.pipe(), os.pipe()

    def pause(event, path):
        os.write(pausing, b".")
        os.read(going_on, 1)

    first = Task(home, build("one"), pause, step)
    os.close(pausing)
    assert os.read(paused, 1)
    before, second = files(home / "images"), Task(home, words)
    time.sleep(1)  # a chance to do harm; the test holds however long it takes
    changed = {name for name, _ in files(home / "images").items() ^ before.items()}
    os.write(go_on, b".")
    first.succeeds(), second.succeeds()
    for descriptor in (paused, going_on, go_on):
        os.close(descriptor)
    return changed


def test_a_build_waits_for_another_that_is_between_an_image_and_the_manifest(pressing, tmp_path):
    home = restore(pressing.original, tmp_path / "home")
    assert not beside_a_paused_build(home, Step("os.rename", "images/one.atr", 0), build("two", task="data"))
    assert files(home / "images") == pressing.clean


def test_a_build_waits_for_another_that_is_renewing_the_debugging_files(assembling, tmp_path):
    home = restore(assembling.original, tmp_path / "home")
    step = next(step for step in assembling.steps if step.path.startswith("images/debug/"))
    assert not beside_a_paused_build(home, step, build("two"))
    assert files(home / "images") == assembling.clean


def race(rebuild, home):
    """Four tasks, of which two press different scenarios to one name. The folder that has it keeps it."""
    shutil.copytree(restore(rebuild.original, home) / "one", home / "rival")
    set_key(home / "rival", "subtitle", "Rival")
    rival = Task(home, build("rival"))
    at_once(home, build("one"), build("two"), build("one", "two", out="other"))
    assert rival.wait().code == 1 and "was made of" in rival.err
    assert_old_or_new(images(home / "images"), rebuild.old, rebuild.new)
    assert_manifest_is_true(home / "images")
    assert list(json.loads((home / "images/manifest.json").read_text())["images"]) == ["one.atr", "two.atr"]
    assert files(home / "other") == rebuild.clean
    assert_builds(home, rebuild.words, rebuild.clean)


def test_different_scenarios_race_for_one_name(pressing, tmp_path):
    race(pressing, tmp_path / "home")


def test_what_another_task_is_writing_is_not_swept_away(tmp_path):
    (tmp_path / ".hexpress-0123456789ab.tmp").mkdir()
    (tmp_path / ".mine.tmp").touch()
    with publishing(tmp_path / "entry") as work:
        sweep(tmp_path)
        assert sorted(tmp_path.iterdir()) == [work, tmp_path / ".mine.tmp"]


def count_under_the_lock(folder):
    for _ in range(50):
        with alone_in(folder):
            count = int((folder / "count").read_text())
            time.sleep(0)
            (folder / "count").write_text(str(count + 1))
        sweep(folder)


def test_a_folders_lock_holds_though_its_file_comes_and_goes(tmp_path):
    (tmp_path / "count").write_text("0")
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(count_under_the_lock, [tmp_path] * 6))
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"count": "300"}


def test_a_scenario_that_is_changed_and_changed_back_during_a_build(pressing, tmp_path, monkeypatch):
    def check_all(*arguments, check_all=batch.check_all):
        time.sleep(0.02)  # files' dates are coarser than the clock
        set_key(home / "one", "subtitle", "Old")
        checked = check_all(*arguments)
        set_key(home / "one", "subtitle", "New")
        return checked

    home = restore(pressing.original, tmp_path / "home")
    with monkeypatch.context() as patch:
        patch.setattr(batch, "check_all", check_all)
        Task(home, pressing.words).succeeds()
    assert images(home / "images")["one.atr"] == pressing.old["one.atr"]
    assert_builds(home, pressing.words, pressing.clean)


def test_an_object_is_not_cached_if_its_source_was_saved_meanwhile(tmp_path, monkeypatch):
    def run_tool(*arguments, run_tool=assembler.run_tool, **options):
        time.sleep(0.02)
        source.write_text("brk\n")
        output = run_tool(*arguments, **options)
        source.write_text("nop\n")
        return output

    (source := tmp_path / "main.s").write_text("nop\n")
    monkeypatch.setattr(assembler, "ASM", tmp_path)
    monkeypatch.setenv("HEXPRESS_CACHE", str(tmp_path / "cache"))
    with monkeypatch.context() as patch, pytest.raises(HexpressError, match=r"main\.s: changed while"):
        patch.setattr(assembler, "run_tool", run_tool)
        assembler.assemble([source])
    assert "nop" in assembler.assemble([source])[0].listing.read_text()


def test_a_picture_is_not_cached_if_it_was_saved_meanwhile(tmp_path, monkeypatch):
    def make():
        time.sleep(0.02)
        path.write_bytes(b"second")
        return path.read_bytes()

    (path := tmp_path / "title.png").write_bytes(b"first")
    monkeypatch.setenv("HEXPRESS_CACHE", str(tmp_path / "cache"))
    sources = [Source(path, SHARED, False)]
    assert cached_picture("title", sources, make) == b"second"
    path.write_bytes(b"first")
    assert cached_picture("title", sources, path.read_bytes) == b"first"


SAVES_A_SOURCE = """
from pipeline.cli.tasks import program
from pipeline.support.resources import ASM
from pipeline.machines.engines import sources_key

sources_key()
with (ASM / "core/dice.s").open("a") as source:
    source.write("nop\\n")
program.run()
"""


def test_an_engine_is_not_cached_under_the_name_of_sources_that_have_changed(assembling, tmp_path):
    home = restore(assembling.original, tmp_path / "home")
    for folder in (PACKAGE, ASM, FIXTURES / "shapes"):
        shutil.copytree(folder, home / folder.relative_to(PACKAGE.parent))
    ended = subprocess.run(
        [sys.executable, "-c", SAVES_A_SOURCE, *assembling.words],
        cwd=home, env=os.environ | {"HEXPRESS_CACHE": "cache", "PYTHONPATH": ""},
        capture_output=True, text=True,
    )  # fmt: skip
    assert "dice.s: changed while the engines were being assembled" in ended.stderr
    assert not list((home / "cache/engines").glob("*/*"))


@pytest.mark.soak
def test_many_races(pressing, assembling, tmp_path, record_property):
    rounds = [pressing] * 12 + [assembling] * 4
    for rebuild in rounds:
        race(rebuild, tmp_path / "home")
    record_property("figures", f"{len(rounds)} rounds of 4 builds at once")
