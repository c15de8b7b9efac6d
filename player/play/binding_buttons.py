"""The buttons of the settings that listen for a key or a pad's control."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QPushButton

from player.keys.layout import keyboard_layout
from player.keys.places import key_name
from player.keys.shortcuts import READS_PLACES
from player.ui.widgets import without_mnemonic

_WIDEST_TEXT = "Right stick down"


class BindingButton(QPushButton):
    """A button that listens for a binding once clicked. Esc gives up, and Backspace clears it."""

    # The new binding; "" for none.
    chosen = Signal(str)

    def __init__(self, prompt: str) -> None:
        super().__init__()
        self._prompt = prompt
        self._label = ""
        self.setCheckable(True)
        self.setAutoDefault(False)
        self.setProperty(READS_PLACES, True)
        self.setMinimumWidth(self.fontMetrics().horizontalAdvance(_WIDEST_TEXT) + 32)
        self.toggled.connect(self._show)

    def present(self, label: str) -> None:
        """Show what is bound."""
        self._label = without_mnemonic(label) or "none"
        self._show()

    def offer(self, binding: str) -> None:
        """Take this binding, if listening."""
        if self.isChecked():
            self.setChecked(False)
            self.chosen.emit(binding)

    def _show(self) -> None:
        if self.isChecked():
            # On macOS a click does not give a button the focus.
            self.setFocus(Qt.FocusReason.OtherFocusReason)
        self.setText(self._prompt if self.isChecked() else self._label)

    def _take_key(self, event: QKeyEvent) -> None:
        """A key other than Esc and Backspace has been pressed."""

    def event(self, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and self.isChecked()):
            return super().event(event)
        if event.type() == QEvent.Type.KeyPress:
            if key_name(event) == "Esc":
                self.setChecked(False)
            elif key_name(event) == "Backspace":
                self.offer("")
            else:
                self._take_key(event)
        event.accept()
        return True

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.setChecked(False)
        super().focusOutEvent(event)


class KeyButton(BindingButton):
    """A binding button that listens for a key."""

    def __init__(self) -> None:
        super().__init__("Press a key…")

    def _take_key(self, event: QKeyEvent) -> None:
        layout = keyboard_layout()
        layout.notice(event)
        if binding := layout.place(event) or key_name(event):
            self.offer(binding)
