"""A command acts only on what is in front."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import fd
from games import course, course_text, frames
from gui import click, click_cell, field, keys, run_frames, type_into


def offered(window):
    """Each entry of the menus that are shown, by menu and name."""
    found = {}
    for heading in window.menus.actions():
        if heading.isVisible():
            heading.menu().aboutToShow.emit()
            for entry in heading.menu().actions():
                if entry.isEnabled() and entry.text() and not entry.menu():
                    found[heading.iconText(), entry.text().replace("&", "").strip()] = entry
    return found


@pytest.mark.parametrize("workspace", ["Ctrl+2", "Ctrl+3"])
def test_no_command_of_another_workspace_touches_the_hidden_course(editing, workspace):
    window = editing("", "")
    document, path = window.documents.current, window.documents.current.path
    window.inspect.open(fd.run(course(), frames(".9")), None)
    keys("Ctrl+L")
    before = document.source.text, path.read_bytes()
    keys(workspace)
    entries = offered(window)
    assert not {"Level", "Playtest"} & {menu for menu, _ in entries}
    assert not {("File", "Add to Other Course"), ("File", "Close"), ("Edit", "Clear")} & {*entries}
    for (menu, name), entry in entries.items():
        if menu == "Edit" and name != "Settings…":
            entry.trigger()
    keys("Ctrl+Delete", "Ctrl+D", "F5", "Ctrl+W", *(["Ctrl+S"] if workspace == "Ctrl+2" else []))
    assert (document.source.text, path.read_bytes()) == before
    assert (window.documents.all, window.edit.isVisible()) == ([document], False)


@pytest.mark.parametrize("away", ["F5", "Ctrl+U"])
def test_the_edit_menu_leaves_a_hidden_table_alone(editing, away):
    window = editing("", "")
    assert ("Edit", "Clear") in offered(window)
    keys(away)
    assert ("Edit", "Clear") not in offered(window)


def test_levels_cannot_be_deleted_behind_a_playtest(editing):
    window = editing("", "")
    keys("F5", "Esc", "Ctrl+Delete")
    assert len(window.documents.current.course.levels) == 2
    keys("Q", "Ctrl+Delete")
    assert len(window.documents.current.course.levels) == 1


def test_the_edit_menu_follows_the_focus(editing):
    window = editing('name = "Here"\nboard = "X........."', "")
    type_into(field(window, "name"), "Typed", enter=False)
    offered(window)["Edit", "Select All"].trigger()
    offered(window)["Edit", "Copy"].trigger()
    assert QApplication.clipboard().text() == "Typed"
    window.edit.painter.setFocus()
    offered(window)["Edit", "Clear"].trigger()
    assert [level.board for level in window.documents.current.course.levels] == ["", None]


def test_the_title_and_the_bright_button_belong_to_the_workspace(editing):
    window = editing("", "")
    click_cell(window.edit.table, 1, 0)
    assert window.main_button.text() == "Playtest level 2  (F5)"
    keys("Ctrl+2")
    assert window.windowTitle() == "Play - Falling Down Studio"
    assert not window.main_button.isVisible()
    keys("Return")
    assert window.windowTitle().startswith("Speed Road - Play")
    run_frames(window.play.page.session, 5)
    keys("Esc", "I")
    click(window.main_button)
    assert window.play.page.request.origin == "tool-assisted"


def test_a_gimmick_is_not_offered_for_a_text_that_has_just_been_broken(editing):
    window = editing("")
    keys("Ctrl+U")
    QTest.keyClicks(window.edit.text, "oops")
    keys("Ctrl+G", "Return")
    assert QApplication.activeModalWidget() is None
    assert "errors are mended" in window.notices.messages[0]


def test_a_file_is_not_reloaded_under_a_dialog(editing):
    window = editing("", "", "")
    keys("Ctrl+R")
    window.documents.current.path.write_text(course_text(""))
    window.files.check_disk()
    assert len(window.documents.current.course.levels) == 3
    QApplication.activeModalWidget().reject()
    window.files.check_disk()
    assert len(window.documents.current.course.levels) == 1


def test_typing_is_taken_before_a_click_on_the_curves_selects_another_level(editing):
    window = editing("", "")
    window.edit.load_curves()
    type_into(field(window, "name"), "Typed", enter=False)
    window.documents.current.select([1])
    assert [level.name for level in window.documents.current.course.levels] == ["Typed", ""]


def test_a_value_that_is_not_valid_holds_back_a_command_but_not_its_reset(editing):
    window = editing("gravity = 1")
    type_into(field(window, "gravity"), "fast", enter=False)
    keys("Ctrl+L", "Ctrl+N")
    assert [len(document.course.levels) for document in window.documents.all] == [1]
    click(field(window, "gravity").reset)
    assert window.documents.current.course.levels[0].gravity == 0


def test_a_replay_says_that_its_course_has_changed_since(editing, new_window, home):
    window = editing("", "")
    keys("F5")
    run_frames(window.edit.playtest.session, 5)
    keys("Esc", "I")
    note = window.inspect.course_note
    assert note.text() == ""
    window.documents.current.set_values("Set", {("levels", 1, "name"): "Only a name"})
    keys("Ctrl+1", "Ctrl+3")
    assert note.text() == ""
    window.documents.current.set_values(
        "Set", {("levels", 1, "gravity"): 1, ("rules", "hold"): False}
    )
    keys("Ctrl+1", "Ctrl+S", "Ctrl+3")
    assert (note.isVisible(), note.text()) == (True, "The course has changed since")
    assert "the rules; level 2" in note.toolTip()
    window.close()
    (recording,) = (home / "replays").iterdir()
    later = new_window(fd.courses.library.course_path("retro"), recording)
    assert "level 2" in later.inspect.course_note.toolTip()


def test_a_notice_about_a_workspace_shows_only_there(window):
    notices = window.notices
    notices.add("Refused.", window.edit)
    assert notices.isVisible()
    window.switch_to(window.library)
    assert not notices.isVisible()
    notices.add("For everywhere.")
    assert notices.isVisible()
    notices.dismiss()
    window.switch_to(window.edit)
    assert (notices.isVisible(), notices.messages) == (True, ["Refused."])


def test_a_refused_edit_is_told_of_where_it_was_asked_for(window):
    window.documents.current.refused.emit("Not in the table")
    window.switch_to(window.inspect)
    assert not window.notices.isVisible()
    window.documents.current.refused.emit("No level was added")
    assert window.notices.isVisible()
