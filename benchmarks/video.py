"""Making a game's last minute into a 720p video, with sound and the input display."""

import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks import workloads
from benchmarks.timing import seconds
from schemas.limits import FRAMES_A_SECOND

_SECONDS = 60


def run() -> None:
    command = [sys.executable, "-P", "-m", "player.render_command"]
    for name in ("20g", "chaos-road"):
        last = workloads.load(name).frames
        frames = ["--from", str(last + 1 - _SECONDS * FRAMES_A_SECOND), "--inputs"]
        for suffix in (".mp4", ".webm"):
            with tempfile.TemporaryDirectory() as folder:
                video = Path(folder, name + suffix)
                files = [str(workloads.DATA / f"{name}.fdreplay"), "-o", str(video)]
                took = seconds(subprocess.check_call, [*command, *files, *frames])
                size = video.stat().st_size / 1e6
            print(f"{video.name}: {_SECONDS / took:.1f} times as fast as it plays, {size:.1f} MB")
