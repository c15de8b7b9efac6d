"""Which items of a new list are the old list's, so that they can keep their text."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any


def same_data(one: object, other: object) -> bool:
    """Whether two values are the same to TOML, where true is not 1."""
    if isinstance(one, Mapping) and isinstance(other, Mapping):
        return one.keys() == other.keys() and all(same_data(one[key], other[key]) for key in one)
    if isinstance(one, list | tuple) and isinstance(other, list | tuple):
        return len(one) == len(other) and all(map(same_data, one, other))
    return one == other and isinstance(one, bool) == isinstance(other, bool)


def match_items(old: Sequence[Any], new: Sequence[Any]) -> dict[int, int]:
    """Pair a new list's items with equal or similar old ones. Return old indexes by new index."""
    matches: dict[int, int] = {}
    free = dict(enumerate(old))

    def match(fits: Callable[[Any, Any], bool], *, anywhere: bool) -> None:
        for index, item in enumerate(new):
            if index in matches:
                continue
            places = free if anywhere else free.keys() & {index}
            found = next((place for place in places if fits(free[place], item)), None)
            if found is not None:
                matches[index] = found
                del free[found]

    for fits in (same_data, _same_first_key):
        match(fits, anywhere=False)
        match(fits, anywhere=True)
    match(lambda before, _: not isinstance(before, Mapping), anywhere=False)
    return matches


def _same_first_key(old: object, new: object) -> bool:
    """Whether two tables agree in their first key, which is a kind, a name or a letter."""
    if not (isinstance(old, Mapping) and isinstance(new, Mapping) and new):
        return False
    key = next(iter(new))
    return same_data(old.get(key), new[key])
