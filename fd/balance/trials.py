"""One try by the bot at one level, from the state in which a player arrives there."""

import random
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from fd.balance.causes import Witness
from fd.balance.stages import Stage
from fd.bot.playing import play
from fd.configure import configure_part
from fd.engine.carryover import Carryover, arrive, carryover_of
from fd.engine.game import start_game
from fd.progress import Progress
from schemas import limits
from schemas.profile import MOST_SKILL, profile_at

# Where players of a skill do not get through, the weakest who do are the ones who arrive.
_LEAD_IN_BOOSTS = (0, 0, 2, 6, 15, 35, MOST_SKILL)
_profile_at = cache(profile_at)


class Trial(NamedTuple):
    """A game to play: from `carried` or, if there is a `lead_in`, from where that leaves off."""

    stage: Stage
    skill: int
    seed: int
    carried: Carryover | None = None
    lead_in: tuple[Stage, ...] = ()


class Outcome(NamedTuple):
    """How a trial went. `cause` is why it was lost, and empty if it was cleared."""

    skill: int
    cause: str
    # What it began with, and what it takes on to the next level.
    arrived_with: Carryover | None
    left_with: Carryover | None
    # The last level of the lead-in that nobody cleared; 0 if none.
    stuck_at: int = 0


def lead_in_skills(skill: int) -> list[int]:
    """Return the skills with which a level of a lead-in is tried, until one clears it."""
    return [min(MOST_SKILL, skill + boost) for boost in _LEAD_IN_BOOSTS]


def play_trials(trials: Sequence[Trial], progress: Progress) -> list[Outcome]:
    """Play some trials. This is the work that goes to other processes."""
    return [_play_trial(trial, progress) for trial in trials]


def _play_trial(trial: Trial, progress: Progress) -> Outcome:
    carried, stuck_at, dice = trial.carried, 0, random.Random(trial.seed)
    for stage in trial.lead_in:
        skills = lead_in_skills(trial.skill)
        tries = (
            _try(stage, each, dice.randint(0, limits.SEED), carried, progress) for each in skills
        )
        carried = next((each.left_with for each in tries if each.left_with), None)
        if carried is None:
            stuck_at = stage.number
    return _try(trial.stage, trial.skill, trial.seed, carried, progress)._replace(stuck_at=stuck_at)


def _try(
    stage: Stage, skill: int, seed: int, carried: Carryover | None, progress: Progress
) -> Outcome:
    config, number, profile = (
        configure_part(stage.part, stage.number),
        stage.number,
        _profile_at(skill),
    )
    game = arrive(config, seed, number, carried) if carried else start_game(config, seed, number)
    witness = Witness(stage.part, profile)
    _, (played,) = play(game, stage.part, profile, number, witness, progress, tries=1)
    if played.ending != "cleared":
        return Outcome(skill, witness.cause(game, played.ending), carried, None)
    return Outcome(skill, "", carried, None if game.ending == "finished" else carryover_of(game))
