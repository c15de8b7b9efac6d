"""Reading, scaling and measuring a level's pictures before they are needed."""

from collections.abc import Callable

from fd.art.sources import Art
from fd.art.uses import uses_in_level, uses_in_triggers
from fd.courses.scenery import level_staging
from player.drawing.backdrop import backdrop_named, veiled
from player.drawing.layout import Layout
from player.drawing.skin import Skin
from schemas import limits
from schemas.course import Course

# More than this would push what is on show out of the caches.
_MOST_BACKGROUNDS = 3


def prepare_level(
    course: Course, number: int, art: Art, layout: Layout, skin: Skin, pause: Callable[[], object]
) -> None:
    """Fill the caches from which a level is drawn. It is meant for another thread."""
    uses = [*uses_in_level(course.levels[number - 1], ()), *uses_in_triggers(course.triggers, ())]
    names = [level_staging(course, number).background]
    names += [use.name for use in uses if use.role == "background"]
    for name in list(dict.fromkeys(names))[: _MOST_BACKGROUNDS * skin.backgrounds]:
        pause()
        if backdrop := backdrop_named(name, art):
            veiled(backdrop, layout, skin.theme)
    layers = [use.layer for use in uses if use.layer][: limits.PICTURES_AT_ONCE]
    if layers:
        from player.drawing.layers.own import prepare_pictures

        # Triggers mostly add their pictures in the order in which they are written.
        for count in range(1, len(layers) + 1):
            pause()
            prepare_pictures(layers[:count], art, layout.cell)
