"""For each style of play: the weights that a fit starts from, and the drills that judge it."""

from dataclasses import dataclass, field

from fd.engine import counts
from fd.engine.game import Game
from training.self_play import Drill


@dataclass(frozen=True)
class Lesson:
    """A style's fit. It starts from the fitted style `base`, with the values in `start`.

    The features in `base` and `start` are fitted, but for those that are `fixed`.
    """

    base: str
    start: dict[str, int]
    drills: list[Drill]
    generations: int
    fixed: dict[str, int] = field(default_factory=dict)


def _low_stack(_: Game, after: Game) -> float:
    return -after.board.stack_height / 10


def _tally(before: Game, after: Game, index: int) -> int:
    return after.counts[index] - before.counts[index]


def _fours(before: Game, after: Game) -> float:
    return _tally(before, after, counts.FOURS)


def _score(before: Game, after: Game) -> float:
    return (after.score - before.score) / 1000 + _tally(before, after, counts.T_SPINS) / 2


def _goal(_: Game, after: Game) -> float:
    return after.status == "cleared"


def _combo(before: Game, after: Game) -> float:
    return _goal(before, after) + (after.combo >= 3) / 4


def _chain(before: Game, after: Game) -> float:
    return _goal(before, after) + min(after.chain, 3) / 4


_ENDLESS = "goal = { endless = true }\n"
_SLOW, _FAST = 'gravity = "1/60"\n', 'gravity = "20G"\n'
_PLAIN = "cascade = { enabled = false }\n"
_NO_HOLD = _PLAIN + "hold = false\n"
# As on the NES: no hold, no kicks, one preview, and droughts.
_CLASSIC = _NO_HOLD + 'randomizer = "random"\nkicks = "none"\n'
_RISING = 'gimmicks = [{ kind = "rise", rows = "random", every_pieces = 7 }]\n'
_DIG = 'goal = { dig = true }\ngimmicks = [{ kind = "dig", rows = 6, holes = HOLES }]\n'
# A stack for fours whose I does not come.
_DEEP_WELL = 'goal = { pieces = 40 }\nboard = """\n' + 13 * "XXXXXXXXX.\n" + '"""\n'

# Thiery and Scherrer's BCTS weights, times ten, and our own for gravity and a low spawn.
_BCTS = {
    "landing_height": -126,
    "eroded_cells": 66,
    "row_transitions": -92,
    "column_transitions": -198,
    "holes": -131,
    "well_depth": -105,
    "hole_depth": -16,
    "rows_with_holes": -240,
    "uphill": -150,
}
_CROWDED = {"crowded": -700}
_STACKING = {
    "landing_height": -20,
    "eroded_cells": 0,
    "row_transitions": -20,
    "well_depth": 0,
    "single": -200,
    "double": -300,
    "triple": -300,
    "four": 600,
    "wasted_i": 0,
    "holding_i": 150,
    "overhangs": 100,
    "hole_work": -20,
    "down_1": -15,
    "down_2": -60,
    "down_3": -130,
    "up_1": -25,
    "up_2": -80,
    "up_3": -160,
    "cliff_rows": -50,
    "pit_1": 0,
    "pit_2": -70,
    "pit_3": -220,
    "low_edge": -20,
    "spread": -10,
    "high_beside_well": -20,
    "top": -10,
    "tall": -20,
    "no_flat": -80,
    "one_flat": -20,
    "no_skew": -70,
    "one_skew": -10,
    "wide_flat": 10,
    "inner_well": -200,
    "ready_rows": 60,
    "four_ready": 100,
}
# The pieces do not care which wall has the well, but people keep it on the right.
_RIGHT_WELL = {"left_well": -250, **_CROWDED}
_T_SLOTS = {
    "t_slot": 500,
    "t_slot_single": 800,
    "t_slot_double": 1100,
    "t_spin_lines": 400,
    "t_notch": 30,
    "t_notch_single": 80,
    "t_notch_double": 150,
    "wasted_t": -200,
    "holding_t": 200,
    "inner_well": 0,
    "single": -100,
    "double": -100,
}
_COMBOS = {
    "lacking_2": 150,
    "lacking_3": 200,
    "lacking_4": 150,
    "inner_well": 0,
    "four": 0,
    "combo_kept": 400,
    "combo_broken": 0,
    "ready_rows": 0,
    "four_ready": 0,
}
_DIGGING = {"wanted_gaps": -20, "wanted_work": -40, "hole_work": -10, "overhangs": 50}
_FLAT = {"single": 0, "double": 0, "triple": 0, "four": 0, "top": -50, "spread": -5}

