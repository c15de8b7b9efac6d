"""The solver agrees with a brute force through the engine, on small random levels."""

import os
import re
from collections import Counter
from contextlib import suppress
from itertools import accumulate
from random import Random

import pytest

import brute_force
import fd
from brute_force import Trail, outcome
from fd.engine.buttons import ALL, HARD
from fd.solver.hinting import hint
from fd.solver.solving import solve_level, solve_queues
from random_puzzles import puzzle_text

# Far more than any of these levels needs, so that no answer depends on the machine's speed.
SECONDS = 120
BATCH = 40
# More can be asked for, to look further after a change to the solver or the engine.
BATCHES = int(os.environ.get("FD_PUZZLE_BATCHES", "4"))
# The brute force gives up on a level after this many frames.
STEPS = 60_000


def played(start, inputs, page_breaks=()):
    """Return how these inputs end the try, the pieces that they place, and each page's board.

    A page also ends after each number of pieces in `page_breaks`.
    """
    game, trail, boards = start.copy(), Trail(), {}
    for buttons in inputs:
        if trail.placed and trail.expected is None and len(trail.placed) in page_breaks:
            trail = Trail(trail.placed, trail.placed[-1][0] + 1)
        masks = game.board.masks.copy()
        boards.setdefault(trail.page, tuple(game.board.text_rows()))
        game.step(buttons)
        trail = trail.after(masks, game)
        if outcome(start, game) is not None:
            break
    return outcome(start, game), trail.placed, boards


def check_solution(start, solution):
    """Play a solution, hold it to its pages, and return its pieces as the brute force has them."""
    # A page that would outgrow the field is drawn as two.
    page_breaks = list(accumulate(len(page.pieces) for page in solution.pages))
    won, placed, boards = played(start, solution.inputs, page_breaks)
    assert won, "a solution does not clear the level"
    shown = [
        (piece.number, (number, piece.kind, tuple(sorted(piece.cells))))
        for number, page in enumerate(solution.pages)
        for piece in page.pieces
    ]
    assert sorted(shown) == list(enumerate(placed, 1)), "a solution shows other pieces"
    for number, page in enumerate(solution.pages):
        assert page.board == boards[number], "a solution shows another board"
    return tuple(sorted(played(start, solution.inputs)[1]))


def check_level(text, seed, steps):
    """Return the solver's answer and the brute force's solutions, once they agree."""
    course = fd.parse_course(text)
    start = fd.new_game(course, seed=seed)
    expected = brute_force.solutions(start, text, steps=steps)
    answer = solve_level(course, 1, seed=seed, count=100_000, seconds=SECONDS)
    found = [check_solution(start, solution) for solution in answer.solutions]

    assert set(found) <= expected, "the brute force has missed a solution"
    assert len(set(found)) == len(found) == min(answer.count, 100), "solutions repeat"
    assert answer.verdict in ("unknown", "solvable" if expected else "unsolvable"), "verdict"
    assert bool(found) == (answer.verdict == "solvable")
    assert answer.pieces in (None, min(map(len, expected), default=None)), "fewest pieces"
    assert answer.count <= len(expected), "count too high"
    if answer.count_is_exact:
        assert answer.count == len(expected), f"missing: {sorted(expected - set(found))[:3]}"
    assert is_complete(answer) or answer.reason, "no reason"

    if answer.seed is None and answer.solutions:
        other_luck = fd.new_game(course, seed=seed + 1)
        assert check_solution(other_luck, answer.solutions[-1]) == found[-1], "the seed matters"

    uncounted = solve_level(course, 1, seed=seed, seconds=SECONDS)
    assert uncounted.verdict in ("unknown", "solvable" if expected else "unsolvable"), "verdict"
    assert uncounted.pieces in (None, min(map(len, expected), default=None)), "fewest pieces"
    assert all(check_solution(start, each) in expected for each in uncounted.solutions)
    return answer, expected


