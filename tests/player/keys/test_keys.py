"""Keys as places: each system's numbers, old settings, stand-ins and the hints."""

import json
import sys

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

import fd
from games import ROOT, course, course_text, frames
from gui import click, keys, run_frames
from player.keys.layout import keyboard_layout
from player.keys.places import PLACES, native_place
from player.play.game_page import GameRequest
from player.play.settings_dialog import SettingsDialog
from schemas.files.json_file import load_json
from schemas.problems import FileError
from schemas.settings import Keys, Settings

PLAIN, KEYPAD = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.KeypadModifier


def press(key, scan, virtual=0, modifiers=PLAIN, text=""):
    return QKeyEvent(QEvent.Type.KeyPress, key, modifiers, scan, virtual, 0, text)


def press_at(place, key, text=""):
    """As the system that runs the test reports that key."""
    numbers = PLACES[place]
    scan = {"win32": numbers.windows, "darwin": 1}.get(sys.platform, numbers.evdev + 8)
    return press(key, scan, numbers.mac if sys.platform == "darwin" else 0, text=text)


def type_letter(widget, letter, place):
    widget.setFocus()
    QApplication.sendEvent(widget, press_at(place, ord(letter.upper()), letter))


@pytest.fixture(autouse=True)
def forget_the_layout():
    yield
    keyboard_layout.cache_clear()


@pytest.mark.parametrize(
    ("system", "event", "place"),
    [
        ("win32", (ord("Я"), 0x2C), "KeyZ"),
        ("win32", (Qt.Key.Key_Control, 0xE01D), "ControlRight"),
        ("win32", (Qt.Key.Key_Left, 0xE04B), "ArrowLeft"),
        ("win32", (Qt.Key.Key_Left, 0x4B, 0, KEYPAD), "Numpad4"),
        ("darwin", (ord("Q"), 1, 0), "KeyA"),
        ("darwin", (Qt.Key.Key_Left, 0, 123, KEYPAD), "ArrowLeft"),
        ("darwin", (Qt.Key.Key_Shift, 0, 60), "ShiftRight"),
        ("darwin", (ord("Z"), 0, 0), ""),
        ("linux", (Qt.Key.Key_Left, 100), "ArrowLeft"),
    ],
)
def test_each_system_numbers_the_places_its_own_way(system, event, place):
    assert native_place(press(*event), system) == place


@pytest.mark.parametrize("system", ["evdev", "windows", "mac"])
def test_no_two_places_share_a_number(system):
    numbers = [getattr(key, system) for key in PLACES.values() if getattr(key, system) is not None]
    assert len(numbers) == len(set(numbers))


@pytest.mark.parametrize("one", [1, 1.0])
def test_format_1_keeps_its_names_and_is_saved_as_format_2(home, new_window, one):
    home.mkdir()
    (home / "settings.json").write_text(json.dumps({"format": one, "keys": {"hold": "Shift"}}))
    new_window().preferences.store.update(volume=5)
    saved = json.loads((home / "settings.json").read_text())
    assert (saved["format"], saved["keys"]["hold"], saved["keys"]["ccw"]) == (2, "Shift", "Z")
    assert saved["pad"]["pause"] == "start"


def test_an_unknown_pad_control_is_named_with_its_line(tmp_path):
    (tmp_path / "settings.json").write_text('{"format": 1,\n"pad": {"hold": "button-0"}}')
    with pytest.raises(FileError, match=r'settings.json:2.*"button-0" is not known'):
        load_json(Settings, tmp_path / "settings.json")


def test_a_place_takes_over_from_the_name_that_meant_it(window):
    window.preferences.store.update(keys=Keys(sonic="Shift"))
    dialog = SettingsDialog(window, window.preferences.store, window.preferences.gamepads)
    click(dialog.keys["hold"])
    QApplication.sendEvent(dialog.keys["hold"], press_at("ShiftRight", Qt.Key.Key_Shift))
    assert window.preferences.settings.keys == Keys(hold="ShiftRight", sonic="KeyC")
    assert (dialog.keys["hold"].text(), dialog.keys["sonic"].text()) == ("Right Shift", "C")


