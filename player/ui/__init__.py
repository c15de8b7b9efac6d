"""Widgets, dialogs and the theme. Nothing here knows of courses or games."""
