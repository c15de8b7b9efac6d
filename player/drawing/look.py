"""The viewer's choices about how blocks look. They never change a game."""

from dataclasses import dataclass

from player.theme import DARK, Theme

_RED, _YELLOW, _CYAN, _BLUE = "#f0495c", "#f5cd3d", "#2fc6de", "#4a6ef5"
_ORANGE, _MAGENTA, _GREEN = "#f7902f", "#cb58e0", "#47c861"
_SEGA = {"I": _RED, "O": _YELLOW, "T": _CYAN, "J": _BLUE, "L": _ORANGE, "S": _MAGENTA, "Z": _GREEN}
_WORLD = _SEGA | {"I": _CYAN, "T": _MAGENTA, "S": _GREEN, "Z": _RED}

GREY = "#7c8499"
# The field is dark in both themes, so that colours and layers look the same to every player.
WELL = "#0b0d14"
INK = "#f2f4fa"
GOLD = "#ffd75e"


@dataclass(frozen=True)
class Look:
    theme: Theme = DARK
    world_block: bool = False

    def colour(self, letter: str) -> str:
        return (_WORLD if self.world_block else _SEGA).get(letter, GREY)
