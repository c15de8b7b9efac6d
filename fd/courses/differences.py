"""How two versions of a course differ in play."""

from fd.courses.fingerprint import fingerprint
from schemas.course import Course
from schemas.problems import counted

_MOST_NAMED = 8
_PARTS = {
    "the rules": ("rules", "pieces"),
    "the counters": ("counters",),
    "the course's triggers": ("triggers",),
    "the grades": ("grades",),
}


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
