"""The open replay, its edits, and the frame under the cursor. Every panel follows this."""

import contextlib
from collections.abc import Callable, Iterable
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoStack

from fd.art.sources import NO_ART
from fd.engine.game import Game
from fd.replay.analysis import Analysis
from fd.replay.editing import Script, play_script
from fd.replay.playback import Playback
from fd.tas.branches import Branches
from fd.tas.following import Splice, Stray, apply_edit, first_stray
from fd.tas.rerecords import is_played_after
from fd.user.folders import make_folder
from player.inspector.undo_steps import Desk, Rearrangement, ScriptEdit, new_take
from player.preferences import Preferences
from schemas import limits
from schemas.buttons import Inputs
from schemas.course import Course
from schemas.problems import FileError
from schemas.replay import Replay


class Inspection(QObject):
    """The inspector's model: a replay's branches, its undo history, the cursor and the selection.

    `script`, `analysis` and `game` are those of the branch that is being worked on.
    """

    # Another replay was opened.
    opened = Signal()
    # The replay is another, or has been edited.
    changed = Signal()
    # The game itself is another. A marker or a save does not do that.
    analysis_changed = Signal()
    # The cursor or the script is about to change, so frames that are being recorded must go in.
    about_to_move = Signal()
    moved = Signal()
    selection_changed = Signal()
    refused = Signal(str)

    def __init__(self, parent: QObject, analysis: Analysis, preferences: Preferences) -> None:
        super().__init__(parent)
        self.history = QUndoStack(self)
        # Whether an edit moves later inputs to where their pieces then come.
        self.follows_pieces = True
        # The course's pictures and music.
        self.art = NO_ART
        self._preferences = preferences
        self._stepping = new_take()
        self.open(analysis, None)

    def open(self, analysis: Analysis, path: Path | None) -> None:
        """Start afresh on another replay, which `path` holds if it has a file."""
        replay = analysis.playback.replay
        self.path = path
        self.analysis = analysis
        self.desk = Desk(Branches.of(replay), replay.branch)
        self.rerecords = replay.rerecords
        self.game: Game = analysis.playback.at(0)
        self.selection = range(0)
        self._as_saved = self._latest = self.script, analysis
        # By branch, its game as it was last played.
        self._games: dict[str, tuple[Script, Replay]] = {}
        self._counted_take = 0
        self.history.clear()
        self.opened.emit()
        self.analysis_changed.emit()
        self.changed.emit()
        self.moved.emit()

    @property
    def script(self) -> Script:
        return self.desk.script

    @property
    def stray(self) -> Stray | None:
        return self.desk.stray

    @property
    def stray_frames(self) -> range:
        """The frames of the stray piece, or the last one if it never comes; empty for none."""
        if self.stray is None:
            return range(0)
        for turn in self.analysis.turns[self.stray.number - 1 : self.stray.number]:
            return range(turn.spawn_frame, (turn.piece_end or self.last_frame) + 1)
        return range(self.last_frame, self.last_frame + 1)

    @property
    def playback(self) -> Playback:
        return self.analysis.playback

    @property
    def replay(self) -> Replay:
        """What a save would write: the main branch's game, with the other branches."""
        branches = self.desk.branches
        replay = self.game_of(branches.main)
        if self.inputs_edited:
            player = self._preferences.settings.player or replay.player
            replay = replay.model_copy(update={"player": player})
        if self.inputs_edited or len(branches.scripts) > 1:
            replay = replay.model_copy(update={"rerecords": self.rerecords})
        return branches.stored_in(replay)

    @property
    def course(self) -> Course:
        return self.playback.replay.course_at(self.frame)

    @property
    def folder(self) -> Path:
        """Where the dialogs about this replay open."""
        with contextlib.suppress(FileError):
            return self.path.parent if self.path else make_folder(self._preferences.folders.replays)
        return Path.home()

    @property
    def frame(self) -> int:
        return self.game.frame

    @property
    def last_frame(self) -> int:
        return self.playback.last_frame

    @property
    def modified(self) -> bool:
        return not self.history.isClean()

    @property
    def inputs_edited(self) -> bool:
        """Whether the main branch is another game than the file's."""
        branches = self.desk.branches
        return not branches.scripts[branches.main].plays_like(self._as_saved[0])

    @property
    def is_tool_assisted(self) -> bool:
        """Whether the branch is a run in the making, and no record of a game as it was played."""
        branches = self.desk.branches
        return self.playback.replay.origin == "tool-assisted" or self.desk.branch != branches.main

    @property
    def span(self) -> range:
        """The selected frames, or else the one under the cursor."""
        return self.selection or range(self.frame, self.frame + 1)

    def mark_saved(self, path: Path) -> None:
        """Note that a file now holds the replay as it stands."""
        main = self.desk.branches.scripts[self.desk.branches.main]
        self.path, self._as_saved = path, (main, self.analysis_of(main))
        self.history.setClean()
        self.changed.emit()

    def seek(self, frame: int) -> None:
        """Move the cursor to a frame, or to the nearest one that exists."""
        self.about_to_move.emit()
        frame = min(max(0, frame), self.last_frame)
        if frame != self.frame:
            self.game = self.playback.at(frame)
            self.moved.emit()

    def step(self, direction: int) -> None:
        """Move the cursor by a frame. Past the end of a tool-assisted run, that adds one."""
        is_at_open_end = self.frame == self.last_frame and self.game.ending is None
        if direction > 0 and is_at_open_end and self.is_tool_assisted:
            self.splice("Add frames", self.frame + 1, 0, [0], self._stepping)
        self.seek(self.frame + direction)

    def select(self, frames: range) -> None:
        """Select a range of frames; an empty one selects nothing."""
        self.selection = frames
        self.selection_changed.emit()

    def splice(self, label: str, frame: int, count: int, new: Iterable[int], take: int = 0) -> None:
        """Replace `count` frames' buttons, from `frame` on. Frame 0 has none.

        Edits in a row that have the same `take` are one undo step, and one re-record.
        """
        self.about_to_move.emit()
        edit = Splice(frame, count, Inputs(new))
        try:
            script, plan = apply_edit(
                self.analysis, self.script, self.stray, edit, self.follows_pieces
            )
        except ValueError as error:
            self.refused.emit(f"{label}: {error}")
            return
        if script == self.script:
            return
        is_redone = is_played_after(self.analysis, script.same_until(self.script))
        if is_redone and take != (self._counted_take or -1):
            self.rerecords, self._counted_take = min(limits.RERECORDS, self.rerecords + 1), take
        self._push(label, script, first_stray(self.analysis_of(script), plan), take)

    def mark(self, frame: int, name: str, note: str = "") -> None:
        """Set the marker on a frame, as an undo step."""
        if (script := self.script.marked(frame, name, note)) != self.script:
            self._push("Marker", script, self.stray, 0)

    def accept_stray(self) -> None:
        """Take the game as it now goes, and drop the mark on its stray piece."""
        self._adopt(self.desk._replace(stray=None))

    def switch_to(self, branch: str) -> None:
        """Work on another branch. That changes nothing in the replay."""
        if branch != self.desk.branch:
            self._adopt(Desk(self.desk.branches, branch))

    def rearrange(self, label: str, change: Callable[[Branches], Branches], branch: str) -> None:
        """Change the branches as an undo step, and work on `branch`. Raises ValueError."""
        after = Desk(change(self.desk.branches), branch)
        after = after._replace(stray=self.stray if after.script is self.script else None)
        self.history.push(Rearrangement(label, self._adopt, self.desk, after))

    def game_of(self, branch: str) -> Replay:
        """Return the game that a branch's script gives."""
        script = self.desk.branches.scripts[branch]
        if (known := self._known(script)) is not None:
            return known.playback.replay
        if branch not in self._games or not self._games[branch][0].plays_like(script):
            playback = play_script(self.playback, script, script.same_until(self.script))
            self._games[branch] = script, playback.replay
        return self._games[branch][1]

    def analysis_of(self, script: Script) -> Analysis:
        """Return a script's analysis, played from the first frame that may differ from ours."""
        if (known := self._known(script)) is not None:
            return known
        same_until = min(script.same_until(self.script), self.last_frame)
        playback = play_script(self.playback, script, same_until)
        like = None if self.playback.mismatch else self.analysis
        self._latest = script, Analysis(playback, like=like, same_until=same_until)
        return self._latest[1]

    def _known(self, script: Script) -> Analysis | None:
        played = self._as_saved, (self.script, self.analysis), self._latest
        return next((analysis for each, analysis in played if script.plays_like(each)), None)

    def _push(self, label: str, script: Script, stray: Stray | None, take: int) -> None:
        branch = self.desk.branch
        after = Desk(self.desk.branches.with_script(branch, script), branch, stray)
        self.history.push(ScriptEdit(label, self._adopt, lambda: self.desk, after, take))

    def _adopt(self, desk: Desk) -> None:
        before = self.analysis
        self.analysis, self.desk = self.analysis_of(desk.script), desk
        if self.analysis is not before:
            self.game = self.playback.at(min(self.frame, self.last_frame))
            self.analysis_changed.emit()
        self.changed.emit()
        self.moved.emit()
