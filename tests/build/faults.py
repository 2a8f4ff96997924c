"""Running a task in a process of its own, with a fault at a chosen step.

A step is any call that changes the file system or starts a tool, as Python's audit events report it, so the
tests need not know how the pipeline writes.
"""

import contextlib
import errno
import io
import os
import re
import resource
import select
import signal
import sys
import tempfile
import time
import traceback
import warnings
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from pipeline.cli import exits
from pipeline.cli.tasks import program

_CHANGES = {
    "os.rename": 1,
    "os.mkdir": 0,
    "os.remove": 0,
    "os.rmdir": 0,
}  # event: the argument that is its path
_VARYING = re.compile(r"[0-9a-f]{12,}|(?<=-sim-)\w+")
_PATIENCE = 600  # seconds


@dataclass(frozen=True)
class Step:
    event: str
    path: str  # with `*` for what differs from run to run
    count: int  # of the like steps before it

    @property
    def kind(self):
        return self.event, re.sub(r"[^/]*\.lst$|(?<=/engine\.)[A-Z_]+$", "*", self.path)


def _step(event, arguments):
    if event == "open" and not isinstance(arguments[0], int) and arguments[2] & (os.O_WRONLY | os.O_RDWR):
        path = os.fspath(arguments[0])
        return None if path == os.devnull or "__pycache__" in path else ("open", path)
    if event == "subprocess.Popen":
        return None if "--version" in arguments[1] else ("run", Path(arguments[0]).name)
    if event in _CHANGES:
        path = os.fspath(arguments[_CHANGES[event]])
        return None if event == "os.mkdir" and Path(path).is_dir() else (event, path)
    return None


# ---- Faults, each called before its step


def killed(event, path):
    os.kill(os.getpgid(0), signal.SIGKILL)


def group_killed(event, path):
    os.killpg(0, signal.SIGKILL)


def terminated(event, path):
    os.kill(os.getpgid(0), signal.SIGTERM)


def ctrl_c(event, path):
    os.killpg(0, signal.SIGINT)


def no_space_once(event, path):
    if event in ("open", "os.mkdir", "os.rename"):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), path)


def _limit_files(size):
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, resource.getrlimit(resource.RLIMIT_FSIZE)[1]))


def full_from(size):
    """From its step on, the system itself cuts each file short at a size: ours, and those of the tools."""
    return lambda event, path: _limit_files(size)


def read_only(folder):
    def fault(event, path):
        if event != "run" and Path(path).absolute().is_relative_to(folder):
            raise OSError(errno.EROFS, os.strerror(errno.EROFS), path)

    return fault


SIGNALS = {"SIGKILL": killed, "SIGKILL of the group": group_killed, "SIGTERM": terminated, "Ctrl-C": ctrl_c}
FULL_DISKS = {"no space once": no_space_once, "short writes": full_from(7)}
EVERY_STEP = object()


class Task:
    """`hexpress WORDS`, started in `home` with the cache `home/cache` and the temporary folder `home/tmp`.

    `fault(event, path)` is called before the step `at`. After `wait`, `steps` has those that were reached.
    """

    def __init__(self, home, words, fault=None, at=None):
        self.home, self.steps = home, []
        pipes = [os.pipe() for _ in range(3)]
        with warnings.catch_warnings(action="ignore"):  # of threads, which the child does not use
            self.pid = os.fork()
        if not self.pid:
            try:
                self._run(list(map(str, words)), fault, at, *(writer for _, writer in pipes))
            except BaseException:
                traceback.print_exc()
            finally:
                os._exit(99)
        with contextlib.suppress(OSError):
            os.setpgid(self.pid, self.pid)
        for _, writer in pipes:
            os.close(writer)
        self._readers = [reader for reader, _ in pipes]

    def _run(self, words, fault, at, out, err, log):
        os.setpgid(0, 0)
        exits.GRACE_SECONDS = _PATIENCE  # so that a slow computer, too, has time to tidy up
        signal.signal(signal.SIGINT, signal.default_int_handler)
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        for pipe, number, name in ((out, 1, "stdout"), (err, 2, "stderr")):
            os.dup2(pipe, number)
            setattr(sys, name, io.TextIOWrapper(io.FileIO(number, "w"), write_through=True))
        os.chdir(self.home)
        os.environ["HEXPRESS_CACHE"], tempfile.tempdir = str(self.home / "cache"), str(self.home / "tmp")
        seen = Counter()

        def hook(event, arguments):
            if found := _step(event, arguments):
                event, path = found
                shown = _VARYING.sub("*", path.removeprefix(f"{self.home}/"))
                step = Step(event, shown, seen[event, shown])
                seen[event, shown] += 1
                os.write(log, f"{event}\t{shown}\t{step.count}\n".encode())
                if at is EVERY_STEP or step == at:
                    fault(event, path)

        sys.addaudithook(hook)
        try:
            program.run(["hexpress", *words])
        except SystemExit as end:
            os._exit(end.code or 0)
        os._exit(0)

    def wait(self):
        """Until the task and its workers have gone, since they hold its pipes. An orphan fails the test."""
        texts, waiting = dict.fromkeys(self._readers, b""), list(self._readers)
        deadline, status = time.monotonic() + _PATIENCE, None
        while waiting:
            for reader in select.select(waiting, [], [], 0.2)[0]:
                texts[reader] += (piece := os.read(reader, 1 << 16))
                if not piece:
                    waiting.remove(reader)
                    os.close(reader)
            if status is None and (ended := os.waitpid(self.pid, os.WNOHANG))[0]:
                status, deadline = ended[1], time.monotonic() + _PATIENCE / 20
            if time.monotonic() > deadline:
                os.killpg(self.pid, signal.SIGKILL)
                raise AssertionError("the task hangs" if status is None else "the task left orphans")
        self.code = os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1] if status is None else status)
        self.out, self.err, log = (text.decode() for text in texts.values())
        lines = (line.split("\t") for line in log.splitlines())
        self.steps = [Step(event, path, int(count)) for event, path, count in lines]
        return self

    def succeeds(self):
        assert (self.wait().code, self.err) == (0, ""), self.err
        return self


def one_of_each_kind(steps):
    return list({step.kind: step for step in reversed(steps)}.values())[::-1]
