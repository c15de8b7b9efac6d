"""A game's goal, lives, grade and counters as text."""

from fd.engine.evaluation import evaluate
from fd.engine.game import Game
from fd.engine.goals import rows_to_dig
from fd.formatting.outcomes import value_text
from fd.replay.features import Features
from schemas.problems import counted


def mission_state(game: Game, features: Features) -> dict[str, str]:
    """Return those of them that a replay has, by label. A counter's label is its name."""
    state = {"Goal": _goal_text(game)} if features.missions else {}
    if features.lives:
        lives = "unlimited" if game.config.unlimited_lives else game.lives
        state["Lives"] = f"{lives}, try {game.mission.tries}"
    if features.grades:
        state["Grade"] = game.grade or "none"
    counters = game.counters
    return state | {name: str(counters.get(name, "")) for name in features.counters}


def _goal_text(game: Game) -> str:
    goal, parts = game.level_config.goal, []
    for target in goal.targets:
        now, wanted = (
            value_text(target.name, value)
            for value in (evaluate(game, target.value), target.amount)
        )
        parts.append(f"{target.name} {now} / {wanted}")
    if goal.dig:
        parts.append(f"{counted(rows_to_dig(game), 'row')} to dig")
    text = ", ".join(parts) or "endless"
    left = game.pieces_left
    return text if left is None else f"{text}; {counted(left, 'piece')} left"
