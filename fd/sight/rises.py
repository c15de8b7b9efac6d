"""The forecast of rising rows: how many come next, and how soon."""

from typing import NamedTuple

from fd.engine.game import Game
from fd.games import active_gimmicks
from schemas.gimmicks.field import Rise
from schemas.limits import FRAMES_A_SECOND
from schemas.problems import counted

_IMMINENT_FRAMES = 2 * FRAMES_A_SECOND


class ComingRise(NamedTuple):
    """The next act of one `rise` gimmick. It waits either for pieces or for frames."""

    rows: int
    # The turns that must still end, the one under way included.
    turns: int = 0
    # Until it falls due. It then acts as that turn ends.
    frames: int = 0

    @property
    def is_imminent(self) -> bool:
        """Whether it comes with the end of this turn, or falls due within two seconds."""
        return self.turns <= 1 and self.frames <= _IMMINENT_FRAMES

    @property
    def wait_text(self) -> str:
        """How soon it comes, such as "in 3 pieces" or "in 5 s"."""
        if self.frames:
            return f"in {-(-self.frames // FRAMES_A_SECOND):,} s"
        return "after this piece" if self.turns == 1 else f"in {counted(self.turns, 'piece')}"


def coming_rises(game: Game) -> list[ComingRise]:
    """Return the next act of each `rise` that is in force, listed or started."""
    if game.ending is not None:
        return []
    return [_next_act(game, each) for each in active_gimmicks(game) if isinstance(each, Rise)]


def _next_act(game: Game, rise: Rise) -> ComingRise:
    if rise.every_time is None:
        assert rise.every_pieces is not None
        # A piece counts as it locks, but its turn lasts until its clear is over.
        turns_ended = game.level_pieces - int(game.phase in ("line-clear", "cascade"))
        return ComingRise(rise.count, turns=rise.every_pieces - turns_ended % rise.every_pieces)
    period = rise.every_time
    if owed := game.level_time // period - game.level_time_before_turn // period:
        return ComingRise(rise.count * min(owed, game.board.height), turns=1)
    return ComingRise(rise.count, frames=period - game.level_time % period)
