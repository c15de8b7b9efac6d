import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import fd
from commands import tool
from fd.replay.comparing import frame_of_same_piece, level_gains
from fd.replay.editing import Script, play_script
from fd.replay.explaining import state_of
from games import board, course, frames
from strategies import SEEDS, courses, mashing

CHAIN = board("X........X", "XXX....XX*", ".XXXXXXXXX", "XXXXXXXXX.")


def analysed(played, script):
    return fd.Analysis(fd.Playback(fd.run(played, frames(script))))


def said(analysis, frame):
    return [note.text for note in fd.explain(analysis, frame)]


@pytest.fixture
def two_levels():
    levels = course('name = "=cmd"\ngoal = { lines = 3 }\n' + CHAIN, "", pieces="I")
    return fd.run(levels, frames("L . R H .20 B L H .9"))


def test_stats_by_level_and_piece(two_levels):
    figures = fd.stats(two_levels)
    first, second = figures["levels"]
    keys = ("frames", "pieces", "lines", "singles", "longest_chain", "keys_a_piece")
    assert [first[key] for key in keys] == [18, 1, 3, 1, 2, 3]
    assert (second["frame"], second["pieces"], second["score"]) == (18, 1, 0)
    assert figures["totals"]["score"] == two_levels.result.score == first["score"]
    assert [(row["frame"], row["frames"], row["height"]) for row in figures["pieces"]] == [
        (1, 4, 0),
        (23, 5, 4),
        (30, None, 4),
    ]


def test_the_stats_command_and_its_csv_hold_no_formula(two_levels, tmp_path):
    fd.save_replay(two_levels, tmp_path / "a.fdreplay")
    assert (
        json.loads(tool("stats", tmp_path / "a.fdreplay", "--json").stdout)["totals"]["lines"] == 3
    )
    assert (
        tool("stats", tmp_path / "a.fdreplay", "--csv")
        .stdout.split("\n")[1]
        .startswith("1,'=cmd,0,18,")
    )
    assert "longest chain" in tool("stats", tmp_path / "a.fdreplay").stdout


def test_a_kick_a_lock_and_a_chain_are_explained(two_levels):
    assert said(analysed(course(pieces="I"), ". B R9 RB"), 12) == [
        "Turning CW by the row for right DAS, since auto-shift has charge 9 of 5: test 5 won.",
        "1.  (0, 0)  wall", "2.  (+1, 0)  wall", "3.  (+2, 0)  wall",
        "4.  (+3, 0)  wall", "5.  (-1, 0)  fits",
    ]  # fmt: skip
    lock, cascade, *links = said(fd.Analysis(fd.Playback(two_levels)), 4)
    assert lock == "I locked by a hard drop, with 10 frames to spare."
    assert (cascade[-13:], links) == (
        "a chain of 2.",
        ["Link 1: 1 line on frame 9", "Link 2: 1 line on frame 14"],
    )


def test_the_end_names_its_cause_and_its_cells():
    (note,) = fd.explain(analysed(course(board(*["....X....."] * 19), pieces="O"), "."), 1)
    assert (note.text[:11], note.obstacles) == ("Topped out:", ((4, 18),))


def test_the_state_in_words():
    played = course('gravity = "1/3"', pieces="TI")
    state = state_of(analysed(played, "C L3").playback.at(4))
    assert [state[key] for key in ("Remainder", "Auto-shift", "Hold")] == [
        "1/3",
        "left 2 / 5",
        "T, used",
    ]


@given(courses(), SEEDS, st.integers(1, 450), st.integers(0, 9), st.integers(0, 9))
def test_recomputing_from_an_edit_equals_playing_it_all_again(played, seed, frame, cut, added):
    before = fd.Analysis(fd.Playback(fd.run(played, mashing(seed), seed=seed)))
    script = Script.of(before.playback.replay).spliced(frame, cut, mashing(frame, added))
    same_until = min(frame - 1, before.playback.last_frame)
    playback = play_script(before.playback, script, same_until)
    quick = fd.Analysis(playback, like=before, same_until=same_until)
    whole = fd.Analysis(fd.Playback(fd.run(played, script.inputs, seed=seed)))
    assert (playback.mismatch, playback.replay.checksums) == (None, whole.playback.replay.checksums)
    assert (quick.turns, quick.levels, quick.events, quick.ignored) == (
        whole.turns,
        whole.levels,
        whole.events,
        whole.ignored,
    )


def test_markers_keep_their_moment():
    script = Script.of(fd.run(course(), [0] * 30)).marked(5, "a").marked(20, "b")
    assert [m.frame for m in script.spliced(10, 0, [0] * 3).markers] == [5, 23]
    assert [m.frame for m in script.spliced(4, 4, []).markers] == [4, 16]


def test_comparing_two_games():
    levels = course("goal = { pieces = 1 }", "goal = { pieces = 1 }", "")
    quick, slow = analysed(levels, ".2 H .5 H .9"), analysed(levels, ".9 H .3 H .9")
    difference = fd.first_difference(quick.playback, slow.playback)
    assert (difference.frame, difference.what) == (3, "the buttons")
    assert fd.first_difference(quick.playback, quick.playback) is None
    assert [(row["gained"], row["in_all"]) for row in level_gains(quick, slow)] == [(7, 7), (-2, 5)]
    assert [frame_of_same_piece(quick, slow, frame) for frame in (0, 2, 6, 11)] == [0, 2, 13, 16]
