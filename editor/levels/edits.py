"""Adding, copying, removing and moving the selected levels.

Each edit mends what refers to levels by number, and returns a warning for what it could not.
"""

from collections.abc import Iterable, Sequence

from editor.document.document import Document
from fd.authoring.level_references import with_levels_arranged
from schemas.files.course_writing import own_values
from schemas.problems import Problem, counted
from schemas.text.toml_editing import ListItem


def _all(document: Document) -> list[int]:
    return list(range(len(document.course.levels))) if document.course else []


def counter_names(document: Document) -> list[str]:
    """Return the names of the course's counters, which a goal can ask for."""
    return [counter.name for counter in document.course.counters] if document.course else []


def _arrange(
    document: Document, label: str, items: Sequence[ListItem | str], select: Iterable[int]
) -> list[Problem]:
    if document.course is None:
        return []
    arranged, warnings = with_levels_arranged(document.source, items)
    document.edit(label, arranged, select=tuple(select))
    return warnings


def insert_levels(document: Document, verb: str, new: Sequence[ListItem | str]) -> list[Problem]:
    """Insert levels after the last selected one, and select them."""
    levels, at = _all(document), document.selection[-1] + 1
    label = f"{verb} {counted(len(new), 'level')}"
    return _arrange(document, label, [*levels[:at], *new, *levels[at:]], range(at, at + len(new)))


def add_level(document: Document) -> list[Problem]:
    """Add a level after the selection, at the speed of the level before it."""
    if (course := document.course) is None:
        return []
    before = own_values(course.levels[document.selection[-1]], course.defaults)
    speed = {key: value for key, value in before.items() if key in ("gravity", "delays")}
    return insert_levels(document, "Add", [speed])


def duplicate_levels(document: Document) -> list[Problem]:
    """Insert a copy of the selected levels after them."""
    return insert_levels(document, "Duplicate", document.selection)


def delete_levels(document: Document) -> list[Problem]:
    """Delete the selected levels. A course needs one, so deleting all leaves a blank level."""
    chosen = set(document.selection)
    kept: list[ListItem] = [index for index in _all(document) if index not in chosen]
    label = f"Delete {counted(len(chosen), 'level')}"
    return _arrange(document, label, kept or [{}], [min(chosen)])


def move_levels(document: Document, before: int) -> list[Problem]:
    """Gather the selected levels just above the level that is now at index `before`."""
    chosen = set(document.selection)
    others = [index for index in _all(document) if index not in chosen]
    at = sum(index < before for index in others)
    label = f"Move {counted(len(chosen), 'level')}"
    order = [*others[:at], *document.selection, *others[at:]]
    if order == _all(document):
        return []
    return _arrange(document, label, order, range(at, at + len(chosen)))


def nudge_levels(document: Document, direction: int) -> list[Problem]:
    """Move the selected levels one place down or, with -1, up."""
    selection = document.selection
    return move_levels(document, selection[-1] + 2 if direction > 0 else selection[0] - 1)
