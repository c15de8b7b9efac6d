"""Sharing batches of work out to an executor, with progress and cancelling."""

import contextlib
import functools
import itertools
import math
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    CancelledError,
    Executor,
    Future,
    ProcessPoolExecutor,
    wait,
)
from typing import Any, TypeVar

from fd.progress import Progress
from schemas.problems import FileError, Problem

_Batch = TypeVar("_Batch")
_Result = TypeVar("_Result")

_POLL_SECONDS = 0.1
# Enough to keep any machine busy, and few enough that waiting on them all stays cheap.
_MOST_SUBMITTED = 256
_SLOTS = 64

_run_numbers = itertools.count(1)
# The numbers of the latest runs that have ended, each in the slot of its remainder. The first pool
# moves them to shared memory, so that its workers can drop a batch that nobody waits for.
_ended: Any = [0] * _SLOTS


class _Pool(ProcessPoolExecutor):
    def __init__(self, jobs: int | None, head_start: float) -> None:
        global _ended
        context = multiprocessing.get_context("spawn")
        if isinstance(_ended, list):
            _ended = context.RawArray("q", _ended)
        super().__init__(jobs, context, _prepare_worker, (_ended,))
        self.head_start = head_start


class _WorthSharingError(Exception):
    """The work that is left will repay starting the workers."""


def worker_pool(jobs: int | None = None, head_start: float = 0.0) -> Executor:
    """Return a pool of `jobs` processes; by default one for each core.

    They are spawned, not forked: that is the same on every platform, and safe beside threads.
    As that is slow, `run_batches` can be told to work by itself for `head_start` seconds first.
    """
    return _Pool(jobs, head_start)


def _prepare_worker(ended: object) -> None:
    global _ended
    _ended = ended
    # Ctrl+C is for the parent to answer; and a worker must not outlive a parent that was killed.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def run_batches(
    work: Callable[[_Batch, Progress], _Result],
    batches: Sequence[_Batch],
    executor: Executor | None,
    progress: Progress,
) -> Generator[tuple[int, _Result], None, None]:
    """Yield the index and the result of each batch as it finishes. Closing it cancels the rest.

    With no executor the work is done in this thread. Raises FileError if a worker dies.
    """
    alone = math.inf if executor is None else executor.head_start if type(executor) is _Pool else 0
    began, done = time.monotonic(), 0

    def report(share: float) -> None:
        whole = (done + share) / len(batches)
        progress(whole)
        spent = time.monotonic() - began
        if spent > alone and spent * (1 - whole) > alone * whole and done + 1 < len(batches):
            raise _WorthSharingError

    with contextlib.suppress(_WorthSharingError):
        while alone and done < len(batches):
            report(0)
            yield done, work(batches[done], report)
            done += 1
    if executor is not None:
        yield from _share_out(work, batches, done, executor, progress)


def _share_out(
    work: Callable[[_Batch, Progress], _Result],
    batches: Sequence[_Batch],
    done: int,
    executor: Executor,
    progress: Progress,
) -> Iterator[tuple[int, _Result]]:
    run = next(_run_numbers)
    watch = functools.partial(_stop_if_ended, run)
    waiting = iter(range(done, len(batches)))
    running: dict[Future[_Result], int] = {}
    try:
        while done < len(batches):
            for index in itertools.islice(waiting, _MOST_SUBMITTED - len(running)):
                with _ctrl_c_held_back():
                    running[executor.submit(work, batches[index], watch)] = index
            progress(done / len(batches))
            for future in wait(running, _POLL_SECONDS, FIRST_COMPLETED).done:
                result = future.result()
                done += 1
                yield running.pop(future), result
    except BrokenExecutor:
        cause = f"a worker died after {done:,} of {len(batches):,} batches; run it again"
        raise FileError([Problem(cause)]) from None
    finally:
        _ended[run % _SLOTS] = run
        for future in running:
            future.cancel()


def _stop_if_ended(run: int, _share: float) -> None:
    if _ended[run % _SLOTS] == run:
        raise CancelledError


@contextlib.contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """Block Ctrl+C, so that a worker started meanwhile does not die of it while it loads."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
