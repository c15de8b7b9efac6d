"""The inspector's undo steps: an edit of one branch, and a change to the branches."""

from collections.abc import Callable
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from PySide6.QtGui import QUndoCommand

from fd.replay.editing import Script
from fd.tas.branches import Branches
from fd.tas.following import Stray

_takes = count(1)


def new_take() -> int:
    """Return a number under which edits that follow each other make one undo step."""
    return next(_takes)


class Desk(NamedTuple):
    """All that undo restores: the branches, the one being worked on, and its stray piece."""

    branches: Branches
    branch: str
    stray: Stray | None = None

    @property
    def script(self) -> Script:
        return self.branches.scripts[self.branch]


class Rearrangement(QUndoCommand):
    """A branch was added, renamed, deleted or promoted."""

    def __init__(
        self, label: str, adopt: Callable[[Desk], object], before: Desk, after: Desk
    ) -> None:
        super().__init__(label)
        self._adopt, self._before, self._after = adopt, before, after

    def redo(self) -> None:
        self._adopt(self._after)

    def undo(self) -> None:
        self._adopt(self._before)


class ScriptEdit(QUndoCommand):
    """An edit of a branch's script. It keeps only the frames replaced: an hour's are 400 kB."""

    def __init__(
        self,
        label: str,
        adopt: Callable[[Desk], object],
        current: Callable[[], Desk],
        after: Desk,
        take: int,
    ) -> None:
        super().__init__(label)
        self._adopt, self._current, self._take = adopt, current, take
        before = current()
        self._branch, self._strays = after.branch, (before.stray, after.stray)
        self._keep(before.script, after.script)

    def _keep(self, before: Script, after: Script) -> None:
        old, new = before.inputs, after.inputs
        self._start = old.shared_start(new)
        self._tail = old[self._start :].shared_end(new[self._start :])
        self._middles = [
            replace(script, inputs=script.inputs[self._start : len(script.inputs) - self._tail])
            for script in (before, after)
        ]

    def id(self) -> int:
        return self._take or -1

    def mergeWith(self, other: QUndoCommand) -> bool:
        assert isinstance(other, ScriptEdit)
        if other._branch != self._branch:
            return False
        now = self._current().script
        self._keep(self._restored(other._restored(now, 0), 0), now)
        self._strays = self._strays[0], other._strays[1]
        return True

    def redo(self) -> None:
        self._put(1)

    def undo(self) -> None:
        self._put(0)

    def _restored(self, script: Script, side: int) -> Script:
        middle, old = self._middles[side], script.inputs
        inputs = old[: self._start] + middle.inputs + old[len(old) - self._tail :]
        return replace(middle, inputs=inputs)

    def _put(self, side: int) -> None:
        branches = self._current().branches
        script = self._restored(branches.scripts[self._branch], side)
        self._adopt(
            Desk(branches.with_script(self._branch, script), self._branch, self._strays[side])
        )
