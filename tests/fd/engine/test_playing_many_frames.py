"""`Game.play` takes short cuts through waits, and must end as so many steps do."""

import pytest

import fd
from games import course, frames


@pytest.mark.parametrize("explain", [False, True])
@pytest.mark.parametrize("limit", ["", "time_limit = 9", "time_limit = 10", "deadline = 12"])
def test_every_run_of_frames_ends_as_its_steps_do(limit, explain):
    played = course(f"{limit}\ndelays = {{ entry = 8 }}", rules="ready = 4")
    inputs = frames(".5 H .3 L2 .6 H2 .2 A .9")
    stepped = fd.new_game(played)
    stepped.explain = explain
    for count, buttons in enumerate(inputs, 1):
        stepped.step(buttons)
        game = fd.new_game(played)
        game.explain = explain
        game.play(inputs[:count])
        one, other = (
            (each.checksum(), each.frame, each.events, each.status, each.explanation is None)
            for each in (game, stepped)
        )
        assert one == other
    assert stepped.status == ("timed-out" if limit else "playing")
