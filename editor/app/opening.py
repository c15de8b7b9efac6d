"""Taking each file that is opened or dropped to the workspace that it is for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from editor.painter.dropping import is_art
from editor.workspace import EditWorkspace
from fd.library.bundles import is_bundle
from player.inspector.workspace import InspectWorkspace
from player.library.workspace import LibraryWorkspace
from player.play.workspace import PlayWorkspace
from player.workspace import Workspace
from schemas.files.pack_file import is_pack
from schemas.files.replay_file import REPLAY_SUFFIX
from schemas.problems import printable


def _is_replay(path: Path) -> bool:
    return path.suffix.lower() == REPLAY_SUFFIX


@dataclass(frozen=True)
class Opener:
    """The workspaces, and the way to bring one to the front."""

    edit: EditWorkspace
    play: PlayWorkspace
    inspect: InspectWorkspace
    library: LibraryWorkspace
    switch_to: Callable[[Workspace], object]

    def open(self, path: Path) -> None:
        """Open a pack in Play, a replay in Inspect, many in the Library, and a course in Edit."""
        if path.is_dir() or is_bundle(path):
            self._add_to_library([path])
        elif is_pack(path):
            self.switch_to(self.play)
            self.play.add_pack(path)
        elif _is_replay(path):
            self.switch_to(self.inspect)
            self.inspect.open(path, path)
        elif is_art(path):
            self._use_art(path)
        elif self.edit.files.open(path):
            self.switch_to(self.edit)

    def open_several(self, paths: Sequence[Path]) -> None:
        """Open several files. The inspector holds only one replay, so more go to the Library."""
        replays = list(filter(_is_replay, paths))
        for_library = replays if len(replays) > 1 or self.library.isVisible() else []
        for path in paths:
            if path not in for_library:
                self.open(path)
        if for_library:
            self._add_to_library(for_library)

    def _add_to_library(self, paths: Sequence[Path]) -> None:
        self.library.add(paths)
        self.switch_to(self.library)

    def _use_art(self, path: Path) -> None:
        if self.edit.isVisible() and self.edit.documents.all:
            self.edit.use_art(path)
        else:
            advice = f"{printable(path.name)} is a picture or music: drop it on the field in Edit."
            self.edit.preferences.messenger.notice.emit(advice)
