"""A strip for messages that should be seen but need no answer."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from player.widgets import action, label, row, tool

_MOST_KEPT = 3


class Notices(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "notice")
        self.messages: list[str] = []
        self._text = label(wrap=True)
        self._text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        dismiss = tool(action(self, "Dismiss", self.dismiss, picture="close"))
        layout = row(self._text, dismiss, grow=self._text)
        layout.setContentsMargins(12, 3, 4, 3)
        self.setLayout(layout)
        self.hide()

    def add(self, message: str) -> None:
        if message not in self.messages:
            self.messages = [*self.messages, message][-_MOST_KEPT:]
        self._text.setText("\n".join(self.messages))
        self.show()

    def dismiss(self) -> None:
        self.messages = []
        self.hide()
