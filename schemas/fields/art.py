"""The names of pictures and music: a built-in one, or a file inside the course's folder."""

import re
import unicodedata
from collections.abc import Mapping
from pathlib import PurePosixPath, PureWindowsPath
from typing import Any, Final

from schemas import limits
from schemas.fields.spelling import as_choice, either, nearest
from schemas.fields.values import Text, ValueKind
from schemas.problems import printable

PICTURE_SUFFIXES: Final = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".apng")
MUSIC_SUFFIXES: Final = (".ogg", ".mp3", ".flac", ".wav", ".opus", ".m4a")
NOTHING: Final = "none"

BACKGROUNDS: Final = {
    "dawn": "Mountain ridges before a rising sun.",
    "sea": "Open water under a low moon.",
    "forest": "Firs in the mist.",
    "dunes": "Sand in the evening.",
    "city": "Lit towers at night.",
    "cavern": "Crystals underground.",
    "aurora": "Northern lights over snow.",
    "embers": "A volcano, and its sparks.",
    "stars": "A ringed planet in deep space.",
}
TUNES: Final = {
    "stroll": "Bright and unhurried.",
    "ponder": "Slow and quiet, for thinking.",
    "drive": "A steady push.",
    "chase": "Fast and tense.",
    "boss": "Heavy and menacing.",
    "summit": "Fast and triumphant.",
}

# A cover has this many squares each way, each a digit from 0 for clear to 9 for opaque.
COVER_SQUARES: Final = 20
_COVER = f"[1-9][0-9]{{0,4}}x[1-9][0-9]{{0,4}} [0-9]{{{COVER_SQUARES**2}}}"


def is_file_name(name: str | None) -> bool:
    """Return whether a background, a music or a picture is a file, and not built in or none."""
    return "." in (name or "")


def path_fault(name: str) -> str:
    """Say why a name with "/" between its parts could lead out of a folder; "" if it cannot."""
    if name.startswith("/") or PureWindowsPath(name).drive:
        return "is an absolute path"
    # Windows ignores spaces and dots at the end of a part.
    if any(part and not part.strip(". ") and part != "." for part in name.split("/")):
        return 'leads out of the folder with ".."'
    return "has a character that no file can have" if re.search("[:\0]", name) else ""


class ArtName(ValueKind):
    """A file inside the course's folder, one of the `built_in` names, or "none"."""

    def __init__(self, suffixes: tuple[str, ...], built_in: Mapping[str, str]) -> None:
        self.suffixes = suffixes
        self.built_in = built_in

    @property
    def allowed(self) -> str:
        file = f"a file in the course's folder that ends in {either(self.suffixes)}"
        names = [f'"{name}"' for name in (NOTHING, *self.built_in)]
        return f"{', '.join(names)}, or {file}" if self.built_in else file

    def read(self, raw: object) -> str:
        if not isinstance(raw, str):
            raise self.refuse(raw, "is not text in quotes")
        name = unicodedata.normalize("NFC", Text().read(raw)).strip().replace("\\", "/")
        if (word := as_choice(name)) in ("", NOTHING, *self.built_in):
            return word or NOTHING
        if fault := path_fault(name):
            raise self.refuse(raw, fault)
        if printable(name) != name:
            raise self.refuse(raw, 'has a control character (write "/" between folders)')
        if len(name) > limits.ART_NAME:
            raise self.refuse(raw, f"is longer than {limits.ART_NAME} characters")
        path = PurePosixPath(name)
        if path.suffix.lower() not in self.suffixes:
            guess = nearest(word, self.built_in)
            fault = f'is not known (did you mean "{guess}"?)' if guess else "is not known"
            raise self.refuse(raw, "is another kind of file" if path.suffix else fault)
        return str(path)

    def json_schema(self) -> dict[str, Any]:
        return {"type": "string", "maxLength": limits.ART_NAME}


BACKGROUND_NAME: Final = ArtName(PICTURE_SUFFIXES, BACKGROUNDS)
MUSIC_NAME: Final = ArtName(MUSIC_SUFFIXES, TUNES)
PICTURE_NAME: Final = ArtName(PICTURE_SUFFIXES, {})


class Cover(ValueKind):
    """A picture's size in pixels, and how opaque it is square by square, from the top left."""

    @property
    def allowed(self) -> str:
        return f'a size such as "640x480", a space, and {COVER_SQUARES**2} digits'

    def read(self, raw: object) -> str:
        if not (isinstance(raw, str) and re.fullmatch(_COVER, raw)):
            raise self.refuse(raw)
        return raw

    def json_schema(self) -> dict[str, Any]:
        return {"type": "string", "pattern": f"^{_COVER}$"}
