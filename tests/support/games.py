"""Short ways to write a course and to press buttons."""

import os
import re
from pathlib import Path

import fd
from schemas.buttons import BUTTON_LETTERS

ROOT = Path(__file__).parents[2]
QUICK = "delays = { entry = 2, line_entry = 4, line_clear = 3, lock = 10, das = 5 }"


def course_text(*levels, rules="", defaults=f"gravity = 0\n{QUICK}", pieces=None, head=""):
    ready = "" if "ready" in rules else "ready = 0"
    sequence = f'sequence = "{pieces}"' if pieces else ""
    sections = "".join(f"\n[[levels]]\n{level}\n" for level in levels or [""])
    return (
        f'format = 1\ntitle = "Test"\n{head}\n[rules]\n{ready}\n{sequence}\n{rules}\n'
        f"[defaults]\n{defaults}\n{sections}"
    )


def course(*levels, **parts):
    return fd.parse_course(course_text(*levels, **parts))


def start(pieces, *levels, seed=0, **parts):
    return fd.new_game(course(*levels, pieces=pieces, **parts), seed=seed)


def board(*rows):
    return 'board = """\n' + "\n".join(rows) + '\n"""\n'


def own_piece(letter, *rows):
    return f'[[pieces]]\nletter = "{letter}"\nshape = {list(rows)}\n'


def frames(script):
    """ "L3 . B" is Left for three frames, nothing for one, then CW for one."""
    result = []
    for letters, count in re.findall(r"([A-Z]+|\.)(\d*)", script):
        held = sum(1 << BUTTON_LETTERS.index(letter) for letter in letters.strip("."))
        result += [held] * int(count or 1)
    return result


def press(game, script):
    """Every event of those frames."""
    events = 0
    for held in frames(script):
        events |= game.step(held)
    return fd.Event(events)


def until_next_piece(game):
    events = 0
    while game.piece is None and game.status == "playing":
        events |= game.step(0)
    return fd.Event(events)


def child_environment(**extra):
    """For a subprocess that must import the same build as this test run."""
    return os.environ | {"PYTHONPATH": str(Path(fd.__file__).parents[1])} | extra
