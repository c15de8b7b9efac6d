import json

import pytest

import fd
from fd.replay.trace import trace_line
from games import course, frames
from schemas.buttons import Inputs
from schemas.files.replay_file import format_replay, parse_replay
from schemas.replay import Marker


@pytest.fixture
def replay():
    return fd.run(course('gravity = "1/30"'), frames("L20 H .100 R20 H .100 B .158"), seed=7)


def altered(replay, change):
    data = json.loads(format_replay(replay))
    change(data)
    return json.dumps(data, indent=1)


def test_a_saved_replay_loads_equal_and_verifies(replay, tmp_path):
    marked = replay.model_copy(update={"markers": (Marker(frame=3, name='髙 "x"', note="a\nb"),)})
    fd.save_replay(marked, tmp_path / "a.fdreplay")
    loaded = fd.load_replay(tmp_path / "a.fdreplay")
    assert loaded.to_data() == marked.to_data()
    assert (loaded.frames, loaded.result.pieces, fd.verify(loaded)) == (401, 2, None)


@pytest.mark.parametrize("count", [0, 1, 119, 120, 121, 240])
def test_every_length_verifies_and_reaches_its_last_frame(count):
    playback = fd.Playback(parse_replay(format_replay(fd.run(course(), [0] * count))))
    assert (playback.mismatch, playback.at(count).frame) == (None, count)
    with pytest.raises(IndexError, match=f"the replay has 0 to {count}"):
        playback.at(count + 1)


def test_recording_stops_with_the_game():
    replay = fd.run(course("goal = { pieces = 1 }"), frames(".4 H .50"))
    assert (replay.frames, replay.result.status) == (5, "cleared")


def test_an_altered_press_names_its_span_even_if_it_changed_nothing(replay):
    inputs = list(replay.inputs)
    inputs[142] = fd.Button.CW2 | fd.Button.CCW2
    mismatch = fd.verify(replay.model_copy(update={"inputs": Inputs(inputs)}))
    assert (mismatch.first_frame, mismatch.last_frame) == (121, 240)


@pytest.mark.parametrize(
    ("change", "span"),
    [
        (lambda data: data.update(seed=8), (0, 0)),
        (lambda data: data["course"]["levels"][0].update(gravity="1/29"), (1, 120)),
        (lambda data: data["result"].update(score=5), (401, 401)),
        (lambda data: data["checksums"].pop(), (361, 401)),
        (lambda data: data["checksums"].append(0), (401, 401)),
        (lambda data: data["course"]["levels"][0].update(goal={"pieces": 1}), (1, 120)),
    ],
)
def test_an_altered_replay_fails_but_still_opens(replay, change, span):
    playback = fd.Playback(parse_replay(altered(replay, change)))
    assert (playback.mismatch.first_frame, playback.mismatch.last_frame) == span
    assert playback.at(playback.last_frame).frame == playback.last_frame


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda data: data.update(format=3, novelty=1), "has replay format 3, and this release"),
        (lambda data: data.update(rules_version=2), "has rules version 2, and this release"),
        (lambda data: data.update(inputs=[".9999999999999"]), "limit of 24 hours"),
        (lambda data: data.update(inputs=["L3 Q4"]), '"Q4" is not a run'),
        (lambda data: data.update(start_level=2), "the course has no level 2"),
        (lambda data: data.pop("seed"), "seed: this key is missing"),
        (lambda data: data["course"]["rules"].update(sequence="Q"), 'no piece "Q"'),
    ],
)
def test_a_bad_replay_is_refused_with_one_reason(replay, change, message):
    with pytest.raises(fd.FileError, match=message) as caught:
        parse_replay(altered(replay, change), "a.fdreplay")
    assert len(caught.value.problems) == 1


def test_an_error_in_a_replay_has_its_line(replay):
    text = format_replay(replay).replace('"seed": 7', '"seed": -1')
    with pytest.raises(fd.FileError) as caught:
        parse_replay(text, "a.fdreplay")
    assert str(caught.value) == "a.fdreplay:7: seed: -1 is out of range; use 0 to 4,294,967,295"


def test_a_replay_that_is_cut_anywhere_is_refused(replay):
    text = format_replay(replay).rstrip()
    for length in range(1, len(text), 13):
        with pytest.raises(fd.FileError, match="cut short"):
            parse_replay(text[:length])


@pytest.mark.parametrize("wait", [0, 115, 116, 117])
def test_a_change_of_course_applies_from_its_spawn_frame_and_verifies(wait):
    recorder = fd.Recorder(course(pieces="I"))
    recorder.play(frames(f".{wait + 1} H .2"))
    recorder.change_course(course("", 'gravity = "20G"', rules="hidden_rows = 4"), level=2)
    assert fd.verify(recorder.replay()) is None
    recorder.play(frames(".130"))
    playback = fd.Playback(parse_replay(format_replay(recorder.replay())))
    assert playback.mismatch is None
    assert playback.replay.changes[0].frame == wait + 5
    assert (playback.at(wait + 4).level, playback.at(wait + 5).level) == (1, 2)
    assert playback.at(wait + 5).piece.cells[0] == (3, 1)
    stepped = [trace_line(game) for game in playback.frames()]
    assert stepped == [trace_line(playback.at(n)) for n in range(playback.last_frame + 1)]


def test_the_course_cannot_change_in_the_middle_of_a_turn():
    recorder = fd.Recorder(course())
    recorder.step(0)
    with pytest.raises(ValueError, match="frame 2 is not the start of a turn"):
        recorder.change_course(course())


def test_a_seek_can_explain_its_own_frame():
    playback = fd.Playback(fd.run(course(pieces="T"), frames(".119 B .")))
    assert playback.at(120, explain=True).explanation.rotations[0].direction == 1
