"""What a trigger can do: a union on `kind`."""

from fractions import Fraction
from typing import Annotated, Any, ClassVar, Literal, Self, get_args

from pydantic import BeforeValidator, Field, field_validator, model_validator

from schemas import limits
from schemas.expressions.kinds import Expression, Identifier
from schemas.fields.art import BACKGROUND_NAME, MUSIC_NAME
from schemas.fields.diagrams import Block, Diagram, Letters
from schemas.fields.model import Model, tag_of
from schemas.fields.unions import KindModel, OrKindAlone, with_usual_kind
from schemas.fields.values import Choice, Frames, Gravity, Text, Whole
from schemas.gimmicks import GIMMICKS, Gimmick, OneOff

__all__ = [
    "Add",
    "Apply",
    "Change",
    "CutOff",
    "Deal",
    "DelayChanges",
    "Erase",
    "Finish",
    "GoTo",
    "Lose",
    "Pile",
    "Put",
    "Say",
    "Scenery",
    "Set",
    "Start",
    "Stop",
    "Win",
]

Moment = Literal["turn", "begin", "goal"]
Value = Annotated[int | str, Expression()]
Words = Annotated[str, Text()]


class ActionModel(KindModel):
    """The base of every action, whose docstring is its entry in the editor and in the manual."""

    title: ClassVar[str]
    # The triggers that can have it, by their `on`.
    moments: ClassVar[tuple[Moment, ...]] = get_args(Moment)
    # Whether it decides how the turn ends, and so skips all that was still to run.
    is_final: ClassVar[bool] = False


class FinalAction(ActionModel):
    """An action that ends the try, the level or the game."""

    moments: ClassVar[tuple[Moment, ...]] = ("turn", "goal")
    is_final = True


class Add(ActionModel):
    """Adds to a counter, the score, the lives, this try's time limit or every deadline."""

    title = "Add to"

    kind: Literal["add"] = "add"
    name: Annotated[str, Identifier()] = Field(
        description='A counter, "score", "lives", "time_limit" or "deadline".'
    )
    value: Value = Field(default=1, description="How much. It can be negative.")


class Set(ActionModel):
    """Sets a counter."""

    title = "Set a counter"

    kind: Literal["set"] = "set"
    name: Annotated[str, Identifier()] = Field(description="The counter.")
    value: Value = Field(description="Its new value.")


class DelayChanges(Model):
    """The timings to change. The others stay as they are."""

    entry: Annotated[int | None, Frames(0)] = Field(default=None, description="The entry delay.")
    line_entry: Annotated[int | None, Frames(0)] = Field(
        default=None, description="The entry delay after a clear."
    )
    line_clear: Annotated[int | None, Frames(0)] = Field(
        default=None, description="The line-clear delay."
    )
    lock: Annotated[int | None, Frames(1)] = Field(default=None, description="The lock delay.")
    das: Annotated[int | None, Frames(1)] = Field(
        default=None, title="DAS", description="The delay before auto-shift."
    )
    arr: Annotated[int | None, Frames(1)] = Field(
        default=None, title="ARR", description="The time between repeated shifts."
    )


class Change(ActionModel):
    """Changes gravity or delays until the try ends."""

    title = "Change the speed"

    kind: Literal["change"] = "change"
    gravity: Annotated[Fraction | None, Gravity()] = Field(
        default=None, description="The new gravity."
    )
    delays: DelayChanges = Field(default=DelayChanges(), description=DelayChanges.__doc__)

    @field_validator("delays", mode="before")
    @classmethod
    def _take_given_delays(cls, delays: Any) -> Any:
        # A script may well pass a level's `Delays`.
        return delays.model_dump(exclude_unset=True) if isinstance(delays, Model) else delays


class Start(ActionModel):
    """Starts a gimmick until the try ends, in place of any of its kind."""

    title = "Start a gimmick"

    kind: Literal["start"] = "start"
    gimmick: Gimmick = Field(description='Any gimmick but "dig".')

    @model_validator(mode="after")
    def _is_not_dig(self) -> Self:
        if self.gimmick.kind == "dig":
            raise ValueError('"dig" acts only as a level begins; apply "rise" to add rows')
        return self


