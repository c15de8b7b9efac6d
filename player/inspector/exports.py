"""The frame or the selection as a picture, a video or a fumen."""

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
from player.inspector.video_dialog import VideoDialog
from player.ui import file_dialogs
from player.ui.jobs import JobList
from player.ui.messenger import Messenger
from player.ui.widgets import action

_GIF_FRAMES = 600
_PNG_SIZE, _GIF_SIZE = 960, 480


class Exports(QObject):
    """The commands that save pictures and videos, and copy fumens of the open replay."""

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
            action(panels, "Save as &Video…", self._ask_about_video, "Ctrl+Shift+M"),
            action(panels, "Copy the Frame as a F&umen", self._copy_frame, "Ctrl+F"),
            action(panels, "Copy the Selection as a Fumen", self._copy_pieces, "Ctrl+Shift+F"),
        ]

    def _ends(self, without_selection: range) -> tuple[int, int]:
        frames, last = self.inspection.selection or without_selection, self.inspection.last_frame
        return min(frames[0], last), min(frames[-1], last)

    def _camera(self, size: int) -> Camera:
        see_through, art = self.panels.field.see_through, self.inspection.art
        return Camera(self.inspection.playback, self.appearance.skin, size, see_through, art)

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

    def _ask_about_video(self) -> None:
        self.panels.transport.stop()
        end = self.inspection.last_frame
        dialog = VideoDialog(self.panels, *self._ends(range(end + 1)), end)
        dialog.accepted.connect(partial(self._save_video, dialog))
        dialog.open()

    def _save_video(self, dialog: VideoDialog) -> None:
        camera, options = self._camera(dialog.resolution.currentData()), dialog.options

        def write(path: Path, progress: Progress) -> None:
            from player.export.video import save_video

            save_video(camera, options, path, progress)

        self._save(f"{options.first}-{options.last}", dialog.format.currentData(), write)

    def _save(self, frames: str, suffix: str, write: Callable[[Path, Progress], None]) -> None:
        inspection = self.inspection
        stem = inspection.path.stem if inspection.path else file_stem(inspection.course.title)
        suggestion = inspection.folder / f"{stem}-{frames}{suffix}"
        title = f"Save as {suffix[1:].upper()}"
        if path := file_dialogs.ask_save_path(self.panels, title, suggestion, suffix):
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
