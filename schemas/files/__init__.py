"""Reading and writing each kind of file: courses, replays, input logs and small JSON files."""
