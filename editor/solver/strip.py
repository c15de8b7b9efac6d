"""The solver's strip under the field."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QFrame, QLabel, QMenu, QSizePolicy, QToolButton

from editor.document.open_documents import OpenDocuments
from editor.document.playable import playable_or_complain
from editor.solver.answers import SELECTED_SECONDS, LevelAnswers
from editor.solver.browser import SolutionBrowser
from editor.solver.queues_dialog import QueuesDialog
from editor.solver.remarks import (
    Remark,
    RemarkLabel,
    detail,
    drawn,
    fault,
    headline,
    with_seed,
)
from editor.solver.solve_dialog import MOST_SECONDS, SolveDialog
from fd.solver.results import LevelAnswer, Solution
from player.appearance import Appearance
from player.ui.icons import icon
from player.ui.widgets import STRETCH, action, add_groups, column, framed, row, tip, tool
from schemas.problems import KeyPath
from schemas.replay import Replay

_LONGER_BY = 6


class SolverStrip(QFrame):
    """Reports on the selected level if it is a puzzle, and holds the solver's commands."""

    # The page of a solution to draw on the field, or None.
    page_changed = Signal(object)
    watch_requested = Signal(Replay)

    def __init__(self, documents: OpenDocuments, appearance: Appearance) -> None:
        super().__init__()
        self.documents = documents
        self.appearance = appearance
        self.answers = LevelAnswers(self, documents)
        self._answer: LevelAnswer | None = None
        # The solution to come back to when the selected level has been solved again.
        self._chosen: Solution | None = None
        self.browser = SolutionBrowser()
        self.verdict, self.note = RemarkLabel(), RemarkLabel()
        self.caveat = QLabel()
        self.caveat.setPixmap(icon("warning").pixmap(15))
        self._offer_commands()
        self._arrange()
        self.answers.changed.connect(self._follow)
        self.browser.changed.connect(self._show)
        self._follow()

    def _offer_commands(self) -> None:
        self.solve = action(self, "&Solve…", self._ask_to_solve, "Ctrl+E")
        self.queues = action(self, "Which &Queues Work?…", self._ask_for_queues, "Ctrl+Shift+E")
        self.draw = action(self, "&Draw on the Field", self._show, picture="eye")
        self.mark = action(self, "&Intended", self._mark, "Ctrl+I", picture="marker")
        self.watch = action(self, "&Watch", self._watch, picture="play")
        self.unmark = action(self, "Un&mark the Intended", self._unmark)
        self.offender = action(self, "Show the &Unintended", self.show_offender)
        self.longer = action(self, "Search &Longer", self._search_longer)
        self.stop = action(self, "Stop", lambda: self.answers.allow(self.answers.seconds_given))
        for switch in (self.draw, self.mark):
            switch.setCheckable(True)
        self.draw.setChecked(True)
        self.unmark.setIconText("Unmark")
        self.offender.setIconText("Show")
        self.watch.setToolTip("Open it in the inspector")
        browser = self.browser
        self._menu = add_groups(
            QMenu("S&olutions"),
            [browser.back, browser.on, browser.turn, self.draw, self.watch],
            [self.mark, self.unmark, self.offender],
            [self.longer],
        )
        self.commands = [self.solve, self.queues, self._menu.menuAction()]

    def _arrange(self) -> None:
        self.remedies: dict[QAction, QToolButton] = {}
        for remedy in (self.stop, self.offender, self.unmark, self.longer):
            self.remedies[remedy] = link = tool(remedy)
            link.setStyleSheet("padding: 0 2px; color: palette(link)")
        self.draw_button, self.mark_button = tool(self.draw), tool(self.mark)
        self.watch_button = tool(self.watch)
        buttons = self.draw_button, self.mark_button, self.watch_button
        self._controls = framed(row(self.browser, STRETCH, *buttons, gap=0), "page")
        first = row(self.verdict, self.caveat, gap=2, grow=self.verdict)
        second = row(self.note, *self.remedies.values(), gap=2, grow=self.note)
        self._lines = first, second
        self.note.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        layout = column(first, second, self._controls, gap=1, grow=second)
        layout.setContentsMargins(7, 4, 3, 2)
        self.setLayout(layout)
        self.setProperty("role", "card")
        # One size whatever it says, or the field would move under the brush.
        self.setFixedHeight(2 * self.fontMetrics().height() + 46)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._label_watch()

    def _label_watch(self) -> None:
        """Give the Watch button its text, if there is room."""
        icons = 4 * self.draw_button.sizeHint().width()
        text = self.fontMetrics().horizontalAdvance(self.watch.iconText())
        fits = self.browser.sizeHint().width() + icons + text <= self.width()
        styles = Qt.ToolButtonStyle
        self.watch_button.setToolButtonStyle(
            styles.ToolButtonTextBesideIcon if fits else styles.ToolButtonIconOnly
        )

    def show_offender(self) -> None:
        """Draw the shortest solution that is not the intended one, if there is any."""
        if self._answer and self._answer.intention and self._answer.intention.others:
            self.draw.setChecked(True)
            self.browser.go_to(self._answer.intention.others[0])

    def _follow(self) -> None:
        answer = self.answers.answer
        if answer is not None and answer.verdict == "unknown" and self._is_glance():
            answer = None
        if answer is self._answer:
            self._show()
            return
        self._chosen = self.browser.solution or self._chosen
        self._answer = answer
        solutions = drawn(answer) if answer else []
        first = next(filter(self._is_intended, solutions), None)
        if self._chosen is not None and self._chosen.level == self.answers.level:
            notation = self._chosen.notation
            first = next((each for each in solutions if each.notation == notation), first)
        self.browser.present(solutions, first)

    def _is_glance(self) -> bool:
        return self.answers.pending is not None and self.answers.seconds_given < SELECTED_SECONDS

    def _is_intended(self, solution: Solution) -> bool:
        """Whether it is the level's `solution`, which may give the same pieces in another order."""
        intention = self._answer.intention if self._answer else None
        if intention is None or not intention.works:
            return solution.notation == self._marked
        return all(other.notation != solution.notation for other in intention.others)

    @property
    def _solution_path(self) -> KeyPath:
        return "levels", self.answers.level - 1, "solution"

    @property
    def _marked(self) -> str:
        document = self.documents.current
        return str(document.value_at(self._solution_path)) if document.course else ""

    def _show(self) -> None:
        answer, solution = self._answer, self.browser.solution
        solvable = answer is not None and answer.verdict == "solvable"
        intention = answer.intention if answer else None
        self.setVisible(self.answers.is_wanted)
        self.watch.setEnabled(solution is not None)
        self.mark.setEnabled(solvable)
        self.mark.setChecked(solvable and solution is not None and self._is_intended(solution))
        self.unmark.setEnabled(bool(self._marked))
        self.offender.setEnabled(bool(intention and intention.others))
        self.longer.setEnabled(self.answers.may_tell_more and self._longer_seconds > 0)
        self.longer.setToolTip(f"Search for up to {self._longer_seconds:,g} s")
        self.mark_button.setVisible(solvable)
        self._controls.setVisible(solution is not None)
        verdict, note, remedy = self._report()
        self.verdict.say(verdict)
        self.note.say(with_seed(note, answer))
        for each, link in self.remedies.items():
            link.setVisible(each is remedy)
        if remedy is not None:
            # With no solution the verdict is a word, and its reason needs the whole width.
            self._lines[solution is not None].addWidget(self.remedies[remedy])
        self._label_watch()
        self.setFocusProxy(self.remedies[remedy] if remedy else self.watch_button)
        self.caveat.setVisible(bool(answer and answer.caveat))
        self.caveat.setToolTip(tip(answer.caveat if answer else ""))
        self.page_changed.emit(self.browser.page if self.draw.isChecked() else None)

    def _report(self) -> tuple[Remark, Remark, QAction | None]:
        """Return the two lines, and the command that answers the second."""
        answer, pending = self._answer, self.answers.pending
        if self.documents.current.source.errors:
            return Remark("Not solved", "strong"), Remark("Mend the errors under Problems"), None
        if answer is None:
            stop = self.stop if self.answers.seconds_given else None
            return Remark("Solving…"), Remark(""), stop
        if pending is not None and pending.nearest_miss:
            return headline(answer), Remark("Looking for the nearest miss…"), None
        if pending is not None:
            return headline(answer), Remark(f"Searching, up to {pending.seconds:,g} s…"), self.stop
        if (wrong := fault(answer)) is not None:
            fails = answer.intention is not None and answer.intention.works is False
            return headline(answer), wrong, self.unmark if fails else self.offender
        note = detail(answer, self.browser.solution)
        return headline(answer), note, self.longer if self.longer.isEnabled() else None

    @property
    def _longer_seconds(self) -> float:
        """The time for a longer search; 0 if the last had the most."""
        given = self.answers.seconds_given
        longer = max(SELECTED_SECONDS, given) * _LONGER_BY
        return min(MOST_SECONDS, longer) if given < MOST_SECONDS else 0

    def _search_longer(self) -> None:
        self.answers.allow(self._longer_seconds)

    def _mark(self) -> None:
        # What was being typed has just been taken, and may have outdated the solution.
        if (solution := self.browser.solution) is None:
            self._show()
        elif self._is_intended(solution):
            self._unmark()
        else:
            values = {self._solution_path: solution.notation}
            self.documents.current.set_values("Mark the intended solution", values)

    def _unmark(self) -> None:
        values = {self._solution_path: None}
        self.documents.current.set_values("Unmark the intended solution", values)

    def _watch(self) -> None:
        if (solution := self.browser.solution) is not None:
            replay = solution.replay(self.documents.current.playable())
            self.watch_requested.emit(replay)

    def _ask_to_solve(self) -> None:
        if playable_or_complain(self, self.documents.current):
            SolveDialog(self.window(), self.answers).open()

    def _ask_for_queues(self) -> None:
        if playable_or_complain(self, self.documents.current):
            document, seed = self.documents.current, self.answers.seed
            QueuesDialog(self.window(), document, seed, self.appearance).open()
