"""A course's levels as a grid: which are reached or solved, and practice from any of them."""

from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPen
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from fd.courses.puzzles import is_puzzle_course, puzzle_numbers
from fd.formatting.notation import goal_text, gravity_text
from fd.user.records import RecordBook, Standing
from player.appearance import Appearance
from player.drawing.skin import WELL
from player.play.game_page import GameRequest
from player.ui.icons import icon
from player.ui.mac_keys import activate_on_enter
from player.ui.widgets import STRETCH, OneLine, action, button, column, label, row
from schemas import limits
from schemas.course import Course
from schemas.problems import counted

_MINIATURE_ROWS = 8
_LOCK_SIZE = 32
# A tile's least width and its miniature's height, in the width of digits.
_TILE_DIGITS, _MINIATURE_DIGITS = 17, 11


class Tile(NamedTuple):
    """How a level stands: "locked", "open", "cleared", "solved" or "solved with hints"."""

    number: int
    state: str


def tiles_of(course: Course, standing: Standing, is_cleared: bool) -> list[Tile]:
    """Return each level's tile. A puzzle course's puzzles stand alone, so all of them are open."""
    puzzles, all_open = set(puzzle_numbers(course)), is_puzzle_course(course)

    def state(number: int) -> str:
        if number in standing.solved | standing.solved_with_hints:
            return "solved" if number in standing.solved else "solved with hints"
        if number not in puzzles and (number < standing.reached or is_cleared):
            return "cleared"
        is_open = number <= standing.reached or (all_open and number in puzzles)
        return "open" if is_open else "locked"

    return [Tile(number, state(number)) for number in range(1, len(course.levels) + 1)]


