import gc
import os
import sys

import pytest
from hypothesis import HealthCheck, settings

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["SDL_AUDIODRIVER"] = "dummy"
if sys.platform == "win32":
    # Off screen, Qt does not ask Windows for its fonts.
    os.environ["QT_QPA_FONTDIR"] = os.path.join(os.environ["WINDIR"], "Fonts")

# The same examples on every run, so that a failure can be repeated.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_terminal_summary(terminalreporter):
    import fd

    terminalreporter.write_line(f"engine: {fd.engine_build()}")


def pytest_collection_finish():
    # Else the collection after each window would walk every module and test again.
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real user's settings or recordings."""
    monkeypatch.setenv("FD_STUDIO_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def usual_keys(monkeypatch):
    """Tests press the same keys on every system. A Mac's have tests of their own."""
    monkeypatch.setattr("player.ui.mac_keys.SYSTEM", "linux")


@pytest.fixture
def preferences(qapp, home, usual_keys):
    from fd.user.folders import Folders
    from player.preferences import Preferences

    return Preferences(Folders(home))


@pytest.fixture
def new_window(qapp, qtbot, home, monkeypatch, usual_keys):
    """Opens application windows, and closes them without questions."""
    from PySide6.QtCore import QCoreApplication, QEvent

    from editor.app.window import StudioWindow
    from fd.user.folders import Folders
    from player.preferences import Preferences

    # Else every window would start the bot. A test that wants ratings shortens this, or asks.
    monkeypatch.setattr("player.live_ratings.SETTLE_MS", 3_600_000)
    windows = []

    def open_window(*files):
        window = StudioWindow(Preferences(Folders(home)))
        windows.append(window)
        window.show()
        window.begin(files)
        window.activateWindow()
        qtbot.waitUntil(window.isActiveWindow)
        return window

    yield open_window
    monkeypatch.setattr("player.ui.messages.ask_about_unsaved", lambda *_: "discard")
    monkeypatch.setattr("player.ui.messages.confirm", lambda *_: True)
    while windows:
        windows[-1].close()
        windows.pop().deleteLater()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()
    qapp.setStyleSheet("")
    qapp.setProperty("theme", None)


@pytest.fixture
def window(new_window):
    return new_window()
