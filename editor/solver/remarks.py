"""The two lines in which the editor reports an answer."""

from dataclasses import dataclass, replace

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent

from fd.solver.results import LevelAnswer, Solution
from fd.solver.words import verdict_words
from player.drawing.lettering import wrapped
from player.ui.widgets import OneLine, restyle, tip
from schemas.problems import counted


@dataclass(frozen=True)
class Remark:
    """A line of text, and the style sheet's role for it."""

    text: str
    role: str = "dim"


class RemarkLabel(OneLine):
    """Shows as much of a remark as its room allows, and all of it in its tooltip."""

    def say(self, remark: Remark) -> None:
        """Show a remark."""
        self.setText(remark.text)
        self.setToolTip(tip(remark.text))
        restyle(self, "role", remark.role)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        most = self.height() // self.fontMetrics().height()
        if most < 2:
            super().paintEvent(event)
            return
        lines = wrapped(self.text(), self.width(), self.fontInfo().pixelSize(), most)
        with QPainter(self) as painter:
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignTop, "\n".join(lines))


def sentence(words: str) -> str:
    """Return words with a capital first letter, and the rest as they are."""
    return words[:1].upper() + words[1:]


def headline(answer: LevelAnswer) -> Remark:
    """Return the verdict. Its reason and its seed would not fit, and go on the second line."""
    if answer.verdict == "unknown":
        return Remark("Unknown", "strong")
    words = verdict_words(replace(answer, seed=None))
    return Remark(words, "live" if answer.verdict == "solvable" else "warning")


def with_seed(remark: Remark, answer: LevelAnswer | None) -> Remark:
    """Return a remark that begins with the answer's seed, if it depends on one."""
    if answer is None or answer.seed is None:
        return remark
    return replace(remark, text=f"Seed {answer.seed}. {remark.text}")


def detail(answer: LevelAnswer, shown: Solution | None) -> Remark:
    """Return what most needs saying besides the verdict, or else the pieces of `shown`."""
    if answer.nearest_miss is not None:
        return Remark(f"Nearest miss: {answer.nearest_miss.shortfall}")
    if answer.reason:
        return Remark(sentence(answer.reason))
    if shown is None:
        return Remark("No way of playing it meets the goal")
    names = [
        ("hold " if piece.holds else "") + piece.kind + ("-spin" if piece.spin else "")
        for page in shown.pages
        for piece in page.pieces
    ]
    return Remark(", ".join(names) or "No piece needs to be placed")


def fault(answer: LevelAnswer) -> Remark | None:
    """Return what is wrong with the intended solution, in fewer words than Problems has."""
    if (intention := answer.intention) is None or answer.verdict != "solvable":
        return None
    if intention.works is False:
        return Remark("The intended way fails", "warning")
    if intention.shorter is not None:
        pieces = counted(intention.shorter.pieces, "piece")
        return Remark(f"A shorter way: {pieces}, not {intention.pieces}", "warning")
    return Remark("There is an unintended way", "warning") if intention.others else None


def drawn(answer: LevelAnswer) -> list[Solution]:
    """Return what there is to draw for an answer: its solutions, or its nearest miss."""
    if answer.nearest_miss is not None:
        return [answer.nearest_miss.attempt]
    others = answer.intention.others if answer.intention else ()
    return list({each.notation: each for each in (*answer.solutions, *others)}.values())