LESSONS = {
    "survival": Lesson(
        "",
        _BCTS | {"overhangs": 0, "hole_work": 0, "shafts": 150},
        [
            *(
                Drill(_ENDLESS + speed + _RISING, rules, 2000, _low_stack, -40, 0, 0.02, "survival")
                for speed in (_SLOW, _FAST)
                for rules in (_PLAIN, _NO_HOLD)
            ),
            Drill(_DEEP_WELL + _SLOW, _CLASSIC, 2000, _goal, -40, 0, 0.02, "survival"),
        ],
        40,
        _CROWDED,
    ),
    "fours": Lesson(
        "survival",
        _STACKING,
        [
            Drill(_ENDLESS + _SLOW, _CLASSIC, 1200, _fours, -5, look_ahead=1),
            Drill(_ENDLESS + _SLOW, _NO_HOLD, 1000, _fours, -5, slips=0.01),
            Drill(_ENDLESS + _SLOW, _PLAIN, 600, _fours, -5, slips=0.04),
        ],
        100,
        _RIGHT_WELL,
    ),
    "fast-fours": Lesson(
        "fours",
        {"low_middle": -20, "uphill": -80},
        [
            Drill(_ENDLESS + _FAST, _PLAIN, 1200, _fours, -10, slips=0.02),
            Drill(_ENDLESS + _FAST, _NO_HOLD, 600, _fours, -10, look_ahead=1),
        ],
        70,
        _RIGHT_WELL,
    ),
    "t-spins": Lesson(
        "fours",
        _T_SLOTS,
        [
            Drill(
                "goal = { score = 9999999 }\ntime_limit = 99999\n" + _SLOW, _PLAIN, 600, _score, -8
            ),
            Drill("goal = { t_spins = 999 }\n" + _SLOW, _PLAIN, 300, _score, -8, 1, 0.01),
        ],
        60,
        {"left_well": 0, **_CROWDED},
    ),
    "combos": Lesson(
        "fours",
        _COMBOS,
        [
            Drill("goal = { best_combo = 3 }\n" + _SLOW, _PLAIN, 600, _combo, -3, slips=0.01),
            Drill("goal = { best_combo = 5 }\n" + _SLOW, _PLAIN, 400, _combo, -3, look_ahead=1),
        ],
        50,
        {"left_well": 0, **_CROWDED},
    ),
    "digging": Lesson(
        "survival",
        _DIGGING,
        [
            Drill(_DIG.replace("HOLES", holes) + speed, _PLAIN, 1200, _goal, -3, slips=0.01)
            for holes, speed in (("1", _SLOW), ("3", _SLOW), ("2", _FAST))
        ],
        40,
        _CROWDED,
    ),
    "chains": Lesson(
        "survival",
        _FLAT | {"chain_rows": 500, "chain_links": 800, "top": 0, "eroded_cells": 0},
        [Drill("goal = { best_chain = 2 }\n" + _SLOW, "cascade.size = 30", 1500, _chain, -3)],
        40,
        _CROWDED,
    ),
    "all-clears": Lesson(
        "survival",
        _FLAT | {"pieces_to_all_clear": -100, "pit_1": 0, "pit_2": 0, "no_flat": 0, "no_skew": 0},
        [Drill("goal = { all_clears = 1 }\npiece_limit = 40\n" + _SLOW, _PLAIN, 800, _goal, 0, 2)],
        30,
        _CROWDED,
    ),
}
