"""Making a pack of a course: rating it, proving it, and saving it with its files."""

import os
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import chain
from pathlib import Path
from typing import Any

from fd.art.checking import art_problems
from fd.art.sources import PackArt
from fd.art.uses import file_uses
from fd.balance.rating import Cache, rate
from fd.balance.results import LevelRating
from fd.courses.checking import problems_of
from fd.courses.identity import provisional_id
from fd.courses.library import CourseAndArt, course_path, open_course
from fd.packs.checking import sound_proofs
from fd.packs.proving import Proof, Proofs, Run, prove, runs_in
from fd.packs.writing import write_pack
from fd.progress import Progress, no_progress
from fd.replay.recording import Recorder
from fd.user.folders import Folders
from fd.user.recordings import recordings_of
from schemas import limits
from schemas.course import Course
from schemas.files.replay_file import format_replay, load_replay
from schemas.pack import MeasuredPicture, Pack, PackedLevel
from schemas.problems import FileError, Problem, errors_among, file_error
from schemas.text.files import AnyPath, too_large

FIRST_VERSION = "1"
_MOST_RECORDINGS = 300
# Every replay holds the whole course, so in a longer one the levels of one game share a replay.
_MOST_LEVELS_APART = 100


@dataclass(frozen=True)
class Publication:
    """A course that has been rated and proved, with the warnings about it."""

    course: Course
    ratings: Sequence[LevelRating]
    proofs: Proofs
    warnings: Sequence[Problem]
    # If not, the pack's id comes from the course's path and title.
    has_own_id: bool

    @property
    def unproved(self) -> dict[int, str]:
        """Why each level that has no proof has none, by its number."""
        return dict(sorted(self.proofs.why_not.items()))

    def proof_words(self, level: int) -> str:
        """Say who has cleared a level, or why nobody has."""
        if (proof := self.proofs.found.get(level)) is None:
            state = "impossible" if level in self.proofs.impossible else "unproved"
            return f"{state}: {self.proofs.why_not[level]}"
        run = proof.run
        is_assisted = run.prover == "author" and run.origin == "tool-assisted"
        how = ", tool-assisted" if is_assisted else ", with hints" if run.hinted else ""
        start = f", from level {run.level}" if run.level < level else ""
        return f"the {run.prover}{how}{start}"

    def to_data(self) -> dict[str, Any]:
        """Return it as `fd-tool pack --json` prints it."""
        provers = {level: proof.run.prover for level, proof in self.proofs.found.items()}
        levels = [
            {
                "level": each.level,
                "rating": each.rating,
                "proved_by": provers.get(each.level),
                "why_unproved": self.proofs.why_not.get(each.level),
            }
            for each in self.ratings
        ]
        names = {"title": self.course.title, "id": self.course.id, "version": self.course.version}
        return names | {"levels": levels, "unproved": list(self.unproved)}


def publish(
    course: AnyPath,
    output: AnyPath,
    *,
    replays: Iterable[AnyPath] = (),
    executor: Executor | None = None,
    cache: Cache | None = None,
    progress: Progress = no_progress,
) -> Publication:
    """Save a course, its files, its ratings and its proofs as a pack. Raises FileError.

    The author's games are the `replays`, and the user's recordings of the course.
    """
    opened = open_course(course)
    loaded = opened.as_published()
    given = [Run.of(load_replay(path)) for path in replays]
    if isinstance(opened.art, PackArt):
        given += [Run.of(*each) for each in sound_proofs(opened.art.pack, loaded)]
    known_as = loaded.id or provisional_id(Path(os.path.abspath(course_path(course))), loaded.title)
    names = {"id": known_as, "version": loaded.version or FIRST_VERSION}
    loaded = loaded.model_copy(update=names)
    runs = chain(given, authors_runs(Folders.of_user(), loaded))
    publication = prepare(opened, loaded, runs, executor, cache, progress)
    save_pack(publication, opened, output)
    return publication


