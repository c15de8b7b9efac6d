"""A game's frames as plain data, for scripts and for `fd-tool trace`."""

from collections.abc import Iterator
from typing import Any

from fd.engine.game import Game
from fd.engine.piece import Piece
from fd.games import Event
from fd.replay.playback import Playback
from schemas.replay import Replay


def trace(replay: Replay, first: int = 0, last: int | None = None) -> Iterator[dict[str, Any]]:
    """Yield a replay's state as one dictionary a frame, from `first` to `last` inclusive."""
    return map(trace_line, Playback(replay).frames(first, last))


def event_names(events: int) -> list[str]:
    """Return the names of some event bits, as a trace spells them."""
    return [str(event.name).lower().replace("_", "-") for event in Event(events)]


def _piece_data(piece: Piece) -> dict[str, Any]:
    cells = [list(cell) for cell in piece.cells]
    return {"kind": piece.kind, "rotation": piece.rotation, "cells": cells}


def trace_line(game: Game) -> dict[str, Any]:
    """Return a game's current frame as plain data."""
    return {
        "frame": game.frame,
        "status": game.status,
        "level": game.level,
        "lines": game.lines,
        "pieces": game.pieces,
        "gauge": game.gauge,
        "hold": game.hold.kind if game.hold else None,
        "board": game.board.text_rows(),
        "piece": _piece_data(game.piece) if game.piece else None,
        "phase": game.phase,
        "queue": "".join(dealt.kind for dealt in game.queue),
        "score": game.score,
        "combo": game.combo,
        "events": event_names(game.events),
        "lives": game.lives,
        "grade": game.grade,
        "counters": game.counters,
    }
