"""What is certain about a level before it is played, for the warnings to go by."""

from collections.abc import Iterator
from dataclasses import dataclass

from fd.courses.trigger_effects import Effects, effects_by_level, rising_cells
from schemas import limits
from schemas.actions import Change, Deal, Erase, Finish, GoTo, Pile, Put, Win
from schemas.course import Course
from schemas.fields.diagrams import GEM
from schemas.gimmicks import AnyGimmick
from schemas.gimmicks.base import GimmickModel
from schemas.gimmicks.field import Dig, Hard, OneOffGimmick
from schemas.gimmicks.piece import Big, OwnShapes
from schemas.level import Level
from schemas.problems import KeyPath

# A place in the course, and what is doubtful there.
Doubt = tuple[KeyPath, str]
USUAL_CELLS = 4
_ROWS_OF = {"singles": 1, "doubles": 2, "triples": 3, "fours": 4}


@dataclass(slots=True)
class LevelFacts:
    """A level with all that its triggers, and the levels before it, may do to it."""

    course: Course
    index: int
    level: Level
    effects: Effects
    # The special blocks that the levels before it may have left in the stack.
    left_behind: frozenset[str]
    # The furthest level that a `go-to` of it, or of a level before it, leads to.
    furthest_jump: int

    @property
    def gimmicks(self) -> list[AnyGimmick | OneOffGimmick]:
        """Those that it lists, and those that triggers may bring before its goal is met."""
        return [*self.level.gimmicks, *self.effects.in_play.gimmicks]

    def may_have(self, kind: type[GimmickModel]) -> bool:
        """Return whether it lists such a gimmick, or a trigger may bring one."""
        return any(isinstance(gimmick, kind) for gimmick in self.gimmicks)

    @property
    def added_cells(self) -> str:
        """The cells of the patterns and blocks that may join the stack."""
        return self.effects.in_play.cells + rising_cells(self.level.gimmicks)

    @property
    def may_add_blocks(self) -> bool:
        """Whether anything but a piece may add blocks."""
        return self.effects.in_play.has(Pile, Put) or any(
            gimmick.traits.adds_blocks for gimmick in self.gimmicks
        )

    @property
    def may_remove_blocks(self) -> bool:
        """Whether anything but a clear may remove blocks."""
        return self.effects.in_play.has(Erase, Put) or any(
            gimmick.traits.removes_blocks for gimmick in self.gimmicks
        )

    @property
    def may_have_hard_blocks(self) -> bool:
        """Whether a row may count as a line and yet stay."""
        return self.may_have(Hard) or "%" in self.starting_cells + self.added_cells

    @property
    def starting_cells(self) -> str:
        """Its board or, if the stack carries over, the special blocks that may be in that."""
        return "".join(self.left_behind) if self.level.board is None else self.level.board

    @property
    def board_blocks(self) -> int:
        """The number of blocks on its board."""
        board = self.level.board or ""
        return len(board) - board.count(".") - board.count("\n")

    @property
    def knows_its_stack(self) -> bool:
        """Whether it surely begins with its board's blocks and no others."""
        return (self.level.board is not None or self.index == 0) and not self.may_have(Dig)

    @property
    def has_way_on(self) -> bool:
        """Whether a trigger may lead to a later level with the goal unmet."""
        in_play = self.effects.in_play
        if not in_play.has(Win, GoTo):
            return False
        return in_play.has(Win) or any(jump.level > self.index + 1 for jump in in_play.of(GoTo))

    @property
    def needs_its_goal(self) -> bool:
        """Whether meeting the goal is the only way to be done with it."""
        return not (self.has_way_on or self.effects.in_play.has(Finish))

    @property
    def pieces_dealt(self) -> int | None:
        """How many pieces its sequence gives, if it is dealt once and nothing adds to it."""
        if self.level.repeat or self.effects.in_play.has(Deal) or self.may_have(OwnShapes):
            return None
        return len(self.level.sequence or "") or None

    def least_pieces(self, given: int) -> int:
        """Return the fewest pieces that could meet the goal, from a stack of `given` blocks."""
        goal = self.level.goal
        sized = {size: count for name, size in _ROWS_OF.items() if (count := getattr(goal, name))}
        clears = max(sum(sized.values()), goal.t_spins or 0, goal.all_clears or 0)
        pieces = max(1, goal.pieces or 0, clears, goal.cascades or 0)
        if goal.best_combo and (self.level.sequence or self.index == 0):
            pieces = max(pieces, goal.best_combo + 1)
        rows = max(goal.lines or 0, goal.targets or 0, clears)
        rows = max(rows, sum(size * count for size, count in sized.items()))
        if not rows or self.may_add_blocks or self.may_have_hard_blocks:
            return pieces
        cells = max([USUAL_CELLS, *(len(piece.cells) for piece in self.course.pieces)])
        cells *= 4 if self.may_have(Big) else 1
        return max(pieces, -((given - limits.COLUMNS * rows) // cells))

    @property
    def least_frames(self) -> int:
        """The fewest frames that it can take.

        That is for a player who needs one frame a piece, and finds the field as its board has it.
        """
        if not self.needs_its_goal:
            return 1
        delays, pieces = self.level.delays, self.least_pieces(self.board_blocks)
        wait = min(delays.entry, delays.line_entry + delays.line_clear)
        if any(change.delays.model_fields_set for change in self.effects.in_play.of(Change)):
            wait = 0
        return max(self.level.goal.time or 0, pieces + (pieces - 1) * wait)


def facts_by_level(course: Course) -> Iterator[LevelFacts]:
    """Yield the facts of each level, in order."""
    left: frozenset[str] = frozenset()
    furthest = 0
    for index, effects in enumerate(effects_by_level(course)):
        level = course.levels[index]
        if effects.has(GoTo):
            furthest = max(furthest, *(jump.level for jump in effects.of(GoTo)))
        facts = LevelFacts(course, index, level, effects, left, furthest)
        yield facts
        # A jump may carry the stack past a level whose board would have replaced it.
        kept = "".join(left) if furthest > index + 1 else ""
        cells = kept + facts.starting_cells + effects.cells + rising_cells(level.gimmicks)
        hard = "%" if facts.may_have(Hard) else ""
        left = frozenset(symbol for symbol in (GEM, "%", "*") if symbol in cells + hard)
