"""Playing a built-in tune into a seamless loop of samples."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from player.devices.synthesis import RATE
from player.devices.tunes import SCORES, Tune

# After the melody, its first chords come again without it.
_BARS_OF_REST = 8
_PEAK = 0.6
_TABLE = 2048
_DEGREES = "1234567abcdefg"


class _Voice(NamedTuple):
    """An instrument: its harmonics' strengths, and its attack, decay and release in seconds."""

    harmonics: tuple[float, ...]
    attack: float
    decay: float
    release: float
    vibrato: float = 0


_VOICES = {
    "flute": _Voice((1, 0.3, 0.12, 0.04), 0.03, 1.6, 0.09, 0.004),
    "bell": _Voice((1, 0.1, 0, 0.18, 0, 0, 0.04), 0.004, 0.7, 0.6),
    "reed": _Voice((1, 0.1, 0.4, 0.05, 0.2, 0, 0.1), 0.008, 0.9, 0.06, 0.003),
    "brass": _Voice((1, 0.55, 0.38, 0.25, 0.16, 0.1, 0.06), 0.02, 1.2, 0.07, 0.004),
    "bass": _Voice((1, 0.6, 0.3, 0.16, 0.08), 0.005, 0.8, 0.03),
    "pluck": _Voice((1, 0.35, 0.2, 0.08), 0.003, 0.13, 0.1),
    "pad": _Voice((1, 0.3, 0.15), 0.35, 6, 0.4, 0.002),
}


def _tone(voice: _Voice, pitch: int, seconds: float) -> np.ndarray:
    time = np.arange(int(RATE * (seconds + voice.release))) / RATE
    turn = np.arange(_TABLE) * 2 * np.pi / _TABLE
    cycle = np.sum([each * np.sin(n * turn) for n, each in enumerate(voice.harmonics, 1)], axis=0)
    wobble = voice.vibrato * np.sin(35 * time) / 35 * np.minimum(1, time / 0.3)
    places = (time + wobble) * 440 * 2 ** (pitch / 12) * _TABLE
    wave = np.interp(places % _TABLE, np.arange(_TABLE + 1), np.append(cycle, cycle[0]))
    edges = np.minimum(time / voice.attack, (time[-1] - time) / voice.release).clip(0, 1)
    return np.asarray(wave * edges * np.exp(-time / voice.decay), np.float32)


def _drum(sign: str) -> np.ndarray:
    time = np.arange(int(0.22 * RATE)) / RATE
    noise = np.random.default_rng(0).uniform(-1, 1, time.size + 1)
    if sign == "k":
        hit = np.sin(2 * np.pi * (48 * time - 3 * np.expm1(-time / 0.03))) * np.exp(-time / 0.07)
    elif sign == "s":
        body = np.sin(2 * np.pi * 185 * time) * np.exp(-time / 0.03)
        hit = 0.35 * body + 0.25 * (noise[1:] + noise[:-1]) * np.exp(-time / 0.05)
    else:
        hit = 0.07 * np.diff(noise) * np.exp(-time / 0.015)
    return np.asarray(hit * (1 - time / time[-1]), np.float32)


def _notes(pattern: str) -> Iterator[tuple[float, float, int]]:
    """Yield each note's start and length as shares of the bar, and its step up the scale."""
    for note in re.finditer("[1-7a-g]-*", pattern):
        yield note.start() / len(pattern), len(note[0]) / len(pattern), _DEGREES.index(note[0][0])


class _Loop:
    """A tune's samples as they are added. What rings past the end comes in at the start."""

    def __init__(self, tune: Tune, bars: int) -> None:
        self.tune = tune
        self.bar_seconds = 240 / tune.beats_a_minute
        self.samples = np.zeros((2, round(bars * self.bar_seconds * RATE)), np.float32)
        self._tone = lru_cache(maxsize=None)(_tone)

    def add(self, sound: np.ndarray, bar: float, loudness: float, pan: float = 0) -> None:
        first = round(bar * self.bar_seconds * RATE) % self.samples.shape[1]
        room = self.samples.shape[1] - first
        for side, share in zip(self.samples, (1 - pan, 1 + pan), strict=True):
            side[first : first + len(sound)] += loudness * share * sound[:room]
            side[: len(sound[room:])] += loudness * share * sound[room:]

    def play(
        self, voice: str, pattern: str, bar: float, root: int, loudness: float, pan: float = 0
    ) -> None:
        """Add a bar's pattern, whose first degree is `root` steps up the scale from the key."""
        for start, length, step in _notes(pattern):
            octave, degree = divmod(root + step, len(self.tune.scale))
            pitch = self.tune.key + 12 * octave + self.tune.scale[degree]
            sound = self._tone(_VOICES[voice], pitch, 0.9 * length * self.bar_seconds)
            self.add(sound, bar + start, loudness, pan)


def play_tune(name: str) -> np.ndarray:
    """Return a built-in tune as 16-bit samples, a row for each with its left and right."""
    tune = SCORES[name]
    chords = [_DEGREES.index(each) for each in tune.chords + tune.chords[:_BARS_OF_REST]]
    loop, drums = _Loop(tune, len(chords)), {sign: _drum(sign) for sign in "ksh"}
    for bar, pattern in enumerate(tune.melody.split()):
        # The later two are its echoes.
        for delay, loudness, pan in ((0, 0.3, 0), (3 / 16, 0.07, 0.8), (3 / 8, 0.035, -0.8)):
            loop.play(tune.lead, pattern, bar + delay, 7 * (tune.lead == "flute"), loudness, pan)
    for bar, chord in enumerate(chords):
        # The upper chords are taken an octave down, so that the parts keep to their range.
        root = chord - 7 * (chord > 4)
        loop.play("bass", tune.bass, bar, root - 14, 0.3)
        is_alone = bar >= len(tune.chords)
        loop.play("pluck", tune.arpeggio, bar, root, 0.2 if is_alone else 0.11, 0.35)
        for degree, pan in zip("135", (-0.6, 0.2, -0.2), strict=True):
            loop.play("pad", degree, bar, root - 7, 0.06, pan)
        for step, sign in enumerate(tune.drums):
            if sign in drums:
                loop.add(drums[sign], bar + step / len(tune.drums), 0.5)
    scaled = loop.samples.T * (_PEAK * 32_767 / np.abs(loop.samples).max())
    return np.ascontiguousarray(scaled, np.int16)
