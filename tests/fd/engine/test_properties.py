"""What holds in every game."""

from hypothesis import given
from hypothesis import strategies as st

import fd
from fd import Event
from fd.replay.trace import trace_line
from games import course, press
from strategies import BIG, SEEDS, courses, mashing


def blocks(game):
    return sum(bool(cell) for row in game.board.rows for cell in row)


@given(courses(), SEEDS)
def test_a_piece_never_overlaps_the_board_and_its_ghost_is_exact(course, seed):
    game = fd.new_game(course, seed=seed)
    for held in mashing(seed):
        game.step(held)
        board = game.board
        assert board.masks == [sum(1 << x for x in range(10) if row[x]) for row in board.rows]
        if piece := game.piece:
            drop = 0
            while not any(board.is_solid(x, y - drop) for x, y in piece.cells):
                drop += 1
            assert drop >= 1
            assert piece.rest_y == piece.y - drop + 1


@given(courses(st.lists(BIG, max_size=1), most_levels=1), SEEDS)
def test_cells_are_conserved(course, seed):
    game = fd.new_game(course, seed=seed)
    added = blocks(game)
    for held in mashing(seed):
        if game.step(held) & Event.LOCK:
            added += len(game.last_lock.piece.cells)
        assert blocks(game) == added - 10 * game.lines


@given(courses(), SEEDS)
def test_a_game_that_is_copied_on_every_frame_plays_the_same(course, seed):
    game = fd.new_game(course, seed=seed)
    relay = game.copy()
    for held in mashing(seed, 200):
        left_behind, checksum = relay, relay.checksum()
        relay = relay.copy()
        assert relay.step(held) == game.step(held)
        assert relay.checksum() == game.checksum()
        assert left_behind.checksum() == checksum


@given(courses(), SEEDS)
def test_explaining_changes_nothing(course, seed):
    plain, explained = fd.new_game(course, seed=seed), fd.new_game(course, seed=seed)
    explained.explain = True
    for held in mashing(seed, 200):
        assert plain.step(held) == explained.step(held)
    assert plain.checksum() == explained.checksum()
    assert plain.explanation is None


@given(courses(), SEEDS)
def test_seeking_equals_playing_straight_through(course, seed):
    playback = fd.Playback(fd.run(course, mashing(seed), seed=seed))
    assert playback.mismatch is None
    game = fd.new_game(course, seed=seed)
    for held in mashing(seed)[: playback.last_frame]:
        game.step(held)
        if game.frame % 120 in (0, 1, 119, seed % 120) or game.frame == playback.last_frame:
            found = playback.at(game.frame)
            assert (found.checksum(), trace_line(found)) == (game.checksum(), trace_line(game))


def test_a_gimmick_that_has_not_acted_leaves_the_checksum_alone():
    plain = fd.new_game(course("", ""))
    waiting = fd.new_game(
        course('gimmicks = [{ kind = "rise", every_pieces = 9 }]', 'gimmicks = ["big"]')
    )
    for game in (plain, waiting):
        press(game, "H .3 LH .3 R")
    assert plain.checksum() == waiting.checksum()


def test_the_checksum_sees_what_the_picture_does_not():
    checksums = set()
    for script in ("L9", ". L8", "L8 LC", "L8 ."):
        game = fd.new_game(course("delays = { das = 1 }", pieces="O", rules="hold = false"))
        press(game, script)
        assert game.piece.cells[0] == (0, 18)
        checksums.add(game.checksum())
    assert len(checksums) == 4
