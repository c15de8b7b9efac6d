import pytest

from solving_window import RULES, settle


@pytest.fixture
def solved(editing, qtbot):
    """Opens a window on these levels, and waits for the solver."""

    def open_course(*levels, rules=RULES, **parts):
        window = editing(*levels, rules=rules, **parts)
        return window, settle(window, qtbot)

    return open_course
