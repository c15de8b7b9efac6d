"""The commands for fumen."""

import sys

import click

from fd.cli.common import FRAME, say
from fd.cli.replay_commands import check_range, fail_unless_verified
from fd.formatting import tables
from fd.fumen import codec
from fd.fumen.converting import describe_losses, export_game
from fd.replay.playback import Playback
from schemas import limits
from schemas.files.replay_file import load_replay
from schemas.text.files import read_stream


@click.group()
def fumen() -> None:
    """Convert from and to fumen (v115)."""


@fumen.command()
@click.argument("text")
def decode(text: str) -> None:
    """Print the pages of every fumen in a text as JSON. "-" reads it from standard input."""
    if text == "-":
        text = read_stream(sys.stdin.buffer, "fumen", limits.COURSE_BYTES).text
    pages = [
        {
            "board": page.board,
            "comment": page.comment,
            "piece": {"kind": page.piece.kind, "cells": page.piece.cells} if page.piece else None,
        }
        for page in codec.decode(text)
    ]
    click.echo(tables.as_json(pages), nl=False)


@fumen.command()
@click.argument("replay")
@click.option("--from", "first", type=FRAME, default=0, help="The first frame (default 0).")
@click.option("--to", "last", type=FRAME, help="The last frame (default: the replay's).")
def encode(replay: str, first: int, last: int | None) -> None:
    """Print a replay as a fumen, with a page for each piece placed."""
    playback = Playback(load_replay(replay))
    check_range(playback, first, last)
    export = export_game(playback, first, last)
    click.echo(export.text)
    say(describe_losses(export.losses))
    fail_unless_verified(replay, playback)
