"""A level's music: loading it by its name, and keeping the speaker on it."""

from functools import lru_cache
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from fd.art.sources import Art, ArtFile
from player.devices.sound import speaker
from player.devices.synthesis import RATE
from player.ui.background import TaskRunner
from schemas.fields.art import TUNES, is_file_name
from schemas.problems import FileError

if TYPE_CHECKING:
    import numpy as np

# A built-in tune by its name, or a file.
Music = str | ArtFile


def music_named(name: str, art: Art) -> Music | None:
    """Return the music that a name stands for; None for none, and for a missing file."""
    return name if name in TUNES else art.find(name) if is_file_name(name) else None


@lru_cache(maxsize=3)
def samples_of(music: Music) -> "np.ndarray | None":
    """Return music as stereo samples; None if it cannot be read. It can take a second."""
    if isinstance(music, str):
        from player.devices.band import play_tune

        return play_tune(music)
    from fd.art.music import read_music

    try:
        return read_music(music, RATE)
    except FileError:
        return None


class Jukebox(QObject):
    """Loads the music that is wanted, in the background, and loops it."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.music: Music | None = None
        self._volume = 0
        self._paused = False
        self._samples: np.ndarray | None = None
        self._runner = TaskRunner(self)

    def want(self, music: Music | None, volume: int, paused: bool = False) -> None:
        """Play some music on, or hold it, or change to it. None fades it out."""
        music = music if volume else None
        if (music, volume, paused) == (self.music, self._volume, self._paused):
            return
        is_new, self.music, self._volume, self._paused = music != self.music, music, volume, paused
        if not is_new:
            self._take(self._samples)
        elif music is not None and speaker().available:
            self._runner.start(lambda _: samples_of(music), self._take)
        else:
            self._runner.cancel()
            self._take(None)

    def _take(self, samples: "np.ndarray | None") -> None:
        # The speaker may be playing another view's music.
        if samples is not None or (self._samples is not None and speaker().music is self._samples):
            speaker().loop(samples, self._volume, self._paused)
        self._samples = samples
