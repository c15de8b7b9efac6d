"""Gimmicks that change only what the player sees."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from schemas import limits
from schemas.fields.art import NOTHING, PICTURE_NAME, Cover
from schemas.fields.diagrams import Diagram
from schemas.fields.values import Choice, Frames, Whole
from schemas.gimmicks.base import GimmickModel, Traits, leaves_stack_alone

__all__ = [
    "Colourless",
    "Fade",
    "Invisible",
    "Layer",
    "NoGhost",
    "Outline",
    "OwnPicture",
    "Previews",
    "UpsideDown",
    "XRay",
]


class Previews(GimmickModel):
    """Fewer coming pieces are shown, or none."""

    title = "Fewer previews"
    traits: ClassVar[Traits] = leaves_stack_alone()

    kind: Literal["previews"] = "previews"
    count: Annotated[int, Whole(0, 5, "pieces")] = Field(
        default=1, description="The most that are shown."
    )

    @property
    def name(self) -> str:
        return self.title if self.count else "No previews"


class Fade(GimmickModel):
    """Blocks fade away some time after they lock."""

    title = "Fading stack"
    traits: ClassVar[Traits] = leaves_stack_alone()

    kind: Literal["fade"] = "fade"
    after: Annotated[int, Frames(0)] = Field(
        default=240, description="How long a block stays in full view."
    )
    over: Annotated[int, Frames(1)] = Field(default=60, description="How long it takes to fade.")


class XRay(GimmickModel):
    """The stack shows only in a beam that sweeps across it."""

    title = "X-ray"
    traits: ClassVar[Traits] = leaves_stack_alone()

    kind: Literal["x-ray"] = "x-ray"
    every_time: Annotated[int, Frames(30)] = Field(
        default=120, description="The time from one sweep to the next."
    )
    width: Annotated[int, Whole(1, 8, "columns")] = Field(
        default=4, description="The width of the beam with its afterglow."
    )


class NoGhost(GimmickModel):
    """The place where the piece would land is not shown."""

    title = "No ghost"
    traits: ClassVar[Traits] = leaves_stack_alone(handicap=6)

    kind: Literal["no-ghost"] = "no-ghost"


class Invisible(GimmickModel):
    """Blocks vanish as they lock."""

    title = "Invisible stack"
    traits: ClassVar[Traits] = leaves_stack_alone()

    kind: Literal["invisible"] = "invisible"


class Outline(GimmickModel):
    """Only the edge of the stack is drawn."""

    title = "Outline only"
    traits: ClassVar[Traits] = leaves_stack_alone(handicap=15)

    kind: Literal["outline"] = "outline"


class Colourless(GimmickModel):
    """Blocks, pieces and previews are all one colour."""

    title = "Colourless"
    traits: ClassVar[Traits] = leaves_stack_alone(handicap=4)

    kind: Literal["colourless"] = "colourless"


class UpsideDown(GimmickModel):
    """The field is drawn with its floor at the top. Left is still left."""

    title = "Upside down"
    traits: ClassVar[Traits] = leaves_stack_alone(handicap=25)

    kind: Literal["upside-down"] = "upside-down"


Picture = Literal["blossoms", "curtain", "fog", "spotlight", "blinds", "mask"]
PICTURES: dict[Picture, str] = {
    "blossoms": "A blizzard of cherry blossoms blows across the field.",
    "curtain": "A curtain rises from the floor, and sinks again.",
    "fog": "Banks of fog drift over the field.",
    "spotlight": "All is dark but a circle around the piece.",
    "blinds": "The slats of a blind slide down the field.",
    "mask": "Panes of stained glass cover the cells that you paint.",
}


class Layer(GimmickModel):
    """A moving picture is drawn over the field."""

    title = "Layer"
    traits: ClassVar[Traits] = leaves_stack_alone()
    used_when = {"mask": ("picture", "mask")}

    kind: Literal["layer"] = "layer"
    picture: Annotated[Picture, Choice()] = Field(
        default="blossoms", description="Which picture it is."
    )
    density: Annotated[int, Whole(1, 100, "%")] = Field(
        default=50, description="How much it hides."
    )
    # The limit keeps every picture under three flashes a second.
    speed: Annotated[int, Whole(0, 300, "%")] = Field(default=100, description="How fast it moves.")
    mask: Annotated[str, Diagram(limits.VISIBLE_ROWS)] = Field(
        default="", description="The cells that a mask covers, each in its letter's colour."
    )

    @property
    def name(self) -> str:
        return self.picture.capitalize()


class OwnPicture(GimmickModel):
    """A picture or an animation of your own is drawn over the field."""

    title = "Own picture"
    traits: ClassVar[Traits] = leaves_stack_alone()
    since_format = 2
    used_when = {
        "direction": ("motion", "scroll"),
        "speed": ("motion", "scroll", "pulse", "scatter"),
        "height": ("motion", "still", "scroll", "pulse"),
    }

    kind: Literal["picture"] = "picture"
    file: Annotated[str, PICTURE_NAME] = Field(default=NOTHING, description="The picture.")
    motion: Annotated[Literal["still", "scroll", "pulse", "scatter"], Choice()] = Field(
        default="still",
        description="It stands, scrolls as tiles, fades in and out, or blows about as blossoms do.",
    )
    direction: Annotated[Literal["down", "up", "left", "right"], Choice()] = Field(
        default="down", description="The way that it scrolls."
    )
    density: Annotated[int, Whole(1, 100, "%")] = Field(
        default=70, description="How opaque it is or, if it is scattered, how many there are."
    )
    speed: Annotated[int, Whole(0, 300, "%")] = Field(default=100, description="How fast it moves.")
    size: Annotated[int, Whole(10, 300, "%")] = Field(
        default=100,
        description="At 100 it just fits the field or, if it is scattered, is a blossom's size.",
    )
    height: Annotated[int, Whole(0, 100, "%")] = Field(
        default=50, description="Where it stands: 0 is on the floor, and 100 at the top."
    )
    cover: Annotated[str | None, Cover()] = Field(
        default=None,
        description="What it hides. Leave it out: it is measured from the file, for replays.",
    )

    @property
    def name(self) -> str:
        return "Picture"


AnyLayer = Layer | OwnPicture
SightGimmick = Previews | NoGhost | Fade | Invisible | Outline | XRay | Colourless | UpsideDown
