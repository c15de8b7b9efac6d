"""The lines of which an explanation is made."""

from dataclasses import dataclass
from typing import Literal

from fd.engine.shapes import Cell

Tone = Literal["plain", "heading", "fired", "idle", "loss"]


@dataclass(frozen=True)
class Note:
    """One line of an explanation. It may point at cells of the field, or at another frame."""

    text: str
    is_detail: bool = False
    cells: tuple[Cell, ...] = ()
    obstacles: tuple[Cell, ...] = ()
    frame: int | None = None
    tone: Tone = "plain"
