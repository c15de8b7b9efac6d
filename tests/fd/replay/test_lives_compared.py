"""Games whose courses give different numbers of lives."""

import pytest

import fd
from games import course, frames
from schemas.buttons import RETRY

INPUTS = [*frames(".2 H .2"), RETRY, *frames(".4 H .4 H .2")]


def version(lives, action='kind = "add", name = "score", value = 0'):
    level = f'triggers = [{{ when = "pieces == 2", do = [{{ {action} }}] }}]'
    return course(level, pieces="O", rules=f"lives = {lives}")


def difference(new):
    return fd.retest(new, fd.run(version(3), INPUTS)).difference


@pytest.mark.parametrize("lives", [2, 5, '"unlimited"'])
def test_another_number_of_lives_hides_no_later_difference(lives):
    assert difference(version(lives)) is None
    found = difference(version(lives, 'kind = "add", name = "score", value = 7'))
    assert (found.frame, found.what) == (16, "the score")


def test_a_life_gained_is_a_difference():
    found = difference(version(5, 'kind = "add", name = "lives", value = 1'))
    assert (found.frame, found.what) == (16, "the lives")


def test_a_retry_with_no_life_to_spare_is_a_difference():
    found = difference(version(1))
    assert (found.frame, found.what) == (6, "the lives")
