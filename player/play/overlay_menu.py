"""The menu beside a paused or finished game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from player.ui.widgets import STRETCH, button, column, framed, label, restyle, row

_MARGIN = 14
_LONGEST_CHOICE = "Back to the levels  (Esc)"


@dataclass(frozen=True)
class MenuChoice:
    """One entry of the menu: its text, its key, and what it does."""

    text: str
    key: str
    chosen: Callable[[], object]
    # A line under it, on what it costs.
    remark: str = ""
    # A second key, which it does not show.
    other_key: str = ""


def _centred(text: str, role: str) -> QWidget:
    line = label(text, role, wrap=True)
    line.setAlignment(Qt.AlignmentFlag.AlignCenter)
    # A word too long to wrap must not widen the menu.
    line.setMinimumWidth(1)
    return line


class OverlayMenu(QFrame):
    """The pause menu, and the result of a finished game.

    Its buttons never take the focus: the field keeps the keys, and passes them on.
    """

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "sheet")
        bold = self.font()
        bold.setBold(True)
        self.setMinimumWidth(QFontMetrics(bold).horizontalAdvance(_LONGEST_CHOICE) + 5 * _MARGIN)
        self.buttons: list[QPushButton] = []
        self._choices: Sequence[MenuChoice] = ()
        self._current = 0
        self._content = QWidget()
        self._holder = column(self._content)
        self.setLayout(self._holder)
        self.hide()

    def present(
        self,
        title: str,
        choices: Sequence[MenuChoice],
        note: str = "",
        figures: Sequence[tuple[str, str]] = (),
        reason: str = "",
        aside: QWidget | None = None,
    ) -> None:
        """Show a title, its reason, a note and figures above the choices, the first one lit.

        `aside` stands to their right.
        """
        self._choices = choices
        self.buttons = [self._button(choice) for choice in choices]
        texts = ((title, "title"), (reason, ""), (note, "heading"))
        lines = [_centred(text, role) for text, role in texts if text]
        entries = [
            column(each, _centred(choice.remark, "dim"), gap=0) if choice.remark else each
            for choice, each in zip(choices, self.buttons, strict=True)
        ]
        facts = [
            row(label(name, "dim"), STRETCH, label(value, "strong")) for name, value in figures
        ]
        parts = [column(*lines), *([column(*facts)] if facts else []), column(*entries, gap=7)]
        main = framed(column(*parts, gap=12), "page")
        main.setMinimumWidth(self.minimumWidth() - 2 * _MARGIN - 2)
        content = framed(row(main, *filter(None, [aside]), margin=_MARGIN, gap=18), "page")
        self._holder.replaceWidget(self._content, content)
        self._content.hide()
        self._content.deleteLater()
        self._content = content
        content.show()
        self._point_at(0)
        self.show()

    def answer(self, key: str) -> None:
        """Act on a key: a choice's own, or Up, Down and Enter."""
        if not self.isVisible():
            return
        if key and (named := [c for c in self._choices if key in (c.key, c.other_key)]):
            named[0].chosen()
        elif key in ("Up", "Down"):
            self._point_at((self._current + (1 if key == "Down" else -1)) % len(self.buttons))
        elif key in ("Return", "Enter"):
            self._choices[self._current].chosen()

    def _point_at(self, index: int) -> None:
        self._current = index
        for number, each in enumerate(self.buttons):
            restyle(each, "role", "primary" if number == index else "")

    def _button(self, choice: MenuChoice) -> QPushButton:
        result = button(choice.text + (f"  ({choice.key})" if choice.key else ""), choice.chosen)
        result.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        return result
