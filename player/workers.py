"""The worker processes that the application's views share."""

import contextlib
import threading
from collections.abc import Iterator
from concurrent.futures import Executor

from fd.workers import worker_pool
from schemas.problems import FileError


class SharedPool:
    """One pool of processes, started when first needed and again after one of them has died."""

    def __init__(self) -> None:
        self._pool: Executor | None = None
        self._lock = threading.Lock()
        self._is_closed = False

    @contextlib.contextmanager
    def borrowed(self) -> Iterator[Executor | None]:
        """Yield the pool, on any thread; None once it has been shut down."""
        with self._lock:
            if self._pool is None and not self._is_closed:
                self._pool = worker_pool()
            pool = self._pool
        try:
            yield pool
        except FileError:
            # A pool with a dead worker takes no more work.
            with self._lock:
                if self._pool is pool:
                    self._pool = None
            raise

    def shut_down(self) -> None:
        """End the processes for good, without waiting for them."""
        with self._lock:
            pool, self._pool, self._is_closed = self._pool, None, True
        if pool is not None:
            pool.shutdown(wait=False, cancel_futures=True)
