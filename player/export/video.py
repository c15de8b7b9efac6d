"""A range of frames as MP4 or WebM, with sound. Importing this takes a while: do it late."""

from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from typing import BinaryIO, NamedTuple

import av
import numpy as np
from av.video.reformatter import ColorRange, Colorspace, VideoReformatter
from PySide6.QtCore import QRect
from PySide6.QtGui import QImage, QPainter

from fd.courses.scenery import staging_of
from fd.progress import Progress, no_progress
from player.devices.cues import Cues
from player.devices.music import music_named
from player.devices.synthesis import RATE
from player.drawing.input_display import paint_input_display
from player.drawing.layout import Layout, note_rows
from player.export.pictures import Camera
from player.export.soundtrack import SAMPLES_A_FRAME, Soundtrack
from player.export.video_options import VideoOptions
from schemas.limits import FRAMES_A_SECOND
from schemas.problems import file_error
from schemas.text.files import replacing


class _Format(NamedTuple):
    container: str
    video: str
    tuning: dict[str, str]
    audio: str
    sample_rate: int


_FORMATS = {
    ".mp4": _Format("mp4", "libx264", {"preset": "veryfast", "crf": "20"}, "aac", RATE),
    ".webm": _Format(
        "webm",
        "libvpx-vp9",
        {"deadline": "realtime", "cpu-used": "8", "row-mt": "1", "crf": "28", "b": "0"},
        "libopus",
        48_000,
    ),
}
# Players guess the colours of a video that does not name them, each in its own way.
_COLOURS = {"colorspace": "bt709", "color_primaries": "bt709", "color_trc": "bt709"}
# An effect that began this long before the first frame has died away.
_LEAD_IN = 2 * FRAMES_A_SECOND
# The input display's width and its margin, as shares of the height.
_DISPLAY_WIDTH, _DISPLAY_MARGIN = 0.28, 0.05


def video_size(height: int) -> tuple[int, int]:
    """Return the size of a 16:9 video. Encoders take only even numbers."""
    return 2 * round(height * 8 / 9), height + height % 2


def display_box(height: int) -> QRect:
    """Return the part of a video's picture that is kept for the input display."""
    return QRect(round(_DISPLAY_MARGIN * height), 0, round(_DISPLAY_WIDTH * height), height)


def save_video(
    camera: Camera, options: VideoOptions, path: Path, progress: Progress = no_progress
) -> None:
    """Save a video with a picture for every frame, in the format of the path's suffix.

    Raises FileError. If it fails or is cancelled, any old file is untouched.
    """
    with replacing(path) as file:
        try:
            _encode(camera, options, _FORMATS[path.suffix.lower()], file, progress)
        except (av.FFmpegError, av.codec.codec.UnknownCodecError) as error:
            raise file_error(path, f"not saved: the encoder failed: {error}") from None


def _encode(
    camera: Camera, options: VideoOptions, kind: _Format, file: BinaryIO, progress: Progress
) -> None:
    count = options.last - options.first + 1 + options.linger
    with av.open(file, "w", kind.container) as container:
        video = container.add_stream(kind.video, FRAMES_A_SECOND, kind.tuning | _COLOURS)
        assert isinstance(video, av.VideoStream)
        (video.width, video.height), video.pix_fmt = video_size(camera.height), "yuv420p"
        video.thread_type = "AUTO"
        audio = None
        if options.sound:
            audio = container.add_stream(kind.audio, kind.sample_rate, layout="stereo")
            assert isinstance(audio, av.AudioStream)
        for number, (picture, samples) in enumerate(_frames(camera, options)):
            progress(number / count)
            picture.pts, picture.time_base = number, Fraction(1, FRAMES_A_SECOND)
            container.mux(video.encode(picture))
            if isinstance(audio, av.AudioStream):
                sound = av.AudioFrame.from_ndarray(samples, "s16p", "stereo")
                sound.sample_rate, sound.time_base = RATE, Fraction(1, RATE)
                sound.pts = number * SAMPLES_A_FRAME
                container.mux(audio.encode(sound))
        container.mux(video.encode(None))
        if isinstance(audio, av.AudioStream):
            container.mux(audio.encode(None))


def _frames(camera: Camera, options: VideoOptions) -> Iterator[tuple[av.VideoFrame, np.ndarray]]:
    """Yield each picture, in the encoders' colours, with its frame of sound."""
    image = QImage(*video_size(camera.height), QImage.Format.Format_RGB32)
    converter, cues, track = VideoReformatter(), Cues(), Soundtrack()
    box = display_box(image.height()) if options.input_display else QRect()
    course, layout = None, Layout(0, 0)
    for game in camera.playback.frames(max(0, options.first - _LEAD_IN), options.last):
        in_force, music = camera.playback.replay.course_at(game.frame), None
        if options.sound and options.music and game.frame >= options.first and not game.ending:
            music = music_named(staging_of(game, in_force).music, camera.art)
        samples = track.next_frame(cues.after(game, game.events), music)
        if game.frame < options.first:
            continue
        if in_force is not course:
            course = in_force
            layout = Layout(
                image.width(),
                image.height(),
                note_rows=note_rows(course),
                inset=box.x() + box.width(),
            )
        camera.paint(image, game, layout)
        if options.input_display:
            with QPainter(image) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                paint_input_display(painter, box, camera.skin.theme, game.held, game.frame)
        pixels = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1, 4)
        picture = converter.reformat(
            av.VideoFrame.from_numpy_buffer(pixels, "bgra"),
            format="yuv420p",
            dst_colorspace=Colorspace.ITU709,
            dst_color_range=ColorRange.MPEG,
        )
        yield picture, samples
    for _ in range(options.linger):
        yield picture, track.next_frame([])
