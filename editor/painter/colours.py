"""The painter's colours: the seven pieces, the special blocks, and the course's own pieces."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction, QActionGroup, QIcon, QPixmap
from PySide6.QtWidgets import QGridLayout, QWidget

from fd.engine.cells import cell_from_symbol
from player.drawing.skin import Skin
from player.drawing.tiles import tiles_for
from player.ui.widgets import STRETCH, action, row, tool
from schemas.fields.diagrams import PIECE_LETTERS

_SPECIAL = {"X": "Grey", "*": "Cascade block", "%": "Hard block", "@": "Gem"}
_USUAL = [*PIECE_LETTERS, *_SPECIAL]
_SWATCH_PIXELS = 36


class ColourBar(QWidget):
    """A swatch for each colour. The usual ones have keys, which work anywhere in `owner`."""

    chosen = Signal(str)

    def __init__(self, owner: QWidget) -> None:
        super().__init__()
        self.choices: dict[str, QAction] = {}
        self._owner = owner
        self._group = QActionGroup(self)
        self._grid = QGridLayout()
        self._grid.setSpacing(0)
        self.setLayout(row(STRETCH, self._grid, STRETCH))

    def present(self, skin: Skin, own_letters: str, current: str) -> None:
        """Rebuild the swatches for a skin and a course's own pieces, with one of them chosen."""
        self._clear()
        for index, symbol in enumerate([*_USUAL, *own_letters]):
            keys = [symbol] if symbol in _USUAL else []
            choose = partial(self.chosen.emit, symbol)
            choice = action(self._owner, _SPECIAL.get(symbol, symbol), choose, *keys, local=True)
            tile = tiles_for(skin, _SWATCH_PIXELS).of(cell_from_symbol(symbol, 0))
            choice.setIcon(QIcon(QPixmap.fromImage(tile)))
            choice.setCheckable(True)
            self.choices[symbol] = self._group.addAction(choice)
            swatch = tool(choice)
            swatch.setStyleSheet("padding: 1px 0")
            # The swatches close up on a small screen, where they would else widen the window.
            swatch.setMinimumWidth(swatch.iconSize().width() + 2)
            self._grid.addWidget(swatch, *divmod(index, len(_USUAL)))
        self.choices.get(current, self.choices["X"]).trigger()

    def _clear(self) -> None:
        for old in self.choices.values():
            self._group.removeAction(old)
            self._owner.removeAction(old)
            old.deleteLater()
        self.choices = {}
        while (item := self._grid.takeAt(0)) and (swatch := item.widget()):
            swatch.hide()
            swatch.deleteLater()
