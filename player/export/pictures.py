"""A frame as PNG, and a range of frames as GIF."""

from dataclasses import dataclass
from pathlib import Path

from PIL import GifImagePlugin, Image, ImageChops
from PySide6.QtGui import QColor, QImage, QPainter

from fd.art.sources import NO_ART, Art
from fd.engine.game import Game
from fd.progress import Progress, no_progress
from fd.replay.playback import Playback
from player.drawing.layout import Layout, note_rows
from player.drawing.picture import paint_scene
from player.drawing.scene import Scene
from player.drawing.skin import Skin
from schemas.limits import FRAMES_A_SECOND
from schemas.text.files import replacing

_PALETTE_SAMPLES = 12


@dataclass(frozen=True)
class Camera:
    """Renders the frames of a replay as pictures, with no window."""

    playback: Playback
    skin: Skin
    height: int = 480
    see_through: bool = False
    art: Art = NO_ART

    def paint(self, image: QImage, game: Game, layout: Layout) -> None:
        """Cover an image with one of the replay's frames."""
        image.fill(QColor(self.skin.theme.panel))
        course = self.playback.replay.course_at(game.frame)
        scene = Scene(game, course, self.skin, layout, True, self.see_through, art=self.art)
        with QPainter(image) as painter:
            paint_scene(painter, scene)

    def shot(self, frame: int) -> Image.Image:
        """Return the square picture of one frame."""
        image = QImage(self.height, self.height, QImage.Format.Format_RGB32)
        rows = note_rows(self.playback.replay.course_at(frame))
        self.paint(image, self.playback.at(frame), Layout(self.height, self.height, note_rows=rows))
        image.convertTo(QImage.Format.Format_RGBX8888)
        return Image.frombytes(
            "RGBX", (image.width(), image.height()), bytes(image.constBits())
        ).convert("RGB")


def save_png(camera: Camera, frame: int, path: Path) -> None:
    """Save one frame as a PNG. Raises FileError."""
    with replacing(path) as file:
        camera.shot(frame).save(file, "PNG")


def save_gif(
    camera: Camera,
    first: int,
    last: int,
    path: Path,
    rate: int = 50,
    progress: Progress = no_progress,
) -> None:
    """Save a range of frames as a GIF. Raises FileError.

    GIF counts in hundredths of a second, so `rate` is 50 or 25. Pictures are written as they are
    made, so a long range needs no more memory than a short one.
    """
    count = -(-(last - first) * rate // FRAMES_A_SECOND) + 1
    frames = [min(last, first + round(n * FRAMES_A_SECOND / rate)) for n in range(count)]
    palette = _shared_palette(camera, frames)
    with replacing(path) as file:
        shown: Image.Image | None = None
        for number, frame in enumerate(frames):
            progress(number / count)
            picture = camera.shot(frame).quantize(palette=palette, dither=Image.Dither.NONE)
            if shown is None:
                file.writelines(GifImagePlugin.getheader(picture.copy(), info={"loop": 0})[0])
                box = (0, 0, *picture.size)
            else:
                box = ImageChops.subtract_modulo(picture, shown).getbbox() or (0, 0, 1, 1)
            file.writelines(
                GifImagePlugin.getdata(picture.crop(box), box[:2], duration=1000 // rate)
            )
            shown = picture
        file.write(b";")


def _shared_palette(camera: Camera, frames: list[int]) -> Image.Image:
    samples = frames[:: max(1, len(frames) // _PALETTE_SAMPLES)]
    size = camera.height
    sheet = Image.new("RGB", (size, size * len(samples)))
    for index, frame in enumerate(samples):
        sheet.paste(camera.shot(frame), (0, index * size))
    return sheet.quantize(256, Image.Quantize.FASTOCTREE)
