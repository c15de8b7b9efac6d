"""The folder in which every game is kept."""

import secrets
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path

from fd.user.folders import file_stem, make_folder
from fd.user.replay_merging import merge_into_file
from fd.user.tracked_file import ChangedOnDisk
from schemas.files.replay_file import REPLAY_SUFFIX
from schemas.files.replay_header import ReplayHeader, load_header
from schemas.problems import FileError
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
    try:
        files = [(path.stat().st_mtime_ns, path) for path in folder.glob("*" + REPLAY_SUFFIX)]
    except OSError:
        return []
    found = (
        kept
        for modified, path in sorted(files, reverse=True)
        if (kept := kept_replay(path, modified))
        and (
            course_id is None
            or (kept.header.course.id, kept.header.origin) == (course_id, "playtest")
        )
    )
    return list(islice(found, _MOST_LISTED))


@lru_cache(maxsize=16384)
def kept_replay(path: Path, stamp: object) -> KeptReplay | None:
    """Return any replay file for listing, read again only if `stamp` is new; None if it is bad."""
    try:
        return KeptReplay(path, load_header(path))
    except FileError:
        return None
