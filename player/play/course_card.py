"""The chosen course in the mode menu: what it is, how hard it gets, and the best result."""

from PySide6.QtWidgets import QPushButton, QWidget

from fd.formatting.notation import clock_time, gravity_text
from player.appearance import Appearance
from player.live_ratings import LiveRatings
from player.play.rating_bars import RatingBars, difficulty_words
from player.ui.widgets import STRETCH, OneLine, column, label, row
from schemas.course import Course
from schemas.problems import counted, shorten
from schemas.records import Best
from schemas.replay import Result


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


class CourseCard(QWidget):
    """A course's title, description, difficulty curve and best result, above some buttons."""

    def __init__(self, appearance: Appearance, ratings: LiveRatings, *buttons: QPushButton) -> None:
        super().__init__()
        self.title = OneLine(role="title")
        self.description = label(wrap=True)
        self.facts = OneLine(role="dim")
        self.standing = label(role="heading", wrap=True)
        self.ratings = ratings
        self.difficulty = OneLine(role="dim")
        self.bars = RatingBars(appearance, ratings)
        curve = column(self.difficulty, self.bars, gap=2, grow=self.bars)
        lines = (self.title, self.description, curve, self.facts, self.standing)
        self.setLayout(column(*lines, row(*buttons, STRETCH), margin=14, gap=10, grow=curve))
        ratings.changed.connect(lambda: self.difficulty.setText(difficulty_words(ratings)))

    def present(self, title: str, course: Course | None, standing: str) -> None:
        """Show a course, or only the title for None. `standing` is the line about the best."""
        self.title.setText(title)
        self.standing.setText(standing)
        self.description.setText(
            shorten(" ".join(course.description.split()), 400) if course else ""
        )
        self.facts.setText(_facts(course) if course else "")
        self.ratings.follow(course)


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
