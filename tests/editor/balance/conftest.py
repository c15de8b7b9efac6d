import pytest

from balancing import FRESH


@pytest.fixture
def balancing(editing, monkeypatch):
    """Opens a window that rates in the background, on a course of short levels."""

    def open_course(*levels, defaults=FRESH, **parts):
        monkeypatch.setattr("player.live_ratings.SETTLE_MS", 10)
        window = editing(*levels, defaults=defaults, **parts)
        window.resize(1280, 720)
        return window

    return open_course
