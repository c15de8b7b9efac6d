"""Tiny puzzles, and a window in which they have been solved."""

from games import board

RULES = "hold = false\ncascade = { enabled = false }"
# I, S and Z fill its gap in one way each, J and L in two, T in three, and O in none.
GAP = "XXXX.XXXXX"


def puzzle(sequence, more="", rows=(GAP,)):
    return (
        f'sequence = "{sequence}"\nrepeat = false\ngoal = {{ lines = 1 }}\n{more}\n{board(*rows)}'
    )


def settle(window, qtbot):
    """Wait for every level's answer, and return the solver's strip."""
    strip = window.edit.solver
    qtbot.waitUntil(lambda: not strip.answers.busy, timeout=60_000)
    return strip
