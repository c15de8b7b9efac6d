"""What the columns beside the field say on a frame. `columns` fits it in and paints it."""

from fractions import Fraction
from typing import Literal, NamedTuple

from fd.formatting.notation import clock_time, gravity_text
from fd.formatting.objectives import objectives
from fd.games import active_gimmicks
from fd.sight.rises import coming_rises
from player.drawing.scene import Scene
from schemas.problems import counted

_HURRY_FRAMES = 600


class Readout(NamedTuple):
    """One entry of a column.

    A figure is a caption and a value. A heading starts a group, a line belongs to what is above
    it, and a task is words with a value and perhaps a bar.
    """

    kind: Literal["figure", "heading", "line", "task"]
    label: str
    value: str = ""
    # The name of one of the theme's colours.
    tone: str = "text"
    # A task's label where it has only one line, and how much of it is done.
    short_label: str = ""
    share: float | None = None


def level_readouts(scene: Scene) -> list[Readout]:
    """Return the course and the level, what it asks for, its limits, the score and the time."""
    game, course = scene.game, scene.course
    found = [
        Readout("line", course.title, tone="dim"),
        Readout("figure", "LEVEL", f"{game.level} / {len(course.levels)}"),
    ]
    if scene.level.name:
        found.append(Readout("line", scene.level.name, tone="accent_text"))
    found.append(Readout("heading", "GOAL"))
    for part in objectives(game, course):
        tone = "good" if part.share == 1 else "text"
        found.append(Readout("task", part.words, part.progress, tone, part.name, part.share))
    if (pieces := game.pieces_left) is not None:
        found.append(Readout("figure", "PIECES LEFT", f"{pieces:,}", _alarm(pieces <= 1)))
    if game.last_frame_allowed:
        left = max(0, game.last_frame_allowed - _clock_frame(scene))
        found.append(Readout("figure", "TIME LEFT", clock_time(left), _alarm(left < _HURRY_FRAMES)))
    found.append(Readout("figure", "SCORE", f"{game.score:,}"))
    found.append(Readout("figure", "TIME", clock_time(game.total_time)))
    return found + [Readout("figure", *each) for each in scene.figures]


def _clock_frame(scene: Scene) -> int:
    """A time limit stands still through every Ready, but a deadline only through the first."""
    game, limit = scene.game, scene.game.level_config.time_limit
    by_limit = game.level_began + max(1, limit + game.mission.extra_time)
    starts = (
        game.level_began if limit and by_limit == game.last_frame_allowed else game.config.ready
    )
    return max(game.frame, starts)


def standing_readouts(scene: Scene) -> list[Readout]:
    """Return the lives and the grade, and the gravity, rises and gimmicks that are in force."""
    game, found = scene.game, []
    if game.config.unlimited_lives:
        found.append(Readout("figure", "LIVES", "∞"))
    elif game.config.lives > 1 or game.lives > 1 or game.mission.tries > 1:
        found.append(Readout("figure", "LIVES", str(game.lives), _alarm(game.lives <= 1)))
    if scene.course.grades:
        tone = "accent_text" if game.grade else "dim"
        found.append(Readout("figure", "GRADE", game.grade or "None", tone))
    gravity = Fraction(game.conditions.gravity_numerator, game.conditions.gravity_denominator)
    found.append(Readout("figure", "GRAVITY", gravity_text(gravity)))
    for rise in coming_rises(game):
        tone = "error" if rise.is_imminent else "warning"
        found.append(Readout("figure", "RISING", counted(rise.rows, "row"), tone))
        found.append(Readout("line", rise.wait_text, tone=tone))
    names = dict.fromkeys(each.name for each in active_gimmicks(game) if each.kind != "rise")
    if names:
        found.append(Readout("heading", "GIMMICKS"))
        found += [Readout("line", name, tone="warning") for name in names]
    return found


def counter_readouts(scene: Scene) -> list[Readout]:
    """Return the labelled counters, but for those that the goal already shows."""
    values, in_goal = scene.game.counters, set(scene.level.goal.counters or ())
    return [
        Readout("figure", counter.label, f"{values[counter.name]:,}")
        for counter in scene.course.counters
        if counter.label and counter.name not in in_goal
    ]


def _alarm(raised: bool) -> str:
    return "error" if raised else "text"
