from editor.app.help import HelpDialog
from editor.forms.palette import Palette
from games import ROOT
from gui import back_to, dialog, keys


def test_every_workspace_fits_a_1080p_screen_at_scale_2(window, qtbot):
    window.edit.load_curves()
    keys("Shift+F4")
    window.edit.bot.jobs.show()
    window.edit.balance.pages.tuning.proposals.jobs.show()
    sizes = [window.minimumSizeHint()]
    keys("Ctrl+U", "F5", "Esc")
    sizes.append(window.minimumSizeHint())
    keys("Q", "Ctrl+2", "Ctrl+3")
    window.open_path(ROOT / "examples/tour.fdreplay")
    window.inspect.panels.review.jobs.show()
    back_to(window)
    sizes.append(window.minimumSizeHint())
    window.resize(960, 520)
    qtbot.wait(1)
    keys("Ctrl+R")
    window.inspect.compare(ROOT / "examples/tour.fdreplay", "other")
    qtbot.wait(1)
    sizes.append(window.minimumSizeHint())
    window.open_path(ROOT / "examples")
    qtbot.waitUntil(window.library.panels.course.isVisible)
    sizes.append(window.minimumSizeHint())
    assert max(size.width() for size in sizes) <= 960
    assert max(size.height() for size in sizes) <= 520


def test_a_first_start_fills_a_small_screen_and_dialogs_stay_within_it(window):
    room = window.screen().availableSize()
    assert room.width() < 860
    window.show_on_screen()
    assert window.isMaximized()
    for open_it, kind in (
        (lambda: window.show_help("keys"), HelpDialog),
        (window.edit.properties.add_gimmick, Palette),
    ):
        open_it()
        assert dialog(window, kind).width() <= room.width()


def test_the_text_takes_the_curves_room_and_gives_it_back(window, qtbot):
    window.edit.load_curves()
    qtbot.wait(20)
    edit = window.edit
    table, curves, lists = edit.views.height(), edit.curves.height(), edit.lists.height()
    keys("Ctrl+U")
    assert edit.views.height() >= table + curves
    keys("Ctrl+U")
    assert abs(edit.curves.height() - curves) <= 6
    assert abs(edit.lists.height() - lists) <= 6
