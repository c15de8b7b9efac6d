"""The application in a real window, on a virtual X server of its own."""

import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

from games import ROOT, child_environment

# In CI a missing tool must be a failure, and not a skip.
_HAS_TOOLS = os.environ.get("CI") or all(map(shutil.which, ("Xvfb", "xdotool", "setxkbmap")))
needs_x_tools = pytest.mark.skipif(
    sys.platform != "linux" or not _HAS_TOOLS,
    reason="needs Linux with Xvfb, xdotool and setxkbmap",
)


@contextmanager
def virtual_display():
    reader, writer = os.pipe()
    command = ["Xvfb", "-displayfd", str(writer), "-screen", "0", "1280x720x24", "-nolisten", "tcp"]
    # Else the layout is forgotten as soon as setxkbmap leaves.
    command.append("-noreset")
    with subprocess.Popen(command, pass_fds=[writer], stderr=subprocess.DEVNULL) as server:
        os.close(writer)
        with open(reader) as announcement:
            number = announcement.readline().strip()
        try:
            yield ":" + number
        finally:
            server.terminate()


class Studio:
    def __init__(self, process, environment, report):
        self.process = process
        self.environment = environment
        self.report = report

    def xdotool(self, words):
        subprocess.run(["xdotool", *words.split()], env=self.environment, check=True, timeout=30)

    def set_layout(self, words):
        subprocess.run(["setxkbmap", *words.split()], env=self.environment, check=True, timeout=30)

    def wait_for(self, condition):
        deadline, state = time.monotonic() + 30, None
        while time.monotonic() < deadline and self.process.poll() is None:
            if self.report.exists() and condition(state := json.loads(self.report.read_text())):
                return state
            time.sleep(0.02)
        pytest.fail(f"the window did not get there; it last showed {state}")


@contextmanager
def real_studio(folder, layout="us"):
    """Started on a copy of the tour, with the keyboard focus."""
    shutil.copy(ROOT / "examples" / "tour.course.toml", folder)
    report = folder / "report.json"
    command = [sys.executable, ROOT / "tests/support/probe.py", report, "tour.course.toml"]
    with virtual_display() as display:
        studio = Studio(None, child_environment(DISPLAY=display, QT_QPA_PLATFORM="xcb"), report)
        # The first key makes xdotool's keyboard the one whose layout counts.
        studio.xdotool("key Shift_L")
        studio.set_layout(layout)
        with subprocess.Popen(command, cwd=folder, env=studio.environment) as studio.process:
            try:
                studio.xdotool("search --sync --onlyvisible --name Falling.Down.Studio windowfocus")
                studio.wait_for(lambda state: state["active"])
                yield studio
            finally:
                studio.process.kill()
