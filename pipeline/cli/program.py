"""Invoke, fitted to our command line: long flags only, short help, and one line for a mistake."""

import atexit
import gc
import sys
import textwrap
from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise
from typing import Any

from invoke.exceptions import ParseError
from invoke.parser.argument import Argument
from invoke.program import Program
from invoke.tasks import Task

from pipeline.cli.exits import ending_plainly

Body = Callable[..., None]

_WIDTH = 79
_OBJECTS_BETWEEN_COLLECTIONS = 200_000
# Invoke's own flags that do something here. The rest are for shell commands: --dry would still write.
_CORE_FLAGS = ("help", "version", "list", "list-format", "complete", "print-completion-script")
_VALUES = {
    **dict.fromkeys(("games", "seed", "slot", "to-slot"), "N"),
    **dict.fromkeys(("image", "source", "target", "geojson"), "FILE"),
    **dict.fromkeys(("base", "out", "path", "roms"), "PATH"),
    "area": "S,W,N,E",
    "hex-km": "KM",
    "link": "PORT",
    "match": "WORDS",
    "players": "A,B",
    "sweep": "NAME=RANGE",
    "where": "COLUMN=VALUE",
}


class Command(Task[Body]):
    """A task that has long flags only, and ends with an error's own lines in place of a traceback.

    A parameter's default gives its flag's kind: `False` is a switch, `()` repeats, and a string takes one
    value. Numbers come as strings too, for `pipeline.cli.commands.options` to check.
    """

    def __init__(self, body: Body, help: dict[str, str], shared: dict[str, str]) -> None:
        shared = {flag: text for flag, text in shared.items() if flag in self.argspec(body).parameters}
        name = body.__name__.removesuffix("_")  # `print_` must not hide the built-in
        super().__init__(body, name, positional=[], auto_shortflags=False, help=shared | help)

    def arg_opts(self, name: str, default: Any, taken_names: set[str]) -> dict[str, Any]:
        options = super().arg_opts(name, default, taken_names)
        return options | {"kind": list, "default": []} if default == () else options

    def get_arguments(self, ignore_unknown_help: bool | None = None) -> list[Argument]:
        help = dict(self.help)  # Invoke uses it up
        arguments = super().get_arguments(ignore_unknown_help)
        self.help = help
        for argument in arguments:
            argument.raw_value = None  # else a repeating flag without its value would pass for "all"
        return arguments

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        # Invoke turns bytecode files off, which would compile the whole pipeline again on every run.
        sys.dont_write_bytecode = bool(sys.flags.dont_write_bytecode)
        # A task makes many small objects and few cycles. Looking for those, and again at exit, took a tenth.
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        atexit.register(gc.freeze)
        with ending_plainly():
            return super().__call__(*args, **kwargs)


def _flag(argument: Argument) -> str:
    return str(argument.name).replace("_", "-")


def _print_table(heading: str, rows: dict[str, str]) -> None:
    print(f"\n{heading}:")
    indent = max(map(len, rows)) + 4
    for name, text in rows.items():
        print(
            textwrap.fill(
                text, _WIDTH, initial_indent=f"  {name}".ljust(indent), subsequent_indent=" " * indent
            )
        )


class Hexpress(Program):
    """The `hexpress` command, and `./run`."""

    def print_help(self) -> None:
        print(f"Usage: {self.binary} TASK [FLAGS]")
        tables: dict[str, dict[str, str]] = {}
        for name, task in self.collection.tasks.items():
            heading = "Tasks" if task.__module__.startswith("pipeline.") else "For contributors"
            tables.setdefault(heading, {})[name] = task.__doc__ or ""
        for heading, rows in tables.items():
            _print_table(heading, rows)
        print(f"\n`{self.binary} TASK --help` lists a task's flags. `--version` gives the release.")

    def print_task_help(self, name: str) -> None:
        task, rows = self.collection[name], {}
        for argument in task.get_arguments():
            value = f" {_VALUES.get(_flag(argument), 'NAME')}" if argument.takes_value else ""
            rows[f"--{_flag(argument)}{value}"] = argument.help or ""
        print(f"Usage: {self.binary} {name} [FLAGS]\n\n{textwrap.fill(task.__doc__ or '', _WIDTH)}")
        if rows:
            _print_table("Flags", rows)

    def parse_tasks(self) -> None:
        try:
            super().parse_tasks()
        except ParseError as error:
            raise ParseError(self._mistake(error)) from None
        if isinstance(topic := self.args.help.value, str) and topic not in self.parser.contexts:
            raise ParseError(self._unknown(topic, None))
        task = self.tasks[-1].name if self.tasks else None
        for argument in self.args.values():
            if argument.got_value and argument.name not in _CORE_FLAGS:
                raise ParseError(self._unknown(f"--{argument.name}", task))

    def parse_cleanup(self) -> None:
        """Prints the help, if that is wanted."""
        with ending_plainly():
            super().parse_cleanup()

    def _mistake(self, error: ParseError) -> str:
        """Invoke's error has the task but not the word at fault, so the words are parsed again for that."""
        words, context = self.core.unparsed, error.context
        if context is None:
            return str(error)
        self.parser.ignore_unknown = True
        with suppress(ParseError):
            return self._unknown(self.parser.parse_argv(words).unparsed[0], context.name)
        for word, following in pairwise([*words, "--"]):
            if word in context.flags and context.flags[word].takes_value and following.startswith("--"):
                return f"{word} needs a value"
        return str(error)

    def _unknown(self, word: str, task: str | None) -> str:
        from pipeline.model.findings import allowed, quoted

        if not task:
            return f"{quoted(word)} is not a task; {allowed(word, self.collection.tasks)}"
        flags = [f"--{_flag(argument)}" for argument in self.collection[task].get_arguments()]
        if word.startswith("-"):
            return f"{task} has no flag {quoted(word)}; {allowed(word, flags)}"
        return f"{task}: {quoted(word)} needs a flag before it; allowed: {', '.join(flags)}"
