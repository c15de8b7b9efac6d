"""Playing on under an edited course."""

from fd.engine.actions import restage
from fd.engine.config import CourseConfig
from fd.engine.gimmicks.handling import OwnShapes
from fd.engine.levels import adopt_level_values
from fd.engine.mission import MOST_LIVES
from fd.engine.randomizers import Randomizer
from fd.engine.scenery import NO_SCENERY
from fd.engine.script import Amend
from fd.engine.state import State
from fd.engine.triggers import mark_fired, spent_triggers


def change_course(game: State, config: CourseConfig, level: int) -> None:
    """Put a game that waits for a piece under another course, as that course's `level`.

    Counters and the grade carry over by name, and what has fired by the trigger's content.
    """
    mission = game.mission
    counters = game.counters
    spent = [(trigger.of_course, trigger.content) for trigger in spent_triggers(game)]
    mission.grade = _rank_of(game, config)
    if config.unlimited_lives or game.config.unlimited_lives:
        mission.lives = MOST_LIVES if config.unlimited_lives else config.lives
    mission.amendments = [each for each in mission.amendments if _has_pieces_for(config, each)]
    if config.randomizer != game.config.randomizer:
        game.supply.randomizer = Randomizer(config.randomizer, game.supply.randomizer.stream)
    game.config = config
    game.level = level
    game.board = game.board.resized(config.height)
    adopt_level_values(game)
    # What was shown before may be a level that the new course lacks.
    chosen, mission.scenery = mission.scenery, NO_SCENERY
    restage(game, chosen.background, chosen.music)

    mission.counters = [counters.get(each.name, each.initial) for each in config.counters]
    mission.course_fired = mission.level_fired = 0
    for trigger in game.level_config.triggers.every:
        if (trigger.of_course, trigger.content) in spent:
            mark_fired(game, trigger)


def _rank_of(game: State, config: CourseConfig) -> int:
    rank, names = game.mission.grade, [grade.name for grade in config.grades]
    if rank and (name := game.config.grades[rank - 1].name) in names:
        return names.index(name) + 1
    return min(rank, len(names))


def _has_pieces_for(config: CourseConfig, amendment: Amend) -> bool:
    """Return False for a started `shapes` gimmick that deals a piece which the course lacks."""
    behaviour = None if amendment.starts is None else amendment.starts.behaviour
    return not isinstance(behaviour, OwnShapes) or all(
        letter in config.shapes for letter in behaviour.letters
    )
