"""The warnings that follow from the solver's answer for a level."""

from fd.courses.level_facts import Doubt
from fd.solver.results import Intention, LevelAnswer
from schemas.problems import counted


def solver_doubts(answer: LevelAnswer) -> list[Doubt]:
    """Return a level's warnings: that it is unsolvable, or that its `solution` is not the one."""
    level = ("levels", answer.level - 1)
    seed = "" if answer.seed is None else f" with seed {answer.seed}"
    if answer.verdict == "unsolvable":
        caveat = f". {answer.caveat}" if answer.caveat else ""
        return [(level, f"it is unsolvable{seed}: no way of playing it meets the goal{caveat}")]
    if answer.intention is None or not (cause := _fault(answer.intention)):
        return []
    return [((*level, "solution"), cause + seed)]


def _fault(intention: Intention) -> str:
    if intention.works is False:
        return "the intended solution does not clear the level"
    if shorter := intention.shorter:
        return (
            f"there is a shorter solution, of {counted(shorter.pieces, 'piece')},"
            f" than the intended one of {intention.pieces}"
        )
    return "there is another solution than the intended one" if intention.others else ""
