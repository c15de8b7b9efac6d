"""What the solver says: about a level, about a queue, and about a game in progress."""

from dataclasses import dataclass, field
from typing import Any, Literal

from fd.engine.shapes import Cell
from fd.replay.recording import run
from schemas.buttons import Inputs
from schemas.course import Course
from schemas.replay import Replay

Verdict = Literal["solvable", "unsolvable", "unknown"]


@dataclass(frozen=True)
class PlacedPiece:
    """A piece of a solution. `number` counts from 1, and `holds` says if Hold brought it out."""

    number: int
    kind: str
    cells: tuple[Cell, ...]
    holds: bool
    spin: bool


@dataclass(frozen=True)
class Page:
    """A board, top row first, and the pieces placed on it, drawn as if no row were cleared."""

    board: tuple[str, ...]
    pieces: tuple[PlacedPiece, ...]


@dataclass(frozen=True)
class Solution:
    """A way to play a level, with buttons that the engine has played.

    It has one page, unless something other than a line clear moves the stack. `notation` is what a
    level's `solution` key holds.
    """

    level: int
    seed: int
    inputs: Inputs = field(repr=False)
    pages: tuple[Page, ...]
    notation: str

    @property
    def pieces(self) -> int:
        """How many pieces it places."""
        return sum(len(page.pieces) for page in self.pages)

    def replay(self, course: Course) -> Replay:
        """Return it as a game of the course that was solved, started on its level."""
        return run(course, self.inputs, seed=self.seed, level=self.level)


@dataclass(frozen=True)
class NearMiss:
    """The best attempt that was found at a level that cannot be cleared.

    `shortfall` says what it lacks, such as "4 blocks are left".
    """

    attempt: Solution
    shortfall: str


@dataclass(frozen=True)
class Intention:
    """How a level's `solution` stands: whether it clears the level, and what else does.

    `works` is None if that could not be told. `others` are shortest first.
    """

    works: bool | None
    pieces: int
    others: tuple[Solution, ...]

    @property
    def shorter(self) -> Solution | None:
        """A solution with fewer pieces than the intended one, if one was found."""
        return self.others[0] if self.others and self.others[0].pieces < self.pieces else None


@dataclass(frozen=True)
class LevelAnswer:
    """The solver's answer for one level."""

    level: int
    verdict: Verdict
    # Why the verdict, the fewest pieces or the count is not known; otherwise empty.
    reason: str = ""
    # The fewest pieces that clear it, if that is proved.
    pieces: int | None = None
    # Shortest first. A solvable level has at least one.
    solutions: tuple[Solution, ...] = ()
    # The different solutions found, if they were counted, and whether there are no more.
    count: int | None = None
    count_is_exact: bool = False
    # The seed, if the level depends on one.
    seed: int | None = None
    # What a whole game could bring to the level that the solver did not; otherwise empty.
    caveat: str = ""
    nearest_miss: NearMiss | None = None
    # Only where solutions were counted, and the level has a `solution`.
    intention: Intention | None = None

    def to_data(self) -> dict[str, Any]:
        """Return it as `fd-tool solve --json` prints it."""
        data: dict[str, Any] = {
            "level": self.level,
            "verdict": self.verdict,
            "pieces": self.pieces,
            "solution": self.solutions[0].notation if self.solutions else None,
            "reason": self.reason or None,
            "seed": self.seed,
            "caveat": self.caveat or None,
        }
        if self.count is not None:
            data |= {"solutions": self.count, "solutions_exact": self.count_is_exact}
        return data


@dataclass(frozen=True)
class QueueAnswer:
    """Whether a level can be cleared with one queue. `unique` is for just one solution, proved."""

    queue: str
    verdict: Verdict
    unique: bool = False


@dataclass(frozen=True)
class Hint:
    """The next placement of a solution from a game's present position.

    There is a `piece` only if the verdict is solvable and the game is not won already. Its cells
    are on the field as it will be when it falls. `pieces` is how many the solution still needs.
    """

    verdict: Verdict
    piece: PlacedPiece | None = None
    pieces: int = 0
    reason: str = ""
