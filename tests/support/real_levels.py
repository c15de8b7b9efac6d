"""Playing the courses in tests/real-levels, with a chosen piece and stack for each turn."""

import fd
from fd import Button
from fd.engine.board import board_from_text
from fd.games import active_gimmicks
from games import ROOT

FOLDER = ROOT / "tests" / "real-levels"
SECOND = 60
WELL = 5
LOOSE_ROW = "XX........"


def row_without(x):
    return "X" * x + "." + "X" * (9 - x)


class Player:
    """Plays one of the courses, a turn at a time."""

    def __init__(self, name, seed=0, level=1):
        course = fd.load_course(FOLDER / f"{name}.course.toml")
        self.game = fd.new_game(course, seed=seed, level=level)
        self.first_level = level
        self.finish_turn()

    @property
    def rows(self):
        return self.game.board.text_rows()

    @property
    def gimmicks(self):
        return active_gimmicks(self.game)

    @property
    def outcome(self):
        """The game's status, or "cleared" once the level that it began on is behind it."""
        return "cleared" if self.game.level > self.first_level else self.game.status

    def finish_turn(self):
        while self.game.status == "playing" and not self.game.turn_begins_next:
            self.game.step(0)

    def lay(self, *rows):
        self.game.board = board_from_text(list(rows), self.game.config.height, self.game.frame)

    def spawn(self, letter, buttons=0):
        assert self.game.status == "playing"
        self.game.supply.deal_next([self.game.config.shapes[letter]], False)
        self.game.step(buttons)
        self.game.step(0)

    def tap(self, *buttons):
        for button in buttons:
            self.game.play([button, 0])

    def aim(self, letter, x, turn=0):
        """Bring a piece in, turned, with its leftmost cell in column x."""
        self.spawn(letter, turn)
        distance = x - min(column for column, _ in self.game.piece.cells)
        self.tap(*[Button.RIGHT if distance > 0 else Button.LEFT] * abs(distance))
        assert min(column for column, _ in self.game.piece.cells) == x

    def lock(self):
        self.game.step(Button.HARD)
        self.finish_turn()

    def drop(self, letter, x, turn=0):
        self.aim(letter, x, turn)
        self.lock()

    def clear(self, *sizes, y=0, well=WELL, under=0):
        """Make clears of these sizes at height y, each on a new stack with `under` rows on top."""
        for size in sizes:
            before = self.game.lines
            support = [row_without((well + 1) % 10)] * y
            self.lay(*[LOOSE_ROW] * under, *[row_without(well)] * size, *support)
            self.drop("I", well, Button.CW)
            assert self.game.lines == before + size

    def waste(self, pieces):
        self.clear(*[0] * pieces)

    def spin(self, x):
        """Twist a T into the slot at column x, whose roof is on the left."""
        self.aim("T", x, Button.CCW)
        self.tap(Button.SONIC, Button.CW)
        self.lock()

    def idle_until(self, seconds):
        """Let pieces fall on an empty field, up to the first turn to end at this level time."""
        game = self.game
        while game.status == "playing" and game.last_turn_end - game.level_began < seconds * SECOND:
            self.lay()
            game.step(0)
            self.finish_turn()

    def hurry_until(self, seconds):
        """Drop pieces on an empty field, up to the first turn to end at this level time."""
        game = self.game
        while game.status == "playing" and game.last_turn_end - game.level_began < seconds * SECOND:
            self.waste(1)
