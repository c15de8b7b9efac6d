"""Asking for a hint in Play and in a playtest."""

import threading

import pytest
from PySide6.QtWidgets import QLabel

import fd
from editor.playtest.page import PlaytestPage
from fd.solver.results import Hint
from games import board, course, course_text
from gui import keys, run_frames
from player.play.game_page import GameRequest
from player.play.key_guide import key_guide
from player.play.workspace import PlayWorkspace
from schemas.settings import Keys, Settings

# The O fills the gap under it, and the one after it needs a shift to the right.
TWO_OS = 'goal = { lines = 4 }\nsequence = "OO"\nrepeat = false\nhints = true\n' + board(
    "XXXX..XXXX", "XXXX..XXXX", "XXXXX..XXX", "XXXXX..XXX"
)
FIRST_O = {(4, 2), (5, 2), (4, 3), (5, 3)}


@pytest.fixture
def play(qtbot, preferences):
    preferences.store.update(wait_to_read=False)
    workspace = PlayWorkspace(preferences)
    qtbot.addWidget(workspace)
    workspace.resize(1260, 660)
    workspace.show()
    workspace.activateWindow()
    qtbot.waitUntil(workspace.isActiveWindow)
    yield workspace
    workspace.stop()


def begin(play, *levels, rules="hold = false"):
    play.start(GameRequest(course(*levels, rules=rules), "played", name="mine"))
    run_frames(play.page.session, 2)
    return play.page


def answer(qtbot, page):
    page.session.clock.stop()
    qtbot.waitUntil(lambda: page.hints.answer is not None, timeout=30_000)
    return page.view.scene().hint


def ask(qtbot, page):
    keys("H")
    return answer(qtbot, page)


def tap(page, *names):
    for name in names:
        keys(name)
        run_frames(page.session, 2)


def finish(page):
    tap(page, "Space")
    run_frames(page.session, 20)
    tap(page, "Right", "Space")
    run_frames(page.session, 20)
    assert page.session.recorder.game.status == "cleared"


def menu_words(page):
    return [label.text() for label in page.overlay.findChildren(QLabel) if label.isVisible()]


def best(play):
    return play.book.best("mine", play.page.request.course)


@pytest.fixture
def slow_solver(monkeypatch):
    """A search that goes on until the event is set, and then cannot tell."""
    done = threading.Event()

    def search(game, *, progress):
        while not done.wait(0.001):
            progress(0)
        return Hint("unknown", reason="time ran out")

    monkeypatch.setattr("player.play.hints.hint", search)
    return done


def test_a_hint_is_drawn_holds_the_game_and_stays_until_the_lock(play, qtbot):
    page = begin(play, TWO_OS)
    assert "H hint (no record)" in page.guide.text()
    middle = page.view.scene_layout().cell_rect(4, 2).center()
    assert page.view.grab().toImage().pixelColor(middle).lightness() < 128
    note = ask(qtbot, page)
    assert (note.heading, note.text) == ("Hint · 2 pieces to go", "Put the O on the marked cells.")
    assert page.view.grab().toImage().pixelColor(middle).lightness() > 200
    run_frames(page.session, 50)
    assert page.session.recorder.game.frame == 2
    tap(page, "Return", "Left", "Right")
    assert (page.session.state, set(page.hints.cells)) == ("running", FIRST_O)
    tap(page, "Space")
    assert (page.hints.cells, page.view.scene().hint) == ((), None)


def test_only_the_game_without_a_hint_sets_a_record(play, qtbot):
    page = begin(play, TWO_OS)
    ask(qtbot, page)
    tap(page, "Return")
    finish(page)
    assert "With hints: no record" in menu_words(page)
    assert (best(play), fd.load_replay(page.record().path).hinted) == (None, True)
    tap(page, "R")
    finish(page)
    assert "A new best" in menu_words(page)


def test_the_pause_that_leads_to_a_hint_sets_no_record_either(play, qtbot):
    page = begin(play, TWO_OS)
    tap(page, "Space")
    run_frames(page.session, 20)
    keys("Esc")
    assert "Hint  (H)" in [button.text() for button in page.overlay.buttons]
    keys("Down", "Return")
    assert answer(qtbot, page).heading == "Hint · 1 piece to go"
    keys("Esc", "Q")
    assert best(play) is None


def test_a_game_that_is_left_without_a_hint_sets_its_record(play):
    tap(begin(play, TWO_OS), "Space", "Esc", "Q")
    assert best(play).result.pieces == 1


def test_a_hint_says_to_hold_until_that_is_done(play, qtbot):
    level = TWO_OS.replace('"OO"', '"SOO"')
    page = begin(play, level, rules="")
    assert ask(qtbot, page).text == "Hold first. Then put the O on the marked cells."
    tap(page, "Return", "C")
    assert page.view.scene().hint.text == "Put the O on the marked cells."
    assert ask(qtbot, page).text == "Put the O on the marked cells."


