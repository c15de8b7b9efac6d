"""What release 1 saved opens whole. Its own window wrote `home` and `work`: never renew them.

Only the place of this folder was taken out of them, and stands as "{folder}".
"""

import json
import shutil
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

import fd
from fd import Button
from fd.courses.fingerprint import fingerprint
from gui import back_to, click, keys, run_frames
from player.devices.sdl import load_sdl

SAVED = Path(__file__).parent
OWN_COURSE = "night-shift-5c1e7a.course.toml"


@pytest.fixture
def saved(tmp_path):
    for name in ("home", "work"):
        shutil.copytree(SAVED / name, tmp_path / name)
    for path in tmp_path.glob("home/**/*.*"):
        text = path.read_text(encoding="utf-8")
        path.write_text(text.replace("{folder}", tmp_path.as_posix()), encoding="utf-8")
    return tmp_path


@pytest.fixture
def window(saved, new_window):
    shutil.rmtree(saved / "home/drafts")
    return new_window()


def play(window, name):
    keys("Ctrl+2")
    menu = window.play.menu
    menu.tree.setCurrentItem(menu.items[name])
    keys("Return")
    return window.play.page


def test_the_settings_and_the_last_course_come_back_without_a_message(window, saved):
    settings = window.preferences.settings
    assert (settings.theme, settings.volume, settings.touch_buttons) == ("light", 35, "off")
    assert (settings.world_block, settings.patterns) == (True, True)
    assert settings.profiles.novice.tap == 15
    assert window.documents.current.path == saved / "work/night-shift.course.toml"
    assert window.documents.current.course.author == "夜勤"
    assert window.notices.messages == []
    window.close()
    assert not list(saved.glob("home/*set-aside*"))


@pytest.mark.parametrize(
    ("key", "button"),
    [
        (Qt.Key.Key_J, Button.LEFT),
        (Qt.Key.Key_L, Button.RIGHT),
        (Qt.Key.Key_K, Button.DOWN),
        (Qt.Key.Key_Shift, Button.SONIC),
        (Qt.Key.Key_Return, Button.HARD),
        (Qt.Key.Key_Comma, Button.CCW),
        (Qt.Key.Key_Period, Button.CW),
        (Qt.Key.Key_Control, Button.CW2),
        (Qt.Key.Key_Tab, Button.HOLD),
        (Qt.Key.Key_A, 0),
    ],
)
def test_a_rebound_key_plays_its_button(window, key, button):
    page = play(window, "speed-road")
    QTest.keyPress(page.view, key)
    run_frames(page.session, 1)
    assert page.session.recorder.game.held == button
    QTest.keyRelease(page.view, key)


def test_the_rebound_pad_plays_its_buttons(window):
    session = play(window, "speed-road").session
    sdl = load_sdl()
    index = sdl.SDL_JoystickAttachVirtual(sdl.SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15, 0)
    stick = sdl.SDL_JoystickOpen(index)
    held = {}
    for name in ("DPAD_UP", "X", "A", "Y", "BACK"):
        for down in (0, 1):
            number = getattr(sdl, f"SDL_CONTROLLER_BUTTON_{name}")
            sdl.SDL_JoystickSetVirtualButton(stick, number, down)
            run_frames(session, 2)
        held[name] = session.recorder.game.held
        sdl.SDL_JoystickSetVirtualButton(stick, number, 0)
    sdl.SDL_JoystickClose(stick)
    sdl.SDL_JoystickDetachVirtual(index)
    assert held == {
        "DPAD_UP": Button.SONIC,
        "X": Button.CCW,
        "A": Button.CCW2,
        "Y": 0,
        "BACK": Button.HOLD,
    }


def test_the_records_show_and_the_grade_stays_unlocked(window):
    assert play(window, "grade-3-kyu").session.state == "idle"
    items = window.play.menu.items
    assert all(items[name].text(1).startswith("cleared") for name in ("grade-5-kyu", OWN_COURSE))
    assert play(window, "grade-4-kyu").session.state == "running"


def test_the_recording_is_listed_and_plays_out_the_same(window):
    keys("Ctrl+2")
    window.play.menu.recent.inspect()
    playback = window.inspect.inspection.playback
    assert (playback.mismatch, playback.last_frame) == (None, 499)


def test_both_drafts_are_offered_back_with_their_edits(saved, new_window):
    window = new_window()
    for _ in range(2):
        box = next(box for box in window.findChildren(QMessageBox) if box.isVisible())
        click(box.defaultButton())
        back_to(window)
    document, replay = window.documents.current, window.inspect.inspection.replay
    assert (document.path.name, document.modified) == ("night-shift.course.toml", True)
    assert document.course.levels[1].delays.lock == 17
    assert "# A gentle start." in document.source.text
    assert [(m.frame, m.name, m.note) for m in replay.markers] == [
        (130, "First piece", "Could be quicker")
    ]
    assert (replay.inputs[19], fd.verify(replay)) == (Button.LEFT, None)
    assert window.inspect.modified


def test_the_released_courses_play_as_they_did():
    released = json.loads((SAVED / "fingerprints.json").read_text())
    assert len(released) == 24
    assert {name: fingerprint(fd.load_course(name)) for name in released} == released
