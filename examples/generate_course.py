"""Build a course of twelve ever faster levels, with rising rows on every fourth, and save it."""

import fd
from schemas.course import Course
from schemas.gimmicks.field import Rise
from schemas.level import Defaults, Delays, Goal, Level

levels = []
for number in range(1, 13):
    level = Level(name=f"Step {number}", gravity=number**2 / 60, delays=Delays(lock=42 - number))
    if number % 4 == 0:
        level = level.replace(gimmicks=[Rise(every_time="10s")])
    levels.append(level)

course = Course(
    title="Staircase",
    defaults=Defaults(goal=Goal(lines=5), delays=Delays(entry=20)),
    levels=levels,
)
fd.save_course(course, "staircase.course.toml")
for problem in fd.check_course("staircase.course.toml"):
    print(problem)
print(f"Saved {len(course.levels)} levels as staircase.course.toml")
