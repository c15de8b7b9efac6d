"""Shortcuts under a layout that lacks their letter, digit or sign."""

from functools import cache

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QApplication, QComboBox, QWidget

from player.keys.layout import keyboard_layout
from player.keys.places import key_name, native_place

# A property of a widget that goes by places, and so must get each key as it came.
READS_PLACES = "reads_places"
_Modifier = Qt.KeyboardModifier


class _StandIns(QObject):
    """Presses a key again as the one that it stands for, if no shortcut has taken it.

    It watches only the focus: a filter on the application would run Python for every event.
    """

    def __init__(self, application: QApplication) -> None:
        super().__init__(application)
        self._on_offer: QKeyEvent | None = None
        self._reached_widget = False
        application.focusChanged.connect(self._follow)

    def _follow(self, _: QWidget | None, focus: QWidget | None) -> None:
        if focus is not None:
            focus.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return False
        if event is self._on_offer:
            self._reached_widget = True
            return True
        focus = QApplication.focusWidget()
        if focus is None or watched is not focus:
            return False
        keyboard_layout().notice(event)
        name = _stand_in(event, focus)
        return bool(name) and self._press(focus, name, event)

    def _press(self, focus: QWidget, name: str, real: QKeyEvent) -> bool:
        """Offer the key to the shortcuts, and then to the widget. True if it is dealt with."""
        command = real.modifiers() & (_Modifier.ControlModifier | _Modifier.AltModifier)
        text = "" if command else name.lower()
        press = QKeyEvent(real.type(), ord(name), real.modifiers(), text, real.isAutoRepeat())
        self._on_offer, self._reached_widget = press, False
        QApplication.sendEvent(focus, press)
        # A shortcut may have run a dialog, in which other keys were offered.
        if self._on_offer is not press or not self._reached_widget:
            return True
        searches_as_typed = isinstance(focus, QAbstractItemView | QComboBox) and not command
        if searches_as_typed or focus.property(READS_PLACES):
            return False
        press.accept()
        return focus.event(press) and press.isAccepted()


def _stand_in(event: QKeyEvent, focus: QWidget) -> str:
    """The key to press in place of this one; "" if it is to be left as it is."""
    name = keyboard_layout().stand_in(native_place(event))
    held = event.modifiers()
    control = bool(held & _Modifier.ControlModifier)
    # Windows reports AltGr as Ctrl and Alt.
    third_level = held & _Modifier.GroupSwitchModifier or (control and held & _Modifier.AltModifier)
    shifted_sign = held & _Modifier.ShiftModifier and not name.isalpha()
    typing = focus.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled) and not control
    return "" if third_level or shifted_sign or typing or name == key_name(event) else name


@cache
def keep_shortcuts_working() -> QObject:
    """From now on shortcuts work under every layout. Calling it again changes nothing."""
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    return _StandIns(application)
