"""What there is to read beside the field: the briefing, messages, and why a try or a game ended."""

from typing import Literal, NamedTuple

from fd.engine.game import Game
from fd.formatting.outcomes import STATUS_TITLES, message_text, reason_text
from schemas.course import Course
from schemas.limits import FRAMES_A_SECOND

# A player's eyes are on the stack, so a note waits to be noticed, and is then read slowly.
_NOTICING_FRAMES = 4 * FRAMES_A_SECOND
_FRAMES_A_BYTE = 4


class Note(NamedTuple):
    """A paragraph of plain text for the player, under a heading if it has one."""

    kind: Literal["briefing", "message", "setback", "success", "hint", "no-hint"]
    heading: str
    text: str


def reading_frames(text: str) -> int:
    """Return the time to read a text. It goes by bytes, which gives dense scripts longer."""
    return _FRAMES_A_BYTE * len(text.encode(errors="replace"))


def lives_text(game: Game) -> str:
    """Return what is left after a lost life, such as "2 lives left"."""
    if game.config.unlimited_lives:
        return f"Try {game.mission.tries}"
    return "1 life left" if game.lives == 1 else f"{game.lives} lives left"


def notes(game: Game, course: Course) -> list[Note]:
    """Return the notes of a frame: the briefing, recent messages from the oldest, and any loss."""
    briefing = course.levels[game.level - 1].briefing.strip()
    found = [Note("briefing", "Briefing", briefing)] if briefing else []
    found += [Note("message", "", text) for text in _recent_messages(game)]
    if (end := game.mission.last_try_end) is not None and game.ending is None:
        reason = reason_text(end)
        if game.frame < end.frame + game.config.ready + _NOTICING_FRAMES + reading_frames(reason):
            loss = "Failed" if game.config.unlimited_lives else "Life lost"
            found.append(Note("setback", f"{loss} · {lives_text(game)}", reason))
    return found


def ending_note(game: Game) -> Note | None:
    """Return how and why a game ended; None while it goes on."""
    if game.ending is None or (end := game.mission.last_try_end) is None:
        return None
    title, reason = STATUS_TITLES[game.status], reason_text(end)
    return Note("success" if game.status == "cleared" else "setback", title, reason)


def _recent_messages(game: Game) -> list[str]:
    """Each has its time after those before it. One that is said again replaces its older self."""
    end = game.mission.last_try_end
    # What was said of a lost try no longer holds.
    since = end.frame if end and game.ending is None else 0
    newest = {each.template: each for each in game.mission.messages if each.frame >= since}
    texts, read_by = [], 0
    for message in sorted(newest.values(), key=lambda message: message.frame):
        text = message_text(message).strip()
        read_by = max(read_by, message.frame + _NOTICING_FRAMES) + reading_frames(text)
        if text and game.frame < read_by:
            texts.append(text)
    return texts
