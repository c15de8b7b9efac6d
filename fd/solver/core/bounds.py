"""Lower bounds on the cells that a goal still needs, by which most placements are ruled out."""

from typing import Final

from fd.engine import counts
from fd.engine import expressions as op
from fd.engine.cells import CASCADE_BLOCK, GEM, HARD_BLOCK, lock_frame_of
from fd.engine.evaluation import evaluate
from fd.engine.game import Game
from fd.engine.integers import i64
from fd.engine.shapes import WIDTH
from fd.engine.values import bit_count
from fd.solver.core.prospects import Prospects
from fd.solver.core.traits import Traits

# Ten small counts are kept in one integer, with this many bits each.
_BITS: Final = 6
_FIELD: Final = (1 << _BITS) - 1
# For each row's mask, a count of 1 for each column that has a block.
_COLUMNS_OF: Final = [
    sum([(mask >> x & 1) << _BITS * x for x in range(WIDTH)]) for mask in range(1 << WIDTH)
]
_BETWEEN_COLUMNS: Final = (1 << WIDTH - 1) - 1
_MOST_SCORED_LINES: Final = 50
IMPOSSIBLE: Final = 1_000_000_000


class Bound:
    """What a game's goal asks of its next so many pieces, as far as counting can tell.

    It asks nothing where a trigger can win the level, or blocks can come and go without a clear.
    """

    def __init__(self, game: Game, pieces: i64, traits: Traits, prospects: Prospects) -> None:
        self._piece_cells = prospects.most_cells
        self._are_of_one_size = prospects.are_of_one_size
        self._columns_stay = not traits.moves_columns
        self._has_hard_blocks = traits.has_hard_pieces or prospects.marks_on_board & HARD_BLOCK != 0
        # What is needed: lines, locks, and things done.
        self._lines: i64 = 0
        self._locks: i64 = 0
        self._t_spins: i64 = 0
        self._gems: i64 = 0
        self._all_clear = False
        self._cascade = False
        # Rows, as bits: those that must be cleared, that have gems, and that set a cascade off.
        self._must_rows: i64 = 0
        self._gem_rows: i64 = 0
        self._gem_rows_needed: i64 = 0
        self._cascade_rows: i64 = 0
        self._piece_may_cascade = False
        if not traits.wins_by_trigger:
            self._read_goal(game)
            if not traits.has_triggers and game.level_config.goal.wants("score"):
                self._read_score(game, pieces, prospects)
        self.is_hopeless = self._locks > pieces or (
            self._t_spins > 0 and self._t_spins > prospects.t_pieces(game, pieces)
        )
        if traits.adds_or_removes_blocks or traits.wins_by_trigger:
            self._lines = 0
        elif game.level_config.goal.dig or prospects.marks_on_board or prospects.gauge_matters:
            self._read_board(game)
            self._piece_may_cascade = prospects.may_get_cascade_block(game, pieces)
        elif self._gems:
            self.is_hopeless = True

    def _read_goal(self, game: Game) -> None:
        sized_lines: i64 = 0
        sized_locks: i64 = 0
        for target in game.level_config.goal.targets:
            node = target.value
            short = target.amount - evaluate(game, node)
            if short <= 0:
                continue
            if node.operation == op.PIECES:
                self._locks = max(self._locks, short)
            elif node.operation == op.LINES:
                self._lines = max(self._lines, short)
            elif node.operation == op.TALLY and node.number <= counts.FOURS:
                sized_lines += short * (node.number - counts.SINGLES + 1)
                sized_locks += short
            elif node.operation == op.TALLY:
                self._read_tally(game, node.number, target.amount, short)
        self._lines = max(self._lines, sized_lines)
        self._locks = max(self._locks, sized_locks)

    def _read_tally(self, game: Game, tally: i64, amount: i64, short: i64) -> None:
        lines = locks = short
        if tally == counts.T_SPINS:
            self._t_spins = short
        elif tally == counts.ALL_CLEARS:
            self._all_clear = True
        elif tally == counts.CASCADES:
            self._cascade = True
        elif tally == counts.BEST_CHAIN:
            self._cascade = True
            lines, locks = amount + 1, 1
        elif tally == counts.BEST_COMBO:
            lines = locks = max(1, amount + 1 - game.clear_streak)
        elif tally == counts.TARGETS:
            locks = 1
        elif tally == counts.GEMS:
            self._gems = short
            lines = locks = 1
        else:
            return
        self._lines = max(self._lines, lines)
        self._locks = max(self._locks, locks)

    def _read_score(self, game: Game, pieces: int, prospects: Prospects) -> None:
        """Ask for the fewest lines that could earn the points, were each to earn its most."""
        points, t_pieces = game.config.scoring, int(prospects.t_pieces(game, pieces))
        may_chain = prospects.gauge_matters or prospects.marks_on_board & CASCADE_BLOCK != 0
        (target,) = [each for each in game.level_config.goal.targets if each.name == "score"]
        short = int(target.amount - evaluate(game, target.value)) - points.t_spin * t_pieces
        a_line = max([points.single, (points.double + 1) // 2, (points.triple + 2) // 3])
        lines = 0
        while lines < _MOST_SCORED_LINES:
            if lines == 4:
                a_line = max(a_line, (points.four_lines + 3) // 4)
            steps = min(lines, pieces)
            combos = steps * game.clear_streak + steps * (steps - 1) // 2
            links = lines * (lines - 1) // 2 if may_chain else 0
            spun = lines if t_pieces else 0
            best = a_line * lines + points.combo * combos + points.chain * links
            if best + points.t_spin * spun >= short:
                break
            lines += 1
        self._lines = max(self._lines, lines)

    def _read_board(self, game: Game) -> None:
        digs = game.level_config.goal.dig
        one: i64 = 1
        gems: i64 = 0
        most_in_a_row: i64 = 1
        for y in range(game.board.ceiling):
            gems_before = gems
            for cell in game.board.rows[y]:
                if cell & CASCADE_BLOCK:
                    self._cascade_rows |= one << y
                if cell & GEM:
                    self._gem_rows |= one << y
                    gems += 1
                if digs and cell and lock_frame_of(cell) <= game.level_began:
                    self._must_rows |= one << y
            most_in_a_row = max(most_in_a_row, gems - gems_before)
        if self._must_rows:
            self._lines = max(self._lines, 1)
        if self._gems > gems:
            self.is_hopeless = True
        elif self._gems == gems:
            self._must_rows |= self._gem_rows
        else:
            self._gem_rows_needed = (self._gems + most_in_a_row - 1) // most_in_a_row

    def words(self) -> list[int]:
        """Return all that `cells_needed` goes by, for the key of a cache."""
        flags = [self._all_clear, self._cascade, self._piece_may_cascade, self._are_of_one_size]
        word: i64 = self._piece_cells << 1 | (1 if self._has_hard_blocks else 0)
        for flag in flags:
            word = word << 1 | (1 if flag else 0)
        gems, gem_rows = self._gem_rows_needed, self._gem_rows
        return [word, self._lines, self._must_rows, gems, gem_rows, self._cascade_rows]

    def cells_needed(self, masks: list[int], top: i64, pieces: i64) -> i64:
        """Return at least how many cells must be added to rows, if so many pieces are to do it.

        The rows are the game's, perhaps with one more piece locked and no row cleared yet.
        """
        if not self._lines:
            return 0
        one: i64 = 1
        zero: i64 = 0
        # How many rows lack 0, 1, 2, ... cells; and how many blocks each column has.
        by_gap = gem_by_gap = columns = zero
        used_rows = blocks = must_rows = must_cells = zero
        least_gap = zero + WIDTH
        cascade_gap = zero + IMPOSSIBLE
        walls = zero + _BETWEEN_COLUMNS
        for y in range(top):
            row: i64 = masks[y]
            if not row:
                continue
            gap = WIDTH - bit_count(row)
            used_rows += 1
            blocks += WIDTH - gap
            spread: i64 = _COLUMNS_OF[row]
            columns += spread
            walls &= row | row >> 1
            least_gap = min(least_gap, gap)
            if self._all_clear or self._must_rows >> y & 1:
                must_rows += 1
                must_cells += gap
            else:
                by_gap += one << _BITS * gap
            if self._gem_rows >> y & 1:
                gem_by_gap += one << _BITS * gap
            if self._cascade_rows >> y & 1:
                cascade_gap = min(cascade_gap, gap)
        if self._has_hard_blocks:
            # A row of hard blocks can count again and again.
            return least_gap

        if self._piece_may_cascade or cascade_gap <= pieces * self._piece_cells:
            lines = max(self._lines, _tallest(columns)) if self._all_clear else self._lines
            if self._all_clear and self._lines_of_all_clear(blocks, pieces) < _tallest(columns):
                return IMPOSSIBLE
            return max(least_gap, _cells_for_columns(columns, lines))
        if self._cascade:
            return IMPOSSIBLE
        if self._all_clear:
            lines = self._lines_of_all_clear(blocks, pieces)
            if lines < used_rows or (lines == used_rows and self._is_split(walls, columns, lines)):
                return IMPOSSIBLE
        cells = must_cells + _cheapest_rows(by_gap, self._lines - must_rows)
        return max(cells, _cheapest_rows(gem_by_gap, self._gem_rows_needed))

    def allows(self, masks: list[int], top: i64, pieces: i64) -> bool:
        """Return whether so many pieces have the cells that `cells_needed` asks for."""
        return self.cells_needed(masks, top, pieces) <= pieces * self._piece_cells

    def _lines_of_all_clear(self, blocks: i64, pieces: i64) -> i64:
        """Return the most lines that some blocks and pieces can make with nothing over; else -1."""
        if not self._are_of_one_size:
            return (blocks + pieces * self._piece_cells) // WIDTH
        while pieces >= 0:
            cells = blocks + pieces * self._piece_cells
            if cells % WIDTH == 0:
                return cells // WIDTH
            pieces -= 1
        return -1

    def _is_split(self, walls: i64, columns: i64, rows: i64) -> bool:
        """Return whether a wall parts off a space that whole pieces cannot fill."""
        if not (self._are_of_one_size and self._columns_stay):
            return False
        space: i64 = 0
        while walls:
            space += rows - (columns & _FIELD)
            if walls & 1 and space % self._piece_cells:
                return True
            walls >>= 1
            columns >>= _BITS
        return False


def _cheapest_rows(by_gap: i64, count: i64) -> i64:
    """Return the cells that fill the `count` fullest rows. There are always more empty ones."""
    cells: i64 = 0
    gap: i64 = 0
    while count > 0 and by_gap:
        rows = min(count, by_gap & _FIELD)
        cells += rows * gap
        count -= rows
        by_gap >>= _BITS
        gap += 1
    return cells + WIDTH * count if count > 0 else cells


def _cells_for_columns(columns: i64, lines: i64) -> i64:
    """Return the cells that give every column a block for each line, even with cascades."""
    cells: i64 = 0
    for _ in range(WIDTH):
        if lines > columns & _FIELD:
            cells += lines - (columns & _FIELD)
        columns >>= _BITS
    return cells


def _tallest(columns: i64) -> i64:
    most: i64 = 0
    while columns:
        most = max(most, columns & _FIELD)
        columns >>= _BITS
    return most
