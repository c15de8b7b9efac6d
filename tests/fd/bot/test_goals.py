"""The bot plays for what a level asks, with no more knowledge than a player has."""

import pytest

import fd
from fd.engine.probing import imagined_copy
from games import board, course
from missions import add, do, triggers

SLOW = 'gravity = "1/60"\ncascade.enabled = false\n'


def level(text, **parts):
    return course(SLOW + text, defaults="", **parts)


def turns(replay):
    return [turn for turn in fd.Analysis(fd.Playback(replay)).turns if turn.lock_frame]


def clears(played, profile, runs):
    return fd.playtest(played, runs=runs, profiles=[profile])[0].cleared


@pytest.mark.parametrize(("profile", "least"), [("skilled", 0.25), ("master", 0.45)])
def test_good_players_stack_for_fours(profile, least):
    played = level("goal = { lines = 60 }")
    lines = [
        t.lines for seed in (0, 1) for t in turns(fd.bot_game(played, profile=profile, seed=seed))
    ]
    assert 4 * lines.count(4) >= least * sum(lines)


@pytest.mark.parametrize(
    "mission",
    [
        "goal = { fours = 3 }\npiece_limit = 60",
        "goal = { t_spins = 2 }\npiece_limit = 50",
        "goal = { best_combo = 3 }\npiece_limit = 50",
        "goal = { gems = 3 }\npiece_limit = 25\n" + board("X@XXXX.XXX", "XX.XXXX@XX", "@XXXX.XXXX"),
        'goal = { score = 5000 }\ntime_limit = "1:00"',
    ],
    ids=["fours", "t-spins", "combo", "gems", "score"],
)
def test_master_clears_plain_missions(mission):
    assert clears(level(mission), "master", 5) == 5


@pytest.mark.parametrize("reward", ["clear_size == 4", "t_spin and clear_size > 0"])
def test_it_learns_what_an_authors_counter_rewards(reward):
    paid = triggers(f'whenever = "{reward}", {do(add("stars"))}')
    mission = f"goal = {{ counters = {{ stars = 2 }} }}\npiece_limit = 45\n{paid}"
    assert clears(level(mission, head='[[counters]]\nname = "stars"'), "master", 3) == 3


def test_a_novice_does_not_see_a_t_spin():
    slot = board("XXXX......", "XXX...XXXX", "XXXX.XXXXX")
    played = level(f'goal = {{ t_spins = 1 }}\nsequence = "T"\npiece_limit = 1\n{slot}')
    assert [clears(played, profile, 4) for profile in ("novice", "master")] == [0, 4]


def test_it_gives_up_its_well_in_danger():
    tall = board(*["XXXXXXXX.."] * 15)
    played = level(f'goal = {{ pieces = 4 }}\nsequence = "O"\n{tall}')
    assert [turn.lines for turn in turns(fd.bot_game(played, profile="master"))] == [2] * 4


def test_it_does_not_put_off_the_rows_of_hard_blocks():
    rows = board(*["XXXXXXXXX."] * 8, "XXX%XXXXX.", "XXX%XXXXX.", *["XXXXXXXXX."] * 2)
    played = level(f'goal = {{ pieces = 3 }}\nsequence = "IOO"\n{rows}', rules="hold = false")
    assert turns(fd.bot_game(played, profile="master"))[0].lines == 4


def test_it_hurries_under_a_clock():
    def frames(clock):
        played = level(f"goal = {{ pieces = 30 }}\n{clock}")
        return sum(fd.bot_game(played, profile="novice", seed=seed).frames for seed in range(3))

    assert frames('time_limit = "9:00"') < 0.9 * frames("")


@pytest.mark.parametrize("previews", [0, 1, 2])
def test_no_piece_beyond_the_previews_sways_it(previews):
    def first_moves(later):
        played = level(f'goal = {{ pieces = 9 }}\nsequence = "JLSZTJ{later}"', rules=rules)
        return [
            fd.Playback(replay).at(turn.lock_frame).board.text_rows()
            for replay in [fd.bot_game(played, profile="perfect")]
            for turn in turns(replay)
        ]

    rules, unswayed = f"previews = {previews}\nhold = false", 6 - previews
    games = [first_moves(later) for later in ("III", "OOO", "SZS")]
    assert games[0][:unswayed] == games[1][:unswayed] == games[2][:unswayed]
    assert games[0] != games[1]


def test_what_it_imagines_has_other_luck_than_the_game():
    played = level('gimmicks = [{ kind = "rise", rows = "random", every_pieces = 1 }]', pieces="O")

    def risen(game):
        while game.pieces < 4:
            game.step(fd.Button.HARD if game.frame % 2 else 0)
        return game.board.text_rows()

    games = [fd.new_game(played, seed=seed) for seed in (1, 2)]
    imagined = [risen(imagined_copy(game, game.config, 9)) for game in games]
    assert imagined[0] == imagined[1]
    assert risen(games[0]) != risen(games[1])
