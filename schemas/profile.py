"""How the bot plays. These are models of players, not measurements of any."""

from fractions import Fraction
from itertools import pairwise
from typing import Annotated, Final

from pydantic import Field

from schemas import limits
from schemas.fields.model import Model
from schemas.fields.values import Frames, Whole

PROFILE_FORMAT: Final = 1


class Profile(Model):
    """A bot's abilities. The defaults are those of `skilled`."""

    format: Annotated[int, Whole(1, PROFILE_FORMAT)] = Field(
        default=PROFILE_FORMAT, description="The version of the profile format."
    )
    reaction: Annotated[int, Frames(0, 600)] = Field(
        default=22,
        description="The mean time from seeing a piece, in the preview if any, to the first press.",
    )
    tap: Annotated[int, Frames(1, 60)] = Field(default=6, description="From one press to the next.")
    look_ahead: Annotated[int, Whole(0, 3, "pieces")] = Field(
        default=0,
        title="Look-ahead",
        description="How many coming pieces it plans for, if they are shown.",
    )
    slips: Annotated[int, Whole(0, 1000, "in 1,000")] = Field(
        default=25, description="How often a piece goes a column or a turn off."
    )
    doubt: Annotated[int, Whole(0, 5000)] = Field(
        default=200,
        description="The most by which it misjudges a move. A new hole costs about 800.",
    )
    memory: Annotated[int, Whole(0, 100, "%")] = Field(
        default=50, description="How much of what a gimmick hides it still knows."
    )


class Profiles(Model):
    """The profiles that the editor's bot plays with."""

    novice: Profile = Field(
        default=Profile(reaction=45, tap=12, slips=70, doubt=600, memory=15),
        description="Slow, and often wrong.",
    )
    skilled: Profile = Field(default=Profile(), description="Weighs every placement in its reach.")
    master: Profile = Field(
        default=Profile(reaction=13, tap=4, look_ahead=1, slips=6, doubt=0, memory=80),
        description="Quick, and plans for the next piece.",
    )
    perfect: Profile = Field(
        default=Profile(reaction=0, tap=1, look_ahead=2, slips=0, doubt=0, memory=100),
        description="Presses on any frame, never slips, and sees through everything.",
    )


PROFILES: Final[dict[str, Profile]] = dict(Profiles())

MOST_SKILL: Final = limits.SKILL
# Where the human profiles stand on the scale of skill. `perfect` is above it.
SKILLS: Final = {"novice": 20, "skilled": 55, "master": 85}
_LANDMARKS: Final = {
    0: Profile(reaction=70, tap=18, slips=150, doubt=1400, memory=0),
    **{skill: PROFILES[name] for name, skill in SKILLS.items()},
    MOST_SKILL: Profile(reaction=9, tap=3, look_ahead=2, slips=2, doubt=0, memory=92),
}


class ProfileBetween(Profile):
    """A profile between two landmarks of the scale, where three abilities are not whole numbers.

    Each is one more than its field on so many percent of the turns. Rounded, they would make the
    scale a staircase, with steps of thirty points in a clear rate.
    """

    reaction_percent: int
    tap_percent: int
    look_ahead_percent: int


def profile_at(skill: int) -> Profile:
    """Return the profile of a skill from 0, a first game, to 100, the edge of human play."""
    if not 0 <= skill <= MOST_SKILL:
        raise ValueError(f"a skill is from 0 to {MOST_SKILL}, not {skill}")
    if skill in _LANDMARKS:
        return _LANDMARKS[skill]
    low, high = next(pair for pair in pairwise(_LANDMARKS) if skill <= pair[1])
    share = Fraction(skill - low, high - low)
    pairs = zip(_LANDMARKS[low], _LANDMARKS[high], strict=True)
    exact = {key: a + (b - a) * share for (key, a), (_, b) in pairs}
    values = {key: round(value) for key, value in exact.items()}
    for key in ("reaction", "tap", "look_ahead"):
        values[key], values[f"{key}_percent"] = divmod(round(100 * exact[key]), 100)
    return ProfileBetween(**values)
