"""A replay's sound effects and music, mixed a frame at a time."""

from functools import cache

import numpy as np

from player.devices.music import Music, samples_of
from player.devices.synthesis import RATE, SCORES, synthesise
from schemas.limits import FRAMES_A_SECOND

SAMPLES_A_FRAME = RATE // FRAMES_A_SECOND
# Room for several effects at once, and music as loud beside them as the usual settings make it.
_GAIN, _MUSIC_GAIN = 0.7, 0.35
_FADE_SAMPLES = RATE * 2 // 5


@cache
def _samples(name: str) -> np.ndarray:
    return synthesise(SCORES[name])


class _Playing:
    """Some music, how far it has played, and where it began to fade out."""

    def __init__(self, samples: np.ndarray) -> None:
        self.samples = samples
        self.played = 0
        self.ended = np.inf

    def next_frame(self) -> np.ndarray:
        places = self.played + np.arange(SAMPLES_A_FRAME)
        self.played += SAMPLES_A_FRAME
        fade = np.minimum(places, self.ended + _FADE_SAMPLES - places).clip(0, _FADE_SAMPLES)
        return np.asarray(self.samples[places % len(self.samples)].T * fade / _FADE_SAMPLES)


class Soundtrack:
    """Mixes as the speaker does: each effect has a channel, so a repeat restarts it."""

    def __init__(self) -> None:
        self._ringing: dict[str, np.ndarray] = {}
        self._music: Music | None = None
        self._playing: list[_Playing] = []

    def next_frame(self, starting: list[str], music: Music | None = None) -> np.ndarray:
        """Start some effects, and return a frame of sound: a row of 16-bit samples a side."""
        self._ringing |= {name: _samples(name) for name in starting}
        mixed = np.zeros((2, SAMPLES_A_FRAME))
        for name, rest in list(self._ringing.items()):
            now, self._ringing[name] = rest[:SAMPLES_A_FRAME], rest[SAMPLES_A_FRAME:]
            mixed[:, : len(now)] += _GAIN * now
            if not len(self._ringing[name]):
                del self._ringing[name]
        if music != self._music:
            self._change_to(music)
        for each in self._playing:
            mixed += _MUSIC_GAIN * each.next_frame()
        return np.clip(mixed, -32_768, 32_767).astype(np.int16)

    def _change_to(self, music: Music | None) -> None:
        self._music, self._playing = music, self._playing[-1:]
        for each in self._playing:
            each.ended = min(each.ended, each.played)
        if music is not None and (samples := samples_of(music)) is not None:
            self._playing.append(_Playing(samples))
