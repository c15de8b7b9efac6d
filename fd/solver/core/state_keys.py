"""A key that two games between turns share only if all that can still happen is the same."""

from typing import Final

from fd.engine.board import Board
from fd.engine.cells import CASCADE_BLOCK, GEM, GREY, HARD_BLOCK, colour_of, lock_frame_of
from fd.engine.evaluation import evaluate
from fd.engine.game import Game
from fd.engine.integers import i64
from fd.engine.shapes import WIDTH
from fd.solver.core.prospects import Prospects, spare_piece
from fd.solver.core.timing import Timing
from fd.solver.core.traits import Traits

StateKey = tuple[int, ...]

_ROWS_A_WORD: Final = 6
_MARKS: Final = CASCADE_BLOCK | HARD_BLOCK | GEM
# A cell's marks, moved down to leave two low bits: for a block to dig, and for a grey one.
_MARKS_SHIFT: Final = 6
_BITS_A_CELL: Final = 5


class StateKeys:
    """Makes the keys of one search. What the level never reads is left out, so more games merge.

    `queue_numbers` numbers each run of pieces that is still to come. Searches of one level that
    share it, with different queues, can share what they have found.
    """

    def __init__(
        self,
        root: Game,
        traits: Traits,
        prospects: Prospects,
        timing: Timing,
        queue_numbers: dict[StateKey, int],
    ) -> None:
        self._traits = traits
        self._prospects = prospects
        self._timing = timing
        words = [dealt.word() for dealt in prospects.line]
        self._queues = [
            queue_numbers.setdefault(tuple(words[played + 1 :]), len(queue_numbers))
            for played in range(len(words))
        ]
        self._reads_grey = "grey_rows" in traits.names or "clear_grey" in traits.names
        self._digs = root.level_config.goal.dig
        self._cells_differ = (
            prospects.marks_on_board != 0
            or prospects.gauge_matters
            or traits.has_hard_pieces
            or traits.adds_or_removes_blocks
            or self._reads_grey
            or self._digs
        )
        # Whether holding a piece, or having it next with the slot empty, comes to the same.
        self.hold_is_free = root.conditions.controls.hold and not (
            traits.changes_conditions
            or traits.changes_queue
            or prospects.gauge_matters
            or "used_hold" in traits.names
        )

    def of(self, game: Game) -> StateKey:
        """Return the key of a game whose turn has just ended."""
        traits, prospects = self._traits, self._prospects
        spare, played = spare_piece(game), prospects.played(game)
        words = [
            game.level_pieces << 1 | int(prospects.gauge_matters),
            0 if spare is None else spare.word(),
            self._queues[played] if played < len(self._queues) else -1,
        ]
        if not self.hold_is_free:
            words.append(int(game.hold is None))
            words.append(int(bool(game.supply.queue) and game.supply.queue[0].cascade))
        if traits.changes_queue:
            words += game.supply.words()
        for node in traits.counts:
            words.append(evaluate(game, node))
        if prospects.gauge_matters or traits.reads_combo:
            words.append(game.gauge if prospects.gauge_matters else 0)
            words.append(game.clear_streak)
        if game.level_config.target_rows:
            words.append(game.mission.targets_cleared)
        if traits.has_triggers:
            _add_mission(words, game)
        if self._timing.matters:
            words.append(self._timing.span(game, game.frame))
        add_masks(words, game.board)
        if self._cells_differ:
            self._add_cells(words, game)
        return tuple(words)

    def _add_cells(self, words: list[int], game: Game) -> None:
        for y in range(game.board.stack_height):
            word: i64 = 0
            cell: i64
            for cell in game.board.rows[y]:
                word = word << _BITS_A_CELL | (cell & _MARKS) >> _MARKS_SHIFT
                if self._digs and cell and lock_frame_of(cell) <= game.level_began:
                    word |= 1
                if self._reads_grey and colour_of(cell) == chr(GREY):
                    word |= 2
            words.append(word)


def _add_mission(words: list[int], game: Game) -> None:
    mission = game.mission
    words += [mission.course_fired, mission.level_fired, mission.extra_time, mission.extra_deadline]
    words += [mission.applies, mission.draws, len(mission.amendments)]
    # The configuration keeps them alive for as long as the search.
    words += [id(amendment) for amendment in mission.amendments]


def add_masks(words: list[int], board: Board) -> None:
    """Append a board's height, and its rows' masks packed several to a word."""
    height = board.stack_height
    words.append(height)
    word: i64 = 0
    for y in range(height):
        row: i64 = board.masks[y]
        word = word << WIDTH | row
        if y % _ROWS_A_WORD == _ROWS_A_WORD - 1 or y == height - 1:
            words.append(word)
            word = 0
