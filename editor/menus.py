"""The menu bar."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from editor.help import PAGES as HELP_PAGES
from fd.courses.library import built_in_courses, templates
from player.widgets import action, without_mnemonic

if TYPE_CHECKING:
    from editor.window import StudioWindow

_Keys = QKeySequence.StandardKey


def _add(menu: QMenu, *groups: list[QAction]) -> QMenu:
    for group in groups:
        menu.addSeparator()
        menu.addActions(group)
    return menu


def fill_menus(window: "StudioWindow") -> None:
    _file_menu(window)
    edit, menus = window.edit, window.menus
    _add(
        menus.addMenu("&Edit"),
        [window.undo, window.redo],
        edit.levels.cell_actions,
        [action(window, "&Settings…", window.show_settings, "Ctrl+,")],
    ).aboutToShow.connect(window.name_undo_steps)
    gimmicks = action(edit, "Add &Gimmick…", edit.properties.add_gimmick, "Ctrl+G")
    level = _add(
        menus.addMenu("&Level"), edit.levels.level_actions, [gimmicks, edit.levels.from_fumen]
    )
    _add(
        menus.addMenu("&Playtest"),
        [
            action(window, "From the Selected &Level", window.playtest, "F5"),
            action(window, "From the &Start", partial(window.playtest, 1), "Shift+F5"),
        ],
        [edit.playtest.fixed_seed, edit.playtest.loop],
        edit.playtest.time_actions,
        [
            action(edit, "Run the &Bot", edit.run_bot, "Ctrl+B"),
            action(edit, "&Retest the Playtests", edit.retest, "Ctrl+Shift+B"),
        ],
    )
    replay = window.inspect.menu
    menus.addMenu(replay)

    def show_menus_of_workspace() -> None:
        # A hidden menu's shortcuts are off too, so each workspace can use the same keys.
        level.menuAction().setVisible(window.workspaces.currentWidget() is edit)
        for each in (*edit.actions(), *edit.playtest.time_actions):
            each.setEnabled(window.workspaces.currentWidget() is edit)
        replay.menuAction().setVisible(window.workspaces.currentWidget() is window.inspect)

    window.workspaces.currentChanged.connect(show_menus_of_workspace)
    show_menus_of_workspace()
    _add(
        menus.addMenu("&View"),
        [
            action(window, f"&{name}", partial(window.switch_to, workspace), f"Ctrl+{number}")
            for number, (name, workspace) in enumerate(window.spaces.items(), 1)
        ],
        [
            action(edit, "Levels or Te&xt", edit.switch_view, "Ctrl+U"),
            action(edit, "&Next Panel", edit.focus_next_panel, "F9"),
            action(edit, "Next &Course", partial(edit.next_course, 1), "Ctrl+Tab", "Ctrl+PgDown"),
            action(
                edit,
                "Previous Course",
                partial(edit.next_course, -1),
                "Ctrl+Shift+Tab",
                "Ctrl+PgUp",
            ),
        ],
        [
            action(window, "Switch &Theme", window.switch_theme),
            action(window, "&Reset Layout", window.reset_layout),
        ],
    )
    menus.addMenu("&Help").addActions(
        [
            action(window, page, partial(window.show_help, page), *["F1"] * (page == "Keys"))
            for page in HELP_PAGES
        ]
    )


def _file_menu(window: "StudioWindow") -> None:
    files, desk = window.files, window.desk
    menu = window.menus.addMenu("&File")
    menu.addAction(action(window, "&New", window.new_course, _Keys.New))
    models = menu.addMenu("New &From")
    models.aboutToShow.connect(partial(_list_models, window, models))
    menu.addAction(action(window, "&Open…", window.choose_file, _Keys.Open))
    window.recent = menu.addMenu("Open &Recent")
    window.recent.aboutToShow.connect(partial(_list_recent, window))
    show = action(window, "Show in Fo&lder", files.show_in_folder)
    menu.aboutToShow.connect(lambda: show.setEnabled(desk.document.path is not None))
    _add(
        menu,
        [
            action(window, "&Save", window.save, _Keys.Save),
            action(window, "Save &As…", window.save_as, "Ctrl+Shift+S"),
            action(window, "Add to Other &Course", files.add_to_other_course),
            show,
        ],
        [
            action(window.edit, "Clos&e", lambda: files.close(desk.document), "Ctrl+W"),
            action(window, "&Quit", window.close, "Ctrl+Q"),
        ],
    )


def _list_models(window: "StudioWindow", menu: QMenu) -> None:
    if menu.isEmpty():
        for group in (templates(), built_in_courses()):
            menu.addSeparator()
            for listing in group:
                title = "Blank" if listing.name == "blank" else listing.load().title
                menu.addAction(title, partial(window.new_course, listing.name))


def _list_recent(window: "StudioWindow") -> None:
    window.recent.clear()
    for path in map(Path, window.preferences.settings.recent_files):
        window.recent.addAction(without_mnemonic(str(path)), partial(window.open_path, path))
    if window.recent.isEmpty():
        window.recent.addAction("Nothing yet").setEnabled(False)
