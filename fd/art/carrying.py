"""Copying pictures and music into a course's folder, without ever replacing a file."""

import contextlib
import os
import re
import unicodedata
from itertools import count
from pathlib import Path, PurePosixPath

from fd.art.checking import check_content
from fd.art.sources import Art, FolderArt, file_at
from fd.art.uses import written_uses
from schemas import limits
from schemas.fields.art import MUSIC_NAME, MUSIC_SUFFIXES, ArtName
from schemas.fields.spelling import either
from schemas.files.course_edits import with_values
from schemas.files.course_text import CourseText
from schemas.problems import FileError, Refusal, file_error
from schemas.text.files import write_bytes

ART_FOLDER = "art"
_LONGEST_STEM = 60


def kind_and_limit(name: str) -> tuple[str, int]:
    """Return what messages call a file of this name, and its limit in bytes."""
    is_music = name.lower().endswith(MUSIC_SUFFIXES)
    return ("piece of music", limits.MUSIC_BYTES) if is_music else ("picture", limits.PICTURE_BYTES)


def adopt_file(path: Path, folder: Path, kind: ArtName) -> str:
    """Return the name by which a course in a folder can use a file. Raises FileError.

    One from elsewhere is copied into the folder's `art`.
    """
    if path.suffix.lower() not in kind.suffixes:
        raise file_error(path, f"it cannot be used here; use {either(kind.suffixes)}")
    check_content(file := file_at(path), kind is MUSIC_NAME)
    # Either step fails for a file from elsewhere, or one whose name a course cannot hold.
    with contextlib.suppress(ValueError):
        name = Path(os.path.realpath(path)).relative_to(os.path.realpath(folder)).as_posix()
        if kind.read(name) == name:
            return name
    stem = re.sub(r"[^\w -]+", "-", unicodedata.normalize("NFC", path.stem))[:_LONGEST_STEM]
    name = kind.read(f"{ART_FOLDER}/{stem.strip() or 'file'}{path.suffix.lower()}")
    return _store(file.read(*kind_and_limit(name)), folder, name)


def carry_files(source: CourseText, art: Art, folder: Path) -> CourseText:
    """Copy a course's files to another folder, and return its text for there. Raises FileError.

    The text differs only if another file there has one of the names. Missing files stay missing.
    """
    uses, names = written_uses(source), {}
    for name in dict.fromkeys(use.name for use in uses):
        try:
            data = art.file(name).read(*kind_and_limit(name))
        except FileError:
            continue
        names[name] = _store(data, folder, name)
    renamed = {
        use.path: names[use.name] for use in uses if names.get(use.name, use.name) != use.name
    }
    return with_values(source, renamed) if renamed else source


def _store(data: bytes, folder: Path, name: str) -> str:
    """Keep bytes under a name, or the first like it that is free or holds them, and return that."""
    wanted, art = PurePosixPath(name), FolderArt(folder)
    for number in count(1):
        name = str(wanted if number == 1 else wanted.with_stem(f"{wanted.stem}-{number}"))
        try:
            there = art.file(name)
        except Refusal:
            if not (folder / name).is_symlink():
                raise
            continue
        except FileError:
            if not os.path.lexists(folder / name):
                break
        else:
            if there.size == len(data) and there.read(*kind_and_limit(name)) == data:
                return name
    try:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise file_error(folder / name, f"not saved: {error.strerror}") from None
    write_bytes(folder / name, data, *kind_and_limit(name))
    return name
