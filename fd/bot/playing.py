"""One game by the bot."""

import os
from typing import NamedTuple

from fd.bot.core.human_error import Skill
from fd.bot.core.player import Player
from fd.bot.styles import fitted_styles
from fd.engine.conditions import Conditions
from fd.engine.game import Game
from fd.engine.shapes import VISIBLE_ROWS, WIDTH
from fd.games import active_gimmicks, new_game
from fd.progress import Progress, no_progress
from fd.replay.recording import Recorder
from fd.sight.view import Sight
from schemas import limits
from schemas.actions import Change
from schemas.course import Course
from schemas.fields.spelling import as_choice, as_number
from schemas.files.json_file import load_json
from schemas.level import Level
from schemas.problems import file_error
from schemas.profile import MOST_SKILL, PROFILES, SKILLS, Profile, profile_at
from schemas.replay import Replay

PROFILE_CHOICES = f"{', '.join(PROFILES)}, a whole number from 0 to {MOST_SKILL}, or a .json file"
_FEWEST_PIECES, _MOST_PIECES = 400, 50_000
_FRAMES_A_MOVE = 120
# How often the bot tries a level of a whole course, however many lives it has.
MOST_TRIES = 10
# The pieces that it is allowed for each one that a goal counts.
_PIECES_FOR_ONE = {
    "pieces": 1,
    "lines": 5,
    "singles": 10,
    "doubles": 40,
    "triples": 100,
    "fours": 100,
    "gems": 10,
    "targets": 10,
}


class LevelPlayed(NamedTuple):
    """The bot's first try at a level. `ending` is "cleared", "unfinished", or why it was lost."""

    level: int
    ending: str
    frames: int
    height: int


def load_profile(profile: str | int | Profile) -> Profile:
    """Return a profile by its name or its skill, or read one from a JSON file. Raises FileError."""
    if isinstance(profile, Profile):
        return profile
    name = str(profile)
    if as_choice(name) in PROFILES:
        return PROFILES[as_choice(name)]
    if os.path.isfile(name) or (skill := as_skill(name)) is None:
        if not os.path.exists(name):
            raise file_error(name, f"there is no such profile or file; use {PROFILE_CHOICES}")
        return load_json(Profile, name)
    return profile_at(skill)


def as_skill(name: str) -> int | None:
    """Return the skill that a profile's name stands for; None unless it is such a number."""
    number = as_number(name)
    return int(number) if number is not None and number in range(MOST_SKILL + 1) else None


def rank_of(name: str) -> int:
    """Return where a named or numbered profile stands on the scale of skill."""
    skill = as_skill(name)
    return SKILLS.get(name, MOST_SKILL + 1) if skill is None else skill


def skill_of(profile: Profile) -> Skill:
    """Return a profile in the form that the compiled bot takes."""
    return Skill(**{name: value for name, value in profile if name != "format"})


