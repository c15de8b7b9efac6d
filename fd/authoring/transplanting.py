"""Putting one course's levels into another, so that they play as they did."""

from collections.abc import Iterator, Mapping, Sequence

from fd.authoring.borrowed_counters import Borrowed, borrow_counters, counter_renames, models_in
from fd.authoring.importing import Imported
from fd.authoring.level_references import with_levels_arranged
from fd.authoring.provenance import Provenance
from schemas.course import Course
from schemas.expressions.kinds import expressions_of
from schemas.expressions.references import names_in
from schemas.expressions.tokens import Token, tokenize
from schemas.fields.diagrams import Block, Diagram, Letters
from schemas.fields.model import Model, fields_of
from schemas.fields.solutions import SolutionText
from schemas.files import course_edits
from schemas.files.course_text import CourseText
from schemas.files.course_writing import own_values
from schemas.gimmicks.piece import OwnShapes
from schemas.level import Defaults
from schemas.own_piece import OWN_LETTERS
from schemas.problems import FileError, KeyPath, Problem, counted
from schemas.text.toml_editing import ListItem


def with_levels_of(
    source: CourseText,
    origin: Course,
    texts: Sequence[str],
    at: int,
    provenance: Provenance | None = None,
    course_id: str = "",
) -> Imported:
    """Insert all the levels of `origin`, with the pieces and counters that they use.

    `texts` are the levels as their author wrote them, if that is known. `provenance` says where
    they stood, if `origin` is only a part of their course, and `course_id` is the id of `source`
    if its text has none yet. Raises FileError.
    """
    target = _course_of(source)
    provenance = provenance or Provenance.of(origin, origin.id, range(len(origin.levels)))
    is_same_course = provenance.course_id == (target.id or course_id) != ""
    borrowed = borrow_counters(origin, target, is_same_course)
    incoming = [*origin.levels, *borrowed.triggers]
    used = {letter for each in incoming for letter in _letters_used(each, origin)}
    letters = _letters_here(origin, target, used)
    source = _with_pieces(source, origin, letters)

    items: Sequence[ListItem | str] = texts
    if not (texts and origin.defaults.to_data() == target.defaults.to_data() and source.is_split):
        items = [own_values(level, target.defaults) for level in origin.levels]
    old = range(len(target.levels))
    brought = provenance.renumbering(target, is_same_course, at)
    source, warnings = with_levels_arranged(source, [*old[:at], *items, *old[at:]], brought)
    source = _with_added(source, "counters", [own_values(each) for each in borrowed.counters])
    source = _with_added(source, "triggers", [own_values(each) for each in borrowed.triggers])

    new = range(at, at + len(items))
    paths: list[KeyPath] = [("levels", index) for index in new]
    paths += [("triggers", len(target.triggers) + n) for n in range(len(borrowed.triggers))]
    source = _with_letters(source, origin, dict(zip(paths, incoming, strict=True)), letters)
    if renamed := {old: new for old, new in borrowed.names.items() if old != new}:
        course = _course_of(source)
        values: dict[KeyPath, object] = {}
        for path in paths:
            values |= counter_renames(course_edits.value_at(course, path), path, renamed)
        source = course_edits.with_values(source, values)
    causes = [*_renaming_notes(letters, borrowed), *_default_notes(origin, target)]
    warnings += [Problem(cause, severity="warning") for cause in causes]
    return Imported(source, tuple(new), warnings)


def _course_of(source: CourseText) -> Course:
    """Return the course, also if it is unfinished. Raises FileError if a value is invalid."""
    if source.course is None:
        raise FileError(Problem(error.cause, error.path) for error in source.errors)
    return source.course


def _with_added(source: CourseText, key: str, items: Sequence[ListItem]) -> CourseText:
    old = range(len(getattr(_course_of(source), key)))
    return course_edits.with_lists(source, {(key,): [*old, *items]}) if items else source


