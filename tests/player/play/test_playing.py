"""The mode menu, records, settings, pads, fingers and sound."""

import json
import subprocess
import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import fd
from fd import Button
from fd.user.records import RecordBook
from games import child_environment, course, course_text, frames
from gui import click, keys, run_frames
from player.devices.sdl import load_sdl
from player.play import touch
from player.play.settings_dialog import SettingsDialog

ONE_PIECE = "goal = { pieces = 1 }"


def play(window, name):
    keys("Ctrl+2")
    menu = window.play.menu
    menu.tree.setCurrentItem(menu.items[name])
    keys("Return")
    return window.play.page


def played(played_course, script=". H", origin="played", level=1):
    recorder = fd.Recorder(played_course, origin=origin, level=level)
    recorder.play(frames(script))
    return recorder.replay()


@pytest.fixture
def book(home):
    return RecordBook(home / "records.json", pytest.fail)


def test_an_own_course_is_listed_played_and_its_best_kept(new_window, home):
    (home / "courses").mkdir(parents=True)
    (home / "courses" / "mine.course.toml").write_text(course_text(ONE_PIECE))
    (home / "courses" / "broken.toml").write_text("format = ")
    window = new_window()
    page = play(window, "mine.course.toml")
    keys("Space")
    run_frames(page.session, 1)
    assert (page.session.state, page.praise) == ("over", "A new best")
    keys("Esc")
    menu = window.play.menu
    assert menu.items["mine.course.toml"].text(1) == "cleared in 0:00.01"
    assert menu.items["broken.toml"].text(1) == "has errors"
    assert menu.recent.list.topLevelItem(0).text(4) == "cleared"


def test_grades_unlock_in_order_and_stay_unlocked(new_window, book):
    window = new_window()
    assert play(window, "grade-4-kyu").session.state == "idle"
    assert "Clear Grade Test 5-kyu" in window.play.menu.card.standing.text()
    assert book.submit("grade-5-kyu", played(course(ONE_PIECE))) == "The next grade is unlocked"
    book.submit("grade-5-kyu", played(course(ONE_PIECE, "")))
    window = new_window()
    assert play(window, "grade-3-kyu").session.state == "idle"
    assert play(window, "grade-4-kyu").session.state == "running"


def test_only_a_better_fair_game_on_the_same_course_sets_a_record(book):
    short = course(ONE_PIECE)
    assert book.submit("a", played(short, ".9 H"))
    assert not book.submit("a", played(short, ".20 H"))
    assert not book.submit("a", played(short, origin="playtest"))
    assert not book.submit("a", played(short, origin="tool-assisted"))
    assert not book.submit("a", played(course("", ONE_PIECE), level=2))
    assert book.best("a", course(ONE_PIECE + '\nname = "renamed"')).result.frames == 10
    assert book.best("a", course(ONE_PIECE + "\ngravity = 1")) is None


def test_running_copies_lose_none_of_each_others_records(book, home):
    script = (
        "import sys, pathlib, fd; from fd.user.records import RecordBook\n"
        "book = RecordBook(pathlib.Path(sys.argv[1]), sys.exit)\n"
        "replay = fd.bot_game(fd.load_course('retro'), alone=True).updated(origin='played')\n"
        "for n in range(25): book.submit(f'{sys.argv[2]}{n}', replay)"
    )
    command = [sys.executable, "-c", script, home / "records.json"]
    copies = [subprocess.Popen([*command, name], env=child_environment()) for name in "ab"]
    assert [copy.wait() for copy in copies] == [0, 0]
    assert len(json.loads((home / "records.json").read_text())["bests"]) == 50


@pytest.mark.parametrize("name", ["settings", "records"])
def test_a_damaged_file_is_set_aside_with_a_message(new_window, home, name):
    home.mkdir()
    (home / f"{name}.json").write_text('{"format": 1, "the')
    window = new_window()
    keys("Ctrl+2")
    assert f"set aside as {name}-set-aside.json" in window.notices.messages[0]
    assert (home / f"{name}-set-aside.json").read_text() == '{"format": 1, "the'


def test_retried_and_abandoned_games_are_recorded_once_each(window, home):
    page = play(window, "speed-road")
    run_frames(page.session, 3)
    keys("R")
    run_frames(page.session, 4)
    keys("Esc", "Esc")
    run_frames(page.session, 90 + 5)
    window.close()
    assert sorted(fd.load_replay(path).frames for path in (home / "replays").iterdir()) == [3, 9]


