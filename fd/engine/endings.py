"""The ways in which a try or a game can end."""

from typing import Final, Literal

Status = Literal["playing", "cleared", "topped-out", "timed-out", "failed", "cut-off"]
Ending = Literal[
    "last-goal-met",
    "finished",
    "cut-off",
    "spawn-blocked",
    "pushed-out",
    "out-of-time",
    "lost",
    "piece-limit",
    "out-of-pieces",
    "gave-up",
]
# A game's status, by how it ended.
STATUS_AFTER: Final[dict[Ending, Status]] = {
    "last-goal-met": "cleared",
    "finished": "cleared",
    "cut-off": "cut-off",
    "spawn-blocked": "topped-out",
    "pushed-out": "topped-out",
    "out-of-time": "timed-out",
    "lost": "failed",
    "piece-limit": "failed",
    "out-of-pieces": "failed",
    "gave-up": "failed",
}


class Message:
    """What a trigger said on a frame: its text, and the values of the names in its braces."""

    def __init__(self, frame: int, template: str, values: dict[str, int]) -> None:
        self.frame = frame
        self.template = template
        self.values = values


class TryEnd:
    """How a try was lost or the game ended, and the trigger's words if one chose that."""

    def __init__(self, frame: int, cause: Ending, message: Message | None) -> None:
        self.frame = frame
        self.cause: Ending = cause
        self.message = message