def _with_pieces(source: CourseText, origin: Course, letters: Mapping[str, str]) -> CourseText:
    target = _course_of(source)
    missing = [
        own_values(piece) | {"letter": letters[piece.letter]}
        for piece in origin.pieces
        if piece.letter in letters and letters[piece.letter] not in _own_letters(target)
    ]
    if missing:
        source = course_edits.with_values(source, _pinned_shapes(source, target))
    return _with_added(source, "pieces", missing)


def _with_letters(
    source: CourseText, origin: Course, arrived: Mapping[KeyPath, Model], letters: Mapping[str, str]
) -> CourseText:
    """Give the pieces their letters of this course, in what has arrived at these paths."""
    course = _course_of(source)
    values: dict[KeyPath, object] = {}
    for at, model in arrived.items():
        now = course_edits.value_at(course, at)
        here = dict(_lettered(now, course))
        for path, text in _lettered(model, origin):
            if (renamed := text.translate(str.maketrans(dict(letters)))) != here[path]:
                values[*at, *path] = renamed or None
        for path, text in _expressions(now):
            if (renamed := _with_letters_replaced(text, letters)) != text:
                values[*at, *path] = renamed
    return course_edits.with_values(source, values)


def _renaming_notes(letters: Mapping[str, str], borrowed: Borrowed) -> Iterator[str]:
    for what, names in (("piece", letters), ("counter", borrowed.names)):
        yield from (
            f"the {what} {old} is called {new} here" for old, new in names.items() if old != new
        )
    if borrowed.counters:
        names_text = ", ".join(counter.name for counter in borrowed.counters)
        note = f"this course gains {counted(len(borrowed.counters), 'counter')} ({names_text})"
        feeding = f", with {counted(len(borrowed.triggers), 'trigger')} to keep count"
        yield note + feeding if borrowed.triggers else note
    texts = [text for trigger in borrowed.triggers for _, text in _expressions(trigger)]
    if any(name.name == "level" for text in texts for name in names_in(text)):
        yield "check the course's new triggers, which go by the other course's level numbers"
    for name in borrowed.hidden:
        yield f"{name} now means this course's counter, and not the game's value"


def _default_notes(origin: Course, target: Course) -> list[str]:
    return [
        f"this course's default {spec.label.lower()} now applies where there was none"
        for name, spec in fields_of(Defaults).items()
        if getattr(target.defaults, name) is not None
        and any(getattr(level, name) is None for level in origin.levels)
    ]


def _own_letters(course: Course) -> str:
    return "".join(piece.letter for piece in course.pieces)


def _lettered(root: Model, course: Course) -> Iterator[tuple[KeyPath, str]]:
    """Every value in a level or a trigger whose capitals are pieces' letters."""
    for model, path in models_in(root):
        for name, spec in fields_of(type(model)).items():
            value = getattr(model, name)
            if isinstance(model, OwnShapes) and name == "letters":
                value = value or _own_letters(course)
            lettered = isinstance(spec.kind, Letters | Diagram | Block | SolutionText)
            if lettered and value is not None:
                yield (*path, name), value


def _expressions(root: Model) -> Iterator[tuple[KeyPath, str]]:
    for model, path in models_in(root):
        for key, text in expressions_of(model).items():
            if isinstance(text, str):
                yield (*path, key), text


def _letter_tokens(expression: str) -> list[Token]:
    return [token for token in tokenize(expression) if token.kind == "letter"]


def _letters_used(root: Model, course: Course) -> set[str]:
    compared = {token.text for _, text in _expressions(root) for token in _letter_tokens(text)}
    return compared.union(*(text for _, text in _lettered(root, course)))


def _with_letters_replaced(expression: str, letters: Mapping[str, str]) -> str:
    characters = list(expression)
    for token in _letter_tokens(expression):
        if letters.get(token.text, token.text) != token.text:
            characters[token.start + 1] = letters[token.text]
    return "".join(characters)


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
    return {
        (*path, "letters"): _own_letters(course)
        for model, path in (models_in(course) if course.pieces else ())
        if isinstance(model, OwnShapes) and model.letters is None
        if path[0] != "levels" or source.sets(path[:3])
    }
