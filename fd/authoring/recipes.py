"""Ready-made triggers, fitted to the levels that they are added to."""

from collections.abc import Callable, Collection, Sequence
from copy import copy
from dataclasses import dataclass
from fractions import Fraction
from itertools import count, groupby
from typing import Any

from fd.authoring.halfway import halfway_condition
from schemas.course import Course
from schemas.fields.values import Gravity
from schemas.files import course_edits
from schemas.files.course_text import CourseText
from schemas.goal import Goal
from schemas.problems import KeyPath
from schemas.text.toml_editing import ListItem
from schemas.triggers import Counter

_Table = dict[str, Any]
_SPEED_STEPS = 3
_BOSS_HEALTH = 12


def free_name(name: str, taken: Collection[str]) -> str:
    """Return the name itself or, if it is taken, the first of name_2, name_3... that is not."""
    numbered = (f"{name}_{number}" for number in count(2))
    return next(each for each in numbered if each not in taken) if name in taken else name


class Setting:
    """Where a recipe's triggers are going, and what it has asked for besides them."""

    def __init__(self, course: Course, owners: Sequence[KeyPath]) -> None:
        """`owners` are the paths of some levels, of the defaults or, as (), of the course."""
        self.course = course
        self.new_counters: list[_Table] = []
        self.new_values: dict[KeyPath, object] = {}
        self._aim_at(owners)

    def _aim_at(self, owners: Sequence[KeyPath]) -> None:
        course = self.course
        self.owners = owners
        self.of_course = () in owners
        self.on_every_level = self.of_course or ("defaults",) in owners
        every = range(len(course.levels))
        self.indexes = list(every) if self.on_every_level else [int(path[1]) for path in owners]
        self.levels = [course.levels[index] for index in self.indexes]
        # The shortest goal in lines, which a recipe's own numbers must stay below.
        self.lines = min((level.goal.lines for level in self.levels if level.goal.lines), default=0)

    def only(self, owner: KeyPath) -> "Setting":
        """Return the setting of one of the owners. What is asked of it is asked of this one."""
        part = copy(self)
        part._aim_at([owner])
        return part

    def counter(self, name: str, **keys: object) -> str:
        """Return the name of a counter like this, adding it unless the course has just that one."""
        if Counter.model_validate({"name": name, **keys}) not in self.course.counters:
            name = free_name(name, [counter.name for counter in self.course.counters])
            self.new_counters.append({"name": name, **keys})
        return name


@dataclass(frozen=True)
class Recipe:
    """A named way to make some triggers."""

    title: str
    description: str
    triggers: Callable[[Setting], list[_Table]]
    # Each selected level gets triggers of its own, rather than the same as the others.
    fits_each_level: bool = False
    # It sets the goal. From the defaults, a level could inherit that or the triggers alone.
    needs_a_level: bool = False


def with_recipe(source: CourseText, recipe: Recipe, owners: Sequence[KeyPath]) -> CourseText:
    """Return the text with a recipe's triggers last in each owner's list, and what they need."""
    course = source.course
    assert course is not None
    setting = Setting(course, owners)
    if recipe.fits_each_level:
        triggers = {path: recipe.triggers(setting.only(path)) for path in owners}
    else:
        triggers = dict.fromkeys(owners, recipe.triggers(setting))
    added = {("counters",): setting.new_counters} | {
        (*path, "triggers"): items for path, items in triggers.items()
    }
    lists: dict[KeyPath, list[ListItem]] = {
        path: [*range(len(course_edits.value_at(course, path))), *items]
        for path, items in added.items()
        if items
    }
    return course_edits.with_lists(course_edits.with_values(source, setting.new_values), lists)


def _say(text: str) -> _Table:
    return {"kind": "say", "text": text}


def _add(name: str, value: int | str) -> _Table:
    return {"kind": "add", "name": name, "value": value}


def _attacks(setting: Setting, conditions: Sequence[str]) -> list[_Table]:
    attack = [
        _say("Here it comes!"),
        {"kind": "start", "gimmick": {"kind": "rise", "rows": "random", "every_pieces": 4}},
    ]
    if not setting.of_course:
        return [{"when": each, "do": attack} for each in conditions]
    # A course's `when` fires once in the game, so a counter makes it once in each level.
    begun = setting.counter("boss_phase")
    note = {"kind": "set", "name": begun, "value": 1}
    return [{"whenever": f"{each} and not {begun}", "do": [note, *attack]} for each in conditions]


def _boss_phase(setting: Setting) -> list[_Table]:
    """A trigger for each run of levels that have the same halfway mark."""
    course, indexes = setting.course, setting.indexes
    if ("defaults",) in setting.owners:
        # A level with a list of its own does not get the defaults' triggers.
        shared = course.defaults.triggers
        indexes = [i for i in indexes if course.levels[i].triggers == shared] or indexes
    marks = {i + 1: halfway_condition(course, i) or "pieces >= 10" for i in indexes}
    conditions = []
    for mark, group in groupby(marks, marks.__getitem__):
        run = list(group)
        if len(run) == len(marks):
            conditions.append(mark)
        elif len(run) == 1:
            conditions.append(f"level == {run[0]} and {mark}")
        else:
            conditions.append(f"{run[0]} <= level <= {run[-1]} and {mark}")
    return _attacks(setting, conditions)


