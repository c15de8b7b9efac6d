"""The solver on one core: many queues, a small puzzle, a ten-piece all clear, and a long search."""

import tempfile
from fractions import Fraction
from pathlib import Path
from statistics import median

from PySide6.QtCore import QEventLoop

import fd
from benchmarks.timing import peak_megabytes, seconds, spread
from benchmarks.window import settle, studio
from editor.solver.answers import LevelAnswers
from fd.solver.results import LevelAnswer
from fd.solver.words import verdict_words
from fd.workers import worker_pool
from schemas.level import Goal, Level
from schemas.rules import Cascade, Rules

_ROUNDS = 5
_BAG_SEEDS = range(16)
_PATIENCE = 60.0


def run() -> None:
    """Time the solver, and print the figures."""
    _queues()
    _five_pieces()
    _ten_pieces()
    with worker_pool(1) as fresh_process:
        print(fresh_process.submit(_long_search).result())


def _all_clear(row: str, pieces: int, sequence: str | None = None) -> fd.Course:
    """Return a course of one level: four of these rows, to be cleared away with hold."""
    level = Level(
        board="\n".join([row] * 4),
        goal=Goal(all_clears=1),
        gravity=Fraction(0),
        piece_limit=pieces,
        sequence=sequence,
        repeat=sequence is None,
    )
    rules = Rules(hold=True, cascade=Cascade(enabled=False))
    return fd.Course(format=2, title="All clear", rules=rules, levels=[level])


def _queues() -> None:
    course = _all_clear("XXXXXX....", 4)
    times = [seconds(fd.survey, course, 1, "*p4") for _ in range(_ROUNDS)]
    found = fd.survey(course, 1, "*p4")
    print(
        f"*p4 on four rows of XXXXXX....: first {times[0]:.2f} s, median {median(times):.2f} s;"
        f" {len(found.solvable)} of {len(found.answers)} solvable, {len(found.unknown)} unknown"
    )


def _bag_queue(seed: int, length: int) -> str:
    bags = fd.Course(title="Bags", rules=Rules(randomizer="bag"), levels=[Level()])
    return fd.deal_pieces(bags, length, seed=seed)


def _five_pieces() -> None:
    courses = [_all_clear("XXXXX.....", 5, _bag_queue(seed, 6)) for seed in _BAG_SEEDS]
    times = [seconds(lambda each: fd.solve(each, count=True), course) for course in courses]
    counts = sorted(fd.solve(course, count=True)[0].count or 0 for course in courses)
    print(f"verdict and count of five-piece puzzles with {counts[0]} to {counts[-1]} solutions:")
    print(f"  the solver alone: {spread(times)}")
    with studio() as window, tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "five.course.toml")
        fd.save_course(_all_clear("XXXXX.....", 5, "IIIIII"), path)
        window.open_path(path)
        answers = window.edit.solver.answers
        times = [seconds(_edit_and_wait, answers, each.levels[0].sequence) for each in courses]
    print(f"  from an edit until the editor shows them: {spread(times)}")


def _edit_and_wait(answers: LevelAnswers, sequence: str) -> None:
    answers.documents.current.set_values("Set", {("levels", 0, "sequence"): sequence})
    # An event loop that sleeps, since a busy one would take the processor from the search.
    loop = QEventLoop()
    answers.changed.connect(loop.quit)
    while (answer := answers.answer) is None or (answer.reason and answers.pending):
        loop.exec()
    settle()


def _ten_pieces() -> None:
    print("a ten-piece all clear from an empty field, with hold:")
    times = []
    answers: list[LevelAnswer] = []
    for seed in _BAG_SEEDS:
        queue = _bag_queue(seed, 11)
        course = _all_clear("..........", 10, queue)
        times.append(
            seconds(lambda each: answers.extend(fd.solve(each, seconds=_PATIENCE)), course)
        )
        print(f"  {queue}: {times[-1]:.3f} s, {verdict_words(answers[-1])}")
    print(f"  median {median(times):.3f} s, slowest {max(times):.3f} s")


def _long_search() -> str:
    """Search until the time is up, and return a line on the memory that it took."""
    course = _all_clear("X.X.X.X.X.", 30, _bag_queue(0, 31))
    before = peak_megabytes()
    took = seconds(lambda: fd.solve(course, count=True, seconds=_PATIENCE))
    return f"a search of {took:.0f} s adds {peak_megabytes() - before:.0f} MB at its peak"
