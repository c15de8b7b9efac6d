"""Small builders that keep every view's spacing alike, and users' text plain."""

import html
from collections.abc import Callable, Sequence
from typing import Protocol, runtime_checkable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QHeaderView,
    QLabel,
    QLayout,
    QLineEdit,
    QMenu,
    QPushButton,
    QScrollArea,
    QTabWidget,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from player.keys.shortcuts import keep_shortcuts_working
from player.ui.deleting_keys import leave_deleting_keys_to_text
from player.ui.icons import icon
from player.ui.mac_keys import Shortcut, keys_for

GAP = 6
# Room for the title bar and borders, whose size is not known before a window is shown.
_WINDOW_FRAME = QSize(8, 40)
# Wayland does not say what the desktop's own bars and docks take from a screen.
_WAYLAND_PANELS = QSize(72, 56)
# What the style sheet and Qt put around the text of a line edit, and of a table's heading.
_AROUND_TYPING, _AROUND_HEADING = 18, 8
# In a row or a column: empty space that takes up the slack.
STRETCH = None
Item = QWidget | QLayout | None


@runtime_checkable
class TakesTyping(Protocol):
    """A window with fields whose text is not yet part of its data."""

    def commit_typing(self) -> bool:
        """Take what is still being typed, and return whether it is valid."""


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    """Return a label that never reads its text as markup. The style sheet goes by `role`."""
    result = QLabel()
    result.setTextFormat(Qt.TextFormat.PlainText)
    result.setText(text)
    result.setProperty("role", role)
    result.setWordWrap(wrap)
    return result


class OneLine(QLabel):
    """A label that ends in an ellipsis instead of widening its window."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setText(text)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        text = " ".join(self.text().split())
        shown = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), shown)


def tip(text: str) -> str:
    """Return a tooltip that shows text as it is. Qt would else obey any markup in it."""
    return "<qt>" + html.escape(text[:2000]).replace("\n", "<br>") + "</qt>" if text else ""


def without_mnemonic(text: str) -> str:
    """Escape text for a menu, tab or button, where "&" would underline a letter."""
    return " ".join(text.split()).replace("&", "&&")


def restyle(widget: QWidget, name: str, value: object) -> None:
    """Set a property that the style sheet reads."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def name_tab(tabs: QTabWidget, index: int, text: str) -> None:
    """Set a tab's text if it differs. Qt repaints every page even for the same name."""
    if tabs.tabText(index) != text:
        tabs.setTabText(index, text)


def _filled(layout: QBoxLayout, items: Sequence[Item], margin: int, gap: int, grow: Item) -> None:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(gap)
    for item in items:
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item, int(item is grow))
        else:
            layout.addWidget(item, int(item is grow))


def row(*items: Item, margin: int = 0, gap: int = GAP, grow: Item = None) -> QHBoxLayout:
    """Lay items out from left to right. `grow` takes the spare room."""
    layout = QHBoxLayout()
    _filled(layout, items, margin, gap, grow)
    return layout


def column(*items: Item, margin: int = 0, gap: int = GAP, grow: Item = None) -> QVBoxLayout:
    """Lay items out from top to bottom. `grow` takes the spare room."""
    layout = QVBoxLayout()
    _filled(layout, items, margin, gap, grow)
    return layout


def framed(content: QWidget | QLayout, role: str = "panel") -> QFrame:
    """Return a frame around a widget or a layout, styled by its `role`."""
    frame = QFrame()
    frame.setProperty("role", role)
    frame.setLayout(content if isinstance(content, QLayout) else column(content, margin=4))
    return frame


def fit_to_screen(window: QWidget, width: int, height: int) -> bool:
    """Give a window this size, or as much of it as its screen has. False if that is less."""
    wanted = QSize(width, height)
    room = window.screen().availableSize() - _WINDOW_FRAME
    if QApplication.platformName().startswith("wayland"):
        room -= _WAYLAND_PANELS
    window.resize(wanted.boundedTo(room))
    return window.size() == wanted


def fit_to_text(line: QLineEdit, longest: str) -> None:
    """Make a line edit just wide enough for a text."""
    line.setFixedWidth(line.fontMetrics().horizontalAdvance(longest) + _AROUND_TYPING)


def heading_width(header: QHeaderView, section: int) -> int:
    """Return the least width at which a column's heading is whole."""
    text = header.model().headerData(section, header.orientation(), Qt.ItemDataRole.DisplayRole)
    return header.fontMetrics().size(0, text).width() + _AROUND_HEADING


def scrolling(layout: QLayout) -> QScrollArea:
    """Return an area in which a layout scrolls vertically."""
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(framed(layout, "page"))
    return area


def button(text: str, clicked: Callable[[], object], role: str = "") -> QPushButton:
    """Return a push button that calls `clicked` with no arguments."""
    result = QPushButton(text)
    result.setProperty("role", role)
    result.clicked.connect(lambda: clicked())
    return result


def commit_typing(widget: QWidget) -> bool:
    """Have a widget's window take what is still being typed, and return whether that is valid."""
    window = widget.window()
    return not isinstance(window, TakesTyping) or window.commit_typing()


def add_groups(menu: QMenu, *groups: Sequence[QAction]) -> QMenu:
    """Add commands to a menu with a line between the groups, and return the menu."""
    for group in groups:
        menu.addSeparator()
        menu.addActions(group)
    return menu


def action(
    owner: QWidget,
    text: str,
    triggered: Callable[[], object],
    *shortcuts: Shortcut,
    picture: str = "",
    local: bool = False,
    always: bool = False,
) -> QAction:
    """Return a command. Its keys work while `owner` is shown or, if `local`, has the focus.

    What is being typed is committed before it runs. If that is not valid it runs only if `always`.
    """
    keep_shortcuts_working()
    leave_deleting_keys_to_text()
    result = QAction(text, owner)
    result.setShortcuts(keys_for(shortcuts))
    if local:
        result.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
    if picture:
        result.setIcon(icon(picture))
    keys = result.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    result.setToolTip(result.iconText() + (f" ({keys})" if keys else ""))
    result.triggered.connect(lambda: triggered() if commit_typing(owner) or always else None)
    owner.addAction(result)
    return result


def tool(does: QAction, *, text: bool = False) -> QToolButton:
    """Return a tool button for an action: its icon and, if asked, its text."""
    result = QToolButton()
    result.setDefaultAction(does)
    result.setIconSize(QSize(18, 18))
    result.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if text:
        result.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    return result


def hint(title: str, advice: str, *buttons: QWidget) -> QFrame:
    """Return the placeholder that a panel shows when it has nothing else."""
    lines = [label(title, "title"), label(advice, "dim", wrap=True)]
    for line in lines:
        line.setAlignment(Qt.AlignmentFlag.AlignCenter)
    choices = row(STRETCH, *buttons, STRETCH)
    return framed(column(STRETCH, *lines, choices, STRETCH, margin=16, gap=12))
