"""Reading a picture or an animation within the limits. It needs Pillow, so import it late."""

import io
import warnings
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

from PIL import Image, ImageOps, UnidentifiedImageError

from fd.art.sources import ArtFile
from fd.sight.own_pictures import shape_of
from schemas import limits
from schemas.fields.art import COVER_SQUARES
from schemas.problems import FileError, Refusal, file_error

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
# What is kept in memory: the side of a still, and the pixels of a whole animation.
_LONGEST_SIDE, _MOST_KEPT = 3840, 32_000_000
# Browsers show a frame that claims less than this for a tenth of a second, and GIFs rely on it.
_SHORTEST_MS, _USUAL_MS = 16, 100
_STAND_IN_GREY = "#5a6278"
_GIF_FRAME_MARK = b"\x21\xf9\x04"
_TOO_MANY_PIXELS = (
    f"the limit is {limits.PICTURE_PIXELS // 10**6} million pixels,"
    f" and {limits.PICTURE_SIDE:,} on a side"
)

# Our own limit is lower than the one that Pillow warns at, and is an error.
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)


@dataclass(frozen=True, eq=False)
class Animation:
    """A picture's frames in RGBA, and the millisecond at which each ends. A still has one."""

    frames: tuple[Image.Image, ...]
    ends: tuple[int, ...]
    # Of the file, whose frames may be larger than those that are kept.
    size: tuple[int, int]

    @property
    def seconds(self) -> float:
        """How long one loop takes; 0 for a still."""
        return self.ends[-1] / 1000 if self.frames[1:] else 0

    def index_at(self, frame: float) -> int:
        """Return which of its frames is shown on a frame of a game."""
        return bisect_right(self.ends, frame * 1000 / limits.FRAMES_A_SECOND % self.ends[-1])


@lru_cache(maxsize=4)
def read_picture(file: ArtFile) -> Animation:
    """Return a file's picture. Raises FileError, which is a Refusal if it is past a limit."""
    data = file.read("picture", limits.PICTURE_BYTES)
    try:
        with Image.open(io.BytesIO(data), formats=_FORMATS) as image:
            return _decoded(image, _frame_count(image, data, file), file)
    except FileError:
        raise
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise Refusal.of(file.place, f"it has too many pixels; {_TOO_MANY_PIXELS}") from None
    except UnidentifiedImageError:
        raise file_error(file.place, "it is not a PNG, JPEG, WebP or GIF picture") from None
    # Pillow's decoders raise errors of many classes.
    except Exception:
        raise file_error(file.place, "the picture is damaged, or cut short") from None


def _frame_count(image: Image.Image, data: bytes, file: ArtFile) -> int:
    _check_size(image, 1, file)
    # A phone's photograph can hold a second picture, which is no frame.
    if image.format in ("JPEG", "MPO"):
        return 1
    # Pillow counts a GIF's frames by walking through them all.
    is_swarm = image.format == "GIF" and data.count(_GIF_FRAME_MARK) > 2 * limits.ANIMATION_FRAMES
    if is_swarm or (count := int(getattr(image, "n_frames", 1))) > limits.ANIMATION_FRAMES:
        cause = f"it has more than the limit of {limits.ANIMATION_FRAMES:,} frames"
        raise Refusal.of(file.place, cause)
    _check_size(image, count, file)
    return count


def _check_size(image: Image.Image, count: int, file: ArtFile) -> None:
    width, height = image.size
    if width * height > limits.PICTURE_PIXELS or max(width, height) > limits.PICTURE_SIDE:
        raise Refusal.of(file.place, f"it is {width:,} by {height:,} pixels; {_TOO_MANY_PIXELS}")
    if width * height * count > limits.ANIMATION_PIXELS:
        most = limits.ANIMATION_PIXELS // 10**6
        cause = f"its {count:,} frames have more than the limit of {most} million pixels in all"
        raise Refusal.of(file.place, cause)


def _decoded(image: Image.Image, count: int, file: ArtFile) -> Animation:
    width, height = image.size
    scale = min(1, _LONGEST_SIDE / max(width, height), (_MOST_KEPT / count / width / height) ** 0.5)
    kept = max(1, round(width * scale)), max(1, round(height * scale))
    if count == 1:
        image.draft(None, kept)
        still = ImageOps.exif_transpose(_shrunk(image, kept))
        return Animation((still,), (1,), (width, height) if still.size == kept else (height, width))
    frames, lengths = zip(*_timed_frames(image, count, kept, file), strict=True)
    if sum(lengths) > 1000 * limits.ANIMATION_SECONDS:
        cause = f"it runs for longer than the limit of {limits.ANIMATION_SECONDS} seconds"
        raise Refusal.of(file.place, cause)
    return Animation(frames, tuple(accumulate(lengths)), (width, height))


def _timed_frames(
    image: Image.Image, count: int, size: tuple[int, int], file: ArtFile
) -> Iterator[tuple[Image.Image, int]]:
    # An APNG may begin with a picture for programs that cannot animate.
    for index in range(int(bool(image.info.get("default_image"))), count):
        image.seek(index)
        # A GIF's later frames can widen it.
        _check_size(image, count, file)
        frame, length = _shrunk(image, size), round(image.info.get("duration", 0))
        yield frame, length if length >= _SHORTEST_MS else _USUAL_MS


def _shrunk(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    if image.mode.startswith("I"):
        # Pillow would clip 16 bits of grey to 8.
        image = image.point(lambda value: value / 256)
    return image.convert("RGBA").resize(size, Image.Resampling.HAMMING)


def stand_in(cover: str | None) -> Animation:
    """Return a plain picture that hides what a cover says, for a layer whose file is not there."""
    image = Image.new("RGBA", (COVER_SQUARES, COVER_SQUARES), _STAND_IN_GREY)
    image.putalpha(Image.fromarray((255 * shape_of(cover).opacity).astype("uint8")))
    return Animation((image,), (1,), image.size)


@lru_cache(maxsize=1024)
def cover_of(file: ArtFile) -> str | None:
    """Return a picture's cover, as a layer holds it; None if the file cannot be read."""
    try:
        picture = read_picture(file)
    except FileError:
        return None
    squares = COVER_SQUARES, COVER_SQUARES
    totals, start = [0] * COVER_SQUARES**2, 0
    for frame, end in zip(picture.frames, picture.ends, strict=True):
        alphas = frame.getchannel("A").resize(squares, Image.Resampling.BOX).tobytes()
        totals = [
            total + alpha * (end - start) for total, alpha in zip(totals, alphas, strict=True)
        ]
        start = end
    digits = "".join(str(round(9 * total / (255 * start))) for total in totals)
    return "{}x{} {}".format(*picture.size, digits)
