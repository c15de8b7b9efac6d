import pytest

import fd
from fd.replay.editing import Script
from fd.tas.following import apply_edit, first_stray
from fd.tas.tightening import tighten
from games import QUICK, ROOT, course, frames


def analysed(replay):
    return fd.Analysis(fd.Playback(replay))


def tightened(replay, span=None):
    analysis = analysed(replay)
    result = tighten(analysis, span or range(replay.frames + 1))
    script, plan = apply_edit(analysis, Script.of(replay), None, result.edit, True)
    after = analysed(
        fd.run(replay.course, script.inputs, seed=replay.seed, level=replay.start_level)
    )
    return result, after, first_stray(after, plan)


def places(analysis):
    return [(t.locked.cells, t.t_spin, t.lines, t.links) for t in analysis.turns if t.locked]


def test_dawdling_goes_and_a_second_pass_finds_nothing():
    replay = fd.run(course(pieces="O"), frames(".9 L . L .7 H .12 R .4 H .3"))
    result, after, _ = tightened(replay)
    assert list(after.playback.replay.inputs) == frames("L . LH .2 RH .3")
    assert (result.pieces, result.saved, result.held_back) == (2, 32, 0)
    assert tightened(after.playback.replay)[0].saved == 0


def test_an_unfinished_run_shrinks_by_what_is_saved_and_its_last_piece_stays_in_the_air():
    falling = course(pieces="O", defaults=f"gravity = 1\n{QUICK}")
    replay = fd.run(falling, frames(".9 H .9 H .7"))
    result, after, stray = tightened(replay)
    assert (after.playback.last_frame, stray) == (replay.frames - result.saved, None)
    assert places(after) == places(analysed(replay))


def test_only_the_pieces_that_lock_in_the_range_change_and_the_rest_follow():
    replay = fd.run(course(pieces="O"), frames(".9 H .9 L .5 H .9 R .5 H .3"))
    result, after, stray = tightened(replay, range(15, 30))
    assert list(after.playback.replay.inputs) == frames(".9 H .2 LH .9 R .5 H .3")
    assert (result.pieces, stray) == (1, None)
    with pytest.raises(ValueError, match="no piece locks"):
        tighten(after, range(3))


@pytest.mark.parametrize(
    "name",
    ["t-spin", "cascades", "gimmick-big", "gimmick-free-hold", "gimmick-roll", "gimmick-transform",
     "gimmick-no-hard-drop", "gimmick-rise-random-timed", "goal-time-in-mid-piece", "mashed",
     "mission-hard"],
)  # fmt: skip
def test_any_game_keeps_its_placements_and_is_no_slower(name):
    replay = fd.load_replay(ROOT / f"tests/golden/{name}.fdreplay")
    before = analysed(replay)
    count = min(8, len(places(before)))
    last = [turn for turn in before.turns if turn.locked][count - 1].lock_frame
    result, after, _ = tightened(replay, range(last + 1))
    assert [place[:3] for place in places(after)[:count]] == [p[:3] for p in places(before)[:count]]
    assert result.saved >= 0


def test_pieces_under_a_clock_are_held_back_and_the_next_level_is_not():
    timed = course("goal = { time = 50 }", "goal = { pieces = 2 }", pieces="O")
    replay = fd.run(timed, frames(".20 H " * 5))
    result, after, _ = tightened(replay)
    assert after.playback.replay.result.status == "cleared"
    assert places(after) == places(analysed(replay))
    assert (result.held_back, result.saved) == (3, 36)


def test_a_range_in_which_the_course_was_edited_is_refused():
    replay = fd.load_replay(ROOT / "tests/golden/retuned.fdreplay")
    with pytest.raises(ValueError, match="course was edited"):
        tighten(analysed(replay), range(replay.frames))
