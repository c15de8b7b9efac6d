"""A comment such as "#Q=[S](T)IO" is a quiz: hold, current piece and queue. Pages use it up."""

import re
from dataclasses import dataclass

_QUIZ = re.compile(r"#Q=\[([IJLOSTZ]?)\]\(([IJLOSTZ]?)\)([^;]*)(;.*)?", re.IGNORECASE)


@dataclass(frozen=True)
class Quiz:
    """The pieces that a "#Q=" comment offers, and the text that follows them."""

    hold: str
    current: str
    queue: str
    # From its ";" on: the comment or the quiz that follows this one.
    sequel: str

    @classmethod
    def parse(cls, comment: str) -> "Quiz | None":
        """Return the quiz in a comment; None if it is an ordinary comment."""
        if not comment.startswith("#Q="):
            return None
        found = _QUIZ.fullmatch("".join(comment.split()))
        return cls(found[1], found[2], found[3], found[4] or "") if found else None

    def __str__(self) -> str:
        return f"#Q=[{self.hold}]({self.current}){self.queue}{self.sequel}"


def tidied(comment: str) -> str:
    """How a page shows a quiz that it inherits: with a current piece, if any piece is left."""
    quiz = Quiz.parse(comment)
    if quiz and not (quiz.hold or quiz.current or quiz.queue):
        comment = quiz.sequel[1:]
        quiz = Quiz.parse(comment)
    if quiz is None or quiz.current:
        return comment
    pieces = quiz.hold + quiz.queue
    return str(Quiz("", pieces[0], pieces[1:], quiz.sequel)) if pieces else quiz.sequel[1:]


def after_placing(comment: str, kind: str) -> str:
    """Return a quiz's comment once a piece has been taken from it.

    With no piece, or one that the quiz does not offer, it is only tidied.
    """
    quiz = Quiz.parse(comment)
    if quiz and not (quiz.hold or quiz.current or quiz.queue):
        quiz = Quiz.parse(quiz.sequel[1:])
    if quiz is None or not kind:
        return tidied(comment)
    queue = quiz.queue
    if kind == quiz.current:
        hold = quiz.hold
    elif kind == quiz.hold:
        hold = quiz.current
    elif kind == queue[:1] and not (quiz.hold and quiz.current):
        hold, queue = quiz.hold or quiz.current, queue[1:]
    else:
        return tidied(comment)
    return str(Quiz(hold, queue[:1], queue[1:], quiz.sequel))
