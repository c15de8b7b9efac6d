import json
import re
from collections import Counter

from PySide6.QtCore import QPoint, Qt, QUrl
from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import QMessageBox

from editor.app.crash_handler import CrashHandler
from editor.app.help import HelpDialog
from editor.app.manual import TITLES
from games import ROOT
from gui import dialog, keys


def test_help_has_the_keys_and_every_page_of_the_manual_whole(window):
    keys("F1")
    shown = dialog(window, HelpDialog)
    assert "From the Selected Level" in shown.view.toPlainText()
    pages = sorted(ROOT.glob("docs/*.md"))
    assert [page.stem for page in pages] == sorted(TITLES)
    for page in pages:
        (item,) = shown.contents.findItems(TITLES[page.stem], Qt.MatchFlag.MatchExactly)
        shown.contents.setCurrentItem(item)
        # But for pictures, links' targets, tags, fences' languages and lists' numbers.
        markup = r"!\[.*\)|\]\([^)]*\)|</?kbd>|<!--.*-->|```\w+|^ *\d+\. "
        text = re.sub(markup, " ", page.read_text(encoding="utf-8"), flags=re.MULTILINE)
        lost = Counter(re.findall(r"[a-z]", text))
        lost.subtract(re.findall(r"[a-z]", shown.view.toPlainText()))
        assert not +lost, page.name
        too_wide_by = shown.view.document().size().width() - shown.view.viewport().width()
        assert too_wide_by < shown.view.document().documentMargin(), page.name


def test_a_link_leads_to_its_heading_and_a_picture_fits_the_page(window):
    window.show_help("first-mission")
    shown = dialog(window, HelpDialog)
    shown.view.anchorClicked.emit(QUrl("puzzles.md#warnings"))
    top = shown.view.cursorForPosition(QPoint(20, 6)).block().text()
    assert (shown.contents.currentItem().text(), top) == ("Puzzles", "Warnings")
    kind = QTextDocument.ResourceType.ImageResource
    picture = shown.view.document().resource(kind, QUrl("images/puzzle.png"))
    assert 400 < picture.width() < shown.view.width()


def test_an_unexpected_exception_keeps_the_work_and_names_the_log(window, home):
    keys("Ctrl+L")
    crash_handler = CrashHandler(window)
    for _ in range(3):
        crash_handler.handle(KeyError, KeyError("surprise"), None)
    assert str(home / "errors.log") in dialog(window, QMessageBox).text()
    assert "KeyError: 'surprise'" in (home / "errors.log").read_text()
    (draft,) = (home / "drafts").glob("*.draft")
    assert json.loads(draft.read_text())["text"] == window.documents.current.source.text