def frame_cap(course: Course, level: Level) -> int:
    """Return how many frames the bot stays on a try at a level before it is called unfinished."""
    goal = level.goal
    needs = [
        *(_PIECES_FOR_ONE.get(name, 0) * amount for name, amount in goal.counts),
        _PIECES_FOR_ONE["lines"] * ((goal.score or 0) // max(1, course.rules.score.single)),
        (goal.cascades or 0) * 2 * level.cascade.size // max(1, level.cascade.piece),
        *(_PIECES_FOR_ONE["lines"] * amount for amount in (goal.counters or {}).values()),
    ]
    # A goal that is out of all reach gets no longer than an endless one.
    pieces = max(needs) if _FEWEST_PIECES < max(needs) <= _MOST_PIECES else _FEWEST_PIECES
    entry, line_entry, line_clear = (
        _longest_delay(course, level, name) for name in ("entry", "line_entry", "line_clear")
    )
    return (goal.time or 0) + pieces * (entry + (line_entry + line_clear) // 2 + _FRAMES_A_MOVE)


def _longest_delay(course: Course, level: Level, name: str) -> int:
    """Return the most frames that a delay has on a level, whatever its triggers change."""
    actions = [action for trigger in (*course.triggers, *level.triggers) for action in trigger.do]
    delays = [level.delays, *(action.delays for action in actions if isinstance(action, Change))]
    return max(getattr(each, name) or 0 for each in delays)


class Perception:
    """Tells the bot what a player could see of a game."""

    def __init__(self, course: Course) -> None:
        self._rules = course.rules
        self._conditions: Conditions | None = None
        self._sight, self._handicap = Sight.clear(course.rules), 0

    def __call__(self, game: Game) -> tuple[int, int]:
        """Return the previews that are shown, and how much is hidden, in percent."""
        if game.conditions is not self._conditions:
            gimmicks = active_gimmicks(game)
            self._conditions, self._sight = game.conditions, Sight.of(self._rules, gimmicks)
            self._handicap = sum(gimmick.traits.handicap for gimmick in gimmicks)
        sight, handicap = self._sight, self._handicap
        if sight.layers or sight.pictures or sight.hides_blocks:
            handicap += _hidden_percent(sight, game)
        return sight.previews, min(100, handicap)


def _hidden_percent(sight: Sight, game: Game) -> int:
    """Return the percent of the stack's surface that is hidden as the next piece appears."""
    # Only here, since it needs numpy, which most workers can do without.
    from fd.sight.layers import cover
    from fd.sight.own_pictures import hidden_shares

    frame, rows, seen = game.frame + game.timer, game.board.rows, 0.0
    for x in range(WIDTH):
        y = next((y for y in range(game.board.stack_height - 1, 0, -1) if rows[y][x]), 0)
        share = sight.block_opacity(game, frame, x, rows[y][x]) if rows[y][x] else 1.0
        for layer in sight.layers:
            share *= 1 - cover(layer, game, frame, x, y)
        for picture in sight.pictures if y < VISIBLE_ROWS else ():
            share *= 1 - float(hidden_shares(picture, frame)[VISIBLE_ROWS - 1 - y, x])
        seen += share
    # In coarse steps, so that a last digit of a sine cannot make two machines differ.
    return 5 * round(20 * (1 - seen / WIDTH))


def play(
    game: Game,
    course: Course,
    profile: Profile,
    last_level: int,
    perception: Perception | None = None,
    progress: Progress = no_progress,
    tries: int = MOST_TRIES,
) -> tuple[list[int], list[LevelPlayed]]:
    """Let the bot play until the game ends, it is past `last_level`, or a cap is reached.

    The caps are on a try's frames, and on the `tries` at a level. Returns the buttons, and how each
    level went that was reached. `course` may hold only the levels of the game's configuration.
    """
    player = Player(skill_of(profile), fitted_styles(), game.seed, perception or Perception(course))
    pressed: list[int] = []
    first_level = game.level

    def play_try() -> LevelPlayed:
        level, attempt, began, highest = game.level, game.mission.tries, game.level_began, 0
        allowed = frame_cap(course, course.levels[level - game.config.levels[0].number])
        cap = min(limits.FRAMES, began + allowed)
        while (
            (game.level, game.mission.tries) == (level, attempt)
            and game.phase in ("ready", "entry")
            and game.frame < cap
        ):
            highest = max(highest, game.board.stack_height)
            progress((level - first_level) / (last_level + 1 - first_level))
            player.play_turn(game, pressed)
        ending = _ending_of_try(game, level, attempt)
        return LevelPlayed(level, ending, max(0, game.frame - began), highest)

    levels_played = []
    while game.level <= last_level:
        last = play_try()
        levels_played.append(last)
        while (
            last.ending not in ("cleared", "unfinished")
            and game.ending is None
            and game.mission.tries <= tries
        ):
            last = play_try()
        if game.level == last.level:
            break
    return pressed, levels_played


def _ending_of_try(game: Game, level: int, attempt: int) -> str:
    if game.level != level or game.status == "cleared":
        return "cleared"
    end = game.mission.last_try_end
    if end is not None and (game.ending is not None or game.mission.tries != attempt):
        return end.cause
    return "unfinished"


def bot_game(
    course: Course,
    *,
    profile: str | int | Profile = "skilled",
    seed: int = 0,
    level: int = 1,
    alone: bool = False,
    progress: Progress = no_progress,
) -> Replay:
    """Return the replay of a bot's game from `level` on or, if `alone`, of one try at that level.

    A seed always gives the same game.
    """
    last_level, tries = (level, 1) if alone else (len(course.levels), MOST_TRIES)
    game = new_game(course, seed=seed, level=level)
    pressed, _ = play(game, course, load_profile(profile), last_level, None, progress, tries)
    recorder = Recorder(course, seed=seed, level=level, origin="bot")
    recorder.play(pressed)
    return recorder.replay()
