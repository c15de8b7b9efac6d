"""What the application remembers between starts. None of it changes how a game plays."""

from typing import Annotated, Final, Literal

from pydantic import Field

from schemas.model import Model
from schemas.profile import Profiles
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


PadControl = Literal[
    "none", "left", "right", "up", "down", "a", "b", "x", "y",
    "left-shoulder", "right-shoulder", "left-trigger", "right-trigger", "back",
]  # fmt: skip
Control = Annotated[PadControl, Choice()]


class Pad(Model):
    """The gamepad's control for each button. The directions are both the D-pad and the stick."""

    left: Control = Field(default="left", description="Shift left.")
    right: Control = Field(default="right", description="Shift right.")
    down: Control = Field(default="down", description="Fall faster, and lock.")
    sonic: Control = Field(default="right-shoulder", description="Drop without locking.")
    hard: Control = Field(default="up", description="Drop and lock.")
    ccw: Control = Field(default="a", description="Turn counter-clockwise.")
    cw: Control = Field(default="b", description="Turn clockwise.")
    ccw2: Control = Field(default="x", description="A second counter-clockwise button.")
    cw2: Control = Field(default="y", description="A second clockwise button.")
    hold: Control = Field(default="left-shoulder", description="Swap with the held piece.")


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
    patterns: Annotated[bool, Flag()] = Field(
        default=False,
        title="Colour-blind patterns",
        description="Mark each piece's blocks with a sign.",
    )
    touch_buttons: Annotated[Literal["auto", "on", "off"], Choice()] = Field(
        default="auto", description="Buttons around the field. Auto shows them on a touch screen."
    )
    volume: Annotated[int, Whole(0, 100, "%")] = Field(
        default=70, description="Of the sound effects."
    )
    keys: Keys = Field(default=Keys(), description=Keys.__doc__)
    pad: Pad = Field(default=Pad(), description=Pad.__doc__)
    profiles: Profiles = Field(default=Profiles(), description=Profiles.__doc__)
    last_course: LongText = Field(default="", description="The course to open at the next start.")
    recent_files: tuple[LongText, ...] = Field(default=(), description="Courses, the newest first.")
    panels: LongText = Field(default="", description="The sizes of the panels.")
    geometry: LongText = Field(
        default="", description="The window's place and size, as Qt encodes them."
    )
