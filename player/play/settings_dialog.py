"""The settings. Each takes effect, and is saved, as it is changed."""

from functools import partial
from typing import get_args

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QFormLayout,
    QGridLayout,
    QPushButton,
    QSlider,
    QWidget,
)

from player.play.keyboard import key_name
from player.play.sound import speaker
from player.preferences import Preferences
from player.widgets import STRETCH, button, column, framed, label, row, tip, without_mnemonic
from schemas.model import fields_of
from schemas.settings import Keys, Pad, PadControl, Settings
from schemas.values import Choice


class KeyButton(QPushButton):
    """Click it, then press the key."""

    def __init__(self, dialog: "SettingsDialog", name: str) -> None:
        super().__init__()
        self._dialog = dialog
        self._name = name
        self.setCheckable(True)
        self.setAutoDefault(False)
        self.setMinimumWidth(self.fontMetrics().horizontalAdvance("Press a key…") + 32)
        self.toggled.connect(self.show_key)

    def show_key(self) -> None:
        key = getattr(self._dialog.preferences.settings.keys, self._name)
        self.setText("Press a key…" if self.isChecked() else without_mnemonic(key) or "none")

    def event(self, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and self.isChecked()):
            return super().event(event)
        if event.type() == QEvent.Type.KeyPress:
            self.setChecked(False)
            if (key := key_name(event)) != "Esc":
                self._dialog.bind("keys", self._name, "" if key == "Backspace" else key)
        event.accept()
        return True

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.setChecked(False)
        super().focusOutEvent(event)


class SettingsDialog(QDialog):
    def __init__(self, parent: QWidget, preferences: Preferences) -> None:
        super().__init__(parent)
        self.preferences = preferences
        self.setWindowTitle("Settings")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.keys = {name: KeyButton(self, name) for name in fields_of(Keys)}
        self.pad = {name: QComboBox() for name in fields_of(Pad)}
        self.choices = {name: QComboBox() for name in ("theme", "touch_buttons")}
        self.flags = {name: QCheckBox() for name in ("world_block", "patterns")}
        self.volume = QSlider(Qt.Orientation.Horizontal)
        self.volume.setMaximum(100)
        self.volume.setSingleStep(5)
        self.volume.setTracking(False)
        restore = button("Restore the usual controls", self._restore_controls)
        restore.setAutoDefault(False)
        done = button("Close", self.accept, "primary")
        panels = row(self._controls(), self._looks(), gap=10)
        self.setLayout(column(panels, row(restore, STRETCH, done), margin=12, gap=10))
        preferences.changed.connect(self._show)
        self._show()

    def bind(self, table: str, name: str, control: str) -> None:
        """One control has one job, so any button that had it is given this one's old control."""
        bindings = getattr(self.preferences.settings, table)
        old = getattr(bindings, name)
        taken = {
            other: old
            for other, bound in bindings
            if bound == control and control not in ("", "none")
        }
        self.preferences.update(**{table: bindings.model_copy(update=taken | {name: control})})

    def _controls(self) -> QWidget:
        grid = QGridLayout()
        grid.setContentsMargins(12, 12, 12, 12)
        for place, heading in enumerate(("Controls", "Key", "Gamepad")):
            grid.addWidget(label(heading, "dim" if place else "strong"), 0, place)
        for line, (name, spec) in enumerate(fields_of(Keys).items(), 1):
            self.pad[name].addItems(get_args(PadControl))
            self.pad[name].textActivated.connect(partial(self.bind, "pad", name))
            for place, widget in enumerate((label(spec.label), self.keys[name], self.pad[name])):
                widget.setAccessibleName(spec.label)
                grid.addWidget(widget, line, place)
        advice = "Backspace clears a key. Esc and the pad's Start pause."
        grid.addWidget(label(advice, "dim"), grid.rowCount(), 0, 1, 3)
        return framed(grid)

    def _looks(self) -> QWidget:
        specs = fields_of(Settings)
        form = QFormLayout(verticalSpacing=10, horizontalSpacing=12)
        for name, box in self.choices.items():
            kind = specs[name].kind
            assert isinstance(kind, Choice)
            box.addItems(kind.options)
            box.textActivated.connect(partial(self._set, name))
        for name, flag in self.flags.items():
            flag.toggled.connect(partial(self._set, name))
        self.volume.valueChanged.connect(self._set_volume)
        for name, widget in (self.choices | self.flags | {"volume": self.volume}).items():
            widget.setToolTip(tip(specs[name].description))
            form.addRow(specs[name].label, widget)
        silent = "" if speaker().available else "No sound device was found."
        heading = label("Look and sound", "strong")
        return framed(column(heading, form, label(silent, "dim"), STRETCH, margin=12, gap=10))

    def _set(self, name: str, value: object) -> None:
        self.preferences.update(**{name: value})

    def _set_volume(self, volume: int) -> None:
        if volume != self.preferences.settings.volume:
            self._set("volume", volume)
            speaker().play("CLEAR", volume)

    def _restore_controls(self) -> None:
        self.preferences.update(keys=Keys(), pad=Pad())

    def _show(self) -> None:
        settings = self.preferences.settings
        for name, key in self.keys.items():
            key.show_key()
            self.pad[name].setCurrentText(getattr(settings.pad, name))
        for name, box in self.choices.items():
            box.setCurrentText(getattr(settings, name))
        for name, flag in self.flags.items():
            flag.setChecked(getattr(settings, name))
        self.volume.setValue(settings.volume)
