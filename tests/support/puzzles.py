"""Short ways to write a puzzle, and to check its solutions."""

import fd
from games import board, course


def puzzle(sequence, goal, *rows, level="", rules="", gravity=0, head=""):
    """A course of one level with the usual delays, whose sequence is dealt once."""
    text = f'goal = {{ {goal} }}\nsequence = "{sequence}"\nrepeat = false\n{board(*rows)}{level}'
    return course(text, rules=f"ready = 60\n{rules}", defaults=f'gravity = "{gravity}"', head=head)


def played(course, solution):
    """The game after a solution's buttons."""
    game = fd.new_game(course, seed=solution.seed, level=solution.level)
    game.play(solution.inputs)
    return game
