"""Working out what many games say of their courses."""

from collections import Counter
from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from fd.library.bundles import bundles_among, is_bundle, receive
from fd.library.entries import BY_DATE, KINDS, Entry, Outcome, visit_table
from fd.library.filtering import PEOPLE, Filter, by_course, version_numbers
from fd.library.results import END, CourseSummary, LevelSummary, LostTry, Place, Summary
from fd.library.scanning import find_files, read_files, sort_out
from fd.progress import Progress, no_progress
from schemas.text.files import AnyPath

if TYPE_CHECKING:
    import numpy as np


def summary(
    paths: AnyPath | Iterable[AnyPath],
    *,
    player: str | None = None,
    kind: str | None = None,
    merge_versions: bool = False,
    executor: Executor | None = None,
    progress: Progress = no_progress,
) -> Summary:
    """Summarise the replays in some files, bundles and folders, by course and by version.

    A file that cannot be read, or does not verify, is among the `faults`, and stops nothing.
    """
    if kind not in (None, PEOPLE, *KINDS):
        raise ValueError(f"there is no kind {kind!r}; use one of {', '.join((PEOPLE, *KINDS))}")
    entries = _read_all(
        [paths] if isinstance(paths, str | PathLike) else [*paths], executor, progress
    )
    entries.sort(key=BY_DATE)
    games = Filter(player=player, kind=kind).apply(each for each in entries if not each.fault)
    courses = []
    for every in sorted(by_course(games).values(), key=lambda each: each[-1].title.casefold()):
        for version in [None] if merge_versions else version_numbers(every):
            courses.append(summarise(Filter(version=version).apply(every)))
    faults = {entry.path: entry.fault for entry in sorted(entries) if entry.fault}
    return Summary(tuple(courses), faults)


def _read_all(
    sources: Sequence[AnyPath], executor: Executor | None, progress: Progress
) -> list[Entry]:
    with TemporaryDirectory() as scratch:
        received = receive(bundles_among(sources), Path(scratch), None, lambda _: progress(0))
        files = find_files([*(each for each in sources if not is_bundle(each)), scratch])
        entries, unread = sort_out(files, {})
        for batch in read_files(unread, executor, progress):
            entries += batch
    for index, entry in enumerate(entries):
        if place := received.new.get(Path(entry.path)):
            entries[index] = entry._replace(
                path=place, fault=entry.fault.replace(entry.path, place)
            )
    return entries + [Entry(fault, fault=fault) for fault in received.faults]


def summarise(games: Sequence[Entry]) -> CourseSummary:
    """Summarise at least one sound game of a course, given oldest first.

    A stay on a level that was edited during its own game is left out.
    """
    import numpy as np

    visits, owners = visit_table(games)
    count = max(entry.levels for entry in games)
    losses: list[list[LostTry]] = [[] for _ in range(count + 1)]
    edited = ~visits["as_begun"]
    left_out = set(zip(owners[edited].tolist(), visits["level"][edited].tolist(), strict=True))
    for index, entry in enumerate(games):
        for loss in entry.losses:
            if (index, loss.level) not in left_out:
                losses[loss.level].append(LostTry(entry, loss))
    usable = np.flatnonzero(~edited)
    order = usable[np.argsort(visits["level"][usable], kind="stable")]
    bounds = np.searchsorted(visits["level"][order], np.arange(1, count + 2))
    levels, survival = [], 1.0
    for number in range(1, count + 1):
        here = order[bounds[number - 1] : bounds[number]]
        outcomes = visits["outcome"][here]
        won, ended = here[outcomes == Outcome.CLEARED], int((outcomes == Outcome.ENDED).sum())
        survival *= 1 - ended / max(1, ended + len(won))
        times = visits["game_frames"][won]
        best = won[times.argmin()] if len(won) else None
        causes = Counter(each.loss.cause for each in losses[number])
        levels.append(
            LevelSummary(
                level=number,
                reached=len(here),
                cleared=len(won),
                ended=ended,
                survival=survival if ended or len(won) else None,
                best_frames=None if best is None else int(visits["frames"][won].min()),
                best_game_frames=None if best is None else int(times.min()),
                median_game_frames=None if best is None else round(np.median(times)),
                best_at=None
                if best is None
                else Place(games[owners[best]].path, int(visits["frame"][best])),
                losses=tuple(losses[number]),
                causes=dict(causes.most_common()),
            )
        )
    spoilt = {index for index, _ in left_out}
    whole = [e for n, e in enumerate(games) if is_whole_clear(e) and n not in spoilt]
    best_game = min(whole, key=lambda entry: entry.game_frames, default=None)
    return CourseSummary(tuple(games), tuple(levels), _quickest_arrivals(visits, owners), best_game)


def is_whole_clear(entry: Entry) -> bool:
    """Return whether a game cleared its course from the first level."""
    return (entry.status, entry.start_level) == ("cleared", 1)


def _quickest_arrivals(visits: "np.ndarray", owners: "np.ndarray") -> dict[int, int]:
    """Return the shortest path from level 1 to each level and to the `END`, by the best splits.

    A plain sum would not do, since a trigger can skip levels.
    """
    import numpy as np

    following = np.where(np.diff(owners, append=-1) == 0, np.roll(visits["level"], -1), END)
    won = (visits["outcome"] == Outcome.CLEARED) & visits["as_begun"]
    size, never = int(visits["level"].max()) + 1, np.iinfo(np.uint32).max
    best = np.full(size * size, never, np.uint32)
    steps = visits["level"][won].astype(int) * size + following[won]
    np.minimum.at(best, steps, visits["game_frames"][won])
    arrivals = {1: 0}
    for step in np.flatnonzero(best < never).tolist():
        level, target = divmod(step, size)
        if level in arrivals:
            frames = arrivals[level] + int(best[step])
            arrivals[target] = min(frames, arrivals.get(target, frames))
    return arrivals
