"""The Help menu's pages. They are made from the running application, so they cannot go stale."""

from collections.abc import Iterable, Iterator

from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QAction,
    QColor,
    QKeySequence,
    QTextDocument,
    QTextFrameFormat,
    QTextLength,
    QTextTable,
)
from PySide6.QtWidgets import QDialog, QMenu, QTabWidget, QTextBrowser, QWidget

from editor.app.menus import MenuBar
from fd import __version__, engine_build
from player.keys.layout import keyboard_layout
from player.ui.theme import Theme
from player.ui.widgets import column, fit_to_screen, framed
from schemas.fields.model import fields_of
from schemas.generate.reference import course_reference, gimmick_reference, trigger_reference
from schemas.settings import Keys

_ABOUT = f"""# Falling Down Studio {__version__}

A course editor, player and replay inspector, here with the {engine_build()} engine.

Falling Down is a freeware game by Ryuu Sakamoto (Kirisame Zensen). This is an independent project,
under the MIT licence. It does not read the original's .fldn courses.
"""
PAGES = ("Keys", "Gimmicks", "Triggers", "Course Keys", "About")
_COLUMN_PERCENTS = {2: (22, 78), 4: (18, 16, 30, 36)}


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
    lines = []
    for heading, rows in sections.items():
        if rows:
            lines += [f"## {heading}", "", "| Key | Does |", "|---|---|"]
            lines += [f"| `{key.replace('`', '') or ' '}` | {does} |" for does, key in rows] + [""]
    return "\n".join(lines)


def _style_tables(document: QTextDocument, rule_colour: QColor) -> None:
    """Markdown gives each table a heavy grid and a width of its own."""
    for table in document.rootFrame().childFrames():
        if isinstance(table, QTextTable):
            style = table.format()
            style.setBorderBrush(rule_colour)
            style.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
            style.setCellPadding(4)
            style.setTopMargin(6)
            style.setBottomMargin(14)
            shares = _COLUMN_PERCENTS[table.columns()]
            style.setColumnWidthConstraints(
                [QTextLength(QTextLength.Type.PercentageLength, share) for share in shares]
            )
            table.setFormat(style)


class HelpDialog(QDialog):
    """The help, with a tab for each page."""

    def __init__(
        self, parent: QWidget, menus: MenuBar, keys: Keys, theme: Theme, page: str
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Help")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.pages = QTabWidget()
        texts = (
            _keys_page(menus, keys),
            gimmick_reference(),
            trigger_reference(),
            course_reference(),
            _ABOUT,
        )
        for name, text in zip(PAGES, texts, strict=True):
            browser = QTextBrowser()
            browser.document().setDocumentMargin(14)
            browser.setMarkdown(text)
            _style_tables(browser.document(), QColor(theme.border))
            self.pages.addTab(browser, name)
        self.pages.setCurrentIndex(PAGES.index(page))
        self.setLayout(column(framed(self.pages), margin=8))
        fit_to_screen(self, 860, 620)
