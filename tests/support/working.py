"""Work for `run_batches`, in a module that a spawned worker can import."""

import os
import time


def process_of(_batch, progress):
    progress(0.5)
    return os.getpid()


def until_cancelled(note, progress):
    note.write_text("running")
    try:
        for _ in range(2000):
            progress(0)
            time.sleep(0.01)
    except Exception:
        note.write_text("cancelled")
        raise
