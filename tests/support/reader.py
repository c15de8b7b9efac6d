"""Someone who follows a walk-through of the manual to the letter, and knows only the screen."""

import re

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QTabBar,
    QWidget,
)

from games import ROOT
from gui import back_to, click, drag, focused, keys, type_into

# What a page names on the screen, has typed, and has pressed.
MARKED = re.compile(r"\*\*(.+?)\*\*|(?<!`)`([^`\n]+)`|<kbd>(.+?)</kbd>", re.DOTALL)


def plain(text):
    return text.replace("&", "").removesuffix("…").strip()


class Reader:
    """Each action takes the page's next marked words, so neither can change without the other."""

    def __init__(self, page, window, qtbot):
        self.window, self.qtbot = window, qtbot
        text = (ROOT / "docs" / page).read_text(encoding="utf-8").split("\n## ")[0]
        self.steps = re.split(r"^### \d+\. ", text, flags=re.MULTILINE)[1:]
        self.words = []

    def next_step(self, title):
        assert self.words == [], "the last step says more than was done"
        self.text = self.steps.pop(0)
        assert self.text.startswith(title)
        self.words = [" ".join("".join(each).split()) for each in MARKED.findall(self.text)]

    def finish(self):
        assert (self.words, self.steps) == ([], [])

    def shown(self, kind):
        QApplication.processEvents()
        front = QApplication.activeModalWidget() or self.window
        return [each for each in front.findChildren(kind) if each.isVisible() and each.isEnabled()]

    def settle(self):
        QApplication.processEvents()
        if QApplication.activeModalWidget() is None:
            back_to(self.window)

    def press(self, times=1):
        self.settle()
        keys(*[self.words.pop(0).replace("Enter", "Return")] * times)
        self.settle()

    def type(self):
        QTest.keyClicks(focused(), self.words.pop(0))

    def choose_command(self):
        title, name = self.words.pop(0).split(" > ")
        menu = next(each for each in self.window.menus.actions() if plain(each.text()) == title)
        entries = QMenu.menuInAction(menu).actions()
        (command,) = [each for each in entries if plain(each.text()) == name and each.isEnabled()]
        command.trigger()
        self.settle()

    def click_tab(self):
        name = self.words.pop(0)
        ((bar, index),) = [
            (bar, index)
            for bar in self.shown(QTabBar)
            for index in range(bar.count())
            if plain(bar.tabText(index)) == name
        ]
        click(bar, bar.tabRect(index).center())

    def click_button(self):
        name = self.words.pop(0)

        def named():
            buttons = self.shown(QAbstractButton)
            return [each for each in buttons if plain(each.text()).split("  (")[0] == name]

        self.qtbot.waitUntil(lambda: bool(named()), timeout=60_000)
        (button,) = named()
        click(button)
        self.settle()

    def input(self, *kinds):
        name = self.words.pop(0)
        names = name, f"{name} amount", f"{name} kind"
        inputs = [each for each in self.shown(QWidget) if isinstance(each, kinds)]
        (found,) = [each for each in inputs if each.accessibleName() in names]
        return found

    def fill(self, enter=True):
        box = self.input(QLineEdit, QPlainTextEdit)
        type_into(box, self.words.pop(0), enter and isinstance(box, QLineEdit))

    def pick(self, box=None):
        box = box or self.input(QComboBox)
        index = box.findText(self.words.pop(0))
        assert index >= 0
        box.setCurrentIndex(index)
        box.activated.emit(index)

    def read(self):
        words = self.words.pop(0)
        self.qtbot.waitUntil(
            lambda: any(words in each.text() for each in self.shown(QLabel)), timeout=60_000
        )

    def paint(self, *cells, button=Qt.MouseButton.LeftButton):
        canvas = self.window.edit.painter.canvas
        points = [canvas.scene_layout().cell_rect(*cell).center() for cell in cells]
        drag(canvas, *points, button=button)
