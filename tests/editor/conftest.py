import pytest

from games import course_text


@pytest.fixture
def editing(new_window, tmp_path):
    """Opens a window on a course file with these levels."""

    def open_course(*levels, name="a.course.toml", **parts):
        (tmp_path / name).write_text(course_text(*levels, **parts), encoding="utf-8")
        return new_window(tmp_path / name)

    return open_course
