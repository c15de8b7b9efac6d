"""Two games side by side."""

from dataclasses import dataclass
from typing import Any

from fd.engine.game import Game
from fd.replay.analysis import Analysis
from fd.replay.playback import Playback
from fd.replay.stats import level_rows


@dataclass(frozen=True)
class Difference:
    frame: int
    level: int
    what: str


def _aspects(game: Game) -> dict[str, object]:
    piece = game.piece
    return {
        "the buttons": game.held,
        "the outcome": game.ending,
        "the level": game.level,
        "the stack": game.board.text_rows(),
        "the piece": piece and (piece.kind, piece.rotation, piece.cells),
        "the held piece": game.hold and game.hold.kind,
        "the gauge": game.gauge,
        "the score": game.score,
    }


def first_difference(one: Playback, other: Playback) -> Difference | None:
    """The first frame on which the buttons, or anything on the field or beside it, differ."""
    for a, b in zip(one.frames(), other.frames(), strict=False):
        # Between events only the buttons, and a cascade's blocks, can move.
        if a.events or b.events or a.held != b.held or a.loose or b.loose or not a.frame:
            theirs = _aspects(b)
            if what := next((k for k, value in _aspects(a).items() if value != theirs[k]), None):
                return Difference(a.frame, a.level, what)
    if one.last_frame == other.last_frame:
        return None
    end = min(one.last_frame, other.last_frame)
    return Difference(end, one.at(end).level, "the length")


def frame_of_same_piece(one: Analysis, other: Analysis, frame: int) -> int:
    """The frame of `other` that is as far into the same-numbered piece as `frame` is in `one`."""
    turn = one.turn_at(frame)
    number, spawn = (turn.number, turn.spawn_frame) if turn else (0, 0)
    spawns, last = other.spawn_frames, other.playback.last_frame
    if number > len(spawns):
        return last
    start = spawns[number - 1] if number else 0
    return min(start + frame - spawn, spawns[number] - 1 if number < len(spawns) else last)


def level_gains(one: Analysis, other: Analysis) -> list[dict[str, Any]]:
    """For each level that both finished, the frames that `one` gained on `other`."""
    theirs = _finished_levels(other)
    rows, total = [], 0
    for level, row in _finished_levels(one).items():
        if level in theirs:
            gain = theirs[level]["frames"] - row["frames"]
            total += gain
            rows.append(
                {
                    "level": level,
                    "frame": row["frame"],
                    "this": row["frames"],
                    "other": theirs[level]["frames"],
                    "gained": gain,
                    "in_all": total,
                }
            )
    return rows


def _finished_levels(analysis: Analysis) -> dict[int, dict[str, Any]]:
    rows = level_rows(analysis)
    cleared = analysis.playback.at(analysis.playback.last_frame).status == "cleared"
    return {row["level"]: row for row in (rows if cleared else rows[:-1])}
