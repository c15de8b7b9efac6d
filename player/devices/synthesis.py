"""The sound effects, computed from a few notes each."""

from typing import TYPE_CHECKING, NamedTuple

from fd.games import Event

if TYPE_CHECKING:
    import numpy as np

RATE = 44_100


class Note(NamedTuple):
    """One tone of a sound effect."""

    # Semitones from the A at 440 Hz, and how many it slides by.
    pitch: float
    seconds: float
    start: float = 0
    loudness: float = 0.3
    slide: float = 0
    noise: float = 0


def _arpeggio(*pitches: float, gap: float = 0.055, ring: float = 0.3) -> list[Note]:
    return [Note(pitch, ring, index * gap, 0.2) for index, pitch in enumerate(pitches)]


_BY_EVENT = {
    Event.SHIFT: [Note(14, 0.025, loudness=0.08)],
    Event.ROTATE: [Note(10, 0.05, loudness=0.14, slide=4)],
    Event.INITIAL_ROTATION: [Note(15, 0.08, loudness=0.14, slide=7)],
    Event.HOLD: _arpeggio(3, -2, gap=0.04, ring=0.08),
    Event.LAND: [Note(-17, 0.04, loudness=0.16, noise=0.2)],
    Event.LOCK: [Note(-22, 0.09, slide=-7, noise=0.25)],
    Event.HARD_DROP: [Note(-26, 0.14, slide=-10, noise=0.4)],
    Event.CLEAR: _arpeggio(3, 7, 10),
    Event.T_SPIN: _arpeggio(10, 17, 22, gap=0.035),
    Event.COLLAPSE: [Note(-29, 0.12, loudness=0.2, noise=0.3)],
    Event.GAUGE_FULL: _arpeggio(22, 27, gap=0.08),
    Event.CASCADE: _arpeggio(27, 22, 19, 15, 10, gap=0.035, ring=0.15),
    Event.CHAIN: _arpeggio(15, 19, 22, 27, gap=0.04),
    Event.RISE: [Note(-31, 0.16, slide=7, noise=0.3)],
    Event.STACK_CHANGED: [Note(-5, 0.18, loudness=0.18, slide=-12, noise=0.5)],
    Event.LEVEL_UP: _arpeggio(3, 10, 15, 19, gap=0.09, ring=0.45),
    Event.MESSAGE: _arpeggio(19, 24, gap=0.07, ring=0.14),
    Event.LIFE_LOST: _arpeggio(3, -2, -9, gap=0.11, ring=0.3),
    Event.GRADE_UP: _arpeggio(15, 22, 27, 31, 34, gap=0.06, ring=0.6),
    Event.GEM: _arpeggio(31, 38, 34, 43, gap=0.03, ring=0.2),
    Event.TARGET: [Note(15, 0.22, loudness=0.2, slide=12), Note(27, 0.3, 0.12, 0.18)],
}
EVENT_SOUNDS = {int(event): str(event.name) for event in _BY_EVENT}
SCORES = {str(event.name): notes for event, notes in _BY_EVENT.items()} | {
    "count": [Note(3, 0.12, loudness=0.2)],
    "warning": [Note(-12, 0.07, start, 0.2) for start in (0, 0.11)],
    "cut-off": _arpeggio(10, 7, 3, 5, gap=0.16, ring=0.6),
    "cleared": _arpeggio(3, 7, 10, 15, 19, 22, 27, gap=0.1, ring=0.8),
    "lost": _arpeggio(-2, -6, -9, -14, gap=0.16, ring=0.5),
}


def synthesise(notes: list[Note]) -> "np.ndarray":
    """Mix notes into mono samples of 16 bits."""
    # Not at the top, so that the window does not wait for it.
    import numpy as np

    wave = np.zeros(int(RATE * max(note.start + note.seconds for note in notes)) + 2)
    for note in notes:
        way = np.linspace(0, 1, int(RATE * note.seconds))
        phase = np.cumsum(2 * np.pi * 440 * 2 ** ((note.pitch + note.slide * way) / 12) / RATE)
        tone = np.sin(phase) + 0.3 * np.sin(2 * phase) * (1 - way) + 0.12 * np.sin(3 * phase)
        hiss = np.convolve(
            np.random.default_rng(0).uniform(-1, 1, way.size), np.ones(6) / 3, "same"
        )
        # Two milliseconds of attack, and a fall to nothing, keep both ends from clicking.
        envelope = np.minimum(1, way * note.seconds / 0.002) * (1 - way) ** 3
        first = int(RATE * note.start)
        mixed = (1 - note.noise) * tone + note.noise * hiss
        wave[first : first + way.size] += note.loudness * envelope * mixed
    return (np.clip(wave, -1, 1) * 32_767).astype(np.int16)
