import json

import pytest

from editor.app.application import welcome_newcomer
from editor.app.help import HelpDialog
from gui import dialog
from player.play.settings_dialog import SettingsDialog
from player.ui.split import Split

RELEASE_1_PANELS = "menu=700,500 edit=400,350,0,500 edit-left=150,150,340 inspect=300,300"


@pytest.fixture
def release_1_layout(home):
    home.mkdir(parents=True, exist_ok=True)
    (home / "settings.json").write_text(json.dumps({"format": 1, "panels": RELEASE_1_PANELS}))


def shares(window, name):
    sizes = window.findChild(Split, name).sizes()
    return [size / sum(sizes) for size in sizes]


def test_release_1_sizes_are_applied_and_survive_being_saved(release_1_layout, new_window):
    window = new_window()
    before = shares(window, "edit-left")
    assert before == pytest.approx([150 / 640, 150 / 640, 340 / 640], abs=0.03)
    window.close()
    assert shares(new_window(), "edit-left") == pytest.approx(before, abs=0.01)


def test_a_splitter_that_was_not_shown_keeps_its_state(release_1_layout, new_window):
    new_window().close()
    assert {"menu=700,500", "inspect=300,300"} < set(
        new_window().preferences.settings.panels.split()
    )


def test_a_reset_reaches_the_splitters_that_were_not_shown(release_1_layout, new_window):
    window = new_window()
    window.reset_layout()
    window.close()
    assert "inspect=" not in new_window().preferences.settings.panels


def test_curves_hidden_at_the_end_come_back_with_room(new_window):
    window = new_window()
    window.edit.switch_view()
    window.close()
    assert shares(new_window(), "edit-left")[1] > 0.2


def test_two_copies_keep_each_others_recent_files(new_window, tmp_path):
    first, second = new_window(), new_window()
    first.preferences.store.remember_course(tmp_path / "a")
    second.preferences.store.remember_course(tmp_path / "b")
    recent = new_window().preferences.settings.recent_files
    assert recent == (str(tmp_path / "b"), str(tmp_path / "a"))


def test_two_copies_keep_each_others_keys_and_no_key_gets_two_jobs(new_window):
    first, second = (
        SettingsDialog(window, window.preferences.store, window.preferences.gamepads)
        for window in (new_window(), new_window())
    )
    first.bind("keys", "left", "KeyJ")
    first.bind("keys", "hold", "KeyL")
    second.bind("keys", "right", "KeyL")
    keys = new_window().preferences.settings.keys
    assert (keys.left, keys.right, keys.hold) == ("KeyJ", "KeyL", "ArrowRight")


def test_the_help_lists_the_same_keys_in_every_workspace(window):
    pages = set()
    for workspace in window.workspaces:
        window.switch_to(workspace)
        window.show_help("keys")
        shown = dialog(window, HelpDialog)
        pages.add(shown.view.toPlainText())
        shown.close()
    (page,) = pages
    assert "Levels or Text" in page


def test_only_the_first_start_says_where_to_begin(new_window):
    first = new_window()
    welcome_newcomer(first)
    assert first.notices.isVisible()
    first.switch_to(first.play)
    assert not first.notices.isVisible()
    first.close()
    second = new_window()
    welcome_newcomer(second)
    assert second.notices.messages == []
