"""What makes the bot fallible: uneven reactions, noise in its evaluation, habits and misdrops."""

from typing import Final

from fd.bot.core.moves import Move, best_first
from fd.engine.game import Game
from fd.engine.shapes import VISIBLE_ROWS
from fd.engine.stream import named_stream

# What each percent of blindness adds to a profile's doubt and slips.
_BLIND_DOUBT: Final = 12
_BLIND_SLIPS: Final = 2
# The doubt of a player who knows every technique, and of one who knows none.
_ASSURED: Final = 200
_GREEN: Final = 600
# People react a third sooner when the game is fast.
_HURRIED_PERCENT: Final = 67
# What each percent of pressure adds to the doubt and the slips.
_PRESSED_DOUBT: Final = 40
_PRESSED_SLIPS: Final = 8
_PRESSES_A_MOVE: Final = 3


class Skill:
    """A profile in plain numbers. `slips` is in 1,000 pieces, and `memory` in percent.

    Technique goes with judgement, so the rest comes from `doubt`. Those are percents too.
    `reaction`, `tap` and `look_ahead` are those of the current turn: each is one more than the
    given number on its percent of the turns.
    """

    def __init__(
        self,
        reaction: int,
        tap: int,
        look_ahead: int,
        slips: int,
        doubt: int,
        memory: int,
        reaction_percent: int = 0,
        tap_percent: int = 0,
        look_ahead_percent: int = 0,
    ) -> None:
        self.usual = reaction, tap, look_ahead
        self.one_more = reaction_percent, tap_percent, look_ahead_percent
        self.reaction = reaction
        self.tap = tap
        self.look_ahead = look_ahead
        self.slips = slips
        self.doubt = doubt
        self.memory = memory
        self.ambition = max(0, min(100, 100 * (_GREEN - doubt) // (_GREEN - _ASSURED)))
        # The rows by which it gives up stacking for fours sooner than a flawless player.
        self.caution = doubt // 100 + slips // 20
        self.sees_spins = self.ambition > 50
        self.forgets_hold = max(0, min(95, (doubt - _ASSURED) // 8))
        self.soft_drops = min(100, doubt // 8)


class HumanError:
    """The errors of one player in one game. They come from one random stream, so order matters."""

    def __init__(self, skill: Skill, seed: int) -> None:
        self.skill = skill
        self.stream = named_stream(seed, "bot")
        # The percent by which this turn needs more time than it has.
        self._pressure = 0

    def happens(self, percent: int) -> bool:
        """Return True so many times in a hundred."""
        return percent > 0 and self.stream.below(100) < percent

    def begin_turn(self) -> None:
        """Draw this turn's reaction, tap and look-ahead."""
        skill = self.skill
        skill.reaction = skill.usual[0] + int(self.happens(skill.one_more[0]))
        skill.tap = skill.usual[1] + int(self.happens(skill.one_more[1]))
        skill.look_ahead = skill.usual[2] + int(self.happens(skill.one_more[2]))

    def blindness(self, hidden: int) -> int:
        """Return the percent of the game that is neither seen nor remembered."""
        return hidden * (100 - self.skill.memory) // 100

    def draw_reaction(self, game: Game, previews: int, blindness: int, hurries: bool) -> int:
        """Return a reaction time in frames: half to twice the usual, with the slow ones rarer.

        A player who would be too late for the piece acts on half a thought instead.
        """
        skill, conditions = self.skill, game.conditions
        percent = 50 + min(self.stream.below(151), self.stream.below(151))
        usual = skill.reaction * (100 + blindness)
        falling = (
            max(0, VISIBLE_ROWS - 2 - game.board.stack_height)
            * conditions.gravity_denominator
            // max(1, conditions.gravity_numerator)
        )
        is_fast = conditions.gravity_numerator > 0 and falling < 3 * skill.reaction
        if hurries or is_fast:
            usual = usual * _HURRIED_PERCENT // 100
        reaction = usual * percent // 10_000
        self._pressure = 0
        if not is_fast:
            return reaction
        in_air = falling + (game.timer if previews else 0)
        on_stack = 0 if conditions.controls.lock_on_contact else conditions.lock
        if skill.slips:
            needed = skill.reaction + _PRESSES_A_MOVE * skill.tap
            self._pressure = max(0, 100 * needed // max(1, in_air + on_stack) - 100)
        in_time = in_air + max(0, on_stack - _PRESSES_A_MOVE * skill.tap)
        return min(reaction, max(in_time, usual // 200))

    def noise_range(self, blindness: int) -> int:
        """Return the most by which a move's value is misjudged on this turn."""
        return self.skill.doubt + _BLIND_DOUBT * blindness + _PRESSED_DOUBT * self._pressure

    def add_noise(self, moves: list[Move], noise_range: int) -> None:
        """Add a random error to each move's value, and sort the moves best first again."""
        if not noise_range:
            return
        for move in moves:
            error = self.stream.below(noise_range + 1)
            move.value += error
            move.gain += error
        moves.sort(key=best_first)

    def sees_solution(self, pieces: int, blindness: int) -> bool:
        """Return whether a puzzle's solution of so many pieces occurs to the player."""
        return not self.happens(self.noise_range(blindness) * (pieces - 1) // 8)

    def maybe_slip(self, meant: Move, moves: list[Move], lock_delay: int, blindness: int) -> Move:
        """Return the move that is made: `meant` or, now and then, a near miss among `moves`."""
        # A move that needs the whole lock delay is four times as likely to go wrong.
        haste = 100 + 300 * meant.piece.lock_timer // lock_delay
        slips = (self.skill.slips + _BLIND_SLIPS * blindness) * haste // 100
        if self.stream.below(1000) < slips + _PRESSED_SLIPS * self._pressure:
            near = [move for move in moves if _is_near_miss(move, meant)]
            if near:
                return near[self.stream.below(len(near))]
        return meant


def _is_near_miss(move: Move, meant: Move) -> bool:
    """Return whether a move is one column or a turn off the one that was meant."""
    piece, right = move.piece, meant.piece
    if move is meant or move.holds != meant.holds:
        return False
    if piece.form is right.form:
        return abs(piece.x - right.x) == piece.shape.stride
    return piece.x == right.x
