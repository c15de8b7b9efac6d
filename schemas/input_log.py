"""Input logs: a line of text a frame, in the look that BizHawk uses."""

import re
from array import array
from collections.abc import Iterable, Iterator

from schemas import limits
from schemas.buttons import BUTTON_NAMES, Inputs, button_columns
from schemas.input_runs import TOO_LONG
from schemas.problems import FileError, Problem, counted, file_error
from schemas.spelling import as_key, either, nearest, plain, shown
from schemas.text.files import AnyPath, read_text

LOG_KEY = "LogKey:#" + "|".join(BUTTON_NAMES) + "|"
_BITS = {name.lower(): 1 << bit for bit, name in enumerate(BUTTON_NAMES)}
_MOST_PROBLEMS = 20
_MOST_REMEMBERED_LINES = 10_000
_BLOCK = 1 << 16


def load_inputs(path: AnyPath) -> Inputs:
    """Read an input log. Raises FileError."""
    return parse_inputs(read_text(path, "input log", limits.REPLAY_BYTES).text, str(path))


def format_inputs(inputs: Iterable[int]) -> str:
    """The input log of these frames."""
    return "".join(input_log_lines(inputs))


def input_log_lines(inputs: Iterable[int]) -> Iterator[str]:
    yield f"[Input]\n{LOG_KEY}\n"
    for buttons in inputs:
        yield f"|{button_columns(buttons)}|\n"
    yield "[/Input]\n"


def parse_inputs(text: str, file: str = "") -> Inputs:
    # A log may have a blank line after each frame, but not millions more.
    if text.count("\n|") > limits.FRAMES or text.count("\n") > 2 * limits.FRAMES + 100:
        raise file_error(file, TOO_LONG)
    reader = _LogReader()
    frames = array("H")
    problems: list[Problem] = []
    for number, line in enumerate(_lines(text), 1):
        if not line:
            continue
        buttons = reader.known.get(line)
        if buttons is None:
            try:
                buttons = reader.read(line)
            except ValueError as error:
                problems.append(Problem(str(error), line=number))
                # Without its columns every later line would be an error too.
                if reader.columns is None or len(problems) == _MOST_PROBLEMS:
                    break
        if buttons is not None:
            frames.append(buttons)
    if problems:
        raise FileError(problems, file)
    if len(frames) > limits.FRAMES:
        raise file_error(file, TOO_LONG)
    if reader.columns is None:
        raise file_error(file, f"this is not an input log: it has no frames and no {LOG_KEY} line")
    return Inputs(frames)


def _lines(text: str) -> Iterator[str]:
    """Split a block at a time: a day's log as one list of lines would take 400 MB."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + _BLOCK)
        end = len(text) if end < 0 else end
        yield from text[start:end].split("\n")
        start = end + 1


class _LogReader:
    def __init__(self) -> None:
        self.columns: list[int] | None = None
        self.known: dict[str, int] = {}

    def read(self, line: str) -> int | None:
        """The buttons of a frame line; None for a line that is not a frame."""
        text = plain(line).lstrip("\ufeff")
        if not text or text.startswith(("#", "```")) or text.lower() in ("[input]", "[/input]"):
            return None
        if key := re.match(r"log_?key\s*:", text, re.IGNORECASE):
            self.columns = None
            self.known.clear()
            self.columns = _read_columns(text[key.end() :])
            return None
        if not text.startswith("|"):
            raise ValueError(f'{shown(text)} is not a frame; a frame looks like "|L.....B...|"')
        cells = text.replace("|", "")
        if self.columns is None:
            if len(cells) != len(_BITS):
                raise ValueError(f"the columns have no names; add a line such as {LOG_KEY}")
            self.columns = list(_BITS.values())
        if len(cells) != len(self.columns):
            raise ValueError(
                f"this frame has {counted(len(cells), 'column')};"
                f" the LogKey line names {len(self.columns)}"
            )
        buttons = sum(bit for bit, cell in zip(self.columns, cells, strict=True) if cell != ".")
        if len(self.known) < _MOST_REMEMBERED_LINES:
            self.known[line] = buttons
        return buttons


def _read_columns(names: str) -> list[int]:
    columns: list[int] = []
    for found in re.finditer(r"[^|#\s][^|#]*", names):
        name = as_key(found[0]).removeprefix("p1_")
        if name not in _BITS:
            guess = nearest(name.capitalize(), BUTTON_NAMES)
            hint = f' (did you mean "{guess}"?)' if guess else ""
            raise ValueError(f"{shown(found[0])} is not a button{hint}; use {either(BUTTON_NAMES)}")
        if _BITS[name] in columns:
            raise ValueError(f"the column {shown(found[0])} is named twice")
        columns.append(_BITS[name])
    if not columns:
        raise ValueError(f"the LogKey line names no buttons; use a line such as {LOG_KEY}")
    return columns
