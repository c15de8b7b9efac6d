"""Waiting to read, retrying, and the menus of a course with missions."""

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QHelpEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QToolTip

from games import board, course, course_text, frames
from gui import click, keys, run_frames
from player.devices.sound import Speaker
from player.play.course_card import best_text
from player.play.game_page import GamePage, GameRequest
from schemas.buttons import RETRY
from schemas.records import Best
from schemas.settings import Keys

ONE_PIECE = "goal = { pieces = 1 }\n"
PUZZLE = 'goal = { lines = 1 }\npiece_limit = 1\nsequence = "O"\n' + board("XXXXXXXXX.")


@pytest.fixture
def page(qtbot, preferences):
    page = GamePage(preferences)
    qtbot.addWidget(page)
    page.resize(1260, 660)
    page.show()
    page.activateWindow()
    qtbot.waitUntil(page.isActiveWindow)
    yield page
    page.leave()


def begin(page, *levels, **parts):
    page.start(GameRequest(course(*levels, **parts), "played", name="mine"))
    return page.session


def drop(session):
    run_frames(session, 4)
    keys("Space")
    run_frames(session, 2)


def on_second_level(page, **parts):
    session = begin(page, ONE_PIECE, PUZZLE, **parts)
    drop(session)
    keys("Return")
    run_frames(session, 4)
    return session


def inputs(session):
    return list(session.recorder.replay().inputs)


def choices(page):
    return [button.text() for button in page.overlay.buttons]


def menu_words(page):
    return [label.text() for label in page.overlay.findChildren(QLabel) if label.isVisible()]


def test_a_briefing_waits_unrecorded_and_the_key_that_ends_the_wait_is_not_played(page):
    session = begin(page, 'briefing = "Read me"')
    keys("Space")
    run_frames(session, 100)
    assert (session.state, inputs(session)) == ("waiting", [])
    assert "clock is stopped" in page.guide.text()
    QTest.keyPress(page.view, Qt.Key.Key_Space)
    run_frames(session, 4)
    assert (session.state, inputs(session)) == ("running", frames(".3"))


def test_a_click_on_the_field_ends_the_wait(page):
    session = begin(page, 'briefing = "Read me"')
    click(page.view)
    assert session.state == "running"


@pytest.mark.parametrize(
    ("second", "state", "afterwards"),
    [
        (PUZZLE, "waiting", "running"),
        (PUZZLE + "gravity = 20", "waiting", "countdown"),
        ('briefing = "New"', "waiting", "running"),
        ('briefing = "Faster now"\ngravity = 20', "running", "running"),
        (board("XXXXXXXXX."), "running", "running"),
    ],
)
def test_which_levels_wait(page, second, state, afterwards):
    session = begin(page, ONE_PIECE, second)
    drop(session)
    assert (session.recorder.game.level, session.state) == (2, state)
    keys("Return")
    assert session.state == afterwards


def test_nothing_is_waited_for_twice_nor_with_the_setting_off(page):
    session = begin(page, 'briefing = "Read me"')
    keys("Return", "R")
    assert session.state == "running"
    page.preferences.store.update(wait_to_read=False)
    assert begin(page, 'briefing = "Another"').state == "running"


def test_r_gives_the_try_up_on_one_frame_and_a_second_tap_is_harmless(page):
    page.preferences.store.update(wait_to_read=False)
    session = begin(page, PUZZLE, rules="lives = 2\nready = 10")
    run_frames(session, 12)
    assert page.guide.text().endswith("R retry for a life")
    keys("R")
    run_frames(session, 2)
    keys("R")
    run_frames(session, 2)
    assert inputs(session) == [*frames(".12"), RETRY, *frames(".3")]
    assert session.recorder.game.lives == 1


def test_a_pad_retries_through_the_pause_menu(page):
    session = on_second_level(page, rules="lives = 3")
    for control in ("start", "down"):
        page.preferences.gamepads.pressed.emit(control, control)
    assert choices(page)[1:3] == ["Retry this level  (R)", "Start over  (O)"]
    page.preferences.gamepads.pressed.emit("a", "a")
    run_frames(session, 1)
    game = session.recorder.game
    assert (game.level, game.lives, inputs(session)[-1]) == (2, 2, RETRY)


