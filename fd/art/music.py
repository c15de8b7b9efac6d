"""Reading a music file within the limits. It needs PyAV, so import it late."""

import contextlib
import io
from collections.abc import Iterator
from itertools import islice

import av
import numpy as np

from fd.art.sources import ArtFile
from schemas import limits
from schemas.problems import Refusal, file_error

# FFmpeg has formats that open other files or addresses, and would pick one by a file's content.
_OPTIONS = {
    "format_whitelist": "ogg,mp3,flac,wav,mov",
    "protocol_whitelist": "none",
    "max_pixels": str(limits.PICTURE_SIDE**2 // 64),
}
_BLOCKS_CHECKED = 8
_TOO_LONG = f"it is longer than the limit of {limits.MUSIC_MINUTES} minutes"


@contextlib.contextmanager
def _blocks(file: ArtFile) -> Iterator[Iterator[av.AudioFrame]]:
    data = io.BytesIO(file.read("piece of music", limits.MUSIC_BYTES))
    try:
        with av.open(data, "r", options=_OPTIONS, metadata_errors="ignore") as container:
            if not container.streams.audio:
                raise file_error(file.place, "it has no sound")
            if (container.duration or 0) > 60 * limits.MUSIC_MINUTES * av.time_base:
                raise Refusal.of(file.place, _TOO_LONG)
            yield container.decode(audio=0)
    except (av.FFmpegError, OSError):
        cause = "it is not Ogg, MP3, FLAC, WAV, Opus or M4A music, or it is damaged"
        raise file_error(file.place, cause) from None


def check_music(file: ArtFile) -> None:
    """Raise FileError unless a file begins as music should, and says that it is not too long."""
    with _blocks(file) as blocks:
        if not list(islice(blocks, _BLOCKS_CHECKED)):
            raise file_error(file.place, "it has no sound")


def read_music(file: ArtFile, rate: int) -> np.ndarray:
    """Return music as 16-bit samples, a row for each with its left and right. Raises FileError.

    It ends early where the file is damaged, or passes the limit.
    """
    sound, most = bytearray(), 4 * rate * 60 * limits.MUSIC_MINUTES
    resampler = av.AudioResampler("s16", "stereo", rate)
    # The resampler raises ValueError if the kind of sample changes in mid-file.
    with _blocks(file) as blocks, contextlib.suppress(av.FFmpegError, ValueError):
        for block in blocks:
            sound += b"".join(each.to_ndarray().tobytes() for each in resampler.resample(block))
            if len(sound) >= most:
                break
        sound += b"".join(each.to_ndarray().tobytes() for each in resampler.resample(None))
    if not sound:
        raise file_error(file.place, "it has no sound")
    return np.frombuffer(sound, np.int16).reshape(-1, 2)
