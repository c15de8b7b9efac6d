"""Checking data against a model, with pydantic's findings put into the author's words."""

from collections.abc import Iterator
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from schemas.fields.diagrams import RowError
from schemas.fields.model import FieldSpec, Model, fields_of, tag_of
from schemas.fields.spelling import as_number, either, nearest, shown
from schemas.problems import KeyPath, Problem

_M = TypeVar("_M", bound=Model)
_MOST_EXPLAINED = 300


def validate(model: type[_M], data: object) -> tuple[_M | None, list[Problem]]:
    """Check data against a model. Return the value and no problems, or None and the problems."""
    try:
        return model.model_validate(data), []
    except ValidationError as error:
        details = error.errors(include_url=False)[:_MOST_EXPLAINED]
        problems = [problem for detail in details for problem in _explain(model, detail)]
        if more := error.error_count() - len(details):
            problems.insert(0, Problem(f"there are {more:,} more errors than are listed"))
        return None, problems


def newer_version(data: dict[str, Any], key: str, known: int, noun: str) -> Iterator[Problem]:
    """Yield a problem if the version under `key` is newer than this release knows.

    Check this before all else: a newer file's other errors would only mislead.
    """
    version = as_number(data.get(key))
    if version is not None and version.denominator == 1 and version > known:
        yield Problem(
            f"this file has {noun} {shown(data[key])}, and this release reads up to {known};"
            " update Falling Down Studio to open it",
            (key,),
        )


def _follow(root: type[Model], location: KeyPath) -> tuple[KeyPath, type[Model], FieldSpec | None]:
    """The path without pydantic's union tags, the model of its last key, and that key's field."""
    path: list[str | int] = []
    owner = root
    candidates: tuple[type[Model], ...] = (root,)
    spec = None
    for key in location:
        if isinstance(key, str) and len(candidates) > 1:
            candidates = tuple(model for model in candidates if tag_of(model) == key)
            continue
        path.append(key)
        if isinstance(key, str) and candidates:
            owner = candidates[0]
            spec = fields_of(owner).get(key)
            candidates = spec.models if spec else ()
    return tuple(path), owner, spec


def _explain(root: type[Model], detail: ErrorDetails) -> Iterator[Problem]:
    path, owner, spec = _follow(root, detail["loc"])
    context = detail.get("ctx", {})
    given = detail["input"]
    match detail["type"]:
        case "value_error" if isinstance(context["error"], RowError):
            for row, cause in context["error"].faults:
                yield Problem(cause, (*path, row))
        case "value_error":
            yield Problem(str(context["error"]), path)
        case "extra_forbidden":
            yield Problem(_unknown_key(root, owner, str(path[-1])), path)
        case "missing":
            yield Problem(_missing(spec), path)
        case "too_short":
            # Items that failed their own checks are not counted, and have been reported.
            if not given:
                yield Problem(f"the list is empty; give at least {context['min_length']}", path)
        case "too_long":
            yield Problem(f"there are {len(given):,}; the limit is {context['max_length']:,}", path)
        case "tuple_type":
            example = f"[[{path[-1]}]] or " if spec and spec.models and len(path) == 1 else ""
            yield Problem(f"{shown(given)} is not a list; use {example}[ ... ]", path)
        case _ if spec and len(spec.models) > 1:
            yield _unknown_kind(spec, given, path)
        case _:
            keys = either(fields_of(spec.models[0] if spec and spec.models else owner))
            yield Problem(f"{shown(given)} is not a table; use {{ }} with keys from {keys}", path)


def _missing(spec: FieldSpec | None) -> str:
    if spec and spec.kind:
        return f"this key is missing; use {spec.kind.allowed}"
    if spec and spec.name == "levels":
        return "there are none; begin each level with the line [[levels]]"
    return "this key is missing"


def _unknown_key(root: type[Model], owner: type[Model], key: str) -> str:
    known = fields_of(owner)
    homes = [
        spec.name
        for model in (owner, root)
        for spec in fields_of(model).values()
        if len(spec.models) == 1 and key in fields_of(spec.models[0])
    ]
    guess = nearest(key, known)
    if homes and not (guess and guess.startswith(key)):
        return f'this key does not go here; put it in "{homes[0]}"'
    if owner is not root and key in fields_of(root):
        return "this key does not go here; put it at the top, above the first [table]"
    if guess:
        return f'unknown key; did you mean "{guess}"?'
    return f"unknown key; use {either(known)}"


def _unknown_kind(spec: FieldSpec, given: object, path: KeyPath) -> Problem:
    kinds = [tag_of(model) for model in spec.models]
    allowed = either(f'"{kind}"' for kind in kinds)
    if not isinstance(given, dict) or "kind" not in given:
        return Problem(f'it needs a kind, as in {{ kind = "{kinds[0]}" }}; use {allowed}', path)
    guess = nearest(str(given["kind"]), kinds)
    advice = f'did you mean "{guess}"?' if guess else f"use {allowed}"
    return Problem(f"{shown(given['kind'])} is not known; {advice}", (*path, "kind"))
