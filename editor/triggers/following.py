"""A list whose cards follow their items, so that an open or focused card stays with its item."""

from collections.abc import Hashable

from editor.forms.lists import CardList
from editor.triggers.watch import GameWatch
from schemas.problems import KeyPath


class FollowingList(CardList):
    """A list of one model's items. With several levels selected, equal items share a card."""

    def __init__(self, watch: GameWatch) -> None:
        super().__init__(watch.documents)
        self.watch = watch
        # The item that each card last showed, by the card's key.
        self._items: dict[Hashable, object] = {}

    def places_in(self, paths: list[KeyPath]) -> dict[Hashable, list[KeyPath]]:
        groups = list(self.grouped(paths, lambda item: item).values())
        items = [self.documents.current.value_at(group[0]) for group in groups]
        old = list(self._items.items())
        free = dict(old)
        keys: dict[int, Hashable] = {}
        # First the items that stayed, then those that moved. An edited one takes what is left.
        for position, ((key, before), item) in enumerate(zip(old, items, strict=False)):
            if before == item:
                keys[position] = key
                del free[key]
        for moved_only in (True, False):
            for position, item in enumerate(items):
                fitting = (key for key in free if not moved_only or free[key] == item)
                if position not in keys and (key := next(fitting, None)) is not None:
                    keys[position] = key
                    del free[key]
        self._items = {keys.get(position, object()): item for position, item in enumerate(items)}
        return dict(zip(self._items, groups, strict=True))
