"""The commands that make or read a replay."""

import json
import sys
from collections.abc import Callable, Sequence

import click

from fd.cli.common import (
    FRAME,
    json_option,
    refuse_json_with_csv,
    refuse_to_overwrite,
    say,
    seed_option,
    warn,
)
from fd.courses.library import course_path, load_course
from fd.formatting import tables
from fd.formatting.notation import clock_time
from fd.replay import playback, recording
from fd.replay.analysis import Analysis
from fd.replay.game_clock import time_at
from fd.replay.stats import level_rows, piece_row, totals, without_unused
from fd.replay.trace import trace_line
from schemas.course import Course
from schemas.files.input_log import input_log_lines, load_inputs
from schemas.files.replay_file import load_replay, save_replay
from schemas.problems import FileError, counted, file_error, printable
from schemas.replay import Replay

level_option = click.option(
    "--level", type=click.IntRange(min=1), default=1, help="The level to start on."
)


def check_level(course: Course, level: int, option: str = "--level") -> None:
    """Raise a usage error if the course has no such level."""
    if level > len(course.levels):
        have = counted(len(course.levels), "level")
        raise click.BadParameter(
            f"there is no level {level}: the course has {have}", param_hint=option
        )


def check_range(played: playback.Playback, first: int, last: int | None) -> None:
    """Raise a usage error if a range of frames is backwards, or starts past the replay's end."""
    if last is not None and last < first:
        raise click.UsageError(f"--to {last} is before --from {first}")
    if first > played.last_frame:
        raise click.BadParameter(
            f"the replay ends at frame {played.last_frame}", param_hint="--from"
        )


def judge_each(paths: Sequence[str], verdict: Callable[[str, Replay], tuple[bool, str]]) -> None:
    """Print a verdict on each replay, whatever became of those before. Exit 1 unless all pass."""
    passes = []
    for path in paths:
        try:
            passed, text = verdict(path, load_replay(path))
        except FileError as error:
            passed = False
            say(str(error))
        else:
            click.echo(f"{printable(path)}: {text}")
        passes.append(passed)
    raise SystemExit(int(not all(passes)))


def warn_of_changes(path: str, replay: Replay) -> None:
    """Warn if a replay has course changes, which its buttons alone do not carry."""
    if replay.changes:
        first = replay.changes[0].frame
        warn(path, f"the course was changed from frame {first}; the buttons alone leave that out")


def summary(replay: Replay) -> str:
    """Return a game's result in a line."""
    result = replay.result
    grade = "" if result.grade is None else f", grade {printable(result.grade)}"
    return (
        f"{result.status} on level {result.level} at frame {result.frames}"
        f" ({clock_time(result.frames)}), {counted(result.lines, 'line')},"
        f" {counted(result.pieces, 'piece')}, {counted(result.score, 'point')},"
        f" {clock_time(time_at(replay, result.frames))} on the game's clock{grade}"
    )


@click.command()
@click.argument("course")
@click.option("--inputs", "log", metavar="LOG", required=True, help="The input log to play.")
@seed_option
@level_option
@click.option("-o", "--output", metavar="REPLAY", required=True, help="The replay to write.")
def run(course: str, log: str, seed: int, level: int, output: str) -> None:
    """Play an input log, up to its end or the game's, and save the replay."""
    refuse_to_overwrite(output, [course_path(course), log])
    loaded = load_course(course)
    check_level(loaded, level)
    frames = load_inputs(log)
    replay = recording.run(loaded, frames, seed=seed, level=level)
    save_replay(replay, output)
    click.echo(summary(replay))
    if unused := len(frames) - replay.frames:
        say(f"The game ended with {counted(unused, 'frame')} of the log left over.")


@click.command()
@click.argument("replay")
@click.option("--from", "first", type=FRAME, default=0, help="The first frame (default 0).")
@click.option("--to", "last", type=FRAME, help="The last frame (default: the replay's).")
def trace(replay: str, first: int, last: int | None) -> None:
    """Print one JSON line a frame."""
    played = playback.Playback(load_replay(replay))
    check_range(played, first, last)
    for game in played.frames(first, last):
        sys.stdout.write(json.dumps(trace_line(game)) + "\n")
    fail_unless_verified(replay, played)


@click.command()
@click.argument("replays", metavar="REPLAY...", nargs=-1, required=True)
def verify(replays: Sequence[str]) -> None:
    """Play replays again, and compare them with their checksums."""

    def verdict(path: str, replay: Replay) -> tuple[bool, str]:
        mismatch = playback.verify(replay)
        return (
            not mismatch,
            f"mismatch in {mismatch}" if mismatch else f"ok, {summary(replay)}",
        )

    judge_each(replays, verdict)


@click.command()
@click.argument("replay")
def inputs(replay: str) -> None:
    """Print a replay's input log."""
    loaded = load_replay(replay)
    warn_of_changes(replay, loaded)
    sys.stdout.writelines(input_log_lines(loaded.inputs))


@click.command()
@click.argument("replay")
@json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print the rows as CSV.")
@click.option("--pieces", is_flag=True, help="A row a piece, instead of a row a level.")
def stats(replay: str, as_json: bool, as_csv: bool, pieces: bool) -> None:
    """Print a replay's totals, and a row a level."""
    refuse_json_with_csv(as_json, as_csv)
    played = playback.Playback(load_replay(replay))
    analysis = Analysis(played)
    rows = [piece_row(turn) for turn in analysis.turns] if pieces else level_rows(analysis)
    if as_json:
        text = tables.as_json({"totals": totals(analysis), "pieces" if pieces else "levels": rows})
    elif as_csv:
        text = tables.as_csv(rows)
    else:
        total, *shown = (without_unused(row, analysis) for row in (totals(analysis), *rows))
        text = tables.as_text([total]) + "\n" + tables.as_text(shown)
    click.echo(text, nl=False)
    fail_unless_verified(replay, played)


def fail_unless_verified(path: str, played: playback.Playback) -> None:
    """Raise FileError if a replay did not play as it was recorded."""
    if played.mismatch:
        raise file_error(path, f"the replay does not verify: {played.mismatch}")
