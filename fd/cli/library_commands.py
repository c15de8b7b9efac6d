"""The command that summarises many replays."""

from collections.abc import Sequence

import click

from fd.cli.common import (
    executor_for,
    jobs_option,
    json_option,
    progress_bar,
    refuse_json_with_csv,
    say,
)
from fd.formatting import tables
from fd.library import summaries
from fd.library.entries import KINDS
from fd.library.filtering import PEOPLE
from fd.library.results import CourseSummary
from schemas.problems import counted, printable

_HEAD_START_SECONDS = 0.5


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print a row a level as CSV.")
@click.option("--player", metavar="NAME", help="Only this player's games.")
@click.option("--kind", type=click.Choice([PEOPLE, *KINDS]), help="Only games of this kind.")
@click.option("--merge-versions", is_flag=True, help="Take a course's versions together.")
@jobs_option
def summary(
    paths: Sequence[str],
    as_json: bool,
    as_csv: bool,
    player: str | None,
    kind: str | None,
    merge_versions: bool,
    jobs: int | None,
) -> None:
    """Say how far the games in some files and folders got, where they were lost, and how fast."""
    refuse_json_with_csv(as_json, as_csv)
    with executor_for(jobs, _HEAD_START_SECONDS) as executor, progress_bar("Reading") as progress:
        found = summaries.summary(
            paths,
            player=player,
            kind=kind,
            merge_versions=merge_versions,
            executor=executor,
            progress=progress,
        )
    if as_json:
        text = tables.as_json(found.to_data())
    elif as_csv:
        text = tables.as_csv([row for course in found.courses for row in course.to_rows()])
    else:
        text = "\n".join(map(_in_words, found.courses))
    click.echo(text, nl=False)
    for fault in found.faults.values():
        say(printable(fault))
    if not found.courses and not found.faults:
        narrowed = " of that player and kind" if player is not None or kind else ""
        say(printable(f"{', '.join(paths)}: no game{narrowed} was found"))
    raise SystemExit(int(bool(found.faults) or not found.courses))


def _in_words(course: CourseSummary) -> str:
    versions = course.versions
    which = f"{len(versions)} versions" if versions[1:] else f"version {versions[0][:8]}"
    heading = f"{course.title} ({which}): {counted(course.games, 'game')}, {course.cleared} cleared"
    rows = [level.to_words() for level in course.levels if level.reached]
    remarks = filter(None, (course.where_lost(), course.splits(), course.manner()))
    return f"{printable(heading)}\n{tables.as_text(rows)}{' '.join(remarks)}\n"
