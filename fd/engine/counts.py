"""What a level counts, besides its lines, pieces, time and score: a list, and its indexes."""

from typing import Final, Literal

from fd.engine.integers import i64

TallyName = Literal[
    "singles", "doubles", "triples", "fours", "cascades", "t_spins", "all_clears", "gems",
    "targets", "best_combo", "best_chain",
]  # fmt: skip

# In the order of the names. The first four are by the size of the clear.
SINGLES: Final = 0
FOURS: Final = 3
CASCADES: Final = 4
T_SPINS: Final = 5
ALL_CLEARS: Final = 6
GEMS: Final = 7
TARGETS: Final = 8
BEST_COMBO: Final = 9
BEST_CHAIN: Final = 10
NO_COUNTS: Final = [0] * 11


def with_added(counts: list[int], index: i64, amount: int) -> list[int]:
    """Return the counts with one of them greater. Copies of a game share the old list."""
    counts = counts.copy()
    counts[index] += amount
    return counts


def with_at_least(counts: list[int], index: i64, count: int) -> list[int]:
    """Return the counts with one of them raised to `count`, if it was less."""
    return counts if count <= counts[index] else with_added(counts, index, count - counts[index])
