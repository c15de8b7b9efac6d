"""Deleting a file so that it can be brought back."""

import os

from PySide6.QtCore import QFile


def move_to_bin(path: str) -> str:
    """Return why a file could not be moved to the bin; "" if it was, or is gone already."""
    if os.path.isdir(path):
        return "this is a folder"
    file = QFile(path)
    return "" if not os.path.lexists(path) or file.moveToTrash() else file.errorString()
