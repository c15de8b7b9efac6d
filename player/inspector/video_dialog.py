"""Choosing what goes into a video of the open replay."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QFormLayout, QSpinBox, QWidget

from fd.formatting.notation import clock_time
from player.export.video_options import USUAL_HEIGHT, VideoOptions
from player.ui.widgets import STRETCH, button, column, label, row
from schemas.limits import FRAMES_A_SECOND

_LINGER_SECONDS = 2


class VideoDialog(QDialog):
    """Asks for the frames, the format, the size, the sound and the input display."""

    def __init__(self, parent: QWidget, first: int, last: int, end: int) -> None:
        """It offers the frames from `first` to `last`, of a replay that has them up to `end`."""
        super().__init__(parent)
        self.setWindowTitle("Save as Video")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.first, self.last = (QSpinBox(maximum=end, value=frame) for frame in (first, last))
        self.length = label(role="dim")
        self.format, self.resolution = QComboBox(), QComboBox()
        self.format.addItem("MP4", ".mp4")
        self.format.addItem("WebM", ".webm")
        for height in (480, USUAL_HEIGHT, 1080, 1440):
            self.resolution.addItem(f"{height}p, 60 frames a second", height)
        self.resolution.setCurrentIndex(self.resolution.findData(USUAL_HEIGHT))
        self.sound = QCheckBox("Sound")
        self.sound.setChecked(True)
        self.music = QCheckBox("Music")
        self.music.setChecked(True)
        self.sound.toggled.connect(self.music.setEnabled)
        self.input_display = QCheckBox("Show the buttons")
        self.linger = QCheckBox(f"Hold the last picture for {_LINGER_SECONDS} s")
        self.linger.setChecked(last == end)
        self.save = button("Save…", self.accept, "primary")
        form = QFormLayout()
        for name, widget in (
            ("From frame", self.first),
            ("To frame", self.last),
            ("Length", self.length),
            ("Format", self.format),
            ("Size", self.resolution),
        ):
            widget.setAccessibleName(name)
            form.addRow(name, widget)
        for box in (self.sound, self.music, self.input_display, self.linger):
            box.setAccessibleName(box.text())
            form.addRow("", box)
        buttons = row(STRETCH, button("Cancel", self.reject), self.save)
        self.setLayout(column(form, buttons, margin=14, gap=12))
        self.save.setDefault(True)
        for signal in (self.first.valueChanged, self.last.valueChanged, self.linger.toggled):
            signal.connect(self._show_length)
        self._show_length()

    @property
    def options(self) -> VideoOptions:
        return VideoOptions(
            self.first.value(),
            self.last.value(),
            self.input_display.isChecked(),
            self.sound.isChecked(),
            _LINGER_SECONDS * FRAMES_A_SECOND if self.linger.isChecked() else 0,
            self.music.isChecked(),
        )

    def _show_length(self) -> None:
        options = self.options
        frames = options.last - options.first + 1
        self.save.setEnabled(frames > 0)
        self.length.setText(
            clock_time(frames + options.linger) if frames > 0 else "It ends before it begins"
        )
