"""Copy and paste in the level table: cells for a spreadsheet, and whole levels between courses."""

import json
from collections.abc import Sequence
from dataclasses import asdict

from PySide6.QtCore import QMimeData

from editor.document.document import Document
from editor.levels.edits import counter_names
from fd.authoring.cells import format_cells, parse_cells
from fd.authoring.columns import COLUMNS
from fd.authoring.importing import Imported, with_table
from fd.authoring.provenance import Provenance
from fd.authoring.transplanting import with_levels_of
from schemas import limits
from schemas.course import Course
from schemas.problems import FileError, Problem, counted
from schemas.text.validation import validate

LEVELS_TYPE = "application/x-falling-down-levels"


def copy(document: Document, columns: Sequence[int]) -> QMimeData:
    """Return the selected cells as clipboard data, with whole levels if the rows are whole."""
    assert document.course is not None
    levels = tuple(document.course.levels[index] for index in document.selection)
    data = QMimeData()
    data.setText(format_cells(levels, [COLUMNS[index] for index in columns]))
    if len(columns) == len(COLUMNS):
        parts = document.source.parts
        provenance = Provenance.of(document.course, document.course_id, document.selection)
        payload = {
            "course": document.course.model_copy(update={"levels": levels}).to_data(),
            "texts": [parts[i + 1].text for i in document.selection if document.source.is_split],
            "provenance": asdict(provenance),
        }
        data.setData(LEVELS_TYPE, json.dumps(payload).encode())
    return data


def paste(document: Document, data: QMimeData, columns: Sequence[int]) -> list[Problem]:
    """Insert whole levels after the selection, or write cells over it.

    Returns the warnings. Raises FileError.
    """
    if data.hasFormat(LEVELS_TYPE):
        payload = json.loads(bytes(data.data(LEVELS_TYPE).data()))
        course, problems = validate(Course, payload["course"])
        if course is None:
            raise FileError(problems)
        label = f"Paste {counted(len(course.levels), 'level')}"
        # Another window may be of an older version, which does not say where levels stood.
        provenance = Provenance(**payload["provenance"]) if "provenance" in payload else None
        return insert_copies(document, label, course, payload["texts"], provenance)
    table = parse_cells(data.text(), columns[0] if columns else 0, counter_names(document))
    imported = with_table(document.source, table, document.selection)
    take_import(document, "Paste cells", imported)
    return imported.warnings


def insert_copies(
    document: Document,
    label: str,
    origin: Course,
    texts: Sequence[str],
    provenance: Provenance | None,
) -> list[Problem]:
    """Insert the levels of `origin` after the selection. Returns the warnings. Raises FileError."""
    at = document.selection[-1] + 1
    imported = with_levels_of(document.source, origin, texts, at, provenance, document.course_id)
    take_import(document, label, imported)
    return imported.warnings


def take_import(document: Document, label: str, imported: Imported) -> None:
    """Make an import one step of the document, and select its levels. Raises FileError."""
    if imported.source.course is None:
        raise FileError(Problem(error.cause, error.path) for error in imported.source.errors)
    if len(imported.source.text.encode()) > limits.COURSE_BYTES:
        raise FileError([Problem("the course would pass the limit of 2 MB")])
    document.edit(label, imported.source, select=imported.levels)
