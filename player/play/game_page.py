"""A game from Ready to its results. Every game is recorded, however it ends."""

import secrets
from dataclasses import dataclass, replace
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from fd.art.sources import NO_ART, Art
from fd.engine import events
from fd.formatting.notation import clock_time
from fd.formatting.notes import ending_note
from fd.replay.playback import Playback
from fd.replay.recording import Recorder
from fd.user.game_keeper import GameKeeper, Recording
from player.play.key_guide import KeyGuide, retry_key
from player.play.live_view import LiveView
from player.play.overlay_menu import MenuChoice, OverlayMenu
from player.play.reading import Reading
from player.play.retrying import Retry, quick_retry, ways_to_retry
from player.play.session import SessionState
from player.preferences import Preferences
from player.ui.widgets import column, row
from schemas import limits
from schemas.course import Course
from schemas.problems import shorten
from schemas.replay import Origin

_MENU_MARGIN = 6
_LONGEST_REASON = 240
_LONGEST_GRADE = 18
_RETRY_WORDS = {"level": "retry level", "start": "start over"}


@dataclass(frozen=True)
class GameRequest:
    """What to play: a course, and where and how the game starts."""

    course: Course
    origin: Origin
    level: int = 1
    # None for a fresh one each time.
    seed: int | None = None
    # The name under which it can set a record, if it can.
    name: str = ""
    # For a take-over: the game, and the frame from which to play on.
    takes_over: tuple[Playback, int] | None = None
    # The course's pictures and music.
    art: Art = NO_ART
    # It sets no record and, if it `loops`, its one level begins again whenever it ends.
    is_practice: bool = False
    loops: bool = False

    def recorder(self) -> Recorder:
        """Return a new game of this request, in a recorder."""
        if self.takes_over is not None:
            playback, frame = self.takes_over
            recorder = playback.recorder(frame, self.origin)
            recorder.rerecords += frame < playback.last_frame
            return recorder
        seed = secrets.randbelow(limits.SEED + 1) if self.seed is None else self.seed
        return Recorder(self.course, seed=seed, level=self.level, origin=self.origin)


class Results(NamedTuple):
    """What the menu of a finished game holds, in the order in which it takes them."""

    title: str
    choices: list[MenuChoice]
    note: str
    figures: list[tuple[str, str]]
    reason: str
    aside: QWidget | None = None