def is_complete(answer):
    return answer.count_is_exact and (answer.verdict == "unsolvable" or answer.pieces is not None)


def mashed(seed):
    """Yield any buttons at all, each set for a frame or a few."""
    dice = Random(seed)
    while True:
        buttons = dice.randint(0, ALL) & dice.randint(0, ALL)
        yield from [buttons if dice.random() < 0.3 else buttons & ~HARD] * dice.choice([1, 1, 2, 3])


def position(start, inputs, seed):
    """Return a game some way into these inputs or random ones, with its first try undecided."""
    dice, game, games = Random(seed), start.copy(), []
    wander = mashed(seed)
    follow = list(inputs)[: dice.randint(0, len(inputs))]
    for buttons in [*follow, *[next(wander) for _ in range(dice.randint(0, 6))]]:
        game.step(buttons)
        settled = game.copy()
        while settled.phase in ("line-clear", "cascade"):
            settled.step(0)
        if outcome(start, settled) is None:
            games.append(game.copy())
    return games[-1] if games else start


def check_hint(text, game, steps):
    """Return the hint for a game, once it has been held to the brute force's solutions."""
    expected = brute_force.solutions(game, text, in_order=True, steps=steps)
    given = hint(game, seconds=SECONDS)
    if given.verdict == "solvable":
        openings = {(placed[0][1:], len(placed)) for placed in expected}
        assert ((given.piece.kind, tuple(sorted(given.piece.cells))), given.pieces) in openings
    elif given.verdict == "unsolvable":
        assert not expected, f"the hint misses {min(expected)}"
    else:
        assert given.reason
    return given


def check_queues(text, seed):
    """Return the answers for some queues, once each has been held to that of its own level."""
    dice = Random(seed)
    letters = re.search(r'^sequence = "(\w+)"', text, re.MULTILINE)[1]
    queues = ["".join(dice.sample(letters + "TIL", len(letters))) for _ in range(5)] + [letters]
    answers = solve_queues(fd.parse_course(text), 1, queues, seed=seed, seconds=SECONDS)
    assert [answer.queue for answer in answers] == queues
    once = re.sub(r"repeat = \w+\n", "", text)
    for answer in answers:
        own = once.replace(
            f'sequence = "{letters}"', f'sequence = "{answer.queue}"\nrepeat = false'
        )
        alone = solve_level(fd.parse_course(own), 1, seed=seed, count=2, seconds=SECONDS)
        if "unknown" not in (answer.verdict, alone.verdict):
            assert answer.verdict == alone.verdict, answer.queue
        if alone.count_is_exact or alone.count > 1:
            assert answer.unique == (alone.count == 1), answer.queue
    return answers


def small_puzzles(batch):
    """Yield the texts and seeds of a batch of random puzzles, less those that have errors."""
    for seed in range(batch * BATCH, (batch + 1) * BATCH):
        with suppress(fd.FileError):
            fd.parse_course(text := puzzle_text(seed))
            yield text, seed


@pytest.mark.parametrize("batch", range(BATCHES))
def test_verdicts_counts_hints_and_queues_agree_with_the_brute_force(batch):
    verdicts = Counter()
    for text, seed in small_puzzles(batch):
        print(f"seed {seed}")
        with suppress(brute_force.TooBigError):
            answer, _ = check_level(text, seed, STEPS)
            verdicts[answer.verdict if is_complete(answer) else "open"] += 1
            inputs = answer.solutions[0].inputs if answer.solutions else []
            start = fd.new_game(fd.parse_course(text), seed=seed)
            check_hint(text, position(start, inputs, seed), STEPS)
            if "sequence" in text:
                check_queues(text, seed)
    # A solver that always said "unknown" would agree with anything.
    assert min(verdicts["solvable"], verdicts["unsolvable"]) >= 3
    assert verdicts["open"] < verdicts.total() / 2
