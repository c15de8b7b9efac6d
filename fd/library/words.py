"""The library's games and losses, as people read them."""

from datetime import UTC, datetime, timedelta

from fd.formatting.notation import clock_time
from fd.library.entries import Entry
from fd.library.results import LostTry

NO_NAME = "no name"
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def when(entry: Entry) -> str:
    """Return a game's date and time, in the user's time zone; "" if it has none."""
    try:
        return (
            f"{(_EPOCH + timedelta(seconds=entry.date)).astimezone():%Y-%m-%d %H:%M}"
            if entry.date
            else ""
        )
    except (OverflowError, OSError, ValueError):
        # The system knows no time zones for that year.
        return ""


def game_text(entry: Entry) -> str:
    """Return who played a game, when, and how it ended."""
    ending = f"{entry.result} on level {entry.level}, {clock_time(entry.game_frames)}"
    return ", ".join(filter(None, (entry.player, when(entry), ending)))


def loss_text(lost: LostTry) -> str:
    """Return whose a loss was, and its place and cause."""
    whose = ", ".join(filter(None, (lost.game.player, when(lost.game))))
    what = "lost" if lost.loss.final else "lost a life"
    return f"{whose}: {what} on level {lost.loss.level}, {lost.loss.cause}"
