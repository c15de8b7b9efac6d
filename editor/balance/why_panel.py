"""Why the selected level is as hard as it is."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from editor.balance.people import FrontPeople
from editor.document.ratings import FrontRatings
from editor.solver.remarks import sentence
from fd.balance.factors import Factor, factors_of
from fd.balance.rating import Rater
from fd.balance.results import LevelRating
from fd.balance.typical_failure import typical_failure
from fd.user.game_keeper import Recording
from player.ui.background import Task, TaskRunner
from player.ui.jobs import JobStrip
from player.ui.loss_menu import choose_loss
from player.ui.messages import show_error
from player.ui.widgets import (
    STRETCH,
    OneLine,
    button,
    column,
    framed,
    label,
    restyle,
    row,
    scrolling,
    tip,
)
from schemas.problems import FileError, counted, shorten
from schemas.replay import Replay

_SETTLE_MS = 200
_MOST_CAUSES = 3
_LONGEST_NAME = 120


class _Pairs(QWidget):
    """A heading over lines, each of some words and a figure."""

    def __init__(self, heading: str) -> None:
        super().__init__()
        self.pairs: list[tuple[str, str]] = []
        self._body: QWidget = QWidget()
        self._layout = column(label(heading, "heading"), self._body, gap=4)
        self.setLayout(self._layout)
        self.hide()

    def show_pairs(self, pairs: list[tuple[str, str]]) -> None:
        """Show these lines; with none, hide the heading too."""
        if pairs == self.pairs:
            return
        self.pairs, lines = pairs, []
        for words, figure in pairs:
            is_figure = any(map(str.isdigit, figure))
            name = label(shorten(words, _LONGEST_NAME), "" if is_figure else "dim", wrap=True)
            name.setMinimumWidth(1)
            value = label(figure, "strong" if is_figure else "dim")
            value.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignTop)
            lines.append(row(name, value, grow=name))
        old, self._body = self._body, framed(column(*lines, gap=4), "page")
        self._layout.replaceWidget(old, self._body)
        old.hide()
        old.deleteLater()
        self.setVisible(bool(pairs))


class WhyPanel(QWidget):
    """The selected level's rating, how it is lost, and what each of its parts adds."""

    inspect_requested = Signal(Recording)
    place_chosen = Signal(object)

    def __init__(self, ratings: FrontRatings, people: FrontPeople) -> None:
        super().__init__()
        self.ratings = ratings
        self.people = people
        self.documents = ratings.documents
        self.title = OneLine(role="strong")
        self.verdict = label(wrap=True)
        self.remarks = label(role="dim", wrap=True)
        self.by_people = label(wrap=True)
        self.peoples_causes = _Pairs("How people lose it")
        self.watch_people = button("Inspect a person's loss", self._inspect_a_loss)
        self.causes = _Pairs("How it is lost")
        self.factors = _Pairs("What each part adds")
        self.factors.setToolTip(
            tip("The points by which the rating falls if that part alone is taken away.")
        )
        self.pin = QCheckBox("Pinned: tuning leaves it alone")
        self.pin.setAccessibleName("Pinned")
        self.watch = button("Watch a typical failure", self._watch)
        self.replaying = JobStrip()
        # The rating that the factors are of, or are being found for.
        self._explained: LevelRating | None = None
        self._runner = TaskRunner(self)
        self._soon = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._soon.timeout.connect(self._explain)
        head = column(self.title, self.verdict, self.remarks, self.by_people, gap=3)
        lists = self.factors, self.causes, self.peoples_causes
        body = scrolling(column(head, *lists, STRETCH, margin=2, gap=12))
        below = self.pin, self.watch, self.watch_people, self.replaying
        self.setLayout(column(body, *below, margin=6, grow=body))
        people.changed.connect(self._refresh)
        self.pin.clicked.connect(self._set_pinned)
        for signal in (ratings.changed, self.documents.changed, self.documents.selection_changed):
            signal.connect(self._refresh)

    @property
    def level(self) -> int:
        """The number of the first selected level."""
        return self.documents.current.selection[0] + 1

    def stop(self) -> None:
        """Cancel its work."""
        self._soon.stop()
        self._runner.cancel(wait=True)
        self._explained = None

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self.stop()

    def _refresh(self) -> None:
        course = self.documents.current.course
        if not self.isVisible() or course is None:
            return
        level, rating = course.levels[self.level - 1], self.ratings.fresh(self.level)
        self.title.setText(f"Level {self.level}" + (f": {level.name}" if level.name else ""))
        self.pin.setChecked("all" in level.pinned)
        self.verdict.setText(self._verdict(rating))
        restyle(self.verdict, "role", "warning" if self.level in self.ratings.levels_off else "")
        self.remarks.setText(_remarks(rating) if rating else "")
        self.remarks.setVisible(bool(self.remarks.text()))
        causes = rating.causes[:_MOST_CAUSES] if rating else ()
        self.causes.show_pairs([(sentence(cause), f"{share:.0%}") for cause, share in causes])
        self.watch.setEnabled(bool(causes))
        self._show_people()
        if rating is not self._explained:
            self._explained = rating
            self._runner.cancel()
            has_parts = rating is not None and rating.games > 0
            self.factors.show_pairs([("Taking the level apart…", "")] if has_parts else [])
            self._soon.start()

    def _show_people(self) -> None:
        tries = self.people.levels.get(self.level)
        self.by_people.setText(tries.words if tries else "")
        self.by_people.setVisible(tries is not None)
        restyle(self.by_people, "role", "error" if tries and tries.differs else "")
        causes = tries.causes[:_MOST_CAUSES] if tries else []
        self.peoples_causes.show_pairs([(sentence(cause), f"{count:,}") for cause, count in causes])
        self.watch_people.setVisible(bool(causes))

    def _inspect_a_loss(self) -> None:
        losses = self.people.levels[self.level].losses
        choose_loss(self.watch_people, losses, self.place_chosen.emit)

    def _verdict(self, rating: LevelRating | None) -> str:
        if rating is None:
            return "Being rated…" if self.ratings.is_at_work else "Not rated yet"
        if rating.puzzle is not None:
            return f"A puzzle. {rating.words}"
        target = self.ratings.targets.get(rating.level)
        return f"Rating {rating.words}" + ("" if target is None else f", target {target}")

    def _explain(self) -> None:
        course, rating = self.ratings.course, self._explained
        if course is None or rating is None or not rating.games:
            return

        def work(task: Task) -> list[Factor]:
            with self.ratings.workers.borrowed() as pool:
                rater = Rater(course, cache=self.ratings.cache)
                return factors_of(rater, rating.level, pool, lambda _: task.pause())

        self._runner.start(work, self._show_factors, self._fail)

    def _show_factors(self, factors: Sequence[Factor]) -> None:
        pairs = [(each.name, each.words) for each in factors]
        self.factors.show_pairs(pairs or [("It has only its goal, at the usual speed.", "")])

    def _fail(self, error: Exception) -> None:
        self.factors.show_pairs([(sentence(str(error)), "")])
        if not isinstance(error, FileError):
            raise error

    def _set_pinned(self, pinned: bool) -> None:
        document = self.documents.current
        paths = [("levels", index, "pinned") for index in document.selection]
        document.set_values(
            "Pin" if pinned else "Unpin", dict.fromkeys(paths, ("all",) if pinned else None)
        )

    def _watch(self) -> None:
        rating = self.ratings.fresh(self.level)
        if rating is not None:
            course = self.documents.current.playable()
            self.replaying.start("Playing", partial(typical_failure, course, rating), self._open)

    def _open(self, replay: Replay | None) -> None:
        if replay is None:
            show_error(self.window(), "Nothing to watch", "The bot did not lose this level again.")
        else:
            self.inspect_requested.emit(Recording(replay, None))


def _remarks(rating: LevelRating) -> str:
    remarks = [f"{sentence(rating.note).removesuffix('.')}."] if rating.note else []
    if rating.arrival_height is not None:
        remarks.append(f"Players arrive with about {counted(round(rating.arrival_height), 'row')}.")
    if rating.games:
        remarks.append(f"From {rating.games} games.")
    return " ".join(remarks)
