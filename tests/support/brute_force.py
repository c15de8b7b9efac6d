"""Every way to clear a level, by trying the buttons on copies of the game, frame by frame.

It shares nothing with the solver or the bot, and is only fit for tiny levels.
"""

import re
from collections import deque
from functools import cache
from itertools import product
from math import inf, lcm
from typing import NamedTuple

from fd.engine import events
from fd.engine.buttons import CCW, CCW2, CW, CW2, DOWN, HARD, HOLD, LEFT, RIGHT, SONIC
from fd.engine.cells import lock_frame_of, make_cell

# A course may compare the clock and `down_frames` only with numbers below these. Higher values
# are then all alike, which ends the search where a piece can hover for ever.
LONGEST_TIME = 12
MOST_DOWN_FRAMES = 3

_FULL_ROW = 0b1111111111
# Sonic acts while held, and each turn direction has a second key to press.
_REMEMBERED = LEFT | RIGHT | DOWN | HARD | HOLD
_CHANGES = events.SPAWN | events.HOLD | events.LOCK | events.LIFE_LOST | events.GAME_OVER


class TooBigError(Exception):
    """The search has used up its steps."""


class Trail(NamedTuple):
    """The pieces placed so far, each as (page, letter, cells), and the page that is open."""

    placed: tuple = ()
    page: int = 0
    # For each row of the field, its y on the page.
    rows: tuple = tuple(range(64))
    # Until the turn ends: the row masks that plainly removing the full rows would leave.
    expected: tuple | None = None

    def after(self, masks, game):
        """Return the trail after a step, given the row masks before it."""
        placed, page, rows, expected = self
        if game.events & events.LOCK:
            piece, masks = game.last_lock.piece, list(masks)
            for x, y in piece.cells:
                masks[y] |= 1 << x
            placed += ((page, piece.kind, tuple(sorted((x, rows[y]) for x, y in piece.cells))),)
            full = [y for y, mask in enumerate(masks) if mask == _FULL_ROW]
            rows = tuple(row for y, row in enumerate(rows) if y not in full)
            expected = (*[mask for mask in masks if mask != _FULL_ROW], *[0] * len(full))
        if expected is None or game.phase in ("line-clear", "cascade"):
            return Trail(placed, page, rows, expected)
        if expected == tuple(game.board.masks):
            return Trail(placed, page, rows)
        return Trail(placed, page + 1)


def outcome(start, game):
    """Return True once the try that `start` is in has been won, False once lost, else None."""
    if game.level > start.level or game.status == "cleared":
        return True
    return False if game.status != "playing" or game.mission.tries > start.mission.tries else None


def solutions(start, text, *, in_order=False, steps=inf):
    """Return the set of solutions from a game of the course `text`.

    Each is a tuple of (page, letter, cells): sorted, or `in_order` of play.
    """
    moving_parts = _moving_parts_of(text)
    timed = _has_rhythm(text)
    found, seen, numbers, results = set(), set(), {}, {}

    def result_of_step(parent, trail, game):
        """Return the new trail and the number of the new situation; None if the try is over."""
        won = outcome(start, game)
        if won is False:
            return None
        trail = trail.after(parent.board.masks, game)
        if not in_order:
            trail = trail._replace(placed=tuple(sorted(trail.placed)))
        if won:
            found.add(trail.placed)
            return None
        return trail, numbers.setdefault((trail, _situation(game, timed)), len(numbers))

    waiting = deque([(start, (Trail(), -1))])
    while waiting:
        parent, before = waiting.popleft()
        choices = _choices(parent)
        steps -= len(choices)
        if steps < 0:
            raise TooBigError
        for buttons in choices:
            game = parent.copy()
            happened, after = game.step(buttons) & _CHANGES, before
            if happened or game.piece is None:
                # Only for speed: the same step from the same situation has the same result.
                piece = game.last_lock.piece if happened & events.LOCK else game.piece
                step = (before[1], happened, moving_parts(game, piece)[1])
                if step not in results:
                    results[step] = result_of_step(parent, before[0], game)
                after = results[step]
            if after and (key := (after[1], moving_parts(game, game.piece))) not in seen:
                seen.add(key)
                waiting.append((game, after))
    return found


