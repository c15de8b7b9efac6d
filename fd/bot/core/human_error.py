"""What makes the bot fallible: uneven reactions, noise in its evaluation, and misdrops."""

from typing import Final

from fd.bot.core.position import Move, best_first
from fd.engine.stream import named_stream

# What each percent of blindness adds to a profile's doubt and slips.
_BLIND_DOUBT: Final = 12
_BLIND_SLIPS: Final = 2


class Skill:
    """A profile in plain numbers. `slips` is in 1,000 pieces, and `memory` in percent."""

    def __init__(
        self, reaction: int, tap: int, look_ahead: int, slips: int, doubt: int, memory: int
    ) -> None:
        self.reaction = reaction
        self.tap = tap
        self.look_ahead = look_ahead
        self.slips = slips
        self.doubt = doubt
        self.memory = memory


class HumanError:
    """The errors of one player in one game. They come from one random stream, so order matters."""

    def __init__(self, skill: Skill, seed: int) -> None:
        self.skill = skill
        self.stream = named_stream(seed, "bot")

    def blindness(self, hidden: int) -> int:
        """Return the percent of the game that is neither seen nor remembered."""
        return hidden * (100 - self.skill.memory) // 100

    def draw_reaction(self, blindness: int) -> int:
        """Return a reaction time in frames: half to twice the usual, with the slow ones rarer."""
        percent = 50 + min(self.stream.below(151), self.stream.below(151))
        return self.skill.reaction * percent * (100 + blindness) // 10_000

    def noise_range(self, blindness: int) -> int:
        """Return the most by which a move's value is misjudged."""
        return self.skill.doubt + _BLIND_DOUBT * blindness

    def add_noise(self, moves: list[Move], noise_range: int) -> None:
        """Add a random error to each move's value, and sort the moves best first again."""
        if not noise_range:
            return
        for move in moves:
            error = self.stream.below(noise_range + 1)
            move.value += error
            move.move_value += error
        moves.sort(key=best_first)

    def maybe_slip(self, meant: Move, moves: list[Move], lock_delay: int, blindness: int) -> Move:
        """Return the move that is made: `meant` or, now and then, a near miss among `moves`."""
        # A move that needs the whole lock delay is four times as likely to go wrong.
        haste = 100 + 300 * meant.node.piece.lock_timer // lock_delay
        if self.stream.below(1000) < (self.skill.slips + _BLIND_SLIPS * blindness) * haste // 100:
            near = [move for move in moves if _is_near_miss(move, meant)]
            if near:
                return near[self.stream.below(len(near))]
        return meant


def _is_near_miss(move: Move, meant: Move) -> bool:
    """Return whether a move is one column or a turn off the one that was meant."""
    piece, right = move.node.piece, meant.node.piece
    if move is meant or move.holds != meant.holds:
        return False
    if piece.form is right.form:
        return abs(piece.x - right.x) == piece.shape.stride
    return piece.x == right.x
