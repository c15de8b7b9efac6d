"""How blocks look: the viewer's choices, and a course's own colours. They never change a game."""

from dataclasses import dataclass, replace

from PySide6.QtGui import QColor

from player.ui.theme import DARK, Theme
from schemas.course import Course
from schemas.own_piece import OWN_LETTERS

_RED, _YELLOW, _CYAN, _BLUE = "#f0495c", "#f5cd3d", "#2fc6de", "#4a6ef5"
_ORANGE, _MAGENTA, _GREEN = "#f7902f", "#cb58e0", "#47c861"
_SEGA = {"I": _RED, "O": _YELLOW, "T": _CYAN, "J": _BLUE, "L": _ORANGE, "S": _MAGENTA, "Z": _GREEN}
_WORLD = _SEGA | {"I": _CYAN, "T": _MAGENTA, "S": _GREEN, "Z": _RED}
# Paler than the seven, and a golden angle apart.
_OWN = {
    letter: QColor.fromHsv((20 + 137 * index) % 360, 105, 228).name()
    for index, letter in enumerate(OWN_LETTERS)
}

GREY = "#7c8499"
COLOURLESS = "#b9c1d4"
# The field is dark in both themes, so that colours and layers look the same to every player.
WELL = "#0b0d14"
INK = "#f2f4fa"
GOLD = "#ffd75e"
ALERT = "#ff5d6c"
TARGET = "#2fd6a6"
JEWEL = "#ff4fa3"
# How opaque a panel is over a background: enough for dim words over black or white.
VEIL = 0.9


@dataclass(frozen=True)
class Skin:
    """The colours and patterns in which blocks are drawn."""

    theme: Theme = DARK
    world_block: bool = False
    patterns: bool = False
    backgrounds: bool = True
    colourless: bool = False
    own_colours: tuple[tuple[str, str], ...] = ()

    def for_course(self, course: Course, colourless: bool = False) -> "Skin":
        """Return this skin with the colours of a course's own pieces."""
        own = tuple((piece.letter, piece.colour) for piece in course.pieces if piece.colour)
        return replace(self, own_colours=own, colourless=colourless)

    def colour(self, letter: str) -> str:
        """Return the colour of a piece's blocks; grey for any other letter."""
        if self.colourless:
            return COLOURLESS
        known = _OWN | dict(self.own_colours) | (_WORLD if self.world_block else _SEGA)
        return known.get(letter, GREY)
