"""A real game, to watch, that shows how a level is usually lost."""

from fd.balance.causes import Witness
from fd.balance.results import LevelRating
from fd.balance.stages import stages_of
from fd.balance.trials import lead_in_skills
from fd.bot.playing import play
from fd.configure import configure
from fd.engine.game import Game, start_game
from fd.progress import Progress, no_progress
from fd.replay.recording import Recorder
from schemas.course import Course
from schemas.profile import MOST_SKILL, profile_at
from schemas.replay import Replay

_MOST_SEEDS = 60


def typical_failure(
    course: Course, rating: LevelRating, progress: Progress = no_progress
) -> Replay | None:
    """Return a game in which a player of a level's rating loses it by its commonest cause.

    It begins with the level's lead-in. Failing that cause, any loss will do; None if none is found.
    """
    if rating.rating is None or not rating.causes:
        return None
    config, number = configure(course), rating.level
    skill = min(MOST_SKILL, round(rating.rating))
    lead_in = stages_of(course)[number - 1].lead_in
    first = number if rating.arrival_height is None else lead_in.start
    found: tuple[int, list[int]] | None = None
    for seed in range(_MOST_SEEDS):
        progress(seed / _MOST_SEEDS)
        game, pressed = _lead_in(start_game(config, seed, first), course, number, skill)
        if game.level != number or game.ending is not None:
            continue
        witness = Witness(course, profile_at(skill))
        buttons, (played,) = play(game, course, profile_at(skill), number, witness, tries=1)
        if played.ending != "cleared":
            found = seed, pressed + buttons
            if witness.cause(game, played.ending) == rating.causes[0][0]:
                break
    if found is None:
        return None
    recorder = Recorder(course, seed=found[0], level=first, origin="bot")
    recorder.play(found[1])
    return recorder.replay()


def _lead_in(game: Game, course: Course, number: int, skill: int) -> tuple[Game, list[int]]:
    """Play up to a level if that can be done, and return the game and its buttons."""
    pressed: list[int] = []
    while game.level < number:
        for each in lead_in_skills(skill):
            twin = game.copy()
            buttons, _ = play(twin, course, profile_at(each), game.level, tries=1)
            if twin.level > game.level:
                break
        else:
            break
        game, pressed = twin, pressed + buttons
    return game, pressed