def _choices(game):
    """Return the sets of buttons worth holding on the next frame."""
    if game.piece is None and not game.turn_begins_next:
        return _combinations((0,), False, False, False)
    controls = game.conditions.controls
    turns = (0, CW2 if game.held & CW else CW, CCW2 if game.held & CCW else CCW)
    may_hold = game.piece is None or controls.free_hold or not game.hold_used
    return _combinations(
        turns if controls.rotation else (0,),
        controls.sonic_drop,
        controls.hard_drop,
        controls.hold and may_hold and not game.is_out_of_pieces,
    )


@cache
def _combinations(turns, sonic, hard, hold):
    drops = [0] + [SONIC] * sonic + [HARD] * hard
    groups = [(0, LEFT, RIGHT, LEFT | RIGHT), (0, DOWN), turns, drops, [0] + [HOLD] * hold]
    return [sum(buttons) for buttons in product(*groups)]


def _has_rhythm(text):
    """Return whether something other than a rolling piece acts every so many frames."""
    return "every_time" in text.replace('"roll", every_time', "")


def _moving_parts_of(text):
    """Return a function for the part of a game's state that changes under a falling piece."""
    if _has_rhythm(text) or "time_limit" in text or "deadline" in text:
        last_frame = inf
    elif re.search(r"\b(total_)?time\b", text):
        last_frame = LONGEST_TIME + int(re.search(r"ready = (\d+)", text)[1])
    else:
        last_frame = 0
    most_down = MOST_DOWN_FRAMES if "down_frames" in text else 0
    # Past the longest `das`, auto-shift goes round in a cycle.
    das = max(map(int, re.findall(r"\bdas = (\d+)", text)))
    cycle = lcm(*map(int, re.findall(r"\barr = (\d+)", text)))
    transforms, down_held_locks = "transform" in text, 'down_lock = "held"' in text
    rolls, reads_spin = '"roll"' in text, re.search(r"\bspin\b", text) is not None
    remembered = _REMEMBERED & ~DOWN if 'down_lock = "none"' in text else _REMEMBERED

    def moving_parts(game, piece):
        charge, frame, down = game.shift_charge, game.frame, game.down_frames
        roll = rolls and game.conditions.controls.roll_frames
        charge = charge if charge < das else das + (charge - das) % cycle
        buttons = (game.held & remembered, game.shift_direction, charge)
        frame_or_last = frame if frame < last_frame else last_frame
        down = down if down < most_down else most_down
        if piece is None:
            return buttons, (frame_or_last, down)
        return buttons, (
            frame_or_last,
            down,
            piece.shape.code,
            piece.rotation if transforms else piece.rotation % piece.shape.period,
            piece.x,
            piece.y,
            piece.turned_last and (reads_spin or piece.shape.letter == "T"),
            piece.remainder,
            piece.lock_armed,
            piece.lock_timer,
            down_held_locks and piece.down_pressed_since_entry,
            roll and (frame - piece.entered) % roll,
        )

    return moving_parts


def _situation(game, timed):
    """Return the rest of a game's state."""
    mission, piece, lock = game.mission, game.piece, game.last_lock
    # Of a block's age, only a dig goal asks whether it was there as the level began.
    young = make_cell(0, game.level_began + 1)
    blocks = tuple(
        cell if cell < young else cell - make_cell(0, lock_frame_of(cell)) + young
        for row in game.board.rows[: game.board.stack_height]
        for cell in row
    )
    clearing = game.phase in ("line-clear", "cascade")
    return (
        (blocks, game.phase, game.timer, timed and game.last_turn_end),
        piece and (piece.dealt.word(), piece.marks, piece.shape.scale, piece.shape.stride),
        (game.hold and game.hold.word(), game.hold_used, *game.supply.words()),
        (game.lines, game.pieces, game.score, game.gauge, game.clear_streak, *game.counts),
        (game.turn_cleared, game.cascade_row, game.chain, *game.loose),
        clearing and (lock.piece.kind, *lock.piece.cells, lock.spin, lock.t_spin, lock.lines),
        clearing and tuple(game.last_clear.rows),
        clearing and tuple(cell & 0xFFF for row in lock.clear.cells for cell in row),
        (mission.lives, mission.grade, mission.course_fired, mission.level_fired),
        (mission.extra_time, mission.extra_deadline, mission.applies, mission.draws),
        (mission.targets_cleared, *mission.counters, *map(id, mission.amendments)),
    )
