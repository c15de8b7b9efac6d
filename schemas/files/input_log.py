"""Input logs: a line of text a frame, in the look that BizHawk uses."""

import re
from array import array
from collections.abc import Iterable, Iterator, Sequence

from schemas import limits
from schemas.buttons import (
    BUTTON_LETTERS,
    BUTTON_NAMES,
    INPUT_NAMES,
    RETRY,
    RETRY_LETTER,
    Inputs,
    button_columns,
    uses_retry,
)
from schemas.fields.input_runs import TOO_LONG
from schemas.fields.spelling import as_key, either, nearest, plain, shown
from schemas.problems import FileError, Problem, counted, file_error
from schemas.text.files import AnyPath, read_text

LOG_KEY = "LogKey:#" + "|".join(BUTTON_NAMES) + "|"
_LOG_KEY_WITH_RETRY = "LogKey:#" + "|".join(INPUT_NAMES) + "|"
_BITS = {name.lower(): 1 << bit for bit, name in enumerate(INPUT_NAMES)}
# On a console's pad, A turns clockwise.
_PAD_BITS = {"a": _BITS["cw"], "b": _BITS["ccw"]}
# A console's other columns, which mean nothing here.
_IDLE = re.compile(r"power|reset|pause|up|start|select|mode|[cxyzlr]|(p[2-8]|fds|vs|insert)_.*")
_IGNORED = "ignore"
# The letters by which emulators mark a pad's buttons.
_PAD_LETTERS = "UDLRSBAYCZPMH"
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
    """Yield the input log of these frames, a little text at a time.

    It has a column for Retry only if a frame needs one.
    """
    frames = inputs if isinstance(inputs, Sequence) else list(inputs)
    if uses_retry(frames):
        yield f"[Input]\n{_LOG_KEY_WITH_RETRY}\n"
        for buttons in frames:
            yield f"|{button_columns(buttons)}{RETRY_LETTER if buttons & RETRY else '.'}|\n"
    else:
        yield f"[Input]\n{LOG_KEY}\n"
        for buttons in frames:
            yield f"|{button_columns(buttons)}|\n"
    yield "[/Input]\n"


def parse_inputs(text: str, file: str = "") -> Inputs:
    """Read the frames of an input log's text. Raises FileError, naming `file`."""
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
    """Yield a text's lines, a block at a time: a day's log as one list would take 400 MB."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + _BLOCK)
        end = len(text) if end < 0 else end
        yield from text[start:end].split("\n")
        start = end + 1


class _LogReader:
    """Reads an input log line by line, and remembers which column is which button."""

    def __init__(self) -> None:
        self.columns: list[int] | None = None
        # None while no LogKey line has named the columns.
        self.names: list[str] | None = None
        self.known: dict[str, int] = {}

    def read(self, line: str) -> int | None:
        """The buttons of a frame line; None for a line that is not a frame."""
        text = plain(line).lstrip("\ufeff")
        if not text or text.startswith(("#", "```")) or text.lower() in ("[input]", "[/input]"):
            return None
        if key := re.match(r"log_?key\s*:", text, re.IGNORECASE):
            self.columns = None
            self.known.clear()
            self.names = [name.strip() for name in re.findall(r"[^|#\s][^|#]*", text[key.end() :])]
            self.columns = _read_columns(self.names)
            return None
        if not text.startswith("|"):
            raise ValueError(f'{shown(text)} is not a frame; a frame looks like "|L.....B...|"')
        cells = text.replace("|", "")
        if self.columns is None:
            if len(cells) != len(BUTTON_NAMES):
                example = _LOG_KEY_WITH_RETRY if len(cells) == len(INPUT_NAMES) else LOG_KEY
                raise ValueError(f"the columns have no names; add a line such as {example}")
            self.columns = _read_columns(list(BUTTON_NAMES))
        if len(cells) != len(self.columns):
            raise ValueError(
                f"this frame has {counted(len(cells), 'column')};"
                f" the LogKey line names {len(self.columns)}"
            )
        if self.names is not None:
            _refuse_idle_presses(self.names, self.columns, cells)
        elif mark := _foreign_mark(text):
            self.columns = None
            raise ValueError(
                f"{mark}, so these are another machine's columns; add the LogKey line of their log"
            )
        buttons = sum(bit for bit, cell in zip(self.columns, cells, strict=True) if cell != ".")
        if len(self.known) < _MOST_REMEMBERED_LINES:
            self.known[line] = buttons
        return buttons


def _foreign_mark(frame: str) -> str:
    """What shows that a frame with no LogKey is not in our order; "" if nothing does."""
    # A console's frame has its Power and Reset apart from the pad.
    is_console = bool(re.fullmatch(r"\|[^|]{2}\|[^|]{8}\|?", frame))
    cells = frame.replace("|", "")
    for cell, letter, name in zip(cells, BUTTON_LETTERS, BUTTON_NAMES, strict=True):
        is_another = cell.upper() in _PAD_LETTERS and cell.upper() not in (letter, name[0])
        if cell not in (".", letter) and (is_console or is_another):
            return f'{shown(cell)} stands where {name} has "{letter}"'
    return ""


def _refuse_idle_presses(names: list[str], columns: list[int], cells: str) -> None:
    for name, bit, cell in zip(names, columns, cells, strict=True):
        if cell != "." and not bit and _button_key(name) != _IGNORED:
            raise ValueError(
                f"{shown(name)} is held, and this game has no such button; in the LogKey line,"
                " name its column after one that it has, or Ignore to leave it out"
            )


def _button_key(name: str) -> str:
    return as_key(name).removeprefix("p1_")


def _read_columns(names: list[str]) -> list[int]:
    """The bit of each column; 0 for one that stands for no button."""
    columns: list[int] = []
    for name in names:
        key = _button_key(name)
        bit = (_BITS | _PAD_BITS).get(key, 0)
        if not bit and key != _IGNORED and not _IDLE.fullmatch(key):
            guess = nearest(key.capitalize(), INPUT_NAMES)
            hint = f' (did you mean "{guess}"?)' if guess else ""
            raise ValueError(
                f"{shown(name)} is not a button{hint}; use {either([*BUTTON_NAMES, 'Ignore'])}"
            )
        if bit and bit in columns:
            raise ValueError(f"the column {shown(name)} is named twice")
        columns.append(bit)
    if not any(columns):
        raise ValueError(f"the LogKey line names no buttons; use a line such as {LOG_KEY}")
    return columns
