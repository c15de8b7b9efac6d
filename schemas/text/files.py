"""Reading a file within its size limit, and replacing one without ever half-writing it."""

import contextlib
import os
import secrets
import shutil
import stat
import time
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from pathlib import Path
from typing import BinaryIO

from schemas import limits
from schemas.problems import Problem, file_error
from schemas.text.decoding import Decoded, decode

AnyPath = str | os.PathLike[str]
_REPLACE_TRIES = 5
_SCRATCH_NAMES = "." + "[0-9a-f]" * 12 + ".saving"
# Another running copy may be in the middle of a save, but it keeps writing.
_STALE_SECONDS = 60
_encoding_listener: ContextVar[Callable[[Problem], object] | None] = ContextVar(
    "encoding_listener", default=None
)


def read_bytes(path: AnyPath, noun: str, limit: int) -> bytes:
    """Read a file of at most `limit` bytes. Raises FileError, which calls it a `noun`."""
    if Path(path).suffix.lower() == ".fldn":
        raise file_error(path, "the original game's .fldn format is not supported")
    try:
        status = os.stat(path)
        if stat.S_ISDIR(status.st_mode):
            raise file_error(path, f"this is a folder, not {_a(noun)}")
        if status.st_size > limit:
            raise file_error(path, too_large(noun, limit))
        with open(path, "rb") as file:
            # A pipe has no size until it has been read.
            data = file.read((status.st_size or limit) + 1)
    except FileNotFoundError:
        raise file_error(path, "there is no such file") from None
    except OSError as error:
        raise file_error(path, f"it cannot be read: {error.strerror}") from None
    if len(data) > limit:
        raise file_error(path, too_large(noun, limit))
    return data


def read_text(path: AnyPath, noun: str, limit: int) -> Decoded:
    """Read and decode a text file. Raises FileError, also if the file is empty."""
    return text_of(read_bytes(path, noun, limit), str(path), noun)


def text_of(data: bytes, file: str, noun: str) -> Decoded:
    """Decode a file's bytes. Raises FileError, also if there is no text."""
    decoded = _decode_and_warn(data, file)
    if not decoded.text or decoded.text.isspace():
        raise file_error(file, f"the file is empty; it should hold {_a(noun)}")
    return decoded


def read_stream(stream: BinaryIO, noun: str, limit: int) -> Decoded:
    """The text of a stream such as standard input. Raises FileError."""
    data = stream.read(limit + 1)
    if len(data) > limit:
        raise file_error(noun, too_large(noun, limit))
    return _decode_and_warn(data, noun)


def encoding_warning(decoded: Decoded, file: str = "") -> Problem | None:
    """The warning for a text that was not Unicode, at its first line that may be misread."""
    if decoded.encoding.startswith("utf"):
        return None
    lines = enumerate(decoded.text.split("\n"), 1)
    line = next((number for number, text in lines if not text.isascii()), 1)
    cause = (
        f"the text is not Unicode, so {decoded.encoding_name} was assumed;"
        " if its letters look wrong, save the original as UTF-8"
    )
    return Problem(cause, line=line, file=file, severity="warning")


@contextlib.contextmanager
def on_assumed_encoding(listener: Callable[[Problem], object]) -> Iterator[None]:
    """Within the block, the listener gets the `encoding_warning` of each text that is read."""
    token = _encoding_listener.set(listener)
    try:
        yield
    finally:
        _encoding_listener.reset(token)


def _decode_and_warn(data: bytes, file: str) -> Decoded:
    decoded = decode(data, file)
    if (listener := _encoding_listener.get()) and (warning := encoding_warning(decoded, file)):
        listener(warning)
    return decoded


def write_text(path: AnyPath, text: str, noun: str, limit: int) -> None:
    """Save a text as UTF-8, atomically. Raises FileError."""
    write_bytes(path, text.encode(), noun, limit)


def write_bytes(path: AnyPath, data: bytes, noun: str, limit: int) -> None:
    """Save at most `limit` bytes atomically, and check that they read back. Raises FileError."""
    if len(data) > limit:
        raise file_error(path, f"not saved: {too_large(noun, limit)}")
    with replacing(path) as file:
        file.write(data)
        file.seek(0)
        if file.read() != data:
            raise file_error(path, "not saved: the new file did not read back as it was written")


@contextlib.contextmanager
def replacing(path: AnyPath) -> Iterator[BinaryIO]:
    """A new file that takes the place of `path` only if the block ends without an error."""
    # Through a link, the file linked to is the one to replace.
    target = Path(os.path.realpath(path))
    scratch = target.parent / f".{secrets.token_hex(6)}.saving"
    remove_stale_scratch(target.parent)
    try:
        if os.fspath(path).endswith(("/", os.sep)) or (target.exists() and not target.is_file()):
            raise file_error(path, "not saved: this is a folder or a device, not a file")
        if target.exists() and not os.access(target, os.W_OK):
            raise file_error(path, "not saved: the file is read-only")
        with open(scratch, "x+b") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        with contextlib.suppress(OSError):
            shutil.copymode(target, scratch)
        _replace(scratch, target)
    except FileNotFoundError:
        raise file_error(path, "not saved: its folder does not exist") from None
    except OSError as error:
        raise file_error(path, f"not saved: {error.strerror or error}") from None
    finally:
        with contextlib.suppress(OSError):
            scratch.unlink()


def remove_stale_scratch(folder: Path) -> None:
    """Delete what saves that were killed half-way have left in a folder."""
    with contextlib.suppress(OSError):
        for scratch in folder.glob(_SCRATCH_NAMES):
            if time.time() - scratch.stat().st_mtime > _STALE_SECONDS:
                scratch.unlink()


def _replace(scratch: Path, target: Path) -> None:
    # On Windows a virus scanner or an indexer may have the file open for a moment.
    for _ in range(_REPLACE_TRIES - 1):
        with contextlib.suppress(PermissionError):
            return os.replace(scratch, target)
        time.sleep(0.05)
    return os.replace(scratch, target)


def _a(noun: str) -> str:
    return f"an {noun}" if noun[0] in "aeiou" else f"a {noun}"


def too_large(noun: str, limit: int) -> str:
    """Say that a file is past the limit for its kind."""
    return f"it is larger than the limit of {limit // limits.MEGABYTE} MB for {_a(noun)}"
