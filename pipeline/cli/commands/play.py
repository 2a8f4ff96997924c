"""`play`: a game in a browser; or in an emulator's window, on a working copy that keeps its saved games."""

import os
import re
import signal
import subprocess
import sys
import tempfile
import webbrowser
from collections import Counter
from contextlib import ExitStack, suppress
from pathlib import Path

from pipeline.build import batch
from pipeline.build.image import press
from pipeline.build.working_copy import refresh
from pipeline.cli.commands import options
from pipeline.cli.commands.web import write_page
from pipeline.machines.emulator import EmulatorError, Options
from pipeline.machines.engines import engine_folder
from pipeline.machines.process import OFFLINE
from pipeline.support import locks
from pipeline.support.errors import HexpressError
from pipeline.support.files import alone_in, refuse_if_in_use, write_atomically, writing

WORKING_COPIES = "play"


def run(
    scenario: str, machine: str, medium: str, variation: str, debug: bool, roms: str, out: str, link: str
) -> None:
    options.required("scenario", scenario, "a folder that holds scenario.toml, or a bundled name")
    if not machine and medium == "disk" and not debug and not roms and not link:
        _open_page(scenario, variation, options.out_folder(out))
        return
    options.required(
        "machine", machine, "apple2, c64 or atari; the page has no --medium, --debug, --roms or --link"
    )
    (target,) = options.chosen_targets([machine], [medium])
    port = options.whole_number("link", link, 1024, 65535) if link else None
    if port and not target.has_link:
        raise HexpressError("--link: only the disks of the apple2 and the c64 play live")
    firmware, folder = options.existing_folder("roms", roms), options.out_folder(out)
    (checked,) = batch.check_all(options.chosen_scenarios([scenario], [variation]), [target])
    name = f"{checked.scenario.stem}.{target.extension}"
    image, pressed = folder / WORKING_COPIES / name, press(checked.scenario, target)
    # What the player makes in the emulator goes where it runs. The ROMs stay in `work`, which goes.
    kept = image.with_name(f"{name}.files")
    if image.is_symlink():
        image = image.resolve()
    with ExitStack() as stack:
        with alone_in(image.parent):
            refuse_if_in_use(image)
            refresh(image, pressed, target, folder / name)
            mark = stack.enter_context(locks.using(image))
        work = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="hexpress-play-")))
        labels = _labels(engine_folder(checked.scenario.rules, target), work) if debug else None
        settings = Options(roms=firmware and firmware.resolve(), serial=port)
        command = target.machine.part("emulator").window_command(image.resolve(), work, settings, labels)
        with writing(kept):
            kept.mkdir(exist_ok=True)
        print(f"Playing {image}; close the window to stop.")
        print(f"The emulator's saved states and screenshots go to {kept}.", flush=True)
        status = _open_window(command, kept, mark)
    if status not in (0, -signal.SIGINT, -signal.SIGTERM):
        raise EmulatorError(_failure(Path(command[0]).stem, status))


def _failure(program: str, status: int) -> str:
    """How an emulator ended, and the likely cause, which its own output buries or lacks."""
    how = f"ended with status {status}" if status > 0 else f"died: {signal.strsignal(-status)}"
    if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        return f"{program} {how}; it needs a desktop for its window, and DISPLAY is not set"
    if program == "mame" and status == -signal.SIGSEGV:
        return f"{program} {how}; if this computer has no sound device, set SDL_AUDIODRIVER=dummy"
    return f"{program} {how}"


def _open_page(scenario: str, variation: str, folder: Path) -> None:
    (checked,) = batch.check_all(options.chosen_scenarios([scenario], [variation]), ())
    path, _ = write_page(checked.scenario, folder)
    opened = webbrowser.open(path.resolve().as_uri())
    print(f"Playing {path} in your browser." if opened else f"No browser was found; open {path} in one.")


def _labels(engine: Path, work: Path) -> Path:
    """The engine's symbols that a person can use: not the linker's, a macro's, or the many `done`."""
    found = set(re.findall(r"(?m)^al (\w+) \.([A-Za-z]\w*)$", (engine / "engine.labels").read_text()))
    uses = Counter(name for _, name in found)
    lines = (f"al {address} .{name}\n" for address, name in sorted(found) if uses[name] == 1)
    write_atomically(work / "engine.labels", "".join(lines).encode())
    return work / "engine.labels"


def _open_window(command: list[str], folder: Path, inherited: tuple[int, ...]) -> int:
    try:
        emulator = subprocess.Popen(command, cwd=folder, env=os.environ | OFFLINE, pass_fds=inherited)
    except OSError as error:
        raise EmulatorError(f"{Path(command[0]).stem} cannot be started: {error.strerror}") from error
    while emulator.returncode is None:
        # Ctrl-C reaches the emulator too, which may open its monitor, or have a saved game still to write.
        with suppress(KeyboardInterrupt):
            emulator.wait()
    return emulator.returncode
