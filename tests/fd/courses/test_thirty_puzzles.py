"""Each of the thirty puzzles has one solution, which needs its chapter's trick and no haste."""

import re
from itertools import permutations

import pytest

import fd
from fd import Event
from fd.engine.board import board_from_text
from fd.engine.rotation import kick_tests
from fd.engine.shapes import TETROMINOES
from games import frames, until_next_piece

COURSE = fd.load_course("thirty-puzzles")
# A word a piece, and a letter a press. After < or >, the turn is made with Left or Right kept down.
KEYS = {
    "Two Gaps": "ALH RRH",
    "Lift the Lid": "H LLH",
    "Wait Your Turn": "CRH LLH",
    "Tuck In": "RSRH LH",
    "Three Steps": "CLSLH ARH RH",
    "Turn on the Spot": "ASBH",
    "Kick": "BSBH",
    "Letterbox": "ASAH RH",
    "Left Foot, Right Foot": "BSBH ARSAH",
    "Basement": "LLH ASAH BRRSBH",
    "Keyhole": "ASAH",
    "Corkscrew": "ARRRRSAH",
    "Hook": "ARRRSBH",
    "Cellar": "CARRRRSAH H",
    "Down the Shaft": "ARRSASAH ARRSBH",
    "Twins": "CALSAH ALSAH LLH",
    "Make the Slot": "AH ALSBH",
    "Ground Floor": "CALLSAH ALLSBH RH",
    "Lean Left": "AS<BH ARSAH",
    "The Far Room": "ALS<BH BSAH",
    "Lean Right": "ALS>AH H H",
    "Past the Post": "CARS<AH RRH RRH",
    "Sideways Entry": "RRS>AH CARH H",
    "Let It Fall": "LLLH",
    "Second Link": "BRRRSBH",
    "Loose Ends": "ARRRH ARRRRH",
    "Spare Parts": "LLH AH",
    "Avalanche": "CRH AALH BRRRRH",
    "Locksmith": "CBRSBRH CARSAH CARSAH ARSAH",
    "Master Key": "CBSB<BH ASAH AH ALH",
}
# Each includes those before it.
TRICKS = ["drop", "slide", "turn", "kick", "kick downwards", "kick under auto-shift"]
NEEDS = {
    **dict.fromkeys([1, 2, 3], "drop"),
    **dict.fromkeys([4, 5], "slide"),
    6: "turn",
    **dict.fromkeys(range(7, 11), "kick"),
    **dict.fromkeys([*range(11, 17), 29], "kick downwards"),
    **dict.fromkeys([*range(19, 24), 30], "kick under auto-shift"),
}


def test_each_has_just_its_intended_solution():
    answers = fd.solve(COURSE, count=True, seconds=120)
    assert [
        (each.count, each.count_is_exact, each.intention.works, each.caveat) for each in answers
    ] == [(1, True, True, "")] * 30


def test_slow_presses_clear_the_whole_course():
    game = fd.new_game(COURSE)
    for number, (name, pieces) in enumerate(KEYS.items(), 1):
        assert COURSE.levels[game.level - 1].name == name
        assert game.level == number
        for piece in pieces.split():
            until_next_piece(game)
            for side, key in re.findall(r"([<>]?)(\w)", piece):
                held = {"<": "L", ">": "R"}.get(side)
                script = f".20 {held}40 {held}{key}5 {held}20" if held else f".20 {key}5"
                for buttons in frames(script):
                    assert not game.step(buttons) & Event.LIFE_LOST
            while game.phase in ("line-clear", "cascade"):
                game.step(0)
    assert game.status == "cleared"


def test_every_piece_is_in_view_from_the_start():
    assert max(len(level.sequence) for level in COURSE.levels) == 1 + COURSE.rules.previews


def turned(board, shape, place, direction, situation):
    rotation, x, y = place
    form = shape.forms[(rotation + direction) % 4]
    for dx, dy in kick_tests(situation, direction):
        if board.fits(form, x + dx, y + dy) and shape.forms[rotation].shares_cell(form, dx, dy):
            return (rotation + direction) % 4, x + dx, y + dy
    return place


def resting_cells(board, shape, tricks):
    """Return every set of cells on which a piece can rest, by these tricks alone."""
    seen, waiting = set(), [(r, x, board.stack_height + 4) for r in range(4) for x in range(-2, 10)]
    while waiting:
        rotation, x, y = place = waiting.pop()
        if place in seen or not board.fits(shape.forms[rotation], x, y):
            continue
        seen.add(place)
        waiting.append((rotation, x, y - 1))
        if "slide" in tricks:
            waiting += [(rotation, x - 1, y), (rotation, x + 1, y)]
        for direction in (1, -1):
            _, new_x, new_y = plain = turned(board, shape, place, direction, "no-das")
            if ("kick downwards" if new_y != y else "kick" if new_x != x else "turn") in tricks:
                waiting.append(plain)
            if "kick under auto-shift" in tricks:
                waiting += [
                    turned(board, shape, place, direction, side)
                    for side in ("left-das", "right-das")
                ]
    return {
        frozenset((x + dx, y + dy) for dx, dy in shape.forms[rotation].cells)
        for rotation, x, y in seen
        if not board.fits(shape.forms[rotation], x, y - 1)
    }


def can_lay(page, order, tricks):
    rows = [list(row) for row in reversed(page.board)]
    for piece in order:
        kept = [y for y, row in enumerate(rows) if "." in row]
        board = board_from_text(["".join(rows[y]) for y in reversed(kept)], 22)
        cells = frozenset((x, kept.index(y)) for x, y in piece.cells)
        if cells not in resting_cells(board, TETROMINOES[piece.kind], tricks):
            return False
        for x, y in piece.cells:
            rows[y][x] = "X"
    return True


@pytest.mark.parametrize(("level", "trick"), NEEDS.items())
def test_a_puzzle_needs_the_trick_of_its_chapter(level, trick):
    (page,) = fd.solve(COURSE, level=level, seconds=120)[0].solutions[0].pages
    least = next(
        name
        for count, name in enumerate(TRICKS, 1)
        if any(can_lay(page, order, TRICKS[:count]) for order in permutations(page.pieces))
    )
    assert least == trick


@pytest.mark.parametrize("level", range(24, 29))
def test_a_chain_puzzle_needs_its_cascade_block(level):
    puzzle = COURSE.levels[level - 1]
    plain = puzzle.replace(board=puzzle.board.replace("*", "X"))
    assert fd.solve(COURSE.replace(levels=[plain]), seconds=120)[0].verdict == "unsolvable"
