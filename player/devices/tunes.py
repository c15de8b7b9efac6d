"""The built-in music, as scores. `band` plays them.

A pattern has a sign for each step of a bar. In a melody, 1 to 7 are the scale's degrees, a to g
the same an octave up, "-" holds a note and "." rests. In a bass line or an arpeggio they count
from the chord's root. For the drums, k is the kick, s the snare and h the hi-hat.
"""

from typing import NamedTuple

_MAJOR = 0, 2, 4, 5, 7, 9, 11
_MINOR = 0, 2, 3, 5, 7, 8, 10
_PHRYGIAN = 0, 1, 3, 5, 7, 8, 10


class Tune(NamedTuple):
    """Sixteen bars of melody over their chords, and what accompanies each bar."""

    beats_a_minute: int
    # In semitones from the A at 440 Hz.
    key: int
    scale: tuple[int, ...]
    # The degree of each bar's chord.
    chords: str
    melody: str
    lead: str
    bass: str
    arpeggio: str
    drums: str


SCORES = {
    "stroll": Tune(
        108, -9, _MAJOR, "16451625" "45364511",
        "3-5-a-5- 6-5-3--- 4-6-a-6- 5---..2- 3-5-a-b- c-a-6--- b-6-4-6- 5-7-b--- "
        "c--ba-6- b--a7-5- 7-5-3-57 a---6-.. 6-a-d-c- b-7-5-67 a------- ....5-4-",
        "flute", "1-.5a-5.", ".35a.35a", "k.h.s.h.k.hks.h.",
    ),
    "ponder": Tune(
        72, -12, _MINOR, "16371467" "41634677",
        "e---c--- a-----.. 7-c-e--- d---b--- c---a-5- 6---a--- c--ba-6- 7------- "
        "f---e-d- e---c--- a-c-f--- e------- d---a--- c-b-a--- b---d--- 7-----..",
        "bell", "1-------", "15a5c5a5", "........",
    ),
    "drive": Tune(
        132, -5, _MINOR, "11671145" "67316755",
        "5--5-43- 1---.134 6--5-3-- 4---2--- 5--5-7a- a--7-5-- 6--4-6a- 7---5-.. "
        "a--a-76- b--b-a7- c-b-7-5- a---5-.. 6-a-c-a- b-7-4-7- b---7--- 5---..34",
        "reed", "11a11a1a", "1535a535", "k.h.s.h.k.k.s.hh",
    ),
    "chase": Tune(
        156, -7, _MINOR, "11664455" "17674655",
        "1-15-5a- 7-5-3-5- 6-6a-ac- b-a-6--- 4-46-6a- d-c-a-6- 5-57-7b- e---b-7- "
        "c--b-a5- b--a-74- a--7-63- 4-7-b--- d--c-a6- c--b-a6- b-7-5-7- b---....",
        "reed", "1a1a1a1a1a1a1a5a", "135a135a135ac5a5", "k.h.s.hkk.h.s.hs",
    ),
    "boss": Tune(
        144, -9, _PHRYGIAN, "11211167" "44226721",
        "1--1--5- 4-3-2-1- 2--2--6- 5------- a--a--5- a-b-a-5- 6--a--c- b---7--- "
        "d---a-6- 4-6-a--- b---6-4- 2-4-6--- c--a--6- d--b--7- b-a-b-d- a-----..",
        "brass", "1.11.1a.1.11.121", "15a15a15", "k..k..s.k.kk..s.",
    ),
    "summit": Tune(
        164, -7, _MAJOR, "64156455" "45634511",
        "3-6-a-76 a--6-4-- 3-5-a-5a b--7-5-- 6-a-c-ba c--a-6a- b---7-5- b-c-d-b- "
        "c--d-cb- b--c-b7- a--b-c-- 7---5--- 6-a-d-c- b-7-b-e- c------- a---5-4-",
        "brass", "1.1a1.1a1.1a1.5a", "1535a535c535a535", "k.h.s.h.k.h.s.hk",
    ),
}  # fmt: skip
