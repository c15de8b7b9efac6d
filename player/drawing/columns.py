"""A column of readouts, set as large as its box allows."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from player.drawing.layout import Layout
from player.drawing.lettering import SMALLEST_TEXT, fits, text_width, wrapped, write
from player.drawing.parts import Part, image_part
from player.drawing.readouts import Readout
from player.drawing.scene import Scene
from player.drawing.tiles import blank_image
from player.ui.theme import Theme, faded

# The most of a line that a value takes from what stands beside it.
_VALUE_SHARE = 0.75
_VALUE_MARGIN = 2
# A label may shrink this far before it is set in another way.
_SHRINKS_TO = 0.92
_DIGITS_ALIKE = str.maketrans("123456789", "000000000")


class _Style(NamedTuple):
    """How tightly a column is set, in pixels."""

    text: int
    caption: int
    value: int
    gap: int
    # Whether a value has a line of its own, under its label.
    stacked: bool
    # The most lines for a task's words. With none, they share the value's line.
    task_lines: int

    @property
    def line(self) -> int:
        return round(self.text * 1.3)

    @property
    def value_line(self) -> int:
        return round(self.value * 1.3)

    @property
    def bar(self) -> int:
        return max(2, self.text // (3 if self.task_lines else 6))


@lru_cache(maxsize=16)
def _styles(cell: int, scale: float) -> tuple[_Style, ...]:
    """From the roomiest to the tightest."""

    def size(cells: float, above_smallest: int = 0) -> int:
        return round(max((SMALLEST_TEXT + above_smallest) * scale, cell * cells))

    return (
        _Style(size(0.54, 2), size(0.44), size(0.8, 3), round(cell * 0.75), True, 3),
        _Style(size(0.54, 2), size(0.44), size(0.7, 3), round(cell * 0.28), True, 3),
        _Style(size(0.56, 2), size(0.44), size(0.62, 2), round(cell * 0.6), False, 3),
        _Style(size(0.52, 2), size(0.44), size(0.6, 2), round(cell * 0.3), False, 2),
        _Style(size(0.48, 1), size(0.42), size(0.5, 1), round(cell * 0.12), False, 2),
        _Style(size(0.48, 1), size(0.42), size(0.5, 1), round(cell * 0.12), False, 0),
        _Style(size(0.38), size(0.38), size(0.38), 0, False, 0),
    )


def table_pitch(layout: Layout) -> int:
    """Return the least height of a figure, in pixels."""
    return _styles(layout.cell, layout.scale)[-1].value_line


def column_parts(scene: Scene, box: QRect, readouts: Sequence[Readout]) -> list[Part]:
    """Set readouts down a box. Those for which there is no room are counted in its last line."""
    styles = _styles(scene.layout.cell, scene.layout.scale)
    # A mission's readouts come and go, and would switch in and out of the stacked styles.
    if scene.layout.note_rows:
        styles = tuple(style for style in styles if not style.stacked)
    left, top = box.x(), box.y()
    placed = _placed(tuple(readouts), box.width(), box.height(), styles, scene.skin.theme)
    return [image_part(left, top + offset, picture) for offset, picture in placed]


@lru_cache(maxsize=8)
def _placed(
    readouts: tuple[Readout, ...], width: int, height: int, styles: tuple[_Style, ...], theme: Theme
) -> list[tuple[int, QImage]]:
    """Return the top and the picture of each readout that is shown."""
    shapes = tuple(
        (each.kind, each.label, each.value.translate(_DIGITS_ALIKE)) for each in readouts
    )
    style, tops = _fitted(shapes, width, height, styles)
    shown = list(readouts[: len(tops)])
    if shown and len(shown) < len(readouts):
        shown[-1] = Readout("line", f"{len(readouts) - len(shown) + 1} not shown", tone="dim")
    return list(zip(tops, (_picture(each, width, style, theme) for each in shown), strict=True))


@lru_cache(maxsize=32)
def _fitted(
    shapes: tuple[tuple[str, str, str], ...], width: int, height: int, styles: tuple[_Style, ...]
) -> tuple[_Style, tuple[int, ...]]:
    """Return the roomiest style that fits, and the top of each readout that has room."""
    for style in styles:
        tops: list[int] = []
        bottom, above = 0, ""
        for kind, label, value in shapes:
            is_apart = kind in ("figure", "heading") or kind == above == "task"
            top = bottom + (style.gap if above and is_apart else 0)
            bottom, above = top + _height(kind, label, value, width, style), kind
            if bottom <= height:
                tops.append(top)
        if bottom <= height:
            break
    return style, tuple(tops)


def _value_width(value: str, style: _Style) -> int:
    """The same for any digits, so that a running clock stays in its place."""
    return text_width(value.translate(_DIGITS_ALIKE), style.value, bold=True)


def _is_stacked(label: str, value: str, width: int, style: _Style) -> bool:
    """Whether a figure takes two lines: by its style, or so as not to cut its label short."""
    if style.stacked:
        return True
    # The tightest styles are for many counters. They spare a line only for a name, as of a grade.
    if not style.task_lines and not any(map(str.isalpha, value)):
        return False
    room = width - _value_width(value, style) - _VALUE_MARGIN - style.text // 3
    is_cramped = _SHRINKS_TO * text_width(label, style.caption, bold=True) > room + _VALUE_MARGIN
    return is_cramped or not fits(label, room, style.caption, bold=True)


def _words(label: str, width: int, style: _Style) -> tuple[str, ...]:
    return wrapped(label, width, style.text, style.task_lines) if style.task_lines else ()


def _height(kind: str, label: str, value: str, width: int, style: _Style) -> int:
    if kind == "figure":
        return style.value_line + (style.line if _is_stacked(label, value, width, style) else 0)
    if kind == "task":
        words = len(_words(label, width, style)) * style.line
        return words + style.value_line + (2 * style.bar if _has_bar_below(style) else 0)
    return style.line


def _has_bar_below(style: _Style) -> bool:
    return style.stacked or not style.task_lines


@lru_cache(maxsize=256)
def _picture(readout: Readout, width: int, style: _Style, theme: Theme) -> QImage:
    """Most readouts stand still for many frames, and then cost one copy each."""
    image = blank_image(width, _height(readout.kind, readout.label, readout.value, width, style))
    colour, line = getattr(theme, readout.tone), QRect(0, 0, width, style.line)
    with QPainter(image) as painter:
        if readout.kind == "task":
            _paint_task(painter, readout, width, style, theme)
        elif readout.kind == "line":
            write(painter, line, readout.label, style.text, colour)
        elif readout.kind == "heading":
            write(painter, line, readout.label, style.caption, theme.dim, bold=True)
        else:
            _paint_figure(painter, readout, width, style, theme)
    return image


def _paint_figure(
    painter: QPainter, figure: Readout, width: int, style: _Style, theme: Theme
) -> None:
    stacked = _is_stacked(figure.label, figure.value, width, style)
    line = QRect(0, style.line if stacked else 0, width, style.value_line)
    share = 1 if stacked else _VALUE_SHARE
    rest = _paint_value(painter, line, figure.value, style, getattr(theme, figure.tone), share)
    place = QRect(0, 0, width, style.line) if stacked else rest
    write(painter, place, figure.label, style.caption, theme.dim, bold=True)


def _paint_value(
    painter: QPainter, line: QRect, value: str, style: _Style, colour: str, share: float
) -> QRect:
    """Paint a value in at most a share of its line, and return the room to its left."""
    box = QRect(line)
    if not style.stacked:
        width = min(_value_width(value, style) + _VALUE_MARGIN, int(line.width() * share))
        box.setLeft(line.width() - width)
    write(painter, box, value, style.value, colour, bold=True)
    return QRect(0, line.y(), box.left() - style.text // 3, line.height())


def _paint_task(painter: QPainter, task: Readout, width: int, style: _Style, theme: Theme) -> None:
    colour, words = getattr(theme, task.tone), _words(task.label, width, style)
    for index, text in enumerate(words):
        write(painter, QRect(0, index * style.line, width, style.line), text, style.text, colour)
    line = QRect(0, len(words) * style.line, width, style.value_line)
    rest = _paint_value(painter, line, task.value, style, colour, _VALUE_SHARE)
    if not style.task_lines:
        has_room = text_width(task.label, style.text) * _SHRINKS_TO <= rest.width()
        write(painter, rest, task.label if has_room else task.short_label, style.text, colour)
    if task.share is not None:
        bar = QRect(0, line.bottom() + 1, width, style.bar)
        if not _has_bar_below(style):
            bar = QRect(0, line.center().y() - style.bar // 2, rest.width(), style.bar)
        paint_bar(painter, theme, bar, task.share, theme.good if task.share == 1 else theme.accent)


def paint_box(painter: QPainter, box: QRect | QRectF, colour: str | QColor, radius: float) -> None:
    """Fill a box with round corners."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(box, radius, radius)


def paint_bar(painter: QPainter, theme: Theme, box: QRect, share: float, colour: str) -> None:
    """Paint a progress bar that is filled to a share of its length."""
    paint_box(painter, box, faded(theme.dim, 0.25), box.height() / 2)
    if share > 0:
        filled = QRectF(box)
        filled.setWidth(max(box.height(), box.width() * min(1.0, share)))
        paint_box(painter, filled, colour, box.height() / 2)
