"""The `fd-tool` command."""

import click

from fd import __version__, engine_build
from fd.cli import (
    balance_commands,
    bot_commands,
    course_commands,
    fumen_commands,
    library_commands,
    pack_commands,
    replay_commands,
    review_commands,
    solver_commands,
)
from fd.cli.common import HELP_FLAGS, CommandGroup


@click.group(
    "fd-tool",
    cls=CommandGroup,
    context_settings=HELP_FLAGS,
    commands=[
        course_commands.list_courses,
        course_commands.new,
        course_commands.check,
        course_commands.show,
        course_commands.pieces,
        replay_commands.run,
        replay_commands.trace,
        replay_commands.verify,
        replay_commands.inputs,
        replay_commands.stats,
        library_commands.summary,
        review_commands.review,
        bot_commands.bot,
        bot_commands.playtest,
        bot_commands.retest,
        balance_commands.rate,
        balance_commands.tune,
        solver_commands.solve,
        pack_commands.pack,
        fumen_commands.fumen,
    ],
)
@click.version_option(__version__, message=f"fd-tool %(version)s {engine_build()}")
def main() -> None:
    """Check, rate, tune, solve and pack Falling Down courses, and play and verify replays.

    Exit code 0 means fine, 1 a bad file or a failed check, and 2 wrong usage.
    """
