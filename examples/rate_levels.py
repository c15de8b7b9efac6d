"""How often does the novice clear each level? Run it from the project's folder."""

import fd

course = fd.load_course("examples/tour.course.toml")
for result in fd.playtest(course, runs=5, profiles=["novice"]):
    name = course.levels[result.level - 1].name
    print(f"{name}: cleared {result.cleared} of {result.runs}")
