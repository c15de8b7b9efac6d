"""Messages that need no answer: notices stay until dismissed, and a toast goes by itself."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QFrame, QWidget

from player.ui.widgets import OneLine, action, label, row, tool

_MOST_KEPT = 3
_TOAST_MS = 4000


class Notices(QFrame):
    """A bar with the latest messages, which stays until it is dismissed."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "notice")
        self.messages: list[str] = []
        self._places: dict[str, QWidget | None] = {}
        self._text = label(wrap=True)
        self._text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        dismiss = tool(action(self, "Dismiss", self.dismiss, picture="close", always=True))
        layout = row(self._text, dismiss, grow=self._text)
        layout.setContentsMargins(12, 3, 4, 3)
        self.setLayout(layout)
        self.hide()

    def add(self, message: str, place: QWidget | None = None) -> None:
        """Show a message below the others, unless it is there already.

        One about a `place`, such as a workspace, shows only while that does.
        """
        if message not in self.messages:
            self.messages = [*self.messages, message][-_MOST_KEPT:]
        self._places = {each: self._places.get(each) for each in self.messages} | {message: place}
        if place is not None:
            place.installEventFilter(self)
        self._refresh()

    def dismiss(self) -> None:
        """Forget every message in view, and hide the bar."""
        self.messages = [each for each in self.messages if not self._is_in_view(each)]
        self.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.ShowToParent, QEvent.Type.HideToParent):
            self._refresh()
        return False

    def _is_in_view(self, message: str) -> bool:
        place = self._places[message]
        return place is None or not place.isHidden()

    def _refresh(self) -> None:
        shown = list(filter(self._is_in_view, self.messages))
        self._text.setText("\n".join(shown))
        self.setVisible(bool(shown))


class Toast(QFrame):
    """A brief message.

    It floats over the window's foot, so that nothing moves under the pointer.
    """

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setProperty("role", "toast")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.message = OneLine()
        self.setLayout(row(self.message, margin=10))
        self.expiry = QTimer(self, singleShot=True, interval=_TOAST_MS)
        self.expiry.timeout.connect(self.hide)
        self.hide()

    def say(self, message: str) -> None:
        """Show a message for a moment, in place of the one before."""
        self.message.setText(message)
        room = self.window().size()
        self.resize(self.sizeHint().boundedTo(room))
        self.move((room.width() - self.width()) // 2, room.height() - self.height() - 24)
        self.show()
        self.raise_()
        self.expiry.start()
