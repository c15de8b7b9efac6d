"""The command that publishes a course."""

from collections.abc import Sequence

import click

from fd import __version__
from fd.balance.stored import StoredRatings
from fd.cli.common import (
    executor_for,
    jobs_option,
    json_option,
    progress_bar,
    refuse_to_overwrite,
    say,
    warn,
)
from fd.courses.library import course_path
from fd.formatting import tables
from fd.library.scanning import find_files
from fd.packs.publishing import Publication, publish
from fd.user.folders import Folders
from schemas.files.pack_file import PACK_SUFFIX, is_pack
from schemas.problems import counted, list_problems, printable

_HEAD_START_SECONDS = 0.5


@click.command()
@click.argument("course")
@click.option("-o", "--output", metavar="NAME.fdpack", required=True, help="The pack to write.")
@click.option(
    "--replays",
    metavar="PATH",
    multiple=True,
    help="A replay of yours, or a folder of them, besides your recordings. It can be repeated.",
)
@jobs_option
@json_option
def pack(course: str, output: str, replays: Sequence[str], jobs: int | None, as_json: bool) -> None:
    """Make one file of a course, its pictures and music, its ratings, and proofs of its levels."""
    if not is_pack(output):
        raise click.BadParameter(f"the name must end in {PACK_SUFFIX}", param_hint="--output")
    refuse_to_overwrite(output, [course_path(course)])
    files = [each.path for each in find_files(replays)]
    cache = StoredRatings(Folders.of_user().ratings, __version__)
    with executor_for(jobs, _HEAD_START_SECONDS) as executor, progress_bar("Proving") as progress:
        made = publish(
            course, output, replays=files, executor=executor, cache=cache, progress=progress
        )
    click.echo(tables.as_json(made.to_data()) if as_json else _in_words(made, output), nl=False)
    if made.warnings:
        say(list_problems(made.warnings))
    if not made.has_own_id:
        advice = f'add the line id = "{made.course.id}" at its top'
        warn(course, f"it has no id, so a retitled or moved version would not replace it; {advice}")


def _in_words(made: Publication, output: str) -> str:
    table = [["level", "rating", "cleared by"]]
    table += [[str(each.level), each.words, made.proof_words(each.level)] for each in made.ratings]
    lines = [line.rstrip() for line in tables.aligned_lines(table, ["right", "left", "left"])]
    course, proved = made.course, len(made.proofs.found)
    tally = f"{proved:,} of {counted(len(course.levels), 'level')} proved"
    lines.append(printable(f"{output}: {course.title}, version {course.version}: {tally}"))
    return "".join(f"{line}\n" for line in lines)
