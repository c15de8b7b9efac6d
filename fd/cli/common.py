"""What the commands share: argument types, error reporting and the guard on output files."""

import contextlib
import errno
import io
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor
from typing import Any

import click

from fd.cli.windows_shell import expand_file_names
from fd.progress import Progress
from fd.workers import worker_pool
from schemas import limits
from schemas.problems import FileError, file_error, printable
from schemas.text.files import on_assumed_encoding

_IS_WINDOWS = sys.platform == "win32"
SEED = click.IntRange(0, limits.SEED)
FRAME = click.IntRange(min=0)
HELP_FLAGS = {"help_option_names": ["-h", "--help"]}

seed_option = click.option("--seed", type=SEED, default=0, help="The seed (default 0).")
jobs_option = click.option(
    "--jobs", type=click.IntRange(1, 61), help="Processes (default: one a core)."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


class Program(click.Command):
    """A command whose arguments and streams work alike on every system, and with no console."""

    def main(self, args: Sequence[str] | None = None, *more: Any, **options: Any) -> Any:
        for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
            if getattr(sys, name) is None:
                setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
        for stream in (sys.stdout, sys.stderr):
            # A pipe gets UTF-8 whatever the locale; a terminal gets what it can show.
            if isinstance(stream, io.TextIOWrapper):
                encoding = stream.encoding if stream.isatty() else "utf-8"
                stream.reconfigure(encoding=encoding, errors="backslashreplace")
        if args is None and _IS_WINDOWS:
            args = expand_file_names(sys.argv[1:])
        return super().main(args, *more, **options)


class ReportsFileErrors(Program):
    """A command for which a bad file is a message and exit code 1, never a traceback."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with on_assumed_encoding(lambda warning: say(str(warning))):
                result = super().invoke(ctx)
                sys.stdout.flush()
                return result
        except FileError as error:
            say(str(error))
        except BrokenPipeError:
            raise
        except OSError as error:
            if _IS_WINDOWS and error.errno == errno.EINVAL:
                # That is how Windows reports a pipe whose reader has gone.
                raise BrokenPipeError(errno.EPIPE, error.strerror) from None
            say(f"The output could not be written: {error.strerror or error}")
            # Else Python would try the same write again as it exits.
            sys.stdout = io.StringIO()
        ctx.exit(1)


class CommandGroup(ReportsFileErrors, click.Group):
    """A group of commands that reports bad files as messages."""


def say(message: str) -> None:
    """Print a message, as opposed to a result, on standard error."""
    click.echo(message, err=True)


def warn(file: str, message: str) -> None:
    """Print a warning about a file, on one line."""
    say(printable(f"{file}: warning: {message}"))


def refuse_to_overwrite(output: str, inputs: Iterable[object]) -> None:
    """Raise FileError if the output is the same file as one of the inputs."""
    # A save goes to the real path, which may exist even if the path as typed does not.
    target = os.path.realpath(output)
    for path in map(str, inputs):
        if os.path.exists(target) and os.path.exists(path) and os.path.samefile(target, path):
            raise file_error(output, "not saved: this is one of the command's own inputs")


def refuse_json_with_csv(as_json: bool, as_csv: bool) -> None:
    """Raise a usage error if both formats are asked for."""
    if as_json and as_csv:
        raise click.UsageError("give --json or --csv, not both")


def executor_for(
    jobs: int | None, head_start: float = 0.0
) -> contextlib.AbstractContextManager[Executor | None]:
    """Return the pool that `--jobs` asks for, or none for one. The head start is the default's."""
    if jobs == 1:
        return contextlib.nullcontext()
    return worker_pool(jobs, head_start if jobs is None else 0.0)


@contextlib.contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """Show a progress bar on standard error, if that is a terminal, and yield its callback."""
    steps = 1000
    with click.progressbar(
        length=steps, label=label, file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as bar:
        yield lambda share: bar.update(int(share * steps) - bar.pos)
