"""Reading and writing `.fdreplay` files."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from schemas import limits
from schemas.checks.course import course_errors
from schemas.course import Course
from schemas.fields.spelling import shown
from schemas.problems import FileError, KeyPath, Problem, file_error
from schemas.replay import BRANCHES_TOO_LONG, REPLAY_FORMAT, RULES_VERSION, CourseChange, Replay
from schemas.text.files import AnyPath, read_text, write_text
from schemas.text.json_source import JsonSource, check_json_size
from schemas.text.validation import newer_version, validate

REPLAY_SUFFIX = ".fdreplay"
BUNDLE_SUFFIX = ".fdreplays"
_CHECKSUMS_A_LINE = 8


def load_replay(path: AnyPath) -> Replay:
    """Read a replay. Raises FileError. It is not played: `verify` does that."""
    if str(path).lower().endswith(BUNDLE_SUFFIX):
        advice = "give it to `fd-tool summary` or the Library, or unpack it as a zip file"
        raise file_error(path, f"this is a bundle of replays, and one is wanted here; {advice}")
    return parse_replay(read_text(path, "replay", limits.REPLAY_BYTES).text, str(path))


def parse_replay(text: str, file: str = "") -> Replay:
    """Read a replay from JSON text. Raises FileError, naming `file`."""
    if not text.lstrip().startswith("{"):
        hint = ""
        if "|\n" in text[:1000]:
            hint = "; it looks like an input log"
        elif "=" in text:
            hint = "; it looks like a course"
        raise file_error(file, f"this is not a replay{hint}", 1)
    source = JsonSource(text, file)
    if "inputs" not in source.data and "type" not in source.data:
        raise file_error(file, "this JSON is not a replay", 1)
    problems = [
        *newer_version(source.data, "format", REPLAY_FORMAT, "replay format"),
        *newer_version(source.data, "rules_version", RULES_VERSION, "rules version"),
    ]
    if not problems:
        replay, problems = validate(Replay, source.data)
        if replay is not None and not (problems := list(_inconsistencies(replay))):
            return replay
    raise source.error(problems)


def _inconsistencies(replay: Replay) -> Iterator[Problem]:
    for problem in course_errors(replay.course):
        yield replace(problem, path=("course", *problem.path))
    if replay.start_level > len(replay.course.levels):
        yield Problem(f"the course has no level {replay.start_level}", ("start_level",))
    yield from _change_errors(replay.changes, replay.course, ())
    names = {replay.branch}
    for index, branch in enumerate(replay.branches):
        path = ("branches", index)
        if branch.name in names:
            yield Problem(f"another branch is called {shown(branch.name)}", (*path, "name"))
        names.add(branch.name)
        yield from _change_errors(branch.changes, replay.course, path)
    if sum(len(branch.inputs) for branch in replay.branches) > limits.BRANCH_FRAMES:
        yield Problem(BRANCHES_TOO_LONG, ("branches",))


def _change_errors(
    changes: Sequence[CourseChange], course: Course, owner: KeyPath
) -> Iterator[Problem]:
    previous = 0
    for index, change in enumerate(changes):
        path = (*owner, "changes", index)
        for problem in course_errors(change.course, course):
            yield replace(problem, path=(*path, "course", *problem.path))
        if change.level > len(change.course.levels):
            yield Problem(f"the course has no level {change.level}", (*path, "level"))
        if change.frame <= previous:
            yield Problem(f"frame {change.frame} is not after the change before", (*path, "frame"))
        previous, course = change.frame, change.course


def save_replay(replay: Replay, path: AnyPath) -> None:
    """Write a replay atomically. Raises FileError, and then any old file is untouched."""
    if problems := list(_inconsistencies(replay)):
        raise FileError(problems, str(path))
    text = format_replay(replay)
    check_json_size(text, str(path))
    write_text(path, text, "replay", limits.REPLAY_BYTES)


def format_replay(replay: Replay) -> str:
    """JSON with a line for each key, level and group of runs, so that two replays diff well."""
    return _spread_table(replay.shortened().to_data(), "") + "\n"


def _spread_table(table: dict[str, Any], indent: str) -> str:
    inner = indent + " "
    lines = []
    for key, value in table.items():
        if key == "course":
            text = _spread_table(value, inner)
        elif key == "checksums":
            groups = range(0, len(value), _CHECKSUMS_A_LINE)
            text = _block(
                "[]", [_inline(value[i : i + _CHECKSUMS_A_LINE])[1:-1] for i in groups], inner
            )
        elif key == "branches":
            text = _block("[]", [_spread_table(item, inner + " ") for item in value], inner)
        elif isinstance(value, list):
            text = _block("[]", [_inline(item) for item in value], inner)
        else:
            text = _inline(value)
        lines.append(f'"{key}": {text}')
    return _block("{}", lines, indent)


def _block(brackets: str, lines: list[str], indent: str) -> str:
    if not lines:
        return brackets
    body = f",\n{indent} ".join(lines)
    return f"{brackets[0]}\n{indent} {body}\n{indent}{brackets[1]}"


def _inline(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
