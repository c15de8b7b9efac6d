"""Playing on under an edited course."""

from fd.engine.config import CourseConfig
from fd.engine.levels import adopt_level_values
from fd.engine.mission import MOST_LIVES
from fd.engine.randomizers import Randomizer
from fd.engine.state import State
from fd.engine.triggers import mark_fired, spent_triggers


def change_course(game: State, config: CourseConfig, level: int) -> None:
    """Put a game that waits for a piece under another course, as that course's `level`.

    Counters carry over by name, and what has fired by the trigger's content.
    """
    mission = game.mission
    counters = game.counters
    spent = [(trigger.of_course, trigger.content) for trigger in spent_triggers(game)]
    if config.randomizer != game.config.randomizer:
        game.supply.randomizer = Randomizer(config.randomizer, game.supply.randomizer.stream)
    game.config = config
    game.level = level
    game.board = game.board.resized(config.height)
    adopt_level_values(game)

    mission.counters = [counters.get(each.name, each.initial) for each in config.counters]
    mission.grade = min(mission.grade, len(config.grades))
    if config.unlimited_lives:
        mission.lives = MOST_LIVES
    mission.course_fired = mission.level_fired = 0
    for trigger in game.level_config.triggers.every:
        if (trigger.of_course, trigger.content) in spent:
            mark_fired(game, trigger)
