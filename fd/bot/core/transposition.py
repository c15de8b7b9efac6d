"""The transposition table of the search over presses."""

from typing import Final

from fd.engine.integers import i64
from fd.search.node import Node

_BUCKETS: Final = 61


class TranspositionTable:
    """The best node so far for each key, in a chained hash table.

    A dictionary would make an object of every key, at a tenth of the bot's time. A node can be in
    one table only, since it carries its own key and link.
    """

    def __init__(self) -> None:
        # Every node that was put in, in order, also those that were replaced later.
        self.nodes: list[Node] = []
        self._buckets: list[Node | None] = [None] * _BUCKETS

    def get(self, key: i64) -> Node | None:
        """Return the node last put in under a key, if any."""
        node = self._buckets[key % _BUCKETS]
        while node is not None and node.key != key:
            node = node.next_in_bucket
        return node

    def put(self, key: i64, node: Node) -> None:
        """Make a node the best for a key, and mark the one that it replaces as dominated."""
        known = self.get(key)
        if known is not None:
            known.dominated = True
        node.key = key
        node.next_in_bucket = self._buckets[key % _BUCKETS]
        self._buckets[key % _BUCKETS] = node
        self.nodes.append(node)
