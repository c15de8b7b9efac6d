"""What the user has chosen for the replay library. Its index holds nothing that could be lost."""

from typing import Annotated, Final

from pydantic import Field

from schemas.fields.model import Model
from schemas.fields.values import Text, Whole

LIBRARY_FORMAT: Final = 1

_Path = Annotated[str, Text(paragraphs=True)]


class Library(Model):
    """The places that the library looks in besides the recordings, and the starred replays."""

    format: Annotated[int, Whole(1, LIBRARY_FORMAT)] = Field(
        default=LIBRARY_FORMAT, description="The version of the library format."
    )
    sources: tuple[_Path, ...] = Field(default=(), description="Folders and single files.")
    stars: tuple[_Path, ...] = Field(default=(), description="Replay files.")
