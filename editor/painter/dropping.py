"""Pictures and music that are dropped on the field."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QObject, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QDragMoveEvent, QDropEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from editor.document.document import Document
from editor.document.open_documents import OpenDocuments
from player.appearance import Appearance
from player.ui.theme import faded
from schemas.fields.art import BACKGROUND_NAME, MUSIC_NAME, MUSIC_SUFFIXES, PICTURE_SUFFIXES
from schemas.gimmicks.sight import OwnPicture
from schemas.problems import KeyPath
from schemas.text.toml_editing import ListItem

_PICTURE_ZONES = "Background", "Layer over the field"


def is_art(path: Path) -> bool:
    """Return whether a file is named as a picture or as music."""
    return path.suffix.lower() in PICTURE_SUFFIXES + MUSIC_SUFFIXES


def _art_in(data: QMimeData) -> list[Path]:
    """Return the files of a drag, if they are all pictures or music. Others are the window's."""
    paths = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
    return paths if all(map(is_art, paths)) else []


def use_file(document: Document, path: Path, as_layer: bool) -> KeyPath | None:
    """Give the selected levels a file as their music, their background or a layer.

    Returns the path of the first place that names it; None if it was refused.
    """
    if document.course is None:
        document.refused.emit(f"{path.name} cannot be used until the text's errors are mended.")
        return None
    is_music = path.suffix.lower() in MUSIC_SUFFIXES
    if (name := document.adopt(path, MUSIC_NAME if is_music else BACKGROUND_NAME)) is None:
        return None
    levels: list[KeyPath] = [("levels", index) for index in document.selection]
    if is_music or not as_layer:
        key = "music" if is_music else "background"
        document.set_values(f"Set {key}", {(*level, key): name for level in levels})
        return (*levels[0], key)
    lists: dict[KeyPath, list[ListItem]] = {}
    for level in levels:
        gimmicks = document.value_at((*level, "gimmicks"))
        if not any(isinstance(each, OwnPicture) and each.file == name for each in gimmicks):
            lists[(*level, "gimmicks")] = [*range(len(gimmicks)), {"kind": "picture", "file": name}]
    document.arrange_lists("Add picture", lists)
    first = (*levels[0], "gimmicks")
    return (*first, len(document.value_at(first)) - 1, "motion")


class DropZones(QWidget):
    """Lies over the field while files are dragged there, and says what each part would do."""

    # With the path of the key that now names the last file.
    used = Signal(tuple)

    def __init__(self, field: QWidget, documents: OpenDocuments, appearance: Appearance) -> None:
        super().__init__(field)
        self.documents = documents
        self.appearance = appearance
        self.zones: Sequence[str] = _PICTURE_ZONES
        self._aimed = 0
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        field.setAcceptDrops(True)
        field.installEventFilter(self)

    def eventFilter(self, field: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.DragLeave:
            self.hide()
        if not (isinstance(event, QDropEvent) and isinstance(field, QWidget)):
            return False
        if not (paths := _art_in(event.mimeData())):
            return False
        has_picture = any(path.suffix.lower() in PICTURE_SUFFIXES for path in paths)
        self.zones = _PICTURE_ZONES if has_picture else ["Music"]
        self._aimed = int(event.position().y() * len(self.zones) // field.height())
        self.setGeometry(field.rect())
        self.setVisible(isinstance(event, QDragMoveEvent))
        self.update()
        # As a move, it would have the file manager delete the original.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if event.type() == QEvent.Type.Drop:
            self.documents.typing_wanted.emit()
            for path in paths:
                if place := use_file(self.documents.current, path, self._aimed > 0):
                    self.used.emit(place)
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, height = self.appearance.theme, self.height() / len(self.zones)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            font = painter.font()
            font.setBold(True)
            painter.setFont(font)
            for index, name in enumerate(self.zones):
                is_aimed = index == self._aimed
                box = QRectF(0, index * height, self.width(), height).adjusted(4, 4, -4, -4)
                painter.setBrush(faded(theme.selection if is_aimed else theme.panel, 0.85))
                edge = QColor(theme.accent_text if is_aimed else theme.dim)
                painter.setPen(QPen(edge, 2, Qt.PenStyle.DashLine))
                painter.drawRoundedRect(box, 10, 10)
                painter.setPen(QColor(theme.text if is_aimed else theme.dim))
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, name)
