from collections import Counter
from itertools import pairwise

import pytest

import fd
from fd.engine.stream import Stream
from games import course, press


def dealt(randomizer, count=28_000, seed=1):
    return fd.deal_pieces(course(rules=f'randomizer = "{randomizer}"'), count, seed=seed)


def test_the_generator_is_xoshiro128_starstar():
    stream = Stream(1, 2, 3, 4)
    assert [stream.next_word() for _ in range(5)] == [11520, 0, 5927040, 70819200, 2031721883]


@pytest.mark.parametrize(("randomizer", "share"), [("alternating-bag", 0.9375), ("bag", 0.75)])
def test_bags_hold_all_seven_and_alternate_as_stated(randomizer, share):
    letters = dealt(randomizer)
    assert all(len(set(letters[i : i + 7])) == 7 for i in range(0, len(letters), 7))
    for pair in ("SZ", "JL"):
        steps = list(pairwise(letter for letter in letters if letter in pair))
        assert sum(a != b for a, b in steps) / len(steps) == pytest.approx(share, abs=0.012)


@pytest.mark.parametrize(
    ("randomizer", "low", "high"), [("random", 0.44, 0.48), ("history", 0.025, 0.045)]
)
def test_how_often_a_piece_is_among_the_last_four(randomizer, low, high):
    letters = dealt(randomizer)
    repeats = sum(letters[i] in letters[i - 4 : i] for i in range(4, len(letters)))
    assert low < repeats / len(letters) < high
    assert len(set(letters)) == 7
    assert all(3700 < count < 4300 for count in Counter(letters).values())


def test_a_sequence_repeats_for_ever():
    assert fd.deal_pieces(course(pieces="TIO"), 8) == "TIOTIOTI"


def test_previews_orientation_and_gimmicks_leave_the_pieces_alone():
    other = course('gimmicks = ["big"]', rules='previews = 6\nspawn_orientation = "random"')
    assert fd.deal_pieces(other, 50, seed=9) == fd.deal_pieces(course(), 50, seed=9)
    assert fd.deal_pieces(course(), 50, seed=8) != fd.deal_pieces(course(), 50, seed=9)


def test_a_random_orientation_is_the_one_the_preview_showed():
    states = set()
    for seed in range(30):
        game = fd.new_game(course(rules='spawn_orientation = "random"'), seed=seed)
        shown = game.queue[0].rotation
        press(game, ".")
        assert game.piece.rotation == shown
        states.add(shown)
    assert states == {0, 1, 2, 3}
