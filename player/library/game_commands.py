"""What can be done with the library's selected games: star, export, show and delete."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt

from fd.progress import Progress
from fd.user.folders import unused_path
from player.export.table_files import export_table
from player.library.game_table import GameTable
from player.preferences import Preferences
from player.ui import file_dialogs, messages
from player.ui.jobs import JobList
from player.ui.system_bin import move_to_bin
from player.ui.widgets import action
from schemas import limits
from schemas.files.replay_file import REPLAY_SUFFIX
from schemas.problems import FileError, counted
from schemas.text.files import read_bytes, write_bytes


class GameCommands:
    """The commands of the table of games."""

    def __init__(self, table: GameTable, preferences: Preferences, jobs: JobList) -> None:
        self.table = table
        self.library = preferences.library
        self.messenger = preferences.messenger
        self.jobs = jobs
        self.star = action(table, "Star", self._star, "Ctrl+D", picture="star")
        self.export = action(table, "Export…", self._export, "Ctrl+E", picture="save")
        self.show = action(table, "Show in Folder", self._show_in_folder, picture="folder")
        self.delete = action(
            table, "Move to the Bin…", self._delete, "Delete", picture="delete", local=True
        )
        self.export_list = action(table, "Export the List as CSV…", self._export_list)
        self.for_selection = [self.star, self.export, self.show, self.delete]
        table.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        table.star_clicked.connect(lambda entry: self._toggle_stars([entry.path]))

    @property
    def _paths(self) -> list[str]:
        return [entry.path for entry in self.table.selected_entries]

    def _star(self) -> None:
        self._toggle_stars(self._paths)

    def _toggle_stars(self, paths: Sequence[str]) -> None:
        self.library.set_starred(paths, not set(paths) <= set(self.library.chosen.stars))

    def _export(self) -> None:
        sources = list(map(Path, self._paths))
        if len(sources) == 1:
            suggestion = unused_path(sources[0].parent, sources[0].stem, REPLAY_SUFFIX)
            target = file_dialogs.ask_save_path(self.table, "Export", suggestion, REPLAY_SUFFIX)
        else:
            target = file_dialogs.ask_folder(self.table, "Export to a Folder", sources[0].parent)
        if target is not None:
            work = partial(_copy, sources, target)
            self.jobs.start("Exporting", work, partial(self._report_export, len(sources), target))

    def _report_export(self, count: int, target: Path, errors: list[str]) -> None:
        if errors:
            title = f"{len(errors):,} of {counted(count, 'replay')} could not be exported"
            messages.show_error(self.table.window(), title, "\n".join(errors))
        else:
            self.messenger.toast.emit(f"Exported {counted(count, 'replay')} to {target}.")

    def _export_list(self) -> None:
        suggestion = Path(self.table.entries[0].path).with_name("games.csv")
        export_table(self.table, "Export the List", suggestion, self.table.rows_to_export)

    def _show_in_folder(self) -> None:
        file_dialogs.show_in_folder(Path(self._paths[0]))

    def _delete(self) -> None:
        paths = self._paths
        what = Path(paths[0]).name if len(paths) == 1 else counted(len(paths), "replay")
        starred = len(set(paths) & set(self.library.chosen.stars))
        question = f"Move {what} to the system's bin?" + (
            f" Starred: {starred:,}." if starred else ""
        )
        if not messages.confirm(self.table, "Move to the Bin", question, "Move to the Bin"):
            return
        faults = {path: move_to_bin(path) for path in paths}
        self.library.note_deleted([path for path in paths if not faults[path]])
        if kept := [f"{path}: {fault}" for path, fault in faults.items() if fault]:
            title = "The bin did not take these, so they stay where they are"
            messages.show_error(self.table.window(), title, "\n".join(kept))


def _copy(sources: Sequence[Path], target: Path, progress: Progress) -> list[str]:
    """Copy one file to a path, or several into a folder, and return the errors."""
    errors = []
    for done, source in enumerate(sources):
        progress(done / len(sources))
        path = unused_path(target, source.stem, source.suffix) if len(sources) > 1 else target
        try:
            data = read_bytes(source, "replay", limits.REPLAY_BYTES)
            write_bytes(path, data, "replay", limits.REPLAY_BYTES)
        except FileError as error:
            errors.append(str(error))
    return errors
