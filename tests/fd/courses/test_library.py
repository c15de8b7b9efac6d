import contextlib

import fd
from fd.courses import library
from games import course_text


def test_a_listed_course_is_read_again_only_when_it_has_changed(tmp_path, monkeypatch):
    for number in range(140):
        (tmp_path / f"{number}.toml").write_text(course_text() if number else "broken")
    read, open_course = [], library.open_course
    monkeypatch.setattr(library, "open_course", lambda p: read.append(p) or open_course(p))

    def visit():
        read.clear()
        courses = []
        for listing in library.own_courses(tmp_path):
            with contextlib.suppress(fd.FileError):
                courses.append(listing.load())
        return len(read), len(courses)

    assert [visit(), visit()] == [(140, 139), (0, 139)]
    (tmp_path / "0.toml").write_text(course_text())
    assert visit() == (1, 140)
