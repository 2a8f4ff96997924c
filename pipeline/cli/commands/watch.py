"""`watch`: making the images, the previews and the pages again on every save."""

import gc
import sys
import time
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

import watchfiles

from pipeline.build import batch
from pipeline.build.fingerprints import files_key, inputs_key, is_source
from pipeline.cli.commands import options
from pipeline.cli.commands.data import engines_from
from pipeline.cli.commands.preview import write_previews
from pipeline.cli.commands.web import can_have_page, write_page
from pipeline.scenario.files import DESCRIPTION
from pipeline.support.errors import HexpressError
from pipeline.web.server import serving

_QUIET_MILLISECONDS = 150  # a spreadsheet or a paint program saves in several steps


def run(
    scenario: Sequence[str],
    machine: Sequence[str],
    medium: Sequence[str],
    variation: Sequence[str],
    base: str,
    out: str,
) -> None:
    (targets, engines), out_folder = engines_from(base, machine, medium), options.out_folder(out)
    machines = list(dict.fromkeys(target.machine for target in targets))
    sources = options.chosen_scenarios(scenario, variation)
    outside: dict[Path, list[str]] = {folder: [] for folder, _ in sources}  # such as a tileset in a subfolder
    seen: dict[Path, tuple[str | None, str]] = {}
    pages: dict[str, bytes] = {}

    def rebuild(folder: Path) -> None:
        checked = batch.check_all([source for source in sources if source[0] == folder], targets)
        outside[folder] = sorted({file for item in checked for file in item.files})
        seen[folder] = seen[folder][0], files_key(outside[folder])
        if any(item.warnings for item in checked):
            print(f"To accept a warning, add its words to `intended` in {DESCRIPTION}.", file=sys.stderr)
        scenarios = [item.scenario for item in checked]
        for each in scenarios:
            write_previews(each, machines, out_folder)
        if not base:
            batch.assemble_all([each.rules for each in scenarios], targets)
        batch.press_into(out_folder, scenarios, targets, engines, base)
        for each in filter(can_have_page, scenarios):
            pages[each.stem] = write_page(each, out_folder)[1]
            print(f"{address}{quote(each.stem, safe='+')} plays it, and reloads on each save")

    # The first, empty round comes once the watch is set, so that no save can fall between the two.
    rounds = watchfiles.watch(
        *outside,
        watch_filter=lambda _, path: is_source(Path(path)),
        step=_QUIET_MILLISECONDS,
        rust_timeout=_QUIET_MILLISECONDS,
        yield_on_timeout=True,
    )
    with suppress(KeyboardInterrupt), serving(pages) as address:
        for changes in rounds:
            for folder in outside if changes or not seen else ():
                if (state := (inputs_key(folder, ""), files_key(outside[folder]))) != seen.get(folder):
                    seen[folder] = state
                    _survive(rebuild, folder)


def _survive(rebuild: Callable[[Path], None], folder: Path) -> None:
    """Nothing that goes wrong ends the watch: the next save may put it right."""
    outcome = "has errors"
    try:
        rebuild(folder)
        outcome = "is built"
    except (HexpressError, OSError) as error:
        print(error, file=sys.stderr, flush=True)
    except Exception:
        traceback.print_exc()
    print(f"{time.strftime('%H:%M:%S')} {folder} {outcome}. Waiting for a save; Ctrl-C stops.", flush=True)
    gc.collect()  # while nobody waits: a task seldom does, and each rebuild leaves megabytes in cycles
