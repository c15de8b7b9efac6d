"""The solver's answers as words and warnings."""

import pytest

from fd.solver.results import Intention, LevelAnswer, Page, PlacedPiece, Solution
from fd.solver.warnings import solver_doubts
from fd.solver.words import verdict_words


def of(pieces):
    placed = tuple(PlacedPiece(n + 1, "T", (), False, False) for n in range(pieces))
    return Solution(2, 0, b"", (Page((), placed),), "")


def solvable(**facts):
    return LevelAnswer(2, "solvable", **{"pieces": 4, "solutions": (of(4),), **facts})


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (solvable(), "Solvable in 4 pieces"),
        (solvable(count=1, count_is_exact=True), "Solvable in 4 pieces, 1 way"),
        (solvable(count=1000), "Solvable in 4 pieces, at least 1,000 ways"),
        (solvable(pieces=None, seed=0), "Solvable with seed 0 in 4 pieces (perhaps fewer)"),
        (LevelAnswer(2, "unsolvable", count=0, count_is_exact=True), "Unsolvable"),
        (LevelAnswer(2, "unsolvable", seed=7), "Unsolvable with seed 7"),
        (LevelAnswer(2, "unknown", "the time ran out"), "Unknown: the time ran out"),
    ],
)
def test_a_verdict_in_words(answer, words):
    assert verdict_words(answer) == words


def test_an_unsolvable_level_is_warned_of_with_its_seed_and_caveat():
    ((path, cause),) = solver_doubts(LevelAnswer(2, "unsolvable", seed=0, caveat="a stack stays"))
    assert path == ("levels", 1)
    assert "unsolvable with seed 0" in cause
    assert "a stack stays" in cause


@pytest.mark.parametrize(
    ("intention", "words"),
    [
        (Intention(False, 4, (of(3),)), "does not clear"),
        (Intention(True, 4, (of(3), of(4))), "shorter solution, of 3 pieces"),
        (Intention(True, 4, (of(4),)), "another solution"),
    ],
)
def test_an_intended_solution_gets_its_gravest_warning(intention, words):
    ((path, cause),) = solver_doubts(solvable(intention=intention))
    assert path == ("levels", 1, "solution")
    assert words in cause


def test_what_is_fine_or_unproved_is_no_warning():
    assert solver_doubts(solvable(intention=Intention(True, 4, ()))) == []
    assert solver_doubts(solvable(intention=Intention(None, 4, ()))) == []
    assert solver_doubts(LevelAnswer(2, "unknown", "the time ran out")) == []
