"""Checking a pack: its course, its files, and that each proof clears its level."""

import contextlib
from collections.abc import Iterator
from typing import NamedTuple

from fd.art.checking import file_problems
from fd.art.sources import PackArt
from fd.courses.fingerprint import fingerprint
from fd.courses.library import CourseAndArt, course_path
from fd.progress import Progress, no_progress
from fd.replay.playback import Playback
from fd.replay.splits import tally_of
from fd.solver import checking
from schemas import limits
from schemas.course import Course
from schemas.files.pack_file import MANIFEST_NAME, PackFile, is_pack
from schemas.files.replay_file import parse_replay
from schemas.pack import Prover
from schemas.problems import FileError, Problem, Refusal, counted, errors_among, file_error
from schemas.replay import Replay
from schemas.text.files import AnyPath


class CheckedPack(NamedTuple):
    """A pack that can be played, and what falls short in it."""

    pack: PackFile
    course: Course
    # About its pictures and music.
    warnings: list[Problem]
    # Why a level's proof proves nothing, by the level's number.
    false_proofs: dict[int, str]


def check_course(course: AnyPath) -> list[Problem]:
    """The errors and warnings of a course, in the order of its lines. Never raises FileError.

    They include what a short search proves about its puzzles and, for a pack, its proofs' faults.
    """
    problems = checking.check_course(course)
    if errors_among(problems) or not is_pack(path := course_path(course)):
        return problems
    try:
        pack = PackFile(path)
        faults = _false_proofs(
            pack, CourseAndArt(pack.source, PackArt(pack)).playable(), no_progress
        )
    except FileError as error:
        return [*problems, *error.problems]
    for index, level in enumerate(pack.manifest.levels):
        place = ("levels", index)
        if fault := faults.get(index + 1):
            problems.append(Problem(f"its proof is false: {fault}", place, file=str(path)))
        elif not level.proof:
            cause = f"it is unproved: {level.why_unproved or 'the pack has no replay of it'}"
            problems.append(Problem(cause, place, file=str(path), severity="warning"))
    return problems


def check_pack(path: AnyPath, progress: Progress = no_progress) -> CheckedPack:
    """Read a whole pack, and play its proofs. Raises FileError if it is not to be played."""
    pack = PackFile(path)
    opened = CourseAndArt(pack.source, PackArt(pack))
    course = opened.as_published()
    problems = file_problems(*opened, lambda share: progress(0.4 * share))
    if errors := errors_among(problems):
        raise Refusal(errors)
    faults = _false_proofs(pack, course, lambda share: progress(0.4 + 0.6 * share))
    return CheckedPack(pack, course, problems, faults)


def sound_proofs(pack: PackFile, course: Course) -> Iterator[tuple[Replay, Prover]]:
    """Yield each of a pack's proofs that is a replay of its course, with who played it."""
    provers = {level.proof: level.proved_by for level in pack.manifest.levels if level.proof}
    for name, prover in provers.items():
        with contextlib.suppress(FileError):
            if prover != "nobody":
                yield _read_proof(pack, name, course), prover


def _false_proofs(pack: PackFile, course: Course, progress: Progress) -> dict[int, str]:
    levels = pack.manifest.levels
    if len(levels) != len(course.levels):
        cause = (
            f"it lists {counted(len(levels), 'level')}, but the course has {len(course.levels):,}"
        )
        raise file_error(pack.place_of(MANIFEST_NAME), cause)
    claims: dict[str, list[int]] = {}
    for number, level in enumerate(levels, 1):
        if level.proof:
            claims.setdefault(level.proof, []).append(number)
    faults: dict[int, str] = {}
    frames = 0
    for done, (name, numbers) in enumerate(claims.items()):

        def report(share: float, done: int = done) -> None:
            progress((done + share) / len(claims))

        report(0)
        try:
            replay = _read_proof(pack, name, course)
            if (frames := frames + replay.frames) > limits.PROOF_FRAMES:
                raise Refusal.of(pack.path, "its proofs are longer than the limit of 240 hours")
            if (playback := Playback(replay)).mismatch:
                raise file_error(name, f"it does not verify: {playback.mismatch}")
        except Refusal:
            raise
        except FileError as error:
            faults |= dict.fromkeys(numbers, f"{name}: {error.problems[0].message}")
            continue
        cleared = {split.level for split in tally_of(playback, report).splits}
        for number in numbers:
            prover = levels[number - 1].proved_by
            if number not in cleared:
                faults[number] = f"{name} does not clear the level"
            elif prover == "nobody" or (prover == "bot") != (replay.origin == "bot"):
                faults[number] = f"{name} is not a game by the player that the pack names"
    return faults


def _read_proof(pack: PackFile, name: str, course: Course) -> Replay:
    replay = parse_replay(pack.read_text(name, "proof", limits.PROOF_BYTES), pack.place_of(name))
    if replay.changes or fingerprint(replay.course) != fingerprint(course):
        raise file_error(name, "it is a game of another version of the course")
    return replay
