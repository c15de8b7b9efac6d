"""A small scripted player, to make line-clearing games for the benchmark.

It tries a fixed menu of key presses on a copy of the game, and keeps the tidiest stack.
"""

from itertools import pairwise, product

from fd import Button, Event, Game, Recorder

_TURNS: tuple[list[Button], ...] = ([], [Button.CW], [Button.CCW], [Button.CW, Button.CW])
_SHIFTS = [[Button.LEFT] * n for n in range(6)] + [[Button.RIGHT] * n for n in range(1, 6)]


def _scripts(think: int) -> list[list[int]]:
    scripts = []
    for hold, initial, shifts, turns in product(
        (0, Button.HOLD), (0, Button.CW, Button.CCW), _SHIFTS, _TURNS
    ):
        taps = [frame for button in [*shifts, *turns] for frame in (int(button), 0)]
        scripts.append([int(hold | initial), *[0] * think, *taps, int(Button.HARD)])
    return sorted(scripts, key=len)


def _untidiness(game: Game) -> float:
    rows = [mask for mask in game.board.masks if mask]
    holes = cover = edges = 0
    for mask in reversed(rows):
        holes += (cover & ~mask).bit_count()
        cover |= mask
        walled = mask << 1 | 0x801
        edges += ((walled ^ walled >> 1) & 0x7FF).bit_count()
    heights = [max([y + 1 for y, m in enumerate(rows) if m >> x & 1], default=0) for x in range(10)]
    # With no floor kicks, pieces reach both walls only from a stack that is highest in the middle.
    uphill = sum(max(0, a - b) for a, b in pairwise(heights[:5]))
    uphill += sum(max(0, b - a) for a, b in pairwise(heights[4:]))
    bumps = sum(abs(a - b) for a, b in pairwise(heights))
    return 12 * holes + edges + 0.5 * sum(heights) + 0.7 * bumps + 1.5 * uphill


def autoplay(recorder: Recorder, frames: int, think: int = 8) -> None:
    """Play until the game ends or reaches `frames`, waiting `think` frames before each move."""
    scripts = _scripts(think)
    game = recorder.game
    while not recorder.finished and game.frame < frames:
        if not game.turn_begins_next:
            recorder.step(0)
            continue
        outcomes: dict[tuple[int, ...], tuple[float, list[int]]] = {}
        for script in scripts:
            trial = game.copy()
            used = next((n for n, held in enumerate(script, 1) if trial.step(held) & _DONE), None)
            if (stack := tuple(trial.board.masks)) not in outcomes:
                lost = trial.status == "topped-out"
                outcomes[stack] = _untidiness(trial) + 1000 * lost, script[:used]
        recorder.play(min(outcomes.values())[1][: frames - game.frame])


_DONE = int(Event.LOCK | Event.GAME_OVER)
