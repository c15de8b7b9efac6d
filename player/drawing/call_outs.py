"""Words over the field: Ready, Go, clears, chains, a new level, and the end."""

from PySide6.QtGui import QPainter

from fd.engine.game import Game
from fd.engine.shapes import VISIBLE_ROWS, WIDTH
from fd.formatting.notes import lives_text
from fd.formatting.outcomes import STATUS_TITLES
from player.drawing.lettering import write
from player.drawing.scene import Scene
from player.drawing.skin import GOLD, INK, WELL
from player.ui.theme import faded

_SHOWN_FRAMES = 70
_FADING_FRAMES = 20
_GO_FRAMES = 45
_BANNER_TOP = 6.5
_BANNER_ROWS = 2.4
ENDINGS: dict[str, str] = {
    status: title for status, title in STATUS_TITLES.items() if status != "playing"
}


def call_outs(game: Game) -> list[tuple[str, int]]:
    """Return the text of each recent feat, with the frames since it happened."""
    found = []
    if game.mission.tries > 1:
        found.append((lives_text(game), game.level_began))
    elif game.level_began > game.config.ready:
        found.append((f"Level {game.level}", game.level_began))
    if game.last_lock is not None and game.last_lock.t_spin:
        found.append(("T-spin", game.last_lock.frame))
    if (clear := game.last_clear) is not None:
        if clear.link:
            found.append((f"Chain {clear.link}", clear.frame))
        elif clear.lines >= 4:
            found.append((f"{clear.lines} lines", clear.frame))
        if game.combo and not clear.link:
            found.append((f"Combo {game.combo}", clear.frame))
    # The feats of a lost try went with its stack.
    since = game.level_began if game.mission.tries > 1 else 0
    ages = [(text, game.frame - frame) for text, frame in found if frame >= since]
    return [(text, age) for text, age in ages if 0 <= age < _SHOWN_FRAMES]


def paint_call_outs(painter: QPainter, scene: Scene) -> None:
    """Paint Ready, Go or the ending, or else the recent feats."""
    game = scene.game
    if game.phase == "ready":
        paint_banner(painter, scene, "Ready" if game.timer > _GO_FRAMES else "Go")
    elif game.phase == "over":
        paint_banner(painter, scene, ENDINGS[game.status])
    else:
        for index, (text, age) in enumerate(call_outs(game)):
            opacity = 0.9 * min(1.0, (_SHOWN_FRAMES - age) / _FADING_FRAMES)
            top = 3.6 + 1.3 * index + 0.5 * 0.8**age
            size = scene.layout.cell * 0.95
            for offset, colour in ((0.06, WELL), (0, GOLD)):
                box = scene.layout.box(offset, top + offset, WIDTH, 1.3)
                write(painter, box, text, size, faded(colour, opacity), bold=True, centred=True)


def free_rows(scene: Scene) -> int:
    """Return how many of the visible rows lie clear of the stack."""
    return max(0, VISIBLE_ROWS - scene.game.board.stack_height)


def paint_banner(painter: QPainter, scene: Scene, text: str, size: float = 1.1) -> None:
    """Paint large text on a dark band across the field, clear of the stack if there is room."""
    rows = min(_BANNER_ROWS, max(1.4, free_rows(scene)))
    top = min(_BANNER_TOP, max(0, free_rows(scene) - rows - 0.5))
    if scene.game.ending is not None and free_rows(scene) < _BANNER_ROWS:
        # The top of the stack shows why the game ended.
        top, rows = _BANNER_TOP, _BANNER_ROWS
    if scene.sight.upside_down:
        top = VISIBLE_ROWS - top - rows
    box = scene.layout.box(0, top, WIDTH, rows)
    painter.fillRect(box, faded(WELL, 0.72))
    write(painter, box, text, scene.layout.cell * size, INK, bold=True, centred=True)