def test_a_recent_replay_can_be_saved_elsewhere_and_inspected(window, tmp_path, monkeypatch):
    run_frames(play(window, "classic").session, 7)
    keys("Esc", "Q")
    monkeypatch.setattr(
        "player.ui.file_dialogs.ask_save_path", lambda *_: tmp_path / "copy.fdreplay"
    )
    inspect, save_as, _ = window.play.menu.recent.choices
    save_as.trigger()
    inspect.trigger()
    assert (
        fd.load_replay(tmp_path / "copy.fdreplay").frames
        == window.inspect.inspection.last_frame
        == 7
    )


def test_a_dialog_pauses_and_a_rebound_key_plays_and_is_remembered(window, new_window, qtbot):
    page = play(window, "speed-road")
    window.show_settings()
    qtbot.waitUntil(lambda: page.session.state == "paused")
    dialog = window.findChild(SettingsDialog)
    click(dialog.keys["left"])
    QTest.keyClick(dialog.keys["left"], Qt.Key.Key_Space)
    dialog.close()
    again = new_window()
    assert (again.preferences.settings.keys.left, again.preferences.settings.keys.hard) == (
        "Space",
        "ArrowLeft",
    )
    session = play(again, "speed-road").session
    keys("Space")
    run_frames(session, 1)
    assert session.recorder.game.held == Button.LEFT


def test_classic_is_played_with_two_fingers(window, qtbot):
    page = play(window, "classic")
    page.session.clock.stop()
    qtbot.wait(10)
    view, session, screen = page.view, page.session, QTest.createTouchDevice()
    QTest.touchEvent(view, screen).press(0, view.rect().center()).commit()
    QTest.touchEvent(view, screen).release(0, view.rect().center()).commit()
    assert view.touch_buttons
    at = {button: area.center() for button, area in touch.touch_areas(view.scene_layout()).items()}
    run_frames(session, 121)
    fingers = QTest.touchEvent(view, screen, False)
    fingers.press(0, at[Button.LEFT], view)
    fingers.press(1, at[Button.CW], view)
    fingers.commit()
    run_frames(session, 1)
    fingers.release(0, at[Button.LEFT], view)
    fingers.move(1, at[Button.HARD], view)
    fingers.commit()
    run_frames(session, 1)
    QTest.touchEvent(view, screen).release(1, at[Button.HARD], view).commit()
    click(view, at[Button.HOLD])
    run_frames(session, 2)
    assert list(session.recorder.replay().inputs) == frames(".121 LB H C .")
    click(view, touch.pause_area(view.scene_layout()).center())
    assert session.state == "paused"


def test_a_pad_is_plugged_in_played_and_pulled_out(window):
    session = play(window, "speed-road").session
    sdl = load_sdl()
    index = sdl.SDL_JoystickAttachVirtual(sdl.SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15, 0)
    stick = sdl.SDL_JoystickOpen(index)
    run_frames(session, 1)
    sdl.SDL_JoystickSetVirtualButton(stick, sdl.SDL_CONTROLLER_BUTTON_B, 1)
    run_frames(session, 1)
    sdl.SDL_JoystickSetVirtualAxis(stick, sdl.SDL_CONTROLLER_AXIS_LEFTX, -30_000)
    run_frames(session, 1)
    sdl.SDL_JoystickClose(stick)
    sdl.SDL_JoystickDetachVirtual(index)
    run_frames(session, 3)
    assert list(session.recorder.replay().inputs) == frames(". B LB")
    assert (session.state, session.latch.held) == ("paused", 0)


def sound_output(tmp_path, driver, volume):
    script = (
        "import time; from player.devices.sound import speaker\n"
        f"speaker().play('CLEAR', {volume}); time.sleep(0.4); print(speaker().available)"
    )
    output = tmp_path / f"{volume}.raw"
    environment = child_environment(SDL_AUDIODRIVER=driver, SDL_DISKAUDIOFILE=str(output))
    done = subprocess.run(
        [sys.executable, "-c", script], env=environment, capture_output=True, check=True
    )
    samples = memoryview(output.read_bytes()).cast("h") if output.exists() else []
    return done.stdout.strip(), max(samples, default=0)


def test_sound_reaches_the_device_at_its_volume(tmp_path):
    (_, loud), (_, quiet) = sound_output(tmp_path, "disk", 100), sound_output(tmp_path, "disk", 50)
    assert loud > 5000
    assert quiet == pytest.approx(loud / 4, rel=0.05)


def test_no_sound_device_is_not_an_error(tmp_path):
    assert sound_output(tmp_path, "none-such", 100) == (b"False", 0)
