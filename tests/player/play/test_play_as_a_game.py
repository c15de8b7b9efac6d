"""Splits, results, practice, the level grid, full screen, and menus from a pad."""

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication, QLabel

import fd
from artwork import course_file
from fd.user.folders import Folders
from fd.user.records import RecordBook
from games import board, frames
from gui import back_to, click, dialog, focused, keys, run_frames
from packing import PUZZLE
from player.devices.music import samples_of
from player.devices.sound import speaker
from player.play.game_page import GameRequest
from player.play.settings_dialog import SettingsDialog

# An O clears two rows, and so the level.
STEP = f"goal = {{ lines = 2 }}\ntime_limit = 300\n{board(*['XXXX..XXXX'] * 2)}"


@pytest.fixture
def menu_of(window, home):
    def list_course(*levels, **parts):
        course_file(home / "courses", *levels, pieces="O", **parts)
        window.preferences.store.update(wait_to_read=False)
        keys("Ctrl+2")
        window.play.menu.choose("a.course.toml")
        return window.play.menu

    return list_course


def drop(page, after):
    """Wait some frames and drop the piece. Its level is cleared three frames later."""
    run_frames(page.session, after)
    keys("Space")
    run_frames(page.session, 4)


def lose(page):
    run_frames(page.session, 320)


def texts(page):
    return [each.text() for each in page.overlay.findChildren(QLabel) if each.isVisible()]


def choices(page):
    return [each.text() for each in page.overlay.buttons]


def figures(page):
    return {label: value for label, value, _ in page.view.scene().figures}


def states(window):
    return [tile.state for tile in window.play.levels.tiles]


def push(window, *controls):
    for control in controls:
        window.preferences.gamepads.pressed.emit((0, control), control)
        window.preferences.gamepads.released.emit((0, control))
        QApplication.processEvents()


def test_splits_run_against_the_best_and_stand_in_the_results(window, menu_of):
    click(menu_of(STEP, STEP, STEP).play)
    page = window.play.page
    assert figures(page) == {}
    for wait in (56, 56, 56):
        drop(page, wait)
    assert "A new best" in texts(page)
    keys("R")
    assert figures(page) == {"BEST": "0:01.00", "GAP": "–"}
    drop(page, 26)
    assert figures(page) == {"BEST": "0:02.00", "GAP": "−0.50"}
    run_frames(page.session, 75)
    assert figures(page)["GAP"] == "−0.25"
    drop(page, 41)
    drop(page, 56)
    rows = [page.sheet.splits.topLevelItem(n) for n in range(3)]
    assert [[row.text(n) for n in range(3)] for row in rows] == [
        ["1", "0:00.50", "−0.50"],
        ["2", "0:02.50", "+0.50"],
        ["3", "0:03.50", "+0.50"],
    ]
    QApplication.processEvents()
    assert page.sheet.splits.header().length() <= page.sheet.splits.viewport().width()
    shown = texts(page)
    assert {"0:00.50 behind your best", "0.86 pieces/s"} <= set(shown)
    assert shown[shown.index("Doubles") + 1] == "3"
    assert page.overlay.geometry().right() < page.view.scene_layout().hold_box.left()
    keys("R")
    for wait in (26, 56, 56):
        drop(page, wait)
    assert "A new best, by 0:00.50" in texts(page)
    keys("R")
    drop(page, 26)
    lose(page)
    assert "2 levels short of your best" in texts(page)


def test_a_game_of_no_lines_is_no_best(window, menu_of):
    click((menu := menu_of("goal = { pieces = 1 }", STEP)).play)
    drop(window.play.page, 5)
    lose(window.play.page)
    assert not any("best" in text for text in texts(window.play.page))
    keys("Esc")
    assert menu.card.standing.text() == "No best yet"


def test_a_best_of_release_1_takes_its_splits_from_its_recording(window, menu_of, home):
    menu = menu_of(STEP, STEP)
    replay = fd.run(menu.chosen.load(), frames(".56 H .59 H .9")).updated(origin="played")
    (home / "replays").mkdir(exist_ok=True)
    fd.save_replay(replay, home / "replays/a.fdreplay")
    RecordBook(Folders(home).records, pytest.fail).submit("a.course.toml", replay)
    records = home / "records.json"
    records.write_text(records.read_text().replace("60,", "").replace("    120\n", ""))
    menu.refill()
    assert menu.book.best("a.course.toml", replay.course).splits == ()
    click(menu.play)
    assert figures(window.play.page)["BEST"] == "0:01.00"


