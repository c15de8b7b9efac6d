"""The manual's pages, and a view that reads them."""

import re
from pathlib import Path

from PySide6.QtCore import Qt, QUrl, Signal
from PySide6.QtGui import (
    QColor,
    QImage,
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextLength,
    QTextTable,
)
from PySide6.QtWidgets import QTextBrowser

from player.ui.theme import Theme

# A build has a copy of the pages. The sources have them at their top.
_BUILT = Path(__file__).parents[1] / "manual"
FOLDER = _BUILT if _BUILT.is_dir() else Path(__file__).parents[2] / "docs"
# Each page's file and its short title, in reading order.
TITLES = {
    "first-course": "A First Course",
    "first-mission": "A First Mission",
    "glossary": "Glossary",
    "installing": "Installing",
    "playing": "Playing",
    "editor": "Editor",
    "missions": "Missions",
    "triggers": "Editing Triggers",
    "puzzles": "Puzzles",
    "balance": "Balance",
    "art": "Pictures and Music",
    "packs": "Packs",
    "importing": "Importing Levels",
    "courses": "Built-in Missions",
    "inspector": "Inspector",
    "tool-assisted": "Tool-assisted Runs",
    "library": "Library",
    "review": "Review",
    "bot": "Bot",
    "rules": "Rules",
    "gimmicks": "Gimmicks",
    "trigger-keys": "Trigger Keys",
    "course-keys": "Course Keys",
    "course-files": "Course Files",
    "replays": "Replays",
    "commands": "Commands",
    "api": "Python API",
    "architecture": "Architecture",
    "performance": "Performance",
}
_KEY_COLUMN_PERCENTS = {
    ("Key", "Does"): (22, 78),
    ("Key", "Default", "Allowed", "Meaning"): (18, 16, 30, 36),
}


def page_text(name: str) -> str:
    """Return a page's Markdown, as Qt can show it."""
    text = (FOLDER / f"{name}.md").read_text(encoding="utf-8")
    # The examples are not installed with the application.
    text = re.sub(r"\[([^]]*)\]\(\.\./[^)]*\)", r"\1", text)
    # Qt would show code in a heading as small as the text.
    text = re.sub(r"^#+ .*", lambda heading: heading[0].replace("`", ""), text, flags=re.MULTILINE)
    return re.sub(r"</?kbd>", "`", text)


class PageView(QTextBrowser):
    """Shows one page of Markdown, with its pictures, and asks for the pages that it links to."""

    # With the page's name and the heading's anchor; either may be empty.
    link_chosen = Signal(str, str)

    def __init__(self, theme: Theme) -> None:
        super().__init__(openLinks=False)
        self._theme = theme
        self.setAccessibleName("Page")
        # In some fonts a table comes out a pixel too wide, which the margin takes up.
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.anchorClicked.connect(self._follow)

    def present(self, markdown: str, anchor: str = "") -> None:
        """Show a page, from its top or from the heading that has this anchor."""
        self.setMarkdown(markdown)
        self.document().setDocumentMargin(14)
        for frame in self.document().rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                _style_table(frame, QColor(self._theme.border))
        blocks = [self.document().findBlockByNumber(n) for n in range(self.document().blockCount())]
        for block in blocks:
            _style_block(block)
        wanted = [each for each in blocks if anchor and _anchor_of(each) == anchor]
        top = self.document().documentLayout().blockBoundingRect(wanted[0]).top() if wanted else 0
        self.verticalScrollBar().setValue(int(top))

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        if kind != QTextDocument.ResourceType.ImageResource.value:
            return None
        picture, scale = QImage(FOLDER / QUrl(name).path()), self.devicePixelRatioF()
        width = min(picture.width(), round((self.viewport().width() - 48) * scale))
        picture = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        picture.setDevicePixelRatio(scale)
        return picture

    def _follow(self, link: QUrl) -> None:
        self.link_chosen.emit(link.path().removesuffix(".md"), link.fragment())


def _anchor_of(block: QTextBlock) -> str:
    words = re.sub(r"[^\w -]", "", block.text()) if block.blockFormat().headingLevel() else ""
    return words.lower().replace(" ", "-")


def _style_block(block: QTextBlock) -> None:
    """Qt leaves no room around headings, and lets code run off the page."""
    style = block.blockFormat()
    if style.headingLevel():
        style.setTopMargin(16 * (style.headingLevel() > 1))
        style.setBottomMargin(6)
    elif style.hasProperty(QTextFormat.Property.BlockCodeFence):
        style.setNonBreakableLines(False)
        style.setLeftMargin(16)
    else:
        return
    QTextCursor(block).setBlockFormat(style)


def _style_table(table: QTextTable, rule_colour: QColor) -> None:
    """Markdown gives each table a heavy grid and a width of its own."""
    style = table.format()
    style.setBorderBrush(rule_colour)
    style.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    style.setCellPadding(4)
    style.setTopMargin(6)
    style.setBottomMargin(14)
    cells = [table.cellAt(0, column) for column in range(table.columns())]
    headings = tuple(cell.firstCursorPosition().block().text() for cell in cells)
    shares = _KEY_COLUMN_PERCENTS.get(headings, ())
    style.setColumnWidthConstraints(
        [QTextLength(QTextLength.Type.PercentageLength, share) for share in shares]
    )
    table.setFormat(style)
