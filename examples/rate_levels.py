"""How hard is each level, and how is it lost? Run it from the project's folder."""

import fd

course = fd.load_course("examples/tour.course.toml")
for level, rated in zip(course.levels, fd.rate(course), strict=True):
    causes = ", ".join(cause for cause, _ in rated.causes) or "always cleared"
    print(f"{level.name}: {rated.words}; {causes}")
