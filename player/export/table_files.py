"""Saving a table of figures as CSV or JSON."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from fd.formatting import tables
from player.ui import file_dialogs
from player.ui.messages import show_error
from schemas.problems import FileError
from schemas.text.files import replacing


def export_table(
    parent: QWidget, title: str, suggestion: Path, make_rows: Callable[[], tables.Rows]
) -> None:
    """Ask where to save some rows, and save them in the format of the suggestion's suffix."""
    if path := file_dialogs.ask_save_path(parent, title, suggestion, suggestion.suffix):
        rows = make_rows()
        # Without the mark, Excel reads a CSV in the system's old encoding.
        data = (
            tables.as_csv(rows).encode("utf-8-sig")
            if suggestion.suffix == ".csv"
            else tables.as_json(rows).encode()
        )
        try:
            with replacing(path) as file:
                file.write(data)
        except FileError as error:
            show_error(parent.window(), "The table was not saved", error)
