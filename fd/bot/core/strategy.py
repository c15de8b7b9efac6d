"""Choosing the style to play in: the one that the level pays best, as far as it is safe."""

from dataclasses import replace
from typing import Final, Literal

from fd.bot.core.aim import Aim, WantedRows
from fd.bot.core.evaluation import wanted_rows
from fd.bot.core.feats import DIGGING, FEATS, SINGLE, T_SPINS, highest_safe_stack
from fd.bot.core.human_error import Skill
from fd.bot.core.wants import Want, can_be_lost, has_clock, wants_of
from fd.bot.core.weights import FOURS, FULL, SURVIVAL, Styles
from fd.engine import counts
from fd.engine import expressions as op
from fd.engine.config import CourseConfig, LevelConfig
from fd.engine.game import Game
from fd.engine.gimmicks.field import Dig
from fd.engine.goals import rows_to_dig
from fd.engine.probing import imagined_copy
from fd.engine.shapes import VISIBLE_ROWS
from fd.engine.targets import GoalConfig

Purpose = Literal["goal", "survival", "score"]

# What a piece's worth of progress earns: towards the goal, and towards something optional.
_A_PIECE: Final = 500
_AN_OPTIONAL_PIECE: Final = 100
# A feat must pay this much more than singles do, to be worth building for.
_WORTH_BUILDING: Final = 1.25
# The pieces that a step is taken to need, where no feat makes one.
_UNKNOWN_EFFORT: Final = 4
# The rows under the ceiling at which it only survives, if its style is needed and if it is not.
_NEEDED_MARGIN: Final = 3
_OPTIONAL_MARGIN: Final = 7
# Triggers can change what pays as a level goes on.
_PIECES_A_STUDY: Final = 8
_PLAIN_GOALS: Final = [op.LINES, op.PIECES, op.TIME]


class _Plan:
    """A style that serves a want. It is `forced` if singles would not, or not in time."""

    def __init__(self, style: str, rows: WantedRows, forced: bool) -> None:
        self.style = style
        self.rows: WantedRows = rows
        self.forced = forced


