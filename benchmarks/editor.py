"""How soon an edit shows in every view, how long a course takes to open, and the start."""

import os
import subprocess
import sys
import tempfile
import time
from fractions import Fraction
from pathlib import Path
from statistics import median

import fd
from benchmarks.timing import seconds, spread
from benchmarks.window import settle, studio
from editor.document.document import Document
from editor.levels.edits import nudge_levels
from schemas.files.course_writing import own_values
from schemas.text.toml_writing import format_pairs

_EDITS = 40
_COLUMN_EDITS = 5
# Reports when the window has been painted, and again when the curves are in it.
_START = """
import editor.app.application, editor.main, editor.workspace, os
load = editor.workspace.EditWorkspace.load_curves
def report(workspace):
    print(flush=True); load(workspace); print(flush=True); os._exit(0)
editor.workspace.EditWorkspace.load_curves = report
editor.main.main([])
"""


def _set_gravity(document: Document, number: int) -> None:
    document.set_values("Set", {("levels", 30, "gravity"): Fraction(1, number + 100)})
    settle()


def _set_default(document: Document, number: int) -> None:
    document.set_values("Set", {("defaults", "delays", "das"): 1 + number % 5})
    settle()


def _move_level(document: Document, number: int) -> None:
    nudge_levels(document, 1 - 2 * (number % 2))
    settle()


def _set_column(document: Document, number: int) -> None:
    assert document.course is not None
    paths = [("levels", index, "gravity") for index in range(len(document.course.levels))]
    document.set_values("Set", dict.fromkeys(paths, Fraction(1, number + 100)))
    settle()


def _layouts(course: fd.Course) -> dict[str, str]:
    """The same levels as sections, with the rules after them, and as one list."""
    head = format_pairs({"format": course.format, "title": course.title})
    levels = [own_values(level) for level in course.levels]
    sections = "".join(f"\n[[levels]]\n{format_pairs(level)}" for level in levels)
    pieces = format_pairs({"pieces": [own_values(piece) for piece in course.pieces]})
    return {
        "[[levels]] sections": head + pieces + sections,
        "[rules] after the levels": f"{head}{pieces}{sections}\n[rules]\nhold = true\n",
        "levels = [ ... ]": head + pieces + format_pairs({"levels": levels}),
    }


def _start(home: str) -> tuple[float, float]:
    environment = os.environ | {
        "FD_STUDIO_HOME": home,
        "PYTHONPATH": str(Path(fd.__file__).parents[1]),
    }
    began = time.perf_counter()
    command = [sys.executable, "-P", "-c", _START]
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as child:
        assert child.stdout is not None
        moments = [time.perf_counter() - began for _ in child.stdout]
    return moments[0], moments[1]


def run() -> None:
    chaos = fd.load_course("chaos-road")
    with studio() as window, tempfile.TemporaryDirectory() as folder:
        for count in (60, 1000):
            path = Path(folder, f"{count}.course.toml")
            fd.save_course(chaos.model_copy(update={"levels": (chaos.levels * 17)[:count]}), path)
            opening = seconds(window.open_path, path) + seconds(settle)
            print(f"{count} levels of Chaos Road: opens in {opening * 1000:.0f} ms")
            document = window.documents.current
            document.select([30])
            edits = {
                "a level's gravity": _set_gravity,
                "a default": _set_default,
                "moving a level": _move_level,
            }
            for name, edit in edits.items():
                print(f"  {name}: {spread([seconds(edit, document, n) for n in range(_EDITS)])}")
        print("Setting the gravity of 600 levels at once:")
        longer = chaos.model_copy(update={"levels": chaos.levels * 10})
        for number, (layout, text) in enumerate(_layouts(longer).items()):
            path = Path(folder, f"layout-{number}.course.toml")
            path.write_text(text, encoding="utf-8")
            window.open_path(path)
            times = [
                seconds(_set_column, window.documents.current, n) for n in range(_COLUMN_EDITS)
            ]
            print(f"  {layout}: {spread(times)}")
        starts = [_start(folder) for _ in range(6)][1:]
        up, complete = (median(moments) for moments in zip(*starts, strict=True))
        print(f"warm start: window up in {up:.2f} s, curves drawn by {complete:.2f} s")
