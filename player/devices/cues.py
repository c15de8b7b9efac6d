"""Which sound effects a game calls for, frame by frame."""

from fd.engine import events
from fd.engine.game import Game
from fd.sight.rises import coming_rises
from player.devices.synthesis import EVENT_SOUNDS

_ENDING_SOUNDS = {"cleared": "cleared", "cut-off": "cut-off"}


class Cues:
    """Follows one game, so that a warning sounds only as its danger begins."""

    def __init__(self) -> None:
        self._warned = False

    def after(self, game: Game, happened: int) -> list[str]:
        """Return the names of the effects that start on a frame, given its event bits."""
        names = [name for event, name in EVENT_SOUNDS.items() if happened & event]
        is_near = any(rise.is_imminent for rise in coming_rises(game))
        if is_near and not self._warned:
            names.append("warning")
        self._warned = is_near
        if happened & events.GAME_OVER:
            names.append(_ENDING_SOUNDS.get(game.status, "lost"))
        return names
