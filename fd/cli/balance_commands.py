"""The commands that rate a course's levels, and tune them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from fd.art.carrying import carry_files
from fd.balance import tuning
from fd.balance.factors import factors_of
from fd.balance.rating import Rater
from fd.balance.results import CAVEAT, LevelRating, rating_text
from fd.balance.survival import survival
from fd.balance.targets import Points, is_off, parse_points, points_of, targets_from, with_points
from fd.cli.common import (
    executor_for,
    jobs_option,
    json_option,
    progress_bar,
    refuse_to_overwrite,
    say,
    seed_option,
)
from fd.cli.replay_commands import check_level
from fd.courses.checking import problems_of
from fd.courses.library import course_path, load_course, open_course
from fd.formatting import tables
from schemas import limits
from schemas.fields.pins import TunableNames
from schemas.files.course_edits import in_needed_format, with_values
from schemas.files.course_text import CourseText
from schemas.text.files import write_text

_WORDS = ("chief cause", "note", "part", "changes", "why it misses")


@click.command()
@click.argument("course")
@seed_option
@click.option("--why", type=click.IntRange(min=1), metavar="LEVEL", help="Say what makes it hard.")
@click.option("--whole", is_flag=True, help="Also say how far players of each skill get.")
@jobs_option
@json_option
def rate(
    course: str, seed: int, why: int | None, whole: bool, jobs: int | None, as_json: bool
) -> None:
    """Rate each level: the skill, 0 to 100, at which the bot clears it half the time."""
    loaded = load_course(course)
    if why is not None:
        check_level(loaded, why, "--why")
    rater, targets = Rater(loaded, seed), targets_from(points_of(loaded))
    extras: dict[str, Sequence[Any]] = {}
    with executor_for(jobs) as executor:
        with progress_bar("Rating") as progress:
            ratings = [rated.rating for rated in rater.rate_all(executor, progress)]
        if why is not None:
            with progress_bar(f"Taking level {why} apart") as progress:
                extras["why"] = factors_of(rater, why, executor, progress)
        if whole:
            with progress_bar("Playing the whole course") as progress:
                extras["whole"] = survival(loaded, seed=seed, executor=executor, progress=progress)
    if as_json:
        levels = [each.to_data() | {"target": targets.get(each.level)} for each in ratings]
        more = {key: [each.to_data() for each in found] for key, found in extras.items()}
        click.echo(
            tables.as_json({"note": CAVEAT, "seed": seed, "levels": levels, **more}), nl=False
        )
        return
    parts = [_table([_row(each, targets.get(each.level)) for each in ratings])]
    for key, found in extras.items():
        title = f"What makes level {why} hard" if key == "why" else "From the start of the course"
        parts.append(
            f"{title}:\n{_table([each.to_row() for each in found]) or 'Nothing to take away.'}"
        )
    click.echo("\n\n".join([*parts, CAVEAT]))


def _row(rating: LevelRating, target: int | None) -> dict[str, Any]:
    return {
        "level": rating.level,
        "rating": "puzzle" if rating.puzzle else rating_text(rating.rating),
        "95%": rating.span,
        "target": target,
        "off": is_off(rating, target),
        "chief cause": rating.causes[0][0] if rating.causes else "",
        "note": rating.puzzle.words if rating.puzzle else rating.note,
    }


def _table(rows: Sequence[dict[str, Any]]) -> str:
    """Return rows as columns, without those that are empty throughout."""
    keys = [
        key for key in (rows[0] if rows else ()) if any(tables.cell_text(row[key]) for row in rows)
    ]
    if not keys:
        return ""
    table = [keys, *([tables.cell_text(row[key]) for key in keys] for row in rows)]
    sides: list[tables.Alignment] = ["left" if key in _WORDS else "right" for key in keys]
    return "\n".join(map(str.rstrip, tables.aligned_lines(table, sides)))


def _names(text: str) -> tuple[str, ...]:
    if not (names := TunableNames().read(text)):
        raise ValueError(f"nothing is named; use {TunableNames().allowed}")
    return names


@click.command()
@click.argument("course")
@click.option(
    "--target",
    type=parse_points,
    metavar="LEVEL:RATING,...",
    help="Points, with straight lines between them (default: the course's own).",
)
@click.option(
    "--vary",
    type=_names,
    metavar="NAMES",
    default=",".join(tuning.USUAL_VARY),
    help=f"What may change: {TunableNames().allowed} (default gravity,delays).",
)
@click.option("--let-speeds-fall", is_flag=True, help="Do not keep speeds that rose rising.")
@seed_option
@jobs_option
@json_option
@click.option("-o", "--output", metavar="COURSE", required=True, help="The course to write.")
def tune(
    course: str,
    target: Points | None,
    vary: Sequence[str],
    let_speeds_fall: bool,
    seed: int,
    jobs: int | None,
    as_json: bool,
    output: str,
) -> None:
    """Write a copy of a course, with its comments, whose ratings follow a target."""
    refuse_to_overwrite(output, [course_path(course)])
    opened = open_course(course)
    source, loaded = opened.source, opened.playable()
    try:
        aimed = with_points(loaded, target or points_of(loaded))
        if not points_of(aimed):
            raise ValueError("the course has no target of its own; give one")
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--target") from None
    with executor_for(jobs) as executor, progress_bar("Tuning") as progress:
        tuned = tuning.tune(
            aimed,
            vary=vary,
            keep_rising=not let_speeds_fall,
            seed=seed,
            executor=executor,
            progress=progress,
        )
    edited = in_needed_format(with_values(source, tuned.edits(source)))
    edited.playable()
    edited = carry_files(edited, opened.art, Path(output).parent)
    write_text(output, edited.text, "course", limits.COURSE_BYTES)
    known = {problem.path for problem in problems_of(source)}
    for problem in problems_of(CourseText(edited.text, output)):
        if problem.path not in known:
            say(str(problem))
    if as_json:
        levels = [each.to_data() for each in tuned.levels]
        click.echo(tables.as_json({"note": CAVEAT, "seed": seed, "levels": levels}), nl=False)
    else:
        click.echo(f"{_table([each.to_row() for each in tuned.levels])}\n\n{tuned.summary}")