def test_a_hint_says_to_spin(play, qtbot):
    level = 'goal = { t_spins = 1 }\nsequence = "T"\nrepeat = false\nhints = true\n'
    page = begin(play, level + board("...X......", "XXX...XXXX", "XXXX.XXXXX"))
    assert ask(qtbot, page).text == "Spin the T into the marked cells."


def test_a_dead_end_says_how_to_retry_and_that_key_works_at_once(play, qtbot):
    page = begin(play, TWO_OS, rules="hold = false\nlives = 2")
    tap(page, "Left", "Space")
    note = ask(qtbot, page)
    assert (note.heading, "Press R" in note.text) == ("No solution is left", True)
    tap(page, "R")
    recorder = page.session.recorder
    assert (recorder.game.lives, recorder.hinted, page.view.scene().hint) == (1, True, None)


def test_asked_during_a_clear_it_is_for_the_stack_that_is_left(play, qtbot):
    page = begin(play, TWO_OS + "delays.line_clear = 30")
    tap(page, "Space", "H")
    run_frames(page.session, 60)
    answer(qtbot, page)
    assert page.session.recorder.game.phase == "entry"
    assert set(page.hints.cells) == {(5, 0), (6, 0), (5, 1), (6, 1)}


def test_no_key_lets_the_game_run_under_a_search_and_no_answer_costs_nothing(
    play, qtbot, slow_solver
):
    page = begin(play, TWO_OS)
    keys("H")
    run_frames(page.session, 30)
    tap(page, "Return", "Space")
    assert (page.session.state, page.session.recorder.game.frame) == ("waiting", 2)
    slow_solver.set()
    assert answer(qtbot, page).text == "The solver could not tell: time ran out."
    tap(page, "Return")
    finish(page)
    assert best(play) is not None


def test_a_pause_gives_the_search_up(play, slow_solver):
    page = begin(play, TWO_OS)
    tap(page, "H", "Esc", "Esc")
    run_frames(page.session, 100)
    assert (page.session.state, page.hints.is_asked) == ("running", False)


def test_a_level_without_hints_offers_none(play):
    page = begin(play, TWO_OS.replace("hints = true", ""))
    assert "hint" not in page.guide.text()
    tap(page, "H")
    assert page.session.state == "running"
    keys("Esc")
    assert not any("Hint" in button.text() for button in page.overlay.buttons)


def test_a_rebound_key_and_a_pad_ask_too(play, slow_solver):
    play.preferences.store.update(keys=Keys(hint="Tab"))
    page = begin(play, TWO_OS)
    assert "Tab hint" in page.guide.text()
    tap(page, "H")
    assert not page.hints.is_asked
    tap(page, "Tab")
    assert page.hints.is_asked
    page = begin(play, TWO_OS)
    assert not page.hints.is_asked
    play.preferences.gamepads.pressed.emit((0, "back"), "back")
    assert page.hints.is_asked


@pytest.mark.parametrize(
    ("saved", "expected"),
    [
        ({"format": 1}, ("KeyH", "back")),
        ({"format": 1, "keys": {"left": "H"}, "pad": {"hold": "back"}}, ("", "none")),
        ({"format": 2, "keys": {"left": "KeyH"}, "pad": {"pause": "Back"}}, ("", "none")),
        ({"format": 2, "keys": {"left": "KeyH", "hint": "KeyG"}}, ("KeyG", "back")),
    ],
)
def test_the_hints_default_takes_no_binding_of_the_players(saved, expected):
    settings = Settings.model_validate(saved)
    assert (settings.keys.hint, settings.pad.hint) == expected


def test_a_key_with_both_jobs_only_plays(play):
    # As a key that is bound by its name can be, under another layout.
    both = Keys(hard="H", hint="KeyH")
    play.preferences.store.update(keys=both)
    page = begin(play, TWO_OS)
    tap(page, "H")
    game = page.session.recorder.game
    assert (game.pieces, page.hints.is_asked) == (1, False)
    assert "hint" not in key_guide(both, game.conditions.controls, hint="hint")


def test_a_playtest_has_hints_but_none_for_a_position_that_it_has_left(new_window, qtbot, tmp_path):
    path = tmp_path / "a.course.toml"
    path.write_text(course_text(TWO_OS, rules="hold = false"))
    window = new_window(path)
    window.preferences.store.update(wait_to_read=False)
    keys("F5")
    page = window.findChild(PlaytestPage)
    run_frames(page.session, 2)
    assert "H hint  ·" in page.guide.text()
    tap(page, "Space")
    run_frames(page.session, 20)
    assert ask(qtbot, page).heading == "Hint · 1 piece to go"
    keys("F6", "F6")
    assert page.view.scene().hint is None
    assert ask(qtbot, page).heading == "Hint · 2 pieces to go"
    assert set(page.hints.cells) == FIRST_O
