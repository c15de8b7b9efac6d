"""What makes a level hard, and how far players get."""

import fd
from balancing import FAST, TALL, USUAL, short
from fd.balance.factors import factors_of
from fd.balance.rating import Rater
from fd.balance.survival import survival


def factors(course, level=1):
    return {each.name: each for each in factors_of(Rater(course), level)}


def test_each_gimmick_and_timing_is_weighed_and_the_heaviest_is_first():
    found = factors(short(f'{FAST}\ngimmicks = ["no-hard-drop"]'))
    assert set(found) == {
        "Gravity 20G, not 1/60",
        "Lock 18, not 30",
        "Entry 12, not 25",
        "Line entry 12, not 25",
        "No hard drop",
    }
    gravity, lock = found["Gravity 20G, not 1/60"], found["Lock 18, not 30"]
    assert next(iter(found.values())) is gravity
    assert gravity.words == f"+{gravity.rating.rating:.0f} or more"
    assert 6 < lock.adds < 25
    assert lock.words == f"+{lock.adds:.0f}"
    assert found["No hard drop"].words == "no clear effect"


def test_limits_triggers_and_the_inherited_stack_are_weighed_too():
    harmless = '{ do = [{ kind = "say", text = "Hi" }] }'
    rule = f'triggers = [{{ when = "height > 16", do = ["lose"] }}, {harmless}]'
    course = short(
        f"goal = {{ pieces = 1 }}\n{TALL}",
        f'time_limit = "5:00"\n{rule}',
        defaults="goal = { pieces = 8 }",
    )
    found = factors(course, 2)
    assert {name: each.is_clear for name, each in found.items()} == {
        "What players arrive with": True,
        "When height > 16: lose": True,
        "Time limit 5:00": False,
    }


def test_a_plain_level_and_a_puzzle_have_nothing_to_take_away():
    course = short("", 'sequence = "I"\nrepeat = false\ngravity = 1')
    assert factors(course, 1) == factors(course, 2) == {}


def test_a_levels_rate_is_among_those_who_reach_it():
    course = short(FAST, "goal = { pieces = 1 }\nboard = ''", defaults=USUAL)
    rating = round(fd.rate(course)[0].rating)
    weak, even, strong = survival(course, skills=(0, rating, 90), runs=20)
    assert (weak.first_tries(1), weak.first_tries(2), weak.share_past(2)) == ((0, 20), (0, 0), 0)
    through, _ = even.first_tries(1)
    assert 3 < through < 17
    assert (even.first_tries(2), even.share_past(2)) == ((through, through), through / 20)
    assert (strong.to_row()["finish"], weak.to_row()["a finished run"]) == ("100%", None)


def test_a_runs_time_takes_in_every_try_and_lives_carry_players_on():
    (run,) = survival(short('time_limit = "1s"', rules="lives = 3"), skills=[50], runs=1)
    assert (run.to_data()["median_frames"], run.to_row()["a run lasts"]) == (180, "0:03")
    (lucky,) = survival(short(FAST, rules="lives = 9"), skills=[48], runs=20)
    assert lucky.share_past(1) > lucky.first_tries(1)[0] / 20
