"""When a game cleared each level, and the sizes of its clears."""

from typing import Final, NamedTuple

from fd.engine import events
from fd.engine.game import Game
from fd.progress import Progress, no_progress
from fd.replay.playback import Playback
from schemas.replay import Replay

CLEAR_SIZES: Final = ("singles", "doubles", "triples", "fours")
_NOTED: Final = events.LOCK | events.LEVEL_UP | events.GAME_OVER
_FRAMES_A_REPORT = 4096


class Split(NamedTuple):
    """A level that was cleared: on which frame, and at what time on the game's clock."""

    level: int
    frame: int
    time: int


class Tally:
    """The splits and the clears of one game, from the frame on which it is first shown it."""

    def __init__(self, game: Game) -> None:
        self.splits: list[Split] = []
        # How many pieces cleared each of `CLEAR_SIZES`.
        self.clears = [0] * len(CLEAR_SIZES)
        self._level = game.level

    def note(self, game: Game) -> None:
        """Take in the frame that has just been played."""
        happened = game.events
        if not happened & _NOTED:
            return
        if happened & events.LOCK and game.last_lock and game.last_lock.lines:
            self.clears[min(game.last_lock.lines, len(CLEAR_SIZES)) - 1] += 1
        if happened & events.LEVEL_UP or game.status == "cleared":
            self.splits.append(Split(self._level, game.frame, game.total_time))
        self._level = game.level


def tally_of(playback: Playback | Replay, progress: Progress = no_progress) -> Tally:
    """Return the tally of a whole replay."""
    playback = playback if isinstance(playback, Playback) else Playback(playback)
    tally = Tally(playback.at(0))
    for game in playback.frames():
        tally.note(game)
        if not game.frame % _FRAMES_A_REPORT:
            progress(game.frame / max(1, playback.last_frame))
    return tally
