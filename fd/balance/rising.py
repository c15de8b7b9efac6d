"""Keeping the speeds that rose from level to level rising."""

from collections.abc import Callable, Collection, Iterator, Sequence
from statistics import median_low

from fd.balance.knobs import GRAVITY, Value, setting_at, with_settings
from fd.balance.targets import Points
from schemas.level import Delays, Level
from schemas.problems import KeyPath

_SPEEDS: tuple[KeyPath, ...] = (GRAVITY, *(("delays", name) for name in Delays.model_fields))


def _pace(path: KeyPath, value: Value) -> Value:
    """Return a number that is greater for a faster value. It is its own inverse."""
    return value if path == GRAVITY else -value


def _paces(levels: Sequence[Level], path: KeyPath) -> list[Value]:
    return [_pace(path, setting_at(level, path)) for level in levels]


class RisingSpeeds:
    """The runs of levels, by index, over which each speed rose and must not come to fall.

    A run also takes in the levels at which its speed stood still, unless the target falls there.
    """

    def __init__(self, levels: Sequence[Level], targets: Points) -> None:
        self._runs = {path: list(_runs(_paces(levels, path), targets)) for path in _SPEEDS}

    def allows(
        self, levels: Sequence[Level], index: int, counts: Callable[[int, KeyPath], bool]
    ) -> Callable[[KeyPath, Value], bool]:
        """Return a test of whether a value keeps a level in order with the others that count."""
        bounds: dict[KeyPath, tuple[list[Value], list[Value]]] = {}
        for path, runs in self._runs.items():
            run = next((run for run in runs if index in run), range(0))
            before, after = range(index - 1, run.start - 1, -1), range(index + 1, run.stop)
            nearest = [
                next(([levels[at]] for at in side if run and counts(at, path)), [])
                for side in (before, after)
            ]
            bounds[path] = _paces(nearest[0], path), _paces(nearest[1], path)

        def allows(path: KeyPath, value: Value) -> bool:
            slower, faster = bounds.get(path, ([], []))
            in_order = [*slower, _pace(path, value), *faster]
            return in_order == sorted(in_order)

        return allows

    def restored(self, levels: Sequence[Level], capped: Collection[int] = ()) -> list[Level]:
        """Return the levels with every run rising again, by the least change.

        The `capped` ones get no faster, so those before them may have to slow down.
        """
        result = list(levels)
        for path, runs in self._runs.items():
            paces = _paces(levels, path)
            for run in runs:
                for cap in (index for index in capped if index in run):
                    paces[run.start : cap] = [
                        min(pace, paces[cap]) for pace in paces[run.start : cap]
                    ]
                for index, pace in zip(
                    run, _never_falling(paces[run.start : run.stop]), strict=True
                ):
                    result[index] = with_settings(result[index], {path: _pace(path, pace)})
        return result


def _runs(paces: Sequence[Value], targets: Points) -> Iterator[range]:
    start = 0
    for index in range(1, len(paces) + 1):
        if index < len(paces):
            target_falls = targets.get(index + 1, 100) < targets.get(index, 0)
            if paces[index] > paces[index - 1] or (
                paces[index] == paces[index - 1] and not target_falls
            ):
                continue
        if paces[index - 1] > paces[start]:
            yield range(start, index)
        start = index


def _never_falling(values: Sequence[Value]) -> list[Value]:
    """Return the nearest values that never fall: adjacent violators are pooled at their median."""
    pools: list[list[Value]] = []
    for value in values:
        pools.append([value])
        while len(pools) > 1 and median_low(pools[-2]) > median_low(pools[-1]):
            pools[-2:] = [pools[-2] + pools[-1]]
    return [middle for pool in pools for middle in [median_low(pool)] * len(pool)]
