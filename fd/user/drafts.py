"""Copies of unsaved work, which outlive a crash or a kill."""

from pathlib import Path

from fd.user.owned_file import OwnedFile
from schemas.draft import Draft
from schemas.files.json_file import load_json, save_json
from schemas.problems import FileError


class DraftFile(OwnedFile):
    """The file of one draft."""

    suffix = ".draft"

    def write(self, draft: Draft) -> None:
        """Replace the draft. Raises FileError."""
        self.claim()
        save_json(draft, self.path)


def abandoned_drafts(folder: Path) -> list[tuple[DraftFile, Draft | FileError]]:
    """Claim and read the drafts that no running copy owns."""
    found: list[tuple[DraftFile, Draft | FileError]] = []
    for file in DraftFile.abandoned(folder):
        try:
            found.append((file, load_json(Draft, file.path)))
        except FileError as error:
            found.append((file, error))
    return found
