"""What a level's goal, gimmicks and triggers can read and do, and so what a search may ignore."""

from typing import Final, assert_never

from fd.engine import counts, script
from fd.engine import expressions as op
from fd.engine.expressions import Node
from fd.engine.game import Game
from fd.engine.gimmick import Behaviour
from fd.engine.gimmicks import field, handling, pieces
from fd.engine.shapes import Shape

# Any later frame is past the end of the longest game.
_NEVER: Final = 1 << 40
_CONTROLS: Final = (
    handling.NoHold,
    handling.FreeHold,
    handling.NoHardDrop,
    handling.Swap,
    handling.NoRotation,
    handling.LockOnContact,
    handling.Roll,
)


class Traits:
    """All that may happen in the rest of a game's level, found by reading its configuration."""

    def __init__(self, game: Game) -> None:
        self._game = game
        config, level = game.config, game.level_config
        self.uses_chance = config.random_orientation or not (level.sequence or config.sequence)

        # What it does.
        self.has_triggers = False
        self.wins_by_trigger = False
        self.changes_conditions = False
        self.changes_gauge = False
        self.changes_queue = False
        self.adds_or_removes_blocks = False
        self.moves_columns = False
        self.has_hard_pieces = False
        self.has_big_pieces = False
        self.transforms: list[Shape] = []

        # What it reads: the values that last from turn to turn, and the names of the others.
        self.counts: list[Node] = []
        self.names: set[str] = set()
        self.reads_combo = False

        # The frames on which a comparison with the clock changes, and the rhythms that go by it.
        self.marks: set[int] = set()
        self.periods: set[int] = set()
        # After this many periods in one turn, more of them change nothing further.
        self.periods_that_differ = 0
        self.has_time_limit = game.last_frame_allowed > 0
        # Whether it calculates with the clock or with `down_frames`, so that any frame may matter.
        self.reads_every_frame = False

        for target in level.goal.targets:
            self._read(op.comparison_node(op.AT_LEAST, target.value, target.amount))
        for gimmick in game.conditions.gimmicks:
            self._note_behaviour(gimmick.behaviour)
        for trigger in level.triggers.turn + level.triggers.goal:
            self._note_trigger(trigger, trigger in level.triggers.turn)
        if "grade" in self.names:
            for grade in config.grades:
                self._read(grade.condition)
        # Triggers that have run already, or only speak, can still have drawn.
        self.uses_chance = self.uses_chance or any([_draws(t) for t in level.triggers.every])

    @property
    def reads_clock(self) -> bool:
        """Whether a later end of a turn can be better than an earlier one."""
        return bool(self.marks or self.periods) or self.reads_every_frame

    def _note_trigger(self, trigger: script.TriggerConfig, before_goal: bool) -> None:
        if all([_is_only_seen(action) for action in trigger.actions]) and not _draws(trigger):
            return
        self.has_triggers = True
        self._read(trigger.condition)
        if trigger.every_time:
            self._note_period(trigger.every_time, 1)
        for action in trigger.actions:
            for node in _expressions_of(action):
                self._read(node)
            if before_goal:
                self._note_action(action)

    def _note_action(self, action: script.Action) -> None:
        if isinstance(action, script.Amend):
            self.changes_conditions = True
            if action.starts is not None:
                self._note_behaviour(action.starts.behaviour)
        elif isinstance(action, script.Apply):
            self._note_effect(action.effect)
        elif isinstance(action, (script.Erase, script.Put)):
            self.adds_or_removes_blocks = True
        elif isinstance(action, script.Deal):
            self.changes_queue = True
        elif isinstance(action, (script.Win, script.GoTo)):
            self.wins_by_trigger = True
        elif isinstance(action, script.End):
            self.wins_by_trigger = self.wins_by_trigger or action.ending == "finished"
        elif not isinstance(action, (script.SetCounter, script.AddTo, script.Say, script.Stage)):
            assert_never(action)

    def _note_behaviour(self, behaviour: Behaviour) -> None:
        if isinstance(behaviour, field.Repeating):
            effect = behaviour.effect
            self._note_effect(effect)
            if not behaviour.pieces:
                # In one turn it acts at most once for each row. Only a shotgun's draws differ then.
                most = _NEVER if isinstance(effect, field.Shotgun) else self._game.board.height + 1
                self._note_period(behaviour.frames, most)
        elif isinstance(behaviour, field.Dig):
            self.uses_chance = True
        elif isinstance(behaviour, pieces.Hard):
            self.has_hard_pieces = True
        elif isinstance(behaviour, pieces.Big):
            self.has_big_pieces = True
        elif isinstance(behaviour, pieces.Transform):
            self.transforms += behaviour.order
        elif isinstance(behaviour, handling.GaugeSpeed):
            self.changes_gauge = True
        elif isinstance(behaviour, handling.OwnShapes):
            self.changes_queue = True
            self.uses_chance = self.uses_chance or len(behaviour.letters) > 1
        elif type(behaviour) is not Behaviour and not isinstance(behaviour, _CONTROLS):
            # Ignoring it could prove something false.
            raise TypeError(f"the solver does not know what {type(behaviour).__name__} does")

    def _note_effect(self, effect: field.StackEffect) -> None:
        if isinstance(effect, (field.Mirror, field.Scroll)):
            self.moves_columns = True
        else:
            self.adds_or_removes_blocks = True
        self.uses_chance = self.uses_chance or effect.is_random()

    def _note_period(self, frames: int, most: int) -> None:
        self.periods.add(frames)
        # Two rhythms can fall together in ever new ways.
        most = most if len(self.periods) == 1 else _NEVER
        self.periods_that_differ = max(self.periods_that_differ, most)

    def _read(self, node: Node | None) -> None:
        if node is None:
            return
        operation = node.operation
        if operation in (op.WITHIN, op.OUTSIDE) and (zero := self._clock_zero(node.first)) >= 0:
            self.marks |= {zero + n for n in (node.number, node.most + 1) if 0 < n < _NEVER}
        elif self._clock_zero(node) >= 0:
            self.reads_every_frame = True
        elif operation == op.TURN_VALUE:
            self.names.add(node.turn_value)
            self.reads_every_frame = self.reads_every_frame or node.turn_value == "down_frames"
        elif operation in (op.COUNTER, op.TALLY, op.LINES, op.SCORE, op.GAME_VALUE):
            self._read_count(node)
        else:
            for operand in (node.first, node.second, node.third):
                self._read(operand)

    def _read_count(self, node: Node) -> None:
        self.counts.append(node)
        if node.operation == op.GAME_VALUE:
            self.names.add(node.game_value)
        elif node.operation == op.SCORE:
            self.names.add("total_score")
        elif node.operation == op.TALLY and node.number == counts.T_SPINS:
            self.names.add("t_spin")
        elif node.operation == op.TALLY and node.number == counts.BEST_COMBO:
            self.names.add("combo")
        self.reads_combo = "combo" in self.names or "total_score" in self.names

    def _clock_zero(self, node: Node | None) -> int:
        """Return the frame on which the clock that a node reads showed 0; -1 if it reads none."""
        if node is not None and node.operation == op.TIME:
            return self._game.level_began
        if node is not None and node.operation == op.GAME_VALUE and node.game_value == "total_time":
            self.names.add("total_time")
            return self._game.config.ready
        return -1


def _is_only_seen(action: script.Action) -> bool:
    """Return whether an action only speaks, sets the scenery, or starts a sight gimmick."""
    if isinstance(action, script.Amend):
        return action.starts is not None and type(action.starts.behaviour) is Behaviour
    return isinstance(action, (script.Say, script.Stage))


def _expressions_of(action: script.Action) -> list[Node]:
    if isinstance(action, (script.SetCounter, script.AddTo)):
        return [action.value]
    if isinstance(action, script.Apply):
        return [action.times]
    if isinstance(action, script.Erase):
        return [action.rows]
    return [action.x, action.y] if isinstance(action, script.Put) else []


def _draws(trigger: script.TriggerConfig) -> bool:
    nodes = [node for action in trigger.actions for node in _expressions_of(action)]
    effects = [action.effect for action in trigger.actions if isinstance(action, script.Apply)]
    return (
        _calls_random(trigger.condition)
        or any([_calls_random(node) for node in nodes])
        or any([effect.is_random() for effect in effects])
    )


def _calls_random(expression: Node | None) -> bool:
    return any([node.operation == op.RANDOM for node in op.nodes_in(expression)])
