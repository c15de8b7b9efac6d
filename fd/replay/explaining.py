"""What the state is on a frame, and why the frame went as it did, in words."""

from collections.abc import Iterator
from fractions import Fraction

from fd.engine import events
from fd.engine.buttons import HOLD
from fd.engine.explanation import KickTest, Reason, Rotation
from fd.engine.game import Game
from fd.engine.piece import Dealt, Piece
from fd.games import active_gimmicks
from fd.replay.analysis import Analysis, next_of
from fd.replay.notes import Note
from fd.replay.outcome_notes import outcome_notes
from fd.replay.trigger_notes import trigger_notes
from schemas.buttons import INPUT_NAMES, RETRY
from schemas.problems import counted

REASONS: dict[Reason, str] = {
    "no-piece": "there was no piece",
    "switched-off": "it is switched off here",
    "hold-used": "this turn's hold was used",
    "opposite-pressed": "its opposite was pressed too",
    "no-room": "there was no room",
    "on-the-stack": "the piece was already down",
    "gravity-is-faster": "gravity is faster",
    "turn-ended": "the turn ended first",
    "nothing-to-hold": "there was no other piece",
}
_LOCK_CAUSES = {
    "hard-drop": "by a hard drop",
    "down-pressed": "because Down was pressed on the stack",
    "down-held": "because Down was held on the stack",
    "lock-delay": "because the lock delay ran out",
    "contact": "on contact, as the level's gimmick has it",
}


def state_of(game: Game) -> dict[str, str]:
    """Return a game's timers, piece and counters as text, by label."""
    conditions, piece = game.conditions, game.piece
    direction = {-1: "left", 0: "", 1: "right"}[game.shift_direction]
    waiting = game.phase in ("ready", "entry", "line-clear")
    hold = _dealt_text(game.hold) if game.hold else "empty"
    return {
        "Phase": f"{game.phase}, {game.timer} left" if waiting else game.phase,
        "Piece": f"{piece.kind}, state {piece.rotation}" if piece else "none",
        "Box at": _box_text(piece) if piece else "",
        "Remainder": str(Fraction(piece.remainder, conditions.gravity_denominator))
        if piece
        else "",
        "Lock timer": _lock_timer(piece, conditions.lock) if piece else "",
        "Auto-shift": f"{direction} {game.shift_charge} / {conditions.das}"
        if direction
        else "none",
        "Hold": f"{hold}, used" if game.hold_used else hold,
        "Queue": " ".join(_dealt_text(dealt) for dealt in game.queue),
        "Gauge": f"{game.gauge} / {conditions.gauge.size}" if conditions.gauge.enabled else "off",
        "Combo": str(game.combo),
        "Gimmicks": ", ".join(g.name for g in active_gimmicks(game)) or "none",
    }


def _box_text(piece: Piece) -> str:
    place = f"({piece.x}, {piece.y})"
    return f"{place}, down" if piece.grounded else place


def _dealt_text(dealt: Dealt) -> str:
    return f"{dealt.kind}*" if dealt.cascade else dealt.kind


def _lock_timer(piece: Piece, delay: int) -> str:
    return f"{piece.lock_timer} / {delay}" if piece.lock_armed else "not armed"


def ignored_presses(analysis: Analysis, game: Game) -> Iterator[str]:
    """Yield why each press of a frame did nothing.

    `game` is that frame, reached with `explain` on.
    """
    for button, reason in game.explanation.ignored.items() if game.explanation else ():
        if analysis.ignored[game.frame] & button:
            why = REASONS[reason]
            if reason == "no-piece" and (later := _refusal_on_entry(analysis, game.frame, button)):
                why += f", and when one entered, {_entry_reason(later, button)}"
            yield f"{_button_name(button)} did nothing: {why}"
    if analysis.ignored[game.frame] & RETRY:
        why = "the try had not begun" if game.lives > 1 else "there was no life to spare"
        yield f"Retry did nothing: {why}"


def _button_name(button: int) -> str:
    return INPUT_NAMES[button.bit_length() - 1]


