"""Why the bot lost a try, in a player's words."""

from fd.bot.playing import Perception
from fd.engine import events
from fd.engine.board import Board
from fd.engine.cells import GREY, colour_of
from fd.engine.game import Game
from fd.engine.shapes import WIDTH
from fd.formatting.outcomes import reason_text
from fd.games import active_gimmicks
from schemas.course import Course
from schemas.expressions.references import with_placeholders_replaced
from schemas.gimmicks.field import Negative, Shotgun
from schemas.gimmicks.piece import Big, OwnShapes
from schemas.problems import shorten
from schemas.profile import Profile

WALL_OUT_OF_REACH = "could not reach the wall"
HIGH_START = "began with too high a stack"
# By the direction in which the wall lies.
WALL_COLUMNS = {-1: (0, 1), 1: (WIDTH - 2, WIDTH - 1)}
_BY_ENDING = {
    "pushed-out": "buried by rising rows",
    "out-of-time": "ran out of time",
    "piece-limit": "ran out of pieces",
    "out-of-pieces": "ran out of pieces",
    "unfinished": "never met the goal",
}
_MANY_FIRST_ROWS, _FEW_TURNS = 12, 10
_MANY_RISEN_ROWS = 6
# A speed presses if a piece falls this far before the player has reacted and pressed three keys.
_ROWS_TO_ACT_IN = 10
_EMPTIER_WALL = 6
# The percent of the stack, neither seen nor remembered, that outweighs misdrops, and haste.
_BLIND, _BLIND_AT_SPEED = 15, 35


class Witness(Perception):
    """Shows the bot its game as `Perception` does, and notes what may explain a loss."""

    def __init__(self, course: Course, profile: Profile) -> None:
        super().__init__(course)
        self._profile = profile
        # The game as its latest turn began, since a lost life wipes the field.
        self._latest: Game | None = None
        self._first_height = 0
        self._turns = self._rises = self._hidden = 0

    def __call__(self, game: Game) -> tuple[int, int]:
        previews, hidden = super().__call__(game)
        if not self._turns:
            self._first_height = game.board.stack_height
        self._latest = game.copy()
        self._turns += 1
        self._rises += bool(game.events & events.RISE)
        self._hidden += hidden
        return previews, hidden

    def cause(self, game: Game, ending: str) -> str:
        """Return why the try that it has watched was lost, given how that ended."""
        if ending in _BY_ENDING:
            return _BY_ENDING[ending]
        if ending == "spawn-blocked" and self._latest is not None:
            return self._why_topped_out(self._latest)
        end = game.mission.last_try_end
        assert end is not None
        words = reason_text(end)
        if end.message and end.message.values:
            # Its numbers differ from game to game, and would make each a cause of its own.
            unknowns = dict.fromkeys(end.message.values, "N")
            words = with_placeholders_replaced(end.message.template, unknowns)
        return f'broke a rule: "{shorten(" ".join(words.split()), 60)}"'

    def _why_topped_out(self, game: Game) -> str:
        gimmicks = active_gimmicks(game)
        if self._first_height >= _MANY_FIRST_ROWS and self._turns <= _FEW_TURNS:
            return HIGH_START
        if self._rises and _grey_rows(game.board) >= _MANY_RISEN_ROWS:
            return _BY_ENDING["pushed-out"]
        presses = self._speed_presses(game)
        if presses and any(map(self._speed_kept_from, empty_walls(game.board))):
            return WALL_OUT_OF_REACH
        if any(isinstance(gimmick, Big | OwnShapes) for gimmick in gimmicks):
            return "found no room for awkward pieces"
        if any(isinstance(gimmick, Negative | Shotgun) for gimmick in gimmicks):
            return "the stack was torn up"
        blindness = self._hidden * (100 - self._profile.memory) / 100 / self._turns
        if blindness >= (_BLIND_AT_SPEED if presses else _BLIND):
            return "lost track of the stack"
        is_hurried = presses and self._was_hurried()
        return "had too little time for each piece" if is_hurried else "misdrops piled up"

    def _speed_kept_from(self, wall: int) -> bool:
        """Return whether a pressing speed is why a wall is empty. The bot does try to fill it."""
        return True

    def _was_hurried(self) -> bool:
        """Return whether a pressing speed told on the player, as it always does on the bot."""
        return True

    def _speed_presses(self, game: Game) -> bool:
        frames = self._profile.reaction + 3 * self._profile.tap
        speed = game.conditions
        return frames * speed.gravity_numerator > _ROWS_TO_ACT_IN * speed.gravity_denominator


def _grey_rows(board: Board) -> int:
    return sum(any(cell and colour_of(cell) == chr(GREY) for cell in row) for row in board.rows)


def empty_walls(board: Board) -> list[int]:
    """Return the direction of each wall whose two columns are far lower than the stack."""
    return [
        wall
        for wall, columns in WALL_COLUMNS.items()
        if board.stack_height - max(map(board.column_height, columns)) >= _EMPTIER_WALL
    ]
