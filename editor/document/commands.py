"""The one undoable command: a change to the course's text."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

from PySide6.QtGui import QUndoCommand

Selection = tuple[int, ...]


@dataclass(frozen=True)
class Splice:
    """The stretch in which two texts differ. A long history stays small."""

    start: int
    old: str
    new: str

    @classmethod
    def between(cls, before: str, after: str) -> "Splice":
        """Return the one replacement that turns `before` into `after`."""
        start = _shared_length(before, after)
        end = _shared_length(before[start:][::-1], after[start:][::-1])
        return cls(start, before[start : len(before) - end], after[start : len(after) - end])

    def applied(self, text: str) -> str:
        """Return the later text, given the earlier one."""
        return text[: self.start] + self.new + text[self.start + len(self.old) :]

    def reverted(self, text: str) -> str:
        """Return the earlier text, given the later one."""
        return text[: self.start] + self.old + text[self.start + len(self.new) :]


def _shared_length(one: str, other: str, block: int = 2048) -> int:
    at = 0
    while at < len(one) and one[at : at + block] == other[at : at + block]:
        at += block
    while at < min(len(one), len(other)) and one[at] == other[at]:
        at += 1
    return min(at, len(one))


class ChangeText(QUndoCommand):
    """An undoable change of text. Consecutive changes with one `gesture` merge into one step."""

    def __init__(
        self,
        label: str,
        splice: Splice,
        selections: tuple[Selection, Selection],
        gesture: Hashable,
        read: Callable[[], str],
        write: Callable[[str, Selection], None],
    ) -> None:
        super().__init__(label)
        self._splice = splice
        self._selected_before, self._selected_after = selections
        self._gesture = gesture
        self._read = read
        self._write = write

    def id(self) -> int:
        return -1 if self._gesture is None else 1

    def mergeWith(self, later: QUndoCommand) -> bool:
        if not isinstance(later, ChangeText) or later._gesture != self._gesture:
            return False
        after = self._read()
        self._splice = Splice.between(self._splice.reverted(later._splice.reverted(after)), after)
        self._selected_after = later._selected_after
        self.setObsolete(self._splice.old == self._splice.new)
        return True

    def redo(self) -> None:
        self._write(self._splice.applied(self._read()), self._selected_after)

    def undo(self) -> None:
        self._write(self._splice.reverted(self._read()), self._selected_before)
