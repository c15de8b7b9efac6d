"""Two games side by side."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from fd.courses.fingerprint import fingerprint
from fd.engine.game import Game
from fd.games import new_game
from fd.replay.analysis import Analysis
from fd.replay.playback import Playback
from fd.replay.stats import level_rows
from schemas.buttons import RETRY, uses_retry
from schemas.course import Course
from schemas.replay import Replay

_BUTTONS, _DEALT = "the buttons", "the pieces dealt"


@dataclass(frozen=True)
class Difference:
    """Where two games part, and in what."""

    frame: int
    level: int
    what: str


def _aspects(game: Game, previews: int, counters: set[str], lives: int) -> dict[str, object]:
    piece, values = game.piece, game.counters
    return {
        _BUTTONS: game.held,
        "the outcome": game.ending,
        "the level": game.level,
        "the lives": (lives, game.mission.tries),
        "the stack": game.board.text_rows(),
        "the piece": (piece.kind, piece.rotation, piece.cells) if piece else None,
        "the held piece": game.hold.kind if game.hold else None,
        _DEALT: [(dealt.kind, dealt.rotation) for dealt in game.queue[:previews]],
        "the gauge": game.gauge,
        "the score": game.score,
        **{f"the counter {name}": values[name] for name in sorted(counters)},
        "the grade": game.grade,
        "the target rows": game.lit_rows,
    }


def first_difference(one: Playback, other: Playback) -> Difference | None:
    """Return the first frame on which the buttons, or anything that is shown, differ.

    If the same buttons would have given two games, the course or the seed is named, on frame 0.
    """
    ours, theirs = one.replay, other.replay
    previews = min(ours.course.rules.previews, theirs.course.rules.previews)
    found = _first_visible(one.frames(), other.frames(), previews)
    retried = _first_unlike_retry(ours, theirs)
    if retried is not None and (found is None or retried <= found.frame):
        found = Difference(retried, one.at(min(retried, one.last_frame)).level, _BUTTONS)
    if found is None and one.last_frame != other.last_frame:
        end = min(one.last_frame, other.last_frame)
        return Difference(end, one.at(end).level, "the length")
    if found is None or found.what not in (_BUTTONS, _DEALT):
        return found
    same_course = plays_alike(ours.course, theirs.course)
    if same_course and ours.seed == theirs.seed:
        return found
    if found.what == _DEALT:
        return Difference(0, ours.start_level, "the seed") if same_course else found
    if _first_visible(_played_with(ours, ours), _played_with(theirs, ours), previews):
        return Difference(0, ours.start_level, "the seed" if same_course else "the course")
    return found


def _first_unlike_retry(one: Replay, other: Replay) -> int | None:
    """Return the first frame on which only one has Retry down: a game does not keep that."""
    if not uses_retry(one.inputs) and not uses_retry(other.inputs):
        return None
    frames = enumerate(zip(one.inputs, other.inputs, strict=False), 1)
    return next((frame for frame, (ours, theirs) in frames if (ours ^ theirs) & RETRY), None)


def _first_visible(one: Iterator[Game], other: Iterator[Game], previews: int) -> Difference | None:
    head_start = 0
    for a, b in zip(one, other, strict=False):
        # Only lives lost and gained count, so that another number of them hides nothing later.
        if not a.frame or a.config.unlimited_lives or b.config.unlimited_lives:
            head_start = a.lives - b.lives
        # Between events only the buttons, and a cascade's blocks, can move.
        if a.events or b.events or a.held != b.held or a.loose or b.loose or not a.frame:
            # A counter that only one course has makes no difference by itself.
            shared = a.counters.keys() & b.counters.keys()
            ours = _aspects(a, previews, shared, a.lives)
            theirs = _aspects(b, previews, shared, b.lives + head_start)
            if what := next((name for name in ours if ours[name] != theirs[name]), None):
                return Difference(a.frame, a.level, what)
    return None


def _played_with(start: Replay, buttons: Replay) -> Iterator[Game]:
    """The frames of a game that begins as one replay does, and has the buttons of another."""
    game = new_game(start.course, seed=start.seed, level=start.start_level)
    yield game
    for held in buttons.inputs:
        game.step(held)
        yield game


def plays_alike(one: Course, other: Course) -> bool:
    """Whether two courses differ in nothing but their names."""
    return one == other or fingerprint(one) == fingerprint(other)


def unlike_conditions(one: Replay, other: Replay) -> list[str]:
    """A sentence for each thing, apart from the buttons, that two games did not have in common."""
    sentences = []
    if not plays_alike(one.course, other.course):
        sentences.append("The courses differ.")
    if one.changes != other.changes:
        sentences.append("A course was edited during play.")
    if one.start_level != other.start_level:
        sentences.append(f"The start levels differ: {one.start_level} and {other.start_level}.")
    if one.seed != other.seed:
        sentences.append(f"The seeds differ: {one.seed} and {other.seed}.")
    return sentences


def unlike_results(one: Analysis, other: Analysis) -> list[str]:
    """Return a sentence each for the grades and the lives lost, if two games differ in them."""
    sentences = []
    ours, theirs = (each.playback.replay.result.grade or "none" for each in (one, other))
    if ours != theirs:
        sentences.append(f"The grade is {ours}, against {theirs}.")
    lost, lost_too = len(one.log.lost_lives), len(other.log.lost_lives)
    if lost != lost_too and (one.features.lives or other.features.lives):
        sentences.append(f"Lives lost: {lost}, against {lost_too}.")
    return sentences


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
            gain = theirs[level]["game_frames"] - row["game_frames"]
            total += gain
            rows.append(
                {
                    "level": level,
                    "frame": row["frame"],
                    "this": row["game_frames"],
                    "other": theirs[level]["game_frames"],
                    "gained": gain,
                    "in_all": total,
                }
            )
    return rows


def _finished_levels(analysis: Analysis) -> dict[int, dict[str, Any]]:
    rows = level_rows(analysis)
    cleared = analysis.playback.at(analysis.playback.last_frame).status == "cleared"
    return {row["level"]: row for row in (rows if cleared else rows[:-1])}
