"""A replay's figures: by piece, by level, and in all.

Keys that begin with `game_` go by the game's clock. Their namesakes count Ready too.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from fd.formatting.notation import clock_time
from fd.replay.analysis import Analysis, Turn
from fd.replay.game_clock import time_at
from fd.replay.playback import Playback
from schemas.limits import FRAMES_A_SECOND
from schemas.replay import Replay

Row = dict[str, Any]


def stats(replay: Replay) -> dict[str, Any]:
    """Return a replay's figures: `totals`, and a row for each of `levels` and `pieces`."""
    analysis = Analysis(Playback(replay))
    return {
        "totals": totals(analysis),
        "levels": level_rows(analysis),
        "pieces": [piece_row(turn) for turn in analysis.turns],
    }


def piece_row(turn: Turn) -> Row:
    """Return the figures of one turn."""
    return {
        "piece": turn.number,
        "kind": turn.kind,
        "level": turn.level,
        "frame": turn.spawn_frame,
        "frames": None if turn.lock_frame is None else turn.lock_frame - turn.spawn_frame + 1,
        "keys": turn.keys,
        "lines": turn.lines + sum(lines for _, lines in turn.links),
        "t_spin": turn.t_spin,
        "chain": len(turn.links),
        "lock": turn.cause,
        "spare_frames": turn.spare_frames,
        "height": turn.height,
        "holes": turn.holes,
        "game_time": clock_time(turn.spawn_time),
        "gems": turn.gems,
        "lives": turn.lives,
        "grade": turn.grade,
        **_counter_columns(turn.counters),
    }


def level_rows(analysis: Analysis) -> list[Row]:
    """Return the figures of each level that was played, in order."""
    playback = analysis.playback
    ends = [*(frame for frame, _ in analysis.levels[1:]), playback.last_frame]
    rows: list[Row] = []
    done = score = 0
    grade = None
    losses = Counter(loss.level for loss in analysis.log.lost_lives.values())
    final_score = playback.at(playback.last_frame).score
    for (first, level), last in zip(analysis.levels, ends, strict=True):
        begin = done
        while done < len(analysis.turns) and analysis.turns[done].level == level:
            done += 1
        turns = analysis.turns[begin:done]
        name = playback.replay.course_at(first).levels[level - 1].name
        # The first level's clock starts as Ready ends, and any other's on its first frame.
        game_frames = last - first if first else time_at(playback.replay, last)
        score_before, score = score, turns[-1].score if turns else score
        # A trigger can change the score as a try begins, and so after the last turn.
        earned = (final_score if len(rows) == len(ends) - 1 else score) - score_before
        grade = turns[-1].grade if turns else grade
        counters = turns[-1].counters if turns else {}
        rows.append(
            {
                "level": level,
                "name": name,
                "frame": first,
                **_sums(turns, last - first, game_frames, earned),
                **_mission_columns(analysis, losses.pop(level, 0), grade, counters),
            }
        )
    return rows


def totals(analysis: Analysis) -> Row:
    """Return the figures of the whole game."""
    last = analysis.playback.at(analysis.playback.last_frame)
    return {
        "status": last.status,
        "level": last.level,
        **_sums(analysis.turns, last.frame, last.total_time, last.score),
        **_mission_columns(analysis, len(analysis.log.lost_lives), last.grade, last.counters),
    }


def without_unused(row: Row, analysis: Analysis) -> Row:
    """Return a row for people to read: with no column for what the replay's course lacks."""
    features = analysis.features
    used = {
        "gems": analysis.has_gems,
        "lives": features.lives,
        "lives_lost": features.lives,
        "grade": features.grades,
    }
    return {key: value for key, value in row.items() if used.get(key, True)}


def by_game_clock(row: Row) -> Row:
    """A row as the window shows it: each `game_` figure in the place of its namesake."""
    shown = {key: value for key, value in row.items() if not key.startswith("game_")}
    return shown | {key.removeprefix("game_"): row[key] for key in row if key not in shown}


def _sums(turns: Sequence[Turn], frames: int, game_frames: int, score: int) -> Row:
    locked = [turn for turn in turns if turn.lock_frame]
    sizes = [turn.lines for turn in locked]
    return {
        "frames": frames,
        "seconds": round(frames / FRAMES_A_SECOND, 2),
        "pieces": len(locked),
        "lines": sum(sizes) + sum(lines for turn in locked for _, lines in turn.links),
        "singles": sizes.count(1),
        "doubles": sizes.count(2),
        "triples": sizes.count(3),
        "fours": sum(size >= 4 for size in sizes),
        "t_spins": sum(turn.t_spin for turn in locked),
        "cascades": sum(turn.cascade for turn in locked),
        "longest_chain": max((len(turn.links) for turn in locked), default=0),
        "keys_a_piece": round(sum(turn.keys for turn in locked) / max(1, len(locked)), 2),
        "pieces_a_second": round(len(locked) * FRAMES_A_SECOND / max(1, frames), 2),
        "score": score,
        "game_frames": game_frames,
        "game_seconds": round(game_frames / FRAMES_A_SECOND, 2),
        "game_pieces_a_second": round(len(locked) * FRAMES_A_SECOND / max(1, game_frames), 2),
        "gems": sum(turn.gems for turn in locked),
    }


def _mission_columns(
    analysis: Analysis, lives_lost: int, grade: str | None, counters: Mapping[str, int | None]
) -> Row:
    every = {name: counters.get(name) for name in analysis.features.counters}
    return {"lives_lost": lives_lost, "grade": grade, **_counter_columns(every)}


def _counter_columns(counters: Mapping[str, int | None]) -> Row:
    return {f"counter_{name}": value for name, value in counters.items()}
