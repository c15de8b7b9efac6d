"""The briefing, messages and reasons, as cards beside or under the field and never on it."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QImage, QPainter

from fd.formatting.notes import Note, ending_note, notes
from player.drawing.columns import paint_box
from player.drawing.lettering import SMALLEST_TEXT, wrapped, write
from player.drawing.parts import Part, image_part
from player.drawing.scene import Scene
from player.drawing.skin import VEIL
from player.drawing.tiles import blank_image
from player.ui.theme import Theme, faded

_TONES = {
    "briefing": "accent_text",
    "message": "warning",
    "setback": "error",
    "success": "good",
    "hint": "good",
    "no-hint": "warning",
}
_COMFORTABLE_TEXT = 12


class _Card(NamedTuple):
    """A note, broken into lines at a size in pixels."""

    note: Note
    size: int
    lines: tuple[str, ...]

    @property
    def pitch(self) -> int:
        return round(self.size * 1.3)

    @property
    def height(self) -> int:
        return (len(self.lines) + bool(self.note.heading)) * self.pitch + self.size


def note_parts(scene: Scene, box: QRect) -> Iterator[Part]:
    """Yield the frame's notes as cards in a box, as many as it holds."""
    found = notes(scene.game, scene.course)
    # A halted game's menu gives the ending.
    if not scene.halted and (ending := ending_note(scene.game)):
        found.append(ending)
    if scene.hint is not None:
        found.append(scene.hint)
    if found and not box.isEmpty():
        scale = scene.layout.scale
        size = round(max(_COMFORTABLE_TEXT * scale, scene.layout.cell * 0.58))
        briefing_first = scene.halted and scene.hint is None
        cards = _fitted(tuple(found), box.width(), box.height(), size, briefing_first, scale)
        top = box.y()
        for card in cards:
            yield image_part(box.x(), top, _picture(card, box.width(), scene.skin.theme))
            top += card.height + card.size // 2


@lru_cache(maxsize=8)
def _fitted(
    found: tuple[Note, ...],
    width: int,
    height: int,
    largest: int,
    briefing_first: bool,
    scale: float,
) -> tuple[_Card, ...]:
    """The text shrinks; then the oldest notes give way; then the last one is cut short."""
    smallest = round(scale * (SMALLEST_TEXT + 1 if len(found) == 1 else _COMFORTABLE_TEXT - 1))
    for size in range(largest, smallest - 1, -1):
        cards = [_Card(note, size, wrapped(note.text, width - 2 * size, size)) for note in found]
        if sum(card.height + size // 2 for card in cards) - size // 2 <= height:
            return tuple(cards)
    if len(found) > 1:
        dropped = 1 if briefing_first and found[0].kind == "briefing" else 0
        rest = found[:dropped] + found[dropped + 1 :]
        return _fitted(rest, width, height, largest, briefing_first, scale)
    empty = _Card(found[0], smallest, ())
    room = max(1, (height - empty.height) // empty.pitch)
    return (empty._replace(lines=wrapped(found[0].text, width - 2 * smallest, smallest, room)),)


@lru_cache(maxsize=16)
def _picture(card: _Card, width: int, theme: Theme) -> QImage:
    image, colour = blank_image(width, card.height), getattr(theme, _TONES[card.note.kind])
    line = QRect(card.size, card.size // 2, width - 2 * card.size, card.pitch)
    with QPainter(image) as painter:
        paint_box(painter, image.rect(), faded(theme.panel, VEIL), card.size * 0.4)
        paint_box(painter, image.rect(), faded(colour, 0.13), card.size * 0.4)
        painter.setClipRect(0, 0, max(2, card.size // 4), card.height)
        paint_box(painter, image.rect(), colour, card.size * 0.4)
        painter.setClipping(False)
        if card.note.heading:
            write(painter, line, card.note.heading, card.size * 0.9, colour, bold=True)
            line.translate(0, card.pitch)
        for text in card.lines:
            write(painter, line, text, card.size, theme.text)
            line.translate(0, card.pitch)
    return image
