"""Runs the real `fd-studio`, and reports what its window shows to a file. It sends no input."""

import json
import os
import sys

from PySide6.QtCore import QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication

from editor.app.window import StudioWindow
from editor.main import main


def report(window):
    recorder = window.edit.playtest.session.recorder
    shown = window.inspect.inspection and window.inspect.panels.field.game
    focus = QApplication.focusWidget()
    state = {
        "title": window.windowTitle(),
        "active": window.isActiveWindow(),
        "typing": focus.text() if hasattr(focus, "setPlaceholderText") else None,
        "session": window.edit.playtest.session.state,
        "play": window.play.page.session.state,
        "falling": bool(recorder and recorder.game.piece),
        "charge": recorder and recorder.game.shift_charge,
        "pieces": recorder and recorder.game.pieces,
        "held": window.edit.playtest.session.latch.held,
        "guide": window.edit.playtest.guide.text(),
        "checked": [each.iconText() for each in window.findChildren(QAction) if each.isChecked()],
        "frame": shown and shown.frame,
        "checksum": shown and shown.checksum(),
    }
    with open(REPORT + ".new", "w") as file:
        json.dump(state, file)
    os.replace(REPORT + ".new", REPORT)


def begin_and_report(window, files, begin=StudioWindow.begin):
    begin(window, files)
    QTimer(window, interval=20, timeout=lambda: report(window)).start()


# The bot's worker processes import this file too.
if __name__ == "__main__":
    REPORT = sys.argv.pop(1)
    StudioWindow.begin = begin_and_report
    main()
