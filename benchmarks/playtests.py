"""What a long course's edits cost a playtest: its recording's size, and the time to rewind."""

import fd
from benchmarks.timing import seconds
from benchmarks.window import settle, studio

_LEVELS, _EDITS = 600, 60
_LEVEL = '[[levels]]\ngravity = "1/{}"\ngoal = {{ lines = 10 }}\n'


def run() -> None:
    with studio() as window:
        folder = window.preferences.folders.home
        folder.mkdir(exist_ok=True)
        levels = "".join(_LEVEL.format(61 + number) for number in range(_LEVELS))
        # A full stack costs a life, and there is no end of those.
        head = 'format = 2\ntitle = "Long"\n[rules]\nlives = "unlimited"\nready = 10\n'
        (folder / "long.course.toml").write_text(head + levels)
        window.open_path(folder / "long.course.toml")
        page = window.edit.playtest
        window.edit.begin_playtest(1)
        session = page.session
        assert session.recorder is not None
        for number in range(_EDITS):
            window.documents.current.set_values("Edit", {("levels", number, "gravity"): "1/7"})
            session.start(session.recorder)
            while session.recorder.course.levels[number].gravity.denominator != 7:
                session.latch.press("benchmark", int(fd.Button.HARD))
                session.tick()
                session.latch.release("benchmark")
                session.tick()
        first = seconds(page.rewind, -1) + seconds(settle)
        recording = page.record()
        assert recording is not None and recording.path is not None
        print(
            f"{len(recording.replay.changes)} edits of {_LEVELS} levels: a recording of"
            f" {recording.path.stat().st_size / 1e6:.2f} MB; F6 takes {first:.2f} s"
        )
        resuming = seconds(page.advance)
        again = seconds(page.rewind, -1) + seconds(settle)
        print(f"  playing on takes {resuming:.2f} s, and the next F6 {again:.2f} s")
