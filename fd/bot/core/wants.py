"""The numbers that a level's goal, triggers and grades ask a player to move."""

from typing import Final

from fd.engine import expressions as op
from fd.engine import script
from fd.engine.evaluation import evaluate
from fd.engine.expressions import Node
from fd.engine.game import Game

_COUNTS: Final = [op.COUNTER, op.TALLY, op.LINES, op.SCORE]
_TOTALS: Final = ["total_score", "total_lines"]


class Want:
    """A number that should rise to `amount` or, if `sign` is -1, fall to it.

    With no `value`, it is 1 once a trigger has won the level. A step of `per` earns `worth`, after
    what the same rows would have brought as singles, which is `per_line` for each.
    """

    def __init__(self, value: Node | None, amount: int, sign: int, is_needed: bool) -> None:
        self.value = value
        self.amount = amount * sign
        self.sign = sign
        # Whether the level can be cleared only so. A grade is merely nice to have.
        self.is_needed = is_needed
        self.worth = 0
        self.per = 1
        self.per_line = 0

    def reading(self, game: Game) -> int:
        """Return the number, with a sign such that more is better."""
        if self.value is None:
            return int(game.status == "cleared")
        return self.sign * int(evaluate(game, self.value))

    def is_met(self, game: Game) -> bool:
        """Return whether the number has reached its amount."""
        return self.reading(game) >= self.amount

    def reward(self, before: Game, after: Game) -> int:
        """Return the worth of the step from one game to another."""
        if not self.worth:
            return 0
        step = min(self.reading(after), self.amount) - min(self.reading(before), self.amount)
        if step > 0:
            step = max(0, step - self.per_line * (after.lines - before.lines))
        return step * self.worth // self.per


def wants_of(game: Game) -> list[Want]:
    """Return what the goal asks for, then what triggers reward, then what higher grades need."""
    level = game.level_config
    wants = [
        Want(target.value, target.amount, 1, True)
        for target in level.goal.targets
        if target.value.operation in _COUNTS
    ]
    for trigger in level.triggers.turn:
        if any([_wins(action) for action in trigger.actions]):
            wants.append(Want(None, 1, 1, level.goal.endless))
            _add_wants(wants, game, trigger.condition, level.goal.endless)
        elif any([isinstance(action, script.AddTo) for action in trigger.actions]):
            _add_wants(wants, game, trigger.condition, False)
    for grade in game.config.grades[game.mission.grade :]:
        known = len(wants)
        _add_wants(wants, game, grade.condition, False)
        if not all([want.is_met(game) for want in wants[known:]]):
            break
    return wants


def can_be_lost(game: Game) -> bool:
    """Return whether a trigger can lose the level."""
    return any(
        [
            isinstance(action, script.End) and action.ending == "lost"
            for trigger in game.level_config.triggers.turn
            for action in trigger.actions
        ]
    )


def has_clock(game: Game) -> bool:
    """Return whether the level has a time limit, or a grade or an ending depends on the time."""
    level = game.level_config
    conditions: list[Node | None] = [grade.condition for grade in game.config.grades]
    for trigger in level.triggers.every:
        if any([isinstance(action, script.End) for action in trigger.actions]):
            conditions.append(trigger.condition)
    nodes = [node for condition in conditions for node in op.nodes_in(condition)]
    return bool(level.time_limit or level.deadline) or any([_reads_time(node) for node in nodes])


def _wins(action: script.Action) -> bool:
    if isinstance(action, script.End):
        return action.ending == "finished"
    return isinstance(action, (script.Win, script.GoTo))


def _add_wants(wants: list[Want], game: Game, condition: Node | None, is_needed: bool) -> None:
    """Add a want for each comparison of a count with a constant that a condition asks for."""
    if condition is None:
        return
    if condition.operation in (op.AND, op.OR):
        _add_wants(wants, game, condition.first, is_needed)
        _add_wants(wants, game, condition.second, is_needed)
        return
    value = condition.first
    if condition.operation not in (op.WITHIN, op.OUTSIDE) or value is None:
        return
    if value.operation not in _COUNTS and not (
        value.operation == op.GAME_VALUE and value.game_value in _TOTALS
    ):
        return
    now, least, most = evaluate(game, value), condition.number, condition.most
    if condition.operation == op.OUTSIDE:
        least, most = (most + 1, op.LIMIT) if most < op.LIMIT else (-op.LIMIT, least - 1)
    if now < least:
        wants.append(Want(value, least, 1, is_needed))
    elif now > most and value.operation == op.COUNTER:
        wants.append(Want(value, most, -1, is_needed))


def _reads_time(node: Node) -> bool:
    if node.operation == op.GAME_VALUE:
        return node.game_value == "total_time"
    return node.operation == op.TIME
