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
    noun = model.__name__.lower()
    source = JsonSource(read_text(path, f"{noun} file", limits.REPLAY_BYTES).text, str(path))
    known = fields_of(model)["format"].default
    problems = list(newer_version(source.data, "format", known, f"{noun} format"))
    if not problems:
        value, problems = validate(model, source.data)
        if value is not None:
            return value
    raise source.error(problems)


def save_json(value: Model, path: AnyPath) -> None:
    """Write a model as a JSON file, atomically. Raises FileError."""
    text = json.dumps(value.to_data(), indent=1, ensure_ascii=False) + "\n"
    write_text(path, text, f"{type(value).__name__.lower()} file", limits.REPLAY_BYTES)
