"""Where copied levels came from, so that the level numbers in them can be read where they land."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from fd.authoring.level_references import Renumbering
from schemas.course import Course
from schemas.level import Level


@dataclass(frozen=True)
class Provenance:
    """A course's id, a digest of each of its levels, and the indices of those that were copied."""

    course_id: str
    digests: Sequence[str]
    copied: Sequence[int]

    @classmethod
    def of(cls, course: Course, course_id: str, copied: Sequence[int]) -> "Provenance":
        """Return the provenance of some of a course's levels."""
        return cls(course_id, [_digest(level) for level in course.levels], copied)

    def renumbering(self, target: Course, is_same_course: bool, at: int) -> Renumbering:
        """Return the origin's numbers as they will be once the copies are inserted at an index."""
        found = self._found_in(target) if is_same_course else {}
        numbers = {
            old + 1: now + 1 + (len(self.copied) if now >= at else 0) for old, now in found.items()
        }
        numbers |= {old + 1: new for new, old in enumerate(self.copied, at + 1)}
        return Renumbering(numbers, len(self.digests), is_foreign=len(numbers) < len(self.digests))

    def _found_in(self, target: Course) -> dict[int, int]:
        """Return the index that each level has now, as far as it can be told."""
        now = [_digest(level) for level in target.levels]
        every = range(len(self.digests))
        # As the course was, as a cut left it, or with its levels edited where they stand.
        for kept in (every, sorted(set(every) - set(self.copied))):
            if now == [self.digests[index] for index in kept]:
                return {old: index for index, old in enumerate(kept)}
        before, after = Counter(self.digests), Counter(now)
        found = {
            old: now.index(digest)
            for old, digest in enumerate(self.digests)
            if before[digest] == after[digest] == 1
        }
        if len(now) == len(every) and all(old == index for old, index in found.items()):
            return {old: old for old in every}
        return found


def _digest(level: Level) -> str:
    # The triggers are left out, since mending their references changes them.
    values = level.model_dump_json(exclude={"triggers"})
    return hashlib.sha256(values.encode(errors="replace")).hexdigest()[:8]
