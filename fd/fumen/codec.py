"""Pages to and from the text of a fumen."""

import re
import string
from collections.abc import Sequence
from itertools import groupby
from urllib.parse import unquote

from fd.engine.shapes import WIDTH
from fd.fumen import quiz
from fd.fumen.pages import CELLS, EMPTY_FIELD, ROWS, SYMBOLS, Operation, Page
from schemas import limits
from schemas.problems import FileError, file_error
from schemas.spelling import plain

MOST_PAGES = 50_000
MOST_COMMENT = 4095
_DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
_VALUES = {digit: value for value, digit in enumerate(_DIGITS)}
_NO_CHANGE = 8
_WHOLE_FIELD_UNCHANGED = _NO_CHANGE * CELLS + CELLS - 1
_RISE, _MIRROR, _COLOURS, _COMMENT, _NO_LOCK = 1, 2, 4, 8, 16
_PREFIX = re.compile(r"[vmd](1[01][05])@", re.IGNORECASE)


def _error(cause: str) -> FileError:
    return file_error("fumen", cause)


def decode(text: str) -> list[Page]:
    """From a fumen or its URL. Raises FileError."""
    if len(text) > limits.COURSE_BYTES:
        raise _error("the text is longer than the limit of 2 MB")
    # Twice, for a URL that stood inside another.
    text = unquote(unquote(plain(text)))
    prefix = _PREFIX.search(text)
    if prefix is None:
        raise _error('there is no "v115@" in the text')
    if prefix[1] != "115":
        raise _error(
            f"version {prefix[1]} is not supported; open it in fumen, and copy it from there"
        )
    lines = re.split(r"[^A-Za-z0-9+/?\s]", text[prefix.end() :], maxsplit=1)[0].splitlines()
    data = "".join(line.strip() for line in lines).replace("?", "")
    # A space may be a wrap, a "+" that a URL has lost, or the start of the next word.
    readings = dict.fromkeys(["".join(data.split()), data.replace(" ", "+"), *data.split()[:1]])
    found, failure = [], None
    for reading in readings:
        try:
            found.append(_Reader(reading).pages())
        except FileError as error:
            failure = failure or error
    if len(found) > 1:
        raise _error("its spaces make it ambiguous; copy it again, by itself")
    if failure and not found:
        raise failure
    return found[0]


