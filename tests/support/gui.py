"""Using the window as a person would."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox


def keys(*names):
    """Tap keys, such as "Ctrl+Z", on whatever has the focus."""
    for name in names:
        combination = QKeySequence(name)[0]
        QTest.keyClick(focused(), combination.key(), combination.keyboardModifiers())


def focused():
    return QApplication.focusWidget() or QApplication.activeWindow()


def type_into(widget, text, enter=True):
    widget.setFocus()
    keys("Ctrl+A", "Backspace")
    QTest.keyClicks(focused(), text)
    if enter:
        keys("Return")


def click(widget, point=None, modifiers=Qt.KeyboardModifier.NoModifier):
    QTest.mouseClick(widget, Qt.MouseButton.LeftButton, modifiers, point or widget.rect().center())


def click_cell(table, row, column, modifiers=Qt.KeyboardModifier.NoModifier):
    index = table.model().index(row, column)
    table.scrollTo(index)
    table.setFocus()
    click(table.viewport(), table.visualRect(index).center(), modifiers)


def field(window, *names, form="Level"):
    part = window.edit.properties.form(form)
    for name in names:
        part = part.parts[name]
    return part


def take_message(window):
    (box,) = [box for box in window.findChildren(QMessageBox) if box.isVisible()]
    text = box.text()
    box.close()
    back_to(window)
    return text


def run_frames(session, count):
    """By hand, so that a test does not depend on the clock."""
    session.clock.stop()
    for _ in range(count):
        session.tick()
        session.clock.stop()


def drag(widget, *points, button=Qt.MouseButton.LeftButton):
    QTest.mousePress(widget, button, Qt.KeyboardModifier.NoModifier, points[0])
    for point in points[1:]:
        # pyqtgraph drops moves that come too close together.
        QTest.qWait(12)
        QTest.mouseMove(widget, point)
    QTest.mouseRelease(widget, button, Qt.KeyboardModifier.NoModifier, points[-1])


def dialog(window, kind):
    QApplication.processEvents()
    (found,) = [each for each in window.findChildren(kind) if each.isVisible()]
    return found


def back_to(window):
    """With no window manager, nothing hands the focus back when a dialog closes."""
    window.activateWindow()
    QApplication.processEvents()
