"""Shorthand for writing and playing courses with triggers."""

from fd import Event
from fd.compiling import Compiler
from fd.configure import configure
from fd.engine.evaluation import evaluate
from fd.games import active_gimmicks
from games import course, press, until_next_piece

WELL = "XXX....XXX"
COUNTERS = 'counters = [{ name = "a" }, { name = "kept", keep = true }]\n'


def triggers(*tables):
    return "triggers = [" + ", ".join(f"{{ {table} }}" for table in tables) + "]\n"


def do(*actions):
    return "do = [" + ", ".join(f"{{ kind = {action} }}" for action in actions) + "]"


def add(name, value=1):
    return f'"add", name = "{name}", value = "{value}"'


def on_begin(*actions):
    return triggers(f'on = "begin", {do(*actions)}')


def turn(game, script="H"):
    """Wait for a piece, press these buttons, and play to the end of the turn."""
    events = until_next_piece(game) | press(game, script)
    while game.phase in ("line-clear", "cascade"):
        events |= game.step(0)
    return Event(events)


def edit(game, edited):
    while not game.turn_begins_next:
        game.step(0)
    game.change_course(configure(edited), game.level)


def seen(game, name):
    """A value, as a trigger of the turn's end would read it."""
    return evaluate(game.copy(), Compiler(course(), {}).expression(name))


def kinds(game):
    return [gimmick.name for gimmick in active_gimmicks(game)]
