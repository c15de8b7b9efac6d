"""The models of courses, replays and settings, and the reading and writing of their files."""
