"""The help window: the manual, and a page of keys that is made from the running application."""

from collections.abc import Iterable, Iterator

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDialog, QListWidget, QMenu, QWidget

from editor.app.manual import TITLES, PageView, page_text
from editor.app.menus import MenuBar
from fd import __version__, engine_build
from player.keys.layout import keyboard_layout
from player.ui.theme import Theme
from player.ui.widgets import fit_to_screen, framed, row
from schemas.fields.model import fields_of
from schemas.settings import Keys

_ABOUT = f"""# Falling Down Studio {__version__}

A course editor, player and replay inspector, here with the {engine_build()} engine.

Falling Down is a freeware game by Ryuu Sakamoto (Kirisame Zensen). This is an independent project,
under the MIT licence. It does not read the original's .fldn courses.
"""
_TITLES = {"keys": "Keys", **TITLES, "about": "About"}
# What the Help menu offers.
PAGES = {
    "A First &Course": "first-course",
    "&Manual": "editor",
    "&Glossary": "glossary",
    "&Keys": "keys",
    "&About": "about",
}


def _shortcuts(entries: Iterable[QAction]) -> Iterator[tuple[str, str]]:
    for entry in entries:
        if isinstance(inner := entry.menu(), QMenu):
            yield from _shortcuts(inner.actions())
        elif keys := entry.shortcut().toString(QKeySequence.SequenceFormat.NativeText):
            yield entry.text().replace("&", "").removesuffix("…"), keys


def _keys_page(menus: MenuBar, keys: Keys) -> str:
    layout = keyboard_layout()
    layout.refresh()
    playing = [(fields_of(Keys)[name].label, layout.label(key)) for name, key in keys]
    fixed = [
        ("Pause, resume, or go back a step", "Esc"),
        ("Leave a paused game", "Q"),
        ("Retry", "R"),
    ]
    sections = {"Playing": [*playing, *fixed]}
    for heading, commands in menus.commands_by_heading().items():
        sections[heading] = list(_shortcuts(commands))
    lines = ["# Keys", ""]
    for heading, rows in sections.items():
        if rows:
            lines += [f"## {heading}", "", "| Key | Does |", "|---|---|"]
            lines += [f"| `{key.replace('`', '') or ' '}` | {does} |" for does, key in rows] + [""]
    return "\n".join(lines)


class HelpDialog(QDialog):
    """The help: a list of pages, beside the one that is chosen."""

    def __init__(
        self, parent: QWidget, menus: MenuBar, keys: Keys, theme: Theme, page: str
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Help")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._made = {"keys": _keys_page(menus, keys), "about": _ABOUT}
        self.contents = QListWidget()
        self.contents.setAccessibleName("Pages")
        self.contents.addItems(list(_TITLES.values()))
        self.contents.ensurePolished()
        self.contents.setFixedWidth(self.contents.sizeHintForColumn(0) + 24)
        self.view = PageView(theme)
        sheet = framed(self.view)
        self.setLayout(row(framed(self.contents), sheet, margin=8, grow=sheet))
        fit_to_screen(self, 960, 620)
        self.contents.currentRowChanged.connect(self._show_chosen)
        self.view.link_chosen.connect(self.go_to)
        # The pictures are fitted to the view, so it must have its size first.
        self.show()
        self.go_to(page)

    def go_to(self, page: str, anchor: str = "") -> None:
        """Show a page by its name, or with none the same page, at a heading."""
        with QSignalBlocker(self.contents):
            if page:
                self.contents.setCurrentRow(list(_TITLES).index(page))
        self._show_chosen(self.contents.currentRow(), anchor)

    def _show_chosen(self, index: int, anchor: str = "") -> None:
        page = list(_TITLES)[index]
        self.view.present(self._made.get(page) or page_text(page), anchor)
