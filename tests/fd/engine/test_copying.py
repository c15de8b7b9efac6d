"""A game's copy has every field, and shares nothing that can change.

Fields are found by looking at the objects, so a new one is held to this without being listed.
"""

from contextlib import suppress
from functools import cache

import fd
from games import board, course
from strategies import mashing

# Made with the course and never changed, so only their identity is compared.
FIXED = {"CourseConfig", "LevelConfig", "Conditions", "Amend", "Shape", "Form"}
# These are replaced and never changed, so copies may share them. A test below holds them to it.
SHARED_CLASSES = {"Dealt", "Lock", "Clear", "Explanation", "TryEnd", "Scenery"}
SHARED_FIELDS = {
    "Game.counts",
    "Mission.amendments",
    "Mission.messages",
    "Mission.arrival",
    "Game.loose",
    "Game.blocked_piece",
    "Randomizer.memory",
    "Board.rows[]",
}
NOT_INHERITED = {"Game.probing"}

ROWS = board(*["XXX....XXX", "X*XX.XXXXX", "XXXX..XXXX"] * 2)
BUSY = 'gravity = "2/3"\ncascade.size = 2\ngimmicks = ["rise", "hard"]\ntime_limit = 900\n'


def fields(thing):
    """A compiled object has no `__dict__`, but its class lists the fields."""
    names = getattr(type(thing), "__mypyc_attrs__", None) or vars(thing)
    return [name for name in names if name != "__dict__"]


def is_plain(thing):
    return thing is None or isinstance(thing, int | float | str | bytes | frozenset)


def parts(thing, name=""):
    """What a thing holds directly, each with a name such as "Board.rows" or "Board.rows[]"."""
    if is_plain(thing) or type(thing).__name__ in FIXED:
        return []
    if isinstance(thing, list | tuple | set | dict):
        items = thing.items() if isinstance(thing, dict) else thing
        return [(f"{name}[]", item) for item in (sorted(items) if type(thing) is set else items)]
    return [(f"{type(thing).__name__}.{field}", getattr(thing, field)) for field in fields(thing)]


def contents(thing, name="Game"):
    """Every value in a thing, however deep, in one list."""
    if is_plain(thing) or type(thing).__name__ in FIXED:
        return [] if name in NOT_INHERITED else [(name, thing)]
    found = [(name, type(thing))]
    for part_name, part in parts(thing, name):
        found += contents(part, part_name)
    return found


def may_be_shared(thing, name):
    return (
        is_plain(thing) or name in SHARED_FIELDS or type(thing).__name__ in FIXED | SHARED_CLASSES
    )


def own_parts(thing, name="Game"):
    """All that can change in a game, and that a copy must therefore have its own of."""
    if may_be_shared(thing, name):
        return []
    found = [] if isinstance(thing, tuple) else [(name, thing)]
    for part_name, part in parts(thing, name):
        found += own_parts(part, part_name)
    return found


def objects_in(game):
    return [part for _, part in own_parts(game) if not isinstance(part, list | set | dict)]


def moments():
    """Games at every seventh frame, and at their ends."""
    for seed, randomizer in enumerate(["bag", "history", "alternating-bag", "random"]):
        rules = f'randomizer = "{randomizer}"\nready = {seed}\nhidden_rows = {2 + seed % 2}'
        played = course(BUSY + ROWS + "goal = { pieces = 3 }", BUSY + ROWS, rules=rules)
        game = fd.new_game(played, seed=seed)
        game.explain = seed % 2 == 0
        for held in mashing(seed, 700):
            game.step(held)
            if game.frame % 7 == 0 or game.ending:
                yield game
            if game.ending:
                break


@cache
def fields_that_play_varies():
    first, varied = {}, set()
    for game in moments():
        for thing in objects_in(game):
            for name, value in parts(thing):
                found = contents(value, name)
                if first.setdefault(name, found) != found:
                    varied.add(name)
    return varied


def change(thing, field, examples):
    """Give a field another value, of a type that the compiled build accepts for it."""
    value = getattr(thing, field)
    if isinstance(value, bool):
        others = [not value]
    elif isinstance(value, int | float):
        others = [value + 1]
    else:
        others = [other for other in examples if value is None or type(other) is type(value)]
    for other in others:
        with suppress(TypeError):
            setattr(thing, field, other)
            return
    raise AssertionError(f"no game in moments() changes {field}")


def test_a_copy_equals_the_game_and_shares_nothing_that_can_change():
    classes = set()
    for game in moments():
        twin = game.copy()
        assert contents(twin) == contents(game)
        own = {id(part) for _, part in own_parts(game)}
        assert [name for name, part in own_parts(twin) if id(part) in own] == []
        classes |= {type(thing).__name__ for thing in objects_in(game)}
    assert classes >= {"Game", "Board", "Piece", "Supply", "Randomizer", "Stream"}


def test_a_copy_also_has_the_fields_that_those_games_leave_alone():
    game = next(game for game in moments() if game.piece and game.last_lock)
    examples = [1, True, "x", [1], (1,), {1: 1}, {1}, *(part for _, part in parts(game) if part)]
    changed = []
    for thing in objects_in(game):
        for field in fields(thing):
            name, before = f"{type(thing).__name__}.{field}", getattr(thing, field)
            if name not in fields_that_play_varies():
                change(thing, field, examples)
                assert contents(game.copy()) == contents(game), name
                setattr(thing, field, before)
                changed.append(name)
    assert "Game.probing" in changed


def test_playing_on_changes_nothing_in_a_copy():
    copies = [(twin := game.copy(), contents(twin)) for game in moments()]
    assert len(copies) > 50
    assert all(contents(twin) == before for twin, before in copies)
