"""Warnings of goals that cannot be met, or not in the time or with the pieces given."""

from collections.abc import Iterator, Sequence

from fd.courses.level_facts import USUAL_CELLS, Doubt, LevelFacts
from fd.formatting.notation import duration
from schemas import limits
from schemas.actions import Apply, Deal, Erase, Pile, Put
from schemas.expressions.references import names_in
from schemas.fields.diagrams import GEM
from schemas.gimmicks.field import Dig, NegativeKeys, ShotgunKeys
from schemas.gimmicks.piece import Big, OwnShapes, Transform
from schemas.problems import counted

# The usual pieces that fill whole rows with no block to spare.
_PIECES_AN_ALL_CLEAR = 5


def goal_doubts(levels: Sequence[LevelFacts]) -> Iterator[Doubt]:
    """Yield the warnings about the goals and the limits of a course's levels."""
    changed = set().union(*(facts.effects.changed for facts in levels))
    for facts in levels:
        goal = facts.level.goal
        doubts: list[Doubt] = []
        if goal.endless:
            doubts += _endless(facts)
        if goal.dig:
            doubts += _dig(facts)
        if facts.needs_its_goal:
            doubts += _out_of_reach(facts, changed)
        for path, cause in doubts:
            yield ("levels", facts.index, *path), cause
    yield from _times(levels)


def _endless(facts: LevelFacts) -> Iterator[Doubt]:
    number = facts.index + 1
    if number < len(facts.course.levels) and not facts.has_way_on and facts.furthest_jump <= number:
        yield ("goal",), "it is endless, so the levels after it are never reached"


def _dig(facts: LevelFacts) -> Iterator[Doubt]:
    if not (
        facts.board_blocks or facts.may_have(Dig) or facts.effects.at_start.has(Apply, Pile, Put)
    ):
        yield ("goal",), "there is nothing to dig; paint a board, or add a dig field"


def _out_of_reach(facts: LevelFacts, changed: set[str]) -> Iterator[Doubt]:
    level, goal = facts.level, facts.level.goal
    causes: list[str] = []
    if (goal.cascades or goal.best_chain) and not _may_cascade(facts):
        causes.append("the gauge is off, and there is no cascade block to clear")
    if goal.score and not _may_score(facts):
        causes.append("nothing scores any points")
    if goal.t_spins and not _may_get_a_t(facts):
        causes.append("it asks for a T-spin, but the sequence has no T")
    if goal.targets and goal.targets > len(level.target_rows):
        asked, lit = counted(goal.targets, "target row"), len(level.target_rows)
        causes.append(f"it asks for {asked}, but the level has {lit or 'none'}")
    if goal.gems:
        causes += _gems(facts, goal.gems)
    if goal.all_clears and _counts_cells(facts) and facts.board_blocks % 2:
        blocks = counted(facts.board_blocks, "block")
        causes.append(f"no all clear is possible: {blocks} and whole pieces never make whole rows")
    if goal.counters:
        causes += _counters(facts, changed)
    yield from ((("goal",), cause) for cause in causes)
    if level.piece_limit or not level.repeat:
        yield from _pieces(facts)


def _may_cascade(facts: LevelFacts) -> bool:
    dug = any(isinstance(each, Dig) and each.cascade_blocks for each in facts.level.gimmicks)
    return facts.level.cascade.enabled or dug or "*" in facts.starting_cells + facts.added_cells


def _may_score(facts: LevelFacts) -> bool:
    table = facts.course.rules.score
    return "score" in facts.effects.in_play.raised or any(points for _, points in table)


def _may_get_a_t(facts: LevelFacts) -> bool:
    dealt = "".join(deal.pieces for deal in facts.effects.in_play.of(Deal))
    changes_pieces = facts.may_have(Transform) or facts.may_have(OwnShapes)
    return changes_pieces or "T" in (facts.level.sequence or "T") + dealt


