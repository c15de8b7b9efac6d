"""The state on the cursor's frame, and why the frame went as it did."""

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from fd.replay.explaining import Note, explain, state_of
from player.appearance import Appearance
from player.inspector.inspection import Inspection
from player.ui.theme import faded
from player.ui.widgets import column

_NOTHING = Note(
    "Nothing to explain on this frame. Rotations, locks, cascades and the end are explained here."
)
_ALIGN = int(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
_PAIRS = 5


class StatePanel(QWidget):
    """A grid of the game's values, in which those that have just changed stand out."""

    def __init__(self, appearance: Appearance) -> None:
        super().__init__()
        self.appearance = appearance
        self.values: dict[str, str] = {}
        self.changed: set[str] = set()
        self._pitch = self.fontMetrics().height() + 4
        self.setFixedHeight((_PAIRS + 1) * self._pitch + 4)
        self.setMinimumWidth(self.fontMetrics().horizontalAdvance("0") * 42)

    def present(self, values: dict[str, str], before: dict[str, str]) -> None:
        """Show a frame's values, marking those that differ from the frame before."""
        self.values = values
        self.changed = {name for name in values if values[name] != before[name]}
        self.setAccessibleDescription(
            "; ".join(f"{name} {value}" for name, value in values.items())
        )
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, metrics = self.appearance.theme, self.fontMetrics()
        name_width, half = metrics.horizontalAdvance("Remainder") + 8, self.width() * 53 // 100
        with QPainter(self) as painter:
            for index, (name, value) in enumerate(self.values.items()):
                side, line = divmod(index, _PAIRS) if index < 2 * _PAIRS else (0, _PAIRS)
                right = half if index < _PAIRS else self.width()
                box = QRect(
                    side * half + 4,
                    4 + line * self._pitch,
                    right - side * half - 8,
                    self._pitch - 1,
                )
                if name in self.changed:
                    painter.fillRect(box.adjusted(-3, 0, 0, 0), faded(theme.warning, 0.22))
                painter.setPen(QColor(theme.dim))
                painter.drawText(box, _ALIGN, name)
                box.setLeft(box.left() + name_width)
                painter.setPen(QColor(theme.text))
                painter.drawText(
                    box, _ALIGN, metrics.elidedText(value, Qt.TextElideMode.ElideRight, box.width())
                )


class FramePanel(QWidget):
    """The Frame tab: the game's state above the notes that explain the frame."""

    # The cells that the selected line is about, and those of them that were in the way.
    pointed = Signal(tuple, tuple)

    def __init__(self, inspection: Inspection, appearance: Appearance) -> None:
        super().__init__()
        self.inspection = inspection
        self.state = StatePanel(appearance)
        self.notes: list[Note] = []
        self.list = QListWidget()
        self.list.setAccessibleName("Explanation")
        self.list.setWordWrap(True)
        self.list.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setStyleSheet("QListView::item { padding: 1px 2px; }")
        self.setLayout(column(self.state, self.list, gap=6, grow=self.list))
        self.list.currentRowChanged.connect(self._point)
        self.list.itemClicked.connect(self._follow_link)
        inspection.moved.connect(self._refresh)

    def _refresh(self) -> None:
        inspection = self.inspection
        before = inspection.playback.at(max(0, inspection.frame - 1))
        self.state.present(state_of(inspection.game), state_of(before))
        notes = explain(inspection.analysis, inspection.frame) or [_NOTHING]
        if notes == self.notes:
            return
        self.list.clear()
        self.notes = notes
        for note in notes:
            indent = "     " if note.is_detail else ""
            item = QListWidgetItem(indent + note.text, self.list)
            if note is _NOTHING:
                item.setFlags(Qt.ItemFlag.NoItemFlags)
        if notes[-1].obstacles and not notes[-1].is_detail:
            self.list.setCurrentRow(len(notes) - 1)

    def _point(self, index: int) -> None:
        note = self.notes[index] if 0 <= index < len(self.notes) else _NOTHING
        self.pointed.emit(note.cells, note.obstacles)

    def _follow_link(self) -> None:
        if (
            self.list.currentRow() >= 0
            and (frame := self.notes[self.list.currentRow()].frame) is not None
        ):
            self.inspection.seek(frame)
