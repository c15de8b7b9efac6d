"""Edit, play and inspect in a real window on a virtual X server, with real key events."""

from itertools import pairwise

import pytest

import fd
from real_window import needs_x_tools, real_studio

pytestmark = needs_x_tools


@pytest.fixture
def studio(tmp_path):
    with real_studio(tmp_path) as studio:
        yield studio


def test_edit_play_and_inspect(studio, tmp_path, home):
    studio.xdotool("key --delay 60 Down Right Right 2 0 G Return")
    studio.wait_for(lambda state: "*" in state["title"] and state["typing"] is None)
    studio.xdotool("key Ctrl+Home Down Right Right Right Right Right Right")
    studio.xdotool("key --delay 60 5 0 s F5")

    studio.wait_for(lambda state: state["falling"])
    # Long enough for the X server's auto-repeat to begin.
    studio.xdotool("keydown Left")
    studio.wait_for(lambda state: state["charge"] > 60)
    studio.xdotool("keyup Left key space")
    studio.wait_for(lambda state: state["pieces"] == 1)
    studio.xdotool("key Escape")
    studio.wait_for(lambda state: state["session"] == "paused")

    (path,) = (home / "replays").glob("*.fdreplay")
    replay = fd.load_replay(path)
    level = replay.course.levels[1]
    assert (replay.start_level, level.gravity, level.delays.lock) == (2, 20, 3000)
    presses = [now & ~before for before, now in pairwise([0, *replay.inputs]) if now & ~before]
    assert presses == [fd.Button.LEFT, fd.Button.HARD]
    playback = fd.Playback(replay)
    assert playback.mismatch is None

    studio.xdotool("key i")
    studio.wait_for(lambda state: "Inspect" in state["title"])
    spawn = replay.course.rules.ready + 1
    for key, frame in [
        ("Home shift+Right", spawn),
        ("Right", spawn + 1),
        ("Left Left", spawn - 1),
        ("End", replay.frames),
    ]:
        studio.xdotool(f"key {key}")
        state = studio.wait_for(lambda state, frame=frame: state["frame"] == frame)
        assert state["checksum"] == playback.at(frame).checksum()

    studio.xdotool("key ctrl+1 Escape ctrl+s")
    studio.wait_for(lambda state: "tour.course.toml - Edit" in state["title"])
    assert fd.load_course(tmp_path / "tour.course.toml").levels[1].delays.lock == 3000
    studio.xdotool("key ctrl+q")
    assert studio.process.wait(30) == 0