class _TilePainter(QStyledItemDelegate):
    """Paints a level's number, its mark, its board in miniature or its goal, and its name."""

    def __init__(self, grid: "LevelGrid") -> None:
        super().__init__(grid)
        self._grid = grid

    def sizeHint(
        self, option: QStyleOptionViewItem, _: QModelIndex | QPersistentModelIndex
    ) -> QSize:
        """Tiles widen so that a row of them fills the list."""
        view, metrics = self._grid.list, self._grid.fontMetrics()
        digit = metrics.horizontalAdvance("0")
        room = view.maximumViewportSize().width() - view.verticalScrollBar().sizeHint().width() - 8
        across = max(1, room // (_TILE_DIGITS * digit))
        return QSize(room // across, _MINIATURE_DIGITS * digit + 2 * metrics.height() + 26)

    def paint(
        self,
        painter: QPainter,
        option: QStyleOptionViewItem,
        index: QModelIndex | QPersistentModelIndex,
    ) -> None:
        grid, theme = self._grid, self._grid.appearance.theme
        assert grid.request is not None
        (number, state), level = grid.tiles[index.row()], grid.request.course.levels[index.row()]
        box, line = option.rect.adjusted(4, 4, -4, -4), grid.fontMetrics().height()
        is_chosen = bool(option.state & QStyle.StateFlag.State_Selected)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setBrush(QColor(theme.selection if is_chosen else theme.stripe))
        is_lit = is_chosen and grid.list.hasFocus()
        painter.setPen(QPen(QColor(theme.accent_text if is_lit else theme.border), 1 + is_lit))
        painter.drawRoundedRect(box, 8, 8)
        box.adjust(8, 5, -8, -5)
        marks = {"cleared": theme.good, "solved": theme.good, "solved with hints": theme.warning}
        if state in marks:
            icon("check", marks[state]).paint(painter, box.right() - line, box.top(), line, line)
        middle = box.adjusted(0, line + 4, 0, -line - 4)
        painter.setPen(QColor(theme.text if is_chosen else theme.dim))
        if state == "locked":
            lock = QRect(0, 0, _LOCK_SIZE, _LOCK_SIZE)
            lock.moveCenter(middle.center())
            icon("lock").paint(painter, lock)
        elif level.board:
            self._paint_board(painter, middle, level.board.split()[-_MINIATURE_ROWS:])
        else:
            words = f"{goal_text(level.goal)}\n{gravity_text(level.gravity)}"
            painter.drawText(middle, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, words)
        if state != "locked":
            painter.setPen(QColor(theme.text))
            name = " ".join(level.name.split())
            name = grid.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, box.width())
            painter.drawText(
                box, Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom, name
            )
        font = painter.font()
        font.setBold(True)
        painter.setFont(font)
        painter.drawText(box, Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop, str(number))
        painter.restore()

    def _paint_board(self, painter: QPainter, room: QRect, rows: list[str]) -> None:
        assert self._grid.request is not None
        skin = self._grid.appearance.skin.for_course(self._grid.request.course)
        cell = min(room.width() // limits.COLUMNS, room.height() // _MINIATURE_ROWS)
        well = QRect(0, 0, limits.COLUMNS * cell + 1, _MINIATURE_ROWS * cell + 1)
        well.moveCenter(room.center())
        painter.fillRect(well, QColor(WELL))
        for y, cells in enumerate(rows, _MINIATURE_ROWS - len(rows)):
            for x, symbol in enumerate(cells):
                if symbol != ".":
                    block = QRect(
                        well.x() + 1 + x * cell, well.y() + 1 + y * cell, cell - 1, cell - 1
                    )
                    painter.fillRect(block, QColor(skin.colour(symbol)))


class LevelGrid(QWidget):
    """The page on which a level is chosen to practise, or a puzzle to solve."""

    play_requested = Signal(GameRequest)
    left = Signal()

    def __init__(self, appearance: Appearance, book: RecordBook) -> None:
        super().__init__()
        self.appearance = appearance
        self.book = book
        self.request: GameRequest | None = None
        self.tiles: list[Tile] = []
        self.title, self.tally = OneLine(role="title"), label(role="heading")
        self.list = QListWidget()
        self.list.setAccessibleName("Levels")
        self.list.setViewMode(QListWidget.ViewMode.IconMode)
        self.list.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.list.setMovement(QListWidget.Movement.Static)
        self.list.setUniformItemSizes(True)
        self.list.setItemDelegate(_TilePainter(self))
        self.note = OneLine(role="dim")
        self.play = button("Play from here  (Enter)", self._play, "primary")
        self.loop = button("Loop this level  (L)", self._loop)
        action(self, "Loop This Level", self._loop, "L")
        buttons = row(
            self.play, self.loop, button("Back  (Esc)", self.left.emit), self.note, STRETCH, gap=8
        )
        heading = row(self.title, self.tally, grow=self.title)
        self.setLayout(column(heading, self.list, buttons, margin=12, gap=10, grow=self.list))
        self.setFocusProxy(self.list)
        self.list.currentRowChanged.connect(self._show_choice)
        self.list.itemActivated.connect(self._play)
        activate_on_enter(self.list)

    def present(self, request: GameRequest, level: int | None = None) -> None:
        """Show a course's levels, and point at one: if none is given, the first still to do."""
        course = request.course
        best = self.book.best(request.name, course)
        is_cleared = best is not None and best.result.status == "cleared"
        standing = self.book.standing(request.name, course)
        self.list.clear()
        self.request, self.tiles = request, tiles_of(course, standing, is_cleared)
        for number, state in self.tiles:
            QListWidgetItem(f"{number}, {state}", self.list)
        self.title.setText(course.title)
        if is_puzzle_course(course):
            solved = len(standing.solved | standing.solved_with_hints)
            self.tally.setText(
                f"{solved:,} of {counted(len(puzzle_numbers(course)), 'puzzle')} solved"
            )
        else:
            self.tally.setText(f"Level {standing.reached:,} of {len(course.levels):,} reached")
        to_do = next((tile.number for tile in self.tiles if tile.state == "open"), 1)
        self.list.setCurrentRow((level or to_do) - 1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.left.emit()
        else:
            super().keyPressEvent(event)

    def _show_choice(self, index: int) -> None:
        state = self.tiles[index].state if index >= 0 else "locked"
        for each in (self.play, self.loop):
            each.setEnabled(state != "locked")
        notes = {
            "locked": "Reach this level to practise it.",
            "solved with hints": "Solved with hints.",
        }
        self.note.setText(notes.get(state, "Games begun here set no record."))

    def _play(self) -> None:
        self._start(loops=False)

    def _loop(self) -> None:
        self._start(loops=True)

    def _start(self, loops: bool) -> None:
        if self.request is not None and self.play.isEnabled():
            level = self.list.currentRow() + 1
            self.play_requested.emit(
                replace(self.request, level=level, is_practice=True, loops=loops)
            )