class GamePage(QWidget):
    """Runs and records a game, and offers a menu while it is paused or over.

    A subclass may override `build_stage`, `home`, `can_resume`, `is_outdated`, `present_results`,
    `play`, `resume`, `retry` and `leave`. It may call `show_state` as well as `start` and
    `record`. Its `retry` must go through `start`, which is also how one level is retried.
    """

    recorded = Signal(Recording)
    # A game that was left, or replaced by another, before its end.
    abandoned = Signal(Recording)
    inspect_requested = Signal(Recording)
    # With the level that the game had reached.
    left = Signal(int)

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.preferences = preferences
        self.view = LiveView(preferences.appearance, preferences.store, preferences.gamepads)
        self.session = self.view.session
        self.hints = self.view.hints
        self.overlay = OverlayMenu()
        self.request: GameRequest | None = None
        # Shown with the result.
        self.praise = ""
        self._keeper: GameKeeper | None = None
        self._reading = Reading()
        self._level_to_retry: int | None = None
        self.guide = KeyGuide(
            preferences.store, self.hints, lambda: (self._retry_words(), self._hint_words())
        )
        self.setLayout(column(self.build_stage(), self.guide, margin=6))
        self.setFocusProxy(self.view)
        self.view.retry_key = self._retry_key
        self.view.key_pressed.connect(self._answer_key)
        self.view.hint_pressed.connect(self._ask_for_hint)
        self.hints.given.connect(self._note_hint)
        self.session.state_changed.connect(self.show_state)
        self.session.stepped.connect(self._follow_step)

    def build_stage(self) -> QLayout:
        """Lay out the field and its menu. The constructor calls this once."""
        self.overlay.setParent(self.view)
        self.view.rearranged.connect(self._place_menu)
        self.view.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        return row(self.view)

    def start(self, request: GameRequest) -> None:
        """Save any game in progress, and start another. A take-over begins with a countdown."""
        self._put_away()
        self.request, self.view.art = request, request.art
        if self._level_to_retry is not None:
            request = replace(request, level=min(self._level_to_retry, len(request.course.levels)))
        self.play(request.recorder(), "countdown" if request.takes_over else "running")
        self._wait_if_new()

    def play(self, recorder: Recorder, state: SessionState) -> None:
        """Save the game before, and go on with a recorder's game under the same request."""
        self._put_away()
        self.praise = ""
        recorder.player = self.preferences.settings.player
        name = self.request.name if self.request and self._is_for_record else ""
        self._keeper = GameKeeper(
            self.preferences.folders, recorder, name, self.preferences.messenger.notice.emit
        )
        self.view.setFocus()
        self.session.start(recorder, state)

    def retry(self) -> None:
        """Start the same request again."""
        if self.request is not None:
            self.start(self.request)

    def _retry_level(self) -> None:
        if (recorder := self.session.recorder) is not None:
            self._level_to_retry = recorder.game.level
            try:
                self.retry()
            finally:
                self._level_to_retry = None

    @property
    def is_outdated(self) -> bool:
        """Whether the course has edits that the game lacks, which another try would not show."""
        return False

    def _give_up_try(self) -> None:
        if self.is_outdated:
            self._retry_level()
            return
        if not self.session.is_live:
            self.resume()
        self.session.give_up_try()

    @property
    def _first_level(self) -> int | None:
        return None if self.request is None or self.request.takes_over else self.request.level

    def _quick_retry(self) -> Retry | None:
        is_reading = self.session.state == "waiting" and not self.hints.is_asked
        if (recorder := self.session.recorder) is None or is_reading:
            return None
        return quick_retry(recorder.game, recorder.course, self._first_level)

    def _retry_key(self) -> str:
        return retry_key(self.preferences.settings.keys) if self._quick_retry() else ""

    def _retry_words(self) -> str:
        way, recorder = self._quick_retry(), self.session.recorder
        if way is None or recorder is None:
            return ""
        if way == "try":
            return "retry level" if recorder.game.config.unlimited_lives else "retry for a life"
        return (
            "retry level (no record)"
            if way == "level" and self._is_for_record
            else _RETRY_WORDS[way]
        )

    @property
    def _is_for_record(self) -> bool:
        return bool(self.request and self.request.name and not self.request.is_practice)

    @property
    def _hint_costs_record(self) -> bool:
        recorder = self.session.recorder
        return self._is_for_record and recorder is not None and not recorder.hinted

    def _hint_words(self) -> str:
        if not self.hints.are_offered:
            return ""
        return "hint (no record)" if self._hint_costs_record else "hint"

    def _hint_choices(self) -> list[MenuChoice]:
        cost = "The game then sets no record" if self._hint_costs_record else ""
        return [MenuChoice("Hint", "H", self._ask_for_hint, cost)] if self.hints.are_offered else []

    def _ask_for_hint(self) -> None:
        if not self.session.is_live:
            self.resume()
        self.hints.ask(is_outdated=self.is_outdated)

    def _note_hint(self) -> None:
        if self._keeper is not None:
            self._keeper.note_hint()

    def _retry_choices(self, recorder: Recorder) -> list[MenuChoice]:
        game, quick = recorder.game, self._quick_retry()
        ways = ways_to_retry(game, recorder.course, self._first_level)
        cost = "" if game.config.unlimited_lives else "Costs a life"
        fresh = "A new game: sets no record" if self._is_for_record else "As a new game"
        is_plain = ways == [quick] and not recorder.course.has_missions
        choices = {
            "try": MenuChoice("Retry this level", "", self._give_up_try, cost),
            "level": MenuChoice("Retry this level", "L", self._retry_level, fresh),
            "start": MenuChoice("Retry" if is_plain else "Start over", "O", self.retry),
        }
        first = [replace(choices[quick], key="R", other_key=choices[quick].key)] if quick else []
        return first + [choices[way] for way in ways if way != quick]

    def leave(self) -> None:
        """Save the game, and give the page up."""
        if (recorder := self.session.recorder) is not None:
            self._put_away()
            self._reading.forget()
            self.session.stop()
            self.left.emit(recorder.game.level)

    def record(self) -> Recording | None:
        """Save the game so far, and return its recording; None if it has no frame yet."""
        if self._keeper is None:
            return None
        if not self._keeper.is_saved:
            self.recorded.emit(self._keeper.save())
        return self._keeper.recording

    def keep_game(self) -> None:
        """Pause the game, and save it as it stands."""
        self.session.pause()
        self.record()

    def _put_away(self) -> None:
        if self._keeper is not None:
            recording = self.record()
            if recording is not None and not self._keeper.recorder.finished:
                self.abandoned.emit(recording)
            self._keeper.close()
            self._keeper = None

    def _follow_step(self, happened: int) -> None:
        if self._keeper is not None:
            self._keeper.follow()
        if happened & events.LEVEL_UP:
            self._wait_if_new()

    def _wait_if_new(self) -> None:
        recorder = self.session.recorder
        if recorder is None or recorder.finished or self.session.state != "running":
            return
        wanted = self.preferences.settings.wait_to_read
        if wanted and self._reading.should_wait(recorder.game, recorder.course):
            self.session.wait()

    def _inspect(self) -> None:
        if recording := self.record():
            self.inspect_requested.emit(recording)

    def resume(self) -> None:
        """Play on after a countdown."""
        self.view.setFocus()
        self.session.resume()

    def _answer_key(self, key: str) -> None:
        if not self.session.is_live:
            self.overlay.answer(key)
        elif key == "Esc":
            self.session.pause()
        elif key in ("Return", "Enter"):
            self.session.go_on()
        elif key == "R" and (way := self._quick_retry()):
            {"try": self._give_up_try, "level": self._retry_level, "start": self.retry}[way]()

    @property
    def can_resume(self) -> bool:
        """Whether the menu offers to play on, rather than showing a result."""
        return self.session.state == "paused"

    @property
    def home(self) -> str:
        """What leaving the game goes back to."""
        return "the inspector" if self.request and self.request.takes_over else "the menu"

    def show_state(self) -> None:
        """Show the pause menu or the result, or hide the menu during play."""
        recorder = self.session.recorder
        if recorder is None or self.session.is_live:
            self.overlay.hide()
        else:
            self.record()
            self._present_menu(recorder)
        self._place_menu()

    def _present_menu(self, recorder: Recorder) -> None:
        paused = self.can_resume
        # Esc goes back one step, so it never throws away a game that could go on.
        leave = MenuChoice(f"Back to {self.home}", "Q" if paused else "Esc", self.leave, "", "Q")
        choices = [*self._retry_choices(recorder), MenuChoice("Inspect", "I", self._inspect), leave]
        if paused:
            resume = MenuChoice("Resume", "Esc", self.resume)
            self.overlay.present("Paused", [resume, *self._hint_choices(), *choices])
            return
        game, ending = recorder.game, ending_note(recorder.game)
        figures = [
            ("Level", f"{game.level} of {len(recorder.course.levels)}"),
            ("Lines", f"{game.lines:,}"),
            ("Pieces", f"{game.pieces:,}"),
            ("Score", f"{game.score:,}"),
            ("Time", clock_time(game.total_time)),
        ]
        if recorder.course.grades:
            figures.insert(0, ("Grade", shorten(game.grade or "None", _LONGEST_GRADE)))
        note, recording = self.praise, self.record()
        if self._is_for_record and recording and recording.replay.start_level > 1:
            note = f"Begun on level {recording.replay.start_level}: no record"
        elif recorder.hinted:
            note = "With hints: no record" if self._is_for_record else "With hints"
        title = ending.heading if ending else "24 hours played"
        reason = ending.text if ending and game.ending != "last-goal-met" else ""
        reason = shorten(" ".join(reason.split()), _LONGEST_REASON)
        self.present_results(Results(title, choices, note, figures, reason))

    def present_results(self, results: Results) -> None:
        """Show the menu of a finished game."""
        self.overlay.present(*results)

    def _place_menu(self) -> None:
        """Stand the menu to the left of the field and its columns, which move over if they must."""
        view, menu = self.view, self.overlay
        if menu.parent() is not view:
            return
        width = max(menu.minimumWidth(), menu.minimumSizeHint().width())
        room = width + 4 * _MENU_MARGIN
        view.inset = 0
        if not menu.isHidden() and view.free_width() < room:
            view.inset = room
        view.update()
        height = min(
            view.height(), max(menu.heightForWidth(width), menu.minimumSizeHint().height())
        )
        left = max(_MENU_MARGIN, view.free_width() - room - _MENU_MARGIN)
        menu.setGeometry(left, (view.height() - height) // 2, width, height)
