"""The chosen course in the mode menu: what it is, how hard it gets, and the best results."""

from collections import Counter
from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from fd.art.sources import NO_ART, Art, PackArt
from fd.balance.results import LevelRating, PuzzleFacts
from fd.courses.puzzles import puzzle_numbers
from fd.courses.scenery import level_staging
from fd.formatting.notation import clock_time, gravity_text
from player.appearance import Appearance
from player.drawing.backdrop import backdrop_named, filling
from player.drawing.skin import INK, WELL
from player.live_ratings import LiveRatings
from player.play.rating_bars import RatingBars, difficulty_words
from player.ui.background import BackgroundValue
from player.ui.theme import faded
from player.ui.widgets import STRETCH, OneLine, column, label, row, tip
from schemas.course import Course
from schemas.pack import Pack
from schemas.problems import counted, shorten
from schemas.records import Best
from schemas.replay import Result

_MOST_EARLIER = 3


def best_text(best: Best, course: Course) -> str:
    """Describe a best result. Its time leaves out Ready, as the game's clock and deadlines do."""
    result = best.result
    if result.status == "cleared":
        # An earlier version may have had another Ready.
        time = best.splits[-1] if best.splits else max(0, result.frames - course.rules.ready)
        text = f"cleared in {clock_time(time)}"
    elif result.status == "cut-off":
        text = f"cut off on level {result.level}"
    else:
        text = f"level {result.level}, {counted(result.score, 'point')}"
    return with_grade(text, result)


def with_grade(text: str, result: Result) -> str:
    """Return a few words on a result, after its grade if it has one."""
    return f"{shorten(' '.join(result.grade.split()), 24)} · {text}" if result.grade else text


def earlier_text(best: Best, course: Course) -> str:
    """Describe a best that was set on another version of a course."""
    is_named = best.version not in ("", course.version)
    which = f" ({shorten(' '.join(best.version.split()), 20)})" if is_named else ""
    return f"On an earlier version{which}, {best.date:%d %b %Y}: {best_text(best, course)}"


class _Banner(QWidget):
    """A course's first background, under its title and its author."""

    def __init__(self, appearance: Appearance) -> None:
        super().__init__()
        self.appearance = appearance
        self.title, self.author = OneLine(role="title"), OneLine()
        for line in (self.title, self.author):
            line.setStyleSheet(f"color: {INK}")
        self.background, self.art = "", NO_ART
        self.picture = BackgroundValue(self)
        self.picture.ready.connect(self.update)
        self.setLayout(column(STRETCH, self.title, self.author, margin=10, gap=0))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)

    def paintEvent(self, event: QPaintEvent) -> None:
        name, art, size = self.background, self.art, self.size() * self.devicePixelRatioF()
        picture = self.picture.get((name, art, size.toTuple()), lambda _: _picture(name, art, size))
        outline, shade = QPainterPath(), QLinearGradient(0, self.height() - 80, 0, self.height())
        outline.addRoundedRect(QRectF(self.rect()), 7, 7)
        shade.setColorAt(0, faded(WELL, 0))
        shade.setColorAt(1, faded(WELL, 0.85))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillPath(outline, QColor("#2a3c69"))
            painter.setClipPath(outline)
            if picture is not None:
                painter.drawImage(self.rect(), picture)
            painter.fillRect(self.rect(), shade)


def _picture(name: str, art: Art, size: QSize) -> object:
    backdrop = backdrop_named(name, art)
    return backdrop and filling(backdrop, size.width(), size.height())


class CourseCard(QWidget):
    """A course's picture, description, difficulty curve and best results, above some buttons."""

    def __init__(self, appearance: Appearance, ratings: LiveRatings, *buttons: QPushButton) -> None:
        super().__init__()
        self.banner = _Banner(appearance)
        self.title = self.banner.title
        self.description = label(wrap=True)
        self.facts, self.proofs = OneLine(role="dim"), OneLine(role="dim")
        self.standing = label(role="heading", wrap=True)
        self.earlier = label(role="dim", wrap=True)
        self.ratings = ratings
        self.difficulty = OneLine(role="dim")
        self.bars = RatingBars(appearance, ratings)
        curve = column(self.difficulty, self.bars, gap=2, grow=self.bars)
        facts = column(self.facts, self.proofs, gap=2)
        bests = column(self.standing, self.earlier, gap=2)
        lines = (self.banner, self.description, curve, facts, bests, row(*buttons, STRETCH))
        self.setLayout(layout := column(*lines, margin=10, gap=8, grow=curve))
        layout.setStretchFactor(self.banner, 1)
        ratings.changed.connect(lambda: self.difficulty.setText(difficulty_words(ratings)))

    def present(
        self,
        title: str,
        course: Course | None,
        standing: str,
        earlier: Sequence[Best] = (),
        art: Art = NO_ART,
    ) -> None:
        """Show a course, or only the title for None. `standing` is the line about the best."""
        self.title.setText(title)
        self.banner.author.setText(_byline(course) if course else "")
        self.banner.author.setVisible(bool(self.banner.author.text()))
        self.banner.background = level_staging(course, 1).background if course else ""
        self.banner.art = art
        self.banner.update()
        self.standing.setText(standing)
        lines = [earlier_text(best, course) for best in earlier] if course else []
        self.earlier.setText("\n".join(lines[:_MOST_EARLIER]))
        self.earlier.setToolTip(tip("\n".join(lines)))
        self.earlier.setVisible(bool(lines))
        self.description.setText(
            shorten(" ".join(course.description.split()), 400) if course else ""
        )
        self.description.setVisible(bool(self.description.text()))
        self.facts.setText(_facts(course) if course else "")
        manifest = art.pack.manifest if isinstance(art, PackArt) else None
        self.proofs.setText(_proofs(manifest) if manifest else "")
        self.proofs.setToolTip(tip(_unproved(manifest) if manifest else ""))
        self.proofs.setVisible(manifest is not None)
        self.ratings.follow(course)
        if course and manifest:
            self.ratings.take_as_given(_packed_ratings(manifest, course))


def _byline(course: Course) -> str:
    parts = {"by": course.author, "version": course.version}
    return "  ·  ".join(f"{word} {value}" for word, value in parts.items() if value)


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
    return "  ·  ".join(facts)


def _proofs(manifest: Pack) -> str:
    provers = Counter(level.proved_by for level in manifest.levels if level.proof)
    proved, count = provers.total(), len(manifest.levels)
    share = "Every level" if proved == count else f"{proved:,} of {counted(count, 'level')}"
    by = ", ".join(f"{times:,} by the {who}" for who, times in provers.most_common())
    return f"{share} proved clearable: {by}" if proved else "No level is proved clearable"


def _unproved(manifest: Pack) -> str:
    levels = enumerate(manifest.levels, 1)
    return "\n".join(f"Level {n}: {each.why_unproved}" for n, each in levels if not each.proof)


def _packed_ratings(manifest: Pack, course: Course) -> list[LevelRating]:
    puzzles, ratings = set(puzzle_numbers(course)), []
    for number, level in enumerate(manifest.levels[: len(course.levels)], 1):
        facts = PuzzleFacts("solvable" if level.proof else "unknown", None, "")
        puzzle = facts if number in puzzles else None
        ratings.append(LevelRating(number, level.rating, None, level.games, puzzle=puzzle))
    return ratings
