import socket
import sys

import pytest
from click.testing import CliRunner
from PySide6.QtCore import QSize
from PySide6.QtGui import QScreen
from PySide6.QtWidgets import QApplication

from editor.main import main
from player import system_check

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the check is for Linux")


def test_a_missing_library_is_named_with_its_package(monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setattr(system_check, "_loads", lambda library: "icccm" not in library)
    result = CliRunner().invoke(main)
    assert result.exit_code == 1
    assert "libxcb-icccm.so.4" in result.stderr
    assert "apt-get install libxcb-icccm4\n" in result.stderr


def test_no_display_is_said_plainly(monkeypatch):
    for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    assert "There is no display" in CliRunner().invoke(main).stderr


@pytest.fixture
def wayland(monkeypatch, tmp_path):
    """A desktop that names a Wayland display, and no other."""
    for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_SOCKET"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(system_check, "_loads", lambda library: True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_RUNTIME_DIR", ".")
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-9")


def test_a_stale_wayland_display_is_named(wayland):
    result = CliRunner().invoke(main)
    assert result.exit_code == 1
    assert 'The Wayland display "./wayland-9" cannot be opened.' in result.stderr


@pytest.mark.parametrize(("name", "value"), [("DISPLAY", ":9"), ("QT_QPA_PLATFORM", "wayland;xcb")])
def test_x_is_used_only_while_wayland_does_not_answer(wayland, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    assert system_check.qt_platform() == "xcb"
    with socket.socket(socket.AF_UNIX) as compositor:
        compositor.bind("wayland-9")
        compositor.listen()
        assert system_check.qt_platform() == "wayland"
        assert system_check.obstacle("wayland") == ""


@pytest.mark.parametrize(
    ("platform", "screen", "fills_it"),
    [("wayland", (1366, 768), True), ("xcb", (1366, 768), False), ("wayland", (1600, 900), False)],
)
def test_the_first_window_allows_for_panels_that_wayland_keeps_quiet_about(
    window, monkeypatch, platform, screen, fills_it
):
    monkeypatch.setattr(QApplication, "platformName", lambda: platform)
    monkeypatch.setattr(QScreen, "availableSize", lambda _: QSize(*screen))
    window.show_on_screen()
    assert window.isMaximized() == fills_it
