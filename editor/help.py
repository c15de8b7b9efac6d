"""The Help menu's pages. They are made from the running application, so they cannot go stale."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QMenu, QMenuBar, QTabWidget, QTextBrowser, QWidget

from fd import __version__, engine_build
from player.widgets import column, framed
from schemas.model import fields_of
from schemas.reference import course_reference, gimmick_reference
from schemas.settings import Keys

_ABOUT = f"""# Falling Down Studio {__version__}

A course editor, player and replay inspector, here with the {engine_build()} engine.

Falling Down is a freeware game by Ryuu Sakamoto (Kirisame Zensen). This is an independent project,
under the MIT licence. It does not read the original's .fldn courses.
"""
PAGES = ("Keys", "Gimmicks", "Course Keys", "About")


def _shortcuts(menu: QMenu) -> Iterator[tuple[str, str]]:
    for entry in menu.actions():
        if isinstance(inner := entry.menu(), QMenu):
            yield from _shortcuts(inner)
        elif keys := entry.shortcut().toString(QKeySequence.SequenceFormat.NativeText):
            yield entry.iconText(), keys


def _keys_page(menus: QMenuBar, keys: Keys) -> str:
    playing = [(spec.label, getattr(keys, name)) for name, spec in fields_of(Keys).items()]
    sections = {"Playing": [*playing, ("Pause", "Esc"), ("Retry", "R")]}
    for entry in menus.actions():
        if isinstance(menu := entry.menu(), QMenu):
            sections[entry.iconText()] = list(_shortcuts(menu))
    lines = []
    for heading, rows in sections.items():
        if rows:
            lines += [f"## {heading}", "", "| Key | Does |", "|---|---|"]
            lines += [f"| `{key.replace('`', '') or ' '}` | {does} |" for does, key in rows] + [""]
    return "\n".join([*lines, "The Replay menu's keys are listed once a replay has been opened."])


class HelpDialog(QDialog):
    def __init__(self, parent: QWidget, menus: QMenuBar, keys: Keys, page: str) -> None:
        super().__init__(parent)
        self.setWindowTitle("Help")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.pages = QTabWidget()
        texts = (_keys_page(menus, keys), gimmick_reference(), course_reference(), _ABOUT)
        for name, text in zip(PAGES, texts, strict=True):
            browser = QTextBrowser()
            browser.document().setDocumentMargin(14)
            browser.setMarkdown(text)
            self.pages.addTab(browser, name)
        self.pages.setCurrentIndex(PAGES.index(page))
        self.setLayout(column(framed(self.pages), margin=8))
        self.resize(860, 620)