def test_practice_begins_on_a_level_reached_and_sets_no_record(window, menu_of, home):
    click((menu := menu_of(STEP, STEP, STEP)).play)
    page = window.play.page
    drop(page, 56)
    lose(page)
    keys("Esc")
    best = menu.card.standing.text()
    click(menu.practise)
    assert states(window) == ["cleared", "open", "locked"]
    keys("Right", "Return")
    assert page.session.state == "idle"
    keys("Left", "Left", "Return")
    for wait in (6, 6, 6):
        drop(page, wait)
    assert "Practice: no record" in texts(page)
    keys("Esc")
    assert (window.play.levels.isVisible(), states(window)) == (
        True,
        ["cleared", "cleared", "open"],
    )
    keys("Esc")
    assert (menu.isVisible(), menu.card.standing.text()) == (True, best)


def test_a_lost_game_offers_practice_where_it_ended(window, menu_of):
    click(menu_of(STEP, "goal = { lines = 9 }\ntime_limit = 99").play)
    page = window.play.page
    drop(page, 6)
    lose(page)
    assert "Practise level 2  (P)" in choices(page)
    keys("P")
    assert (page.view.game.level, page.request.is_practice) == (2, True)


def test_a_loop_begins_its_level_again_until_nobody_plays(window, menu_of):
    click(menu_of(STEP, STEP).practise)
    keys("L")
    page = window.play.page
    for wait in (56, 26):
        drop(page, wait)
        assert (page.view.game.level, page.view.game.pieces) == (1, 0)
    assert figures(page) == {"CLEARED": "2 / 2", "FASTEST": "0:00.50"}
    lose(page)
    assert (page.session.state, figures(page)["CLEARED"]) == ("over", "2 / 3")


def test_the_grid_remembers_solved_puzzles_wherever_they_move(window, menu_of, new_window, qtbot):
    taller = PUZZLE.replace('"""\n', '"""\nXXX....XXX\n', 1)
    hinting = "hints = true\n" + PUZZLE.replace('"""\n', '"""\nXX......XX\n', 1)
    menu, page = menu_of(PUZZLE, taller, hinting), window.play.page
    click(menu.practise)
    assert (menu.practise.text(), states(window)) == ("Puzzles…", ["open"] * 3)
    keys("Right", "Return")
    drop(page, 2)
    run_frames(page.session, 9)
    keys("H")
    qtbot.waitUntil(lambda: page.session.recorder.hinted and not page.session.busy)
    keys("Return")
    drop(page, 1)
    keys("Q")
    assert states(window) == ["open", "solved", "solved with hints"]
    assert window.play.levels.tally.text() == "2 of 3 puzzles solved"
    keys("Esc")
    click(menu_of(taller, PUZZLE).practise)
    assert states(window) == ["solved", "open"]


def test_a_passed_grade_offers_the_next(window):
    keys("Ctrl+2")
    window.play.menu.choose("grade-5-kyu")
    click(window.play.menu.play)
    page, recorder = window.play.page, window.play.page.session.recorder
    game = fd.bot_game(recorder.course, profile="master", seed=recorder.game.seed)
    recorder.play(game.inputs[:-1])
    page.session.latch.press("bot", game.inputs[-1])
    run_frames(page.session, 1)
    assert choices(page)[0] == "On to 4-kyu  (N)"
    keys("Return")
    assert (window.play.subject, page.session.state) == ("Grade Test 4-kyu", "waiting")


@pytest.mark.parametrize("place", ["play", "playtest"])
def test_esc_goes_back_a_step_and_q_leaves(window, place):
    keys(*(["Ctrl+2", "Return"] if place == "play" else ["F5"]))
    page, home = (window.play.page if place == "play" else window.edit.playtest), window.front
    run_frames(page.session, 99)
    keys("Esc", "I")
    assert window.front is window.inspect
    keys("Esc")
    assert (window.front, page.session.state) == (home, "paused")
    keys("Esc")
    assert page.session.state == "countdown"
    keys("Esc", "Q")
    assert page.session.state == "idle"


