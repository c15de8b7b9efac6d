"""The bot's search over presses, against a search over frames with the same limits on presses."""

from itertools import pairwise

import pytest

import fd
from fd.bot.core.aim import Aim
from fd.bot.core.moves import dropped
from fd.bot.core.position import Position
from fd.bot.core.press_search import PlayerLimits, PressSearch
from fd.bot.core.terrain import highest_overhang, resting_places
from fd.bot.core.weights import FULL
from fd.bot.styles import fitted_styles
from fd.engine.buttons import CCW, CW, DOWN, HOLD, LEFT, RIGHT, SONIC
from fd.engine.probing import probing_copy
from fd.search.node import resume, root_node
from fd.search.steering import drop_and_settle, turn_key
from games import board, start
from schemas.profile import PROFILES

TAP = PROFILES["skilled"].tap
LIMITS = PlayerLimits(0, TAP, 3)
ROUGH = board("XX......X.", "X...X..XX.", "XX.XX...XX")


def landing(piece):
    return tuple((x, y + piece.rest_y - piece.y) for x, y in piece.cells)


def by_frames(game, holds):
    """Every landing place, by any buttons on any frame, with presses at least TAP frames apart."""
    waiting, seen, found = [], set(), set()

    def arrive(probe, pause):
        node = root_node(probe, [])
        if node is None:
            return
        p = node.piece
        charge = min(node.charge, probe.conditions.das)
        key = (p.form, p.x, p.y, p.lock_timer, p.lock_armed, node.held & 7, charge, pause)
        if (key, node.locked) not in seen:
            seen.add((key, node.locked))
            found.add(landing(p))
            if not node.locked:
                waiting.append((node, pause))

    for side in (0, LEFT, RIGHT):
        for shift in {side} if side else (0, LEFT, RIGHT):
            for turn in (0, CW, CCW):
                probe = probing_copy(game)
                probe.play([side] * game.timer + [shift | turn | (HOLD if holds else 0)])
                arrive(probe, TAP - 1 if turn or holds or shift != side else 0)
    while waiting:
        node, pause = waiting.pop()
        down = node.held & (LEFT | RIGHT | DOWN)
        choices = {0, down}
        if not pause:
            turns = (0, turn_key(1, node.held), turn_key(-1, node.held))
            choices |= {side | turn for side in (0, LEFT, RIGHT) for turn in turns}
            choices |= {DOWN, SONIC}
        for held in choices:
            resume(probe, node)
            probe.step(held)
            arrive(probe, TAP - 1 if held & ~node.held else max(0, pause - 1))
    return found


def positions(level, count):
    """Stacks as a careless player leaves them, each at the start of the wait for a piece."""
    replay = fd.bot_game(fd.load_course("speed-road"), profile="novice", level=level, alone=True)
    game, found = fd.new_game(replay.course, level=level), []
    for held in replay.inputs:
        was = game.phase
        game.step(held)
        if game.phase == "entry" != was and game.level == level and game.pieces > 3:
            found.append(game.copy())
    assert len(found) >= count
    return found[:: len(found) // count][:count]


@pytest.mark.parametrize("level", [12, 18, 21, 35, 50])
@pytest.mark.parametrize("holds", [False, True])
def test_the_search_misses_nothing_that_such_hands_can_reach(level, holds):
    for game in positions(level, 3):
        found = {landing(node.piece) for node in PressSearch(game, LIMITS, holds).all_moves()}
        assert found >= by_frames(game, holds) != set()


@pytest.mark.parametrize("level", [1, 18, 35, 50])
def test_each_move_plays_out_with_its_presses_far_enough_apart(level):
    for game in positions(level, 3):
        nodes = PressSearch(game, LIMITS, game.pieces % 2 == 0).all_moves()
        assert nodes
        for node in nodes:
            path, after = node.path(), game.copy()
            after.play(path)
            drop_and_settle(after, [])
            assert tuple(after.last_lock.piece.cells) == landing(node.piece)
            assert after.pieces == game.pieces + 1
            presses = [
                frame
                for frame, (before, held) in enumerate(pairwise([0, *path]))
                if held & ~before and frame >= game.timer
            ]
            assert all(later - earlier >= TAP for earlier, later in pairwise(presses))


@pytest.mark.parametrize("level", [1, 12, 21, 35, 50])
@pytest.mark.parametrize("style", ["survival", "fours"])
def test_leaving_out_the_dearer_search_never_costs_the_best_move(level, style):
    aim = Aim(style, fitted_styles().weights(style, FULL, FULL))
    for game in positions(level, 8):
        position = Position(game, LIMITS, aim)
        # Found without the bound, which is what is under test.
        best = max(
            position.move_of(dropped(node.piece), node.frame, holds).value
            for holds in (False, True)
            for node in PressSearch(game, LIMITS, holds).all_moves()
        )
        # A move's value is less by an eighth of its frames.
        assert position.moves()[0].value >= best - 20


@pytest.mark.parametrize("gravity", ['"1/60"', "20"])
@pytest.mark.parametrize("letter", "IJLOSTZ")
def test_with_time_enough_it_finds_all_that_any_hands_could(letter, gravity):
    level = f"gravity = {gravity}\ndelays = {{ lock = 90, das = 2 }}\n{ROUGH}"
    game = start(letter, level, rules="ready = 25")
    nodes = PressSearch(game, PlayerLimits(0, TAP if gravity != "20" else 1, 3), False).all_moves()
    assert {landing(t.piece) for t in nodes} == {tuple(p.cells) for p in fd.placements(game)}


def test_a_turn_and_a_shift_on_one_frame_cross_a_gap_at_20g():
    level = "gravity = 20\ndelays = { lock = 40, das = 40 }\n" + board(*["X..XXXXXXX"] * 4)
    game = start("J", level, rules="ready = 5")
    plain, every = (
        {landing(node.piece) for node in search(PressSearch(game, LIMITS, False))}
        for search in (PressSearch.plain_moves, PressSearch.all_moves)
    )
    assert plain < every


def test_resting_places_include_tucks_but_no_sealed_hole():
    game = start("O", board("XXXXXX...X", "X..XX....X", "X..XX....X"))
    shape = game.queue[0].shape
    form = shape.forms[0]
    corners = {(x + form.left, y + form.bottom) for _, x, y in resting_places(game.board, shape)}
    assert corners == {(5, 0), (6, 0), (7, 0), (8, 3), *((x, 3) for x in range(6))}
    assert highest_overhang(game.board) == 1
    assert highest_overhang(start("O", board("XXXX......", "X..X......")).board) == -1


def test_no_resting_place_reaches_above_the_field():
    game = start("I", board(*["X........."] * 20))
    shape = game.queue[0].shape
    places = resting_places(game.board, shape)
    assert places
    assert all(game.board.fits(shape.forms[rotation], x, y) for rotation, x, y in places)
