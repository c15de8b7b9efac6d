"""The solver's answers in words."""

from fd.solver.results import LevelAnswer
from schemas.problems import counted


def verdict_words(answer: LevelAnswer) -> str:
    """Return an answer in a line, such as "Solvable in 4 pieces, 2 ways"."""
    if answer.verdict == "unknown":
        return f"Unknown: {answer.reason}"
    seed = "" if answer.seed is None else f" with seed {answer.seed}"
    if answer.verdict == "unsolvable":
        return f"Unsolvable{seed}"
    pieces = counted(answer.solutions[0].pieces, "piece")
    words = f"Solvable{seed} in {pieces}" + (" (perhaps fewer)" if answer.pieces is None else "")
    if answer.count:
        words += f", {'' if answer.count_is_exact else 'at least '}{counted(answer.count, 'way')}"
    return words
