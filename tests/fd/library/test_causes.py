import pytest

import fd
from games import QUICK, board, course, frames
from libraries import save_all


def cause(folder, script, level="", gravity='"2/3"', origin="played"):
    played = course(level, pieces="O", defaults=f"gravity = {gravity}\n{QUICK}")
    save_all(folder, a=fd.run(played, frames(script * 40)).updated(origin=origin))
    (found,) = fd.summary(folder).courses[0].levels[0].causes
    return found


@pytest.mark.parametrize("gravity", [0, '"2/3"', 20])
def test_only_dropping_is_not_blamed_on_the_speed(tmp_path, gravity):
    assert cause(tmp_path, ".5 H ", gravity=gravity) == "did not steer"


def test_touching_nothing_is_not_blamed_on_the_speed(tmp_path):
    assert cause(tmp_path, ".40 ") == "did not steer"


def test_steering_with_time_to_spare_and_never_to_a_wall_is_misdropping(tmp_path):
    assert cause(tmp_path, ".2 L . R . H ") == "misdrops piled up"


def test_pieces_that_lock_on_their_way_to_the_wall_could_not_reach_it(tmp_path):
    assert cause(tmp_path, ". L39 ", "delays = { das = 60 }") == "could not reach the wall"


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        (".8 L . H ", "misdrops piled up"),
        (".8 L . L . H ", "could not reach the wall"),
    ],
)
def test_a_push_against_the_stack_is_an_attempt_and_stopping_beside_it_is_not(
    tmp_path, script, expected
):
    ridge = board(*["..X......."] * 8)
    assert cause(tmp_path, script, ridge, gravity=2) == expected


def test_a_wall_that_no_inputs_reach_needs_no_attempt(tmp_path):
    level = 'gimmicks = ["lock-on-contact"]'
    assert cause(tmp_path, ".5 ", level, gravity=20) == "could not reach the wall"


def test_the_bots_own_games_are_judged_as_its_ratings_are(tmp_path):
    assert cause(tmp_path, ".5 H ", origin="bot") == "could not reach the wall"