def authors_runs(folders: Folders, course: Course) -> Iterator[Run]:
    """Yield the runs of the user's latest games of a course, in any version of it."""
    games = [kept for kept in recordings_of(folders.replays, course) if kept.header.origin != "bot"]
    yield from runs_in(kept.path for kept in games[:_MOST_RECORDINGS])


def prepare(
    opened: CourseAndArt,
    course: Course,
    runs: Iterable[Run],
    executor: Executor | None,
    cache: Cache | None,
    progress: Progress,
) -> Publication:
    """Check, rate and prove an opened course, given as it is played. Raises FileError."""
    problems = problems_of(opened.source) + art_problems(*opened, lambda _: progress(0))
    if errors := errors_among(problems):
        raise FileError(errors)
    ratings = rate(course, executor=executor, cache=cache, progress=lambda s: progress(0.6 * s))
    proofs = prove(course, runs, executor, lambda share: progress(0.6 + 0.4 * share))
    return Publication(course, ratings, proofs, problems, bool(opened.as_published().id))


def save_pack(
    publication: Publication, opened: CourseAndArt, path: AnyPath, progress: Progress = no_progress
) -> None:
    """Save a publication with the text and the files of its course. Raises FileError."""
    course = publication.course
    names, proofs = _replays_for(publication.proofs.found)
    if sum(proof.frame for proof in proofs.values()) > limits.PROOF_FRAMES:
        raise file_error(
            path, "not saved: its proofs are longer than the limit of 240 hours in all"
        )
    covers = {use.name: use.layer.cover for use in file_uses(course) if use.layer}
    manifest = Pack(
        id=course.id,
        version=course.version,
        published=datetime.now(UTC),
        levels=tuple(
            _packed(each, publication.proofs, names.get(each.level, ""))
            for each in publication.ratings
        ),
        pictures=tuple(
            MeasuredPicture(file=n, cover=cover) for n, cover in covers.items() if cover
        ),
    )

    def replays() -> Iterator[tuple[str, bytes]]:
        for done, (name, proof) in enumerate(proofs.items()):
            progress(done / len(proofs))
            if len(data := _replay_text(course, proof).encode()) > limits.PROOF_BYTES:
                raise file_error(
                    path, f"not saved: {name}: {too_large('proof', limits.PROOF_BYTES)}"
                )
            yield name, data

    write_pack(path, opened, manifest, replays())


def _replays_for(found: dict[int, Proof]) -> tuple[dict[int, str], dict[str, Proof]]:
    """Return the name of each level's replay, and what the replay of each name holds."""
    is_small = sum(proof.frame for proof in found.values()) <= limits.PROOF_FRAMES
    are_apart = is_small and len(found) <= _MOST_LEVELS_APART
    last_of_run = {id(found[level].run): level for level in sorted(found)}
    ends = {level: level if are_apart else last_of_run[id(found[level].run)] for level in found}
    names = {level: f"proofs/level-{end}.fdreplay" for level, end in ends.items()}
    return names, {names[end]: found[end] for end in sorted(set(ends.values()))}


def _replay_text(course: Course, proof: Proof) -> str:
    run = proof.run
    recorder = Recorder(course, seed=run.seed, level=run.level, origin=run.origin)
    recorder.player, recorder.hinted = run.player, run.hinted
    recorder.play(run.inputs[: proof.frame])
    return format_replay(recorder.replay())


def _packed(rating: LevelRating, proofs: Proofs, replay: str) -> PackedLevel:
    proof = proofs.found.get(rating.level)
    figures = rating.rating, *(rating.interval or (None, None))
    middle, low, high = (None if each is None else round(each) for each in figures)
    return PackedLevel(
        proof=replay,
        proved_by=proof.run.prover if proof else "nobody",
        why_unproved=proofs.why_not.get(rating.level, ""),
        rating=middle,
        low=low,
        high=high,
        games=rating.games,
    )
