"""What the application remembers between starts. None of it changes how a game plays."""

import re
from typing import Annotated, Any, Final, Literal

from pydantic import Field, model_validator

from schemas.fields.model import Model
from schemas.fields.spelling import as_choice
from schemas.fields.values import Choice, Flag, Text, ValueKind, Whole
from schemas.profile import Profiles

SETTINGS_FORMAT: Final = 2

Key = Annotated[str, Text()]
LongText = Annotated[str, Text(paragraphs=True)]


def _without_default_hint(data: Any, usual: tuple[str, ...], unbound: str) -> Any:
    """Leave the hint unbound in bindings that do not name it, and use its `usual` control."""
    if not isinstance(data, dict) or "hint" in data:
        return data
    is_taken = any(isinstance(each, str) and as_choice(each) in usual for each in data.values())
    return data | {"hint": unbound} if is_taken else data


class Keys(Model):
    """The key for each button: a place, such as "KeyZ" or "ShiftLeft", or "" for none.

    Anything else is Qt's name for a key, such as "Z" or "Shift", and means every key of that name.
    """

    left: Key = Field(default="ArrowLeft", description="Shift left.")
    right: Key = Field(default="ArrowRight", description="Shift right.")
    down: Key = Field(default="ArrowDown", title="Soft drop", description="Fall faster, and lock.")
    sonic: Key = Field(default="KeyS", title="Sonic drop", description="Drop without locking.")
    hard: Key = Field(default="Space", title="Hard drop", description="Drop and lock.")
    ccw: Key = Field(default="KeyZ", title="Turn left", description="Turn counter-clockwise.")
    cw: Key = Field(default="ArrowUp", title="Turn right", description="Turn clockwise.")
    ccw2: Key = Field(
        default="KeyA", title="Turn left 2", description="A second counter-clockwise key."
    )
    cw2: Key = Field(default="KeyX", title="Turn right 2", description="A second clockwise key.")
    hold: Key = Field(default="KeyC", description="Swap with the held piece.")
    hint: Key = Field(default="KeyH", description="Ask for a hint, where the level has them.")

    @model_validator(mode="before")
    @classmethod
    def _spare_the_players_keys(cls, data: Any) -> Any:
        return _without_default_hint(data, ("keyh", "h"), "")


# Format 1 knew keys only by name.
_FORMAT_1_KEYS = {
    "left": "Left", "right": "Right", "down": "Down", "sonic": "S", "hard": "Space",
    "ccw": "Z", "cw": "Up", "ccw2": "A", "cw2": "X", "hold": "C",
}  # fmt: skip
_CONTROL_PATTERN = (
    "none|a|b|x|y|back|start|guide|(left|right)-(shoulder|trigger|stick)"
    "|(right-stick-|hat-[1-9][0-9]*-)?(left|right|up|down)"
    "|button-[1-9][0-9]*|axis-[1-9][0-9]*-(minus|plus)"
)


class ControlName(ValueKind):
    """A part of a pad, by its usual name or else by its number."""

    @property
    def allowed(self) -> str:
        return '"none" or a control, as "a", "up", "left-shoulder", "button-9" or "axis-3-plus"'

    def read(self, raw: object) -> str:
        word = as_choice(raw) if isinstance(raw, str) else ""
        if not re.fullmatch(_CONTROL_PATTERN, word):
            raise self.refuse(raw, "is not known")
        return word

    def json_schema(self) -> dict[str, Any]:
        return {"type": "string", "pattern": f"^({_CONTROL_PATTERN})$"}


Control = Annotated[str, ControlName()]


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
    hint: Control = Field(default="back", description="Ask for a hint, where the level has them.")
    pause: Control = Field(default="start", description="Pause the game.")

    @model_validator(mode="before")
    @classmethod
    def _spare_the_players_controls(cls, data: Any) -> Any:
        return _without_default_hint(data, ("back",), "none")


def _is_format_1(written: object) -> bool:
    try:
        return bool(Whole(1, SETTINGS_FORMAT).read(written) == 1)
    except ValueError:
        return False


class Settings(Model):
    """Falling Down Studio's settings."""

    format: Annotated[int, Whole(1, SETTINGS_FORMAT)] = Field(
        default=SETTINGS_FORMAT, description="The version of the settings format."
    )
    player: Annotated[str, Text()] = Field(
        default="", title="Your name", description="It is written into the games that you record."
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
    backgrounds: Annotated[bool, Flag()] = Field(
        default=True, description="Show each level's picture around the field."
    )
    touch_buttons: Annotated[Literal["auto", "on", "off"], Choice()] = Field(
        default="auto", description="Buttons around the field. Auto shows them on a touch screen."
    )
    wait_to_read: Annotated[bool, Flag()] = Field(
        default=True,
        title="Wait at a new mission",
        description="A level that brings a new briefing or board waits for a key. No clock runs.",
    )
    rate_in_background: Annotated[bool, Flag()] = Field(
        default=True,
        title="Rate levels in the background",
        description="The bot rates each course that is shown, once. It rests while you play.",
    )
    volume: Annotated[int, Whole(0, 100, "%")] = Field(
        default=70, title="Effects", description="The volume of the sound effects."
    )
    music_volume: Annotated[int, Whole(0, 100, "%")] = Field(
        default=50, title="Music", description="The volume of the music."
    )
    keys: Keys = Field(default=Keys(), description=Keys.__doc__)
    pad: Pad = Field(default=Pad(), description=Pad.__doc__)
    four_way: Annotated[bool, Flag()] = Field(
        default=True,
        title="Filter a pad's diagonals",
        description="Up and Down do not engage while the stick or D-pad leans left or right.",
    )
    profiles: Profiles = Field(default=Profiles(), description=Profiles.__doc__)
    last_course: LongText = Field(default="", description="The course to open at the next start.")
    workspace: Annotated[Literal["edit", "play", "inspect", "library"], Choice()] = Field(
        default="edit", description="The workspace that was last in front."
    )
    recent_files: tuple[LongText, ...] = Field(default=(), description="Courses, the newest first.")
    panels: LongText = Field(default="", description="The sizes of the panels.")
    geometry: LongText = Field(
        default="", description="The window's place and size, as Qt encodes them."
    )

    @model_validator(mode="before")
    @classmethod
    def _from_format_1(cls, data: Any) -> Any:
        """Its keys stay names, which keep their meaning under the layout that chose them."""
        if not (isinstance(data, dict) and _is_format_1(data.get("format"))):
            return data
        keys = data.get("keys", {})
        named = _FORMAT_1_KEYS | keys if isinstance(keys, dict) else keys
        # Someone who had turned the sound off does not want music either.
        silence = {"music_volume": 0} if data.get("volume") == 0 else {}
        return silence | data | {"format": SETTINGS_FORMAT, "keys": named}
