"""The command that judges a replay's moves."""

import click

from fd.bot.core.strategy import Purpose
from fd.cli.common import json_option, progress_bar
from fd.cli.replay_commands import fail_unless_verified
from fd.coaching.results import GameReview
from fd.coaching.reviewing import PURPOSES, review_game
from fd.formatting import tables
from fd.replay.analysis import Analysis
from fd.replay.playback import Playback
from schemas.files.replay_file import load_replay


@click.command()
@click.argument("replay")
@click.option(
    "--for",
    "purpose",
    type=click.Choice(PURPOSES, case_sensitive=False),
    default="goal",
    help="What the moves should serve (default: the level's goal).",
)
@json_option
def review(replay: str, purpose: Purpose, as_json: bool) -> None:
    """Judge each move of a replay, and say what would have been better."""
    played = Playback(load_replay(replay))
    with progress_bar("Reviewing") as progress:
        result = review_game(Analysis(played), purpose, progress)
    click.echo(tables.as_json(result.to_data()) if as_json else _as_text(result), nl=False)
    fail_unless_verified(replay, played)


def _as_text(result: GameReview) -> str:
    lines = []
    for move in result.moves:
        if move.verdict != "good":
            place = f"Piece {move.piece} ({move.kind}), frame {move.frame}"
            lines.append(f"{place}, {move.verdict}: {move.reason}.")
        if move.better:
            lines.append(f"  Better, by frame: {move.better.keys}")
    lines += [f"{result.summary}.", *result.findings]
    return "".join(f"{line}\n" for line in lines)
