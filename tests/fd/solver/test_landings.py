"""The flood fill of places, held to the search that tries every button on every frame."""

import random

import pytest

import fd
from fd.solver.core.effort import Effort
from fd.solver.core.moves import MoveFinder
from fd.solver.core.routes import MOST_NODES, Router
from puzzles import puzzle


def random_rows(seed):
    draw = random.Random(seed)
    rows = ["".join(draw.choices("X.", [share, 1 - share], k=10)) for share in (0.2, 0.3, 0.4, 0.5)]
    return [row if "." in row else "." + row[1:] for row in rows]


@pytest.mark.parametrize("gravity", [0, 20])
@pytest.mark.parametrize("letter", "IJLOSTZ")
def test_the_flood_finds_just_the_places_in_reach(letter, gravity):
    rows = random_rows(f"{letter}{gravity}")
    level = "delays = { das = 3, lock = 60 }"
    game = fd.new_game(puzzle(letter, "lines = 9", *rows, level=level, gravity=gravity))
    effort = Effort(lambda: None)
    moves = MoveFinder(False, False, True, {}, effort).moves(game, None, 0)
    in_reach = {tuple(each.cells) for each in fd.placements(game)}
    assert in_reach <= {tuple(move.piece().cells) for move in moves}

    router, made = Router(effort, MOST_NODES), set()
    for move in moves:
        route = router.route(game, True, move, False)
        assert not route.doubt
        if route.buttons is not None:
            after = game.copy()
            after.play(route.buttons)
            assert after.last_lock.piece.cells == move.piece().cells
            made.add(tuple(move.piece().cells))
    assert made == in_reach
    assert gravity or len(made) == len(moves)