class Stop(ActionModel):
    """Stops every gimmick of a kind."""

    title = "Stop a gimmick"

    kind: Literal["stop"] = "stop"
    gimmick: Annotated[str, Choice(*GIMMICKS)] = Field(description="The kind to stop.")

    @field_validator("gimmick", mode="before")
    @classmethod
    def _take_kind(cls, gimmick: Any) -> Any:
        is_bare_table = isinstance(gimmick, dict) and list(gimmick) == ["kind"]
        return gimmick["kind"] if is_bare_table else gimmick


class Apply(ActionModel):
    """Has a gimmick act on the stack now."""

    title = "Apply a gimmick once"

    kind: Literal["apply"] = "apply"
    gimmick: OneOff = Field(description='"rise", "mirror", "scroll", "shotgun" or "negative".')
    times: Value = Field(default=1, description="How often it acts, up to the field's height.")


class Erase(ActionModel):
    """Removes the top rows of the stack."""

    title = "Erase the top rows"

    kind: Literal["erase"] = "erase"
    rows: Value = Field(description="How many. Less than 1 erases none.")


class Pile(ActionModel):
    """Lays rows on top of the stack. One that does not fit pushes the stack out."""

    title = "Pile rows on top"

    kind: Literal["pile"] = "pile"
    pattern: Annotated[str, Diagram()] = Field(description="The rows, as they will lie.")
    times: Value = Field(default=1, description="How often they are laid.")


class Put(ActionModel):
    """Fills or empties one cell. Outside the field it does nothing."""

    title = "Put a block"

    kind: Literal["put"] = "put"
    x: Value = Field(title="Column x", description="From 0 at the left.")
    y: Value = Field(title="Row y", description="From 0 at the floor.")
    block: Annotated[str, Block()] = Field(default="X", description="What the cell becomes.")


class Deal(ActionModel):
    """Puts pieces at the front of the queue."""

    title = "Deal pieces"

    kind: Literal["deal"] = "deal"
    pieces: Annotated[str, Letters()] = Field(
        description=f"The first comes next. A deal has {limits.DEALT_AT_ONCE} at most."
    )


class Say(ActionModel):
    """Shows a message. It changes nothing in the game."""

    title = "Show a message"

    kind: Literal["say"] = "say"
    text: Words = Field(description="{name} stands for that value or counter.")


class Scenery(ActionModel):
    """Changes the background or the music until the try ends. It changes nothing in the game."""

    title = "Change the scenery"

    kind: Literal["scenery"] = "scenery"
    background: Annotated[str | None, BACKGROUND_NAME] = Field(
        default=None, description="The new background."
    )
    music: Annotated[str | None, MUSIC_NAME] = Field(default=None, description="The new music.")


class Win(FinalAction):
    """The goal counts as met."""

    title = "Win the level"
    moments = ("turn",)

    kind: Literal["win"] = "win"


class Lose(FinalAction):
    """The level is failed, which costs a life."""

    title = "Lose a life"

    kind: Literal["lose"] = "lose"
    text: Words = Field(default="", description="Tells the player why.")


class Finish(FinalAction):
    """The game ends here, and is cleared."""

    title = "Finish the game"

    kind: Literal["finish"] = "finish"
    text: Words = Field(default="", description="Shown with the results.")


class CutOff(FinalAction):
    """The game ends here, neither cleared nor lost: an arcade torikan."""

    title = "Cut the game off"

    kind: Literal["cut-off"] = "cut-off"
    text: Words = Field(default="", description="Tells the player why.")


class GoTo(FinalAction):
    """A later level begins."""

    title = "Go to a level"

    kind: Literal["go-to"] = "go-to"
    level: Annotated[int, Whole(2, limits.LEVELS)] = Field(description="Its number.")


AnyAction = (
    Add | Set | Change | Start | Stop | Apply | Erase | Pile | Put | Deal | Say | Scenery
    | Win | Lose | Finish | CutOff | GoTo
)  # fmt: skip
ACTIONS: dict[str, type[ActionModel]] = {tag_of(model): model for model in get_args(AnyAction)}
Action = Annotated[
    AnyAction,
    Field(discriminator="kind"),
    BeforeValidator(with_usual_kind),
    OrKindAlone(ACTIONS.values()),
]
