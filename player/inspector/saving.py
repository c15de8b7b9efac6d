"""Saving the inspected replay."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from fd.user.folders import file_stem, make_folder, unused_path
from fd.user.replay_merging import merge_into_file
from fd.user.tracked_file import ChangedOnDisk
from player.inspector.inspection import Inspection
from player.ui import file_dialogs
from schemas.files.replay_file import REPLAY_SUFFIX, save_replay
from schemas.problems import file_error
from schemas.replay import Replay


class ReplaySaver:
    """Saves markers into a replay's own file, and edited inputs into a new one."""

    def __init__(self, parent: QWidget, folder: Path, opened: Replay) -> None:
        self._parent = parent
        self._folder = folder
        self._saved_markers = opened.markers

    def save(self, inspection: Inspection, ask: bool) -> Replay | None:
        """Save the replay, and return what its file now holds; None if the user cancelled.

        That can be more than was inspected: a longer game, or another window's markers.
        Raises FileError.
        """
        path = inspection.path
        if ask or path is None or inspection.inputs_edited:
            path = self._ask_path(inspection)
        if path is None:
            return None
        if inspection.path is not None and path.resolve() == inspection.path.resolve():
            saved = self._save_in_place(inspection, path)
        else:
            saved = inspection.replay
            save_replay(saved, path)
        self._saved_markers = saved.markers
        inspection.mark_saved(path)
        return saved

    def _ask_path(self, inspection: Inspection) -> Path | None:
        path = inspection.path
        folder = path.parent if path else make_folder(self._folder)
        stem = path.stem if path else file_stem(inspection.course.title)
        if inspection.inputs_edited:
            stem += "-edited"
        suggestion = unused_path(folder, stem, REPLAY_SUFFIX)
        return file_dialogs.ask_save_path(self._parent, "Save Replay", suggestion, REPLAY_SUFFIX)

    def _save_in_place(self, inspection: Inspection, path: Path) -> Replay:
        if inspection.inputs_edited:
            raise file_error(
                path, "not saved: edited inputs go in a new file, so that the original is kept"
            )
        try:
            return merge_into_file(path, inspection.replay, self._saved_markers)
        except ChangedOnDisk:
            raise file_error(
                path, "not saved: the file no longer holds this game; use Save As for a new one"
            ) from None