def test_full_screen_leaves_only_the_game(window):
    keys("Ctrl+2", "F11")
    assert (window.isFullScreen(), window.header.isVisible()) == (True, False)
    back_to(window)
    keys("Ctrl+1")
    assert window.header.isVisible()
    keys("Ctrl+2", "Esc")
    assert (window.isFullScreen(), window.header.isVisible()) == (False, True)


def test_a_start_returns_to_the_last_workspace_unless_it_has_a_file(new_window, tmp_path):
    first = new_window()
    keys("Ctrl+2")
    first.close()
    assert [each.front.name for each in (new_window(), new_window(course_file(tmp_path, "")))] == [
        "Play",
        "Edit",
    ]


def test_every_menu_works_from_a_pad(window, menu_of, qtbot):
    menu, page = menu_of(STEP, STEP), window.play.page
    push(window, "down", "up", "right")
    assert (menu.chosen.name, focused()) == ("a.course.toml", menu.play)
    push(window, "right", "a")
    assert window.play.levels.isVisible()
    push(window, "down", "right", "a")
    assert (page.request.loops, page.session.state) == (True, "running")
    push(window, "start", "b")
    assert page.session.state == "countdown"
    push(window, "start", "up", "a", "b", "a")
    assert (page.request.is_practice, page.session.state) == (False, "running")
    lose(page)
    push(window, "a", "b")
    assert page.session.state == "over"
    qtbot.wait(600)
    push(window, "down", "a")
    assert window.front is window.inspect
    push(window, "b", "b")
    assert menu.isVisible()

    menu.others[0].setFocus()
    push(window, "right", "right", "a")
    settings = dialog(window, SettingsDialog)
    settings.activateWindow()
    qtbot.waitUntil(settings.isActiveWindow)
    settings.keys["left"].setFocus()
    push(window, "right", "a", "b")
    assert window.preferences.settings.pad.left == "b"
    settings.choices["theme"].setFocus()
    push(window, "a", "down", "a", "down", "down", "a")
    assert (window.preferences.settings.theme, window.preferences.settings.world_block) == (
        "light",
        True,
    )
    settings.volume.setFocus()
    push(window, "down", "left", "b")
    assert (window.preferences.settings.music_volume, settings.isVisible()) == (45, False)


def test_music_follows_the_level_and_the_pause_at_its_own_volume(window, menu_of, qtbot):
    click(menu_of(f'music = "boss"\n{STEP}', f'music = "chase"\n{STEP}').play)
    page, mixer = window.play.page, speaker()._mixer
    page.session.clock.stop()
    qtbot.waitUntil(lambda: np.array_equal(speaker().music, samples_of("boss")))
    drop(page, 30)
    qtbot.waitUntil(lambda: np.array_equal(speaker().music, samples_of("chase")))
    keys("Esc")
    assert mixer.Mix_Paused(speaker()._music_channel)
    window.preferences.store.update(volume=0)
    keys("Esc")
    assert not mixer.Mix_Paused(speaker()._music_channel)
    window.preferences.store.update(volume=70, music_volume=0)
    run_frames(page.session, 1)
    assert speaker().music is None


@pytest.mark.parametrize("name", ["boss-rush", "chaos-road"])
def test_a_frame_that_is_repainted_in_part_looks_as_one_painted_whole(window, name):
    played = fd.load_course(name)
    level = 5 if name == "boss-rush" else 30
    inputs = fd.bot_game(played, profile="master", level=level, alone=True).inputs
    keys("Ctrl+2")
    window.play.start(GameRequest(played, "playtest", level, 0))
    page = window.play.page
    page.session.go_on()
    for frame, held in enumerate(inputs[:700]):
        page.session.latch.release_all()
        page.session.latch.press("bot", held)
        run_frames(page.session, 1)
        QApplication.processEvents()
        if frame % 23 == 22:
            on_screen = window.screen().grabWindow(window.winId()).toImage()
            window.repaint()
            assert on_screen == window.screen().grabWindow(window.winId()).toImage(), frame
    assert page.view.game.pieces > 5
