import pytest

import fd
from fd.bot.playing import MOST_TRIES, frame_cap
from games import course

SHORT = "goal = { pieces = 2 }"
LOSES = 'triggers = [{ when = "pieces == 2", do = [{ kind = "lose" }] }]'


def mission(*levels, lives=1, head=""):
    return course(*levels, rules=f"lives = {lives!r}", head=head)


def on_turn(action, when="1"):
    return f'triggers = [{{ when = "{when}", do = [{{ {action} }}] }}]'


def lives_lost(replay):
    return [line["frame"] for line in fd.trace(replay) if "life-lost" in line["events"]]


def endings(played, **options):
    results = fd.playtest(played, runs=2, **options)
    return [sorted({outcome.ending for outcome in result.outcomes}) for result in results]


@pytest.mark.parametrize("profile", ["skilled", "perfect"])
@pytest.mark.parametrize("previews", [0, 1, 3])
def test_it_plays_a_sequence_to_its_last_piece(profile, previews):
    played = course('sequence = "SZTI"\nrepeat = false', rules=f"previews = {previews}")
    result = fd.bot_game(played, profile=profile).result
    assert (result.status, result.pieces) == ("failed", 4)


def test_it_gives_a_level_up_after_so_many_tries():
    replay = fd.bot_game(mission(LOSES, lives="unlimited"))
    assert (replay.result.status, len(lives_lost(replay))) == ("playing", MOST_TRIES)


def test_a_lost_life_fails_the_level_and_a_whole_game_goes_on():
    second_try = on_turn('kind = "lose"', "tries == 1")
    played = mission(f"{SHORT}\n{second_try}", SHORT, lives=2)
    assert endings(played) == endings(played, whole=True) == [["lost"], ["cleared"]]
    assert fd.bot_game(played).result.status == "cleared"


def test_a_move_stops_with_the_try_that_it_was_planned_for():
    replay = fd.bot_game(mission("time_limit = 3", lives=3), profile="novice", alone=True)
    assert lives_lost(replay) == [replay.frames]


@pytest.mark.parametrize(
    ("action", "skipped"),
    [('kind = "go-to", level = 3', [0, 2, 0]), ('kind = "finish"', [0, 2, 2])],
)
def test_levels_that_are_passed_over_are_neither_cleared_nor_failed(action, skipped):
    played = mission(on_turn(action), LOSES, SHORT)
    results = fd.playtest(played, runs=2, whole=True)
    assert [result.skipped for result in results] == skipped
    assert [(result.rate, result.failures) for result in results] == [(1, {})] * 3
    assert results[1].to_row()["cleared"] == "100% (100% skipped it)"
    assert endings(played) == [["cleared"], ["lost"], ["cleared"]]


def test_it_does_not_shun_a_cut_off():
    level = 'goal = { lines = 1 }\ntriggers = [{ on = "goal", do = [{ kind = "cut-off" }] }]'
    assert endings(mission(level, SHORT), profiles=["perfect"], whole=True) == [["cut-off"], []]


def test_a_game_can_end_on_frame_0():
    rise = '{ kind = "apply", gimmick = { kind = "rise", rows = "random" }, times = 30 }'
    played = mission(f'triggers = [{{ on = "begin", do = [{rise}, {rise}] }}]')
    assert fd.bot_game(played).frames == 0
    assert endings(played) == [["pushed-out"]]


def test_it_avoids_a_move_that_loses_at_once():
    level = "goal = { pieces = 5 }\n" + on_turn('kind = "lose"', "height_at(0) or height_at(9)")
    assert endings(mission(level, lives=3)) == [["cleared"]]


def test_it_takes_a_move_that_meets_the_goal_at_once():
    # Flat on the ledge the I clears one row, and upright in the well four.
    rows = ["XXXXXX....", *["XXXXXXXXX."] * 4]
    level = 'goal = { singles = 1 }\nsequence = "I"\npiece_limit = 1\nboard = """\n{}\n"""'
    played = mission(level.replace("{}", "\n".join(rows)))
    assert fd.bot_game(played).result.status == "cleared"


def test_like_levels_are_played_apart_if_triggers_can_tell_them_apart():
    head = '[[triggers]]\nwhenever = "level == 2"\ndo = [{ kind = "lose" }]'
    assert endings(mission(SHORT, SHORT, head=head)) == [["cleared"], ["lost"]]


@pytest.mark.parametrize("profile", ["novice", "master"])
def test_a_level_in_a_batch_is_the_game_of_that_level_alone(profile):
    dice = """triggers = [
      { whenever = "random(3) == 0", do = [{ kind = "deal", pieces = "SZ" }] },
      { when = "random(9) == 0", do = [{ kind = "go-to", level = 4 }] },
      { when = "random(9) == 0", do = [{ kind = "lose" }] },
    ]"""
    played = mission(SHORT, dice, SHORT, SHORT, lives=3)
    for outcome in fd.playtest(played, runs=3, profiles=[profile])[1].outcomes:
        replay = fd.bot_game(played, profile=profile, seed=outcome.seed, level=2, alone=True)
        assert replay.frames - played.rules.ready == outcome.frames
        assert bool(lives_lost(replay)) == (outcome.ending == "lost")


def test_the_frame_cap_allows_for_the_longest_part_of_a_goal_and_for_changed_delays():
    slowed = on_turn('kind = "change", delays = { entry = 500 }')
    played = mission("goal = { pieces = 3, lines = 900 }", "goal = { lines = 900 }", slowed, "")
    both, lines, slow, plain = (frame_cap(played, level) for level in played.levels)
    assert both == lines > plain
    assert slow == plain + 400 * (500 - played.levels[3].delays.entry)
