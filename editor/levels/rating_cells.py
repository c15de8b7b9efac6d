"""The ratings in the level table. Beside the levels' numbers, they always stay in view."""

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from fd.balance.results import CAVEAT, LevelRating
from fd.balance.targets import is_off
from player.ui.theme import Theme, faded
from schemas.profile import MOST_SKILL

_PUZZLE_MARKS = {"solvable": "solves", "unsolvable": "can't", "unknown": "puzzle"}


def cell_text(rating: LevelRating | None) -> str:
    """Return a rating as short as its cell needs it."""
    if rating is None:
        return ""
    if rating.puzzle is not None:
        return _PUZZLE_MARKS[rating.puzzle.verdict]
    return f">{MOST_SKILL}" if rating.is_above_the_scale else f"{rating.rating:.0f}"


def cell_tip(rating: LevelRating | None, target: int | None, is_stale: bool) -> str:
    """Return all that a rating's cell stands for."""
    if rating is None:
        return f"Not rated yet. {CAVEAT}"
    lines = [rating.words if rating.puzzle else f"Rating {rating.words}"]
    lines += [f"Its target is {target}"] * (target is not None and rating.puzzle is None)
    lines += [f"Chief cause of loss: {cause}" for cause, _ in rating.causes[:1]]
    lines += ["This is from before the last edit"] * is_stale
    return "\n".join(lines)


def paint_rating(
    painter: QPainter,
    cell: QRect,
    theme: Theme,
    rating: LevelRating,
    target: int | None,
    is_stale: bool,
) -> None:
    """Paint a rating over a bar of its length: amber if off its target, and faint if stale."""
    colour = theme.warning if is_off(rating, target) else theme.accent_text
    if rating.is_above_the_scale:
        colour = theme.error
    box = QRectF(cell).adjusted(0, 3, -4, -3)
    painter.save()
    painter.setOpacity(0.4 if is_stale else 1)
    painter.fillRect(box, faded(theme.dim, 0.1))
    if rating.games and rating.rating is not None:
        length = box.width() * min(1.0, rating.rating / MOST_SKILL)
        painter.fillRect(QRectF(box.left(), box.top(), length, box.height()), faded(colour, 0.28))
    painter.setPen(QColor(theme.text if colour == theme.accent_text else colour))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, cell_text(rating))
    painter.restore()
