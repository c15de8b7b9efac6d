"""A level's solutions with one queue in place of its sequence."""

from functools import partial

from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from editor.solver.answers import MOST_COUNTED
from editor.solver.browser import SolutionBrowser
from editor.solver.remarks import Remark, RemarkLabel, detail, drawn, headline, with_seed
from fd.courses.preview import preview_game
from fd.solver.results import LevelAnswer
from fd.solver.solving import solve_level
from player.appearance import Appearance
from player.drawing.scene import Scene
from player.drawing.solution import on_board_of, paint_pieces
from player.game_view import GameView
from player.ui.background import Task, TaskRunner
from player.ui.widgets import STRETCH, column, row
from schemas.course import Course


class _Field(GameView):
    """The level's board, with the page that a browser has chosen."""

    sides = False
    call_outs = False
    see_through = True

    def __init__(self, appearance: Appearance, browser: SolutionBrowser) -> None:
        super().__init__(appearance)
        self._browser = browser
        browser.changed.connect(self.update)

    def paint(self, painter: QPainter, scene: Scene) -> None:
        page = self._browser.page
        super().paint(painter, on_board_of(scene, page) if page else scene)
        paint_pieces(painter, scene, page.pieces if page else ())


class QueuePreview(QWidget):
    """Solves a level with one queue in the background, and draws the answer."""

    def __init__(self, appearance: Appearance, course: Course, level: int) -> None:
        super().__init__()
        self._course, self._level = course, level
        self.browser = SolutionBrowser()
        self.field = _Field(appearance, self.browser)
        self.field.show_game(preview_game(course, level - 1), course)
        self.verdict, self.note = RemarkLabel(), RemarkLabel()
        self._answer: LevelAnswer | None = None
        self._runner = TaskRunner(self)
        self.browser.setFixedHeight(self.fontMetrics().height() + 14)
        steps = row(STRETCH, self.browser, STRETCH)
        self.setLayout(column(self.field, self.verdict, self.note, steps, gap=2, grow=self.field))
        self.browser.changed.connect(self._show_note)
        self.clear()

    def clear(self) -> None:
        """Show the board alone, and stop any search."""
        self._runner.cancel(wait=True)
        self._answer = None
        self.browser.present(())
        self.verdict.say(Remark("Select a queue to see its solutions"))

    def solve(self, queue: str, seed: int, seconds: float) -> None:
        """Show the answer for a queue, once it is found."""
        levels = list(self._course.levels)
        dealt = {"sequence": queue, "repeat": False, "solution": ""}
        levels[self._level - 1] = levels[self._level - 1].model_copy(update=dealt)
        course = self._course.model_copy(update={"levels": tuple(levels)})
        search = partial(solve_level, course, self._level, seed=seed, seconds=seconds)

        def work(task: Task) -> LevelAnswer:
            return search(count=MOST_COUNTED, nearest_miss=True, progress=lambda _: task.pause())

        self.clear()
        self.verdict.say(Remark("Solving…"))
        self._runner.start(work, self._show)

    def _show(self, answer: LevelAnswer) -> None:
        self._answer = answer
        self.verdict.say(headline(answer))
        self.browser.present(drawn(answer))

    def _show_note(self) -> None:
        note = detail(self._answer, self.browser.solution) if self._answer else Remark("")
        self.note.say(with_seed(note, self._answer))
