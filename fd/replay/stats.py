"""A replay's figures: by piece, by level, and in all."""

from collections.abc import Sequence
from typing import Any

from fd.replay.analysis import Analysis, Turn
from fd.replay.playback import Playback
from schemas.limits import FRAMES_A_SECOND
from schemas.replay import Replay

Row = dict[str, Any]


def stats(replay: Replay) -> dict[str, Any]:
    """`totals`, and a row for each of `levels` and `pieces`."""
    analysis = Analysis(Playback(replay))
    return {
        "totals": totals(analysis),
        "levels": level_rows(analysis),
        "pieces": [piece_row(turn) for turn in analysis.turns],
    }


def piece_row(turn: Turn) -> Row:
    return {
        "piece": turn.number,
        "kind": turn.kind,
        "level": turn.level,
        "frame": turn.spawn_frame,
        "frames": turn.lock_frame and turn.lock_frame - turn.spawn_frame + 1,
        "keys": turn.keys,
        "lines": turn.lines + sum(lines for _, lines in turn.links),
        "t_spin": turn.t_spin,
        "chain": len(turn.links),
        "lock": turn.cause,
        "spare_frames": turn.spare_frames,
        "height": turn.height,
        "holes": turn.holes,
    }


def level_rows(analysis: Analysis) -> list[Row]:
    playback = analysis.playback
    ends = [*(frame for frame, _ in analysis.levels[1:]), playback.last_frame]
    rows = []
    done = score = 0
    for (first, level), last in zip(analysis.levels, ends, strict=True):
        begin = done
        while done < len(analysis.turns) and analysis.turns[done].level == level:
            done += 1
        turns = analysis.turns[begin:done]
        name = playback.replay.course_at(first).levels[level - 1].name
        rows.append(
            {"level": level, "name": name, "frame": first, **_sums(turns, last - first, score)}
        )
        score = turns[-1].score if turns else score
    return rows


def totals(analysis: Analysis) -> Row:
    last = analysis.playback.at(analysis.playback.last_frame)
    return {"status": last.status, "level": last.level, **_sums(analysis.turns, last.frame, 0)}


def _sums(turns: Sequence[Turn], frames: int, score_before: int) -> Row:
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
        "score": turns[-1].score - score_before if turns else 0,
    }
