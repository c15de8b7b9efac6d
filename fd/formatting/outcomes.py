"""A trigger's message, and the end of a try or a game, as the player reads them."""

from fd.engine.endings import Ending, Message, Status, TryEnd
from fd.formatting.notation import clock_time
from schemas.expressions.names import TIMES
from schemas.expressions.references import with_placeholders_replaced

STATUS_TITLES: dict[Status, str] = {
    "playing": "Stopped",
    "cleared": "Course cleared",
    "topped-out": "Topped out",
    "timed-out": "Out of time",
    "failed": "Mission failed",
    "cut-off": "Cut off",
}
_CAUSES: dict[Ending, str] = {
    "last-goal-met": "The last goal is met",
    "finished": "The course ends here",
    "cut-off": "The course goes no further this time",
    "spawn-blocked": "The stack was in the way of the next piece",
    "pushed-out": "The stack was pushed out at the top",
    "out-of-time": "Time ran out",
    "lost": "The level is failed",
    "piece-limit": "The goal was not met within the piece limit",
    "out-of-pieces": "The pieces ran out",
    "gave-up": "You gave the try up",
}


def status_word(status: str) -> str:
    """Return how a game ended as a table shows it, such as "topped out"."""
    return "stopped" if status == "playing" else status.replace("-", " ")


def value_text(name: str, value: int) -> str:
    """Return a named value for a player: a time as a clock, and the piece as its letter."""
    if name == "piece":
        return chr(value) if value else "none"
    return clock_time(value) if name in TIMES else str(value)


def message_text(message: Message) -> str:
    """Return a message with the values put in for the names in braces."""
    values = {name: value_text(name, value) for name, value in message.values.items()}
    return with_placeholders_replaced(message.template, values)


def reason_text(end: TryEnd) -> str:
    """Return why a try or a game ended: in the author's words, if a trigger gave any."""
    return (message_text(end.message).strip() if end.message else "") or _CAUSES[end.cause]
