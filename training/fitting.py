"""Fit the named styles, or all of them, with CMA-ES, and write them to the bot's data file."""

import json
from concurrent.futures import Executor
from functools import partial
from pathlib import Path
from statistics import mean

import numpy as np
from cmaes import CMA

from fd.bot.core.weights import HOLE, Styles
from fd.workers import worker_pool
from training.lessons import LESSONS
from training.self_play import points

Values = dict[str, int]

# The sources' copy, and not that of the installed build which plays the games.
_FILE = Path(__file__).parent.parent / "fd" / "bot" / "styles.json"
_POPULATION = 20
_LEAST_STEP = 25
# The games are noisy, so the result is the mean over this share of the last generations.
_AVERAGED = 0.25


def main(names: list[str]) -> None:
    """Fit some styles, each from the results of those before it."""
    if unknown := set(names) - set(LESSONS):
        raise SystemExit(f"no style {unknown.pop()}; choose from {', '.join(LESSONS)}")
    fitted: dict[str, Values] = json.loads(_FILE.read_text("utf-8")) if names else {}
    with worker_pool() as pool:
        for name in [each for each in LESSONS if each in names or not names]:
            fitted[name] = _fit(name, fitted, pool)
            _FILE.write_text(json.dumps(fitted, indent=2) + "\n", "utf-8")


def _fit(name: str, fitted: dict[str, Values], pool: Executor) -> Values:
    lesson = LESSONS[name]
    start = fitted.get(lesson.base, {}) | lesson.start
    features = [feature for feature in start if feature not in lesson.fixed]
    origin = np.array([start[feature] for feature in features], float)
    steps = np.maximum(_LEAST_STEP, np.abs(origin) / 3)

    def values_at(point: np.ndarray) -> Values:
        return _scaled(dict(zip(features, origin + steps * point, strict=True))) | lesson.fixed

    search = CMA(np.zeros(len(features)), 1.0, seed=1, population_size=_POPULATION)
    means = []
    for generation in range(lesson.generations):
        tried = [search.ask() for _ in range(_POPULATION)]
        # All play the same pieces, so that luck tells less between them.
        judge = partial(_points, name, fitted, generation)
        scores = list(pool.map(judge, map(values_at, tried)))
        search.tell([(point, -score) for point, score in zip(tried, scores, strict=True)])
        means.append(search.mean.copy())
        print(f"{name}, generation {generation + 1}: {mean(scores):.1f} points", flush=True)
    return values_at(np.mean(means[-round(len(means) * _AVERAGED) :], axis=0))


def _scaled(values: dict[str, float]) -> Values:
    """Return the same preferences in units in which a hole costs `HOLE`, as noise assumes."""
    hole = 2 * values["column_transitions"] + values["holes"] + values["rows_with_holes"]
    return {name: round(value * HOLE / max(1.0, -hole)) for name, value in values.items()}


def _points(name: str, fitted: dict[str, Values], seed: int, values: Values) -> float:
    # Until its own turn comes, the fast style of fours is the slow one.
    styles = Styles({"fast-fours": values} | fitted | {name: values})
    return sum(points(drill, styles, seed) for drill in LESSONS[name].drills)
