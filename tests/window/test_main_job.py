"""Edit, play and inspect in a real window on a virtual X server, with real key events."""

import json
import os
import shutil
import subprocess
import sys
import time
from itertools import pairwise

import pytest

import fd
from games import ROOT, child_environment

pytestmark = pytest.mark.skipif(
    not os.environ.get("CI") and not (shutil.which("Xvfb") and shutil.which("xdotool")),
    reason="needs Xvfb and xdotool",
)


@pytest.fixture
def display():
    reader, writer = os.pipe()
    command = ["Xvfb", "-displayfd", str(writer), "-screen", "0", "1280x720x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, pass_fds=[writer], stderr=subprocess.DEVNULL) as server:
        os.close(writer)
        with open(reader) as announcement:
            yield ":" + announcement.readline().strip()
        server.terminate()


class Studio:
    def __init__(self, process, environment, report):
        self.process = process
        self.environment = environment
        self.report = report

    def xdotool(self, words):
        subprocess.run(["xdotool", *words.split()], env=self.environment, check=True, timeout=30)

    def wait_for(self, condition):
        deadline, state = time.monotonic() + 30, None
        while time.monotonic() < deadline and self.process.poll() is None:
            if self.report.exists() and condition(state := json.loads(self.report.read_text())):
                return state
            time.sleep(0.02)
        pytest.fail(f"the window did not get there; it last showed {state}")


@pytest.fixture
def studio(display, tmp_path):
    shutil.copy(ROOT / "examples" / "tour.course.toml", tmp_path)
    environment = child_environment(DISPLAY=display, QT_QPA_PLATFORM="xcb")
    report = tmp_path / "report.json"
    command = [sys.executable, ROOT / "tests/support/probe.py", report, "tour.course.toml"]
    with subprocess.Popen(command, cwd=tmp_path, env=environment) as process:
        try:
            studio = Studio(process, environment, report)
            studio.xdotool("search --sync --onlyvisible --name Falling.Down.Studio windowfocus")
            studio.wait_for(lambda state: state["active"])
            yield studio
        finally:
            process.kill()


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
