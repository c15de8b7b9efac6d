"""A game in Play: against the player's best, for a record or as practice."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal

from fd.courses.library import GRADES
from fd.engine import events
from fd.formatting.notation import clock_time
from fd.replay.recording import Recorder, result_of
from fd.user.game_keeper import Recording
from fd.user.recordings import splits_of
from fd.user.records import RecordBook
from player.play.game_page import GamePage, GameRequest, Results
from player.play.overlay_menu import MenuChoice
from player.play.race import Race, against_best
from player.play.results_sheet import ResultsSheet
from player.play.session import SessionState
from player.preferences import Preferences
from schemas.records import Best


class PlayPage(GamePage):
    """Keeps a game's record and progress, shows its splits, and loops a level in practice."""

    # With a built-in course's name.
    next_requested = Signal(str)

    def __init__(self, preferences: Preferences, book: RecordBook) -> None:
        super().__init__(preferences)
        self.book = book
        self.race: Race | None = None
        self.sheet: ResultsSheet | None = None
        self.came_from_levels = False
        self._best: Best | None = None
        self._hinted_levels: set[int] = set()
        # Of a loop: each try's time, or None for one that was lost.
        self._tries: list[int | None] = []
        self.view.figures = self._figures
        self.view.key_pressed.connect(self._turn_page)
        self.session.stepped.connect(self._follow_race)
        self.hints.given.connect(self._note_hinted_level)
        self.recorded.connect(self._keep_so_far)
        self.abandoned.connect(self._keep_record)

    @property
    def home(self) -> str:
        return "the levels" if self.came_from_levels else super().home

    def start(self, request: GameRequest) -> None:
        if request is not self.request:
            self._tries = []
        super().start(request)

    def play(self, recorder: Recorder, state: SessionState) -> None:
        # `start` has put the game before away by now, so its record counts here.
        request, course = self.request, recorder.course
        assert request is not None
        self._best = self.book.best(request.name, course) if request.name else None
        best = splits_of(self._best, course, self.preferences.folders.replays) if self._best else ()
        self.race = None if request.takes_over else Race(recorder.game, best)
        self._hinted_levels = set()
        super().play(recorder, state)

    def _figures(self) -> tuple[tuple[str, str, str], ...]:
        if self.race is None or self.view.game is None:
            return ()
        figures = self.race.figures(self.view.game)
        if self.request is not None and self.request.loops:
            times = [time for time in self._tries if time is not None]
            figures += (
                ("CLEARED", f"{len(times)} / {len(self._tries)}", "text"),
                ("FASTEST", clock_time(min(times)) if times else "–", "text"),
            )
        return figures

    def _follow_race(self, happened: int) -> None:
        game, request = self.view.game, self.request
        if not happened or game is None or self.race is None or request is None:
            return
        self.race.tally.note(game)
        if request.loops and happened & (events.LEVEL_UP | events.GAME_OVER | events.LIFE_LOST):
            splits = self.race.tally.splits
            self._tries.append(splits[0].time if splits else None)
            if self.session.was_steered:
                self.retry()
            elif game.ending is None:
                self.session.pause()

    def _note_hinted_level(self) -> None:
        if self.view.game is not None:
            self._hinted_levels.add(self.view.game.level)

    def _keep_so_far(self, recording: Recording) -> None:
        """A game that may yet take a hint sets no record at a pause: it waits for its end."""
        recorder, request = self.session.recorder, self.request
        if request is not None and request.name:
            self.book.note_progress(request.name, recording.replay, self._hinted_levels)
        if recorder and (
            recorder.finished or not any(each.hints for each in recorder.course.levels)
        ):
            self._keep_record(recording)

    def _keep_record(self, recording: Recording) -> None:
        request = self.request
        if request is not None and request.name and not request.is_practice:
            self.praise = self.book.submit(request.name, recording.replay)

    def present_results(self, results: Results) -> None:
        request, recorder = self.request, self.session.recorder
        assert request is not None and recorder is not None
        if self.race is not None:
            self.sheet = ResultsSheet(recorder.game, self.race, self.preferences.appearance.theme)
            results = results._replace(aside=self.sheet)
        *retries, inspect, leave = results.choices
        practice = self._practice_choice(request, recorder, retries)
        choices = [*self._next_grade(request, recorder), *retries, *practice, inspect, leave]
        note = self._verdict(request, recorder, results.note)
        super().present_results(results._replace(choices=choices, note=note))

    def _verdict(self, request: GameRequest, recorder: Recorder, note: str) -> str:
        if request.is_practice:
            return "Practice: no record"
        if self._best is None or note != self.praise:
            return note
        gap = against_best(result_of(recorder.game), self._best, bool(note))
        return ", ".join(filter(None, (note, gap if note in ("", "A new best") else "")))

    def _next_grade(self, request: GameRequest, recorder: Recorder) -> list[MenuChoice]:
        if recorder.game.status != "cleared" or request.name not in GRADES[:-1]:
            return []
        name = GRADES[GRADES.index(request.name) + 1]
        if self.book.locked_by(name) or request.is_practice:
            return []
        grade = name.removeprefix("grade-")
        return [MenuChoice(f"On to {grade}", "N", partial(self.next_requested.emit, name))]

    def _practice_choice(
        self, request: GameRequest, recorder: Recorder, retries: list[MenuChoice]
    ) -> list[MenuChoice]:
        game = recorder.game
        is_stuck = game.status != "cleared" and game.level > request.level
        if not (request.name and is_stuck) or retries[1:]:
            return []
        again = replace(request, level=game.level, is_practice=True)
        return [MenuChoice(f"Practise level {game.level}", "P", partial(self.start, again))]

    def _turn_page(self, key: str) -> None:
        if key in ("Left", "Right") and self.session.state == "over" and self.race and self.sheet:
            self.sheet.turn_page(1 if key == "Right" else -1)
