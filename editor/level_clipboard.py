"""Copy and paste in the level table: cells for a spreadsheet, and whole levels between courses."""

import json
from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QMimeData

from editor.document import Document
from editor.level_edits import insert_levels
from fd.courses.cells import format_cells, parse_cells
from fd.courses.columns import COLUMNS, Column
from schemas import course_edits
from schemas.course import Course
from schemas.course_writing import own_values
from schemas.own_piece import OWN_LETTERS
from schemas.problems import FileError, KeyPath, counted
from schemas.text.toml_editing import ListItem
from schemas.text.validation import validate

LEVELS_TYPE = "application/x-falling-down-levels"


def copy(document: Document, columns: Sequence[int]) -> QMimeData:
    assert document.course is not None
    levels = tuple(document.course.levels[index] for index in document.selection)
    data = QMimeData()
    data.setText(format_cells(levels, [COLUMNS[index] for index in columns]))
    if len(columns) == len(COLUMNS):
        parts = document.source.parts
        payload = {
            "course": document.course.model_copy(update={"levels": levels}).to_data(),
            "texts": [parts[i + 1].text for i in document.selection if document.source.is_split],
        }
        data.setData(LEVELS_TYPE, json.dumps(payload).encode())
    return data


def paste(document: Document, data: QMimeData, columns: Sequence[int]) -> None:
    """Whole levels go in after the selection. Cells go over what is there. Raises FileError."""
    if data.hasFormat(LEVELS_TYPE):
        payload = json.loads(bytes(data.data(LEVELS_TYPE).data()))
        course, problems = validate(Course, payload["course"])
        if course is None:
            raise FileError(problems)
        _paste_levels(document, course, payload["texts"])
    else:
        _paste_cells(document, parse_cells(data.text(), columns[0] if columns else 0))


def _paste_levels(document: Document, origin: Course, texts: list[str]) -> None:
    """They play as they did there, whatever the defaults here, and bring their pieces along."""
    target = document.course
    assert target is not None
    same_defaults = origin.defaults.to_data() == target.defaults.to_data()
    items: Sequence[ListItem | str] = texts
    if not (texts and same_defaults and document.source.is_split):
        items = [own_values(level, target.defaults) for level in origin.levels]
    used = "".join(
        (level.sequence or "")
        + (level.board or "")
        + "".join(g.letters or OWN_LETTERS for g in level.gimmicks if g.kind == "shapes")
        for level in origin.levels
    )
    here = {piece.letter for piece in target.pieces}
    missing = [own_values(p) for p in origin.pieces if p.letter in used and p.letter not in here]
    document.history.beginMacro(f"Paste {counted(len(items), 'level')}")
    if missing:
        document.arrange_lists("Add pieces", {("pieces",): [*range(len(here)), *missing]})
    insert_levels(document, "Paste", items)
    document.history.endMacro()


def _paste_cells(document: Document, rows: list[dict[Column, Any]]) -> None:
    assert document.course is not None
    if not rows:
        return
    targets: Sequence[int] = document.selection
    if len(rows) == 1:
        rows = rows * len(targets)
    elif len(rows) != len(targets):
        targets = range(targets[0], targets[0] + len(rows))
    source, count = document.source, len(document.course.levels)
    if targets[-1] >= count:
        source = course_edits.with_levels(
            source, [*range(count), *[{}] * (targets[-1] + 1 - count)]
        )
    if source.course is not None:
        values: dict[KeyPath, object] = {
            ("levels", index, *column.path): value
            for index, row in zip(targets, rows, strict=True)
            for column, value in row.items()
            # A value that is already in effect does not become an override.
            if value != column.value(source.course.levels[index])
        }
        source = course_edits.with_values(source, values)
    document.edit("Paste cells", source, select=tuple(targets))