def _refusal_on_entry(analysis: Analysis, frame: int, button: int) -> Reason | None:
    """Why the next piece refused a button, if it was held from `frame` until that entered."""
    spawn, playback = next_of(analysis.spawn_frames, frame, 1), analysis.playback
    if spawn is None or not all(held & button for held in playback.replay.inputs[frame:spawn]):
        return None
    explanation = playback.at(spawn, explain=True).explanation
    return explanation.refused_on_entry.get(button) if explanation else None


def _entry_reason(reason: Reason, button: int) -> str:
    if reason == "switched-off":
        return f"initial {'hold' if button == HOLD else 'rotation'} was switched off"
    return REASONS[reason]


def _early_press_notes(analysis: Analysis, game: Game) -> Iterator[Note]:
    for button in (*game.explanation.ignored, RETRY) if game.explanation else ():
        if acted := analysis.presses.acted_later.get((game.frame, button)):
            entering = button != RETRY and analysis.events[acted] & (events.SPAWN | events.HOLD)
            when = "as the piece enters on" if entering else "on"
            text = f"{_button_name(button)} is held, and acts {when} frame {acted:,}."
            yield Note(text, frame=acted)


def explain(analysis: Analysis, frame: int) -> list[Note]:
    """Return notes on a frame's early and ignored presses, rotations, lock, cascade and end.

    After them come those on the triggers of its turn, wherever in the turn the frame is.
    """
    game = analysis.playback.at(frame, explain=True)
    before = analysis.playback.at(max(0, frame - 1))
    notes = [Note(f"{text}.") for text in ignored_presses(analysis, game)]
    notes += _early_press_notes(analysis, game)
    for rotation in game.explanation.rotations if game.explanation else ():
        notes += _rotation_notes(rotation, game, before)
    if game.events & events.LOCK and (lock := game.last_lock):
        text = f"{lock.piece.kind} locked {_LOCK_CAUSES[lock.cause]}"
        if lock.spare_frames:
            text += f", with {counted(lock.spare_frames, 'frame')} to spare"
        text += ". A T-spin." if lock.t_spin else "."
        notes.append(Note(text, cells=tuple(lock.piece.cells)))
    turn = analysis.turn_at(frame)
    if turn and turn.cascade and turn.lock_frame and frame >= turn.lock_frame:
        outcome = f"a chain of {len(turn.links)}" if turn.links else "no row filled"
        notes.append(
            Note(
                f"A cascade block was cleared, and the blocks above it fell: {outcome}.",
                frame=turn.lock_frame,
            )
        )
        for link, (when, lines) in enumerate(turn.links, 1):
            notes.append(
                Note(f"Link {link}: {counted(lines, 'line')} on frame {when:,}", True, frame=when)
            )
    return [*notes, *outcome_notes(analysis, game, before), *trigger_notes(analysis, frame)]


def _rotation_notes(rotation: Rotation, game: Game, before: Game) -> Iterator[Note]:
    way = "CW" if rotation.direction > 0 else "CCW"
    conditions = before.conditions
    charge = f"auto-shift has charge {game.shift_charge} of {conditions.das}"
    if rotation.situation == "entering":
        why = "on entry, where there are no kicks"
    elif not conditions.controls.kicks:
        why = "in place, since kicks are off"
    elif rotation.situation == "no-das":
        reason = charge if game.shift_direction else "no direction is held"
        why = f"by the row for no DAS, since {reason}"
    else:
        reason = charge if conditions.controls.kick_needs_charge else "that direction is held"
        why = f"by the row for {rotation.situation.removesuffix('-das')} DAS, since {reason}"
    last = rotation.tests[-1]
    outcome = f"test {len(rotation.tests)} won" if last.verdict == "fits" else "every test failed"
    yield Note(f"Turning {way} {why}: {outcome}.")
    for number, test in enumerate(rotation.tests, 1):
        text = f"{number}.  ({test.dx:+}, {test.dy:+})  {_verdict(test)}".replace("+0", "0")
        yield Note(text, True, tuple(test.cells), tuple(test.obstacles))


def _verdict(test: KickTest) -> str:
    if test.verdict == "block":
        return f"block at {test.obstacles[0]}"
    if test.verdict == "wall":
        return " and ".join(test.edges)
    return test.verdict.replace("-", " ")
