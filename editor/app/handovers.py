"""Handing games, positions and courses between the inspector and the other workspaces."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject

from editor.app.from_replay import add_position_as_level, art_of, changes_since, open_course_of
from editor.workspace import EditWorkspace
from fd.library.results import Place
from fd.replay.retesting import Retest
from fd.user.game_keeper import Recording
from player.inspector.tas.new_replay import CourseOffer
from player.inspector.workspace import InspectWorkspace
from player.library.workspace import LibraryWorkspace
from player.play.game_page import GameRequest
from player.play.workspace import PlayWorkspace
from player.ui.widgets import tip
from player.workspace import Workspace
from schemas.replay import Replay


class Handovers(QObject):
    """Opens the other workspaces' games in the inspector, and takes its own to Play and Edit."""

    def __init__(
        self,
        parent: QObject,
        edit: EditWorkspace,
        play: PlayWorkspace,
        inspect: InspectWorkspace,
        library: LibraryWorkspace,
        switch_to: Callable[[Workspace], object],
    ) -> None:
        super().__init__(parent)
        self.edit, self.play, self.inspect, self.switch_to = edit, play, inspect, switch_to
        self.inspect.find_art = partial(art_of, self.edit.files)
        self.play.page.inspect_requested.connect(self._inspect)
        self.edit.playtest.inspect_requested.connect(self._inspect)
        self.edit.balance.inspect_requested.connect(self._inspect)
        self.edit.balance.place_chosen.connect(self._inspect_place)
        library.place_chosen.connect(self._inspect_place)
        self.edit.solver.watch_requested.connect(self._watch)
        self.edit.playtests.compare_requested.connect(self._compare_retest)
        self.play.page.left.connect(self._end_take_over)
        self.inspect.open_courses = self._open_courses
        self.inspect.opened.connect(self.note_course_changes)
        self.inspect.take_over_requested.connect(self._take_over)
        self.inspect.edit_course_requested.connect(lambda: self._edit_inspected(as_new_level=False))
        self.inspect.new_level_requested.connect(lambda: self._edit_inspected(as_new_level=True))

    def _open_courses(self) -> list[CourseOffer]:
        front_first = sorted(
            self.edit.documents.all, key=lambda each: each is not self.edit.documents.current
        )
        return [(document.name, document.playable) for document in front_first]

    def _inspect(self, recording: Recording) -> None:
        """Open a recording on its last frame, where the game was just paused or lost."""
        self.switch_to(self.inspect)
        self.inspect.open(
            recording.replay,
            recording.path,
            lambda: self.inspect.panels.transport.go(recording.replay.frames),
        )

    def _inspect_place(self, place: Place) -> None:
        self.switch_to(self.inspect)
        self.inspect.go_to(Path(place.path), place.frame)

    def _watch(self, replay: Replay) -> None:
        """Open a solution at its start, and play it."""
        self.switch_to(self.inspect)
        self.inspect.open(replay, None, lambda: self.inspect.panels.transport.play.trigger())

    def _compare_retest(self, retest: Retest) -> None:
        if retest.new is not None:
            self.switch_to(self.inspect)
            self.inspect.open(
                retest.new, None, lambda: self.inspect.compare(retest.old, "the playtest as it was")
            )

    def _take_over(self, request: GameRequest) -> None:
        self.switch_to(self.play)
        self.play.start(request)

    def _end_take_over(self) -> None:
        if self.play.page.request and self.play.page.request.takes_over:
            self.switch_to(self.inspect)

    def _edit_inspected(self, as_new_level: bool) -> None:
        if (inspection := self.inspect.inspection) is not None:
            self.edit.playtest.leave()
            document = open_course_of(self.edit.files, inspection.course, inspection.game.level)
            if as_new_level:
                add_position_as_level(document, inspection.course, inspection.game)
            self.switch_to(self.edit)

    def note_course_changes(self) -> None:
        """Say in the inspector whether its replay's course has been edited since."""
        if (inspection := self.inspect.inspection) is not None:
            played = inspection.playback.replay.course_at(inspection.last_frame)
            changes = changes_since(self.edit.files, played)
            self.inspect.course_note.setText("The course has changed since" if changes else "")
            self.inspect.course_note.setToolTip(tip(changes))
