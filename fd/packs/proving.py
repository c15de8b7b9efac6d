"""Finding, for each level, a game that clears it: the author's, else the solver's or the bot's."""

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor
from functools import partial
from pathlib import Path
from typing import NamedTuple

from fd.balance.stages import Stage, stages_of
from fd.bot.playing import play
from fd.configure import configure, configure_part
from fd.engine.config import CourseConfig
from fd.engine.game import start_game
from fd.progress import Progress
from fd.replay.splits import Tally
from fd.solver.batches import Task
from fd.solver.solving import is_puzzle, solve_level
from fd.workers import run_batches
from schemas.buttons import Inputs
from schemas.course import Course
from schemas.files.replay_file import load_replay
from schemas.pack import Prover
from schemas.problems import FileError
from schemas.profile import MOST_SKILL, profile_at
from schemas.replay import Origin, Replay

_WHOLE_GAMES, _TRIES_ALONE = 2, 24
_SOLVER_SECONDS = 10.0
_NOT_FOUND = "neither the solver nor the bot could clear it"
_IMPOSSIBLE = "the solver has proved that it cannot be cleared"


class Run(NamedTuple):
    """A game's buttons, and all else that is needed to play them on the course."""

    prover: Prover
    origin: Origin
    seed: int
    level: int
    inputs: Inputs
    player: str = ""
    hinted: bool = False

    @classmethod
    def of(cls, replay: Replay, prover: Prover = "author") -> "Run":
        """Return a replay's run. One that the bot played is the bot's, whoever hands it in."""
        return cls(
            "bot" if replay.origin == "bot" else prover,
            replay.origin,
            replay.seed,
            replay.start_level,
            replay.inputs,
            replay.player,
            replay.hinted,
        )


class Proof(NamedTuple):
    """A run, and the frame on which it clears a level."""

    run: Run
    frame: int


class Proofs:
    """The proof of each level, by number, or else why it has none."""

    def __init__(self, course: Course) -> None:
        self.course = course
        self.found: dict[int, Proof] = {}
        self.why_not: dict[int, str] = {}
        self._config: CourseConfig = configure(course)
        self._stages = stages_of(course)
        for stage in self._stages:
            if stage.kind == "endless":
                self.why_not[stage.number] = "it has no end"

    @property
    def open(self) -> list[Stage]:
        """The levels that have no proof, and are not known to be without one."""
        settled = self.found.keys() | self.why_not.keys()
        return [stage for stage in self._stages if stage.number not in settled]

    @property
    def impossible(self) -> list[int]:
        """The levels that no game can clear, whatever its seed."""
        return sorted(level for level, why in self.why_not.items() if why == _IMPOSSIBLE)

    def offer(self, run: Run) -> None:
        """Play a run on the course as it is, and keep it for each unproved level that it clears."""
        if run.level > len(self.course.levels):
            return
        game = start_game(self._config, run.seed, run.level)
        tally = Tally(game)
        for buttons in run.inputs:
            if game.ending is not None:
                break
            game.step(buttons)
            tally.note(game)
        for split in tally.splits:
            self.found.setdefault(split.level, Proof(run, split.frame))
            self.why_not.pop(split.level, None)


def runs_in(paths: Iterable[Path]) -> Iterator[Run]:
    """Yield the run of each of some recordings that can be read."""
    for path in paths:
        with contextlib.suppress(FileError):
            yield Run.of(load_replay(path))


def prove(
    course: Course, runs: Iterable[Run], executor: Executor | None, progress: Progress
) -> Proofs:
    """Return the proofs of a course. `runs` come first, and may be of an earlier version of it."""
    proofs = Proofs(course)
    for run in runs:
        progress(0)
        proofs.offer(run)
        if not proofs.open:
            break
    puzzles = {stage.number for stage in proofs.open if is_puzzle(course, stage.number)}
    doubts = _ask_solver(proofs, sorted(puzzles), executor, lambda share: progress(0.3 * share))
    # A game from the start also shows that the level can be cleared with what a player brings.
    if last := max((stage.number for stage in proofs.open if stage.inherits), default=0):
        whole = partial(_whole_game, course, last)
        seeds = range(_WHOLE_GAMES)
        games = dict(run_batches(whole, seeds, executor, lambda share: progress(0.3 + 0.3 * share)))
        for seed in seeds:
            proofs.offer(games[seed])
    for _, alone in run_batches(_alone, proofs.open, executor, lambda s: progress(0.6 + 0.3 * s)):
        if alone is not None:
            proofs.offer(alone)
    rest = [stage.number for stage in proofs.open if stage.number not in puzzles]
    doubts |= _ask_solver(proofs, rest, executor, lambda share: progress(0.9 + 0.1 * share))
    for stage in proofs.open:
        proofs.why_not[stage.number] = doubts.get(stage.number, _NOT_FOUND)
    return proofs


def _ask_solver(
    proofs: Proofs, numbers: Sequence[int], executor: Executor | None, progress: Progress
) -> dict[int, str]:
    """Offer the solver's solutions, and return what it has proved of levels that have none."""
    tasks = [Task.of(proofs.course, number, 0, _SOLVER_SECONDS) for number in numbers]
    doubts = {}
    for index, found in run_batches(_solution, tasks, executor, progress):
        if isinstance(found, Run):
            proofs.offer(found)
        elif found:
            doubts[numbers[index]] = found
    return doubts


def _solution(task: Task, progress: Progress) -> Run | str:
    answer = solve_level(task.course, task.level, seed=0, seconds=task.seconds, progress=progress)
    if answer.solutions:
        best = answer.solutions[0]
        return Run("solver", "tool-assisted", best.seed, best.level, best.inputs)
    if answer.verdict != "unsolvable":
        return ""
    if answer.seed is None and not answer.caveat:
        return _IMPOSSIBLE
    return "the solver has proved that one start on it cannot be cleared, and the bot failed others"


def _whole_game(course: Course, last: int, seed: int, progress: Progress) -> Run:
    game = start_game(configure(course), seed, 1)
    pressed, _ = play(game, course, profile_at(MOST_SKILL), last, None, progress)
    return Run("bot", "bot", seed, 1, Inputs(pressed))


def _alone(stage: Stage, progress: Progress) -> Run | None:
    config = configure_part(stage.part, stage.number)
    for seed in range(_TRIES_ALONE):
        game = start_game(config, seed, stage.number)
        pressed, (tried, *_) = play(
            game, stage.part, profile_at(MOST_SKILL), stage.number, None, progress, 1
        )
        if tried.ending == "cleared":
            return Run("bot", "bot", seed, stage.number, Inputs(pressed))
        if tried.ending == "unfinished" and seed:
            break
    return None
