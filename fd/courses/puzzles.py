"""Which of a course's levels are puzzles."""

from schemas.course import Course


def puzzle_numbers(course: Course) -> list[int]:
    """Return the number of each level that deals pieces of its own, and only so many."""
    return [
        number
        for number, level in enumerate(course.levels, 1)
        if level.sequence and (not level.repeat or level.piece_limit is not None)
    ]


def is_puzzle_course(course: Course) -> bool:
    """Return whether more than half of a course's levels are puzzles."""
    return 2 * len(puzzle_numbers(course)) > len(course.levels)
