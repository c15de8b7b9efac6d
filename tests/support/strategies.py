"""Random courses and random play, for property tests."""

import random

from hypothesis import strategies as st

import fd

RULES = st.fixed_dictionaries(
    {"ready": st.integers(0, 3)},
    optional={
        "previews": st.integers(0, 6),
        "hold": st.booleans(),
        "irs": st.booleans(),
        "ihs": st.booleans(),
        "spawn_drop": st.booleans(),
        "hidden_rows": st.integers(2, 4),
        "kicks": st.sampled_from(["falling-down", "none"]),
        "kick_das": st.sampled_from(["charged", "held"]),
        "lock_start": st.sampled_from(["next-step", "landing"]),
        "down_lock": st.sampled_from(["press", "held", "none"]),
        "spawn_orientation": st.sampled_from(["flat", "random"]),
        "randomizer": st.sampled_from(["alternating-bag", "bag", "random", "history"]),
        "cascade": st.fixed_dictionaries({"size": st.integers(1, 12)}),
    },
)
# Nearly full rows with a gap under the spawn, so that even random play clears some.
ROWS = st.sampled_from(["XXXX..XXXX", "XXX....XXX", "X*XX.XXXXX", "XXX...XX*X", ".XXXXXXXXX"])
DELAYS = st.fixed_dictionaries(
    {name: st.integers(0, 3) for name in ("entry", "line_entry", "line_clear")}
    | {name: st.integers(1, 6) for name in ("lock", "das", "arr")}
)
BIG = st.just({"kind": "big"})
RISE = st.fixed_dictionaries({"kind": st.just("rise"), "every_pieces": st.integers(1, 4)})


def levels(gimmicks):
    return st.fixed_dictionaries(
        {
            "gravity": st.sampled_from(["0", "1/7", "2/3", "1", "5/2", "20G"]),
            "delays": DELAYS,
            "goal": st.fixed_dictionaries({"pieces": st.integers(2, 30)}),
            "board": st.lists(ROWS, max_size=8).map("\n".join),
            "gimmicks": gimmicks,
        }
    )


def courses(gimmicks=None, most_levels=4):
    if gimmicks is None:
        gimmicks = st.lists(BIG | RISE, max_size=2, unique_by=lambda gimmick: gimmick["kind"])
    return st.fixed_dictionaries(
        {
            "format": st.just(1),
            "title": st.just("Random"),
            "rules": RULES,
            "levels": st.lists(levels(gimmicks), min_size=1, max_size=most_levels),
        }
    ).map(fd.Course.model_validate)


def mashing(seed, count=400):
    """Buttons that stay down for a few frames, as fingers do."""
    dice = random.Random(seed)
    held, result = 0, []
    for _ in range(count):
        if dice.random() < 0.45:
            held = sum(1 << bit for bit in range(10) if dice.random() < 0.13)
        result.append(held)
    return result


SEEDS = st.integers(0, 2**32 - 1)
