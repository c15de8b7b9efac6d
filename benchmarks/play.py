"""A frame of play, stepped and painted, and the steadiness of the clock."""

import tempfile
import time
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QEventLoop, QObject, QSize, QTimer

import fd
from benchmarks import workloads
from benchmarks.artwork import save_with_art
from benchmarks.timing import seconds, spread
from benchmarks.window import settle, studio
from editor.app.window import StudioWindow
from fd.courses.library import open_course
from player.play.game_page import GameRequest
from player.play.session import Session
from schemas import limits
from schemas.gimmicks.sight import PICTURES, Layer
from schemas.goal import Goal
from schemas.triggers import Counter

_FRAMES = 2_400
_CLOCK_SECONDS = 6


def _under_every_layer(course: fd.Course) -> fd.Course:
    mask = "\n".join(["TJSLOIZTJS"] * 20)
    layers = tuple(Layer(picture=picture, density=100, mask=mask) for picture in PICTURES)
    level = course.levels[0].model_copy(update={"gimmicks": layers})
    return course.model_copy(update={"levels": (level,)})


def _with_full_panels(course: fd.Course) -> fd.Course:
    """The same game beside an 8-part goal, 32 labelled counters and a long briefing."""
    counters = tuple(Counter(name=f"c{n}", label=f"Counter {n}") for n in range(limits.COUNTERS))
    counts = ("lines", "pieces", "time", "score", "fours", "t_spins", "all_clears", "best_combo")
    goal = Goal.model_validate(dict.fromkeys(counts, 9_999))
    briefing = "Keep the stack low, and leave the right column open. " * 18
    level = course.levels[0].model_copy(update={"goal": goal, "briefing": briefing})
    return course.model_copy(update={"counters": counters, "levels": (level,)})


def _frame(session: Session, held: int) -> None:
    session.latch.release_all()
    for button in fd.Button(held):
        session.latch.press(button, int(button))
    session.tick()
    settle()


def _time_own_art(window: StudioWindow, replay: fd.Replay, folder: Path) -> None:
    opened = open_course(
        save_with_art(replay.course.replace(levels=replay.course.levels[:1]), folder)
    )
    session = window.play.page.session
    for size in (window.size(), QSize(1920, 1080)):
        window.resize(size)
        window.play.start(
            GameRequest(opened.playable(), "playtest", seed=replay.seed, art=opened.art)
        )
        session.clock.stop()
        costs = [seconds(_frame, session, held) for held in replay.inputs[:_FRAMES]]
        name = f"a 1920x1080 background and two picture layers, at {size.width()}x{size.height()}"
        print(f"step and paint, {name}: {spread(costs)}")
    window.resize(1280, 800)
    # A level a second, each with a picture that has not been read yet.
    brief = replay.course.levels[0].replace(goal=Goal(time=60))
    opened = open_course(save_with_art(replay.course.replace(levels=[brief] * 10), folder))
    _time_clock(
        window, GameRequest(opened.playable(), "playtest", art=opened.art), "new backgrounds"
    )


def _time_clock(window: StudioWindow, request: GameRequest, name: str) -> None:
    window.play.start(request)
    moments: list[float] = []
    link = window.play.page.session.stepped.connect(lambda _: moments.append(time.perf_counter()))
    loop = QEventLoop()
    QTimer.singleShot(1000 * _CLOCK_SECONDS, loop.quit)
    loop.exec()
    QObject.disconnect(link)
    # Ready is left out, since it is when the first level's pictures are read.
    moments = moments[request.course.rules.ready :]
    rate = (len(moments) - 1) / (moments[-1] - moments[0])
    gaps = [later - earlier for earlier, later in pairwise(moments)]
    print(f"real clock, {name}: {rate:.2f} steps/s; gaps {spread(gaps)}")


def run() -> None:
    replay = workloads.load("low-gravity")
    heavy = _under_every_layer(replay.course)
    with studio() as window:
        window.switch_to(window.play)
        session = window.play.page.session
        courses = {
            "no layer": replay.course,
            "all six layers at 100%": heavy,
            "the fullest panels": _with_full_panels(replay.course),
        }
        for name, course in courses.items():
            window.play.start(GameRequest(course, "playtest", seed=replay.seed))
            session.go_on()
            session.clock.stop()
            costs = [seconds(_frame, session, held) for held in replay.inputs[:_FRAMES]]
            print(f"step and paint, {name}: {spread(costs)}")

        _time_clock(window, GameRequest(heavy, "playtest"), "all six layers")
        with tempfile.TemporaryDirectory() as folder:
            _time_own_art(window, replay, Path(folder))
