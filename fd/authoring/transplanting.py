"""Putting one course's levels into another, so that they play as they did."""

from collections.abc import Iterator, Sequence

from fd.authoring.importing import Imported
from schemas.course import Course
from schemas.fields.diagrams import Diagram, Letters
from schemas.fields.model import Model, fields_of
from schemas.files import course_edits
from schemas.files.course_text import CourseText
from schemas.files.course_writing import own_values
from schemas.gimmicks.piece import OwnShapes
from schemas.level import Defaults, Level
from schemas.own_piece import OWN_LETTERS
from schemas.problems import FileError, KeyPath, Problem
from schemas.text.toml_editing import ListItem


def with_levels_of(source: CourseText, origin: Course, texts: Sequence[str], at: int) -> Imported:
    """Insert all the levels of `origin`, with the pieces that they use. Raises FileError.

    `texts` are the levels as their author wrote them, if that is known.
    """
    target = source.course
    assert target is not None
    used = {
        letter for level in origin.levels for _, text in _lettered(level, origin) for letter in text
    }
    letters = _letters_here(origin, target, used)
    taken = _own_letters(target)
    missing = [
        own_values(piece) | {"letter": letters[piece.letter]}
        for piece in origin.pieces
        if piece.letter in letters and letters[piece.letter] not in taken
    ]
    if missing:
        source = course_edits.with_values(source, _pinned_shapes(source, target))
        source = course_edits.with_lists(source, {("pieces",): [*range(len(taken)), *missing]})
    items: Sequence[ListItem | str] = texts
    if not (texts and origin.defaults.to_data() == target.defaults.to_data() and source.is_split):
        items = [own_values(level, target.defaults) for level in origin.levels]
    old = range(len(target.levels))
    source = course_edits.with_levels(source, [*old[:at], *items, *old[at:]])
    course = source.course or source.playable()
    new = range(at, at + len(items))
    values: dict[KeyPath, object] = {}
    for index, level in zip(new, origin.levels, strict=True):
        here = dict(_lettered(course.levels[index], course))
        for path, text in _lettered(level, origin):
            if (renamed := text.translate(str.maketrans(letters))) != here[path]:
                values["levels", index, *path] = renamed or None
    causes = [f"the piece {old} is called {new} here" for old, new in letters.items() if old != new]
    causes += [
        f"this course's default {spec.label.lower()} now applies where there was none"
        for name, spec in fields_of(Defaults).items()
        if getattr(target.defaults, name) is not None
        and any(getattr(level, name) is None for level in origin.levels)
    ]
    warnings = [Problem(cause, severity="warning") for cause in causes]
    return Imported(course_edits.with_values(source, values), tuple(new), warnings)


def _own_letters(course: Course) -> str:
    return "".join(piece.letter for piece in course.pieces)


def _lettered(model: Model, course: Course, path: KeyPath = ()) -> Iterator[tuple[KeyPath, str]]:
    """Every value in a level that names pieces by their letters."""
    for name, spec in fields_of(type(model)).items():
        value = getattr(model, name)
        if isinstance(model, OwnShapes) and name == "letters":
            value = value or _own_letters(course)
        items = enumerate(value) if spec.is_list else [(None, value)]
        for index, item in items:
            inner = (*path, name) if index is None else (*path, name, index)
            if isinstance(item, Model):
                yield from _lettered(item, course, inner)
            elif isinstance(spec.kind, Letters | Diagram) and item is not None:
                yield inner, item


def _letters_here(origin: Course, target: Course, used: set[str]) -> dict[str, str]:
    """For each piece in use: the letter of its like in the target, or else one that is free."""
    needed = {piece.letter: piece for piece in origin.pieces if piece.letter in used}
    taken = _own_letters(target)
    letters = {
        piece.letter: piece.letter
        for piece in needed.values()
        if any(piece.to_data() == other.to_data() for other in target.pieces)
    }
    for letter, piece in needed.items():
        if letter in letters:
            continue
        alike = [
            p.letter for p in target.pieces if (p.shape, p.colour) == (piece.shape, piece.colour)
        ]
        free = sorted(set(OWN_LETTERS) - set(taken), key=lambda free: (free in used, free))
        choices = [*alike, *free] if letter in taken else [letter, *alike, *free]
        choice = next((each for each in choices if each not in letters.values()), None)
        if choice is None:
            cause = f"there is no letter left for the piece {letter}: a course has at most"
            raise FileError([Problem(f"{cause} {len(OWN_LETTERS)} pieces of its own")])
        letters[letter] = choice
    return letters


def _pinned_shapes(source: CourseText, course: Course) -> dict[KeyPath, object]:
    """Return the edits that tie each `shapes` gimmick to the pieces that it deals now.

    A `shapes` gimmick that draws from all pieces must not begin to deal the newcomers.
    """
    owners: dict[KeyPath, Defaults | Level] = {("defaults",): course.defaults}
    owners |= {("levels", index): level for index, level in enumerate(course.levels)}
    return {
        (*path, "gimmicks", place, "letters"): _own_letters(course)
        for path, owner in owners.items()
        for place, gimmick in enumerate(owner.gimmicks)
        if isinstance(gimmick, OwnShapes) and gimmick.letters is None
        if course.pieces and source.sets((*path, "gimmicks"))
    }
