"""The solver's answers as text for a terminal."""

import string
import textwrap
from collections import Counter
from collections.abc import Sequence

from fd.formatting.tables import Alignment, aligned_lines
from fd.solver.results import LevelAnswer, Page, PlacedPiece, Solution
from fd.solver.surveys import QueueSurvey
from fd.solver.words import verdict_words
from schemas import limits
from schemas.course import Course
from schemas.problems import counted, printable

_WIDTH = 80


def answers_table(course: Course, answers: Sequence[LevelAnswer]) -> str:
    """Return a row for each level, their caveats as footnotes, and a tally of verdicts."""
    table = [["level", "name", "answer"]]
    notes: dict[str, int] = {}
    for answer in answers:
        mark = f" [{notes.setdefault(answer.caveat, len(notes) + 1)}]" if answer.caveat else ""
        name = course.levels[answer.level - 1].name
        table.append([str(answer.level), name, verdict_words(answer) + mark])
    alignments: list[Alignment] = ["right", "left", "left"]
    if not any(level.name for level in course.levels):
        table, alignments = [row[::2] for row in table], alignments[::2]
    verdicts = Counter(answer.verdict for answer in answers)
    tally = ", ".join(f"{count:,} {verdict}" for verdict, count in verdicts.most_common())
    lines = [line.rstrip() for line in aligned_lines(table, alignments)]
    lines += [f"[{number}] {printable(note)}" for note, number in notes.items()]
    return "\n".join([*lines, f"{counted(len(answers), 'level')}: {tally}"])


def answer_text(course: Course, answer: LevelAnswer) -> str:
    """Return a level's verdict, with a drawing of a solution or else of the nearest miss."""
    lines = [f"{_title(course, answer.level)}: {verdict_words(answer)}"]
    notes = [answer.caveat, "" if answer.verdict == "unknown" else answer.reason]
    lines += [f"Note: {note}" for note in notes if note]
    if answer.solutions:
        first = answer.solutions[0]
        lines += [*_drawing(first), "", f'solution = "{first.notation}"']
        if answer.intention and answer.intention.others:
            if (other := answer.intention.others[0]).notation == first.notation:
                lines += ["", "That is not the intended solution."]
            else:
                lines += ["", "Not intended:", *_drawing(other)]
    elif miss := answer.nearest_miss:
        lines += ["", f"The nearest miss: {miss.shortfall}", *_drawing(miss.attempt)]
    return "\n".join(map(printable, lines))


def survey_text(course: Course, answer: LevelAnswer, survey: QueueSurvey) -> str:
    """Return the share of queues that are solvable, and their lists."""
    solvable, total = len(survey.solvable), counted(len(survey.answers), "queue")
    bound = "at least " if survey.unknown else ""
    title = _title(course, answer.level)
    lines = [f"{title}: {bound}{solvable:,} of {total} can clear it ({survey.share:.2%})"]
    if answer.verdict != "unknown":
        lines.append(f"With its own pieces: {verdict_words(answer)}")
    lists = {
        "Solvable": survey.solvable,
        "With exactly one solution": survey.unique,
        "Unsolvable": survey.unsolvable,
        "Unknown": survey.unknown,
    }
    for heading, queues in lists.items():
        if queues:
            wrapped = textwrap.wrap(" ".join(queues), _WIDTH - 2, break_long_words=False)
            lines += ["", f"{heading} ({len(queues):,})", *(f"  {line}" for line in wrapped)]
    if survey.unknown:
        lines.append("These need more --seconds or, if the level depends on chance, a --seed.")
    return "\n".join(map(printable, lines))


def _title(course: Course, level: int) -> str:
    name = course.levels[level - 1].name
    return f"Level {level}" + (f" ({name})" if name else "")


def _drawing(solution: Solution) -> list[str]:
    return [line for page in solution.pages for line in ("", *_page_lines(page))]


def _page_lines(page: Page) -> list[str]:
    """Draw a board with each piece's number on its cells, and name the pieces below it."""
    marks = {(x, y): mark for y, row in enumerate(page.board[::-1]) for x, mark in enumerate(row)}
    marks |= {cell: str(piece.number) for piece in page.pieces for cell in piece.cells}
    width = 1 + max(map(len, marks.values()), default=1)
    rows = [
        (str(y + 1), [marks.get((x, y), ".") for x in range(limits.COLUMNS)])
        for y in range(max((y for _, y in marks), default=0), -1, -1)
    ]
    rows.append(("", list(string.ascii_lowercase[: limits.COLUMNS])))
    lines = [f"{label:>3} " + "".join(mark.rjust(width) for mark in row) for label, row in rows]
    return [*lines, ", ".join(map(_piece_words, page.pieces))] if page.pieces else lines


def _piece_words(piece: PlacedPiece) -> str:
    ways = [word for word, used in (("hold", piece.holds), ("spin", piece.spin)) if used]
    return f"{piece.number} {piece.kind}" + (f" ({', '.join(ways)})" if ways else "")
