"""Choosing among the library's entries, and naming the versions of their courses."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Final

from fd.library.entries import PEOPLES_KINDS, Entry

# In place of a kind: the games that people played with no help.
PEOPLE: Final = "people"


@dataclass(frozen=True)
class Filter:
    """What an entry must have. None allows anything."""

    course: str | None = None
    version: str | None = None
    player: str | None = None
    kind: str | None = None
    result: str | None = None
    paths: Collection[str] | None = None

    def apply(self, entries: Iterable[Entry]) -> list[Entry]:
        """Return the entries that pass, in their order."""
        passed = list(entries)
        for name in ("course", "version", "player", "result"):
            if (wanted := getattr(self, name)) is not None:
                passed = [entry for entry in passed if getattr(entry, name) == wanted]
        if self.kind is not None:
            kinds = PEOPLES_KINDS if self.kind == PEOPLE else (self.kind,)
            passed = [entry for entry in passed if entry.kind in kinds]
        if self.paths is not None:
            passed = [entry for entry in passed if entry.path in self.paths]
        return passed


def by_course(entries: Iterable[Entry]) -> dict[str, list[Entry]]:
    """Return each course's games, in their order. A file that could not be read has no course."""
    courses: dict[str, list[Entry]] = {}
    for entry in entries:
        if entry.version:
            courses.setdefault(entry.course, []).append(entry)
    return courses


def version_numbers(games: Sequence[Entry]) -> dict[str, int]:
    """Number a course's versions from 1, in the order in which these games first have them."""
    versions = dict.fromkeys(entry.version for entry in games)
    return {version: number for number, version in enumerate(versions, 1)}


def peoples_games(entries: Iterable[Entry], course_id: str, title: str) -> list[Entry]:
    """Return the sound games that people played on a course, also before it had its id."""
    names = (f"id {course_id}", f"title {' '.join(title.split())}")
    games = Filter(kind=PEOPLE).apply(entries)
    return [entry for entry in games if not entry.fault and entry.course in names]
