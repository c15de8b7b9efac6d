"""Writing a pack's files into its zip."""

import contextlib
from collections.abc import Iterable, Iterator
from itertools import chain

from fd.art.carrying import kind_and_limit
from fd.art.uses import written_uses
from fd.courses.library import CourseAndArt
from schemas.files.archive import name_key, write_archive
from schemas.files.json_file import format_json
from schemas.files.pack_file import COURSE_NAME, MANIFEST_NAME
from schemas.pack import Pack
from schemas.problems import FileError
from schemas.text.files import AnyPath


def write_pack(
    path: AnyPath, opened: CourseAndArt, manifest: Pack, proofs: Iterable[tuple[str, bytes]]
) -> None:
    """Save a pack atomically, with those of the course's files that exist. Raises FileError."""
    texts = {MANIFEST_NAME: format_json(manifest), COURSE_NAME: opened.source.text}
    first = [(name, text.encode()) for name, text in texts.items()]
    write_archive(path, "pack", chain(first, _art_files(opened), proofs))


def _art_files(opened: CourseAndArt) -> Iterator[tuple[str, bytes]]:
    for name in {name_key(use.name): use.name for use in written_uses(opened.source)}.values():
        with contextlib.suppress(FileError):
            yield name, opened.art.file(name).read(*kind_and_limit(name))
