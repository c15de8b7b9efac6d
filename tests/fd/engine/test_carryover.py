"""Starting a game from what another took out of the level before."""

import pickle

import fd
from fd.configure import configure_part
from fd.engine.carryover import arrive, carryover_of
from fd.engine.game import start_game
from games import board, course, frames

HEAD = """
[[counters]]
name = "kept"
keep = true
[[counters]]
name = "own"
[[triggers]]
when = "pieces == 1"
do = [{ kind = "add", name = "kept", value = 5 }, { kind = "add", name = "own" }]
"""
SECOND = 'goal = { pieces = 3 }\ndeadline = "10s"\ndelays = { line_entry = 9 }'


def played_both_ways(first, script):
    whole = course(first, SECOND, pieces="TIOSZLJ", head=HEAD, rules="lives = 3")
    straight = fd.new_game(whole)
    straight.play(frames(script))
    alone = start_game(
        configure_part(whole.model_copy(update={"levels": whole.levels[:1]}), 1), 0, 1
    )
    alone.play(frames(script))
    assert alone.status == "cleared"
    second = configure_part(whole.model_copy(update={"levels": whole.levels[1:]}), 2)
    arrived = arrive(second, 0, 2, pickle.loads(pickle.dumps(carryover_of(alone))))
    arrived.play([0] * (straight.frame - arrived.frame))
    return straight, arrived


def seen(game):
    return (
        game.board.rows,
        game.hold and game.hold.kind,
        [each.kind for each in game.queue],
        (game.frame, game.timer, game.phase, game.last_frame_allowed, game.level_began),
        (game.lines, game.pieces, game.score, game.gauge, game.clear_streak),
        (game.lives, game.counters, game.status),
    )


def test_an_arrival_plays_on_as_the_whole_game_does():
    first = "goal = { lines = 1 }\n" + board("X%X.......", "XXX....XXX")
    straight, arrived = played_both_ways(first, ". C . H .6")
    assert (arrived.hold.kind, arrived.counters) == ("T", {"kept": 5, "own": 0})
    assert seen(arrived) == seen(straight)
    for game in (straight, arrived):
        game.play(frames(".9 H .4 C . H .2"))
    assert arrived.pieces == 3
    assert seen(arrived) == seen(straight)


def test_a_puzzle_leaves_nothing_in_hold():
    first = 'sequence = "TI"\nrepeat = false\ngoal = { lines = 1 }\n' + board("XXX....XXX")
    straight, arrived = played_both_ways(first, ". C . H .6")
    assert arrived.hold is straight.hold is None
