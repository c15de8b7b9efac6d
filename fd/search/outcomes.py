"""What has become of a try, after some moves."""

from fd.engine.game import Game


def met_goal(before: Game, after: Game) -> bool:
    """Return whether the goal of the level of `before` has been met by `after`."""
    return after.level != before.level or after.status == "cleared"


def lost_try(before: Game, after: Game) -> bool:
    """Return whether the try of `before` has been lost by `after`, if its goal is not met.

    A cut-off is no loss: a player who shunned it would never finish the level before it.
    """
    return after.mission.tries != before.mission.tries or after.status not in ("playing", "cut-off")
