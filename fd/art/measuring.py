"""Putting into a course what its pictures hide, so that the bot and replays need no files."""

from fd.art.sources import Art
from schemas.actions import AnyAction, Start
from schemas.course import Course
from schemas.fields.art import is_file_name
from schemas.gimmicks import AnyGimmick
from schemas.gimmicks.sight import OwnPicture
from schemas.level import Defaults
from schemas.triggers import Trigger


def measured(course: Course, art: Art) -> Course:
    """Return the course with the `cover` of each picture whose file can be read."""
    # By identity, since levels share the defaults' lists.
    lists: dict[int, tuple[object, ...]] = {}

    def changes(owner: Course | Defaults) -> dict[str, object]:
        found: dict[str, object] = {}
        for key in ("gimmicks", "triggers"):
            if not (old := owner.__dict__.get(key)):
                continue
            if id(old) not in lists:
                measure = _gimmick if key == "gimmicks" else _trigger
                new = tuple(measure(item, art) for item in old)
                lists[id(old)] = old if new == old else new
            if lists[id(old)] is not old:
                found[key] = lists[id(old)]
        return found

    defaults, *levels = (
        each.model_copy(update=update) if (update := changes(each)) else each
        for each in (course.defaults, *course.levels)
    )
    update = changes(course)
    if not update and defaults is course.defaults and tuple(levels) == course.levels:
        return course
    return course.model_copy(update=update | {"defaults": defaults, "levels": tuple(levels)})


def cover_in(art: Art, name: str) -> str | None:
    """Return the cover of a picture by its name; None if that cannot be told."""
    if (cover := art.known_cover(name)) or not is_file_name(name) or not (file := art.find(name)):
        return cover
    from fd.art.pictures import cover_of

    return cover_of(file)


def _gimmick(gimmick: AnyGimmick, art: Art) -> AnyGimmick:
    if isinstance(gimmick, OwnPicture) and (cover := cover_in(art, gimmick.file)):
        return gimmick.model_copy(update={"cover": cover})
    return gimmick


def _action(action: AnyAction, art: Art) -> AnyAction:
    if isinstance(action, Start) and isinstance(action.gimmick, OwnPicture):
        return action.model_copy(update={"gimmick": _gimmick(action.gimmick, art)})
    return action


def _trigger(trigger: Trigger, art: Art) -> Trigger:
    actions = tuple(_action(action, art) for action in trigger.do)
    return trigger if actions == trigger.do else trigger.model_copy(update={"do": actions})
