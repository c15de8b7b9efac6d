"""The chosen course in the mode menu: what it is, how fast it gets, and the best result."""

import math

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QPushButton, QWidget

from fd.formatting.notation import clock_time, gravity_text
from player.appearance import Appearance
from player.ui.widgets import STRETCH, OneLine, column, label, row
from schemas.course import Course
from schemas.problems import counted, shorten
from schemas.records import Best
from schemas.replay import Result

_SLOWEST_SHOWN = 1 / 128


def best_text(best: Best, course: Course) -> str:
    """Describe a best result. Its time leaves out Ready, as the game's clock and deadlines do."""
    result = best.result
    if result.status == "cleared":
        text = f"cleared in {clock_time(max(0, result.frames - course.rules.ready))}"
    elif result.status == "cut-off":
        text = f"cut off on level {result.level}"
    else:
        text = f"level {result.level}, {counted(result.score, 'point')}"
    return with_grade(text, result)


def with_grade(text: str, result: Result) -> str:
    """Return a few words on a result, after its grade if it has one."""
    return f"{shorten(' '.join(result.grade.split()), 24)} · {text}" if result.grade else text


class GravityBars(QWidget):
    """A chart of gravity by level, on a log scale. Levels with gimmicks have their own colour."""

    def __init__(self, appearance: Appearance) -> None:
        super().__init__()
        self.appearance = appearance
        self.course: Course | None = None

    def minimumSizeHint(self) -> QSize:
        return QSize(100, 40)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.course is None:
            return
        theme = self.appearance.theme
        pitch = self.width() / max(10, len(self.course.levels))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for index, level in enumerate(self.course.levels):
                share = math.log(max(1.3, level.gravity / _SLOWEST_SHOWN), 20 / _SLOWEST_SHOWN)
                height = self.height() * share
                painter.setBrush(QColor(theme.series[4 if level.gimmicks else 0]))
                bar = QRectF(index * pitch, self.height() - height, pitch * 0.8, height)
                painter.drawRoundedRect(bar, 2, 2)


class CourseCard(QWidget):
    """A course's title, description, gravity chart and best result, above some buttons."""

    def __init__(self, appearance: Appearance, *buttons: QPushButton) -> None:
        super().__init__()
        self.title = OneLine(role="title")
        self.description = label(wrap=True)
        self.facts = OneLine(role="dim")
        self.standing = label(role="heading", wrap=True)
        self.bars = GravityBars(appearance)
        lines = (self.title, self.description, self.bars, self.facts, self.standing)
        self.setLayout(column(*lines, row(*buttons, STRETCH), margin=14, gap=10, grow=self.bars))

    def present(self, title: str, course: Course | None, standing: str) -> None:
        """Show a course, or only the title for None. `standing` is the line about the best."""
        self.title.setText(title)
        self.standing.setText(standing)
        self.description.setText(
            shorten(" ".join(course.description.split()), 400) if course else ""
        )
        self.facts.setText(_facts(course) if course else "")
        self.bars.course = course
        self.bars.update()


def _facts(course: Course) -> str:
    gravities = sorted({level.gravity for level in course.levels})
    span = " to ".join(dict.fromkeys(map(gravity_text, (gravities[0], gravities[-1]))))
    with_gimmicks = sum(bool(level.gimmicks) for level in course.levels)
    facts = [counted(len(course.levels), "level"), f"gravity {span}"]
    if with_gimmicks:
        facts.append(f"{with_gimmicks} with gimmicks")
    if (lives := course.rules.lives) != 1:
        facts.append(f"{lives} lives")
    if course.grades:
        facts.append(counted(len(course.grades), "grade"))
    if course.author:
        facts.append(f"by {course.author}")
    return "  ·  ".join(facts)
