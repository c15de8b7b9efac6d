"""One game by the bot."""

import os

from fd.bot.core.human_error import Skill
from fd.bot.core.player import Player
from fd.engine.conditions import Conditions
from fd.engine.game import Game
from fd.engine.shapes import WIDTH
from fd.games import active_gimmicks, new_game
from fd.progress import Progress, no_progress
from fd.replay.recording import Recorder
from fd.sight.view import Sight
from schemas import limits
from schemas.course import Course
from schemas.fields.spelling import as_choice, either
from schemas.files.json_file import load_json
from schemas.level import Level
from schemas.problems import file_error
from schemas.profile import PROFILES, Profile
from schemas.replay import Replay

_FEWEST_PIECES, _MOST_PIECES = 400, 50_000
_FRAMES_A_MOVE = 120


def load_profile(profile: str | Profile) -> Profile:
    """Return a built-in profile by name, or read one from a JSON file. Raises FileError."""
    if isinstance(profile, Profile):
        return profile
    if as_choice(profile) in PROFILES:
        return PROFILES[as_choice(profile)]
    if not os.path.exists(profile):
        raise file_error(profile, f"there is no such profile or file; use {either(PROFILES)}")
    return load_json(Profile, profile)


def frame_cap(course: Course, level: Level) -> int:
    """Return how many frames the bot stays on a level before it is called unfinished."""
    goal, delays = level.goal, level.delays
    lines = goal.lines or (goal.score or 0) // max(1, course.rules.score.single)
    pieces = (
        goal.pieces
        or 5 * lines
        or (goal.cascades or 0) * 2 * level.cascade.size // max(1, level.cascade.piece)
    )
    # A goal that is out of all reach gets no longer than an endless one.
    pieces = pieces if _FEWEST_PIECES < pieces <= _MOST_PIECES else _FEWEST_PIECES
    a_piece = delays.entry + (delays.line_entry + delays.line_clear) // 2 + _FRAMES_A_MOVE
    return (goal.time or 0) + pieces * a_piece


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
        if sight.layers or sight.hides_blocks:
            handicap += _hidden_percent(sight, game)
        return sight.previews, min(100, handicap)


def _hidden_percent(sight: Sight, game: Game) -> int:
    """Return the percent of the stack's surface that is hidden as the next piece appears."""
    # Only here, since it needs numpy, which most workers can do without.
    from fd.sight.layers import cover

    frame, rows, seen = game.frame + game.timer, game.board.rows, 0.0
    for x in range(WIDTH):
        y = next((y for y in range(game.board.stack_height - 1, 0, -1) if rows[y][x]), 0)
        share = sight.block_opacity(game, frame, x, rows[y][x]) if rows[y][x] else 1.0
        for layer in sight.layers:
            share *= 1 - cover(layer, game, frame, x, y)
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
) -> tuple[list[int], list[tuple[int, int]]]:
    """Let the bot play until the game ends, `last_level` is cleared, or a frame cap is reached.

    Returns the buttons and, for each level played, its last frame and its highest stack. `course`
    may hold only the levels that the game's configuration has.
    """
    skill = Skill(**{name: value for name, value in profile if name != "format"})
    player = Player(skill, game.seed, perception or Perception(course))
    pressed: list[int] = []
    levels_played = []
    first_level = game.level
    while game.ending is None and game.level <= last_level:
        level, highest = game.level, 0
        allowed = frame_cap(course, course.levels[level - game.config.levels[0].number])
        cap = min(limits.FRAMES, game.level_began + allowed)
        while game.level == level and game.phase in ("ready", "entry") and game.frame < cap:
            highest = max(highest, game.board.stack_height)
            progress((level - first_level) / (last_level + 1 - first_level))
            player.play_turn(game, pressed)
        levels_played.append((game.frame, highest))
        if game.level == level:
            break
    return pressed, levels_played


def bot_game(
    course: Course,
    *,
    profile: str | Profile = "skilled",
    seed: int = 0,
    level: int = 1,
    alone: bool = False,
    progress: Progress = no_progress,
) -> Replay:
    """Return the replay of a bot's game from `level` on or, if `alone`, of that level only.

    A seed always gives the same game.
    """
    last_level = level if alone else len(course.levels)
    game = new_game(course, seed=seed, level=level)
    pressed, _ = play(game, course, load_profile(profile), last_level, progress=progress)
    recorder = Recorder(course, seed=seed, level=level, origin="bot")
    recorder.play(pressed)
    return recorder.replay()
