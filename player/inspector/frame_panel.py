"""The state on the cursor's frame, and why the frame went as it did."""

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from fd.engine.game import Game
from fd.replay.explaining import explain, state_of
from fd.replay.mission_state import mission_state
from fd.replay.notes import Note, Tone
from player.appearance import Appearance
from player.inspector.inspection import Inspection
from player.ui.theme import faded
from player.ui.widgets import column, scrolling, tip

_NOTHING = Note(
    "Nothing to explain on this frame. Rotations, locks, cascades and the end are explained here."
)
_ALIGN = int(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
_PAIRS = 5
# The values that need a whole line.
_WIDE = ("Gimmicks", "Goal")
# With many counters the grid scrolls, so that the notes keep their room.
_MOST_LINES = 10


def _places(names: list[str]) -> list[tuple[int, int]]:
    """Return the side and the line of each value: the first ten in two columns, then in rows."""
    places = [divmod(index, _PAIRS) for index in range(2 * _PAIRS)]
    side, line = 0, _PAIRS
    for name in names[len(places) :]:
        places.append((side, line))
        side, line = (0, line + 1) if side or name in _WIDE else (1, line)
    return places[: len(names)]


class StatePanel(QWidget):
    """A grid of the game's values, in which those that have just changed stand out."""

    def __init__(self, appearance: Appearance) -> None:
        super().__init__()
        self.appearance = appearance
        self.values: dict[str, str] = {}
        self.changed: set[str] = set()
        self._pitch = self.fontMetrics().height() + 4
        self.setFixedHeight(self.height_of(_PAIRS + 1))
        self.setMinimumWidth(self.fontMetrics().horizontalAdvance("0") * 42)

    def height_of(self, lines: int) -> int:
        """Return the height that so many lines take."""
        return lines * self._pitch + 4

    def present(self, values: dict[str, str], before: dict[str, str]) -> None:
        """Show a frame's values, marking those that differ from the frame before."""
        self.values = values
        self.changed = {name for name in values if values[name] != before[name]}
        self.setAccessibleDescription(
            "; ".join(f"{name} {value}" for name, value in values.items())
        )
        self.setFixedHeight(self.height_of(_places(list(values))[-1][1] + 1))
        self.setToolTip(
            tip("\n".join(f"{name}: {values[name]}" for name in list(values)[2 * _PAIRS :]))
        )
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, metrics = self.appearance.theme, self.fontMetrics()
        name_width, half = metrics.horizontalAdvance("Remainder") + 8, self.width() * 53 // 100
        with QPainter(self) as painter:
            places = _places(list(self.values))
            for (side, line), (name, value) in zip(places, self.values.items(), strict=True):
                right = self.width() if side or name in _WIDE else half
                box = QRect(
                    side * half + 4,
                    4 + line * self._pitch,
                    right - side * half - 8,
                    self._pitch - 1,
                )
                if name in self.changed:
                    painter.fillRect(box.adjusted(-3, 0, 0, 0), faded(theme.warning, 0.22))
                painter.setPen(QColor(theme.dim))
                # A counter's name may be long, and must leave room for its value.
                room = max(name_width, box.width() - metrics.horizontalAdvance(value) - 10)
                shown = metrics.elidedText(name, Qt.TextElideMode.ElideRight, room)
                painter.drawText(box, _ALIGN, shown)
                box.setLeft(box.left() + max(name_width, metrics.horizontalAdvance(shown) + 8))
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
        self.appearance = appearance
        self.state = StatePanel(appearance)
        self._state_area = scrolling(column(self.state))
        self.notes: list[Note] = []
        self.list = QListWidget()
        self.list.setAccessibleName("Explanation")
        self.list.setWordWrap(True)
        self.list.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setStyleSheet("QListView::item { padding: 1px 2px; }")
        self.setLayout(column(self._state_area, self.list, gap=6, grow=self.list))
        self.list.currentRowChanged.connect(self._point)
        self.list.itemClicked.connect(self._follow_link)
        inspection.moved.connect(self._refresh)
        appearance.changed.connect(self._colour_notes)

    def _values(self, game: Game) -> dict[str, str]:
        return state_of(game) | mission_state(game, self.inspection.analysis.features)

    def _refresh(self) -> None:
        inspection = self.inspection
        before = inspection.playback.at(max(0, inspection.frame - 1))
        self.state.present(self._values(inspection.game), self._values(before))
        self._state_area.setFixedHeight(min(self.state.height(), self.state.height_of(_MOST_LINES)))
        notes = explain(inspection.analysis, inspection.frame) or [_NOTHING]
        if notes == self.notes:
            return
        self.list.clear()
        self.notes = notes
        for index, note in enumerate(notes):
            indent = "     " if note.is_detail else ""
            item = QListWidgetItem(indent + note.text, self.list)
            if note is _NOTHING:
                item.setFlags(Qt.ItemFlag.NoItemFlags)
            if note.frame is not None:
                item.setToolTip(f"Click to go to frame {note.frame:,}")
            if note.tone == "heading":
                font = item.font()
                font.setBold(True)
                item.setFont(font)
            if note.obstacles and not note.is_detail:
                self.list.setCurrentRow(index)
        self._colour_notes()

    def _colour_notes(self) -> None:
        theme = self.appearance.theme
        colours: dict[Tone, str] = {"fired": theme.good, "idle": theme.dim, "loss": theme.error}
        for index, note in enumerate(self.notes):
            if note.tone in colours:
                self.list.item(index).setForeground(QColor(colours[note.tone]))
            elif note.is_detail and note.frame is not None:
                self.list.item(index).setForeground(QColor(theme.accent_text))

    def _point(self, index: int) -> None:
        note = self.notes[index] if 0 <= index < len(self.notes) else _NOTHING
        self.pointed.emit(note.cells, note.obstacles)

    def _follow_link(self) -> None:
        if (
            self.list.currentRow() >= 0
            and (frame := self.notes[self.list.currentRow()].frame) is not None
        ):
            self.inspection.seek(frame)
