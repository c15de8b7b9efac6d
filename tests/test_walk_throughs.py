"""The manual's walk-throughs, followed to the letter."""

import re

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QListWidget, QTableView

import fd
from balancing import wait_for_ratings, wait_until
from games import ROOT
from gui import click, click_cell, focused, keys, run_frames
from reader import Reader


@pytest.fixture
def follow(window, qtbot, tmp_path, monkeypatch):
    def take_the_suggestion(parent, title, suggestion, suffix):
        return tmp_path / suggestion.name

    monkeypatch.setattr("player.ui.file_dialogs.ask_save_path", take_the_suggestion)
    window.resize(1280, 720)
    return lambda page: Reader(page, window, qtbot)


def test_a_first_course(follow, window, qtbot, tmp_path):
    reader, edit = follow("first-course.md"), window.edit

    reader.next_step("Ten levels")
    reader.choose_command()
    reader.click_tab()
    reader.fill()
    reader.press(times=9)
    document = window.documents.current
    assert (document.course.title, len(document.course.levels)) == ("My First Course", 10)

    reader.next_step("A speed curve")
    reader.press()
    reader.fill(enter=False)
    reader.fill(enter=False)
    reader.click_button()
    assert document.course.levels[9].gravity == 20

    reader.next_step("A board")
    click_cell(edit.table, 2, 0)
    reader.click_tab()
    reader.pick()
    reader.fill()
    reader.fill()
    reader.click_button()
    reader.paint((0, 0), (9, 1))
    assert "full" in document.problems[0].message
    reader.click_button()
    for cell in ((3, 1), (4, 1), (5, 1), (4, 0)):
        reader.paint(cell, button=Qt.MouseButton.RightButton)
    page = (ROOT / "docs/first-course.md").read_text(encoding="utf-8")
    typed = fd.parse_course(re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1])
    assert (document.course.levels[:3], list(document.problems)) == (typed.levels, [])

    reader.next_step("Gimmicks")
    click_cell(edit.table, 5, 0)
    click_cell(edit.table, 7, 0, Qt.KeyboardModifier.ShiftModifier)
    reader.press()
    reader.type()
    reader.press()
    assert [n for n, level in enumerate(document.course.levels, 1) if level.gimmicks] == [6, 7, 8]

    reader.next_step("Save it")
    reader.press()
    (path,) = tmp_path.glob("*.course.toml")

    reader.next_step("Play it")
    click_cell(edit.table, 5, 0)
    reader.press()
    session, drop = edit.playtest.session, reader.words.pop(0)
    while session.recorder.game.pieces < 3:
        run_frames(session, 3)
        keys(drop)
    reader.press()
    reader.fill()
    reader.click_button()
    run_frames(session, 100)
    reader.press()
    reader.press()
    assert edit.table.isVisible()

    reader.next_step("Ask the bot")
    reader.press()
    wait_for_ratings(qtbot, edit.ratings)
    chart = edit.balance.pages.ratings.chart
    click(chart.viewport(), chart.mapFromScene(chart.plot.vb.mapViewToScene(QPointF(10, 90))))
    assert document.selection == (9,)
    reader.click_button()
    wait_until(qtbot, lambda: window.inspect.isVisible() and window.inspect.inspection)

    reader.next_step("Look closely")
    inspection = window.inspect.inspection
    reader.press()
    assert inspection.frame == inspection.last_frame - 1
    reader.press()
    assert inspection.frame == inspection.last_frame
    reader.click_tab()
    reader.pick(next(b for b in reader.shown(QComboBox) if b.accessibleName() == "Events to list"))
    (events,) = [each for each in reader.shown(QTableView) if each.accessibleName() == "Events"]
    click_cell(events, 0, 0)
    reader.click_tab()
    (explanation,) = reader.shown(QListWidget)
    assert " locked " in explanation.item(0).text()

    reader.next_step("Keep it")
    reader.click_tab()
    reader.press()
    assert fd.load_course(path).levels[5].gimmicks[0].every_pieces == 12
    reader.choose_command()
    reader.click_tab()
    assert "My First Course" in [item.text(0) for item in window.play.menu.items.values()]
    reader.finish()


def test_a_first_mission_and_puzzle(follow, window, qtbot, tmp_path):
    reader, edit = follow("first-mission.md"), window.edit

    reader.next_step("A course with lives")
    reader.choose_command()
    for _ in range(2):
        reader.click_tab()
        reader.fill()
    document = window.documents.current

    reader.next_step("A mission")
    reader.click_tab()
    reader.fill()
    reader.click_button()
    reader.pick(focused())
    reader.fill()
    reader.click_button()
    reader.fill()

    reader.next_step("A puzzle")
    reader.press()
    reader.fill()
    reader.fill()
    click(reader.input(QCheckBox))
    reader.pick()
    reader.fill()
    rows = re.search(r"```text\n(.*?)```", reader.text, re.DOTALL)[1].split()
    cells = {(x, y): each for y, row in enumerate(reversed(rows)) for x, each in enumerate(row)}
    for symbol in "X@":
        if symbol == "@":
            reader.click_button()
        for cell in (cell for cell in cells if cells[cell] == symbol):
            reader.paint(cell)
    reader.read()
    reader.press()

    reader.next_step("Break it")
    reader.fill()
    reader.read()
    reader.press()

    reader.next_step("A boss")
    reader.press()
    reader.fill()
    reader.press()
    reader.type()
    reader.press()
    reader.fill()

    reader.next_step("How hard is it?")
    reader.press()
    wait_for_ratings(qtbot, edit.ratings)
    assert [edit.ratings.fresh(n).puzzle is None for n in (1, 2, 3)] == [True, False, True]

    reader.next_step("Publish it")
    reader.press()
    reader.choose_command()
    reader.read()
    reader.click_button()
    wait_until(qtbot, lambda: window.notices.messages)
    reader.press()
    reader.finish()

    (pack,) = tmp_path.glob("*.fdpack")
    course = fd.load_course(pack)
    mission, puzzle, boss = course.levels
    assert (course.title, course.rules.lives, document.modified) == ("Three Trials", 3, False)
    assert (mission.goal.lines, mission.goal.doubles, mission.time_limit) == (4, 1, 90 * 60)
    assert mission.briefing == "Four lines, two of them at once."
    assert (puzzle.solution[:1], str(boss.triggers[0].when)) == ("J", "lines >= 3")
    assert fd.check_course(pack) == []
