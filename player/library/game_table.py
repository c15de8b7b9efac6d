"""The library's list of games."""

import os
from collections.abc import Callable, Collection, Mapping, Sequence
from operator import attrgetter
from typing import Any

from PySide6.QtCore import QModelIndex, Signal

from fd.formatting.notation import clock_time
from fd.library.entries import Entry
from fd.library.words import when
from player.ui.figures_table import FiguresTable, natural_order

_STAR = "★"
_SORT_KEYS: dict[str, Callable[[Entry], Any]] = {
    "when": attrgetter("date"),
    "course": lambda entry: entry.title.casefold(),
    "player": lambda entry: entry.player.casefold(),
    "kind": attrgetter("kind"),
    "result": attrgetter("result"),
    "level": attrgetter("level"),
    "grade": lambda entry: natural_order(entry.grade),
    "time": attrgetter("game_frames"),
    "score": attrgetter("score"),
    "lines": attrgetter("lines"),
    "pieces/s": attrgetter("pace"),
    "file": lambda entry: natural_order(_file_text(entry)),
}


def _file_text(entry: Entry) -> str:
    name = os.path.basename(entry.path)
    return name + entry.fault.removeprefix(entry.path) if entry.fault else name


class GameTable(FiguresTable):
    """A row for each replay, newest first until it is sorted otherwise."""

    star_clicked = Signal(object)

    def __init__(self) -> None:
        super().__init__("Games", widest=24, sorts=True)
        self.entries: Sequence[Entry] = ()
        self.setSelectionMode(self.SelectionMode.ExtendedSelection)
        self._stars: Collection[str] = ()
        self._versions: Mapping[str, Mapping[str, int]] = {}
        self._has_grades = False
        self.clicked.connect(self._note_click)

    @property
    def selected_entries(self) -> list[Entry]:
        return [self.entries[index] for index in self.selected]

    def show_entries(
        self,
        entries: Sequence[Entry],
        stars: Collection[str],
        versions: Mapping[str, Mapping[str, int]],
    ) -> None:
        """List some entries, given oldest first, and keep what is left of the selection."""
        selected = {entry.path for entry in self.selected_entries}
        self.entries = entries[::-1]
        self._stars, self._versions = stars, versions
        self._has_grades = any(entry.grade for entry in entries)
        self.show_rows(len(entries), self._make_row, self._values_of)
        kept = [n for n, entry in enumerate(self.entries) if entry.path in selected]
        self.select(kept or self.order[:1], scroll=not kept)

    def rows_to_export(self) -> list[dict[str, Any]]:
        """Return the rows in their order, with plain numbers and whole paths."""
        rows = []
        for index in self.order:
            entry, row = self.entries[index], self._make_row(index)
            extras = {"game_frames": entry.game_frames, "file": entry.path, "fault": entry.fault}
            versions = {"version": self._version(entry) or None, "published_as": entry.version_name}
            rows.append({"starred": bool(row.pop(_STAR))} | row | extras | versions)
        return rows

    def _version(self, entry: Entry) -> int:
        return self._versions.get(entry.course, {}).get(entry.version, 0)

    def _version_text(self, entry: Entry) -> str:
        """Return the published version, with the filter's number if the course has several."""
        number = f"v{self._version(entry)}" if self._version(entry) else ""
        if entry.version_name and len(self._versions.get(entry.course, ())) > 1:
            return f"{entry.version_name} ({number})"
        return entry.version_name or number

    def _make_row(self, index: int) -> dict[str, Any]:
        entry = self.entries[index]
        levels = " to ".join(map(str, dict.fromkeys((entry.start_level, entry.level))))
        figures = {
            "level": entry.level if entry.start_level == 1 else levels,
            **({"grade": entry.grade} if self._has_grades else {}),
            "time": clock_time(entry.game_frames),
            "score": entry.score,
            "lines": entry.lines,
            "pieces/s": f"{entry.pace:.2f}",
        }
        return {
            _STAR: _STAR if entry.path in self._stars else "",
            "when": when(entry),
            "course": entry.title,
            "version": self._version_text(entry),
            "player": entry.player,
            "kind": entry.kind,
            "result": entry.result,
            **(figures if entry.version else dict.fromkeys(figures)),
            "file": _file_text(entry),
        }

    def _values_of(self, key: str) -> list[Any]:
        own: dict[str, Callable[[Entry], Any]] = {
            _STAR: lambda entry: entry.path not in self._stars,
            "version": self._version,
        }
        return list(map((_SORT_KEYS | own)[key], self.entries))

    def _note_click(self, index: QModelIndex) -> None:
        if index.column() == 0:
            self.star_clicked.emit(self.entries[self.order[index.row()]])
