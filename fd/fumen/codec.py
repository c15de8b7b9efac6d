"""Pages to and from the text of a fumen."""

import re
import string
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, islice
from urllib.parse import unquote

from fd.engine.shapes import WIDTH
from fd.fumen import quiz
from fd.fumen.pages import CELLS, EMPTY_FIELD, ROWS, SYMBOLS, Operation, Page
from schemas import limits
from schemas.fields.spelling import plain
from schemas.problems import FileError, file_error

MOST_PAGES = 50_000
MOST_COMMENT = 4095
_DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
_VALUES = {digit: value for value, digit in enumerate(_DIGITS)}
_NO_CHANGE = 8
_WHOLE_FIELD_UNCHANGED = _NO_CHANGE * CELLS + CELLS - 1
_RISE, _MIRROR, _COLOURS, _COMMENT, _NO_LOCK = 1, 2, 4, 8, 16
_PREFIX = re.compile(r"[vmd](1[01][05])@", re.IGNORECASE)
# Data changes case all the time, and words hardly ever.
_LIKE_DATA = re.compile(r"^vh[A-Z]|[a-z][A-Z0-9].*[a-z0-9][A-Z]|[a-z][A-Z].{10}|Ag[HWl]$")


def _error(cause: str) -> FileError:
    return file_error("fumen", cause)


def decode(text: str) -> list[Page]:
    """The pages of every fumen in a text, bare or in a URL. Raises FileError."""
    if len(text) > limits.COURSE_BYTES:
        raise _error("the text is longer than the limit of 2 MB")
    # Twice, for a URL that stood inside another.
    _, *parts = _PREFIX.split(unquote(unquote(plain(text))))
    if not parts:
        raise _error('there is no "v115@" in the text')
    fumens = list(zip(parts[::2], parts[1::2], strict=True))
    pages: list[Page] = []
    link_text: list[Page] = []
    for number, (version, rest) in enumerate(fumens, 1):
        try:
            found = _decode_one(version, rest)
        except FileError as error:
            name = f"fumen {number} of {len(fumens)}" if len(fumens) > 1 else "fumen"
            raise FileError(error.problems, name) from None
        # A Markdown link may have one fumen as both its text and its address.
        if found != link_text:
            pages += found
        link_text = found if re.search(r"^[^\s\]]*\]\([^\s)]*$", rest) else []
        if len(pages) > MOST_PAGES:
            raise _error(f"it has more than the limit of {MOST_PAGES:,} pages")
    return pages


def _decode_one(version: str, rest: str) -> list[Page]:
    """The fumen at the start of `rest`, which other words may follow."""
    if version != "115":
        raise _error(
            f"version {version} is not supported; open it in fumen, and copy it from there"
        )
    lines = re.split(r"[^A-Za-z0-9+/?\s]", rest, maxsplit=1)[0].replace("?", "").splitlines()
    # A space may be a wrap, a "+" that a URL has lost, or the start of the next word.
    wrapped = " ".join(lines).split()
    with_pluses = [word for line in lines for word in line.strip().replace(" ", " +").split()]
    found, failure = [], None
    for words in dict.fromkeys([tuple(wrapped), tuple(with_pluses)]):
        try:
            found.append(_Reader(words).pages())
        except FileError as error:
            failure = failure or error
    if failure and not found:
        raise failure
    longest = max(found, key=len)
    if any(pages != longest[: len(pages)] for pages in found):
        raise _error("its spaces make it ambiguous; copy it again, by itself")
    return longest


class _Reader:
    """Reads pages from words of data, up to the first word that is ordinary text."""

    def __init__(self, words: Sequence[str]) -> None:
        self.data = "".join(words)
        self.at = 0
        self.page = 1
        starts = accumulate(map(len, words), initial=0)
        # Where the fumen may end: before such a word, or before a slash that parts a list.
        self.ends = {
            start
            for start, word in zip(starts, words, strict=False)
            if not _LIKE_DATA.search(word[:99])
        }
        self.ends |= {end - 1 for end in accumulate(map(len, words)) if self.data[end - 1] in "/+"}

    def number(self, digits: int) -> int:
        """Read a number of some base-64 digits, the lowest first."""
        chunk = self.data[self.at : self.at + digits]
        self.at += digits
        if len(chunk) < digits:
            raise _error(f"it is cut short on page {self.page}")
        return sum(_VALUES[digit] << 6 * place for place, digit in enumerate(chunk))

    def damaged(self, what: str) -> FileError:
        """Return the error for a damaged part of the current page."""
        return _error(
            f"{what} of page {self.page} is damaged, near character {self.at} of the data"
        )

    def pages(self) -> list[Page]:
        """Read all the pages.

        Raises FileError, unless what cannot be read is only text after a whole fumen.
        """
        pages: list[Page] = []
        whole = 0
        try:
            for page, is_last_of_field in islice(self.each_page(), MOST_PAGES + 1):
                pages.append(page)
                if is_last_of_field and self.at in self.ends:
                    whole = len(pages)
        except FileError:
            if not whole or len(pages) > whole + 1:
                raise
            return pages[:whole]
        return pages

    def each_page(self) -> Iterator[tuple[Page, bool]]:
        """Each page, and whether the data has promised no more pages with its field."""
        field, inherited, repeats = EMPTY_FIELD, "", 0
        while self.at < len(self.data) or self.page == 1:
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
            yield page, not repeats
            self.page += 1
            field = page.next_field
            if page.lock:
                inherited = quiz.after_placing(inherited, piece.kind if piece else "")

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
        """Read a page's piece, if it has one, and its flags."""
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
        """Read a page's comment, and undo its escapes."""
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
    """Return pages as a v115 fumen. Raises FileError for too many pages."""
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
        is_set = {
            _RISE: page.rise,
            _MIRROR: page.mirror,
            _COLOURS: number == 0,
            _COMMENT: commented,
            _NO_LOCK: not page.lock,
        }
        flags = sum(flag for flag in is_set if is_set[flag])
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
    """Return as much of a comment as fits once it is escaped, cut between characters."""
    escaped = ""
    for character in comment:
        units = character.encode("utf-16-be", "surrogatepass").hex(" ", 2).upper().split()
        code = "".join(f"%{unit[2:]}" if unit < "0100" else f"%u{unit}" for unit in units)
        code = character if re.fullmatch(r"[A-Za-z0-9@*_+./-]", character) else code
        if len(escaped) + len(code) > MOST_COMMENT:
            break
        escaped += code
    return escaped
