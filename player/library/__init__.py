"""The Library workspace: many replays, and what they say of a course."""
