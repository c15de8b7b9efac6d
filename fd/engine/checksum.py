"""The state checksum: CRC-32 over the state's integers, each as 8 little-endian bytes.

Saved replays hold these values, so the words of an existing game must never change. State
that a later feature adds is appended only while that feature is in use.
"""

import struct
import zlib
from typing import Final

from fd.engine.evaluation import evaluate
from fd.engine.state import State

_PHASES: Final = ["ready", "falling", "line-clear", "cascade", "entry", "over"]
_COUNTS_ABOVE: Final = ["lines", "pieces", "time"]
_STATUSES: Final = ["playing", "cleared", "topped-out", "timed-out", "failed", "cut-off"]


def state_checksum(game: State) -> int:
    stack_height = game.board.stack_height
    words = [
        game.frame,
        _PHASES.index(game.phase),
        _STATUSES.index(game.status),
        game.timer,
        game.held,
        game.shift_direction,
        game.shift_charge,
        0 if game.hold is None else game.hold.word(),
        int(game.hold_used),
        int(game.turn_cleared),
        game.lines,
        game.pieces,
        game.score,
        game.gauge,
        game.clear_streak,
        game.level,
        game.level_began,
        game.level_lines,
        game.level_pieces,
        game.cascade_row,
        game.chain,
        len(game.loose),
        stack_height,
    ]
    words += game.loose
    words += game.supply.words()
    for y in range(stack_height):
        words += game.board.rows[y]
    if game.piece is not None:
        words += game.piece.words()
    for target in game.level_config.goal.targets:
        if target.name not in _COUNTS_ABOVE:
            words.append(evaluate(game, target.value))
    words += _mission_words(game)
    return zlib.crc32(struct.pack(f"<{len(words)}q", *words))


def _mission_words(game: State) -> list[int]:
    mission, config, level = game.mission, game.config, game.level_config
    words = mission.counters.copy()
    if config.lives != 1:
        words += [mission.lives, mission.tries]
    if config.grades:
        words.append(mission.grade)
    if level.target_rows:
        words.append(mission.targets_cleared)
    if level.triggers.every:
        for fired in (mission.course_fired, mission.level_fired):
            # In halves, since the 64th trigger's bit is the sign of a compiled integer.
            words += [fired >> 32 & 0xFFFFFFFF, fired & 0xFFFFFFFF]
        words += [mission.lives, mission.extra_time, mission.extra_deadline]
        words += [mission.applies, mission.draws]
        words += [frames for _, frames in sorted(game.conditions.timings.items())]
        words += [zlib.crc32(gimmick.slot.encode()) for gimmick in game.conditions.gimmicks]
    elif mission.extra_deadline or (config.lives == 1 and mission.lives > 1):
        # Gifts of an earlier level's triggers.
        words += [mission.lives, mission.extra_deadline]
    return words
