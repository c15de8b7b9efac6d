"""Working menus and dialogs from a pad: directions move, A chooses, and B goes back."""

from collections.abc import Callable, Hashable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QDialog,
    QSlider,
    QWidget,
)

from player.devices.gamepad import Gamepads
from player.play.binding_buttons import BindingButton, KeyButton
from player.play.live_view import LiveView, pad_as_key
from player.settings_store import SettingsStore

_POLL_MS = 30
_FIRST_REPEAT_MS, _REPEAT_MS = 400, 90
_WAYS = {"Up": (0, -1), "Down": (0, 1), "Left": (-1, 0), "Right": (1, 0)}
_KEYS = {
    "Up": Qt.Key.Key_Up,
    "Down": Qt.Key.Key_Down,
    "Left": Qt.Key.Key_Left,
    "Right": Qt.Key.Key_Right,
    "Return": Qt.Key.Key_Return,
    "Esc": Qt.Key.Key_Escape,
}
# A neighbour that is off to the side must be this many times nearer to be taken.
_SIDEWAYS_COST = 4


class PadMenus(QObject):
    """Steers the focus within one `area` of a window, and in its dialogs. A game reads pads itself.

    Elsewhere B calls `go_back`. Make it before the views that it steers, so that it sees each press
    before they have moved the focus.
    """

    def __init__(self, window: QWidget, gamepads: Gamepads, store: SettingsStore) -> None:
        super().__init__(window)
        self.area: QWidget | None = None
        self.go_back: Callable[[], object] = lambda: None
        self._window = window
        self._store = store
        self._held: tuple[Hashable, str] | None = None
        self._repeat = QTimer(self, singleShot=True)
        self._repeat.timeout.connect(self._press_again)
        self.poll = QTimer(self, interval=_POLL_MS)
        self.poll.timeout.connect(gamepads.poll)
        gamepads.pressed.connect(self._press)
        gamepads.released.connect(self._release)

    def _press(self, holder: Hashable, control: str) -> None:
        key, focus = pad_as_key(control, self._store.current.pad), self._focus()
        is_binding = isinstance(focus, BindingButton) and focus.isChecked()
        if not key or focus is None or isinstance(focus, LiveView):
            return
        if is_binding and not (isinstance(focus, KeyButton) and key == "Esc"):
            return
        self._held = (holder, key) if key in _WAYS else None
        self._repeat.start(_FIRST_REPEAT_MS)
        # Later, so that a game or a dialog which this opens does not get the same press.
        QTimer.singleShot(0, focus, partial(self._steer, focus, key))

    def _release(self, holder: Hashable) -> None:
        if self._held and self._held[0] == holder:
            self._held = None

    def _press_again(self) -> None:
        if self._held and (focus := self._focus()) and not isinstance(focus, LiveView):
            self._steer(focus, self._held[1])
            self._repeat.start(_REPEAT_MS)

    def _focus(self) -> QWidget | None:
        top = QApplication.activePopupWidget() or QApplication.activeWindow()
        owner: QObject | None = top
        while owner is not None and owner is not self._window:
            owner = owner.parent()
        return (top.focusWidget() or top) if top and owner else None

    def _steer(self, focus: QWidget, key: str) -> None:
        top = focus.window()
        area = top if isinstance(top, QDialog) else self.area
        if QApplication.activePopupWidget() is not None:
            _send(focus, key)
        elif area is None or not area.isVisible():
            if key == "Esc":
                self.go_back()
        elif key == "Return" and isinstance(focus, QAbstractButton):
            focus.click()
        elif key == "Return" and isinstance(focus, QComboBox):
            focus.showPopup()
        elif key not in _WAYS:
            _send(focus, key)
        elif not _moves_within(focus, key) and (neighbour := _neighbour(focus, area, key)):
            neighbour.setFocus(Qt.FocusReason.TabFocusReason)


def _send(widget: QWidget, key: str) -> None:
    press = QKeyEvent(QEvent.Type.KeyPress, _KEYS[key], Qt.KeyboardModifier.NoModifier)
    QApplication.sendEvent(widget, press)


def _moves_within(widget: QWidget, key: str) -> bool:
    """Give a direction to a list or a slider, and return whether that took it."""
    if isinstance(widget, QSlider) and key in ("Left", "Right"):
        _send(widget, key)
        return True
    if not isinstance(widget, QAbstractItemView):
        return False
    before = widget.currentIndex().row()
    _send(widget, key)
    return widget.currentIndex().row() != before


def _neighbour(widget: QWidget, area: QWidget, key: str) -> QWidget | None:
    """Return the nearest widget in a direction that can take the focus."""

    def box(each: QWidget) -> QRect:
        return QRect(each.mapToGlobal(QPoint()), each.size())

    here, (dx, dy), costs = box(widget), _WAYS[key], {}
    for other in area.findChildren(QWidget):
        takes_focus = other.focusPolicy().value & Qt.FocusPolicy.TabFocus.value
        if not (takes_focus and other.isVisible() and other.isEnabled()) or other.focusProxy():
            continue
        there = box(other)
        gaps = {
            (1, 0): there.left() - here.right(),
            (-1, 0): here.left() - there.right(),
            (0, 1): there.top() - here.bottom(),
            (0, -1): here.top() - there.bottom(),
        }
        if gaps[dx, dy] > 0 and other.window() is widget.window():
            sideways = max(0, gaps[dy, dx], gaps[-dy, -dx])
            # Of those that are as near, the one nearest the top left.
            costs[other] = gaps[dx, dy] + _SIDEWAYS_COST * sideways, there.top(), there.left()
    return min(costs, key=costs.__getitem__, default=None)
