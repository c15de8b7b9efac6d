"""The library's filters, figures and list. Built when it first has something to show."""

from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from fd.formatting.notation import clock_time
from fd.library.entries import Entry
from fd.library.filtering import by_course
from fd.library.results import Place
from fd.library.summaries import is_whole_clear, summarise
from fd.library.words import when
from player.library.course_panel import CoursePanel
from player.library.filter_bar import FilterBar
from player.library.game_commands import GameCommands
from player.library.game_table import GameTable
from player.preferences import Preferences
from player.ui.figures_table import FiguresTable
from player.ui.jobs import JobList
from player.ui.split import Split
from player.ui.widgets import STRETCH, action, button, column, framed, hint, label, row, tool
from schemas.problems import counted

_MOST_COURSES_IN_VIEW = 7.5


class LibraryPanels(QWidget):
    """Lists the games that pass the filter, under their courses or their one course's figures."""

    place_chosen = Signal(object)

    def __init__(self, preferences: Preferences, jobs: JobList, sources: QWidget) -> None:
        super().__init__()
        self.library = preferences.library
        self.filters = FilterBar()
        self.table = GameTable()
        self.inspect = action(self.table, "Inspect", self._inspect, picture="inspect")
        self.commands = GameCommands(self.table, preferences, jobs)
        self.course = CoursePanel(preferences.appearance)
        self.courses = FiguresTable("Courses", sorts=True)
        self.count = label(role="strong")
        self.faults = button("", self._show_faults, "compact")
        advice = label("Choose a course to see how far its games get, and why they end.", "dim")
        self._choice = framed(column(advice, self.courses, margin=6, gap=4))
        show_all = button("Show all games", self.filters.clear)
        self._nothing = hint("No such game", "No game passes all of these filters.", show_all)
        tools = [tool(each, text=True) for each in (self.inspect, *self.commands.for_selection)]
        heading = row(self.count, self.faults, STRETCH, *tools, gap=8)
        below = framed(column(heading, self.table, margin=6, gap=2))
        parts = Split("library", {self.course: 64, below: 36}, stacked=True)
        top = row(self.filters, sources, grow=self.filters)
        self.setLayout(column(top, self._choice, self._nothing, parts, grow=parts))
        self.setFocusProxy(self.table)
        self.filters.changed.connect(self._show_filtered)
        self.course.place_chosen.connect(self.place_chosen)
        self.courses.chosen.connect(lambda data: self.filters.choose("course", data["_course"]))
        self.table.activated.connect(self._inspect)
        self.table.selectionModel().selectionChanged.connect(self._enable_commands)

    def refresh(self) -> None:
        """Show the library as it is now."""
        entries = self.library.entries.values()
        self.filters.offer(entries)
        faulty = sum(bool(entry.fault) for entry in entries)
        self.faults.setText(f"{faulty:,} with a fault")
        self.faults.setVisible(bool(faulty))
        self._show_filtered()

    def _show_filtered(self) -> None:
        entries, stars = self.library.entries.values(), set(self.library.chosen.stars)
        passed = self.filters.chosen(stars).apply(entries)
        self.table.show_entries(passed, stars, self.filters.versions)
        part = f"{len(passed):,} of " if len(passed) != len(entries) else ""
        self.count.setText(part + counted(len(entries), "game"))
        self._enable_commands()
        courses = by_course(entry for entry in passed if not entry.fault)
        if len(courses) == 1:
            (games,) = courses.values()
            # A star changes no figure, and must not undo the user's zoom.
            if self.course.summary is None or self.course.summary.entries != tuple(games):
                self.course.show_summary(summarise(games))
        else:
            self._list_courses(courses)
        for page, is_shown in (
            (self.course, len(courses) == 1),
            (self._choice, len(courses) > 1),
            (self._nothing, not passed),
        ):
            page.setVisible(is_shown)

    def _list_courses(self, courses: Mapping[str, Sequence[Entry]]) -> None:
        latest_first = sorted(courses.values(), key=lambda games: -games[-1].date)
        self.courses.show_rows(len(latest_first), lambda index: _course_row(latest_first[index]))
        rows = min(len(courses) + 0.2, _MOST_COURSES_IN_VIEW)
        heading = self.courses.horizontalHeader().sizeHint().height()
        pitch = self.courses.verticalHeader().defaultSectionSize()
        self.courses.setFixedHeight(heading + round(rows * pitch))

    def _show_faults(self) -> None:
        self.filters.clear()
        self.filters.choose("result", "faulty")

    def _enable_commands(self) -> None:
        for command in (self.inspect, *self.commands.for_selection):
            command.setEnabled(self.table.selectionModel().hasSelection())
        self.commands.export_list.setEnabled(bool(self.table.entries))

    def _inspect(self) -> None:
        for entry in self.table.selected_entries[:1]:
            self.place_chosen.emit(Place(entry.path, entry.frames))


def _course_row(games: Sequence[Entry]) -> dict[str, Any]:
    times = [game.game_frames for game in games if is_whole_clear(game)]
    return {
        "course": games[-1].title,
        "games": len(games),
        "cleared": sum(game.status == "cleared" for game in games),
        "versions": len({game.version for game in games}),
        "players": len({game.player for game in games}),
        "furthest_level": max(game.level for game in games),
        "best_time": clock_time(min(times)) if times else None,
        "last_played": when(games[-1]),
        "_course": games[-1].course,
    }
