import fd
from fd.solver.hinting import hint
from games import board, course, press, until_next_piece
from puzzles import puzzle

GAP = "XXXXXX...."


def test_a_hint_says_to_hold_first():
    game = fd.new_game(puzzle("SI", "lines = 1", GAP))
    for _ in range(2):
        found = hint(game)
        assert (found.verdict, found.pieces, found.piece.holds) == ("solvable", 1, True)
        assert found.piece.cells == ((6, 0), (7, 0), (8, 0), (9, 0))
        until_next_piece(game)


def test_a_piece_that_has_fallen_too_far_has_no_hint_left():
    game = fd.new_game(puzzle("I", "lines = 1", *[".X........"] * 3, ".XXXXXXXXX"))
    until_next_piece(game)
    assert hint(game).verdict == "solvable"
    press(game, "S")
    assert game.piece.grounded
    assert (hint(game).verdict, hint(game).piece) == ("unsolvable", None)


def test_a_hint_leaves_the_game_as_it_was():
    game = fd.new_game(puzzle("OI", "lines = 1", GAP))
    until_next_piece(game)
    before = game.checksum()
    hint(game)
    assert game.checksum() == before


def test_during_the_last_clear_the_hint_is_for_the_next_level():
    level = 'goal = { lines = 1 }\nsequence = "%s"\nrepeat = false\n'
    game = fd.new_game(course(level % "I" + board("XXX....XXX"), level % "O" + board("..XXXXXXXX")))
    press(game, "H")
    assert game.phase == "line-clear"
    assert hint(game).piece.kind == "O"
