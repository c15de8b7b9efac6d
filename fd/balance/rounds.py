"""Running searches side by side, each of which decides on its next games from the last ones."""

from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor
from itertools import islice
from typing import Any, TypeAlias, TypeVar

from fd.progress import Progress
from fd.workers import run_batches

_Result = TypeVar("_Result")
# Work that can be sent to another process.
Job: TypeAlias = Callable[[Progress], Any]
# A search: it yields the jobs of a round, and is sent their results.
Rounds: TypeAlias = Generator[list[Job], list[Any], _Result]

# Enough to keep many cores busy, and few enough for the first results to come soon.
_MOST_AT_ONCE = 8


def run_searches(
    searches: Iterable[Rounds[_Result]], executor: Executor | None, pause: Callable[[], object]
) -> list[_Result]:
    """Run searches to their ends, the first ones first, and return their results in order.

    They go in lockstep, so the results are the same on any executor. `pause` is called often,
    and may raise to cancel. Raises FileError if a worker dies.
    """
    waiting = enumerate(searches)
    running: dict[int, tuple[Rounds[_Result], list[Job]]] = {}
    results: dict[int, _Result] = {}

    def advance(index: int, search: Rounds[_Result], answers: list[Any] | None) -> None:
        pause()
        try:
            running[index] = search, next(search) if answers is None else search.send(answers)
        except StopIteration as end:
            running.pop(index, None)
            results[index] = end.value

    while True:
        while len(running) < _MOST_AT_ONCE and (following := next(waiting, None)):
            advance(*following, None)
        if not running:
            return [results[index] for index in sorted(results)]
        jobs = [job for _, wanted in running.values() for job in wanted]
        done = dict(run_batches(_do, jobs, executor, lambda _: pause()))
        answers = (done[index] for index in range(len(jobs)))
        for index, (search, wanted) in list(running.items()):
            advance(index, search, list(islice(answers, len(wanted))))


def _do(job: Job, progress: Progress) -> Any:
    return job(progress)
