"""The `fd-studio` command."""

import gc
import sys
from pathlib import Path

import click

from fd import __version__, engine_build
from fd.cli.common import HELP_FLAGS, Program, say
from player.system_check import obstacle, qt_platform


@click.command("fd-studio", cls=Program, context_settings=HELP_FLAGS)
@click.argument("files", metavar="[FILE]", nargs=-1, type=Path)
@click.option(
    "--play", is_flag=True, help="Open on the game: on a course, a pack or a built-in one if named."
)
@click.version_option(__version__, message=f"fd-studio %(version)s {engine_build()}")
def main(files: tuple[Path, ...], play: bool) -> None:
    """Start Falling Down Studio, on a course, a pack or a replay if one is given."""
    if play and files[1:]:
        raise click.UsageError("--play takes one course")
    if reason := obstacle(qt_platform()):
        say(f"Falling Down Studio cannot start. {reason}")
        sys.exit(1)
    # Starting makes no garbage worth the search for it. `finish_starting` switches it on again.
    gc.disable()
    # Importing Qt would itself fail without its libraries.
    from editor.app.application import run

    sys.exit(run(files, play))


if __name__ == "__main__":
    main()
