import json

from PySide6.QtWidgets import QMessageBox

from editor.app.crash_handler import CrashHandler
from editor.app.help import HelpDialog
from gui import dialog, keys


def test_help_has_the_keys_and_the_gimmicks(window):
    keys("F1")
    pages = dialog(window, HelpDialog).pages
    assert "From the Selected Level" in pages.widget(0).toPlainText()
    assert "Sideways scroll" in pages.widget(1).toPlainText()


def test_an_unexpected_exception_keeps_the_work_and_names_the_log(window, home):
    keys("Ctrl+L")
    crash_handler = CrashHandler(window)
    for _ in range(3):
        crash_handler.handle(KeyError, KeyError("surprise"), None)
    assert str(home / "errors.log") in dialog(window, QMessageBox).text()
    assert "KeyError: 'surprise'" in (home / "errors.log").read_text()
    (draft,) = (home / "drafts").glob("*.draft")
    assert json.loads(draft.read_text())["text"] == window.documents.current.source.text
