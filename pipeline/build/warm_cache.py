"""Filling the cache on all cores, so that the build that follows finds its slow work done."""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

from pipeline.art.packing import pack_title
from pipeline.build.batch import assemble_all
from pipeline.build.checking import check_folder
from pipeline.build.editions import editions_of
from pipeline.games import RULE_SETS
from pipeline.layout.scenario import pack_scenario
from pipeline.machines import SIM, Target
from pipeline.support.cache import sweep_all
from pipeline.support.errors import HexpressError

_FEWEST_SOURCES = 3  # that repay starting the processes
_MOST_PROCESSES = 4  # each takes some 50 MB
_OBJECTS_BETWEEN_COLLECTIONS = 10_000  # since each engine leaves megabytes in cycles


def _pack(folder: Path, variation: str, targets: Sequence[Target]) -> str | None:
    """Returns the name of the scenario's rule set."""
    with suppress(HexpressError):
        if scenario := check_folder(folder, variation)[0]:
            for target in targets:
                pack_title(scenario, target.machine.graphics)
            editions_of(scenario, pack_scenario(scenario))
            return scenario.rules.name
    return None


def _assemble(rules: str, targets: Sequence[Target]) -> None:
    with suppress(HexpressError):
        assemble_all([RULE_SETS[rules]], targets, at_once=1)


def _start_worker() -> None:
    """A worker ends at once with its parent, however that ends, and says nothing to Ctrl-C."""

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=follow_parent, daemon=True).start()


def warm_cache(sources: Sequence[tuple[Path, str]], targets: Sequence[Target], with_sim: bool) -> None:
    """Pack the scenarios' pictures and variations, and assemble their engines.

    An error is left for the build to meet again, and to tell with the others.
    """
    processes = min(os.cpu_count() or 1, _MOST_PROCESSES)
    if processes == 1 or len(sources) < _FEWEST_SOURCES:
        return
    others = set(multiprocessing.active_children())
    # Where processes cannot be had, the build does it all itself.
    with (
        suppress(OSError, NotImplementedError, BrokenExecutor),
        ProcessPoolExecutor(processes, initializer=_start_worker) as pool,
    ):
        try:
            pictures = [pool.submit(_pack, *source, targets) for source in sources]
            engines: dict[str, Future[None]] = {}
            for job in pictures:
                if (rules := job.result()) and rules not in engines:
                    engines[rules] = pool.submit(_assemble, rules, [*targets, SIM] if with_sim else targets)
            wait(engines.values())
        except BaseException:
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()
            pool.shutdown()
            sweep_all()
            raise
