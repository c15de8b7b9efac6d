import pytest

from games import start


@pytest.mark.parametrize(("time_limit", "deadline"), [(20, 50), (50, 20)])
def test_the_earlier_of_a_time_limit_and_a_deadline_ends_the_game(time_limit, deadline):
    game = start("T", f"time_limit = {time_limit}\ndeadline = {deadline}")
    game.play([0] * 100)
    assert (game.status, game.frame) == ("timed-out", 20)
