"""The pieces that a level still has to deal, and what the cascade gauge can do with them."""

from typing import Final

from fd.engine.cells import CASCADE_BLOCK, GEM, HARD_BLOCK
from fd.engine.game import Game
from fd.engine.goals import pieces_left
from fd.engine.integers import i64
from fd.engine.piece import Dealt
from fd.engine.shapes import WIDTH
from fd.engine.values import blocks_in
from fd.solver.core.traits import Traits

# No search for the fewest pieces goes deeper.
MOST_PIECES: Final = 100
UNLIMITED: Final = 1_000_000_000
_BIG_CELLS: Final = 4


class Prospects:
    """What is known, at the root of a search, of the pieces to come."""

    def __init__(self, root: Game, traits: Traits) -> None:
        self._traits = traits
        self._first = root.level_pieces
        level, left = root.level_config, pieces_left(root)
        if traits.changes_queue:
            left = level.piece_limit - root.level_pieces if level.piece_limit else None
        # The most pieces that can lock from the root on.
        self.most: i64 = UNLIMITED if left is None else left
        # The held piece, the falling one, and the queue. After N locks, all that are left are one
        # of the first N + 1, in the hold slot or next to come, and those that follow them.
        self.line = _coming(root, min(self.most, MOST_PIECES) + 1)

        shapes = [dealt.shape for dealt in self.line] + traits.transforms
        if traits.changes_queue or self.most > MOST_PIECES:
            shapes += list(root.config.shapes.values())
        sizes = {len(shape.forms[0].cells) for shape in shapes} or {0}
        self.most_cells: i64 = max(sizes) * (_BIG_CELLS if traits.has_big_pieces else 1)
        self.are_of_one_size = len(sizes) == 1 and not traits.has_big_pieces

        self.marks_on_board: i64 = 0
        for y in range(root.board.ceiling):
            for cell in root.board.rows[y]:
                self.marks_on_board |= cell & (CASCADE_BLOCK | HARD_BLOCK | GEM)
        self.gauge_matters = "gauge" in traits.names or self.may_get_cascade_block(root, self.most)

    def played(self, game: Game) -> i64:
        """Return how many pieces have locked since the root."""
        return game.level_pieces - self._first

    def left(self, game: Game) -> i64:
        """Return the most pieces that can still lock."""
        return self.most - self.played(game)

    def t_pieces(self, game: Game, pieces: i64) -> i64:
        """Return the most Ts that can be among the next so many pieces to lock."""
        traits, played = self._traits, self.played(game)
        if traits.changes_queue or traits.transforms or played + pieces > MOST_PIECES:
            return pieces
        count: i64 = 0
        spare = spare_piece(game)
        if spare is not None and spare.shape.letter == "T":
            count += 1
        for dealt in self.line[played + 1 : played + pieces + 1]:
            if dealt.shape.letter == "T":
                count += 1
        return min(count, pieces)

    def may_get_cascade_block(self, game: Game, pieces: i64) -> bool:
        """Return whether one of the next so many pieces to lock may have a cascade block."""
        in_hand = [game.hold, None if game.piece is None else game.piece.dealt]
        if any([dealt is not None and dealt.cascade for dealt in in_hand + game.supply.queue]):
            return True
        traits, gauge = self._traits, game.conditions.gauge
        # What the last piece earns comes too late.
        locks = pieces - 1
        if not gauge.enabled or locks < 1:
            return False
        if (
            locks > MOST_PIECES
            or traits.adds_or_removes_blocks
            or traits.has_hard_pieces
            or (traits.changes_gauge and traits.changes_conditions)
            or self.marks_on_board & HARD_BLOCK
        ):
            return True
        lines = (blocks_in(game.board) + locks * self.most_cells) // WIDTH
        clears = min(locks, lines)
        combo_steps = clears * game.clear_streak + clears * (clears - 1) // 2
        gain = gauge.piece * locks + gauge.four_lines * (lines // 4) + gauge.combo * combo_steps
        return game.gauge + gain + gauge.t_spin * self.t_pieces(game, locks) >= gauge.size


def spare_piece(game: Game) -> Dealt | None:
    """Return the held piece or, with the slot empty, the first that could be put there."""
    if game.hold is not None:
        return game.hold
    if game.piece is not None:
        return game.piece.dealt
    return game.supply.queue[0] if game.supply.queue else None


def _coming(game: Game, count: int) -> list[Dealt]:
    line = [] if game.hold is None else [game.hold]
    if game.piece is not None:
        line.append(game.piece.dealt)
    twin = game.copy()
    while len(line) < count and twin.supply.queue:
        line.append(twin.take_next())
    return line
