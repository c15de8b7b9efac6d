"""What a video can be. Importing this needs neither Qt nor the encoders."""

from dataclasses import dataclass
from typing import Final

VIDEO_SUFFIXES: Final = (".mp4", ".webm")
USUAL_HEIGHT: Final = 720


@dataclass(frozen=True)
class VideoOptions:
    """The frames of a video, from `first` to `last`, and what goes with them."""

    first: int
    last: int
    input_display: bool = False
    sound: bool = True
    # Frames for which the last picture stays, while its sounds ring out.
    linger: int = 0
    music: bool = True
