"""Adding, copying, removing and moving the selected levels."""

from collections.abc import Sequence

from editor.document.document import Document
from schemas.files.course_writing import own_values
from schemas.problems import counted
from schemas.text.toml_editing import ListItem


def _all(document: Document) -> list[int]:
    return list(range(len(document.course.levels))) if document.course else []


def insert_levels(document: Document, verb: str, new: Sequence[ListItem | str]) -> None:
    """Insert levels after the last selected one, and select them."""
    levels, at = _all(document), document.selection[-1] + 1
    label = f"{verb} {counted(len(new), 'level')}"
    document.arrange_levels(label, [*levels[:at], *new, *levels[at:]], range(at, at + len(new)))


def add_level(document: Document) -> None:
    """Add a level after the selection, at the speed of the level before it."""
    if (course := document.course) is not None:
        before = own_values(course.levels[document.selection[-1]], course.defaults)
        speed = {key: value for key, value in before.items() if key in ("gravity", "delays")}
        insert_levels(document, "Add", [speed])


def duplicate_levels(document: Document) -> None:
    """Insert a copy of the selected levels after them."""
    insert_levels(document, "Duplicate", document.selection)


def delete_levels(document: Document) -> None:
    """Delete the selected levels. A course needs one, so deleting all leaves a blank level."""
    chosen = set(document.selection)
    kept: list[ListItem] = [index for index in _all(document) if index not in chosen]
    label = f"Delete {counted(len(chosen), 'level')}"
    document.arrange_levels(label, kept or [{}], [min(chosen)])


def move_levels(document: Document, before: int) -> None:
    """Gather the selected levels just above the level that is now at index `before`."""
    chosen = set(document.selection)
    others = [index for index in _all(document) if index not in chosen]
    at = sum(index < before for index in others)
    label = f"Move {counted(len(chosen), 'level')}"
    order = [*others[:at], *document.selection, *others[at:]]
    if order != _all(document):
        document.arrange_levels(label, order, range(at, at + len(chosen)))


def nudge_levels(document: Document, direction: int) -> None:
    """Move the selected levels one place down or, with -1, up."""
    selection = document.selection
    move_levels(document, selection[-1] + 2 if direction > 0 else selection[0] - 1)
