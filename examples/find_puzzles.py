"""Turn a board into puzzles: a level for each queue that clears it in exactly one way."""

import fd
from schemas.course import Course
from schemas.level import Goal, Level

board = """
XXXX....XX
XXXX....XX
"""
level = Level(board=board, goal=Goal(all_clears=1), gravity=0, piece_limit=2)
course = Course(title="Two by Four", levels=[level])

found = fd.survey(course, 1, "[JLO],[JLO],T")
print(f"{found.share:.0%} of the queues work")

course = course.replace(levels=[level.replace(sequence=q, repeat=False) for q in found.unique])
for answer in fd.solve(course):
    print(course.levels[answer.level - 1].sequence, answer.solutions[0].notation)
fd.save_course(course, "two-by-four.course.toml")