def _gems(facts: LevelFacts, asked: int) -> Iterator[str]:
    added = facts.added_cells
    if GEM in added:
        return
    there = facts.starting_cells.count(GEM)
    if there < asked and (facts.level.board is not None or not there):
        yield f"it asks for {counted(asked, 'gem')}, but the level has {there or 'none'}"
    elif (danger := _danger_to_gems(facts)) and not _watches_gems(facts):
        yield (
            f"{danger} can destroy its gems, and then it cannot be met;"
            ' add a trigger such as "whenever gems + gems_left < '
            f'{asked}: lose"'
        )


def _danger_to_gems(facts: LevelFacts) -> str:
    for gimmick in facts.gimmicks:
        if isinstance(gimmick, ShotgunKeys | NegativeKeys):
            return gimmick.name
    in_play = facts.effects.in_play
    if in_play.has(Erase):
        return '"erase"'
    return '"put"' if any(put.block == "." for put in in_play.of(Put)) else ""


def _watches_gems(facts: LevelFacts) -> bool:
    conditions = [each.condition for each in facts.effects.triggers if each.condition is not None]
    return any(name.name == "gems_left" for each in conditions for name in names_in(each))


def _counters(facts: LevelFacts, changed: set[str]) -> Iterator[str]:
    amounts: dict[str, int] = facts.level.goal.counters or {}
    for counter in facts.course.counters:
        # One that nothing at all changes has a warning of its own.
        falls_short = (
            counter.name in changed and amounts.get(counter.name, counter.initial) > counter.initial
        )
        if falls_short and not counter.keep and counter.name not in facts.effects.in_play.changed:
            yield f'nothing changes the counter "{counter.name}" on this level'


def _counts_cells(facts: LevelFacts) -> bool:
    """Whether every block comes from the board or from a usual piece, and leaves in a clear."""
    return facts.knows_its_stack and not (
        facts.may_add_blocks
        or facts.may_remove_blocks
        or facts.may_have_hard_blocks
        or facts.may_have(Big)
        or any(len(piece.cells) != USUAL_CELLS for piece in facts.course.pieces)
    )


def _pieces(facts: LevelFacts) -> Iterator[Doubt]:
    level, blocks = facts.level, facts.board_blocks
    fullest = limits.COLUMNS * (limits.VISIBLE_ROWS + facts.course.rules.hidden_rows)
    needed = facts.least_pieces(blocks if facts.knows_its_stack else fullest)
    if level.goal.all_clears and _counts_cells(facts) and blocks % 2 == 0:
        tries = range(1, _PIECES_AN_ALL_CLEAR + 1)
        first = next(n for n in tries if (blocks + USUAL_CELLS * n) % limits.COLUMNS == 0)
        needed = max(needed, first + _PIECES_AN_ALL_CLEAR * (level.goal.all_clears - 1))
    takes = f"but the goal takes at least {counted(needed, 'piece')}"
    if level.piece_limit and level.piece_limit < needed:
        yield ("piece_limit",), f"it is {level.piece_limit:,}, {takes}"
    if (dealt := facts.pieces_dealt) and dealt < needed:
        yield ("sequence",), f"it deals {counted(dealt, 'piece')} and runs out, {takes}"


def _times(levels: Sequence[LevelFacts]) -> Iterator[Doubt]:
    last_timed = max(
        (each.index for each in levels if each.level.time_limit or each.level.deadline), default=-1
    )
    so_far, jump_before, deadline_moves = 0, 0, False
    for facts in levels[: last_timed + 1]:
        own = facts.least_frames
        deadline_moves = deadline_moves or "deadline" in facts.effects.in_play.raised
        needs = {} if deadline_moves else {"deadline": so_far + own}
        if "time_limit" not in facts.effects.in_play.raised:
            needs["time_limit"] = own
        for key, needed in needs.items():
            if (allowed := getattr(facts.level, key)) and allowed < needed:
                cause = f"it is {duration(allowed)}, but the goal takes at least {duration(needed)}"
                yield ("levels", facts.index, key), cause
        # A level that a `go-to` can pass over adds nothing for certain.
        so_far += own if jump_before <= facts.index + 1 else 0
        jump_before = facts.furthest_jump
        deadline_moves = deadline_moves or "deadline" in facts.effects.raised
