"""Sharing batches out."""

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from fd.progress import no_progress
from fd.workers import run_batches, worker_pool
from working import process_of, until_cancelled


class CancelError(Exception):
    pass


@pytest.mark.parametrize("pool", [worker_pool, ThreadPoolExecutor])
def test_cancelling_stops_a_batch_that_is_running_and_leaves_the_pool_usable(pool, tmp_path):
    note = Path(tmp_path, "note")

    def cancel_once_it_runs(_):
        if note.exists():
            raise CancelError

    with pool(1) as executor:
        with pytest.raises(CancelError):
            list(run_batches(until_cancelled, [note], executor, cancel_once_it_runs))
        assert [index for index, _ in run_batches(process_of, [0], executor, no_progress)] == [0]
    assert note.read_text() == "cancelled"


def test_short_work_is_done_within_a_head_start():
    with worker_pool(1, head_start=600) as pool:
        done = list(run_batches(process_of, [0, 0], pool, no_progress))
    assert done == [(0, os.getpid()), (1, os.getpid())]


def test_what_is_left_after_a_head_start_goes_to_the_workers(monkeypatch):
    now = [0]
    monkeypatch.setattr("fd.workers.time", type("Clock", (), {"monotonic": lambda: now[0]}))
    done = {}
    with worker_pool(1, head_start=1) as pool:
        for index, process in run_batches(process_of, [0] * 4, pool, no_progress):
            done[index] = process == os.getpid()
            now[0] += 5
    assert done == {0: True, 1: False, 2: False, 3: False}


def test_progress_covers_the_parts_of_each_batch():
    shares = []
    list(run_batches(process_of, [0, 0], None, shares.append))
    assert shares == [0, 0.25, 0.5, 0.75]
