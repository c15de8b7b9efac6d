"""The part of the results that has the splits, the sizes of the clears, and the pace."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QGridLayout,
    QHeaderView,
    QProgressBar,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from fd.engine.game import Game
from fd.formatting.notation import clock_time
from fd.replay.splits import CLEAR_SIZES
from player.play.race import Race, gap_text, gap_tone
from player.ui.theme import Theme
from player.ui.widgets import STRETCH, column, label, row
from schemas.limits import FRAMES_A_SECOND

_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class ResultsSheet(QWidget):
    """One finished game's splits against the best, over its clears and its pace."""

    def __init__(self, game: Game, race: Race, theme: Theme) -> None:
        super().__init__()
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("Level 0:00:00.00 +0:00.00") + 44)
        self.splits = self._split_list(race, theme)
        self.splits.setVisible(bool(race.tally.splits))
        clears = QGridLayout()
        for line, (name, count) in enumerate(zip(CLEAR_SIZES, race.tally.clears, strict=True)):
            bar = QProgressBar(maximum=max(1, *race.tally.clears), value=count)
            bar.setAccessibleName(name)
            clears.addWidget(label(name.capitalize(), "dim"), line, 0)
            clears.addWidget(bar, line, 1)
            clears.addWidget(label(f"{count:,}", "strong"), line, 2, _RIGHT)
        pace = game.pieces * FRAMES_A_SECOND / max(1, game.total_time)
        pace_row = row(label("Pace", "dim"), STRETCH, label(f"{pace:.2f} pieces/s", "strong"))
        top = self.splits if race.tally.splits else label("No level was cleared.", "dim")
        self.setLayout(column(top, clears, pace_row, gap=10, grow=top))

    def _split_list(self, race: Race, theme: Theme) -> QTreeWidget:
        splits = QTreeWidget(self)
        splits.setAccessibleName("Splits")
        splits.setHeaderLabels(["Level", "Time", "To best"])
        splits.setRootIsDecorated(False)
        splits.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        splits.setSelectionMode(QTreeWidget.SelectionMode.NoSelection)
        splits.header().setStretchLastSection(False)
        splits.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        splits.header().setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)
        splits.header().setDefaultAlignment(_RIGHT)
        gaps = [race.gap_at(split) for split in race.tally.splits]
        for split, gap in zip(race.tally.splits, gaps, strict=True):
            cells = [str(split.level), clock_time(split.time), "" if gap is None else gap_text(gap)]
            item = QTreeWidgetItem(splits, cells)
            item.setForeground(2, QColor(getattr(theme, gap_tone(gap or 0))))
            for place in range(len(cells)):
                item.setTextAlignment(place, _RIGHT)
        splits.setColumnHidden(2, all(gap is None for gap in gaps))
        QTimer.singleShot(0, splits, splits.scrollToBottom)
        return splits

    def turn_page(self, direction: int) -> None:
        """Scroll the splits by a page, back for -1 and on for 1."""
        bar = self.splits.verticalScrollBar()
        bar.setValue(bar.value() + direction * bar.pageStep())
