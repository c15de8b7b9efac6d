"""The command that solves puzzles."""

import click

from fd.cli.common import (
    SEED,
    executor_for,
    jobs_option,
    json_option,
    progress_bar,
    refuse_to_overwrite,
    warn,
)
from fd.cli.replay_commands import check_level
from fd.cli.solver_text import answer_text, answers_table, survey_text
from fd.courses.library import course_path, load_course
from fd.formatting import tables
from fd.solver import batches, surveys
from fd.solver.patterns import PatternError
from fd.solver.results import LevelAnswer
from fd.solver.warnings import solver_doubts
from schemas.course import Course
from schemas.fields.spelling import as_number, shown
from schemas.files.replay_file import save_replay
from schemas.problems import Problem, file_error

# About twice what it costs to start the workers.
_HEAD_START = 1.0


def _seconds(typed: str) -> float:
    number = as_number(typed)
    if number is None or number <= 0:
        raise click.BadParameter(f"{shown(typed)} is not a number above 0, such as 0.5 or 60")
    return float(number)


@click.command()
@click.argument("course")
@click.option("--level", type=click.IntRange(min=1), help="Solve just this level, and draw it.")
@click.option(
    "--queues", "pattern", metavar="PATTERN", help="Also try each queue of a pattern, like '*p4'."
)
@click.option("--seed", type=SEED, help="The seed, for levels that depend on chance.")
@click.option(
    "--seconds",
    type=_seconds,
    metavar="N",
    default="10",
    help="The most time for each level or queue (10).",
)
@jobs_option
@click.option("--count", is_flag=True, help=f"Count the solutions, up to {batches.MOST_COUNTED:,}.")
@json_option
@click.option("-o", "--output", metavar="REPLAY", help="Save a solution as this replay.")
def solve(
    course: str,
    level: int | None,
    pattern: str | None,
    seed: int | None,
    seconds: float,
    jobs: int | None,
    count: bool,
    as_json: bool,
    output: str | None,
) -> None:
    """Prove whether levels can be cleared. An unsolvable level fails.

    With --queues, it fails only if every queue is unsolvable.
    """
    if output is not None:
        refuse_to_overwrite(output, [course_path(course)])
    loaded = load_course(course)
    level = _chosen_level(loaded, level, {"--queues": pattern, "-o": output})
    survey = None
    with executor_for(jobs, _HEAD_START) as executor:
        if pattern is not None and level is not None:
            try:
                with progress_bar("Trying queues") as progress:
                    survey = surveys.survey(
                        loaded,
                        level,
                        pattern,
                        seed=seed,
                        seconds=seconds,
                        executor=executor,
                        progress=progress,
                    )
            except PatternError as error:
                raise click.BadParameter(str(error), param_hint="--queues") from None
        with progress_bar("Solving") as progress:
            answers = batches.solve(
                loaded,
                level=level,
                seed=seed,
                seconds=seconds,
                count=count,
                nearest_miss=level is not None and survey is None and not as_json,
                executor=None if level else executor,
                progress=progress,
            )
    if as_json:
        data = {"levels": [answer.to_data() for answer in answers]}
        click.echo(
            tables.as_json(data | ({"queues": survey.to_data()} if survey else {})), nl=False
        )
    elif survey:
        click.echo(survey_text(loaded, answers[0], survey))
    else:
        click.echo(answer_text(loaded, answers[0]) if level else answers_table(loaded, answers))
    _warn_of_intentions(course, answers)
    if output is not None:
        _save_solution(loaded, answers[0], output)
    if survey:
        raise SystemExit(int(not survey.solvable and not survey.unknown))
    raise SystemExit(int(any(answer.verdict == "unsolvable" for answer in answers)))


def _chosen_level(course: Course, level: int | None, options: dict[str, str | None]) -> int | None:
    """Return the one level to solve, or None for all, unless one of the options needs a level."""
    if level is not None:
        check_level(course, level)
        return level
    if len(course.levels) == 1:
        return 1
    for name, value in options.items():
        if value is not None:
            raise click.UsageError(f"{name} needs --level, from 1 to {len(course.levels):,}")
    return None


def _warn_of_intentions(file: str, answers: list[LevelAnswer]) -> None:
    for answer in answers:
        if answer.verdict != "unsolvable":
            for path, cause in solver_doubts(answer):
                warn(file, Problem(cause, path).message)


def _save_solution(course: Course, answer: LevelAnswer, output: str) -> None:
    if not answer.solutions:
        lack = "has no solution" if answer.verdict == "unsolvable" else "has no known solution"
        raise file_error(output, f"not saved: level {answer.level} {lack}")
    save_replay(answer.solutions[0].replay(course), output)
