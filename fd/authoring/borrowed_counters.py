"""The counters that levels need when they go to another course."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import count

from fd.authoring.renaming import renamed_texts
from schemas import limits
from schemas.actions import Add, AnyAction, Set
from schemas.course import Course
from schemas.expressions.kinds import expressions_of
from schemas.expressions.names import VALUES
from schemas.expressions.references import names_in, placeholders_in
from schemas.fields.model import Model, fields_of
from schemas.goal import Goal
from schemas.problems import KeyPath
from schemas.triggers import Counter, Trigger


@dataclass(frozen=True)
class Borrowed:
    """What some levels need of their course's counters."""

    # The name that each counter has in the target.
    names: dict[str, str]
    # Those that the target lacks, under their names there.
    counters: list[Counter]
    # The course's triggers that change those, with no other action. They have the old names.
    triggers: list[Trigger]
    # The game's values that the levels read, but that a counter of the target hides.
    hidden: list[str]


def models_in(model: Model, path: KeyPath = ()) -> Iterator[tuple[Model, KeyPath]]:
    """Yield a model and every model inside it, each with its path."""
    yield model, path
    for name, spec in fields_of(type(model)).items():
        if spec.models and spec.is_list:
            for index, item in enumerate(getattr(model, name)):
                yield from models_in(item, (*path, name, index))
        elif spec.models:
            yield from models_in(getattr(model, name), (*path, name))


def borrow_counters(origin: Course, target: Course, is_same_course: bool) -> Borrowed:
    """Work out which counters the levels of `origin` need in `target`, and under what names."""
    theirs = {counter.name: counter for counter in origin.counters}
    ours = {counter.name: counter for counter in target.counters}
    used = {name: None for level in origin.levels for name in _names_used(level)}
    names: dict[str, str] = {}
    new: dict[str, Counter] = {}
    waiting = [name for name in theirs if name in used]
    while waiting:
        if (name := waiting.pop(0)) in names:
            continue
        alike = [
            other
            for other in ours
            if other.startswith(name[: limits.NAME - 3]) and other not in names.values()
            if other == name or other.rpartition("_")[2].isdigit()
            if _meaning(ours[other], target) == _meaning(theirs[name], origin)
        ]
        if name in alike or (is_same_course and name in ours):
            names[name] = name
        elif alike:
            names[name] = alike[0]
        else:
            # A counter may hide one of the game's values, but must not begin to in the target.
            taken = {*ours, *names.values(), *VALUES, *(theirs.keys() - {name})}
            names[name] = _free_name(name, taken)
            new[name] = theirs[name].replace(name=names[name])
            feeding = _triggers_changing(origin, {name})
            waiting += [each for one in feeding for each in _names_used(one) if each in theirs]
    hidden = [name for name in used if name in VALUES and name in ours and name not in theirs]
    return Borrowed(names, list(new.values()), _triggers_changing(origin, set(new)), hidden)


def counter_renames(root: Model, at: KeyPath, names: Mapping[str, str]) -> dict[KeyPath, object]:
    """Return the values that give other names to the counters in the level or trigger at a path."""
    values: dict[KeyPath, object] = {}
    for model, path in models_in(root, at):
        values |= renamed_texts(model, path, names)
        if isinstance(model, Goal) and model.counters and names.keys() & model.counters.keys():
            # A goal is replaced whole, as the level may only inherit it.
            amounts = {names.get(name, name): amount for name, amount in model.counters.items()}
            values[path] = model.replace(counters=amounts)
    return values


def _words_of(model: Model) -> str:
    return str(getattr(model, "text", ""))


def _names_used(root: Model) -> Iterator[str]:
    for model, _ in models_in(root):
        for expression in expressions_of(model).values():
            yield from (name.name for name in names_in(expression))
        yield from placeholders_in(_words_of(model))
        if isinstance(model, Add | Set):
            yield model.name
        elif isinstance(model, Goal):
            yield from model.counters or ()


def _triggers_changing(course: Course, names: set[str]) -> list[Trigger]:
    def changes_one(action: AnyAction) -> bool:
        return isinstance(action, Add | Set) and action.name in names

    cut = [each.replace(do=tuple(filter(changes_one, each.do))) for each in course.triggers]
    return [trigger for trigger in cut if trigger.do]


def _meaning(counter: Counter, course: Course) -> object:
    """Return all that a course says of a counter, but for its name."""
    feeding = []
    for trigger in _triggers_changing(course, {counter.name}):
        values = {
            (*path, key): value
            for model, path in models_in(trigger)
            for key, value in model
            if key != "do"
        }
        feeding.append(values | counter_renames(trigger, (), {counter.name: "it"}))
    return counter.label, counter.initial, counter.keep, feeding


def _free_name(name: str, taken: set[str]) -> str:
    numbered = (f"{name[: limits.NAME - 3]}_{number}" for number in count(2))
    return name if name not in taken else next(each for each in numbered if each not in taken)
