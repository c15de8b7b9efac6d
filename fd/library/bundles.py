"""Bundles: a player's replays of one course in one zip file, to send to its author."""

import contextlib
import os
import re
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import chain, count, takewhile
from pathlib import Path
from typing import NamedTuple

from fd.progress import Progress, no_progress
from fd.user.folders import Folders, file_stem, make_folder, unused_path
from fd.user.recordings import KeptReplay, recordings_of
from schemas import limits
from schemas.course import Course
from schemas.files.archive import Archive, write_archive
from schemas.files.replay_file import (
    BUNDLE_SUFFIX,
    REPLAY_SUFFIX,
    format_replay,
    load_replay,
    parse_replay,
    save_replay,
)
from schemas.files.replay_header import load_header
from schemas.problems import FileError, Problem, file_error
from schemas.replay import Replay
from schemas.text.files import AnyPath, read_bytes, write_text

_LONGEST_STEM = 80


class Received(NamedTuple):
    """The files made from some bundles, how many games were there already, and what was bad."""

    # With the place in its bundle that each came from.
    new: dict[Path, str]
    known: list[str]
    faults: list[str]
    # Those of the known games that had no player's name until now.
    named: list[str]


def is_bundle(path: AnyPath) -> bool:
    """Return whether a file is named as a bundle."""
    return os.fspath(path).lower().endswith(BUNDLE_SUFFIX)


def bundles_among(paths: Iterable[AnyPath]) -> Iterator[Path]:
    """Yield the bundles among some files, and those in or under some folders."""
    for path in paths:
        if not os.path.isdir(path):
            yield from [Path(path)] if is_bundle(path) else []
            continue
        for parent, _, names in os.walk(path):
            yield from (Path(parent, n) for n in sorted(names) if is_bundle(n) and n[:2] != "._")


def games_to_send(folders: Folders, course: Course) -> list[KeptReplay]:
    """Return the games of a course from Play that a bundle would hold."""
    return [
        kept
        for kept in recordings_of(folders.replays, course)
        if kept.header.origin == "played" and kept.header.result.pieces
    ][: limits.ARCHIVE_FILES]


def gather(
    folders: Folders, course: Course, player: str, progress: Progress = no_progress
) -> tuple[Path, int]:
    """Save the games of a course from Play as a bundle, and return its path and their number.

    Those that have no player's name get this one. Raises FileError, also if there are none.
    """
    if not (games := games_to_send(folders, course)):
        raise FileError([Problem("You have not played this course yet.")])

    def files() -> Iterator[tuple[str, bytes]]:
        for done, (path, header) in enumerate((kept.path, kept.header) for kept in games):
            progress(done / len(games))
            if player and not header.player:
                yield path.name, format_replay(load_replay(path).updated(player=player)).encode()
            else:
                yield path.name, read_bytes(path, "replay", limits.REPLAY_BYTES)

    stem = "-".join([*map(file_stem, filter(None, (course.title, player))), str(date.today())])
    path = make_folder(folders.outbox) / (stem + BUNDLE_SUFFIX)
    write_archive(path, "bundle", files())
    return path, len(games)


def receive(
    bundles: Iterable[Path], folder: Path, own: Path | None = None, progress: Progress = no_progress
) -> Received:
    """Save the bundles' replays in a folder, but for those that it or the `own` folder has.

    A game that the folder has with no player's name gains the one that it now comes with.
    """
    found = Received({}, [], [], [])
    for bundle in bundles:
        try:
            archive = Archive(bundle, "bundle")
            if not (names := [n for n in archive.names if n.lower().endswith(REPLAY_SUFFIX)]):
                raise file_error(bundle, "it holds no replays")
        except FileError as error:
            found.faults.append(str(error))
            continue
        for done, name in enumerate(names):
            progress(done / len(names))
            try:
                _keep(archive, name, folder, own, found)
            except FileError as error:
                found.faults.append(str(error.problems[0]))
    return found


def _keep(archive: Archive, name: str, folder: Path, own: Path | None, found: Received) -> None:
    text, place = archive.read_text(name, "replay", limits.REPLAY_BYTES), archive.place_of(name)
    replay = parse_replay(text, place)
    # The name is a stranger's, so only its plainest letters are used.
    stem = re.sub(r"[^\w-]+", "-", name.split("/")[-1][: -len(REPLAY_SUFFIX)])
    stem = stem.encode()[:_LONGEST_STEM].decode(errors="ignore")
    stem = stem if len(stem) > len("com1") else f"game-{stem}"
    if copy := _copy_in(folder, stem, replay):
        if replay.player and not copy.header.player:
            # The copy is kept, since the author may have added to it.
            save_replay(load_replay(copy.path).updated(player=replay.player), copy.path)
            found.named.append(place)
        found.known.append(place)
    elif own and _copy_in(own, stem, replay):
        found.known.append(place)
    else:
        path = unused_path(make_folder(folder), stem, REPLAY_SUFFIX)
        write_text(path, text, "replay", limits.REPLAY_BYTES)
        found.new[path] = place


def _copy_in(folder: Path, stem: str, replay: Replay) -> KeptReplay | None:
    """Return a folder's copy of this game, under the stem or under it with a number."""
    names = chain([stem], (f"{stem}-{number}" for number in count(2)))
    for path in takewhile(os.path.lexists, (folder / (name + REPLAY_SUFFIX) for name in names)):
        with contextlib.suppress(FileError):
            header = load_header(path)
            if (header.date, header.result) == (replay.date, replay.result):
                return KeptReplay(path, header)
    return None
