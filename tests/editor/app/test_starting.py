import sys

import pytest
from click.testing import CliRunner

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
