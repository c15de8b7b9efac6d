"""The frame or the selection as a picture or a fumen."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject

from fd.fumen.converting import export_frame, export_game
from fd.progress import Progress
from fd.user.folders import file_stem
from player.appearance import Appearance
from player.export.fumen_clipboard import copy_fumen
from player.export.pictures import Camera, save_gif, save_png
from player.inspector.panels import Panels
from player.ui import file_dialogs
from player.ui.jobs import JobList
from player.ui.messenger import Messenger
from player.ui.widgets import action

_GIF_FRAMES = 600
_PNG_SIZE, _GIF_SIZE = 960, 480


class Exports(QObject):
    """The commands that save pictures and copy fumens of the open replay."""

    def __init__(
        self, panels: Panels, appearance: Appearance, messenger: Messenger, jobs: JobList
    ) -> None:
        super().__init__(panels)
        self.panels = panels
        self.inspection = panels.inspection
        self.appearance = appearance
        self.messenger = messenger
        self.jobs = jobs
        self.actions = [
            action(panels, "Save the Frame as &PNG…", self._save_png, "Ctrl+P"),
            action(panels, "Save the Selection as GI&F…", self._save_gif, "Ctrl+Shift+P"),
            action(panels, "Copy the Frame as a F&umen", self._copy_frame, "Ctrl+F"),
            action(panels, "Copy the Selection as a Fumen", self._copy_pieces, "Ctrl+Shift+F"),
        ]

    def _ends(self, without_selection: range) -> tuple[int, int]:
        frames, last = self.inspection.selection or without_selection, self.inspection.last_frame
        return min(frames[0], last), min(frames[-1], last)

    def _camera(self, size: int) -> Camera:
        see_through = self.panels.field.see_through
        return Camera(self.inspection.playback, self.appearance.skin, size, see_through)

    def _save_png(self) -> None:
        camera, frame = self._camera(_PNG_SIZE), self.inspection.frame
        self._save(f"{frame}", ".png", lambda path, _: save_png(camera, frame, path))

    def _save_gif(self) -> None:
        camera, frame = self._camera(_GIF_SIZE), self.inspection.frame
        first, last = self._ends(range(frame, frame + _GIF_FRAMES + 1))
        self._save(
            f"{first}-{last}",
            ".gif",
            lambda path, progress: save_gif(camera, first, last, path, progress=progress),
        )

    def _save(self, frames: str, suffix: str, write: Callable[[Path, Progress], None]) -> None:
        suggestion = Path.home() / f"{file_stem(self.inspection.course.title)}-{frames}{suffix}"
        if path := file_dialogs.ask_save_path(self.panels, "Save Picture", suggestion, suffix):
            self.jobs.start(
                f"Saving {path.name}",
                partial(write, path),
                lambda _: self.messenger.toast.emit(f"Saved {path}."),
            )

    def _copy_frame(self) -> None:
        copy_fumen(self.panels, self.messenger, export_frame(self.inspection.game))

    def _copy_pieces(self) -> None:
        first, last = self._ends(range(self.inspection.last_frame + 1))
        copy_fumen(self.panels, self.messenger, export_game(self.inspection.playback, first, last))
