"""The settings. Each takes effect, and is saved, as it is changed."""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QFormLayout,
    QGridLayout,
    QLineEdit,
    QSlider,
    QWidget,
)

from player.devices.gamepad import Gamepads
from player.devices.music import Jukebox
from player.devices.sound import speaker
from player.keys.layout import keyboard_layout
from player.keys.places import PLACES
from player.play.binding_buttons import BindingButton, KeyButton
from player.settings_store import SettingsStore
from player.ui.widgets import STRETCH, button, column, framed, label, row, tip
from schemas import limits
from schemas.fields.model import fields_of
from schemas.fields.values import Choice
from schemas.problems import printable
from schemas.settings import Keys, Pad, Settings

_PAD_POLL_MS = 30
_SAMPLE_MS = 4000


def _fixed_key(name: str) -> QWidget:
    shown = label(name, "dim")
    shown.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return shown


def _volume_slider() -> QSlider:
    slider = QSlider(Qt.Orientation.Horizontal)
    slider.setMaximum(100)
    slider.setSingleStep(5)
    slider.setTracking(False)
    return slider


class SettingsDialog(QDialog):
    """The dialog for the controls, the appearance and the sound."""

    def __init__(self, parent: QWidget, store: SettingsStore, gamepads: Gamepads) -> None:
        super().__init__(parent)
        self.store = store
        self.setWindowTitle("Settings")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.keys = {name: KeyButton() for name in fields_of(Keys)}
        self.pad = {name: BindingButton("Press or push…") for name in fields_of(Pad)}
        self.player = QLineEdit(store.current.player, maxLength=limits.NAME)
        self.choices = {name: QComboBox() for name in ("theme", "touch_buttons")}
        self.flags = {
            name: QCheckBox()
            for name in (
                "world_block",
                "patterns",
                "backgrounds",
                "wait_to_read",
                "rate_in_background",
            )
        }
        self.four_way = QCheckBox(fields_of(Settings)["four_way"].label)
        self.volume, self.music_volume = _volume_slider(), _volume_slider()
        self.sample = Jukebox(self)
        self._sample_ends = QTimer(self, singleShot=True, interval=_SAMPLE_MS)
        for signal in (self._sample_ends.timeout, self.finished):
            signal.connect(lambda: self.sample.want(None, 0))
        restore = button("Restore the usual controls", self._restore_controls)
        restore.setAutoDefault(False)
        done = button("Close", self.accept, "primary")
        panels = row(self._controls(), self._looks(), gap=10)
        self.setLayout(column(panels, row(restore, STRETCH, done), margin=12, gap=10))
        pad_poll = QTimer(self, interval=_PAD_POLL_MS)
        pad_poll.timeout.connect(gamepads.poll)
        pad_poll.start()
        gamepads.pressed.connect(self._pad_pressed)
        store.changed.connect(self._show)
        keyboard_layout().refresh()
        keyboard_layout().changed.connect(self._show)
        self._show()

    def bind(self, table: str, name: str, control: str) -> None:
        """Bind a key or a pad's control to a button. `table` is "keys" or "pad".

        One control has one job, so any button that had it is given this one's old control.
        """
        # A key may also be bound by one of its names.
        same = [control, *keyboard_layout().names(control)] if control in PLACES else [control]

        def rebind(settings: Settings) -> Settings:
            bindings = getattr(settings, table)
            changes = {}
            if control not in ("", "none"):
                old = getattr(bindings, name)
                changes = {other: old for other, bound in bindings if bound in same}
            changes[name] = control
            return settings.model_copy(update={table: bindings.model_copy(update=changes)})

        self.store.apply(rebind)

    def _bind_pad(self, name: str, control: str) -> None:
        self.bind("pad", name, control or "none")

    def _pad_pressed(self, _: object, control: str) -> None:
        for listener in self.pad.values():
            listener.offer(control)

    def _controls(self) -> QWidget:
        grid = QGridLayout()
        grid.setContentsMargins(12, 12, 12, 12)
        for place, heading in enumerate(("Controls", "Key", "Gamepad")):
            side = Qt.AlignmentFlag.AlignHCenter if place else Qt.AlignmentFlag.AlignLeft
            grid.addWidget(label(heading, "dim" if place else "strong"), 0, place, side)
        specs = fields_of(Pad) | fields_of(Keys)
        for name, key in self.keys.items():
            key.chosen.connect(partial(self.bind, "keys", name))
        for line, (name, spec) in enumerate(specs.items(), 1):
            self.pad[name].chosen.connect(partial(self._bind_pad, name))
            key_cell = self.keys.get(name) or _fixed_key("Esc")
            for place, widget in enumerate((label(spec.label), key_cell, self.pad[name])):
                widget.setAccessibleName(spec.label)
                grid.addWidget(widget, line, place)
        self.four_way.setToolTip(tip(fields_of(Settings)["four_way"].description))
        self.four_way.toggled.connect(partial(self._set, "four_way"))
        grid.addWidget(self.four_way, grid.rowCount(), 0, 1, 3)
        advice = "Click a binding, then press its new key or control.\nBackspace clears it."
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
        self.player.editingFinished.connect(self._set_player)
        self.finished.connect(self._set_player)
        self.music_volume.valueChanged.connect(self._set_music_volume)
        sliders = {"volume": self.volume, "music_volume": self.music_volume}
        widgets = {"player": self.player, **self.choices, **self.flags, **sliders}
        for name, widget in widgets.items():
            widget.setToolTip(tip(specs[name].description))
            form.addRow(specs[name].label, widget)
        silent = "" if speaker().available else "No sound device was found."
        heading = label("Name, look and sound", "strong")
        return framed(column(heading, form, label(silent, "dim"), STRETCH, margin=12, gap=10))

    def _set(self, name: str, value: object) -> None:
        self.store.update(**{name: value})

    def _set_player(self) -> None:
        name = printable(" ".join(self.player.text().split()))
        if name != self.store.current.player:
            self._set("player", name)

    def _set_volume(self, volume: int) -> None:
        if volume != self.store.current.volume:
            self._set("volume", volume)
            speaker().play("CLEAR", volume)

    def _set_music_volume(self, volume: int) -> None:
        if volume != self.store.current.music_volume:
            self._set("music_volume", volume)
            self.sample.want("stroll", volume)
            self._sample_ends.start()

    def _restore_controls(self) -> None:
        self.store.update(keys=Keys(), pad=Pad(), four_way=True)

    def _show(self) -> None:
        settings = self.store.current
        for name, key in self.keys.items():
            key.present(keyboard_layout().label(getattr(settings.keys, name)))
        for name, control in settings.pad:
            self.pad[name].present(
                "" if control == "none" else control.replace("-", " ").capitalize()
            )
        self.four_way.setChecked(settings.four_way)
        for name, box in self.choices.items():
            box.setCurrentText(getattr(settings, name))
        for name, flag in self.flags.items():
            flag.setChecked(getattr(settings, name))
        self.volume.setValue(settings.volume)
        self.music_volume.setValue(settings.music_volume)
