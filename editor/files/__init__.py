"""Opening, saving and closing courses, and keeping unsaved work."""