def test_with_no_life_to_spare_the_level_is_retried_as_a_new_game(page):
    session = on_second_level(page)
    assert page.guide.text().endswith("R retry level (no record)")
    drop(session)
    assert menu_words(page)[:2] == ["Mission failed", "The goal was not met within the piece limit"]
    assert "A new game: sets no record" in menu_words(page)
    keys("R")
    assert (session.state, session.recorder.replay().start_level) == ("running", 2)
    drop(session)
    assert "Begun on level 2: no record" in menu_words(page)
    keys("O")
    assert session.recorder.game.level == 1


@pytest.mark.parametrize("key", ["R", "O"])
def test_r_and_o_both_start_a_course_without_missions_over(page, key):
    session = begin(page, ONE_PIECE, board("XXXXXXXXX."))
    drop(session)
    keys("Esc")
    assert choices(page)[1:3] == ["Start over  (R)", "Retry this level  (L)"]
    keys(key)
    assert session.recorder.game.level == 1


def test_r_plays_if_it_is_bound_to_a_button(page):
    page.preferences.store.update(keys=Keys(hard="R"))
    session = begin(page, "", rules="lives = 3")
    run_frames(session, 1)
    keys("R")
    run_frames(session, 1)
    assert (inputs(session), "retry" in page.guide.text()) == (frames(". H"), False)


def test_a_cut_off_gives_its_reason_and_the_grade(page):
    trigger = 'triggers = [{ do = [{ kind = "cut-off", text = "<b>Slow</b> on {level}" }] }]'
    session = begin(page, trigger, head='grades = [{ name = "S4", when = "pieces" }]')
    drop(session)
    assert menu_words(page)[:4] == ["Cut off", "<b>Slow</b> on 1", "Grade", "S4"]
    replay = session.recorder.replay()
    best = Best.model_construct(result=replay.result)
    assert best_text(best, replay.course) == "S4 · cut off on level 1"


@pytest.mark.parametrize("touch", ["on", "off"])
@pytest.mark.parametrize("width", [640, 900, 1260])
def test_the_menu_stands_clear_of_the_field_and_its_columns(page, width, touch):
    page.preferences.store.update(touch_buttons=touch)
    on_second_level(page)
    keys("Esc")
    page.resize(width, 660)
    QApplication.processEvents()
    menu, layout = page.overlay.geometry(), page.view.scene_layout()
    assert page.view.rect().contains(menu.united(layout.notes))
    assert menu.right() < layout.hold_box.left()


def test_an_outdated_game_is_retried_as_a_new_one(page, monkeypatch):
    session = on_second_level(page, rules="lives = 3")
    monkeypatch.setattr(GamePage, "is_outdated", True)
    keys("R")
    game = session.recorder.game
    assert (game.level, game.frame, game.lives) == (2, 0, 3)


def test_a_playtest_waits_and_gives_up_a_try_from_where_it_is_rewound_to(new_window, tmp_path):
    path = tmp_path / "a.course.toml"
    path.write_text(course_text('briefing = "Read me"', rules="lives = 3"))
    page = new_window(path).edit.playtest
    keys("F5")
    assert page.session.state == "waiting"
    keys("Return")
    drop(page.session)
    drop(page.session)
    keys("F6", "R")
    run_frames(page.session, 1)
    assert inputs(page.session) == [*frames(".4 H .2"), RETRY]
    assert page.session.recorder.game.lives == 2


def test_pointing_at_the_cards_shows_them_whole(page):
    begin(page, f'briefing = "{"Long. " * 150}<b>End"')
    point = page.view.scene_layout().notes.center()
    QApplication.sendEvent(page.view, QHelpEvent(QEvent.Type.ToolTip, point, point))
    assert "&lt;b&gt;End" in QToolTip.text()
    QToolTip.hideText()


def test_a_rise_is_sounded_once_as_it_nears_and_a_lost_life_has_its_sound(page, monkeypatch):
    heard = []
    monkeypatch.setattr(Speaker, "play", lambda _, name, volume: heard.append(name))
    rise = 'gimmicks = [{ kind = "rise", every_pieces = 2 }]'
    session = begin(page, rise, rules="lives = 2")
    drop(session)
    run_frames(session, 20)
    keys("R")
    run_frames(session, 1)
    assert [name for name in heard if name in ("warning", "LIFE_LOST")] == ["warning", "LIFE_LOST"]


@pytest.mark.parametrize(
    "note", ["target_rating = 10", 'pinned = ["all"]', 'solution = "O a1 b1 a2 b2"']
)
def test_an_authors_notes_do_not_make_a_plain_level_wait(page, note):
    session = begin(page, f"{note}\n{board('XXXXXXXXX.')}")
    assert (session.state, session.recorder.course.needed_format) == ("running", 2)
