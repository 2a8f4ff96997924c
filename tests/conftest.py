"""The run's cache, the harness's fixtures, the quick tier, and the summary of what the sweeps measured."""

import os
import re
import shutil
import tempfile
from collections import defaultdict

import pytest

pytest.register_assert_rewrite("tests.harness", "tests.build.homes")
pytest_plugins = [
    f"tests.harness.{name}" for name in ("browser", "commands", "emulators", "folders", "media", "tiled")
]

QUICK = re.compile(
    r"tests/(core/(?!test_scratch|test_overlay_pages)|layout/|toolchain/|games/\w+/test_(air|fighting|fire|orders|supply)"
    r"|art/test_encodings|cli/test_flags|docs/test_links|scenario/test_folder_files)"
)


def pytest_itemcollected(item):
    if QUICK.match(item.nodeid):
        item.add_marker("quick")


def pytest_configure(config):
    """Give all but a quick run a cache of its own. Workers of pytest-xdist start later, and inherit it."""
    if not hasattr(config, "workerinput") and not config.option.markexpr.startswith("quick"):
        cache = tempfile.mkdtemp(prefix="hexpress-tests-")
        os.environ["HEXPRESS_CACHE"] = cache
        config.add_cleanup(lambda: shutil.rmtree(cache, ignore_errors=True))


def pytest_terminal_summary(terminalreporter):
    """Show what the sweeps measured, which each gives to `record_property("figures", ...)`.

    Many small tests give `record_property("tally", (heading, {name: number}))`, and are summed by heading.
    """
    reports = (*terminalreporter.getreports("passed"), *terminalreporter.getreports("failed"))
    tallies = defaultdict(list)
    for report in reports:
        for name, figures in getattr(report, "user_properties", ()):
            if name == "figures":
                terminalreporter.write_sep("-", report.nodeid)
                terminalreporter.write_line(figures)
            elif name == "tally":
                tallies[figures[0]].append(figures[1])
    for heading, each in sorted(tallies.items()):
        terminalreporter.write_sep("-", f"{len(each)} {heading}")
        for name in each[0]:
            numbers = [tally[name] for tally in each]
            terminalreporter.write_line(f"{name}: {sum(numbers):,} in all, at most {max(numbers):,}")
