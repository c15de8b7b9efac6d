"""The open courses: their text, their undo history and their selection."""