def test_cyrillic_chooses_a_tool_and_is_still_typed_into_text(window):
    painter = window.edit.painter
    type_letter(painter.canvas, "ш", "KeyI")
    type_letter(painter.canvas, "к", "KeyR")
    assert painter.tools["rectangle"].isChecked()
    line = QLineEdit(painter)
    line.show()
    type_letter(line, "у", "KeyE")
    assert (line.text(), painter.tools["rectangle"].isChecked()) == ("у", True)


def test_cyrillic_sets_a_button_in_the_input_grid(new_window):
    window = new_window(ROOT / "examples/tour.fdreplay")
    inspection = window.inspect.inspection
    inspection.seek(5)
    before = list(inspection.replay.inputs[:10])
    type_letter(window.inspect.panels.grid, "с", "KeyC")
    changed = [old ^ new for old, new in zip(before, inspection.replay.inputs[:10], strict=True)]
    assert list(filter(None, changed)) == [fd.Button.HOLD]


def start(window, played):
    keys("Ctrl+2", "Return")
    window.play.page.start(GameRequest(played, "playtest"))
    return window.play.page


def test_ctrl_held_as_the_game_ends_is_no_shortcut_until_let_go(window):
    window.preferences.store.update(keys=Keys(cw="ControlLeft"))
    page = start(window, course("goal = { pieces = 1 }"))
    QTest.keyPress(page.view, Qt.Key.Key_Control)
    keys("Space")
    run_frames(page.session, 1)
    assert page.session.state == "over"
    keys("Ctrl+1")
    assert page.isVisible()
    keys("Ctrl+1")
    assert not page.isVisible()


def test_the_hints_follow_the_rules_the_level_and_the_settings(window):
    kinds = ("no-hold", "no-rotation", "swap", "no-hard-drop")
    gimmicks = ", ".join(f'{{ kind = "{kind}" }}' for kind in kinds)
    levels = "goal = { pieces = 1 }", f"gimmicks = [{gimmicks}]"
    page = start(window, course(*levels, rules="sonic_drop = false"))
    assert page.guide.text().split("  ·  ") == [
        "Left/Right move", "Z/X/Up turn", "Down soft", "Space hard", "C hold", "Esc pause",
        "R start over",
    ]  # fmt: skip
    keys("Space")
    run_frames(page.session, 100)
    assert page.guide.text() == "Right/Left move  ·  Down soft  ·  Esc pause  ·  R start over"
    window.preferences.store.update(keys=Keys(down="Numpad2"))
    assert "Num 2 soft" in page.guide.text()


def test_the_menu_follows_the_courses_folder(window, home, qtbot):
    keys("Ctrl+2", "Down")
    menu, path = window.play.menu, home / "courses" / "new.course.toml"
    chosen = menu.chosen
    path.parent.mkdir(parents=True)
    path.write_text("format = ")
    qtbot.waitUntil(lambda: path.name in menu.items)
    path.write_text(course_text())
    qtbot.waitUntil(lambda: menu.items[path.name].text(0) == "Test")
    path.unlink()
    qtbot.waitUntil(lambda: path.name not in menu.items)
    assert menu.chosen == chosen


def test_a_best_time_leaves_out_ready(window, home):
    path = home / "courses" / "short.course.toml"
    path.parent.mkdir(parents=True)
    path.write_text(course_text("goal = { pieces = 1 }", rules="ready = 120"))
    recorder = fd.Recorder(fd.load_course(path), origin="played")
    recorder.play(frames(".179 H"))
    menu = window.play.menu
    menu.book.submit(path.name, recorder.replay())
    keys("Ctrl+2")
    menu.tree.setCurrentItem(menu.items[path.name])
    assert menu.items[path.name].text(1) == "cleared in 0:01.00"
    assert menu.card.standing.text() == "Best: cleared in 0:01.00"
    assert menu.book.best(path.name, fd.load_course(path)).result.frames == 180
