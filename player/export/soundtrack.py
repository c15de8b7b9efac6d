"""A replay's sound effects, mixed a frame at a time."""

from functools import cache

import numpy as np

from player.devices.synthesis import RATE, SCORES, synthesise
from schemas.limits import FRAMES_A_SECOND

SAMPLES_A_FRAME = RATE // FRAMES_A_SECOND
# Room for several effects at once.
_GAIN = 0.7


@cache
def _samples(name: str) -> np.ndarray:
    return np.frombuffer(synthesise(SCORES[name]), np.int16)


class Soundtrack:
    """Mixes as the speaker does: each effect has a channel, so a repeat restarts it."""

    def __init__(self) -> None:
        self._ringing: dict[str, np.ndarray] = {}

    def next_frame(self, starting: list[str]) -> np.ndarray:
        """Start some effects, and return a frame of sound as one row of 16-bit samples."""
        self._ringing |= {name: _samples(name) for name in starting}
        mixed = np.zeros((1, SAMPLES_A_FRAME))
        for name, rest in list(self._ringing.items()):
            now, self._ringing[name] = rest[:SAMPLES_A_FRAME], rest[SAMPLES_A_FRAME:]
            mixed[0, : len(now)] += now
            if not len(self._ringing[name]):
                del self._ringing[name]
        return np.clip(_GAIN * mixed, -32_768, 32_767).astype(np.int16)
