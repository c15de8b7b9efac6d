"""Saving the inspected replay."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from fd.user.folders import file_stem, unused_path
from fd.user.replay_merging import merge_into_file, replace_in_file
from fd.user.tracked_file import ChangedOnDisk
from player.inspector.inspection import Inspection
from player.ui import file_dialogs
from schemas.files.replay_file import REPLAY_SUFFIX, save_replay
from schemas.problems import file_error
from schemas.replay import Replay


class ReplaySaver:
    """Saves a replay into its own file, unless that would write over an original's inputs.

    An original is any game but a tool-assisted run that has been worked on.
    """

    def __init__(self, parent: QWidget, opened: Replay) -> None:
        self._parent = parent
        self._on_disk = opened
        is_worked_on = opened.rerecords or opened.branches
        self._is_original = opened.origin != "tool-assisted" or not is_worked_on

    def save(self, inspection: Inspection, ask: bool) -> Replay | None:
        """Save the replay, and return what its file now holds; None if the user cancelled.

        That can be more than was inspected: a longer game, or another window's markers.
        Raises FileError.
        """
        path, is_edited = inspection.path, inspection.inputs_edited
        if ask or path is None or (is_edited and self._is_original):
            path = self._ask_path(inspection)
        if path is None:
            return None
        if inspection.path is not None and path.resolve() == inspection.path.resolve():
            saved = self._save_in_place(inspection, path)
        else:
            saved = inspection.replay
            save_replay(saved, path)
            self._is_original = saved.origin != "tool-assisted"
        self._on_disk = saved
        inspection.mark_saved(path)
        return saved

    def _ask_path(self, inspection: Inspection) -> Path | None:
        path = inspection.path
        stem = path.stem if path else file_stem(inspection.course.title)
        if inspection.inputs_edited and self._is_original and self._on_disk.frames:
            stem += "-edited"
        suggestion = unused_path(inspection.folder, stem, REPLAY_SUFFIX)
        return file_dialogs.ask_save_path(self._parent, "Save Replay", suggestion, REPLAY_SUFFIX)

    def _save_in_place(self, inspection: Inspection, path: Path) -> Replay:
        replay, before = inspection.replay, self._on_disk
        if inspection.inputs_edited and self._is_original:
            raise file_error(
                path, "not saved: edited inputs go in a new file, so that the original is kept"
            )
        same_branches = (replay.branch, replay.branches) == (before.branch, before.branches)
        try:
            if same_branches and not inspection.inputs_edited:
                return merge_into_file(path, replay, before.markers)
            replace_in_file(path, replay, before)
        except ChangedOnDisk:
            raise file_error(
                path, "not saved: the file no longer holds this game; use Save As for a new one"
            ) from None
        return replay
