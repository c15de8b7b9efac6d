"""Falling Down as a library: courses, games and replays, with no Qt.

The public API is the names in `__all__`, here and in the modules of `schemas` that have one.
Anything else may change.
"""

from fd.balance.rating import rate
from fd.balance.tuning import tune
from fd.bot.playing import bot_game
from fd.bot.playtesting import playtest
from fd.bot.reachability import placements
from fd.coaching.reviewing import review
from fd.courses.library import load_course
from fd.engine.game import Game
from fd.games import Event, deal_pieces, engine_build, new_game
from fd.library.summaries import summary
from fd.packs.checking import check_course
from fd.packs.publishing import publish
from fd.replay.analysis import Analysis
from fd.replay.comparing import first_difference
from fd.replay.explaining import explain
from fd.replay.playback import Mismatch, Playback, verify
from fd.replay.recording import Recorder, run
from fd.replay.retesting import retest
from fd.replay.stats import stats
from fd.replay.trace import trace
from fd.solver.batches import solve
from fd.solver.surveys import survey
from schemas.buttons import Button
from schemas.course import Course
from schemas.files.course_file import parse_course, save_course
from schemas.files.input_log import format_inputs, load_inputs
from schemas.files.replay_file import load_replay, save_replay
from schemas.problems import FileError, Problem
from schemas.profile import Profile
from schemas.replay import Replay

__version__ = "0.2.0"

__all__ = [
    "Analysis",
    "Button",
    "Course",
    "Event",
    "FileError",
    "Game",
    "Mismatch",
    "Playback",
    "Problem",
    "Profile",
    "Recorder",
    "Replay",
    "bot_game",
    "check_course",
    "deal_pieces",
    "engine_build",
    "explain",
    "first_difference",
    "format_inputs",
    "load_course",
    "load_inputs",
    "load_replay",
    "new_game",
    "parse_course",
    "placements",
    "playtest",
    "publish",
    "rate",
    "retest",
    "review",
    "run",
    "save_course",
    "save_replay",
    "solve",
    "stats",
    "summary",
    "survey",
    "trace",
    "tune",
    "verify",
]
