"""A frame of play, stepped and painted, and the steadiness of the clock."""

import time
from itertools import pairwise

from PySide6.QtCore import QEventLoop, QTimer

import fd
from benchmarks import workloads
from benchmarks.timing import seconds, spread
from benchmarks.window import settle, studio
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

        window.play.start(GameRequest(heavy, "playtest"))
        moments: list[float] = []
        session.stepped.connect(lambda _: moments.append(time.perf_counter()))
        loop = QEventLoop()
        QTimer.singleShot(1000 * _CLOCK_SECONDS, loop.quit)
        loop.exec()
        rate = (len(moments) - 1) / (moments[-1] - moments[0])
        gaps = [later - earlier for earlier, later in pairwise(moments)]
        print(f"real clock: {rate:.2f} steps/s; gaps {spread(gaps)}")
