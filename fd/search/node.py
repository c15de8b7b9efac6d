"""The nodes of both searches, which try buttons on a piece through the real engine."""

from mypy_extensions import mypyc_attr

from fd.engine.game import Game
from fd.engine.integers import i64
from fd.engine.piece import Piece
from fd.engine.probing import resume_piece


@mypyc_attr(free_list_len=1)
class Node:
    """A search node: the state of a piece after some buttons. `parent` leads back to the root."""

    def __init__(self, parent: "Node | None", piece: Piece, game: Game) -> None:
        self.parent = parent
        self.piece = piece
        self.locked = game.piece is None
        self.frame = game.frame
        self.held = game.held
        self.direction = game.shift_direction
        self.charge = game.shift_charge
        # Since the parent: `prefix`, then `count` frames of `buttons`, then empty frames.
        self.prefix: list[int] | None = None
        self.buttons: i64 = 0
        self.count: i64 = 0
        # Presses that shift or turn, since the root.
        self.keys: i64 = 0
        # For the search over presses: the direction that stays down, and its entry in the table.
        self.sliding: i64 = 0
        self.key: i64 = 0
        self.next_in_bucket: Node | None = None
        self.dominated = False

    def path(self) -> list[int]:
        """Return the buttons of every frame from the start of the search to this node."""
        chain: list[Node] = []
        node: Node | None = self
        while node is not None:
            chain.append(node)
            node = node.parent
        frames: list[int] = []
        for step in reversed(chain):
            if step.prefix is not None:
                frames += step.prefix
            if step.parent is not None:
                after = step.frame - step.parent.frame - step.count
                frames += [step.buttons] * step.count + [0] * after
        return frames


def root_node(probe: Game, prefix: list[int]) -> Node | None:
    """Return the node of a probe that has just played `prefix`; None if no piece could enter."""
    piece = probe.piece
    if piece is None and probe.ending is None and probe.last_lock is not None:
        piece = probe.last_lock.piece
    if piece is None:
        return None
    node = Node(None, piece, probe)
    node.prefix = prefix
    return node


def resume(probe: Game, node: Node) -> Piece:
    """Put a probe in a node's state, and return the copy of the piece that it will move."""
    piece = node.piece.copy()
    resume_piece(probe, piece, node.frame, node.held, node.direction, node.charge)
    return piece


def branch(parent: Node, piece: Piece, probe: Game, buttons: i64, count: i64) -> Node:
    """Return the child that a probe has reached from `parent` by `count` frames of `buttons`."""
    node = Node(parent, piece, probe)
    node.buttons = buttons
    node.count = count
    node.keys = parent.keys
    return node
