"""The commands that read a course."""

import json
import os
from collections.abc import Sequence
from pathlib import Path

import click

from fd.art.carrying import carry_files
from fd.authoring.starting import open_model, renewed_text, with_table_file
from fd.cli.common import json_option, say, seed_option
from fd.courses.library import built_in_courses, load_course
from fd.formatting.notation import goal_text, gravity_text
from fd.formatting.sentences import trigger_text
from fd.formatting.tables import Alignment, aligned_lines
from fd.games import deal_pieces
from fd.packs.checking import check_course
from schemas import limits
from schemas.course import Course
from schemas.fields.art import NOTHING
from schemas.files.course_file import COURSE_SUFFIX
from schemas.files.course_text import CourseText
from schemas.level import SCENERY_KEYS, Delays, Level
from schemas.problems import counted, errors_among, file_error, list_problems, printable
from schemas.text.files import write_text
from schemas.text.toml_writing import format_value
from schemas.triggers import Counter


@click.command("list")
@json_option
def list_courses(as_json: bool) -> None:
    """List the built-in courses."""
    rows = [
        {"name": listing.name, "title": listing.load().title, "mode": listing.mode}
        for listing in built_in_courses()
    ]
    table = [[row["name"], row["mode"], row["title"]] for row in rows]
    lines = [line.rstrip() for line in aligned_lines(table, ["left", "left", "left"])]
    click.echo(json.dumps(rows, indent=2) if as_json else "\n".join(lines))


@click.command()
@click.argument("courses", metavar="COURSE...", nargs=-1, required=True)
def check(courses: Sequence[str]) -> None:
    """List the errors and warnings of courses. Only errors fail."""
    failed = False
    for course in courses:
        problems = check_course(course)
        errors = len(errors_among(problems))
        failed = failed or errors > 0
        if problems:
            click.echo(list_problems(problems))
            tally = f"{counted(errors, 'error')}, {counted(len(problems) - errors, 'warning')}"
        say(f"{printable(course)}: {tally if problems else 'ok'}")
    raise SystemExit(int(failed))


@click.command()
@click.argument("course")
@json_option
def show(course: str, as_json: bool) -> None:
    """Print a course with its defaults resolved."""
    loaded = load_course(course)
    click.echo(json.dumps(loaded.to_data(), indent=2) if as_json else _overview(loaded))


def _overview(course: Course) -> str:
    lines = [course.title + (f", by {course.author}" if course.author else "")]
    lines += [*course.description.splitlines(), "", "Rules"]
    rules = course.to_data()["rules"]
    lines += [f"  {key} = {format_value(value)}" for key, value in rules.items()]
    sections = {
        "Counters": [_counter_text(counter) for counter in course.counters],
        "Triggers": [trigger_text(trigger) for trigger in course.triggers],
        "Grades": [f"{grade.name}: {grade.when}" for grade in course.grades],
    }
    for title, items in sections.items():
        if items:
            lines += ["", title, *(f"  {item}" for item in items)]
    table = [["#", "goal", "gravity", *Delays.model_fields, "name"]]
    details: list[list[str]] = [[]]
    for number, level in enumerate(course.levels, 1):
        delays = [str(frames) for _, frames in level.delays]
        table.append(
            [str(number), goal_text(level.goal), gravity_text(level.gravity), *delays, level.name]
        )
        details.append(_details(course, level))
    alignments: list[Alignment] = ["left" if title == "name" else "right" for title in table[0]]
    lines.append("")
    for row, extra in zip(aligned_lines(table, alignments), details, strict=True):
        lines += [row, *[f"      {line}" for line in extra]]
    return "\n".join(printable(line).rstrip() for line in lines)


def _counter_text(counter: Counter) -> str:
    label = f' ("{counter.label}")' if counter.label else ""
    lasts = "kept from level to level" if counter.keep else "anew in each level"
    return f"{counter.name}{label}: from {counter.initial}, {lasts}"


def _details(course: Course, level: Level) -> list[str]:
    """Return the lines for what a level has besides the table's columns."""
    rest = level.to_data()
    for key in ("name", "goal", "gravity", "delays", "triggers"):
        del rest[key]
    if level.cascade == course.rules.cascade:
        del rest["cascade"]
    if level.repeat:
        del rest["repeat"]
    for key in ("briefing", "hints", "solution", "pinned"):
        if not rest[key]:
            del rest[key]
    for key in SCENERY_KEYS:
        if rest[key] == NOTHING:
            del rest[key]
    for gimmick in rest["gimmicks"]:
        gimmick.pop("cover", None)
    pairs = [f"{key} = {format_value(value)}" for key, value in rest.items() if value != []]
    lines = [line for pair in pairs for line in pair.replace('"""', "").split("\n")]
    return lines + [trigger_text(trigger) for trigger in level.triggers]


@click.command()
@click.argument("course")
@seed_option
@click.option(
    "--count", type=click.IntRange(0, limits.FRAMES), default=70, help="How many (default 70)."
)
def pieces(course: str, seed: int, count: int) -> None:
    """Print the pieces dealt, as one line of letters."""
    click.echo(deal_pieces(load_course(course), count, seed=seed))


@click.command()
@click.argument("path")
@click.option(
    "--from",
    "model",
    metavar="COURSE",
    default="blank",
    help="A template (blank, ten-levels, puzzle, first-steps, missions), a built-in course, "
    "a file or a pack.",
)
@click.option("--title", help="The new course's title.")
@click.option("--table", metavar="FILE", help="A TSV or CSV file of levels, with a header row.")
def new(path: str, model: str, title: str | None, table: str | None) -> None:
    """Start a course file at PATH. It never replaces a file."""
    if not path.lower().endswith(".toml"):
        path += COURSE_SUFFIX
    if os.path.lexists(path) or os.path.exists(os.path.realpath(path)):
        raise file_error(path, "not saved: the file exists already")
    source, art = open_model(model)
    text = renewed_text(source, title)
    if table is not None:
        text, warnings = with_table_file(text, table)
        if warnings:
            say(list_problems(warnings))
    text = carry_files(CourseText(text), art, Path(path).parent).text
    write_text(path, text, "course", limits.COURSE_BYTES)
    click.echo(printable(path))
