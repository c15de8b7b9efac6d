"""Any run of edits leaves a replay that verifies, and undo takes every one back."""

import random

import pytest

import fd
from fd.tas.tightening import tighten
from games import ROOT
from schemas.buttons import RETRY
from schemas.files.replay_file import format_replay, parse_replay


def buttons(dice):
    return dice.choice([0, 0, 0, 1, 2, 4, 8, 16, 16, 32, 64, 512, 17, RETRY])


def splice(panels, dice):
    inspection = panels.inspection
    frame = dice.randint(1, len(inspection.script.inputs) + 5)
    new = [buttons(dice) for _ in range(dice.choice([0, 1, 1, 3, 40]))]
    inspection.splice("Edit", frame, dice.choice([0, 1, 1, 3, 40]), new)


def record(panels, dice):
    inspection, recording = panels.inspection, panels.tools.recording
    panels.tools.record.trigger()
    start, recorder = inspection.frame, recording.session.recorder
    for _ in range(dice.choice([1, 5, 60])):
        recording.session.latch.release_all()
        recording.session.latch.press("test", buttons(dice) & ~RETRY or 128)
        recording.session.advance()
        if dice.random() < 0.3:
            recording.keep()
        if recording.session.recorder is not recorder:
            break
    played = recorder.since(start)[0]
    panels.tools.record.trigger()
    assert inspection.script.inputs[start : start + len(played)] == played


def tighten_some(panels, dice):
    inspection = panels.inspection
    try:
        result = tighten(inspection.analysis, range(inspection.frame, inspection.frame + 30))
    except ValueError:
        return
    inspection.splice("Tighten", *result.edit)


def branch(panels, dice):
    inspection = panels.inspection
    name = inspection.desk.branches.unused_name()
    inspection.rearrange("New", lambda old: old.added(name, inspection.script), name)
    inspection.switch_to(dice.choice(list(inspection.desk.branches.scripts)))


def undo(panels, dice):
    panels.inspection.history.undo()


@pytest.mark.parametrize("name", ["mashed", "mission-hard", "mission-retuned", "time-limit"])
def test_random_edits(new_window, name):
    path = ROOT / f"tests/golden/{name}.fdreplay"
    window, dice = new_window(path), random.Random(name)
    panels, original = window.inspect.panels, fd.load_replay(path)
    inspection = panels.inspection
    for _ in range(50):
        inspection.seek(dice.randint(0, inspection.last_frame))
        inspection.follows_pieces = dice.random() < 0.8
        dice.choice([splice, splice, splice, record, record, tighten_some, branch, undo])(
            panels, dice
        )
        played = inspection.playback.replay
        assert fd.verify(played) is None
        assert played.inputs == inspection.script.inputs[: played.frames]
    assert fd.verify(parse_replay(format_replay(inspection.replay))) is None
    inspection.history.setIndex(0)
    assert format_replay(inspection.replay) == format_replay(original)
