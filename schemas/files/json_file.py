"""Reading and writing the application's own small JSON files."""

import json
from typing import TypeVar

from schemas import limits
from schemas.fields.model import Model, fields_of
from schemas.text.files import AnyPath, read_text, write_text
from schemas.text.json_source import JsonSource
from schemas.text.validation import newer_version, validate

_M = TypeVar("_M", bound=Model)


def load_json(model: type[_M], path: AnyPath) -> _M:
    """Read a JSON file as a model. Raises FileError."""
    text = read_text(path, f"{model.__name__.lower()} file", limits.REPLAY_BYTES).text
    return parse_json(model, text, str(path))


def parse_json(model: type[_M], text: str, file: str) -> _M:
    """Read JSON text as a model. Raises FileError, naming `file`."""
    noun, source = model.__name__.lower(), JsonSource(text, file)
    known = fields_of(model)["format"].default
    problems = list(newer_version(source.data, "format", known, f"{noun} format"))
    if not problems:
        value, problems = validate(model, source.data)
        if value is not None:
            return value
    raise source.error(problems)


def save_json(value: Model, path: AnyPath) -> None:
    """Write a model as a JSON file, atomically. Raises FileError."""
    noun = f"{type(value).__name__.lower()} file"
    write_text(path, format_json(value), noun, limits.REPLAY_BYTES)


def format_json(value: Model) -> str:
    """Return a model as JSON text."""
    return json.dumps(value.to_data(), indent=1, ensure_ascii=False) + "\n"
