"""The folder in which every game is kept."""

import contextlib
import secrets
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path

from fd.replay.splits import tally_of
from fd.user.folders import file_stem, make_folder
from fd.user.records import split_times
from fd.user.replay_merging import merge_into_file
from fd.user.tracked_file import ChangedOnDisk
from schemas.course import Course
from schemas.files.replay_file import REPLAY_SUFFIX, load_replay
from schemas.files.replay_header import ReplayHeader, load_header
from schemas.problems import FileError
from schemas.records import Best
from schemas.replay import Replay

_MOST_LISTED = 100


def new_recording_name(replay: Replay) -> str:
    """Return a file name for a game, by its date and its course."""
    # The random part keeps apart two running copies that start in the same second.
    name = f"{replay.date:%Y-%m-%d-%H%M%S}-{file_stem(replay.course.title)}-{secrets.token_hex(2)}"
    return name + REPLAY_SUFFIX


def keep_recording(path: Path, replay: Replay) -> tuple[Path, Replay]:
    """Save a game, and return its file and what that holds. Raises FileError.

    Markers in the file stay. If it has become another game's, this one gets a new name.
    """
    make_folder(path.parent)
    try:
        return path, merge_into_file(path, replay)
    except ChangedOnDisk:
        return keep_recording(path.with_name(new_recording_name(replay)), replay)


@dataclass(frozen=True)
class KeptReplay:
    """A recording's file and its header, for listing it without reading its inputs."""

    path: Path
    header: ReplayHeader


def recent_recordings(folder: Path, course_id: str | None = None) -> list[KeptReplay]:
    """Return a folder's recordings, newest first; with `course_id`, that course's playtests."""
    found = (
        kept
        for kept in _newest_first(folder)
        if course_id is None
        or (kept.header.course.id, kept.header.origin) == (course_id, "playtest")
    )
    return list(islice(found, _MOST_LISTED))


def recordings_of(folder: Path, course: Course) -> list[KeptReplay]:
    """Return all of a folder's recordings of any version of a course, newest first.

    One that was made before the course had an id goes by its title.
    """
    return [
        kept
        for kept in _newest_first(folder)
        if (played := kept.header.course).id == course.id != ""
        or (not played.id and played.title == course.title)
    ]


def _newest_first(folder: Path) -> Iterator[KeptReplay]:
    try:
        files = [(path.stat().st_mtime_ns, path) for path in folder.glob("*" + REPLAY_SUFFIX)]
    except OSError:
        files = []
    return filter(None, (kept_replay(path, stamp) for stamp, path in sorted(files, reverse=True)))


@lru_cache(maxsize=16384)
def kept_replay(path: Path, stamp: object) -> KeptReplay | None:
    """Return any replay file for listing, read again only if `stamp` is new; None if it is bad."""
    try:
        return KeptReplay(path, load_header(path))
    except FileError:
        return None


def splits_of(best: Best, course: Course, folder: Path) -> tuple[int, ...]:
    """Return a record's splits. One of format 1 has none, so its recording is looked for."""
    if best.splits or (best.result.level == 1 and best.result.status != "cleared"):
        return best.splits
    for kept in recordings_of(folder, course):
        if (kept.header.date, kept.header.result) == (best.date, best.result):
            with contextlib.suppress(FileError):
                return split_times(tally_of(load_replay(kept.path)).splits)
    return ()