class _Reader:
    def __init__(self, data: str) -> None:
        self.data = data
        self.at = 0
        self.page = 1

    def number(self, digits: int) -> int:
        chunk = self.data[self.at : self.at + digits]
        self.at += digits
        if len(chunk) < digits or not chunk.isascii() or any(map(str.isspace, chunk)):
            raise _error(f"it is cut short on page {self.page}")
        return sum(_VALUES[digit] << 6 * place for place, digit in enumerate(chunk))

    def damaged(self, what: str) -> FileError:
        return _error(
            f"{what} of page {self.page} is damaged, near character {self.at} of the data"
        )

    def pages(self) -> list[Page]:
        pages: list[Page] = []
        field, inherited, repeats = EMPTY_FIELD, "", 0
        while self.at < len(self.data) or not pages:
            self.page = len(pages) + 1
            if self.page > MOST_PAGES:
                raise _error(f"it has more than the limit of {MOST_PAGES:,} pages")
            field, repeats = (field, repeats - 1) if repeats else self.field(field)
            piece, flags = self.action()
            if flags & _COMMENT:
                comment = self.comment()
                inherited = str(quiz.Quiz.parse(comment) or comment)
            else:
                comment = quiz.tidied(inherited)
            page = Page(
                field,
                piece,
                comment,
                not flags & _NO_LOCK,
                bool(flags & _RISE),
                bool(flags & _MIRROR),
            )
            pages.append(page)
            field = page.next_field
            if page.lock:
                inherited = quiz.after_placing(inherited, piece.kind if piece else "")
        return pages

    def field(self, before: str) -> tuple[str, int]:
        """The field, and for how many more pages no field is given."""
        field = ""
        while len(field) < CELLS:
            run = self.number(2)
            if run == _WHOLE_FIELD_UNCHANGED and not field:
                return before, self.number(1)
            change, length = run // CELLS - _NO_CHANGE, run % CELLS + 1
            codes = [SYMBOLS.index(old) + change for old in before[len(field) :][:length]]
            if len(codes) < length or not 0 <= min(codes) <= max(codes) < len(SYMBOLS):
                raise self.damaged("the field")
            field += "".join(SYMBOLS[code] for code in codes)
        return field, 0

    def action(self) -> tuple[Operation | None, int]:
        value = self.number(3)
        flags, place = divmod(value >> 5, CELLS)
        if not value & 7:
            return None, flags
        piece = Operation(
            SYMBOLS[value & 7], value >> 3 & 3, place % WIDTH, ROWS - 1 - place // WIDTH
        )
        if not piece.is_inside:
            raise self.damaged("the piece")
        return piece, flags

    def comment(self) -> str:
        length = self.number(2)
        groups = [self.number(5) for _ in range(0, length, 4)]
        escaped = "".join(
            chr(32 + group // 96**place % 96) for group in groups for place in range(4)
        )
        # The escapes are JavaScript's, which counts in UTF-16.
        units = re.sub(
            r"%u([0-9a-fA-F]{4})|%([0-9a-fA-F]{2})",
            lambda found: chr(int(found[1] or found[2], 16)),
            escaped[:length],
        )
        return units.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def encode(pages: Sequence[Page]) -> str:
    """Raises FileError for too many pages."""
    if len(pages) > MOST_PAGES:
        raise _error(
            f"{len(pages):,} pages are more than the limit of {MOST_PAGES:,}; choose a range"
        )
    digits: list[int] = []
    field, comment = EMPTY_FIELD, ""
    counter: int | None = None

    def put(value: int, count: int) -> None:
        digits.extend(value >> 6 * place & 63 for place in range(count))

    for number, page in enumerate(pages):
        if page.field == field and counter is not None and digits[counter] < 63:
            digits[counter] += 1
        else:
            changes = (
                SYMBOLS.index(new) - SYMBOLS.index(old)
                for old, new in zip(field, page.field, strict=True)
            )
            for change, run in groupby(changes):
                put((change + _NO_CHANGE) * CELLS + len(list(run)) - 1, 2)
            counter = len(digits) if page.field == field else None
            put(0, int(page.field == field))
        # A quiz that was left to be inherited would be used up.
        commented = page.comment != comment or comment.startswith("#Q=")
        flags = _RISE * page.rise | _MIRROR * page.mirror | _COLOURS * (number == 0)
        flags |= _COMMENT * commented | _NO_LOCK * (not page.lock)
        piece = page.piece
        place = (ROWS - 1 - piece.y) * WIDTH + piece.x if piece else 0
        put(
            (flags * CELLS + place) << 5
            | (piece.rotation << 3 | SYMBOLS.index(piece.kind) if piece else 0),
            3,
        )
        if commented:
            escaped = _escaped(page.comment)
            put(len(escaped), 2)
            for start in range(0, len(escaped), 4):
                put(sum((ord(c) - 32) * 96**n for n, c in enumerate(escaped[start : start + 4])), 5)
        field, comment = page.next_field, page.comment
    text = "v115@" + "".join(_DIGITS[digit] for digit in digits)
    return "?".join(text[start : start + 47] for start in range(0, len(text), 47))


def _escaped(comment: str) -> str:
    """As much of it as fits, cut between characters."""
    escaped = ""
    for character in comment:
        units = character.encode("utf-16-be", "surrogatepass").hex(" ", 2).upper().split()
        code = "".join(f"%{unit[2:]}" if unit < "0100" else f"%u{unit}" for unit in units)
        code = character if re.fullmatch(r"[A-Za-z0-9@*_+./-]", character) else code
        if len(escaped) + len(code) > MOST_COMMENT:
            break
        escaped += code
    return escaped
