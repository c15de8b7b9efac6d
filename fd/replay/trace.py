"""A game's frames as plain data, for scripts and for `fd-tool trace`."""

from collections.abc import Iterator
from typing import Any

from fd.engine.game import Game
from fd.games import Event
from fd.replay.playback import Playback
from schemas.replay import Replay


def trace(replay: Replay, first: int = 0, last: int | None = None) -> Iterator[dict[str, Any]]:
    """One dictionary a frame, from `first` to `last` inclusive."""
    return map(trace_line, Playback(replay).frames(first, last))


def event_names(events: int) -> list[str]:
    return [str(event.name).lower().replace("_", "-") for event in Event(events)]


def trace_line(game: Game) -> dict[str, Any]:
    piece = game.piece
    return {
        "frame": game.frame,
        "status": game.status,
        "level": game.level,
        "lines": game.lines,
        "pieces": game.pieces,
        "gauge": game.gauge,
        "hold": game.hold and game.hold.kind,
        "board": game.board.text_rows(),
        "piece": piece
        and {
            "kind": piece.kind,
            "rotation": piece.rotation,
            "cells": [list(cell) for cell in piece.cells],
        },
        "phase": game.phase,
        "queue": "".join(dealt.kind for dealt in game.queue),
        "score": game.score,
        "combo": game.combo,
        "events": event_names(game.events),
    }
