"""A replay's player, re-records and branches, and the short form of a playtest's edits."""

import json

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fd
from fd.user.folders import Folders
from fd.user.game_keeper import GameKeeper, recover_games
from games import ROOT, course, frames
from schemas.buttons import Inputs
from schemas.course_change import CourseChange, completed, shortened
from schemas.files.replay_file import format_replay, parse_replay
from schemas.replay import Branch, Marker

SCHEMA = json.loads((ROOT / "schemas/json/replay.schema.json").read_text())
LONG = course(*(f"goal = {{ lines = {number} }}" for number in range(1, 201)))


def with_level(edited, index, **values):
    levels = list(edited.levels)
    levels[index] = levels[index].replace(**values)
    return edited.model_copy(update={"levels": tuple(levels)})


def retune(recorder, edits, after_each=lambda: None):
    for number in range(edits):
        while not recorder.game.turn_begins_next:
            recorder.step(0)
        recorder.change_course(with_level(recorder.course, 7 * number, gravity="1/9"))
        recorder.play([0] * 60 + [fd.Button.HARD])
        after_each()
    return recorder.replay()


def test_edits_of_a_long_course_hold_only_the_levels_that_they_change():
    replay = retune(fd.Recorder(LONG), 6)
    text = format_replay(replay)
    data = json.loads(text)
    assert [len(change["course"]["levels"]) for change in data["changes"]] == [1, 2, 2, 2, 2, 2]
    jsonschema.validate(data, SCHEMA)
    loaded = parse_replay(text)
    assert (loaded.format, fd.verify(loaded)) == (2, None)
    assert [each.levels for each in loaded.courses] == [each.levels for each in replay.courses]
    assert format_replay(loaded) == text
    assert len(replay.to_data()["changes"][-1]["course"]["levels"]) == 200


def test_a_short_playtest_is_still_written_as_release_1_reads_it():
    short = LONG.model_copy(update={"levels": LONG.levels[:10]})
    data = json.loads(format_replay(retune(fd.Recorder(short), 2)))
    assert data["format"] == 1
    assert [list(change) for change in data["changes"]] == [["frame", "level", "course"]] * 2
    assert not {"player", "rerecords", "branch", "branches"} & set(data)


@given(*[st.lists(st.integers(0, 5), min_size=1, max_size=9)] * 2, st.integers(0, 8))
def test_any_two_lists_of_levels_come_back_from_the_short_form(old, new, current):
    before, after = (
        LONG.model_copy(update={"levels": tuple(LONG.levels[n] for n in each)})
        for each in (old, new)
    )
    change = CourseChange(frame=1, level=current % len(new) + 1, course=after)
    assert list(completed(shortened([change], before), before)) == [change]


@pytest.mark.parametrize("damage", [{"first": 150, "count": 60}, {"at": 9}])
def test_kept_levels_that_do_not_exist_are_named(damage):
    data = json.loads(format_replay(retune(fd.Recorder(LONG), 1)))
    data["changes"][0]["kept"][0] |= damage
    with pytest.raises(fd.FileError, match=r"a.fdreplay.*the edit on frame \d+ keeps levels"):
        parse_replay(json.dumps(data), "a.fdreplay")


def test_an_error_in_an_edited_level_is_still_found():
    data = json.loads(format_replay(retune(fd.Recorder(LONG), 2)))
    data["changes"][1]["course"]["levels"][1]["sequence"] = "P"
    with pytest.raises(fd.FileError, match="P"):
        parse_replay(json.dumps(data))


def test_a_killed_playtest_comes_back_with_its_edits_and_its_player(home):
    recorder = fd.Recorder(LONG, origin="playtest")
    recorder.player = "Aoi"
    keeper = GameKeeper(Folders(home), recorder, "", pytest.fail)
    replay = retune(recorder, 4, keeper.follow)
    (journal,) = home.glob("drafts/*.journal")
    assert journal.stat().st_size < 1.2 * len(json.dumps(LONG.to_data()))
    keeper._journal.release()
    ((_, recording),) = recover_games(Folders(home), pytest.fail)
    assert (recording.replay.player, recording.replay.checksums) == ("Aoi", replay.checksums)
    assert recording.replay.courses[-1].levels == recorder.course.levels


def test_a_playtest_with_edits_keeps_its_one_file(home):
    recorder = fd.Recorder(LONG, origin="playtest")
    keeper = GameKeeper(Folders(home), recorder, "", pytest.fail)
    retune(recorder, 4, keeper.save)
    keeper.close()
    assert len(list(home.glob("replays/*.fdreplay"))) == 1


def test_a_name_a_count_and_branches_need_format_2_and_come_back():
    plain = fd.run(course(), frames(".5 H"))
    branch = Branch(name="left", inputs=Inputs([1, 0, 16]), markers=(Marker(frame=2, name="m"),))
    for values in ({"player": "霧雨"}, {"rerecords": 3}, {"branch": "b", "branches": (branch,)}):
        replay = plain.updated(**values)
        text = format_replay(replay)
        jsonschema.validate(json.loads(text), SCHEMA)
        loaded = parse_replay(text)
        assert (loaded.format, {key: getattr(loaded, key) for key in values}) == (2, values)
        assert not fd.Analysis(fd.Playback(loaded)).features.missions


def test_two_branches_of_one_name_and_endless_branches_are_refused():
    data = fd.run(course(), [0]).to_data()
    with pytest.raises(fd.FileError, match='another branch is called "first"'):
        parse_replay(json.dumps(data | {"branches": [{"name": "first", "inputs": []}]}))
    many = [{"name": str(number), "inputs": [".5000000"]} for number in range(100)]
    with pytest.raises(fd.FileError, match="longer than the limit of 240 hours"):
        parse_replay(json.dumps(data | {"branches": many}))


def test_a_line_that_repeats_a_long_run_is_refused():
    data = fd.run(course(), [0]).to_data() | {"inputs": [" ".join([".5000000"] * 1000)]}
    with pytest.raises(fd.FileError, match="24 hours"):
        parse_replay(json.dumps(data))