class Strategist:
    """Works out a player's aim, turn by turn."""

    def __init__(self, styles: Styles, skill: Skill, purpose: Purpose = "goal") -> None:
        self._styles = styles
        self._skill = skill
        self._purpose: Purpose = purpose
        self._level: LevelConfig | None = None
        self._configs: list[CourseConfig] = []
        self._is_plain = True
        self._hurries = False
        self._can_be_lost = False
        self._ceiling = VISIBLE_ROWS
        self._studied = (0, 0)
        self._plans: list[tuple[Want, _Plan]] = []

    def imagine(self, game: Game, known: int, endless: bool = False) -> Game:
        """Return a waiting game as its player can foresee it, with `known` pieces and one level.

        A plain goal is left out, since hastening it gains nothing. With `endless`, any goal is.
        """
        level = game.level_config
        if level is not self._level:
            self._meet(game)
        ignores_goal = endless or self._is_plain or self._purpose != "goal"
        imagined = imagined_copy(game, self._configs[int(ignores_goal)], known)
        moment = (game.mission.tries, game.level_pieces // _PIECES_A_STUDY)
        if moment != self._studied and self._seeks_rewards():
            is_new_try = moment[0] != self._studied[0]
            if is_new_try or level.triggers.turn or game.config.grades:
                self._study(imagined_copy(game, self._configs[0], known), is_new_try)
            self._studied = moment
        return imagined

    def aim(self, game: Game, blindness: int = 0, style: str = "") -> Aim:
        """Return the aim for a game that `imagine` has made, in a `style` of its own or this."""
        unmet = self._unmet(game)
        plan = _Plan(style, "none", True) if style else self._plan(game, unmet)
        speed = _speed(game, self._skill.tap)
        greed = FULL if plan.forced else self._ease(game, speed, blindness)
        margin = _NEEDED_MARGIN if plan.forced else _OPTIONAL_MARGIN + self._skill.caution
        greed = greed * _safety(game, self._ceiling, speed, margin) // FULL
        aim = Aim(plan.style, self._styles.weights(plan.style, greed, speed))
        aim.wants = [want for want, _ in unmet]
        aim.wanted_rows = plan.rows
        aim.ceiling = self._ceiling
        aim.tries_clears = self._seeks_rewards()
        aim.tries_all = self._can_be_lost or any([_is_authors(want) for want in aim.wants])
        aim.seeks_spins = plan.style == T_SPINS and self._skill.sees_spins
        aim.hurries = self._hurries
        aim.is_heavy = game.conditions.gravity_numerator >= 2 * game.conditions.gravity_denominator
        return aim

    def is_bound(self, game: Game) -> bool:
        """Return whether the level can be cleared only in some one style."""
        plan = self._plan(game, self._unmet(game))
        return plan.forced and plan.style != SURVIVAL

    def _unmet(self, game: Game) -> list[tuple[Want, _Plan]]:
        return [(want, plan) for want, plan in self._plans if not want.is_met(game)]

    def _seeks_rewards(self) -> bool:
        return self._purpose == "score" or not self._is_plain

    def _meet(self, game: Game) -> None:
        self._level = level = game.level_config
        # No later level may sway this one, or a level would play differently by itself.
        untimed = replace(level, time_limit=0, deadline=0)
        endless = replace(untimed, goal=GoalConfig([], False))
        self._configs = [replace(game.config, levels=[each]) for each in (untimed, endless)]
        self._hurries = has_clock(game)
        self._can_be_lost = can_be_lost(game)
        self._is_plain = (
            level.repeat
            and not (level.piece_limit or level.goal.dig or self._hurries)
            and not (level.triggers.turn or game.config.grades)
            and _has_plain_goal(game)
        )
        self._ceiling = VISIBLE_ROWS
        self._studied = (0, 0)
        self._plans = []

    def _study(self, game: Game, is_new_try: bool) -> None:
        """Find what each want is worth, and the plan that serves it."""
        if is_new_try and self._can_be_lost:
            self._ceiling = highest_safe_stack(game)
        wants: list[Want] = []
        if self._purpose == "score":
            wants = [Want(op.count_node("score"), op.LIMIT, 1, False)]
        elif self._purpose == "goal":
            wants = wants_of(game)
        outcomes = [feat.made_in(game) for feat in FEATS] if wants else []
        self._plans = [(want, self._price(game, want, outcomes)) for want in wants]

    def _price(self, game: Game, want: Want, outcomes: list[Game]) -> _Plan:
        """Set what a step of a want earns, and return the plan that makes steps fastest."""
        a_piece = _A_PIECE if want.is_needed else _AN_OPTIONAL_PIECE
        want.worth = a_piece * _UNKNOWN_EFFORT
        want.per = max(1, (want.amount - want.reading(game)) // 10)
        if _is_tally(want, counts.TARGETS):
            return _Plan(DIGGING, "targets", True)
        steps = [want.reading(after) - want.reading(game) for after in outcomes]
        idle = steps[0]
        rates = [
            (steps[index] + (feat.pieces - 1) * idle) / feat.pieces
            for index, feat in enumerate(FEATS)
        ]
        best = 0 if rates[0] >= rates[1] else 1
        plain = max(0.0, rates[best])
        for index, feat in enumerate(FEATS):
            is_open = feat.style != T_SPINS or self._skill.sees_spins
            if feat.wanted_rows != "none" and plain:
                is_open = bool(wanted_rows(game, feat.wanted_rows))
            if is_open and rates[index] > max(rates[best], plain * _WORTH_BUILDING):
                best = index
        feat, is_limited = FEATS[best], self._hurries or game.pieces_left is not None
        if rates[best] > 0:
            want.worth, want.per = int(a_piece * feat.pieces), int(rates[best] * feat.pieces + 0.5)
            want.per = max(1, want.per)
            want.per_line = max(0, steps[1] - idle) if best > 1 else 0
        elif not want.is_needed:
            want.worth = 0
        if feat is SINGLE and _is_lines(want) and not (is_limited and _has_plain_goal(game)):
            # Lines come by themselves, and a reward for each would only spoil the stack.
            want.worth = 0
        forced = want.is_needed and want.worth > 0 and (not plain or is_limited)
        return _Plan(feat.style, feat.wanted_rows, forced)

    def _plan(self, game: Game, unmet: list[tuple[Want, _Plan]]) -> _Plan:
        """Return the plan for the most pressing want. Rows to clear come first, or get buried."""
        if self._purpose == "survival":
            return _Plan(SURVIVAL, "none", True)
        assert self._level is not None
        if self._purpose == "goal" and self._level.goal.dig and rows_to_dig(game):
            return _Plan(DIGGING, "first", True)
        plans = [plan for _, plan in unmet]
        for plan in plans:
            if plan.forced and plan.rows != "none" and wanted_rows(game, plan.rows):
                return plan
        for is_forced in (True, False):
            for plan in plans:
                if plan.forced == is_forced and plan.style != SURVIVAL:
                    return plan
        # A level that asks for nothing special is played for fours, as people play it.
        is_wary = self._can_be_lost or self._hurries or game.pieces_left is not None
        if is_wary or any([plan.forced for plan in plans]):
            return _Plan(SURVIVAL, "none", True)
        return _Plan(FOURS, "none", False)

    def _ease(self, game: Game, speed: int, blindness: int) -> int:
        """Return how much greed this player can afford where nothing demands it."""
        conditions, skill = game.conditions, self._skill
        controls = conditions.controls
        if (
            any([not isinstance(gimmick, Dig) for gimmick in conditions.acting])
            or conditions.extra_letters
            or controls.lock_on_contact
            or controls.roll_frames
            or not controls.rotation
        ):
            return 0
        # Where pieces land at once, the lock delay must leave time for five presses.
        frames = conditions.lock + min(0, conditions.entry - skill.reaction)
        lack = max(0, 5 * skill.tap - frames) * speed // (2 * skill.tap)
        return max(0, skill.ambition * FULL // 100 - lack - blindness // 2)


def _speed(game: Game, tap: int) -> int:
    """Return how fast pieces fall, up to `FULL` at 2G. Slow taps meet the same trouble sooner."""
    conditions = game.conditions
    rows = conditions.gravity_numerator * (2 if tap > 2 else 1)
    return min(FULL, FULL * rows // (2 * conditions.gravity_denominator))


def _safety(game: Game, ceiling: int, speed: int, margin: int) -> int:
    """Return `FULL` for a low stack, and less down to 0 at `margin` rows under the ceiling."""
    # Under a trigger's limit there is no room for a margin, and none is needed for the next piece.
    margin = margin + speed // 4 - (4 if ceiling < VISIBLE_ROWS else 0)
    return max(0, min(FULL, 2 * (ceiling - game.board.stack_height - margin)))


def _has_plain_goal(game: Game) -> bool:
    goal = game.level_config.goal
    return all([target.value.operation in _PLAIN_GOALS for target in goal.targets])


def _is_authors(want: Want) -> bool:
    return want.is_needed and (want.value is None or want.value.operation == op.COUNTER)


def _is_lines(want: Want) -> bool:
    return want.value is not None and want.value.operation in (op.LINES, op.GAME_VALUE)


def _is_tally(want: Want, index: int) -> bool:
    return want.value is not None and (want.value.operation, want.value.number) == (op.TALLY, index)
