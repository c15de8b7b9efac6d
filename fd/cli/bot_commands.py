"""The commands that have the bot, or old recordings, play a course."""

from collections.abc import Sequence

import click

from fd.bot import playtesting
from fd.bot.playing import MOST_TRIES, PROFILE_CHOICES, as_skill, bot_game
from fd.bot.report import CAVEAT, findings
from fd.cli.common import (
    executor_for,
    jobs_option,
    json_option,
    progress_bar,
    refuse_to_overwrite,
    say,
    seed_option,
    warn,
)
from fd.cli.replay_commands import check_level, judge_each, level_option, summary, warn_of_changes
from fd.courses.library import course_path, load_course
from fd.formatting import tables
from fd.replay import retesting
from fd.replay.playback import Playback
from schemas.fields.spelling import as_choice
from schemas.files.replay_file import save_replay
from schemas.profile import PROFILES
from schemas.replay import Replay

_PROFILE_HELP = f"{PROFILE_CHOICES} (default skilled)."


def _profile_name(name: str) -> str:
    is_known = as_choice(name) in PROFILES or as_skill(name) is not None
    if not is_known and not name.lower().endswith(".json"):
        raise click.BadParameter(f"use {PROFILE_CHOICES}", param_hint="--profile")
    return name


@click.command()
@click.argument("course")
@seed_option
@level_option
@click.option("--profile", type=_profile_name, metavar="P", default="skilled", help=_PROFILE_HELP)
@click.option("-o", "--output", metavar="REPLAY", required=True, help="The replay to write.")
def bot(course: str, seed: int, level: int, profile: str, output: str) -> None:
    """Have the bot play one game."""
    refuse_to_overwrite(output, [course_path(course), profile])
    loaded = load_course(course)
    check_level(loaded, level)
    with progress_bar("Playing") as progress:
        replay = bot_game(loaded, profile=profile, seed=seed, level=level, progress=progress)
    save_replay(replay, output)
    click.echo(summary(replay))
    if replay.result.status == "playing":
        played = Playback(replay)
        if played.at(played.last_frame).mission.tries > MOST_TRIES:
            say(f"The game is unfinished: the bot gave up after {MOST_TRIES} tries at the level.")
        else:
            say("The game is unfinished: it reached the frame cap.")


@click.command()
@click.argument("course")
@click.option("--runs", type=click.IntRange(1, 100_000), default=100, help="Games a level (100).")
@click.option(
    "--profile",
    "profiles",
    type=_profile_name,
    metavar="P",
    multiple=True,
    help=_PROFILE_HELP + " Repeatable.",
)
@click.option("--whole", is_flag=True, help="Play the course from its start, for a survival curve.")
@jobs_option
@json_option
def playtest(
    course: str, runs: int, profiles: Sequence[str], whole: bool, jobs: int | None, as_json: bool
) -> None:
    """Have the bot play each level many times, and report how it fared."""
    loaded = load_course(course)
    with executor_for(jobs) as executor, progress_bar("Playing") as progress:
        results = playtesting.playtest(
            loaded,
            runs=runs,
            profiles=profiles or ["skilled"],
            whole=whole,
            executor=executor,
            progress=progress,
        )
    found = list(map(str, findings(results, whole)))
    if as_json:
        levels = [result.to_data() for result in results]
        click.echo(
            tables.as_json({"note": CAVEAT, "whole": whole, "levels": levels, "findings": found}),
            nl=False,
        )
    else:
        click.echo(
            "\n".join([tables.as_text([result.to_row() for result in results]), *found, CAVEAT])
        )


@click.command()
@click.argument("course")
@click.argument("replays", metavar="REPLAY...", nargs=-1, required=True)
def retest(course: str, replays: Sequence[str]) -> None:
    """Play replays' buttons on this version of a course. Any difference fails."""
    loaded = load_course(course)

    def verdict(path: str, replay: Replay) -> tuple[bool, str]:
        warn_of_changes(path, replay)
        if replay.course.id and loaded.id and replay.course.id != loaded.id:
            warn(path, "it was recorded on a course with another id")
        result = retesting.retest(loaded, replay)
        return result.unchanged, str(result)

    judge_each(replays, verdict)
