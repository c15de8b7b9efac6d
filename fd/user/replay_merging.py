"""Saving a replay into its own file, which a running game and other windows write to as well."""

from collections.abc import Sequence
from pathlib import Path

from fd.user.tracked_file import ABSENT, ChangedOnDisk, TrackedFile
from schemas import limits
from schemas.course_change import shortened
from schemas.files.replay_file import format_replay, parse_replay
from schemas.problems import FileError, shorten
from schemas.replay import Marker, Replay
from schemas.text.decoding import decode
from schemas.text.json_source import check_json_size


def merge_into_file(path: Path, replay: Replay, markers_before: Sequence[Marker] = ()) -> Replay:
    """Save a replay with whatever else its file has of the same game, and return what was saved.

    `markers_before` are those that `replay` had when it was read: only the changes since count.
    Raises ChangedOnDisk if the file holds anything but that game, or another FileError.
    """
    file = TrackedFile(path, "replay", limits.REPLAY_BYTES)
    if (on_disk := _replay_in(file)) is not None:
        shorter, longer = sorted((replay, on_disk), key=lambda each: each.frames)
        if not _continues(longer, shorter):
            raise ChangedOnDisk(path, file.seen)
        markers = merge_markers(markers_before, replay.markers, on_disk.markers)
        # A hint can come between two saves of the same frame.
        hinted = shorter.hinted or longer.hinted
        branching = {key: getattr(on_disk, key) for key in ("branch", "branches", "rerecords")}
        replay = longer.updated(markers=markers, hinted=hinted, **branching)
    _write(file, replay)
    return replay


def replace_in_file(path: Path, replay: Replay, opened: Replay) -> None:
    """Save a replay over the one that was `opened` from a file.

    Raises ChangedOnDisk if the file holds anything else by now, or another FileError.
    """
    file = TrackedFile(path, "replay", limits.REPLAY_BYTES)
    on_disk = _replay_in(file)
    if on_disk is not None and format_replay(on_disk) != format_replay(opened):
        raise ChangedOnDisk(path, file.seen)
    _write(file, replay)


def _replay_in(file: TrackedFile) -> Replay | None:
    if (version := file.version_on_disk()) == ABSENT:
        return None
    try:
        return parse_replay(decode(file.read()).text)
    except FileError:
        raise ChangedOnDisk(file.path, version) from None


def _write(file: TrackedFile, replay: Replay) -> None:
    text = format_replay(replay)
    check_json_size(text, str(file.path))
    file.write(text.encode())


def _continues(longer: Replay, shorter: Replay) -> bool:
    def game_so_far(replay: Replay) -> object:
        made = [change for change in replay.changes if change.frame <= shorter.frames]
        changes = [change.to_data() for change in shortened(made, replay.course)]
        start = replay.origin, replay.seed, replay.start_level, replay.course.to_data()
        return start, replay.inputs[: shorter.frames], changes

    return game_so_far(longer) == game_so_far(shorter)


def merge_markers(
    before: Sequence[Marker], ours: Sequence[Marker], theirs: Sequence[Marker]
) -> tuple[Marker, ...]:
    """Return a three-way merge, frame by frame. Where both sides wrote, both texts are kept."""
    old, mine, other = (_by_frame(markers) for markers in (before, ours, theirs))
    merged: list[Marker] = []
    for frame in sorted(mine.keys() | other.keys()):
        was, here, there = (markers.get(frame, []) for markers in (old, mine, other))
        if here in (was, there):
            merged += there
        elif there == was:
            merged += here
        else:
            merged.append(_joined([*here, *there]))
    return tuple(merged)


def _by_frame(markers: Sequence[Marker]) -> dict[int, list[Marker]]:
    grouped: dict[int, list[Marker]] = {}
    for marker in markers:
        grouped.setdefault(marker.frame, []).append(marker)
    return grouped


def _joined(markers: Sequence[Marker]) -> Marker:
    name = " / ".join(dict.fromkeys(marker.name for marker in markers))
    notes = dict.fromkeys(marker.note for marker in markers if marker.note)
    return Marker(
        frame=markers[0].frame, name=shorten(name, limits.LINE_OF_TEXT), note="\n\n".join(notes)
    )
