"""Bytes to text, in the encodings that people's editors really save."""

import codecs
import re
from dataclasses import dataclass

from schemas.problems import file_error

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NAMES = {"cp932": "Shift JIS", "cp1252": "Windows-1252"}
_SAMPLE = 4096
_BINARY = re.compile("[\x00-\x06\x0e-\x19]")

_NOT_WESTERN = re.compile(
    # A sign that prose hardly uses, or more accented letters in a row than a word has.
    "[\u0192\u201a\u2020\u2021\u02c6\u2030\u02dc\u00a4\u00a6\u00a8\u00ac\u00af\u00b6\u00b8\u00b9]"
    "|[\u00c0-\u017f]{4}"
)
_KANA = re.compile("[\u3000-\u30ff\uff01-\uff5e\u2460-\u2473]|[\uff66-\uff9f]{3}")
_NEVER_JAPANESE = re.compile("[\x80\ue000-\uf8ff]")
# What other languages turn into when read as cp932: stray half-width kana, or a kanji in a word.
_GARBLED = re.compile(
    "[\uff61-\uff9f]|[a-z][^\x00-\x7f](?![^\x00-\x7f])|(?<![^\x00-\x7f])[^\x00-\x7f][a-z]"
)
_WORD = re.compile("[A-Za-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u00ff\u0153]+|\u0152(?=[a-z]{3})")
_PROSE_SIGN = re.compile(
    "(?<=[A-Za-z])\u2019(?=(?:s|t|d|m|ll|re|ve)\\b)|(?<=\\b[cdjlmnstCDJLMNST])\u2019(?=\\w\\w)"
    "|\u201c(?=[ -~]*\u201d)|(?<=[ -~])\u201d(?![A-Za-z])"
    "|(?<=[a-z])[\u2013\u2014\u2026](?=[a-z]{2})"
    "|(?<![^\x00-\x7f])[\u00a0-\u00bf\u00d7](?![^\x00-\x7f])"
)


@dataclass(frozen=True)
class Decoded:
    """Text with "\\n" line ends, and how it was stored."""

    text: str
    encoding: str = "utf-8"
    newline: str = "\n"

    @property
    def is_utf8(self) -> bool:
        return self.encoding.startswith("utf-8")

    @property
    def encoding_name(self) -> str:
        return _NAMES.get(self.encoding, self.encoding.upper()[:6].rstrip("-"))


def decode(data: bytes, file: str = "") -> Decoded:
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "")
    encoding = encoding or _unmarked_utf16(data[:_SAMPLE]) or "utf-8"
    if encoding == "utf-8" and _BINARY.search(data[:_SAMPLE].decode("latin-1")):
        raise file_error(file, "this is a binary file, not text")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        if encoding != "utf-8":
            raise file_error(file, "the text is damaged here, or cut short", line) from None
        text, encoding = _decode_legacy(data, file, line)
    newline = "\r\n" if 2 * text.count("\r\n") > text.count("\n") else "\n"
    if "\r" in text:
        text = re.sub("\r+\n|\r", "\n", text)
    # Ctrl+Z is the end-of-file mark that `copy` leaves on Windows.
    return Decoded(text.lstrip("\ufeff").removesuffix("\x1a"), encoding, newline)


def _unmarked_utf16(sample: bytes) -> str:
    pairs = len(sample) // 2
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if odd > pairs / 2 and even < pairs / 10:
        return "utf-16-le"
    if even > pairs / 2 and odd < pairs / 10:
        return "utf-16-be"
    return ""


def _decode_legacy(data: bytes, file: str, line: int) -> tuple[str, str]:
    japanese, western = _try(data, "cp932"), _try(data, "cp1252")
    if _NEVER_JAPANESE.search(japanese):
        japanese = ""
    if not _may_be_western(western):
        western = ""
    surely_japanese = bool(_KANA.search(japanese))
    if western and (not japanese or (_is_western_prose(western) and not surely_japanese)):
        return western, "cp1252"
    if japanese and (surely_japanese or not _GARBLED.search(japanese)):
        return japanese, "cp932"
    doubt = (
        "could be either Shift JIS or"
        if western
        else "does not read as UTF-8, UTF-16, Shift JIS or"
    )
    raise file_error(file, f"the text {doubt} Windows-1252; save the file as UTF-8", line)


def _try(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return ""


def _is_western_prose(text: str) -> bool:
    """Whether all that is not ASCII is an accent in a word, or a sign where prose has one."""

    def without_accents(found: re.Match[str]) -> str:
        word = found[0]
        has_one_case = word.islower() or word.isupper() or word.istitle()
        return (
            "a" * len(word)
            if has_one_case and (len(word) == 1 or re.search("[A-Za-z]", word))
            else word
        )

    return _PROSE_SIGN.sub(
        " ",
        _WORD.sub(lambda found: found[0] if found[0].isascii() else without_accents(found), text),
    ).isascii()


def _may_be_western(text: str) -> bool:
    # "Ã©" and its like are UTF-8, in a file that has been damaged elsewhere.
    return not _NOT_WESTERN.search(text) and not re.search(
        "\u00c3[\u00a0-\u00bf]|\u00e2\u20ac", text
    )
