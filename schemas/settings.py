"""What the application remembers between starts. None of it changes how a game plays."""

from typing import Annotated, Final, Literal

from pydantic import Field

from schemas.model import Model
from schemas.values import Choice, Flag, Text, Whole

SETTINGS_FORMAT: Final = 1

Key = Annotated[str, Text()]
LongText = Annotated[str, Text(paragraphs=True)]


class Keys(Model):
    """The key for each button, by Qt's name for it. "" leaves a button without a key."""

    left: Key = Field(default="Left", description="Shift left.")
    right: Key = Field(default="Right", description="Shift right.")
    down: Key = Field(default="Down", title="Soft drop", description="Fall faster, and lock.")
    sonic: Key = Field(default="S", title="Sonic drop", description="Drop without locking.")
    hard: Key = Field(default="Space", title="Hard drop", description="Drop and lock.")
    ccw: Key = Field(default="Z", title="Turn left", description="Turn counter-clockwise.")
    cw: Key = Field(default="Up", title="Turn right", description="Turn clockwise.")
    ccw2: Key = Field(
        default="A", title="Turn left 2", description="A second counter-clockwise key."
    )
    cw2: Key = Field(default="X", title="Turn right 2", description="A second clockwise key.")
    hold: Key = Field(default="C", description="Swap with the held piece.")


class Settings(Model):
    """Falling Down Studio's settings."""

    format: Annotated[int, Whole(1, SETTINGS_FORMAT)] = Field(
        default=SETTINGS_FORMAT, description="The version of the settings format."
    )
    theme: Annotated[Literal["dark", "light"], Choice()] = Field(
        default="dark", description="The window's colours."
    )
    world_block: Annotated[bool, Flag()] = Field(
        default=False, title="World Block", description="Give the pieces the guideline's colours."
    )
    keys: Keys = Field(default=Keys(), description=Keys.__doc__)
    last_course: LongText = Field(default="", description="The course to open at the next start.")
    geometry: LongText = Field(
        default="", description="The window's place and size, as Qt encodes them."
    )
