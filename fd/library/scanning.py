"""Finding the replays in some files and folders, and reading those that are new."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor

from fd.library.entries import Entry
from fd.library.reading import read_entries
from fd.progress import Progress
from fd.workers import run_batches
from schemas.files.replay_file import REPLAY_SUFFIX
from schemas.text.files import AnyPath

FILES_A_BATCH = 16
# macOS leaves such a file beside each real one, in archives and on foreign disks.
_RESOURCE_FORK = "._"


def find_files(
    sources: Iterable[AnyPath], pause: Callable[[], object] = lambda: None
) -> list[Entry]:
    """Return each file given, and each replay in or under a folder given, once, with its stamp.

    One that cannot be looked at, or a folder that cannot be listed, comes with a fault. `pause`
    is called for each folder, and may raise to cancel.
    """
    found: dict[object, Entry] = {}

    def note_error(error: OSError) -> None:
        path = os.fspath(error.filename)
        is_missing = isinstance(error, FileNotFoundError)
        cause = "there is no such file or folder" if is_missing else error.strerror
        found[path] = Entry(path, fault=f"{path}: {cause}")

    for source in [os.fspath(each) for each in sources]:
        paths = [source] if not os.path.isdir(source) else _replays_under(source, note_error, pause)
        for path in paths:
            try:
                status = os.stat(path)
            except OSError as error:
                note_error(error)
            except ValueError:
                found[path] = Entry(path, fault=f"{path}: no file here can have that name")
            else:
                stamp = f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
                # Some network disks number no files.
                identity = (status.st_dev, status.st_ino) if status.st_ino else path
                found.setdefault(identity, Entry(path, stamp, date=status.st_mtime))
    return list(found.values())


def _replays_under(
    folder: str, on_error: Callable[[OSError], object], pause: Callable[[], object]
) -> Iterator[str]:
    for parent, folders, names in os.walk(folder, onerror=on_error):
        pause()
        folders.sort()
        for name in sorted(names):
            if name.lower().endswith(REPLAY_SUFFIX) and not name.startswith(_RESOURCE_FORK):
                yield os.path.join(parent, name)


def sort_out(files: Iterable[Entry], known: Mapping[str, Entry]) -> tuple[list[Entry], list[Entry]]:
    """Return the entries that are up to date, and the files that must be read."""
    current, unread = [], []
    for file in files:
        if file.fault:
            current.append(file)
        elif (entry := known.get(file.path)) and entry.stamp == file.stamp:
            current.append(entry)
        else:
            unread.append(file)
    return current, unread


def read_files(
    files: Sequence[Entry], executor: Executor | None, progress: Progress
) -> Iterator[list[Entry]]:
    """Yield the entries of some files, a batch at a time, in any order."""
    batches = [files[n : n + FILES_A_BATCH] for n in range(0, len(files), FILES_A_BATCH)]
    # One batch is done before a worker would have started.
    for _, entries in run_batches(
        read_entries, batches, executor if batches[1:] else None, progress
    ):
        yield entries
