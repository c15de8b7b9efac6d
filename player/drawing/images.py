"""An author's files as Qt's images. Any thread may ask for them."""

from functools import lru_cache
from typing import TYPE_CHECKING

from PySide6.QtGui import QImage

from fd.art.sources import ArtFile
from schemas import limits
from schemas.problems import FileError

if TYPE_CHECKING:
    from PIL.Image import Image

    from fd.art.pictures import Animation


@lru_cache(maxsize=limits.ART_FILES)
def frame_count(file: ArtFile) -> int:
    """Return how many frames a picture has; 0 if it cannot be read."""
    try:
        return len(_read(file).frames)
    except FileError:
        return 0


def _read(file: ArtFile) -> "Animation":
    # Not at the top, so that the window does not wait for Pillow.
    from fd.art.pictures import read_picture

    return read_picture(file)


# Only an animation is needed again and again. A still is scaled once.
_held = lru_cache(maxsize=limits.PICTURES_AT_ONCE + 3)(_read)


def index_at(file: ArtFile, frame: float) -> int:
    """Return which of a picture's frames is shown on a frame of a game."""
    try:
        return _held(file).index_at(frame) if frame_count(file) > 1 else 0
    except FileError:
        return 0


def image_of(file: ArtFile, index: int) -> QImage | None:
    """Return one frame of a picture; None if the file cannot be read, or no longer can."""
    try:
        if not (count := frame_count(file)):
            return None
        frame = (_held if count > 1 else _read)(file).frames[index]
    except (FileError, IndexError):
        return None
    return as_qimage(frame)


def as_qimage(frame: "Image") -> QImage:
    """Return one of Pillow's RGBA images in the format that Qt paints fastest."""
    pixels = frame.tobytes()
    image = QImage(pixels, frame.width, frame.height, QImage.Format.Format_RGBA8888)
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
