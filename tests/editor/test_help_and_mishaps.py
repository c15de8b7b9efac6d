import json

from PySide6.QtWidgets import QMessageBox

from editor.help import HelpDialog
from editor.mishaps import Mishaps
from games import ROOT
from gui import back_to, dialog, keys


def test_help_has_the_keys_and_the_gimmicks(window):
    keys("F1")
    pages = dialog(window, HelpDialog).pages
    assert "From the Selected Level" in pages.widget(0).toPlainText()
    assert "Sideways scroll" in pages.widget(1).toPlainText()


def test_an_unexpected_exception_keeps_the_work_and_names_the_log(window, home):
    keys("Ctrl+L")
    mishaps = Mishaps(window)
    for _ in range(3):
        mishaps.handle(KeyError, KeyError("surprise"), None)
    assert str(home / "errors.log") in dialog(window, QMessageBox).text()
    assert "KeyError: 'surprise'" in (home / "errors.log").read_text()
    (draft,) = (home / "drafts").glob("*.draft")
    assert json.loads(draft.read_text())["text"] == window.desk.document.source.text


def test_every_workspace_fits_1280_by_720(window):
    window.edit.load_curves()
    window.edit.lists.setCurrentWidget(window.edit.bot)
    window.edit.bot.jobs.show()
    keys("F5", "Esc", "Esc", "Ctrl+2", "Ctrl+3")
    window.open_path(ROOT / "examples/tour.fdreplay")
    window.inspect.panels.review.jobs.show()
    back_to(window)
    smallest = window.minimumSizeHint()
    assert (smallest.width() <= 1280, smallest.height() <= 690) == (True, True)
