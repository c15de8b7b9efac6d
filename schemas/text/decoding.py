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
_KANA = re.compile("[\u3000-\u30ff\uff01-\uff5e\u2460-\u2473]")
_NEVER_JAPANESE = re.compile("[\x80\ue000-\uf8ff]")
# What Western text turns into when read as cp932: half-width kana, or one kanji inside a word.
_GARBLED_WESTERN = re.compile(
    "[\uff61-\uff9f]|[A-Za-z][^\x00-\x7f](?![^\x00-\x7f])|(?<![^\x00-\x7f])[^\x00-\x7f][a-z]"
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
    readings = []
    if (text := _try(data, "cp932")) and _reads_as_japanese(text):
        readings.append((text, "cp932"))
    if (text := _try(data, "cp1252")) and _reads_as_western(text):
        readings.append((text, "cp1252"))
    if len(readings) == 1:
        return readings[0]
    doubt = "could be either Shift JIS or" if readings else "is not UTF-8, UTF-16, Shift JIS or"
    raise file_error(file, f"the text {doubt} Windows-1252; save the file as UTF-8", line)


def _try(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return ""


def _reads_as_japanese(text: str) -> bool:
    if _NEVER_JAPANESE.search(text):
        return False
    return bool(_KANA.search(text)) or not _GARBLED_WESTERN.search(text)


def _reads_as_western(text: str) -> bool:
    # "Ã©" and its like are UTF-8, in a file that has been damaged elsewhere.
    return not _NOT_WESTERN.search(text) and not re.search(
        "\u00c3[\u00a0-\u00bf]|\u00e2\u20ac", text
    )