def _boss_with_health(setting: Setting) -> list[_Table]:
    # With no label it shows only as a goal, and so only on the boss's levels.
    damage = setting.counter("damage")
    for owner in setting.owners:
        setting.new_values[(*owner, "goal")] = Goal.model_validate(
            {"counters": {damage: _BOSS_HEALTH}}
        )
    hit = {"whenever": "clear_size > 0", "do": [_add(damage, "clear_size * clear_size")]}
    return [hit, *_attacks(setting, [f"{damage} >= {_BOSS_HEALTH // 2}"])]


def _hint(_: Setting) -> list[_Table]:
    advice = _say("Keep the stack flat, and fill a row.")
    return [{"when": "pieces >= 12 and lines == 0", "do": [advice]}]


def _speeding_up(setting: Setting) -> list[_Table]:
    lines = max(1, setting.lines // (_SPEED_STEPS + 1)) if setting.lines else 10
    gravity = max(level.gravity for level in setting.levels)
    lock = min(level.delays.lock for level in setting.levels)
    triggers = []
    for number in range(1, _SPEED_STEPS + 1):
        change: _Table = {"kind": "change"}
        if gravity < Gravity.MOST:
            gravity = min(2 * gravity or Fraction(1, 60), Fraction(Gravity.MOST))
            change["gravity"] = "20G" if gravity == Gravity.MOST else str(gravity)
        else:
            lock = max(1, lock * 4 // 5)
            change["delays"] = {"lock": lock}
        reached = f"lines >= {number * lines}"
        # A change lapses with the level, so the course's triggers have to make it again.
        triggers.append({"whenever" if setting.of_course else "when": reached, "do": [change]})
    return triggers


def _time_bonus(_: Setting) -> list[_Table]:
    bonus = _add("score", "(1:00 - time) // 1s * 100")
    return [{"on": "goal", "whenever": "time < 1:00", "do": [bonus, _say("Time bonus!")]}]


def _extra_time(setting: Setting) -> list[_Table]:
    for owner in [("defaults",)] if setting.of_course else setting.owners:
        if course_edits.value_at(setting.course, (*owner, "time_limit")) is None:
            setting.new_values[(*owner, "time_limit")] = "1:00"
    return [{"whenever": "clear_size > 0", "do": [_add("time_limit", "clear_size * 2s")]}]


def _arcade_level(setting: Setting) -> list[_Table]:
    level = setting.counter("arcade_level", label="Arcade level", keep=True)
    return [
        {"whenever": f"{level} % 100 != 99", "do": [_add(level, 1)]},
        {"whenever": "clear_size > 0", "do": [_add(level, "clear_size")]},
    ]


def _torikan(setting: Setting) -> list[_Table]:
    middle = (len(setting.levels) + 1) // 2
    number = middle if setting.on_every_level else max(setting.indexes) + 1
    late = f"total_time > {number}min"
    condition = f"level == {number} and {late}" if setting.on_every_level else late
    cut_off = {"kind": "cut-off", "text": "Too slow to go on"}
    return [{"on": "goal", "when": condition, "do": [cut_off]}]


def _ceiling(_: Setting) -> list[_Table]:
    return [{"whenever": "height > 15", "do": [{"kind": "lose", "text": "Too high"}]}]


def _t_spin_doubles(setting: Setting) -> list[_Table]:
    doubles = setting.counter("tsd", label="T-spin doubles")
    return [{"whenever": "t_spin and clear_size == 2", "do": [_add(doubles, 1)]}]


RECIPES = (
    Recipe(
        "Boss phase",
        "Halfway to the goal (10 pieces, if it has no half), a warning and rising rows.",
        _boss_phase,
        fits_each_level=True,
    ),
    Recipe(
        "Boss with health",
        f"Makes the goal {_BOSS_HEALTH} damage, dealt by clears. At half, rows begin to rise.",
        _boss_with_health,
        needs_a_level=True,
    ),
    Recipe("Hint", "A message for a player who has cleared nothing after 12 pieces.", _hint),
    Recipe(
        "Speed up every N lines",
        "A speed-up at each quarter of the goal's lines (10 lines, if it has none).",
        _speeding_up,
    ),
    Recipe("Time bonus", "At the goal, 100 points for each second under a minute.", _time_bonus),
    Recipe(
        "Extra time",
        "Each line adds 2 s to the time limit, which is 1:00 if there was none.",
        _extra_time,
    ),
    Recipe(
        "Arcade level counter",
        "One for each piece and each line. At 99, 199... only a line moves it on.",
        _arcade_level,
    ),
    Recipe("Torikan", "A player who meets the goal too late is cut off there.", _torikan),
    Recipe("Ceiling", "A stack over 15 rows high loses a life.", _ceiling),
    Recipe("Count T-spin doubles", "A counter for a goal or a grade to ask for.", _t_spin_doubles),
)
BLANK = Recipe("Blank trigger", "Choose its condition and its actions.", lambda _: [{"do": []}])
