"""How a replay stores its inputs: lines of runs, such as ".120 L3 LB1"."""

import re
from array import array
from functools import cache
from itertools import groupby
from typing import Any

from schemas import limits
from schemas.buttons import ALL_BUTTONS, BUTTON_LETTERS, RETRY, RETRY_LETTER, Inputs
from schemas.fields.diagrams import RowError
from schemas.fields.spelling import shown
from schemas.fields.values import ValueKind

TOO_LONG = f"the game is longer than the limit of 24 hours ({limits.FRAMES:,} frames)"
_LETTERS = BUTTON_LETTERS + RETRY_LETTER
_RUN = re.compile(rf"(\.|[{_LETTERS}]{{1,11}})([1-9][0-9]{{0,30}})")
_RUNS_A_LINE = 24
_LONGEST_LINE = 10_000
_LINES_AT_ONCE = 64
_HIGH_BYTES = bytes(range((ALL_BUTTONS | RETRY) // 256 + 1))


def _read_run(run: str) -> tuple[int, int]:
    match = _RUN.fullmatch(run)
    if not match:
        raise ValueError(f'{shown(run)} is not a run of frames such as "LB3" or ".20"')
    buttons = sum(1 << _LETTERS.index(letter) for letter in set(match[1]) - {"."})
    return buttons, int(match[2])


class _RunBytes(dict[str, bytes]):
    """The frames of each different run in a game, which has few. They are made on demand."""

    frames = longest = 0

    def __missing__(self, run: str) -> bytes:
        buttons, count = _read_run(run)
        self.frames, self.longest = self.frames + count, max(self.longest, count)
        if self.frames > limits.FRAMES:
            raise ValueError(TOO_LONG)
        self[run] = array("H", [buttons]).tobytes() * count
        return self[run]


def frames_in(lines: object) -> int:
    """Return how many frames some lines of runs come to, without decoding or checking them."""
    return sum(map(int, re.findall(r"[0-9]{1,31}", str(lines))))


@cache
def _run_letters(buttons: int) -> str:
    return "".join(letter for bit, letter in enumerate(_LETTERS) if buttons >> bit & 1) or "."


class InputRuns(ValueKind):
    """A game's inputs, run-length encoded: the buttons' letters, then a count of frames."""

    unit = "frames"

    @property
    def allowed(self) -> str:
        return f"lines of runs, each of letters from {_LETTERS} (or a dot) and a count"

    def read(self, raw: object) -> Inputs:
        if isinstance(raw, Inputs):
            if len(raw) > limits.FRAMES:
                raise ValueError(TOO_LONG)
            if raw.to_bytes()[1::2].translate(None, _HIGH_BYTES):
                raise ValueError(f"a frame holds a button that does not exist: {max(raw)}")
            return raw
        if not isinstance(raw, list):
            raise self.refuse(raw)
        frames, known = array("H"), _RunBytes()
        for first in range(0, len(raw), _LINES_AT_ONCE):
            lines = raw[first : first + _LINES_AT_ONCE]
            try:
                self._add_lines(frames, lines, known)
            except ValueError:
                # One by one, to find the line at fault.
                for index, line in enumerate(lines, first):
                    try:
                        self._add_lines(frames, [line], _RunBytes())
                    except ValueError as error:
                        raise RowError([(index, str(error))]) from None
        return Inputs(frames)

    def _add_lines(self, frames: "array[int]", lines: list[Any], known: _RunBytes) -> None:
        for line in lines:
            if not isinstance(line, str) or len(line) > _LONGEST_LINE:
                raise self.refuse(line, f"is not a line of at most {_LONGEST_LINE:,} characters")
        runs = list(map(known.__getitem__, " ".join(lines).split()))
        # Adding the lengths up is slow, so it is done only where they could pass the limit.
        room = limits.FRAMES - len(frames)
        if known.longest * len(runs) > room and sum(map(len, runs)) > room * frames.itemsize:
            raise ValueError(TOO_LONG)
        frames.frombytes(b"".join(runs))

    def write(self, value: Inputs) -> list[str]:
        lines = []
        runs = []
        for buttons, run in groupby(value):
            runs.append(f"{_run_letters(buttons)}{len(list(run))}")
            if len(runs) == _RUNS_A_LINE:
                lines.append(" ".join(runs))
                runs = []
        return [*lines, " ".join(runs)] if runs else lines

    def json_schema(self) -> dict[str, Any]:
        run = rf"(\.|[{_LETTERS}]+)[1-9][0-9]*"
        line = {"type": "string", "pattern": f"^{run}( {run})*$", "maxLength": _LONGEST_LINE}
        return {"type": "array", "items": line}
