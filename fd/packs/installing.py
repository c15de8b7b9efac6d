"""Keeping a checked pack in the user's folder, in place of any other version of its course."""

import contextlib
import shutil
from pathlib import Path
from typing import NamedTuple

from fd.art.sources import PackArt
from fd.courses.identity import version_order
from fd.courses.library import CourseAndArt, Listing
from fd.packs.checking import CheckedPack
from fd.packs.writing import write_pack
from fd.user.folders import Folders, id_stem, make_folder
from schemas import limits
from schemas.course import Course
from schemas.files.archive import name_key
from schemas.files.pack_file import PACK_SUFFIX, PackFile
from schemas.pack import Pack
from schemas.problems import FileError, file_error
from schemas.text.files import replacing

_FALSE_PROOF = {"proof": "", "proved_by": "nobody", "why_unproved": "its proof was false"}


class Edition(NamedTuple):
    """One published version of a course."""

    course: Course
    manifest: Pack

    def is_older_than(self, other: "Edition") -> bool:
        """Return whether its version is lower or, if that is the same, it was published sooner."""
        mine, theirs = (
            (version_order(each.course.version), each.manifest.published) for each in (self, other)
        )
        return mine < theirs


def listing_for(folders: Folders, course: Course) -> Listing:
    """Return where the pack of a course is, or would be, installed."""
    name = id_stem(course.id or course.title) + PACK_SUFFIX
    return Listing(name, "other", folders.packs / name)


def installed_edition(folders: Folders, course: Course) -> Edition | None:
    """Return the installed version of a course, if there is one that can be read."""
    with contextlib.suppress(FileError):
        installed, art = listing_for(folders, course).open()
        assert isinstance(art, PackArt)
        return Edition(installed, art.pack.manifest)
    return None


def install(checked: CheckedPack, folders: Folders) -> Listing:
    """Keep a pack, less any false proofs, and return its listing. Raises FileError."""
    pack, listing = checked.pack, listing_for(folders, checked.course)
    make_folder(folders.packs)
    if PackFile(pack.path).archive.stamp != pack.archive.stamp:
        raise file_error(pack.path, "it changed while it was being checked; open it again")
    if not checked.false_proofs:
        _copy(pack.path, listing.path)
        return listing
    levels = tuple(
        level.model_copy(update=_FALSE_PROOF) if number in checked.false_proofs else level
        for number, level in enumerate(pack.manifest.levels, 1)
    )
    names = {name_key(level.proof): level.proof for level in levels if level.proof}.values()
    write_pack(
        listing.path,
        CourseAndArt(pack.source, PackArt(pack)),
        pack.manifest.model_copy(update={"levels": levels}),
        ((name, pack.read(name, "proof", limits.PROOF_BYTES)) for name in names),
    )
    return listing


def _copy(source: Path, target: Path) -> None:
    with replacing(target) as copy, source.open("rb") as original:
        shutil.copyfileobj(original, copy)
