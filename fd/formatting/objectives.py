"""Each part of a level's goal in words, with how far the player has got."""

from functools import lru_cache
from typing import NamedTuple, cast

from fd.engine.evaluation import evaluate
from fd.engine.game import Game
from fd.engine.goals import rows_to_dig
from fd.formatting.notation import clock_time, count_text
from schemas.course import Course
from schemas.expressions.names import CountName
from schemas.problems import counted

# For each count: what to do, with a place for the amount, and its name where room is short.
_WORDS: dict[CountName, tuple[str, str]] = {
    "lines": ("Clear {amount}", "Lines"),
    "pieces": ("Place {amount}", "Pieces"),
    "time": ("Survive for {amount}", "Survive"),
    "score": ("Score {amount}", "Points"),
    "cascades": ("Set off {amount}", "Cascades"),
    "singles": ("Make {amount}", "Singles"),
    "doubles": ("Make {amount}", "Doubles"),
    "triples": ("Make {amount}", "Triples"),
    "fours": ("Make {amount}", "Fours"),
    "t_spins": ("Make {amount}", "T-spins"),
    "all_clears": ("Make {amount}", "All clears"),
    "gems": ("Collect {amount}", "Gems"),
    "targets": ("Clear {amount}", "Targets"),
    "best_combo": ("Reach a combo of {number}", "Combo"),
    "best_chain": ("Make a chain of {number}", "Chain"),
}


class Objective(NamedTuple):
    """One part of a goal, as it stands."""

    # Such as "Clear 10 lines", "Lines" and "4 / 10".
    words: str
    name: str
    progress: str
    # From 0 to 1, which is met. None where there is no telling how much is done.
    share: float | None


def objectives(game: Game, course: Course) -> list[Objective]:
    """Return the parts of the goal of the level that is being played."""
    goal = game.level_config.goal
    if goal.endless:
        return [Objective("Keep going", "Endless", counted(game.lines, "line"), None)]
    labels = {
        each.name: each.label or each.name.replace("_", " ").capitalize()
        for each in course.counters
    }
    parts = []
    for target in goal.targets:
        value, amount = evaluate(game, target.value), target.amount
        share = 1.0 if value >= amount else max(0, value) / max(1, amount)
        progress = f"{min(value, amount):,} / {amount:,}"
        if target.name in labels:
            words = name = labels[target.name]
        else:
            words, name = _count_words(cast(CountName, target.name), amount)
        if target.name == "time":
            progress = clock_time(max(0, amount - value))
        parts.append(Objective(words, name, progress, share))
    if goal.dig:
        rows = rows_to_dig(game)
        left = f"{counted(rows, 'row')} left"
        parts.append(Objective("Dig out the starting blocks", "Dig", left, None if rows else 1.0))
    return parts


@lru_cache(maxsize=64)
def _count_words(count: CountName, amount: int) -> tuple[str, str]:
    words, name = _WORDS[count]
    return words.format(amount=count_text(count, amount), number=amount), name
