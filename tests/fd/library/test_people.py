import math
import random

from fd.balance.results import LevelRating
from fd.library.people import PeopleOnLevel, beside_ratings, first_tries
from fd.library.reading import read_entries
from fd.library.scanning import find_files
from fd.progress import no_progress
from games import course
from libraries import LEVELS, NIGHT, PARTS, five_games, game, save_all

RATINGS = {n: LevelRating(n, 3.0 * n, (3.0 * n - 3, 3.0 * n + 3)) for n in range(1, 21)}


def read(folder):
    return read_entries(find_files([folder]), no_progress)


def trial_of(seed, true_ratings, games=13):
    """Three players of unknown skill, each of whom plays from level 1 until a loss."""
    dice, tries = random.Random(seed), {}
    for name in "ABC":
        skill = dice.uniform(45, 70)
        for _ in range(games):
            for level in RATINGS:
                rating = true_ratings.get(level, RATINGS[level].rating)
                wins = dice.random() < 1 / (1 + math.exp((rating - skill) / 6))
                won, lost = tries.setdefault(level, {}).get(name, (0, 0))
                tries[level][name] = won + wins, lost + (not wins)
                if not wins:
                    break
    people = {level: PeopleOnLevel(level, each, ()) for level, each in tries.items()}
    judged = beside_ratings(people, RATINGS)
    return judged, {level: each.differs for level, each in judged.items() if each.differs}


def test_people_who_agree_with_the_bot_are_seldom_said_not_to():
    assert sum(bool(trial_of(seed, {})[1]) for seed in range(40)) <= 4


def test_a_level_that_is_far_harder_for_people_is_called_out_alone_and_rated():
    trials = [trial_of(seed, {7: 58}) for seed in range(20)]
    assert sum(called == {7: "harder"} for _, called in trials) >= 18
    assert sum(judged[7].interval[0] <= 58 <= judged[7].interval[1] for judged, _ in trials) >= 18


def test_a_level_that_everyone_clears_against_the_odds_is_easier():
    people = {n: PeopleOnLevel(n, {"A": (15, 15)}, ()) for n in (5, 6)}
    people[18] = PeopleOnLevel(18, {"A": (12, 0)}, ())
    judged = beside_ratings(people, RATINGS)
    assert [each.differs for each in judged.values()] == ["", "", "easier"]
    assert judged[18].rating is None


def test_one_unlucky_game_or_a_lone_level_proves_nothing():
    for tries in ((0, 1), (0, 9), (9, 0)):
        (judged,) = beside_ratings({8: PeopleOnLevel(8, {"A": tries}, ())}, RATINGS).values()
        assert (judged.differs, judged.rating) == ("", None)


def test_games_count_on_each_level_that_still_plays_as_it_did(tmp_path):
    games = read(five_games(tmp_path))
    found = first_tries(NIGHT, games)
    assert {n: (each.won, each.lost) for n, each in found.items()} == {
        1: (5, 0),
        2: (3, 1),
        3: (2, 1),
    }
    assert found[2].tries["Bram"] == (1, 1)
    assert found[2].causes == [("ran out of time", 1)]
    edited = course(f'{LEVELS[0]}\nname = "New"', "goal = { pieces = 9 }", **PARTS)
    assert list(first_tries(edited, games)) == [1]


def test_the_start_that_a_rewound_playtest_shares_counts_once(tmp_path):
    save_all(tmp_path, a=game(9, "lose"), b=game(9, 9, "stop"))
    found = first_tries(NIGHT, read(tmp_path))
    assert [(each.won, each.lost) for each in found.values()] == [(1, 0), (1, 1)]
