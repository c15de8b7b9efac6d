"""How two versions of a course differ in play."""

from collections.abc import Iterator

from fd.courses.fingerprint import fingerprint
from schemas.course import Course
from schemas.level import NOT_PLAYED, Level
from schemas.problems import counted

_MOST_NAMED = 8
_PARTS = {
    "the rules": ("rules", "pieces"),
    "the counters": ("counters",),
    "the course's triggers": ("triggers",),
    "the grades": ("grades",),
}


def is_same_in_play(old: Course, new: Course) -> bool:
    """Return whether two versions of a course play alike.

    It is quick enough for every edit. Unlike a fingerprint, it counts the words of triggers.
    """
    return len(old.levels) == len(new.levels) and not any(levels_changed(old, new))


def levels_changed(old: Course, new: Course) -> Iterator[int]:
    """Yield the number of each level that both versions have, and that plays differently."""
    is_new_game = any(getattr(old, k) != getattr(new, k) for keys in _PARTS.values() for k in keys)
    for number, pair in enumerate(zip(old.levels, new.levels, strict=False), 1):
        if is_new_game or not _is_same_level(*pair):
            yield number


def _is_same_level(one: Level, other: Level) -> bool:
    ours, theirs = one.__dict__, other.__dict__
    return ours == theirs or all(ours[key] == theirs[key] for key in ours if key not in NOT_PLAYED)


def describe_differences(old: Course, new: Course) -> str:
    """Return a sentence on what plays differently in `new`; "" if the two play alike."""
    if fingerprint(old) == fingerprint(new):
        return ""
    levels = [
        str(number)
        for number, pair in enumerate(zip(old.levels, new.levels, strict=False), 1)
        if len({fingerprint(old.model_copy(update={"levels": (level,)})) for level in pair}) > 1
    ]
    found = []
    for words, keys in _PARTS.items():
        mixed = old.model_copy(update={key: getattr(new, key) for key in keys})
        if fingerprint(mixed) != fingerprint(old):
            found.append(words)
    if len(levels) > _MOST_NAMED:
        found.append(counted(len(levels), "level"))
    elif levels:
        found.append(f"{'levels' if levels[1:] else 'level'} {', '.join(levels)}")
    if len(old.levels) != len(new.levels):
        found.append(f"{counted(len(new.levels), 'level')} in place of {len(old.levels):,}")
    return f"Changed: {'; '.join(found)}."
