"""A course's difficulty curve, for its card."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from fd.balance.results import CAVEAT, LevelRating, rating_text
from player.appearance import Appearance
from player.live_ratings import LiveRatings
from player.ui.theme import faded
from player.ui.widgets import tip
from schemas.problems import counted
from schemas.profile import MOST_SKILL, SKILLS

_STUB = 3
# As a share of the chart's width.
_WIDEST_BAR = 0.16


def difficulty_words(live: LiveRatings) -> str:
    """Return the line that heads a course's difficulty curve."""
    if live.course is None:
        return ""
    count = len(live.course.levels)
    if live.is_at_work and live.missing:
        return f"Difficulty: the bot has rated {count - live.missing} of {counted(count, 'level')}…"
    if live.missing:
        return "Difficulty: not rated. Rating in the background is off, or has failed."
    played = [each for each in live.ratings.values() if each.games]
    numbers = sorted(each.rating for each in played if each.rating is not None)
    puzzles = sum(each.puzzle is not None for each in live.ratings.values())
    parts = [counted(puzzles, "puzzle")] if puzzles else []
    if numbers:
        span = " to ".join(dict.fromkeys(map(rating_text, (numbers[0], numbers[-1]))))
        parts.insert(0, f"{span}, on a scale of {MOST_SKILL}")
    return f"Difficulty by level: {'; '.join(parts) or 'it has no end'}"


class RatingBars(QWidget):
    """A bar for each level's rating, against the named skills. Gimmicks have their own colour."""

    def __init__(self, appearance: Appearance, live: LiveRatings) -> None:
        super().__init__()
        self.appearance = appearance
        self.live = live
        self.setToolTip(tip(f"{CAVEAT}\nViolet levels have gimmicks, and green ones are puzzles."))
        live.changed.connect(self.update)

    def minimumSizeHint(self) -> QSize:
        return QSize(100, 40)

    def paintEvent(self, event: QPaintEvent) -> None:
        if (course := self.live.course) is None:
            return
        with QPainter(self) as painter:
            left: float = self._paint_scale(painter)
            pitch = (self.width() - left) / len(course.levels)
            width = min(pitch * 0.8, (self.width() - left) * _WIDEST_BAR)
            left += (pitch - width) / 2
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for index, level in enumerate(course.levels):
                rating = self.live.fresh(index + 1)
                is_measured = rating is not None and rating.games
                top = self._y_of(rating.rating or 0 if rating and is_measured else 0)
                painter.setBrush(QColor(self._colour(rating, bool(level.gimmicks))))
                bar = QRectF(left + index * pitch, top, width, self.height() - top)
                painter.drawRoundedRect(bar, 2, 2)

    def _y_of(self, rating: float) -> float:
        return (self.height() - _STUB) * (1 - min(1.0, rating / MOST_SKILL))

    def _colour(self, rating: LevelRating | None, has_gimmicks: bool) -> str:
        theme = self.appearance.theme
        if rating is None:
            return theme.border
        return theme.series[2 if rating.puzzle else 4 if has_gimmicks else 0]

    def _paint_scale(self, painter: QPainter) -> int:
        """Paint a line and a name for each named skill, and return the names' width."""
        theme, font = self.appearance.theme, painter.font()
        font.setPointSizeF(font.pointSizeF() * 0.85)
        painter.setFont(font)
        metrics = painter.fontMetrics()
        left = (
            max(metrics.horizontalAdvance(f"{name} {skill}") for name, skill in SKILLS.items()) + 8
        )
        for name, skill in SKILLS.items():
            y = self._y_of(skill)
            painter.fillRect(QRectF(left, y, self.width(), 1), faded(theme.dim, 0.3))
            painter.setPen(QColor(theme.dim))
            painter.drawText(QPointF(0, y + metrics.capHeight() / 2), f"{name} {skill}")
        return left
