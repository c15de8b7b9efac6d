"""A hint in words."""

from fd.formatting.notes import Note
from fd.solver.results import Hint
from schemas.problems import counted


def hint_note(answer: Hint | None, needs_hold: bool, retry_key: str) -> Note:
    """Return the card for a hint; for None, that of one which is still being sought.

    `needs_hold` says that the piece in play is not the one to place.
    """
    if answer is None:
        return Note("hint", "Hint", "Looking for a solution…")
    if answer.verdict == "unsolvable":
        way = f"Press {retry_key}, or pause," if retry_key else "Pause"
        return Note("no-hint", "No solution is left", f"{way} to try again.")
    if answer.verdict == "unknown":
        reason = f": {answer.reason.rstrip('.')}" if answer.reason else ""
        return Note("no-hint", "No hint", f"The solver could not tell{reason}.")
    if (piece := answer.piece) is None:
        return Note("hint", "Hint", "The level needs no more pieces.")
    move = f"spin the {piece.kind} into" if piece.spin else f"put the {piece.kind} on"
    if needs_hold and not piece.holds:
        text = f"The marked cells were for the {piece.kind} that you have held. Ask again."
    elif needs_hold:
        text = f"Hold first. Then {move} the marked cells."
    else:
        text = f"{move[0].upper()}{move[1:]} the marked cells."
    return Note("hint", f"Hint · {counted(answer.pieces, 'piece')} to go", text)
