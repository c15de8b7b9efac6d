"""A moment of a game as a level that begins there."""

from fd.authoring.goals import GoalPart, goal_of, parts_of
from fd.engine.evaluation import evaluate
from fd.engine.game import Game
from schemas.actions import Apply, Erase, Pile, Put
from schemas.goal import Goal
from schemas.level import Level
from schemas.triggers import Trigger

_GONE_WITH_THE_BOARD = ("gems", "targets")
_NOT_SUMS = ("best_combo", "best_chain")


def level_at(level: Level, game: Game) -> Level:
    """Return the level as it was played, with the stack of the game's frame for its board.

    It asks only for what is left of all that runs out: gems, target rows and a once-dealt sequence.
    """
    # A full row is one that is about to be cleared, and no level can begin with it.
    rows = [row for row in game.board.text_rows() if "." in row]
    values: dict[str, object] = {
        "name": f"Frame {game.frame}",
        "board": "\n".join(rows),
        "gimmicks": tuple(gimmick for gimmick in level.gimmicks if gimmick.kind != "dig"),
        "triggers": tuple(filter(None, map(_without_laying, level.triggers))),
        "target_rows": tuple(game.lit_rows),
        "solution": "",
        "target_rating": None,
    }
    left = "" if level.repeat else _pieces_left(level, game)
    if left:
        values["sequence"] = left
    return level.model_copy(update=values | {"goal": _goal_left(level.goal, game, bool(left))})


def _without_laying(trigger: Trigger) -> Trigger | None:
    """Drop what lays blocks as the level begins, since the board holds the result already."""
    if trigger.on != "begin":
        return trigger
    kept = tuple(each for each in trigger.do if not isinstance(each, Apply | Erase | Pile | Put))
    return trigger.replace(do=kept) if kept else None


def _pieces_left(level: Level, game: Game) -> str:
    # The hold starts empty, so the held piece comes first, to be put back there.
    in_hand = [piece.kind for piece in (game.hold, game.piece) if piece is not None]
    undealt = (level.sequence or "")[game.supply.level_letters_dealt :]
    return "".join([*in_hand, *(dealt.kind for dealt in game.supply.queue), undealt])


def _goal_left(goal: Goal, game: Game, pieces_run_out: bool) -> Goal:
    parts = parts_of(goal)
    counts = [name for name, _ in goal.counts]
    for target in game.level_config.goal.targets:
        if target.name in counts and target.name not in _NOT_SUMS:
            part = GoalPart(target.name)
            if pieces_run_out or part.name in _GONE_WITH_THE_BOARD:
                parts[part] -= max(0, evaluate(game, target.value))
    left = {part: amount for part, amount in parts.items() if amount > 0 or part.is_counter}
    return goal_of(left) if left else goal
